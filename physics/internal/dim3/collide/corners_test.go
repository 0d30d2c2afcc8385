package collide

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/fpflags"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
)

// everyQuestion puts each question of the package to two shapes, and returns the sum of some answers.
func everyQuestion(r *Result, a, b *Shape, sweep Sweep) (sum float32) {
	pose := sweep.Start
	if b.Precedes(a) {
		r.Collide(b, a, pose.Inverse(), r.Axis, sweep.Translation)
	} else {
		r.Collide(a, b, pose, r.Axis, sweep.Translation)
	}
	add := func(hit Hit, _ bool) { sum += hit.Point.Len() + hit.Normal.Len() + hit.Fraction + hit.Separation }
	add(a.ClosestTo(b, pose, limit.Reach))
	add(a.ClosestToPoint(pose.Position, limit.Reach))
	add(a.RayCast(pose.Position, sweep.Translation))
	add(a.ShapeCast(b, pose, sweep.Translation, 0))
	fraction, normal := TimeOfImpact(a, b, sweep, 0)
	add(Hit{Normal: normal, Fraction: fraction}, Enters(a, b, sweep))
	add(Hit{Separation: Separation(a, b, pose)}, a.Contains(pose.Position))
	return sum + a.ProjectedArea(up) + float32(a.AABB(geom3d.Pos{}, pose.Rotation).Max.X)
}

func TestNoCornerOfTheRangesRaisesAFlag(t *testing.T) {
	const huge, tiny = limit.LocalLength, 2 * hull.MinInradius
	d := newDice(60)
	shapes := []specimen{
		sphere(limit.MinRadius), sphere(huge), sphere(1),
		capsule(vec(huge, huge, huge), limit.MinRadius), capsule(vec(1e-30, 0, 0), huge), capsule(Vec{}, 1), capsule(vec(0, 1e-12, 0), 1),
		box(huge, huge, huge), box(tiny, tiny, tiny), box(huge, tiny, huge), box(tiny, huge, tiny), box(1, 1, 1),
		d.rock(64, huge), d.rock(8, 10*tiny), boxHull(huge, tiny, huge), prism(32, 1, 1),
		plane(up), grid(2, huge, level), grid(2, tiny, level), skinOf(d.rock(8, huge)), field(2, 1, hills),
	}
	size := func() float32 {
		return [...]float32{0, 1e-44, 1e-20, 1e-6, tiny, 1, 2, 4e3, huge, 2 * huge, geom.MaxOffset}[d.IntN(11)]
	}
	extreme := func() Vec {
		if d.IntN(2) == 0 {
			return d.vec(1).Scale(size())
		}
		return vec(size(), -size(), size())
	}
	for i := range 12000 {
		pair := [2]specimen{shapes[d.IntN(len(shapes))], shapes[d.IntN(len(shapes))]}
		for k := range pair {
			if d.IntN(4) == 0 {
				pair[k] = pair[k].placed(d.vec(huge), d.rotation(), d.vec(huge))
			}
		}
		a, b := pair[0], pair[1]
		sweep := Sweep{Transform{extreme(), d.alignedPose().Rotation}, extreme(), d.direction().Scale(min(size(), 51))}
		if i%2 == 0 {
			sweep.Start.Position = sweep.Start.Position.Scale(0.5).Add(a.Centroid).Sub(sweep.Start.Rotation.Apply(b.Centroid))
		}
		r := Result{Axis: d.Uint32() & (touchingBit | 0x30707)}
		var sum float32
		raised := fpflags.During(func() { sum = everyQuestion(&r, a.Shape, b.Shape, sweep) })
		checkForm(t, &r)
		if raised != "" || math.IsNaN(float64(sum)) || t.Failed() {
			t.Fatalf("case %d: %q and a sum of %v from %+v and %+v, %+v", i, raised, sum, *a.Shape, *b.Shape, sweep)
		}
	}
}

func TestNothingAllocates(t *testing.T) {
	d := newDice(61)
	shapes := []specimen{sphere(0.5), capsule(up, 0.3), box(1, 0.5, 1), d.rock(64, 1), prism(32, 1, 0.5), plane(up), grid(8, 0.5, hills), field(8, 0.5, hills)}
	var r Result
	var s Shape
	allocations := testing.AllocsPerRun(1, func() {
		for _, a := range shapes {
			s.Set(&a.geometry, a.asset, up)
			MassOf(&a.geometry, a.asset, 1)
			for _, b := range shapes {
				for _, height := range [...]float32{0.1, 0.99, 3} {
					everyQuestion(&r, a.Shape, b.Shape, Sweep{at(0.1, height, 0), vec(0, -4, 1), vec(1, 0, 0)})
				}
			}
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
