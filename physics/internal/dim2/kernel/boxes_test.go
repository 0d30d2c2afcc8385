package kernel

import (
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

func randomBoxes(r *rand.Rand) (boxes lanes.Boxes) {
	for lane := range lanes.Width {
		x, y := r.Int32N(40)-20, r.Int32N(40)-20
		boxes.Set(lane, lanes.Box{MinX: x, MinY: y, MaxX: x + r.Int32N(20), MaxY: y + r.Int32N(20)})
	}
	return boxes
}

func TestTheVectorAndScalarBoxKernelsAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		a := lanes.Leaf{Current: randomBoxes(r), Previous: randomBoxes(r)}
		b := lanes.Leaf{Current: randomBoxes(r), Previous: randomBoxes(r)}

		var around, want lanes.Box
		Union(&a.Current, &around)
		union(&a.Current, &want)
		if around != want {
			t.Fatalf("the union of %v is %v, want %v", a.Current, around, want)
		}
		box := b.Current.At(0)
		if got, want := Overlap(&a.Current, &box), overlap(&a.Current, &box); got != want {
			t.Fatalf("%v overlaps the lanes %08b of %v, want %08b", box, got, a.Current, want)
		}
		if got, want := NewOverlaps(&a, &b), newOverlaps(&a, &b); got != want {
			t.Fatalf("the new overlaps of %v and %v are %#x, want %#x", a, b, got, want)
		}
	}
}
