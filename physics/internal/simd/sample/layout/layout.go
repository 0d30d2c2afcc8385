// Package layout lays out what the sample kernels work on. It holds none of their code, so that
// their generator can import it.
package layout

import "github.com/retrace/retrace/physics/internal/simd"

// Floats is a float32 for each lane.
type Floats = [simd.Width]float32

// Doubles is a float64 for each lane.
type Doubles = [simd.Width]float64

// Ints is an int32 for each lane.
type Ints = [simd.Width]int32

// Env is all that a sample kernel reads or writes.
type Env struct {
	Scale float32
	Shift int32

	ShortRows []ShortRow
	LongRows  []LongRow
	Bodies    []Body

	Float32s []Arithmetic[float32]
	Float64s []Arithmetic[float64]
	Int32s   []Arithmetic[int32]
	Mixtures []Mixture
	Moves    []Move
	Tangles  []Tangle
	Turns    []Turn
}

// Arithmetic is pairs of numbers, and what each operation makes of them.
type Arithmetic[T int32 | float32 | float64] struct {
	Index Ints
	A, B  [simd.Width]T

	Plus, Minus, AtMost, AtLeast [simd.Width]T
	IfBelow                      [simd.Width]T // A if it is below B, and otherwise B
	IfFlagged                    [simd.Width]T // A if 0 is below Flag, and otherwise B
	Clamped                      [simd.Width]T // A, held to ±[Bound]
	Flag                         Ints
	Below                        uint8

	// These are for floats alone.
	Times, Over, Sqrt, Abs, Negate [simd.Width]T
	SquareMinusB                   [simd.Width]T // would be rounded only once if it were fused
	MinusZero                      [simd.Width]T // the constant 0, negated
}

// Bound is what the samples clamp to.
const Bound = 3

// Mixture is numbers of every type, and what conversions and conditions make of them.
type Mixture struct {
	Index   Ints
	Float   Floats
	Double  Doubles
	Integer Ints

	Widened                     Doubles
	Narrowed, Converted, Scaled Floats
	Shifted, Marked             Ints
	ChosenByDouble              Floats // Float if Double is negative, and otherwise Scale
	// These combine whether Float is negative with whether Double is.
	And, Or, Not, Unless uint8
	IsReadOnly           uint8 // of Integer
}

// ShortRow has the least size that a row can have.
type ShortRow struct {
	Vector Vec3
	_      float32
}

// LongRow has a size that is no power of two.
type LongRow struct {
	Position   Position
	Four       [4]float32
	Tag, Count int32
	Last       [2]float32 // 16 bytes from here would pass the end of the row
}

// Position is a point in float64.
type Position struct{ X, Y, Z float64 }

// MaxOffset is what the offset between two positions is held to.
const MaxOffset = 1e6

// Move copies fields from one row of each table to another.
type Move struct {
	From, To Ints
	Index    Ints
	Offset   Vec3s // from the position in the one row to that in the other
}

// Tangle is more numbers than any instruction set has registers.
type Tangle struct {
	Index   Ints
	Floats  [24]Floats
	Doubles [6]Doubles
}

// Vec3 is a vector.
type Vec3 struct{ X, Y, Z float32 }

// Quat is a quaternion.
type Quat struct{ X, Y, Z, W float32 }

// Mat3 is a matrix, as its columns.
type Mat3 struct{ X, Y, Z Vec3 }

// Vec3s is a vector for each lane.
type Vec3s struct{ X, Y, Z Floats }

// Quats is a quaternion for each lane.
type Quats struct{ X, Y, Z, W Floats }

// Mat3s is a matrix for each lane.
type Mat3s struct{ X, Y, Z Vec3s }

// Body is a rigid body of three dimensions.
type Body struct {
	Rotation Quat
	Inertia  Mat3 // in the body's own frame
	Spin     Vec3
	_        float32
}

// Turn strikes each of a batch of bodies, and then turns it.
type Turn struct {
	Body    Ints
	Arm     Vec3s // in the body's own frame
	Impulse Vec3s
	By      Quats // of any length but 0

	Inertia     Mat3s // in the world's frame, with Env.Scale times the body's own added
	Determinant Floats
	Rate        Floats // the length of the new spin
	LocalSpin   Vec3s  // the new spin, in the body's frame before it turns
	Rotation    Quats
}
