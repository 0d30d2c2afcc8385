package bvh

import "math"

// This file is how a tree stores a coordinate. It is measured from the tree's origin, rounded to a float32,
// and kept as a key: those bits, rearranged to order as an integer. Rounding a box outward is then a step
// of one, and comparing needs no branch.

const (
	// MaxCoordinate is where coordinates are cut off. Boxes beyond it all overlap.
	MaxCoordinate = 1e30
	// RoundingMargin is by how many keys two boxes must overlap for their exact originals to be sure to:
	// rounding moves a side out by up to two.
	RoundingMargin = 4
	// PastAllKeys is above the key of every coordinate, with room to add [RoundingMargin].
	PastAllKeys = math.MaxInt32 - 2*RoundingMargin
)

// KeyBelow returns a key whose coordinate is just below x.
func KeyBelow(x float64) int32 { return key(x) - 1 }

// KeyAbove returns a key whose coordinate is just above x.
func KeyAbove(x float64) int32 { return key(x) + 1 }

// key returns the key that is nearest to a coordinate. The bits of positive floats already order as
// integers. Those of negative ones order backward, so all but their sign are inverted.
func key(x float64) int32 {
	if x > MaxCoordinate {
		x = MaxCoordinate
	} else if x < -MaxCoordinate {
		x = -MaxCoordinate
	}
	bits := int32(math.Float32bits(float32(x)))
	return bits ^ (bits >> 31 & math.MaxInt32)
}

// Coordinate returns the coordinate that a key stands for.
func Coordinate(key int32) float32 {
	return math.Float32frombits(uint32(key ^ (key >> 31 & math.MaxInt32)))
}
