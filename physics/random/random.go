// Package random is a seeded source of random numbers that can live in a world's
// game block, so that a restore takes it back with everything else. It gives the
// same bits on every target. It is not for secrets.
package random

import (
	"math/bits"

	"github.com/retrace/retrace/physics/geom"
)

// Source is a SplitMix64 generator, which repeats after 2⁶⁴ draws. The zero value
// has the seed 0. A copy goes on to give the same numbers as its original.
//
// A *Source is a math/rand/v2 Source, but only the methods here are held to equal
// bits on every target.
type Source struct{ State uint64 }

// New returns the source of a seed. Seeds that are close give unrelated numbers.
func New(seed uint64) Source { return Source{seed} }

// Uint64 returns 64 random bits.
func (s *Source) Uint64() uint64 {
	s.State += 0x9e3779b97f4a7c15 // 2⁶⁴ over the golden ratio
	x := s.State
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Uint64N returns a number from 0 to n−1, each as likely as another, or 0 if n is 0.
func (s *Source) Uint64N(n uint64) uint64 {
	for {
		// This is Lemire's method. Of the draws, 2⁶⁴ mod n would favor some answers, and are
		// drawn again. That count is -n%n, and the first test mostly saves its division.
		answer, rest := bits.Mul64(s.Uint64(), n)
		if rest >= n || rest >= -n%n {
			return answer
		}
	}
}

// IntN returns a number from 0 to n−1, each as likely as another, or 0 if n is below
// 1. It does not depend on the width of an int.
func (s *Source) IntN(n int) int { return int(s.Uint64N(uint64(max(n, 0)))) }

// Float32 returns a multiple of 2⁻²⁴ that is at least 0 and below 1.
func (s *Source) Float32() float32 { return float32(float32(s.Uint64()>>40) / (1 << 24)) }

// Range returns a number from lo to hi, either of which it may equal. Both must be
// finite, and they may come in either order.
func (s *Source) Range(lo, hi float32) float32 {
	// In float64, because hi − lo can overflow a float32.
	x := float64(lo) + float64((float64(hi)-float64(lo))*float64(s.Float32()))
	return geom.Clamp(float32(x), min(lo, hi), max(lo, hi))
}
