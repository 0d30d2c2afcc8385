package geom

import (
	"math"
	"slices"
)

const (
	// straightTolerance is how far, in meters, a corner may stand out and still count as none.
	// It absorbs the rounding of points that were meant to be in line.
	straightTolerance = MinEdge / 100
	// touchTolerance is how near, in meters, a corner is to a corner or side that it touches.
	touchTolerance = 10 * straightTolerance
)

// ring is the corners of a polygon, with the inside on their left. It never crosses itself,
// but it comes twice to each end of a cut that leads to a hole, and to where it touches itself.
type ring []Vec

// ringsOf checks an outline and its holes, and returns a ring for each part of the area between them.
func ringsOf(outline []Vec, holes [][]Vec) ([]ring, error) {
	loops := make([]loop, 1+len(holes))
	for i, points := range slices.Concat([][]Vec{outline}, holes) {
		var err error
		loops[i], err = loopOf(loopID(i), points)
		if err != nil {
			return nil, err
		}
	}
	if r := ring(slices.Clone(loops[rim].points)).straightened(); len(holes) == 0 && r.simple() {
		if r.area() < 0 {
			slices.Reverse(r)
		}
		return []ring{r}, nil
	}
	boundary, err := boundaryOf(loops)
	if err != nil {
		return nil, err
	}
	return joinHoles(trace(boundary))
}

// area is negative for a ring that goes round a hole.
func (r ring) area() (area float64) {
	for i := 2; i < len(r); i++ {
		area += Turn(r[0], r[i-1], r[i])
	}
	return float64(area / 2)
}

// at returns a corner, counting on past either end.
func (r ring) at(i int) Vec { return r[(i+len(r))%len(r)] }

// reflex reports whether the inside angle at corner i is over 180°.
func (r ring) reflex(i int) bool { return Turn(r.at(i-1), r[i], r.at(i+1)) < 0 }

// straightened drops, in place, the points that are not corners. It keeps those that the ring comes
// to twice, as rounding could put the other visit on the wrong side of the straightened line.
func (r ring) straightened() ring {
	// Dropping a point can put the one before it in line, so this repeats until none is dropped.
	for before := 0; before != len(r); {
		before = len(r)
		for i := 0; i < len(r) && len(r) >= 3; i++ {
			if distanceToSide(r[i], r.at(i-1), r.at(i+1)) <= straightTolerance && !r.repeats(i) {
				r = slices.Delete(r, i, i+1)
				i--
			}
		}
	}
	return r
}

// repeats reports whether another corner is at the same place as corner i.
func (r ring) repeats(i int) bool {
	return slices.Contains(r[:i], r[i]) || slices.Contains(r[i+1:], r[i])
}

// simple reports whether the ring has an area, and each corner is [MinEdge] from every other side.
// Then no cut between two corners is too short to be a side.
func (r ring) simple() bool {
	for i, a := range r {
		b := r.at(i + 1)
		for k, c := range r {
			isEnd := k == i || k == (i+1)%len(r)
			if !isEnd && (crosses(a, b, c, r.at(k+1)) || distanceToSide(c, a, b) < MinEdge) {
				return false
			}
		}
	}
	return len(r) >= 3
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
