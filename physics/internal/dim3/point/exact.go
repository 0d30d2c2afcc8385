package point

import "math"

// The tests in this file give the sign of a determinant exactly, for any finite float32 input. Each first
// works in float64, and trusts the result if it exceeds the most that rounding could have added. Otherwise it
// sums the determinant's terms without rounding. The method is that of Shewchuk, "Adaptive Precision
// Floating-Point Arithmetic and Fast Robust Geometric Predicates", 1997.

// roundingShare bounds the error of a triple product of differences, as a share of the magnitudes of its terms.
const roundingShare = 1e-15

// Plane is the plane through three points. Its front is where they run counter-clockwise.
type Plane struct {
	a, b, c Vec
	normal  Wide
	bound   Wide // the magnitudes of the terms of each component of normal
}

// PlaneThrough returns the plane through three points.
func PlaneThrough(a, b, c Vec) Plane {
	ab := a.To(b)
	ac := a.To(c)
	return Plane{a: a, b: b, c: c, normal: ab.Cross(ac), bound: ab.CrossBound(ac)}
}

// Normal returns what the function [Normal] does for the plane's points.
func (p *Plane) Normal() Wide { return p.normal }

// Side returns 1 for a point in front of the plane, −1 for one behind it, and 0 for one in it.
func (p *Plane) Side(v Vec) int {
	offset := p.a.To(v)
	if sign, sure := signOf(p.normal.Dot(offset), p.bound.Dot(offset.Abs())); sure {
		return sign
	}
	var sum exactSum
	sum.addDeterminant(v, p.b, p.c)
	sum.addDeterminant(v, p.c, p.a)
	sum.addDeterminant(v, p.a, p.b)
	sum.addDeterminant(p.a, p.c, p.b)
	return sum.sign()
}

// Winding says how the edge from a to b passes a line, to one who looks along the line's direction. It is 1 if
// the edge runs counter-clockwise about the line, −1 if it runs clockwise, and 0 if the two lie in one plane.
func Winding(origin, direction, a, b Vec) int {
	toA := origin.To(a)
	toB := origin.To(b)
	along := direction.Wide()
	if sign, sure := signOf(toB.Cross(toA).Dot(along), toB.CrossBound(toA).Dot(along.Abs())); sure {
		return sign
	}
	var sum exactSum
	sum.addDeterminant(direction, b, a)
	sum.addDeterminant(direction, a, origin)
	sum.addDeterminant(direction, origin, b)
	return sum.sign()
}

// signOf returns the sign of a rounded triple product, and whether it is sure to be that of the exact one.
func signOf(product, magnitude float64) (sign int, sure bool) {
	doubt := float64(roundingShare * magnitude)
	switch {
	case product > doubt:
		return 1, true
	case product < -doubt:
		return -1, true
	default:
		return 0, magnitude == 0
	}
}

// exactSum is a number held as parts that share no bit, the smallest first. No part is zero.
type exactSum struct {
	parts [48]float64 // an addition makes at most one part, and four determinants are 48 additions
	count int
}

// addDeterminant adds a·(b×c).
func (s *exactSum) addDeterminant(a, b, c Vec) {
	s.addProduct(a.X, b.Y, c.Z)
	s.addProduct(a.Y, b.Z, c.X)
	s.addProduct(a.Z, b.X, c.Y)
	s.addProduct(-a.X, b.Z, c.Y)
	s.addProduct(-a.Y, b.X, c.Z)
	s.addProduct(-a.Z, b.Y, c.X)
}

// addProduct adds x·y·z. The first product has 48 bits, so each half of it times z fits a float64.
func (s *exactSum) addProduct(x, y, z float32) {
	const lowBits = 1<<29 - 1
	product := float64(float64(x) * float64(y))
	high := math.Float64frombits(math.Float64bits(product) &^ lowBits)
	s.add(float64(high * float64(z)))
	s.add(float64((product - high) * float64(z)))
}

// add carries x up through the parts, and keeps what each sum rounds away as a part.
func (s *exactSum) add(x float64) {
	if x == 0 {
		return
	}
	kept := 0
	for _, part := range s.parts[:s.count] {
		sum := x + part
		fromPart := sum - x
		lost := (x - (sum - fromPart)) + (part - fromPart)
		if lost != 0 {
			s.parts[kept] = lost
			kept++
		}
		x = sum
	}
	if x != 0 {
		s.parts[kept] = x
		kept++
	}
	s.count = kept
}

func (s *exactSum) sign() int {
	switch {
	case s.count == 0:
		return 0
	case s.parts[s.count-1] > 0:
		return 1
	default:
		return -1
	}
}
