// Package point has what hulls and meshes both need of a vertex: its range, its bytes, and exact tests of which side
// of a plane or an edge it is on. Its [Wide] is the vector in float64 of the whole 3D engine.
package point

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/scalar"
)

// Vec converts to a geom3d.Vec at no cost.
type Vec struct{ X, Y, Z float32 }

// Min returns the lesser of each component.
func (v Vec) Min(u Vec) Vec {
	return Vec{scalar.Min(v.X, u.X), scalar.Min(v.Y, u.Y), scalar.Min(v.Z, u.Z)}
}

// Max returns the greater of each component.
func (v Vec) Max(u Vec) Vec {
	return Vec{scalar.Max(v.X, u.X), scalar.Max(v.Y, u.Y), scalar.Max(v.Z, u.Z)}
}

// Compare orders points by x, then y, then z.
func Compare(a, b Vec) int {
	switch {
	case a.X != b.X:
		return cmp.Compare(a.X, b.X)
	case a.Y != b.Y:
		return cmp.Compare(a.Y, b.Y)
	default:
		return cmp.Compare(a.Z, b.Z)
	}
}

// Canonical returns v with no negative zero, so that points at one place have the same bits.
func (v Vec) Canonical() Vec {
	return Vec{CanonicalFloat(v.X), CanonicalFloat(v.Y), CanonicalFloat(v.Z)}
}

// CanonicalFloat returns x, or positive zero if x is negative zero.
func CanonicalFloat(x float32) float32 {
	if IsNegativeZero(x) {
		return 0
	}
	return x
}

// IsNegativeZero reports whether x is the zero that canonical bytes never hold.
func IsNegativeZero(x float32) bool { return math.Float32bits(x) == 1<<31 }

// IsFinite reports whether x is neither a NaN nor an infinity.
func IsFinite(x float32) bool { return math.Float32bits(x)&^(1<<31) < 0x7f800000 }

// IsFinite reports whether no component is a NaN or an infinity.
func (v Vec) IsFinite() bool { return IsFinite(v.X) && IsFinite(v.Y) && IsFinite(v.Z) }

// InRange reports whether x can be a coordinate of a shape.
func InRange(x float32) bool { return x >= -limit.LocalLength && x <= limit.LocalLength }

// InRange reports whether v can be a point of a shape.
func (v Vec) InRange() bool { return InRange(v.X) && InRange(v.Y) && InRange(v.Z) }

// Check refuses the first point that is not finite, or else the first that is out of range. The noun is what
// the error calls a point.
func Check(noun string, points []Vec) error {
	var overLimit error
	for i, p := range points {
		switch {
		case !p.IsFinite():
			return fault.New(fault.ErrInvalid, "%s %d, %v, is not finite", noun, i, p)
		case overLimit == nil && !p.InRange():
			overLimit = fault.New(fault.ErrLimit, "%s %d, %v, is past the limit of ±%v", noun, i, p, limit.LocalLength)
		}
	}
	return overLimit
}

// CheckStored refuses a point that canonical bytes may not hold.
func CheckStored(v Vec) error {
	switch {
	case !v.InRange():
		return fmt.Errorf("%v is not within ±%v", v, limit.LocalLength)
	case IsNegativeZero(v.X) || IsNegativeZero(v.Y) || IsNegativeZero(v.Z):
		return fmt.Errorf("%v has a negative zero", v)
	}
	return nil
}

// Size is the number of bytes in which a point is stored.
const Size = 12

// Append adds a point's bytes to b.
func Append(b []byte, v Vec) []byte { return AppendFloat(AppendFloat(AppendFloat(b, v.X), v.Y), v.Z) }

// AppendFloat adds a number's canonical bytes to b.
func AppendFloat(b []byte, x float32) []byte {
	return binary.LittleEndian.AppendUint32(b, math.Float32bits(CanonicalFloat(x)))
}

// At returns point i of those that are stored in b.
func At(b []byte, i int) Vec {
	stored := (*[Size]byte)(b[Size*i:])
	return Vec{
		math.Float32frombits(binary.LittleEndian.Uint32(stored[0:])),
		math.Float32frombits(binary.LittleEndian.Uint32(stored[4:])),
		math.Float32frombits(binary.LittleEndian.Uint32(stored[8:])),
	}
}

// FloatAt returns number i of those that are stored in b.
func FloatAt(b []byte, i int) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(b[4*i:]))
}
