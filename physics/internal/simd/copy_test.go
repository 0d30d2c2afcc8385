package simd

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestStreamCopyDoesWhatCopyDoesAtAnyAlignment(t *testing.T) {
	const large = 1 << 17 // from here on, the assembly is used
	random := make([]byte, large+400)
	_, _ = rand.NewChaCha8([32]byte{}).Read(random)
	for _, size := range []int{0, 1, large - 1, large, large + 127, large + 200} {
		for offset := range 65 {
			src := random[offset%7:][:size]
			got := bytes.Repeat([]byte{0xaa}, size+300)
			want := slices.Clone(got)
			StreamCopy(got[offset:], src)
			copy(want[offset:], src)
			if !bytes.Equal(got, want) {
				t.Fatalf("a copy of %d bytes to the offset %d differs", size, offset)
			}
		}
	}
}
