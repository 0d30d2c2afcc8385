package geom

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// straightTolerance is how far, in metres, a corner may stand out and still count as none.
// It absorbs the rounding of points that were meant to be in line.
const straightTolerance = MinEdge / 100

// ring is the corners of a simple polygon, counter-clockwise.
type ring []Vec

// ringOf checks an outline, and returns its corners.
func ringOf(outline []Vec) (ring, error) {
	var r ring
	for i, p := range outline {
		if !p.finite() {
			return nil, fmt.Errorf("point %d, %v, is not finite", i, p)
		}
		if i == 0 || distance(p, r[len(r)-1]) >= MinEdge {
			r = append(r, p)
		}
	}
	for len(r) > 1 && distance(r[0], r[len(r)-1]) < MinEdge {
		r = r[:len(r)-1]
	}
	r = r.straightened()
	if len(r) < 3 {
		return nil, errors.New("the outline encloses no area")
	}
	if err := r.checkSimple(); err != nil {
		return nil, err
	}
	var area float64
	for i := 2; i < len(r); i++ {
		area += Turn(r[0], r[i-1], r[i])
	}
	if area < 0 {
		slices.Reverse(r)
	}
	return r, nil
}

// at returns a corner, counting on past either end.
func (r ring) at(i int) Vec { return r[(i+len(r))%len(r)] }

// reflex reports whether the inside angle at corner i is over 180°.
func (r ring) reflex(i int) bool { return Turn(r.at(i-1), r[i], r.at(i+1)) < 0 }

// straightened drops, in place, the points that are not corners.
func (r ring) straightened() ring {
	// Dropping a point can put the one before it in line, so this repeats until none is dropped.
	for before := 0; before != len(r); {
		before = len(r)
		for i := 0; i < len(r) && len(r) >= 3; i++ {
			if distanceToSide(r[i], r.at(i-1), r.at(i+1)) <= straightTolerance {
				r = slices.Delete(r, i, i+1)
				i--
			}
		}
	}
	return r
}

// checkSimple keeps each corner [MinEdge] from every other side, so that no cut
// between two corners is too short to be a side.
func (r ring) checkSimple() error {
	for i, a := range r {
		b := r.at(i + 1)
		for k, c := range r {
			d := r.at(k + 1)
			switch {
			case k == i || k == (i+1)%len(r): // c is an end of this side.
			case crosses(a, b, c, d):
				return fmt.Errorf("the outline crosses itself: the side from %v to %v crosses that from %v to %v", a, b, c, d)
			case distanceToSide(c, a, b) < MinEdge:
				return fmt.Errorf("the outline touches itself: %v is within %v of the side from %v to %v", c, MinEdge, a, b)
			}
		}
	}
	return nil
}

// crosses reports whether the sides ab and cd each have an end on either side of
// the other.
func crosses(a, b, c, d Vec) bool {
	opposite := func(s, t float64) bool { return s < 0 && t > 0 || s > 0 && t < 0 }
	return opposite(Turn(a, b, c), Turn(a, b, d)) && opposite(Turn(c, d, a), Turn(c, d, b))
}

// dot returns (b − a)·(c − a), in float64 so that no finite point overflows it.
func dot(a, b, c Vec) float64 {
	ax := float64(a.X)
	ay := float64(a.Y)
	return float64((float64(b.X)-ax)*(float64(c.X)-ax)) + float64((float64(b.Y)-ay)*(float64(c.Y)-ay))
}

func distance(a, b Vec) float64 { return math.Sqrt(dot(a, b, b)) }

func distanceToSide(p, a, b Vec) float64 {
	switch {
	case dot(a, b, p) <= 0:
		return distance(a, p)
	case dot(b, a, p) <= 0:
		return distance(b, p)
	}
	return math.Abs(Turn(a, b, p)) / distance(a, b)
}
