package simd

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAStreamDoesWhatCopyDoesAtAnyAlignment(t *testing.T) {
	const longRun = 1 << 20 // so that the assembly is used
	random := make([]byte, 5000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(random)
	for _, size := range []int{0, 1, 191, 192, 319, 4096, 4200} {
		for offset := range 65 {
			src := random[offset%7:][:size]
			got := bytes.Repeat([]byte{0xaa}, size+300)
			want := slices.Clone(got)
			stream := NewStream(longRun)
			stream.Copy(got[offset:], src)
			stream.End()
			copy(want[offset:], src)
			if !bytes.Equal(got, want) {
				t.Fatalf("a copy of %d bytes to the offset %d differs", size, offset)
			}
		}
	}
}
