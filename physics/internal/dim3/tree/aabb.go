package tree

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/bvh"
	"github.com/retrace/retrace/physics/internal/dim3/boxes"
)

// This file is how the tree stores an AABB: as keys, measured from the tree's origin and rounded outward.

// emptyBox is inside out, so it overlaps no box and adds nothing to a union.
var emptyBox = boxes.Box{
	Min: boxes.Corner{X: bvh.PastAllKeys, Y: bvh.PastAllKeys, Z: bvh.PastAllKeys},
	Max: boxes.Corner{X: -bvh.PastAllKeys, Y: -bvh.PastAllKeys, Z: -bvh.PastAllKeys},
}

var emptyNode = func() (node boxes.Node) {
	for lane := range bvh.Width {
		node.Set(lane, emptyBox)
	}
	return node
}()

// encode returns the stored form of an AABB, which is sure to contain it.
func (t *Tree) encode(aabb geom3d.Bounds) boxes.Box {
	return boxes.Box{
		Min: boxes.Corner{
			X: bvh.KeyBelow(aabb.Min.X - t.origin.X),
			Y: bvh.KeyBelow(aabb.Min.Y - t.origin.Y),
			Z: bvh.KeyBelow(aabb.Min.Z - t.origin.Z),
		},
		Max: boxes.Corner{
			X: bvh.KeyAbove(aabb.Max.X - t.origin.X),
			Y: bvh.KeyAbove(aabb.Max.Y - t.origin.Y),
			Z: bvh.KeyAbove(aabb.Max.Z - t.origin.Z),
		},
	}
}

// decode returns the offset of a corner from the tree's origin.
func decode(c boxes.Corner) geom3d.Vec {
	return geom3d.Vec{X: bvh.Coordinate(c.X), Y: bvh.Coordinate(c.Y), Z: bvh.Coordinate(c.Z)}
}

// doubledCenter returns twice the middle of a box.
func doubledCenter(b boxes.Box) [3]float32 {
	sum := decode(b.Min).Add(decode(b.Max))
	return [3]float32{sum.X, sum.Y, sum.Z}
}

// size returns the sum of a box's three sides.
func size(b boxes.Box) float32 {
	sides := decode(b.Max).Sub(decode(b.Min))
	return sides.X + sides.Y + sides.Z
}

// distance returns the Manhattan distance between the lower corners of two boxes.
func distance(a, b boxes.Box) float32 {
	offset := decode(a.Min).Sub(decode(b.Min))
	return geom.Abs(offset.X) + geom.Abs(offset.Y) + geom.Abs(offset.Z)
}
