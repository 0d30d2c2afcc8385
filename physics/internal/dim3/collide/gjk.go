package collide

import "math"

// This file finds the distance between two convex cores (Gilbert, Johnson and Keerthi, "A Fast
// Procedure for Computing the Distance Between Complex Objects in Three-Dimensional Space", 1988).
//
// The differences of a point of B and a point of A form a convex set, and the distance is that from the
// origin to this set. A simplex of its vertices is moved toward the origin until no vertex is nearer.
// The simplex is kept in float64: a ball on wide ground is a short distance between far vertices.

const (
	// maxSimplexSteps bounds the iterations, which rounding could otherwise keep from ending.
	maxSimplexSteps = 48
	// touchingDistance is the distance below which cores count as overlapping, since the direction
	// between them would be mostly rounding.
	touchingDistance = 1e-5
)

// simplexVertex is a vertex of B less a vertex of A.
type simplexVertex struct {
	point    vec64
	weight   float64 // its share in the simplex's point that is nearest to the origin
	ofA, ofB uint8
}

type simplex struct {
	count    int
	vertices [4]simplexVertex
}

// coreGap is where two cores are nearest, in A's frame.
type coreGap struct {
	onA, normal Vec
	distance    float32
}

// findGap finds where two cores are nearest, and reports whether they are apart. The guess is a
// direction from A to B.
func findGap(a, b *core, bInA *frame, guess Vec, gap *coreGap) (apart bool) {
	var s simplex
	var nearest, onA vec64
	squared := math.MaxFloat64
	direction := guess
	for range maxSimplexSteps {
		next := simplexVertex{ofA: a.support(direction), ofB: b.support(bInA.unrotate(direction.Neg()))}
		next.point = widen(bInA.apply(b.vertex(next.ofB))).Sub(widen(a.vertex(next.ofA)))
		if s.count > 0 && (s.has(&next) || nearest.Dot(next.point) >= float64(squared*(1-1e-7))) {
			break
		}

		s.vertices[s.count] = next
		s.count++
		candidate := s.reduce()
		candidateSquared := candidate.Dot(candidate)
		if candidateSquared < touchingDistance*touchingDistance {
			return false
		}
		if candidateSquared >= squared {
			break
		}
		nearest, squared = candidate, candidateSquared
		direction = narrow(nearest)
		onA = s.pointOf(a)
	}

	distance := math.Sqrt(squared)
	*gap = coreGap{onA: narrow(onA), normal: narrow(nearest.Scale(1 / distance)), distance: float32(distance)}
	return true
}

// pointOf returns A's part in the simplex's nearest point.
func (s *simplex) pointOf(a *core) (point vec64) {
	for i := range s.count {
		point = point.AddScaled(widen(a.vertex(s.vertices[i].ofA)), s.vertices[i].weight)
	}
	return point
}

func (s *simplex) has(v *simplexVertex) bool {
	for i := range s.count {
		if s.vertices[i].ofA == v.ofA && s.vertices[i].ofB == v.ofB {
			return true
		}
	}
	return false
}

// nearestPoint is a point of a simplex, and the share of each vertex in it.
type nearestPoint struct {
	point   vec64
	squared float64
	weights [4]float64
}

// reduce returns the simplex's point that is nearest to the origin, and keeps only the vertices that
// have a share in it. The newest vertex is nearer than the others' simplex, so it is among them.
func (s *simplex) reduce() vec64 {
	best := nearestPoint{squared: math.MaxFloat64}
	switch s.count {
	case 1:
		s.vertices[0].weight = 1
		return s.vertices[0].point
	case 2:
		s.trySegment(1, 0, &best)
	case 3:
		s.tryTriangle(2, 0, 1, &best)
	default:
		if s.tryTetrahedron(&best) {
			return vec64{}
		}
	}
	count := 0
	for i := range s.count {
		if best.weights[i] > 0 {
			s.vertices[count] = s.vertices[i]
			s.vertices[count].weight = best.weights[i]
			count++
		}
	}
	s.count = count
	return best.point
}

// trySegment improves on a nearest point with those of the segment between two vertices.
func (s *simplex) trySegment(i, j int, best *nearestPoint) {
	start := s.vertices[i].point
	span := s.vertices[j].point.Sub(start)
	along, whole := -start.Dot(span), span.Dot(span)
	var fraction float64
	switch {
	case along <= 0:
	case along >= whole:
		fraction = 1
	default:
		fraction = along / whole
	}
	point := start.AddScaled(span, fraction)
	if squared := point.Dot(point); squared < best.squared {
		*best = nearestPoint{point: point, squared: squared}
		best.weights[i] = 1 - fraction
		best.weights[j] = fraction
	}
}

// tryTriangle improves on a nearest point with those of a triangle, whose first vertex is the newest.
func (s *simplex) tryTriangle(i, j, k int, best *nearestPoint) {
	apex := s.vertices[i].point
	toJ, toK := s.vertices[j].point.Sub(apex), s.vertices[k].point.Sub(apex)
	normal := toJ.Cross(toK)
	whole := normal.Dot(normal)
	ofJ, ofK := toK.Cross(apex).Dot(normal), apex.Cross(toJ).Dot(normal)
	if flat := whole <= float64(1e-20*toJ.Dot(toJ)*toK.Dot(toK)); flat || ofJ <= 0 || ofK <= 0 || ofJ+ofK >= whole {
		s.trySegment(i, j, best)
		s.trySegment(i, k, best)
		return
	}
	point := normal.Scale(normal.Dot(apex) / whole)
	if squared := point.Dot(point); squared < best.squared {
		*best = nearestPoint{point: point, squared: squared}
		best.weights[i] = (whole - ofJ - ofK) / whole
		best.weights[j] = ofJ / whole
		best.weights[k] = ofK / whole
	}
}

// tryTetrahedron improves on a nearest point with those of the faces at the newest vertex that the
// origin is outside. It reports whether the origin is inside instead.
func (s *simplex) tryTetrahedron(best *nearestPoint) (inside bool) {
	apex := s.vertices[3].point
	edges := [3]vec64{s.vertices[0].point.Sub(apex), s.vertices[1].point.Sub(apex), s.vertices[2].point.Sub(apex)}
	inside = true
	for i := range 3 {
		j, k := int(nextAxis[i]), int(nextAxis[i+1])
		normal := edges[j].Cross(edges[k])
		toOpposite, toOrigin := normal.Dot(edges[i]), -normal.Dot(apex)
		flat := float64(toOpposite*toOpposite) <= float64(1e-24*normal.Dot(normal)*edges[i].Dot(edges[i]))
		if flat || (toOpposite > 0) != (toOrigin > 0) {
			inside = false
			s.tryTriangle(3, j, k, best)
		}
	}
	return inside
}
