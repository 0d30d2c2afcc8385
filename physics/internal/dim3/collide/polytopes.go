package collide

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// This file makes the manifold of two polytopes: axes.go finds its normal, and clip.go its points.
//
// The axis is cached, because it seldom changes. If it still separates the shapes widely, that is the
// answer. If they were touching, it is kept as long as they are deepest inside the face, or inside both
// edges, that make it: no axis near it is then better.

// touchingBit is set in a cached axis whose shapes had a manifold.
const touchingBit = 1 << 24

// cached returns an axis in the form of [Result.Axis]: its kind, and the face or edges that make it.
func (x *axis) cached() uint32 {
	switch x.kind {
	case faceOfA:
		return uint32(faceOfA)<<16 | uint32(x.ofA)<<8
	case faceOfB:
		return uint32(faceOfB)<<16 | uint32(x.ofB)
	case edgePair:
		return uint32(edgePair)<<16 | uint32(x.ofA)<<8 | uint32(x.ofB)
	}
	return 0
}

// measureCached measures a cached axis. The result has no kind if that is not an axis of the pair now.
func (p *polytopePair) measureCached(cached uint32) axis {
	ofA, ofB := uint8(cached>>8), uint8(cached)
	switch kind := axisKind(cached >> 16); {
	case kind == faceOfA && int(ofA) < len(p.a.faces):
		return p.measureFaceOfA(ofA)
	case kind == faceOfB && int(ofB) < len(p.b.faces):
		return p.measureFaceOfB(ofB)
	case kind == edgePair && int(ofA) < len(p.a.edges) && int(ofB) < len(p.b.edges):
		var placed placedEdge
		p.placeEdgeOfB(ofB, &placed)
		if normal, separation, cross := p.measureEdges(p.a.edges[ofA], &placed); cross {
			return axis{edgePair, ofA, ofB, separation, normal}
		}
	}
	return axis{separation: -far}
}

func (c *collision) collidePolytopes(cached uint32) {
	var bufferA, bufferB coreBuffer
	p := polytopePair{a: c.a.core(&bufferA), b: c.b.core(&bufferB), bInA: c.bInA}
	last := p.measureCached(cached)
	if last.separation > tuning.SpeculativeDistance {
		c.setApartAlong(&last)
		return
	}

	// An axis that no near one beats can still be the wrong way out of a deep overlap.
	shallow := last.separation > float32(-0.2*c.thinnerInradius())
	if cached&touchingBit != 0 && shallow {
		var set pointSet
		if c.meet(&p, &last, &set) {
			c.finishAlong(&last, &set)
			return
		}
	}
	c.searchPolytopes(&p, &last)
}

// searchPolytopes collides two polytopes afresh. The last axis, if it has a kind, says where to start.
func (c *collision) searchPolytopes(p *polytopePair, last *axis) {
	centroidA := c.a.toOwn(c.a.Centroid)
	start := *last
	if start.kind == noAxis {
		start = p.measureDirection(c.startingDirection(centroidA))
		if start.separation > tuning.SpeculativeDistance {
			c.result.setApart(start.separation)
			return
		}
	}
	search := axisSearch{enough: tuning.SpeculativeDistance, grazing: -c.grazeDepth()}
	search.run(p, p.witnessInB(&start), start.separation, centroidA)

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

	var set pointSet
	c.meet(p, best, &set)
	if set.count == 0 && !glidesOverEdge && search.edges.kind == edgePair && separation < 0 {
		// The face won only by the tolerance, and the overlap is beside it.
		best = &search.edges
		c.meet(p, best, &set)
	}
	if set.count == 0 {
		c.result.setApart(separation)
		c.result.Axis = best.cached()
		return
	}
	c.finishAlong(best, &set)
}

// startingDirection guesses the way from A to B. It is from the nearest point of A's box if B's centroid
// is outside that, which suits wide ground, and otherwise from A's centroid.
func (c *collision) startingDirection(centroidA Vec) Vec {
	centroidB := c.bInA.apply(c.b.toOwn(c.b.Centroid))
	direction := centroidB.Sub(centroidA)
	if c.a.MaxExtent > float32(2*c.b.MaxExtent) {
		lower, upper := c.a.extent.Neg(), c.a.extent
		if c.a.hull != nil {
			lower, upper = Vec(c.a.hull.Min), Vec(c.a.hull.Max)
		}
		if fromBox := centroidB.Sub(clampToBox(centroidB, lower, upper)); fromBox != (Vec{}) {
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

// witnessInB returns a point of B, in A's frame, that is near where the polytopes meet along an axis.
func (p *polytopePair) witnessInB(x *axis) Vec {
	switch x.kind {
	case faceOfB:
		// The middle of the face is moved toward A's vertex, as far as the face allows.
		corners := p.b.cornersOf(x.ofB)
		var sum Vec
		for _, corner := range corners {
			sum = sum.Add(p.b.vertex(corner))
		}
		face := &p.b.faces[x.ofB]
		vertex := p.bInA.undo(p.a.vertex(x.ofA))
		toward := segmentBetween(sum.Scale(1/float32(len(corners))), vertex.AddScaled(Vec(face.Normal), -x.separation))
		_, leave, _ := p.b.clipSegment(x.ofB, toward.start, toward.at(1))
		return p.bInA.apply(toward.at(leave))
	case edgePair:
		edgeB := p.b.segmentOf(p.b.edges[x.ofB])
		edgeB = segment{p.bInA.apply(edgeB.start), p.bInA.rotate(edgeB.span)}
		_, onB := nearestFractions(p.a.segmentOf(p.a.edges[x.ofA]), edgeB)
		return edgeB.at(onB)
	}
	return p.bInA.apply(p.b.vertex(x.ofB))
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
// whether they are deepest inside the face or the edges that make the axis.
func (c *collision) meet(p *polytopePair, x *axis, set *pointSet) (inside bool) {
	switch x.kind {
	case faceOfA:
		c.clipToFaceOfA(p, x.ofA, p.b.faceToward(x.ofB, p.bInA.unrotate(x.normal.Neg())), set)
	case faceOfB:
		c.clipToFaceOfB(p, p.a.faceToward(x.ofA, x.normal), x.ofB, set)
	case edgePair:
		return c.meetAtEdges(p, x, set)
	}
	return set.leastSeparation() <= x.separation+tolerance
}

func (c *collision) clipToFaceOfA(p *polytopePair, faceA, faceB uint8, set *pointSet) {
	faces := facePair{&p.a, &p.b, faceA, faceB, &p.bInA, c.clipThickness()}
	faces.clip(set)
	set.undo(&p.bInA)
}

func (c *collision) clipToFaceOfB(p *polytopePair, faceA, faceB uint8, set *pointSet) {
	var aInB frame
	aInB.setInverse(&p.bInA)
	faces := facePair{&p.b, &p.a, faceB, faceA, &aInB, c.clipThickness()}
	faces.clip(set)
	set.moveToReference(p.b.normal(faceB))
}

// meetAtEdges is [collision.meet] for an axis across two edges. They cross at one point. But if a face
// at either lies nearly flat, the shapes would rock on that point, so the faces are clipped.
func (c *collision) meetAtEdges(p *polytopePair, x *axis, set *pointSet) (inside bool) {
	edgeA, edgeB := p.a.edges[x.ofA], p.b.edges[x.ofB]
	segmentA, segmentB := p.a.segmentOf(edgeA), p.b.segmentOf(edgeB)
	segmentA = segment{p.bInA.undo(segmentA.start), p.bInA.unrotate(segmentA.span)}
	feature := featureOf(edgeName(edgeA.From, edgeA.To), edgeName(edgeB.From, edgeB.To))
	inside = set.setCrossing(segmentA, segmentB, x.separation, feature)

	faceA, alignmentA := p.a.faceAtEdge(edgeA, x.normal)
	faceB, alignmentB := p.b.faceAtEdge(edgeB, p.bInA.unrotate(x.normal.Neg()))
	alignment := greater(alignmentA, alignmentB)
	if alignment <= flatAlignment {
		return inside
	}
	if alignmentA >= alignmentB {
		c.clipToFaceOfA(p, faceA, faceB, set)
	} else {
		c.clipToFaceOfB(p, faceA, faceB, set)
	}
	set.scaleSeparations(alignment)
	if geom.Abs(set.leastSeparation()-x.separation) > 2*tolerance {
		set.setCrossing(segmentA, segmentB, x.separation, feature) // The faces have missed it.
	}
	return inside
}
