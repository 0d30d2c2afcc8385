package tree

import (
	"math"
	"math/bits"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/bvh"
	"github.com/retrace/retrace/physics/internal/dim3/boxes"
	"github.com/retrace/retrace/physics/internal/dim3/boxkernel"
)

// This file finds the boxes that a moving box meets. A ray is such a box of no size.
//
// It uses the slab test (Ericson, "Real-Time Collision Detection", 2005): two boxes meet if there is a time
// at which they overlap along all three axes. A node's children are taken nearest first, so that a search
// for the first hit skips most of what lies behind it.

// fractionSlack is the factor by which a box may be entered too late, and still be visited. It covers the
// rounding of the slab test, and that of a visitor's float32 fractions. Without it, which of two hits that
// nearly tie is found could depend on the order of the visits, and so on the tree's history.
const fractionSlack = 1 + 1.0/(1<<20)

// RayCast visits the items whose boxes may lie on a ray, up to the fraction of it that maxFraction points
// to. The visitor may lower that fraction, to skip what lies past a hit.
func (t *Tree) RayCast(from geom3d.Pos, translation geom3d.Vec, maxFraction *float32, visit func(item int32)) {
	t.BoxCast(geom3d.Bounds{Min: from, Max: from}, translation, maxFraction, visit)
}

// BoxCast visits the items whose boxes a moving box may meet, from where it starts up to the fraction of its
// translation that maxFraction points to. The visitor may lower that fraction, to skip what lies past a hit.
func (t *Tree) BoxCast(from geom3d.Bounds, translation geom3d.Vec, maxFraction *float32, visit func(item int32)) {
	if t.Len() == 0 {
		return
	}
	to := geom3d.Bounds{Min: from.Min.Add(translation), Max: from.Max.Add(translation)}
	s := sweep{
		x:   newAxisSweep(from.Min.X-t.origin.X, from.Max.X-t.origin.X, translation.X),
		y:   newAxisSweep(from.Min.Y-t.origin.Y, from.Max.Y-t.origin.Y, translation.Y),
		z:   newAxisSweep(from.Min.Z-t.origin.Z, from.Max.Z-t.origin.Z, translation.Z),
		box: t.encode(from.Union(to)),
	}
	t.descendSweep(t.index.Top(), 0, &s, maxFraction, visit)
}

// sweep is a moving box, measured from the tree's origin.
type sweep struct {
	x, y, z axisSweep
	box     boxes.Box // around all of its way
}

// axisSweep is a sweep along one axis. Its zero value rules nothing out, which leaves the axis to the
// sweep's box.
type axisSweep struct {
	min, max           float64 // the sides at the start
	inverseTranslation float64
}

func newAxisSweep(lower, upper float64, translation float32) axisSweep {
	// A stored side that has been cut off is not where its box is, so it must be out of the sweep's reach.
	reach := max(math.Abs(lower), math.Abs(upper)) + math.Abs(float64(translation))
	if translation == 0 || reach >= bvh.MaxCoordinate/2 {
		return axisSweep{}
	}
	return axisSweep{min: lower, max: upper, inverseTranslation: 1 / float64(translation)}
}

// interval is the fractions of a sweep at which it enters and leaves a box.
type interval struct{ enter, leave float64 }

// clip narrows an interval to the part in which the sweep is between two sides.
func (a *axisSweep) clip(during interval, lower, upper float32) interval {
	if a.inverseTranslation == 0 {
		return during
	}
	enter := (float64(lower) - a.max) * a.inverseTranslation
	leave := (float64(upper) - a.min) * a.inverseTranslation
	if a.inverseTranslation < 0 {
		enter, leave = leave, enter
	}
	if enter > during.enter {
		during.enter = enter
	}
	if leave < during.leave {
		during.leave = leave
	}
	return during
}

// isPast reports whether one fraction of a sweep surely comes after another.
func isPast(fraction, other float64) bool { return fraction > other*fractionSlack }

// crossing is a child of a node that a sweep meets.
type crossing struct {
	enter float64
	lane  int
}

// cross lists the boxes of a node that the sweep meets up to a fraction, nearest first, and counts them.
func (s *sweep) cross(node *boxes.Node, maxFraction float32, crossings *[bvh.Width]crossing) (count int) {
	for mask := boxkernel.Overlap(node, &s.box); mask != 0; mask &= mask - 1 {
		lane := bits.TrailingZeros8(mask)
		during := interval{enter: 0, leave: float64(maxFraction)}
		during = s.x.clip(during, bvh.Coordinate(node.Min.X[lane]), bvh.Coordinate(node.Max.X[lane]))
		during = s.y.clip(during, bvh.Coordinate(node.Min.Y[lane]), bvh.Coordinate(node.Max.Y[lane]))
		during = s.z.clip(during, bvh.Coordinate(node.Min.Z[lane]), bvh.Coordinate(node.Max.Z[lane]))
		if isPast(during.enter, during.leave) {
			continue
		}
		i := count
		for ; i > 0 && crossings[i-1].enter > during.enter; i-- {
			crossings[i] = crossings[i-1]
		}
		crossings[i] = crossing{enter: during.enter, lane: lane}
		count++
	}
	return count
}

// descendSweep visits the items below a node that a sweep may meet.
func (t *Tree) descendSweep(level int, node int32, s *sweep, maxFraction *float32, visit func(item int32)) {
	var crossings [bvh.Width]crossing
	count := s.cross(t.childBoxes(level, node), *maxFraction, &crossings)
	for _, c := range crossings[:count] {
		if isPast(c.enter, float64(*maxFraction)) {
			return
		}
		child := bvh.Child(node, c.lane)
		if level == bvh.LeafLevel {
			visit(t.index.ItemAt(child))
		} else {
			t.descendSweep(level-1, child, s, maxFraction, visit)
		}
	}
}
