package quality

import "math"

// The signed distance of two convex cores is the widest gap between their shadows on any axis. That axis is the normal of a
// face, or is square to an edge of each, or joins the nearest points of two edges. The oracle tries them all, but for the edges
// that are too far from the other core to matter.

// oracle finds the separation of convex shapes. It holds only scratch.
type oracle struct{ edgesA, edgesB []segment }

type segment struct{ start, along vec }

// separation returns the distance between two shapes, which is below 0 for an overlap. It is exact only below touchingGap.
func (o *oracle) separation(a, b *convex) float64 {
	if len(a.vertices) == 0 || len(b.vertices) == 0 {
		return touchingGap
	}
	radii := a.radius + b.radius
	apart := radii + touchingGap
	faceA, gapA := a.bestFace(b, apart)
	if gapA >= apart {
		return touchingGap
	}
	faceB, gapB := b.bestFace(a, apart)
	gap := max(gapA, gapB)

	// The edges that decide are no farther from the other core than the two are apart, or than they overlap.
	reach := max(apart, -gap)
	o.edgesA = a.edgesWithin(o.edgesA[:0], faceB, reach)
	o.edgesB = b.edgesWithin(o.edgesB[:0], faceA, reach)
	for _, edgeA := range o.edgesA {
		for _, edgeB := range o.edgesB {
			if gap >= apart {
				return touchingGap
			}
			gap = max(gap, gapAlong(edgeA.along.cross(edgeB.along), a, b), gapAlong(edgeA.shortestWayTo(edgeB), a, b))
		}
	}
	if math.IsInf(gap, -1) {
		return -radii // The cores have no faces, and lie in one line or point.
	}
	return gap - radii
}

// span returns the shadow of a core on an axis.
func (c *convex) span(axis vec) (low, high float64) {
	low = math.Inf(1)
	high = math.Inf(-1)
	for _, vertex := range c.vertices {
		along := axis.dot(vertex)
		if along < low {
			low = along
		}
		if along > high {
			high = along
		}
	}
	return low, high
}

// bestFace returns the face that another core is farthest outside, and how far. It stops at one that is far enough.
// Without faces, it returns the zero plane, which nothing is outside.
func (c *convex) bestFace(other *convex, enough float64) (best plane, gap float64) {
	gap = math.Inf(-1)
	for _, face := range c.faces {
		if low, _ := other.span(face.normal); low-face.offset > gap {
			best = face
			gap = low - face.offset
		}
		if gap >= enough {
			break
		}
	}
	return best, gap
}

// edgesWithin appends the edges that are not wholly farther outside a plane than a reach.
func (c *convex) edgesWithin(list []segment, face plane, reach float64) []segment {
	for _, e := range c.edges {
		from, to := c.vertices[e[0]], c.vertices[e[1]]
		if min(face.normal.dot(from), face.normal.dot(to))-face.offset <= reach {
			list = append(list, segment{from, to.sub(from)})
		}
	}
	return list
}

// gapAlong returns the gap between the shadows of two cores on an axis of any length, or −∞ if that has no direction.
func gapAlong(axis vec, a, b *convex) float64 {
	const shortest = 1e-12
	length := axis.length()
	if length < shortest {
		return math.Inf(-1)
	}
	lowA, highA := a.span(axis)
	lowB, highB := b.span(axis)
	return max(lowB-highA, lowA-highB) / length
}

// shortestWayTo returns the vector between the nearest points of two segments.
func (s segment) shortestWayTo(other segment) vec {
	// Any point will do to begin with if the lines are parallel.
	point := s.start
	square := s.along.cross(other.along)
	if size := square.dot(square); size > 0 {
		point = s.at(other.start.sub(s.start).cross(other.along).dot(square) / size)
	}
	onOther := other.nearestTo(point)
	return onOther.sub(s.nearestTo(onOther))
}

// at returns the point that is a share of the way along a segment, or the nearer end.
func (s segment) at(share float64) vec { return s.start.add(s.along.scale(min(max(share, 0), 1))) }

func (s segment) nearestTo(point vec) vec {
	size := s.along.dot(s.along)
	if size == 0 {
		return s.start
	}
	return s.at(point.sub(s.start).dot(s.along) / size)
}
