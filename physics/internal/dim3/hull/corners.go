package hull

import (
	"math"
	"slices"

	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// corners returns the vertices of some triangles that are worth keeping, in the cloud's order.
//
// A vertex's prominence is its distance from the hull of the others. The least prominent is dropped
// for as long as it is within the tolerance, or there are too many.
func (c *cloud) corners(triangles []triangle) []Vec {
	used := make([]int, 0, 3*len(triangles))
	for _, t := range triangles {
		used = append(used, t[:]...)
	}
	slices.Sort(used)
	used = slices.Compact(used)
	vertices := make([]Vec, len(used))
	for i, p := range used {
		vertices[i] = c.points[p]
	}

	// Dropping one vertex never makes another less prominent. So an old figure is still a lower bound, and
	// is measured again only when it is the least.
	prominences := make([]float64, len(vertices))
	isFresh := make([]bool, len(vertices))
	for len(vertices) > 4 {
		least := indexOfLeast(prominences)
		enough := c.tolerance
		if len(vertices) > MaxVertices {
			enough = math.MaxFloat64
		}
		switch {
		case prominences[least] > enough:
			return vertices
		case isFresh[least]:
			vertices = slices.Delete(vertices, least, least+1)
			prominences = slices.Delete(prominences, least, least+1)
			clear(isFresh)
		default:
			prominences[least] = prominence(vertices, least, enough)
			isFresh[least] = true
		}
	}
	return vertices
}

func indexOfLeast(values []float64) int {
	least := 0
	for i, value := range values {
		if value < values[least] {
			least = i
		}
	}
	return least
}

// prominence returns the distance from one vertex of a hull to the hull of the others. Once that is known to
// be more than enough, it returns a lower bound that is too.
//
// The method is that of Gilbert, Johnson and Keerthi, 1988, with the vertex as the origin. The vertex is never
// inside the others, so a triangle will do for a simplex.
func prominence(vertices []Vec, vertex int, enough float64) float64 {
	const maxRounds = 64
	const precision = 1e-6
	nearest := vertices[vertex].To(vertices[(vertex+1)%len(vertices)])
	simplex := [3]point.Wide{nearest, nearest, nearest}
	for range maxRounds {
		distance := nearest.Len()
		if distance == 0 {
			break
		}
		support := leastAlong(nearest, vertices, vertex)
		lowerBound := support.Dot(nearest) / distance
		if lowerBound > enough {
			return lowerBound
		}
		if lowerBound >= (1-precision)*distance {
			break
		}
		before := simplex
		for k := range before {
			trial := before
			trial[k] = support
			if p := nearestOnTriangle(trial[0], trial[1], trial[2]); squared(p) < squared(nearest) {
				nearest = p
				simplex = trial
			}
		}
		if simplex == before {
			break
		}
	}
	return nearest.Len()
}

// leastAlong returns the offset from one vertex to the other vertex that is least far in a direction.
func leastAlong(direction point.Wide, vertices []Vec, vertex int) (offset point.Wide) {
	origin := vertices[vertex].Wide()
	least := math.MaxFloat64
	for i, v := range vertices {
		candidate := v.Wide().Sub(origin)
		if along := candidate.Dot(direction); along < least && i != vertex {
			least = along
			offset = candidate
		}
	}
	return offset
}

// nearestOnTriangle returns the point of a triangle that is nearest the origin. The triangle may have no area.
func nearestOnTriangle(a, b, c point.Wide) point.Wide {
	normal := b.Sub(a).Cross(c.Sub(a))
	weightA := normal.Dot(b.Cross(c))
	weightB := normal.Dot(c.Cross(a))
	weightC := normal.Dot(a.Cross(b))
	if weightA > 0 && weightB > 0 && weightC > 0 {
		// A blend of the corners is in the triangle however badly the weights were rounded.
		sum := weightA + weightB + weightC
		return a.Scale(weightA / sum).Add(b.Scale(weightB / sum)).Add(c.Scale(weightC / sum))
	}
	return nearer(nearestOnSegment(a, b), nearer(nearestOnSegment(b, c), nearestOnSegment(c, a)))
}

func nearestOnSegment(a, b point.Wide) point.Wide {
	along := b.Sub(a)
	share := -a.Dot(along)
	switch {
	case share <= 0:
		return a
	case share >= squared(along):
		return b
	default:
		return a.Add(along.Scale(share / squared(along)))
	}
}

func nearer(a, b point.Wide) point.Wide {
	if squared(b) < squared(a) {
		return b
	}
	return a
}
