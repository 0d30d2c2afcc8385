package tree

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// A coordinate is stored as a key: its float32 bits, rearranged to order as an
// integer. Rounding outward is then a step of one, and comparing has no branch.

// farthest is where coordinates are cut off. Boxes beyond it all overlap.
const farthest = 1e30

// noKey is past every key, with room to add lanes.Rounding.
const noKey = math.MaxInt32 - 2*lanes.RoundingMargin

// nothing overlaps no box, and adds nothing to a bound.
var nothing = lanes.Box{MinX: noKey, MinY: noKey, MaxX: -noKey, MaxY: -noKey}

var noBoxes = func() (boxes lanes.Boxes) {
	for lane := range lanes.Width {
		boxes.Set(lane, nothing)
	}
	return boxes
}()

func key(x float64) int32 {
	if x > farthest {
		x = farthest
	} else if x < -farthest {
		x = -farthest
	}
	bits := int32(math.Float32bits(float32(x)))
	return bits ^ bits>>31&math.MaxInt32
}

func coordinate(key int32) float32 { return math.Float32frombits(uint32(key ^ key>>31&math.MaxInt32)) }

func (t *Tree) boxOf(b geom.Bounds) lanes.Box {
	return lanes.Box{
		MinX: key(b.Min.X-t.origin.X) - 1, MinY: key(b.Min.Y-t.origin.Y) - 1,
		MaxX: key(b.Max.X-t.origin.X) + 1, MaxY: key(b.Max.Y-t.origin.Y) + 1,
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

// distance returns how far the lower corners of two boxes are apart, along x plus along y.
func distance(a, b lanes.Box) float32 {
	return geom.Abs(coordinate(a.MinX)-coordinate(b.MinX)) + geom.Abs(coordinate(a.MinY)-coordinate(b.MinY))
}
