//go:build !purego

package simd

import (
	"runtime"
	"testing"

	"golang.org/x/sys/cpu"
)

func TestTheKernelsAreThoseOfTheProcessor(t *testing.T) {
	want := "plain"
	switch {
	case runtime.GOARCH == "amd64" && cpu.X86.HasAVX2:
		want = "avx2"
	case runtime.GOARCH == "arm64" && cpu.ARM64.HasASIMD:
		want = "neon"
	}
	if got := Name(); got != want {
		t.Errorf("the kernels are %s, want %s", got, want)
	}
}
