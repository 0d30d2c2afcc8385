package tree

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// This file is how the tree stores an AABB. Each coordinate is measured from the tree's origin, rounded
// to a float32, and kept as a key: those bits, rearranged to order as an integer. Rounding a box outward
// is then a step of one, and comparing needs no branch.

const (
	// maxCoordinate is where coordinates are cut off. Boxes beyond it all overlap.
	maxCoordinate = 1e30
	// pastAllKeys is above the key of every coordinate, with room to add [lanes.RoundingMargin].
	pastAllKeys = math.MaxInt32 - 2*lanes.RoundingMargin
)

// emptyBox is inside out, so it overlaps no box and adds nothing to a union.
var emptyBox = lanes.Box{MinX: pastAllKeys, MinY: pastAllKeys, MaxX: -pastAllKeys, MaxY: -pastAllKeys}

var emptyNode = func() (boxes lanes.Boxes) {
	for lane := range width {
		boxes.Set(lane, emptyBox)
	}
	return boxes
}()

// key returns the key of a coordinate. The bits of positive floats already order as integers. Those of
// negative ones order backward, so all but their sign are inverted.
func key(x float64) int32 {
	if x > maxCoordinate {
		x = maxCoordinate
	} else if x < -maxCoordinate {
		x = -maxCoordinate
	}
	bits := int32(math.Float32bits(float32(x)))
	return bits ^ (bits >> 31 & math.MaxInt32)
}

// coordinate is the inverse of [key].
func coordinate(key int32) float32 {
	return math.Float32frombits(uint32(key ^ (key >> 31 & math.MaxInt32)))
}

// encode returns the stored form of an AABB, which is sure to contain it.
func (t *Tree) encode(aabb geom.Bounds) lanes.Box {
	return lanes.Box{
		MinX: key(aabb.Min.X-t.origin.X) - 1,
		MinY: key(aabb.Min.Y-t.origin.Y) - 1,
		MaxX: key(aabb.Max.X-t.origin.X) + 1,
		MaxY: key(aabb.Max.Y-t.origin.Y) + 1,
	}
}

// doubledCenter returns twice the middle of a box.
func doubledCenter(b lanes.Box) [2]float32 {
	return [2]float32{coordinate(b.MinX) + coordinate(b.MaxX), coordinate(b.MinY) + coordinate(b.MaxY)}
}

// size returns a box's width plus its height.
func size(b lanes.Box) float64 {
	return float64(coordinate(b.MaxX) - coordinate(b.MinX) + coordinate(b.MaxY) - coordinate(b.MinY))
}

// distance returns the Manhattan distance between the lower corners of two boxes.
func distance(a, b lanes.Box) float32 {
	return geom.Abs(coordinate(a.MinX)-coordinate(b.MinX)) + geom.Abs(coordinate(a.MinY)-coordinate(b.MinY))
}
