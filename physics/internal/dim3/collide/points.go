package collide

import (
	"math/bits"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// This file gathers the points of a contact, and chooses the four that hold it best.

// name is a vertex or an edge of a shape, as the numbers of its two ends, the lower one first.
type name = uint32

// noName stands for the inside of a face.
const noName name = 0xffff

func vertexName(vertex uint8) name { return name(vertex)<<8 | name(vertex) }

func edgeName(from, to uint8) name { return name(min(from, to))<<8 | name(max(from, to)) }

// featureOf names a point by what makes it on each shape. That does not depend on which of them has the
// reference face, so a point keeps its impulses when the roles change.
func featureOf(onA, onB name) uint32 { return onA<<16 | onB }

// contactPoint is a candidate for a manifold.
type contactPoint struct {
	position   Vec
	separation float32
	feature    uint32
}

const setCapacity = 16

// pointSet holds any number of contact points in a fixed space, by forgetting the inner ones.
type pointSet struct {
	count  int
	points [setCapacity]contactPoint
	// headroom is how far past the speculative distance it takes the corners of a face, if one of them touches.
	headroom float32
}

// add puts a point in the set of a contact that has the given normal.
func (s *pointSet) add(position Vec, separation float32, feature uint32, normal Vec) {
	if s.count == len(s.points) {
		s.keepOutline(normal)
	}
	s.points[s.count] = contactPoint{position, separation, feature}
	s.count++
}

// setCrossing makes the set the one point of an edge of B that is nearest to an edge of A, and reports
// whether that is inside both. Edges whose lines are a separation apart may themselves be too far for a point.
func (s *pointSet) setCrossing(a, b segment, separation float32, feature uint32) (inside bool) {
	const reach = tuning.SpeculativeDistance + tolerance
	onA, onB := nearestFractions(a, b)
	s.count = 0
	if separation < 0 || squaredLength(b.at(onB).Sub(a.at(onA))) < reach*reach {
		s.points[0] = contactPoint{b.at(onB), separation, feature}
		s.count = 1
	}
	return s.count == 1 && onA > 0 && onA < 1 && onB > 0 && onB < 1
}

// leverage writes where each point is from an anchor, drawn in by how far it is from touching.
//
// A shape that tips over the anchor lands first on the point with the least gap for its distance, and
// that one is then outermost. So on bumpy ground a low point wins over a high one beyond it. Without that
// the shape would rock for ever on points that leave out what really holds it. The mapping is projective,
// so the corners of a flat face stay its corners.
func (s *pointSet) leverage(anchor int, offsets *[setCapacity]Vec) []Vec {
	// halvingGap is the gap at which a point counts as half as far.
	const halvingGap = 0.002
	origin, touching := s.points[anchor].position, scalar.Max(s.points[anchor].separation, 0)
	for i := range s.count {
		p := &s.points[i]
		offsets[i] = p.position.Sub(origin).Scale(halvingGap / (halvingGap + scalar.Max(p.separation-touching, 0)))
	}
	return offsets[:s.count]
}

// keepOutline keeps the deepest point, and the outermost in each of eight directions across the normal.
// Those directions are the same whenever it is called, so no corner of a wide contact is lost on the way.
func (s *pointSet) keepOutline(normal Vec) {
	var buffer [setCapacity]Vec
	deepest := s.deepest()
	offsets := s.leverage(deepest, &buffer)
	first, second := normal.Tangents()
	keep := uint(1) << deepest
	for _, direction := range [...]Vec{first, second, first.Add(second), first.Sub(second)} {
		lowest, highest := 0, 0
		low, high := float32(far), float32(-far)
		for i, offset := range offsets {
			along := direction.Dot(offset)
			if along < low {
				lowest, low = i, along
			}
			if along > high {
				highest, high = i, along
			}
		}
		keep |= 1<<lowest | 1<<highest
	}
	s.keepOnly(keep)
}

// keepOnly keeps the points whose bits are set, in their order.
func (s *pointSet) keepOnly(keep uint) {
	s.count = 0
	for ; keep != 0; keep &= keep - 1 {
		s.points[s.count] = s.points[bits.TrailingZeros(keep)]
		s.count++
	}
}

// deepest returns the point with the least separation.
func (s *pointSet) deepest() (deepest int) {
	for i := 1; i < s.count; i++ {
		if s.points[i].separation < s.points[deepest].separation {
			deepest = i
		}
	}
	return deepest
}

// leastSeparation returns the separation of the deepest point, or far if there is none.
func (s *pointSet) leastSeparation() float32 {
	least := float32(far)
	for i := range s.count {
		least = min(least, s.points[i].separation)
	}
	return least
}

// reduce leaves at most four points.
func (s *pointSet) reduce(normal Vec, spacing float32) {
	if s.count > MaxPoints {
		s.keepSpanning(normal, spacing)
	}
}

// keepSpanning keeps the deepest point, the one farthest from it, the one farthest from the segment
// between those, and the one that adds the most area to their triangle, all by their leverage. A point that
// is within a spacing of what the others span adds nothing, and is left out.
func (s *pointSet) keepSpanning(normal Vec, spacing float32) {
	// A later point has to be better by this factor, so that rounding does not decide between equals.
	const margin = 1.001
	if s.count < 2 {
		return
	}
	var buffer [setCapacity]Vec
	first := s.anchor()
	offsets := s.leverage(first, &buffer)

	second := first
	best := float32(spacing * spacing)
	for i, offset := range offsets {
		if distance := squaredLength(offset); distance > best {
			second, best = i, float32(margin*distance)
		}
	}
	b := offsets[second]

	third := first
	best = float32(spacing * spacing)
	for i, offset := range offsets {
		fromSegment := offset.AddScaled(b, -share(offset.Dot(b), b.Dot(b)))
		if distance := squaredLength(fromSegment); distance > best {
			third, best = i, float32(margin*distance)
		}
	}
	if third == first {
		s.keepOnly(1<<first | 1<<second)
		return
	}
	c := offsets[third]

	// Each of these points out of a side of the triangle, and is as long as that side.
	if b.Cross(c).Dot(normal) < 0 {
		normal = normal.Neg()
	}
	outOfAB, outOfBC, outOfCA := b.Cross(normal), c.Sub(b).Cross(normal), normal.Cross(c)
	fourth := first
	best = float32(spacing * b.Len())
	for i, offset := range offsets {
		if area := scalar.Max(outOfAB.Dot(offset), scalar.Max(outOfBC.Dot(offset.Sub(b)), outOfCA.Dot(offset))); area > best {
			fourth, best = i, float32(margin*area)
		}
	}
	s.keepOnly(1<<first | 1<<second | 1<<third | 1<<fourth)
}

// anchor returns the deepest point, to within the tolerance. On a face that lies flat, rounding would pick
// another in every step. So the depths are tilted by the tolerance, in a direction that no common shape's
// edge is at right angles to, and one corner wins for good.
func (s *pointSet) anchor() (anchor int) {
	skew := Vec{X: 0.80, Y: 0.51, Z: 0.31}
	var reach float32
	for i := 1; i < s.count; i++ {
		reach = scalar.Max(reach, geom.Abs(skew.Dot(s.points[i].position.Sub(s.points[0].position))))
	}
	tilt := skew.Scale(0.5 * tolerance / (reach + tolerance))
	least := float32(far)
	for i := range s.count {
		p := &s.points[i]
		if tilted := p.separation + tilt.Dot(p.position.Sub(s.points[0].position)); tilted < least {
			anchor, least = i, tilted
		}
	}
	return anchor
}

// undo takes the points from a frame's outer frame to its inner one.
func (s *pointSet) undo(f *frame) {
	for i := range s.count {
		s.points[i].position = f.undo(s.points[i].position)
	}
}

// moveToReference is for points that were clipped to a face of B. It moves them from A onto that face,
// and puts A's half of their names first.
func (s *pointSet) moveToReference(faceNormal Vec) {
	for i := range s.count {
		p := &s.points[i]
		p.position = p.position.AddScaled(faceNormal, -p.separation)
		p.feature = bits.RotateLeft32(p.feature, 16)
	}
}

// scaleSeparations turns heights over a face into separations along a normal that is tilted from it.
func (s *pointSet) scaleSeparations(cosine float32) {
	for i := range s.count {
		s.points[i].separation = float32(s.points[i].separation * cosine)
	}
}
