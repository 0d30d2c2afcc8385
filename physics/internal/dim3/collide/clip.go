package collide

import (
	"math/bits"

	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// This file finds the points at which two faces meet.
//
// One face is the reference face, and the other is the incident face. The incident face is clipped to
// the prism that stands on the reference face, one side at a time (Sutherland and Hodgman, "Reentrant
// Polygon Clipping", 1974). The corners that remain, and are low enough, are the contact points.
//
// A side has a thickness, and a corner within it is kept as it is. Stacked boxes have all their corners
// on such sides, and would otherwise get new points, without impulses, from each rounding error.

// clipVertex is a corner of a polygon that is being clipped. Its names have the reference shape first.
type clipVertex struct {
	position Vec
	feature  uint32
	leaving  uint32 // the edge, of either shape, that the polygon follows from here
}

// clipThickness returns how far outside a reference face a corner may be and still count as over it.
func (c *collision) clipThickness() float32 {
	return scalar.Min(tuning.LinearSlop/2, float32(0.02*c.thinnerInradius()))
}

// side is a side of the prism on a reference face: the points p with outward·p = offset. Its numbers
// are all scaled by the length of outward.
type side struct {
	outward           Vec
	offset, thickness float32
	edge              name
}

// cut writes to a buffer what a side leaves of a polygon, and returns how many corners that has.
func (s *side) cut(polygon, buffer []clipVertex) (count int) {
	alongSide := featureOf(s.edge, noName)
	start := s.outward.Dot(polygon[0].position) - s.offset
	// Rounding can make a polygon that is not convex, and that could grow by more than one corner.
	for i := 0; i < len(polygon) && count+2 <= len(buffer); i++ {
		from, to := &polygon[i], &polygon[0]
		if i+1 < len(polygon) {
			to = &polygon[i+1]
		}
		end := s.outward.Dot(to.position) - s.offset
		startsOutside, endsOutside := start > s.thickness, end > s.thickness
		if !startsOutside {
			buffer[count] = *from
			count++
		}
		switch {
		case startsOutside == endsOutside:
		case start < -s.thickness:
			buffer[count] = clipVertex{from.position.Lerp(to.position, start/(start-end)), s.crossing(from.leaving), alongSide}
			count++
		case end < -s.thickness:
			buffer[count] = clipVertex{to.position.Lerp(from.position, end/(end-start)), s.crossing(from.leaving), from.leaving}
			count++
		case endsOutside:
			buffer[count-1].leaving = alongSide // It leaves from a corner on the side.
		}
		start = end
	}
	return count
}

// crossing names the point at which the side cuts a line of the polygon.
func (s *side) crossing(line uint32) uint32 {
	other := line >> 16
	if other == noName {
		return featureOf(s.edge, line&0xffff)
	}
	// Both lines are edges of the reference face, which meet at a vertex.
	shared := uint8(s.edge)
	if shared != uint8(other) && shared != uint8(other>>8) {
		shared = uint8(s.edge >> 8)
	}
	return featureOf(vertexName(shared), noName)
}

// sideOf returns a side of the prism on a face, without a thickness.
func (c *core) sideOf(face *hull.Face, from, to uint8) side {
	start := c.vertex(from)
	outward := c.vertex(to).Sub(start).Cross(Vec(face.Normal))
	return side{outward: outward, offset: outward.Dot(start), edge: edgeName(from, to)}
}

// survey reports whether some corner of a polygon is outside the side, and whether one is within a
// distance of it.
func (s *side) survey(polygon []clipVertex, distance float32) (outside, near bool) {
	squaredDistance := float32(float32(distance*distance) * s.outward.Dot(s.outward))
	var anyOutside, anyNear uint32
	for i := range polygon {
		inside := s.offset - s.outward.Dot(polygon[i].position)
		anyOutside |= signBit(inside)
		anyNear |= signBit(float32(inside*inside) - squaredDistance)
	}
	return anyOutside != 0, anyNear != 0
}

// bluntness returns the sine of the sharper angle at the ends of a face's side, or 1 if neither is acute.
// Two thick sides overlap far beyond a sharp corner, so their thickness is scaled by this. The side ends at
// corner i.
func (c *core) bluntness(corners []uint8, i int) float32 {
	edge := func(end int) Vec {
		end += 2 * len(corners)
		return c.vertex(corners[end%len(corners)]).Sub(c.vertex(corners[(end-1)%len(corners)]))
	}
	own := edge(i)
	sine := float32(1)
	for _, neighbor := range [...]Vec{edge(i - 1), edge(i + 1)} {
		if own.Dot(neighbor) < 0 {
			sine = scalar.Min(sine, share(own.Cross(neighbor).Len(), float32(own.Len()*neighbor.Len())))
		}
	}
	return sine
}

// facePair is a reference face and its incident face.
type facePair struct {
	reference, incident         *core
	referenceFace, incidentFace uint8
	incidentFrame               *frame // in the reference shape's, or nil if they are in one frame
	thickness                   float32
}

// restOnVertices is a short cut for [facePair.clip], which needs no incident face. It is given the incident
// shape's low vertices, as bits. If all that touch the reference face's plane are over that face, then those that are
// over it are the contact points. It reports whether they are.
func (f *facePair) restOnVertices(low uint64, set *pointSet) bool {
	face := &f.reference.faces[f.referenceFace]
	set.count = 0
	for ; low != 0; low &= low - 1 {
		vertex := uint8(bits.TrailingZeros64(low))
		position := f.incidentFrame.apply(f.incident.vertex(vertex))
		height := heightOver(face, position)
		if f.reference.isWellInside(f.referenceFace, position, 0) {
			set.add(position, height, featureOf(noName, vertexName(vertex)), Vec(face.Normal))
		} else if height <= tuning.SpeculativeDistance+tolerance {
			return false
		}
	}
	set.reduce(Vec(face.Normal), f.thickness)
	return true
}

// clip makes a set the contact points, which lie on the incident face, in the reference shape's frame.
// Their separations are their heights over the reference face.
func (f *facePair) clip(set *pointSet) {
	// Most faces are small, and clearing the room for large ones would take longer than clipping them.
	const small = 10
	if f.reference.faces[f.referenceFace].Count+f.incident.faces[f.incidentFace].Count <= small {
		var buffers [2][small + 2]clipVertex
		f.clipIn(buffers[0][:], buffers[1][:], set)
		return
	}
	f.clipLarge(set)
}

//go:noinline
func (f *facePair) clipLarge(set *pointSet) {
	var buffers [2][2*hull.MaxVertices + 2]clipVertex
	f.clipIn(buffers[0][:], buffers[1][:], set)
}

func (f *facePair) clipIn(polygon, spare []clipVertex, set *pointSet) {
	set.count = 0
	corners := f.incident.cornersOf(f.incidentFace)
	count := len(corners)
	next := corners[0]
	for i := count - 1; i >= 0; i-- {
		position := f.incident.vertex(corners[i])
		if f.incidentFrame != nil {
			position = f.incidentFrame.apply(position)
		}
		polygon[i].set(position, corners[i], next)
		next = corners[i]
	}

	face := &f.reference.faces[f.referenceFace]
	corners = f.reference.cornersOf(f.referenceFace)
	from := corners[len(corners)-1]
	for i, to := range corners {
		s := f.reference.sideOf(face, from, to)
		from = to
		outside, near := s.survey(polygon[:count], f.thickness)
		if !outside {
			continue
		}
		if near {
			s.thickness = float32(float32(f.thickness*s.outward.Len()) * f.reference.bluntness(corners, i))
		}
		count = s.cut(polygon[:count], spare)
		if count == 0 {
			return
		}
		polygon, spare = spare, polygon
	}
	set.addLowCorners(polygon[:count], face)
	set.reduce(Vec(face.Normal), f.thickness)
}

// addLowCorners fills an empty set with the corners of a clipped polygon that are near enough to the reference face, if one touches it.
func (s *pointSet) addLowCorners(polygon []clipVertex, face *hull.Face) {
	touches := false
	for i := range polygon {
		corner := &polygon[i]
		if height := heightOver(face, corner.position); height <= tuning.SpeculativeDistance+s.headroom {
			s.add(corner.position, height, corner.feature, Vec(face.Normal))
			touches = touches || height <= tuning.SpeculativeDistance
		}
	}
	if !touches {
		s.count = 0
	}
}

// clipSegment returns the fractions between which a segment lies over a face, if any of it does.
func (c *core) clipSegment(face uint8, start, end Vec) (enter, leave float32, over bool) {
	normal := c.normal(face)
	corners := c.cornersOf(face)
	from := c.vertex(corners[len(corners)-1])
	leave = 1
	for _, corner := range corners {
		to := c.vertex(corner)
		outward := to.Sub(from).Cross(normal)
		atStart, atEnd := outward.Dot(start.Sub(from)), outward.Dot(end.Sub(from))
		switch {
		case atStart > 0 && atEnd > 0:
			return 0, 0, false
		case atStart > 0:
			enter = scalar.Max(enter, atStart/(atStart-atEnd))
		case atEnd > 0:
			leave = scalar.Min(leave, atStart/(atStart-atEnd))
		}
		from = to
	}
	return enter, leave, enter <= leave
}
