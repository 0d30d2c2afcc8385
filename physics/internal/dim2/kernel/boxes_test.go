package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/bvh"

	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

func randomBoxes(r *rand.Rand) (boxes lanes.Boxes) {
	for lane := range lanes.Width {
		x, y := r.Int32N(40)-20, r.Int32N(40)-20
		boxes.Set(lane, lanes.Box{MinX: x, MinY: y, MaxX: x + r.Int32N(20), MaxY: y + r.Int32N(20)})
	}
	return boxes
}

func overlaps(a, b lanes.Box) bool {
	return a.MinX <= b.MaxX && b.MinX <= a.MaxX && a.MinY <= b.MaxY && b.MinY <= a.MaxY
}

func shrunk(b lanes.Box) lanes.Box {
	const margin = bvh.RoundingMargin
	return lanes.Box{MinX: b.MinX + margin, MinY: b.MinY + margin, MaxX: b.MaxX - margin, MaxY: b.MaxY - margin}
}

func TestTheBoxKernelsAgreeWithComparingOneBoxAtATime(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		a := lanes.Leaf{Current: randomBoxes(r), Previous: randomBoxes(r)}
		b := lanes.Leaf{Current: randomBoxes(r), Previous: randomBoxes(r)}

		var around lanes.Box
		Union(&a.Current, &around)
		want := lanes.Box{
			MinX: slices.Min(a.Current.MinX[:]), MinY: slices.Min(a.Current.MinY[:]),
			MaxX: slices.Max(a.Current.MaxX[:]), MaxY: slices.Max(a.Current.MaxY[:]),
		}
		if around != want {
			t.Fatalf("the union of %v is %v, want %v", a.Current, around, want)
		}
		pairs := NewOverlaps(&a, &b)
		for i := range lanes.Width {
			box := a.Current.At(i)
			mask := Overlap(&b.Current, &box)
			for j := range lanes.Width {
				now := overlaps(box, b.Current.At(j))
				before := overlaps(shrunk(a.Previous.At(i)), b.Previous.At(j))
				if got := mask>>j&1 == 1; got != now {
					t.Fatalf("whether %v overlaps %v is %v", box, b.Current.At(j), got)
				}
				if got := pairs>>(lanes.Width*i+j)&1 == 1; got != (now && !before) {
					t.Fatalf("whether box %d of %v newly overlaps box %d of %v is %v", i, a, j, b, got)
				}
			}
		}
	}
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
