package collide

import (
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// This file makes the manifolds of spheres and capsules. The normal joins the nearest points of the two
// cores. A capsule that lies along a face or an edge also gets a point at each end of the part that does.

// These name the points of a round shape. A sphere's one point is always its start, so it keeps its
// impulses as it rolls around a corner.
const (
	startOfCore  = 0
	endOfCore    = 1
	middleOfCore = 2
)

// roundContact gathers the contact points of a round shape B, in B's own frame.
type roundContact struct {
	segment         // B's core, in the frame in which the other shape is given
	half    Vec     // from the middle of that core to its end, in B's own frame
	radii   float32 // of both shapes
	set     pointSet
}

// place puts B's core in A's own frame.
func (r *roundContact) place(c *collision) {
	r.half = c.b.extent
	r.radii = c.a.Radius + c.b.Radius
	r.start = c.bInA.origin
	if r.half != (Vec{}) {
		half := c.bInA.rotate(r.half)
		r.segment = segment{r.start.Sub(half), half.Add(half)}
	}
}

// add adds the point at a fraction of the core, if it is near enough. The distance is between the cores.
func (r *roundContact) add(fraction, distance float32, point name) {
	separation := distance - r.radii
	if separation > tuning.SpeculativeDistance {
		return
	}
	position := r.half.Scale(fraction + fraction - 1)
	for i := range r.set.count {
		if other := &r.set.points[i]; squaredLength(other.position.Sub(position)) <= tolerance*tolerance {
			other.separation = scalar.Min(other.separation, separation)
			return
		}
	}
	r.set.points[r.set.count] = contactPoint{position, separation, featureOf(noName, point)}
	r.set.count++
}

// addNearest adds the point at which the cores are nearest, unless the points so far are as deep.
func (r *roundContact) addNearest(fraction, distance float32) {
	if r.set.leastSeparation() <= distance-r.radii+tolerance {
		return
	}
	point := name(middleOfCore)
	switch {
	case r.set.count > 0:
	case fraction == 0:
		point = startOfCore
	case fraction == 1:
		point = endOfCore
	}
	r.add(fraction, distance, point)
}

// overFace is the part of a core that lies over a face.
type overFace struct {
	found                    bool
	enter, leave             float32 // fractions of the core
	enterHeight, leaveHeight float32
}

// partOver returns the part of the core that lies over a face.
func (r *roundContact) partOver(a *core, face uint8) (part overFace) {
	part.enter, part.leave, part.found = a.clipSegment(face, r.start, r.at(1))
	start, rise := heightOver(&a.faces[face], r.start), a.normal(face).Dot(r.span)
	part.enterHeight = start + float32(part.enter*rise)
	part.leaveHeight = start + float32(part.leave*rise)
	return part
}

// reaches reports whether the part is as good as down to a height.
func (p *overFace) reaches(height float32) bool {
	return p.found && scalar.Min(p.enterHeight, p.leaveHeight) <= height+tolerance
}

// addEnds adds the ends of a part, for a normal that is tilted from its face by the angle of a cosine.
func (r *roundContact) addEnds(part *overFace, cosine float32) {
	r.add(part.enter, float32(cosine*part.enterHeight), startOfCore)
	r.add(part.leave, float32(cosine*part.leaveHeight), endOfCore)
}

// addAlongEdge adds the ends of the part of the core that lies beside an edge, where they touch it with
// about the given normal.
func (r *roundContact) addAlongEdge(edge segment, normal Vec) {
	first, last := r.fractionNearest(edge.start), r.fractionNearest(edge.at(1))
	for i, fraction := range [...]float32{scalar.Min(first, last), scalar.Max(first, last)} {
		point := r.at(fraction)
		offset := point.Sub(edge.at(edge.fractionNearest(point)))
		if distance := offset.Len(); offset.Dot(normal) > float32(flatAlignment*distance) {
			r.add(fraction, distance, name(i))
		}
	}
}

// collideRounds collides a sphere or a capsule with another.
func (c *collision) collideRounds() {
	var r roundContact
	r.place(c)
	a := segment{c.a.extent.Neg(), c.a.extent.Add(c.a.extent)}
	var onA, onB float32
	if c.b.Kind == state.Sphere {
		onA = a.fractionNearest(r.start)
	} else {
		onA, onB = nearestFractions(a, r.segment)
	}
	offset := r.at(onB).Sub(a.at(onA))
	distance := offset.Len()
	if distance-r.radii > tuning.SpeculativeDistance {
		c.result.setApart(distance - r.radii)
		return
	}

	var normal Vec
	if distance > touchingDistance {
		normal = offset.Scale(1 / distance)
	} else {
		normal = acrossBoth(a.span, r.span)
	}
	if c.b.Kind == state.Capsule {
		r.addAlongEdge(a, normal)
	}
	r.addNearest(onB, distance)
	c.finish(normal, &r.set, curvedSlack(distance))
}

// acrossBoth returns a unit vector at right angles to two others, which may be parallel or zero.
func acrossBoth(first, second Vec) Vec {
	first, second = first.Unit(), second.Unit()
	if across := first.Cross(second); across.Len() > 1e-3 {
		return across.Unit()
	}
	if first == (Vec{}) {
		first = second
	}
	if first == (Vec{}) {
		return Vec{Y: 1}
	}
	across, _ := first.Tangents()
	return across
}

// collidePolytopeAndRound collides a box or a hull with a sphere or a capsule.
func (c *collision) collidePolytopeAndRound() {
	var r roundContact
	r.place(c)
	var buffer coreBuffer
	a := c.a.core(&buffer)
	end := r.at(1)
	face, height := highestFace(a.faces, r.start, end)
	if height-r.radii > tuning.SpeculativeDistance {
		c.result.setApart(height - r.radii)
		return
	}

	// If the core is lowest over that face, no other part of the polytope is nearer.
	part := r.partOver(&a, face)
	if part.reaches(height) && (height > 0 || c.b.Kind == state.Sphere) {
		r.addEnds(&part, 1)
		c.finishRound(a.normal(face), &r, height, c.flatSlack())
		return
	}

	var gap coreGap
	if !c.findGapToRound(&a, face, &gap) {
		c.collideSunkenCore(&a, &r)
		return
	}
	if gap.distance-r.radii > tuning.SpeculativeDistance {
		c.result.setApart(gap.distance - r.radii)
		return
	}

	slack := curvedSlack(gap.distance)
	if c.b.Kind == state.Capsule {
		if alignment := gap.normal.Dot(a.normal(face)); part.found && alignment > flatAlignment {
			r.addEnds(&part, alignment)
		} else {
			r.addAlongEdge(a.edgeToward(gap.normal), gap.normal)
		}
	}
	r.addNearest(r.fractionNearest(gap.onA), gap.distance)

	// The points keep their separations, so a shape that glides is not lifted onto the face's plane.
	normal := gap.normal
	grazing := r.radii - c.grazeDepth()
	if height > grazing {
		for i := range a.faces {
			lower := min(heightOver(&a.faces[i], r.start), heightOver(&a.faces[i], end))
			if lower > grazing && glides(c.motion, a.normal(uint8(i)), gap.normal) {
				normal, grazing = a.normal(uint8(i)), lower
			}
		}
	}
	c.finishRound(normal, &r, gap.distance, slack)
}

// findGapToRound is [findGap] from a polytope to B's core, which is nearest to the plane of a face.
func (c *collision) findGapToRound(a *core, face uint8, gap *coreGap) (apart bool) {
	if c.a.Kind == state.Box && c.b.Kind == state.Sphere {
		gap.onA = clampToBox(c.bInA.origin, c.a.extent.Neg(), c.a.extent)
		offset := c.bInA.origin.Sub(gap.onA)
		gap.distance = offset.Len()
		gap.normal = unitOrUp(offset)
		return gap.distance > touchingDistance
	}
	var buffer coreBuffer
	b := c.b.core(&buffer)
	return findGap(a, &b, &c.bInA, a.normal(face), gap)
}

// edgeToward returns the segment between the two vertices that lie farthest along a direction.
func (c *core) edgeToward(direction Vec) segment {
	var first, second Vec
	firstAlong, secondAlong := float32(-far), float32(-far)
	for _, vertex := range c.vertices {
		switch along := direction.Dot(Vec(vertex)); {
		case along > firstAlong:
			second, secondAlong = first, firstAlong
			first, firstAlong = Vec(vertex), along
		case along > secondAlong:
			second, secondAlong = Vec(vertex), along
		}
	}
	return segmentBetween(first, second)
}

// collideSunkenCore is for a round shape whose core reaches into a polytope. Such cores have no nearest
// points, so the normal is their best separating axis.
func (c *collision) collideSunkenCore(a *core, r *roundContact) {
	var table heightTable
	end := r.at(1)
	best := table.bestFace(a, r.start, end, end, far)
	table.improveByEdges(a, best.separation+tolerance, &best)
	if best.isFace {
		if part := r.partOver(a, best.index); part.found {
			r.addEnds(&part, 1)
		} else {
			r.addNearest(float32(signBit(best.outward.Dot(r.span))), best.separation)
		}
	} else {
		_, fraction := nearestFractions(a.segmentOf(a.edges[best.index]), r.segment)
		r.addNearest(fraction, best.separation)
	}
	c.finishRound(best.outward, r, best.separation, scalar.Min(c.flatSlack(), minSlack))
}

// finishRound finishes the result of a round shape, whose core is at least a distance from the other.
func (c *collision) finishRound(normal Vec, r *roundContact, distance, slack float32) {
	if r.set.count == 0 {
		c.result.setApart(distance - r.radii)
		return
	}
	c.finish(normal, &r.set, slack)
}
