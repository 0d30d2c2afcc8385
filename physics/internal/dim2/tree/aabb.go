package tree

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bvh"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// This file is how the tree stores an AABB: as keys, measured from the tree's origin and rounded outward.

// emptyBox is inside out, so it overlaps no box and adds nothing to a union.
var emptyBox = lanes.Box{MinX: bvh.PastAllKeys, MinY: bvh.PastAllKeys, MaxX: -bvh.PastAllKeys, MaxY: -bvh.PastAllKeys}

var emptyNode = func() (boxes lanes.Boxes) {
	for lane := range bvh.Width {
		boxes.Set(lane, emptyBox)
	}
	return boxes
}()

// encode returns the stored form of an AABB, which is sure to contain it.
func (t *Tree) encode(aabb geom.Bounds) lanes.Box {
	return lanes.Box{
		MinX: bvh.KeyBelow(aabb.Min.X - t.origin.X),
		MinY: bvh.KeyBelow(aabb.Min.Y - t.origin.Y),
		MaxX: bvh.KeyAbove(aabb.Max.X - t.origin.X),
		MaxY: bvh.KeyAbove(aabb.Max.Y - t.origin.Y),
	}
}

// doubledCenter returns twice the middle of a box, in the plane z = 0.
func doubledCenter(b lanes.Box) [3]float32 {
	return [3]float32{bvh.Coordinate(b.MinX) + bvh.Coordinate(b.MaxX), bvh.Coordinate(b.MinY) + bvh.Coordinate(b.MaxY), 0}
}

// size returns a box's width plus its height.
func size(b lanes.Box) float32 {
	return bvh.Coordinate(b.MaxX) - bvh.Coordinate(b.MinX) + bvh.Coordinate(b.MaxY) - bvh.Coordinate(b.MinY)
}

// distance returns the Manhattan distance between the lower corners of two boxes.
func distance(a, b lanes.Box) float32 {
	return geom.Abs(bvh.Coordinate(a.MinX)-bvh.Coordinate(b.MinX)) + geom.Abs(bvh.Coordinate(a.MinY)-bvh.Coordinate(b.MinY))
}
