package collide

import (
	"testing"

	"github.com/retrace/retrace/physics/internal/core/scalar"
)

func TestAShapeStaysWithinJustTheDistanceThatItsFarthestPointMoves(t *testing.T) {
	d := newDice(40)
	for range 300 {
		s := d.convex().placed(d.vec(10), d.rotation(), d.vec(1))
		from := Transform{d.vec(20), d.rotation()}
		to := from.moved(d.vec(0.02)).turned(d.direction(), d.between(0, 0.01))
		var farthest float32
		before := s.model(from).points
		for i, after := range s.model(to).points {
			farthest = scalar.Max(farthest, float32(length(after.Sub(before[i]))))
		}
		if !s.StaysWithin(farthest+1e-4, from, to) || s.StaysWithin(farthest-1e-4, from, to) || s.StaysWithin(0, from, from) {
			t.Fatalf("%+v moves by %v from %+v to %+v", s.geometry, farthest, from, to)
		}
	}
}
