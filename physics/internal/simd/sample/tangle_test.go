package sample

import (
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/internal/simd"
	"github.com/retrace/retrace/physics/internal/simd/sample/layout"
)

const tangleCount = 7

func randomTangles() *layout.Env {
	r := rand.New(rand.NewPCG(5, 6))
	e := &layout.Env{Scale: 0.7, Tangles: make([]layout.Tangle, tangleCount)}
	for i := range tangleCount * simd.Width {
		batch, lane := &e.Tangles[i/simd.Width], i%simd.Width
		for j := range batch.Floats {
			batch.Floats[j][lane] = float32(r.NormFloat64())
		}
		for j := range batch.Doubles {
			batch.Doubles[j][lane] = r.NormFloat64()
		}
	}
	return e
}

func TestAKernelWithMoreValuesThanRegistersGivesTheBitsOfPlainGo(t *testing.T) {
	want := randomTangles()
	Plain.Tangle(want, 0, tangleCount)
	eachVersion(t, func(t *testing.T, kernels *Set) {
		e := randomTangles()
		kernels.Tangle(e, 0, tangleCount)
		for i := range e.Tangles {
			if e.Tangles[i] != want.Tangles[i] {
				t.Fatalf("batch %d is\n%v, want\n%v", i, e.Tangles[i], want.Tangles[i])
			}
		}
	})
}

func TestAKernelChangesJustTheBatchesThatItIsGiven(t *testing.T) {
	before := randomTangles()
	eachVersion(t, func(t *testing.T, kernels *Set) {
		for lo := range tangleCount {
			for hi := range tangleCount + 1 {
				e := randomTangles()
				kernels.Tangle(e, lo, hi)
				for i := range e.Tangles {
					if changed := e.Tangles[i] != before.Tangles[i]; changed != (lo <= i && i < hi) {
						t.Fatalf("from %d up to %d, whether batch %d changed is %v", lo, hi, i, changed)
					}
				}
			}
		}
	})
}
