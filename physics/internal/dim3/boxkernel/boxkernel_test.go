package boxkernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/bvh"
	"github.com/retrace/retrace/physics/internal/dim3/boxes"
	"github.com/retrace/retrace/physics/internal/simd"
)

// versions has the kernels that this machine runs, and those in plain Go.
var versions = []struct {
	name        string
	overlap     func(*boxes.Node, *boxes.Box) uint8
	union       func(*boxes.Node, *boxes.Box)
	newOverlaps func(a, b *boxes.Leaf) uint64
}{
	{simd.Name(), Overlap, Union, NewOverlaps},
	{"go", overlap, union, newOverlaps},
}

// randomBox returns a small box, so that many sides are equal, or now and then the widest or the empty one.
func randomBox(r *rand.Rand) boxes.Box {
	lowest := boxes.Corner{X: -bvh.PastAllKeys, Y: -bvh.PastAllKeys, Z: -bvh.PastAllKeys}
	highest := boxes.Corner{X: bvh.PastAllKeys, Y: bvh.PastAllKeys, Z: bvh.PastAllKeys}
	switch r.IntN(30) {
	case 0:
		return boxes.Box{Min: lowest, Max: highest}
	case 1:
		return boxes.Box{Min: highest, Max: lowest}
	}
	lower := boxes.Corner{X: r.Int32N(30) - 20, Y: r.Int32N(30) - 20, Z: r.Int32N(30) - 20}
	upper := boxes.Corner{X: lower.X + r.Int32N(30), Y: lower.Y + r.Int32N(30), Z: lower.Z + r.Int32N(30)}
	return boxes.Box{Min: lower, Max: upper}
}

func randomLeaf(r *rand.Rand) (leaf boxes.Leaf) {
	for lane := range simd.Width {
		leaf.Current.Set(lane, randomBox(r))
		leaf.Previous.Set(lane, randomBox(r))
	}
	return leaf
}

// overlapsBy reports whether two boxes overlap by a margin or more along each axis.
func overlapsBy(a, b boxes.Box, margin int32) bool {
	return a.Min.X+margin <= b.Max.X && b.Min.X+margin <= a.Max.X &&
		a.Min.Y+margin <= b.Max.Y && b.Min.Y+margin <= a.Max.Y &&
		a.Min.Z+margin <= b.Max.Z && b.Min.Z+margin <= a.Max.Z
}

func boxAround(n *boxes.Node) boxes.Box {
	return boxes.Box{
		Min: boxes.Corner{X: slices.Min(n.Min.X[:]), Y: slices.Min(n.Min.Y[:]), Z: slices.Min(n.Min.Z[:])},
		Max: boxes.Corner{X: slices.Max(n.Max.X[:]), Y: slices.Max(n.Max.Y[:]), Z: slices.Max(n.Max.Z[:])},
	}
}

func TestEachVersionOfTheKernelsAgreesWithComparingOneBoxAtATime(t *testing.T) {
	for _, version := range versions {
		t.Run(version.name, func(t *testing.T) {
			r := rand.New(rand.NewPCG(3, 4))
			for range 2000 {
				a, b := randomLeaf(r), randomLeaf(r)

				var around boxes.Box
				version.union(&a.Current, &around)
				if want := boxAround(&a.Current); around != want {
					t.Fatalf("the union of %v is %v, want %v", a.Current, around, want)
				}
				pairs := version.newOverlaps(&a, &b)
				for i := range simd.Width {
					box := a.Current.At(i)
					mask := version.overlap(&b.Current, &box)
					for j := range simd.Width {
						now := overlapsBy(box, b.Current.At(j), 0)
						before := overlapsBy(a.Previous.At(i), b.Previous.At(j), bvh.RoundingMargin)
						if got := mask>>j&1 == 1; got != now {
							t.Fatalf("whether %v overlaps %v is %v", box, b.Current.At(j), got)
						}
						if got := pairs>>(simd.Width*i+j)&1 == 1; got != (now && !before) {
							t.Fatalf("whether box %d of %v newly overlaps box %d of %v is %v", i, a, j, b, got)
						}
					}
				}
			}
		})
	}
}
