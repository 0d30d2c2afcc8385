package collide

import (
	"math/bits"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// This file makes the manifold of two polytopes: axissearch.go finds its normal, and clip.go its points.
//
// The axis is cached, because it seldom changes. If it still separates the shapes widely, that is the
// answer. If they were touching, it is kept as long as they are deepest inside the face, or inside both
// edges, that make it: no axis near it is then better.

// touchingBit is set in a cached axis whose shapes had a manifold.
const touchingBit = 1 << 24

// cached returns an axis in the form of [Result.Axis]: its kind, and the face or edges that make it.
func (x *axis) cached() uint32 {
	cached := uint32(x.kind)<<16 | uint32(x.first)<<8
	if x.kind == edgePair {
		cached |= uint32(x.second)
	}
	return cached
}

// measureCached makes x a cached axis. It has no kind if that is not an axis of the pair now. For a face
// that still touches, it returns the vertices that do.
func (p *polytopePair) measureCached(cached uint32, x *axis) (low uint64) {
	kind, first, second := axisKind(cached>>16), uint8(cached>>8), uint8(cached)
	x.separation = -far
	switch {
	case kind == faceOfA && int(first) < len(p.a.faces), kind == faceOfB && int(first) < len(p.b.faces):
		if cached&touchingBit != 0 {
			low = p.measureTouchingFace(kind, first, x)
		}
		if low == 0 {
			p.measureFace(kind, first, x)
		}
	case kind == edgePair && int(first) < len(p.a.edges) && int(second) < len(p.b.edges):
		var placed placedEdge
		p.placeEdgeOfB(second, &placed)
		if normal, separation, cross := p.measureEdges(p.a.edges[first], &placed); cross {
			*x = axis{edgePair, first, second, separation, normal}
		}
	}
	return low
}

// measureTouchingFace makes x a face's axis, if a vertex is within the speculative distance of its plane. It then returns a
// bit for each vertex that is within the pair's headroom of that. Otherwise it returns 0.
func (p *polytopePair) measureTouchingFace(kind axisKind, index uint8, x *axis) (low uint64) {
	reference, incident, incidentFrame := p.roles(kind)
	face := &reference.faces[index]
	outward := incidentFrame.unrotate(Vec(face.Normal))
	ofOrigin := heightOver(face, incidentFrame.origin)
	low = incident.verticesBelow(outward, tuning.SpeculativeDistance+p.headroom-ofOrigin)
	least := float32(tuning.SpeculativeDistance)
	touches := false
	for rest := low; rest != 0; rest &= rest - 1 {
		vertex := uint8(bits.TrailingZeros64(rest))
		if height := ofOrigin + outward.Dot(incident.vertex(vertex)); height < least {
			least = height
			touches = true
			x.setFace(kind, index, vertex, height, Vec(face.Normal), outward.Neg())
		}
	}
	if !touches {
		return 0
	}
	return low
}

func (c *collision) collidePolytopes(cached uint32) {
	var aInB frame
	aInB.setInverse(&c.bInA)
	p := polytopePair{bInA: &c.bInA, aInB: &aInB, headroom: c.headroom()}
	if c.a.hull != nil && c.b.hull != nil {
		// This spares clearing and copying, which is much of the time for a pair that is apart.
		p.a = coreOf(c.a.hull)
		p.b = coreOf(c.b.hull)
	} else {
		var bufferA, bufferB coreBuffer
		p.a = c.a.core(&bufferA)
		p.b = c.b.core(&bufferB)
	}

	var last axis
	low := p.measureCached(cached, &last)
	if last.separation > tuning.SpeculativeDistance {
		c.setApartAlong(&last)
		return
	}
	set := pointSet{headroom: p.headroom}
	if cached&touchingBit != 0 && last.separation > c.shallow() && c.meet(&p, &last, low, &set) {
		c.finishAlong(&last, &set)
		return
	}
	c.searchPolytopes(&p, &last, &set)
}

// shallow returns the separation above which an axis that no near one beats is taken as the best. In a
// deeper overlap it could be the wrong way out.
func (c *collision) shallow() float32 { return float32(-0.2 * c.thinnerInradius()) }

// searchPolytopes collides two polytopes afresh. It starts from an axis, if that has a kind.
func (c *collision) searchPolytopes(p *polytopePair, start *axis, set *pointSet) {
	centroidA := c.a.ownCentroid()
	if start.kind == noAxis {
		p.measureDirection(c.a.directionToward(c.bInA.apply(c.b.ownCentroid()), c.b), start)
		if start.separation > tuning.SpeculativeDistance {
			c.result.setApart(start.separation)
			return
		}
	}
	search := axisSearch{enough: tuning.SpeculativeDistance, grazing: -c.grazeDepth(), shallow: c.shallow()}
	search.run(p, p.witnessInB(start), start.separation, centroidA)
	separation := search.best()
	if separation > tuning.SpeculativeDistance {
		c.setApartAlong(search.choose(0))
		return
	}

	best := search.choose(tolerance)
	normal := best.normal
	glidesOverEdge := false
	for i := range search.grazedCount {
		face := &search.grazed[i]
		switch c.judgeGraze(face.normal, normal) {
		case leaveSliver:
			c.setSliver(separation, face.separation)
			c.result.Axis = best.cached()
			return
		case useGrazedFace:
			if !glidesOverEdge || face.separation > best.separation {
				best = face
			}
			glidesOverEdge = true
		}
	}

	c.meet(p, best, 0, set)
	if set.count == 0 && !glidesOverEdge && best.separation < separation {
		// The face won only by the tolerance, and they meet beside it.
		best = search.choose(0)
		c.meet(p, best, 0, set)
	}
	if set.count == 0 {
		c.result.setApart(separation)
		c.result.Axis = best.cached()
		return
	}
	c.finishAlong(best, set)
}

// directionToward guesses the way from a convex shape to the centroid of another, in the first's own frame.
// From a much larger polytope, such as the ground, it is the way from the nearest point of its box.
func (s *Shape) directionToward(centroid Vec, other *Shape) Vec {
	direction := centroid.Sub(s.ownCentroid())
	if s.MaxExtent > float32(2*other.MaxExtent) && !s.isRound() {
		lower, upper := s.extent.Neg(), s.extent
		if s.hull != nil {
			lower, upper = Vec(s.hull.Min), Vec(s.hull.Max)
		}
		if fromBox := centroid.Sub(clampToBox(centroid, lower, upper)); fromBox != (Vec{}) {
			direction = fromBox
		}
	}
	return unitOrUp(direction)
}

func clampToBox(p, lower, upper Vec) Vec {
	return Vec{X: geom.Clamp(p.X, lower.X, upper.X), Y: geom.Clamp(p.Y, lower.Y, upper.Y), Z: geom.Clamp(p.Z, lower.Z, upper.Z)}
}

// unitOrUp returns the direction of a vector. Points that coincide may part in any direction.
func unitOrUp(v Vec) Vec {
	length := v.Len()
	if length < 1e-15 {
		return Vec{Y: 1}
	}
	return v.Scale(1 / length)
}

func (c *collision) setApartAlong(x *axis) {
	c.result.setApart(x.separation)
	c.result.Axis = x.cached()
}

func (c *collision) finishAlong(x *axis, set *pointSet) {
	c.finish(x.normal, set, c.flatSlack())
	c.result.Axis = x.cached() | touchingBit
}

// meet makes a set the points, in B's own frame, at which two polytopes meet along an axis. It reports
// whether they are deepest inside the face or the edges that make the axis. Low is the result of
// [polytopePair.measureTouchingFace], or 0 if that is not known.
func (c *collision) meet(p *polytopePair, x *axis, low uint64, set *pointSet) (inside bool) {
	if x.kind == edgePair {
		return c.meetAtEdges(p, x, set)
	}
	if low == 0 {
		var again axis
		low = p.measureTouchingFace(x.kind, x.first, &again)
	}
	faces := facePair{referenceFace: x.first, thickness: c.clipThickness()}
	faces.reference, faces.incident, faces.incidentFrame = p.roles(x.kind)
	if !faces.restOnVertices(low, set) {
		inward := faces.incidentFrame.unrotate(faces.reference.normal(x.first)).Neg()
		faces.incidentFace = faces.incident.faceToward(x.second, inward)
		faces.clip(set)
	}
	p.moveToB(x.kind, x.first, set)
	return set.leastSeparation() <= x.separation+tolerance
}

// moveToB takes the points of a reference face onto B, in its own frame.
func (p *polytopePair) moveToB(kind axisKind, face uint8, set *pointSet) {
	if kind == faceOfA {
		set.undo(p.bInA)
	} else {
		set.moveToReference(p.b.normal(face))
	}
}

// meetAtEdges is [collision.meet] for an axis across two edges. They cross at one point. But if a face
// at either lies nearly flat, the shapes would rock on that point, so the faces are clipped.
func (c *collision) meetAtEdges(p *polytopePair, x *axis, set *pointSet) (inside bool) {
	edgeA, edgeB := p.a.edges[x.first], p.b.edges[x.second]
	segmentA, segmentB := p.a.segmentOf(edgeA), p.b.segmentOf(edgeB)
	segmentA = segment{p.bInA.undo(segmentA.start), p.bInA.unrotate(segmentA.span)}
	feature := featureOf(edgeName(edgeA.From, edgeA.To), edgeName(edgeB.From, edgeB.To))
	inside = set.setCrossing(segmentA, segmentB, x.separation, feature)

	faceA, alignmentA := p.a.faceAtEdge(edgeA, x.normal)
	faceB, alignmentB := p.b.faceAtEdge(edgeB, p.bInA.unrotate(x.normal.Neg()))
	alignment := scalar.Max(alignmentA, alignmentB)
	if alignment <= flatAlignment {
		return inside
	}
	kind, faces := faceOfA, facePair{referenceFace: faceA, incidentFace: faceB, thickness: c.clipThickness()}
	if alignmentB > alignmentA {
		kind = faceOfB
		faces.referenceFace, faces.incidentFace = faceB, faceA
	}
	faces.reference, faces.incident, faces.incidentFrame = p.roles(kind)
	faces.clip(set)
	p.moveToB(kind, faces.referenceFace, set)
	set.scaleSeparations(alignment)
	if geom.Abs(set.leastSeparation()-x.separation) > 2*tolerance {
		set.setCrossing(segmentA, segmentB, x.separation, feature) // The faces have missed it.
	}
	return inside
}
