package simd

import "math"

// Width is how many lanes a vector has. It is part of the results, so it is the same on every target.
const Width = 8

// ReadOnly marks an index whose row a kernel may read but not write. It makes the index negative.
const ReadOnly = math.MinInt32

// The functions below are the operations of the kernels' language that Go has no operator for. The
// generated Go calls them.

// number is a type that a kernel computes with.
type number interface{ int32 | float32 | float64 }

// Lesser returns a if a < b, and otherwise b. Go's min would choose between two zeros by their signs.
func Lesser[T number](a, b T) T {
	if a < b {
		return a
	}
	return b
}

// Greater returns a if a > b, and otherwise b.
func Greater[T number](a, b T) T {
	if a > b {
		return a
	}
	return b
}

// Choose returns yes if a condition holds, and otherwise no.
func Choose[T number](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// Bit returns 1 if a condition holds, and otherwise 0. It is compiled without a branch.
func Bit(condition bool) uint {
	if condition {
		return 1
	}
	return 0
}

// Offset returns to − from, held to ±bound. It subtracts halves, so that nothing overflows.
func Offset(from, to, bound float64) float32 {
	half := float64(to*0.5) - float64(from*0.5)
	limit := float64(bound * 0.5)
	half = Greater(Lesser(half, limit), -limit)
	return float32(half + half)
}

// SumLanes adds the lanes of a vector in the order that the assembly does.
func SumLanes(l *[Width]float32) float32 {
	return ((l[0] + l[4]) + (l[2] + l[6])) + ((l[1] + l[5]) + (l[3] + l[7]))
}

// AnyByteAbove reports whether some byte of a word is above the same byte of the limits.
func AnyByteAbove(word, limits uint32) bool {
	return uint8(word) > uint8(limits) ||
		uint8(word>>8) > uint8(limits>>8) ||
		uint8(word>>16) > uint8(limits>>16) ||
		word>>24 > limits>>24
}
