package collide

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// This file collides two boxes. It follows the same rules as polytopes.go, but a box's symmetry leaves
// only fifteen axes, which all come from the entries of one rotation matrix (Gottschalk, Lin and
// Manocha, "OBBTree", 1996). Trying them all is quicker than keeping the last one.

// boxPair is two boxes, in A's own frame.
type boxPair struct {
	halfA, halfB [3]float32
	axes         [3][3]float32 // B's
	spread       [3][3]float32 // the magnitudes of those
	center       [3]float32    // B's
	// faces is the separation along each axis of A, and then along each of B.
	faces [6]float32
}

// nextAxis is the axis after each, and then the one after that.
var nextAxis = [4]uint8{1, 2, 0, 1}

func vecOf(c *[3]float32) Vec { return Vec{X: c[0], Y: c[1], Z: c[2]} }

func (c *collision) collideBoxes() {
	f := &c.bInA
	halfA, halfB := c.a.extent, c.b.extent
	spreadX, spreadY, spreadZ := absolute(f.x), absolute(f.y), absolute(f.z)
	reachB := spreadX.Scale(halfB.X).AddScaled(spreadY, halfB.Y).AddScaled(spreadZ, halfB.Z)
	alongA := absolute(f.origin).Sub(halfA).Sub(reachB)
	alongB := absolute(f.unrotate(f.origin)).Sub(halfB).Sub(Vec{X: spreadX.Dot(halfA), Y: spreadY.Dot(halfA), Z: spreadZ.Dot(halfA)})
	faceA, separationA := greatestComponent(alongA)
	faceB, separationB := greatestComponent(alongB)
	separation := scalar.Max(separationA, separationB)
	if separation > tuning.SpeculativeDistance {
		c.result.setApart(separation)
		return
	}

	// If B's shadow is well inside A's face, as on the ground, then A might as well be a plane.
	inside := components(halfA.Sub(absolute(f.origin)).Sub(reachB))
	margin := scalar.Max(-separationA, c.grazeDepth())
	if inside[nextAxis[faceA]] > margin && inside[nextAxis[faceA+1]] > margin && separationA > c.shallow() {
		c.restBoxOnFace(faceA, separationA)
		return
	}

	var p boxPair
	p.halfA, p.halfB = components(halfA), components(halfB)
	p.axes[0], p.axes[1], p.axes[2] = components(f.x), components(f.y), components(f.z)
	p.spread[0], p.spread[1], p.spread[2] = components(spreadX), components(spreadY), components(spreadZ)
	p.center = components(f.origin)
	p.faces = [6]float32{alongA.X, alongA.Y, alongA.Z, alongB.X, alongB.Y, alongB.Z}
	edge := p.bestEdgeAxis(separation)
	if edge.separation > tuning.SpeculativeDistance {
		c.result.setApart(edge.separation)
		return
	}

	// A wins a near tie and a face wins over edges, so that rounding does not change the roles.
	face := faceA
	if separationB > separationA+tolerance {
		face = 3 + faceB
	}
	normal := p.faceNormal(face)
	useEdges := edge.separation > separation+tolerance
	if useEdges {
		normal = p.edgeNormal(&edge)
	}

	glidesOverEdge := false
	grazing := -c.grazeDepth()
	for other, alongOther := range &p.faces {
		if alongOther <= grazing || other == int(face) && !useEdges {
			continue
		}
		switch c.judgeGraze(p.faceNormal(uint8(other)), normal) {
		case leaveSliver:
			c.setSliver(edge.separation, alongOther)
			return
		case useGrazedFace:
			if !glidesOverEdge || alongOther > p.faces[face] {
				face = uint8(other)
			}
			glidesOverEdge = true
		}
	}

	set := pointSet{headroom: c.headroom()}
	if useEdges && !glidesOverEdge {
		c.meetAtBoxEdges(&p, &edge, normal, &set)
	} else {
		normal = p.faceNormal(face)
		c.clipBoxes(face, normal, &set)
		// If the face won only by the tolerance, they may meet beside it.
		switch missed := set.count == 0 && !glidesOverEdge; {
		case missed && edge.found:
			normal = p.edgeNormal(&edge)
			c.meetAtBoxEdges(&p, &edge, normal, &set)
		case missed && face < 3 && separationB > separationA:
			normal = p.faceNormal(3 + faceB)
			c.clipBoxes(3+faceB, normal, &set)
		}
	}
	if set.count == 0 {
		c.result.setApart(edge.separation)
		return
	}
	c.finish(normal, &set, c.flatSlack())
}

// restBoxOnFace finishes the result of a box that lies wholly over the face of A across an axis, at a separation.
func (c *collision) restBoxOnFace(axis uint8, separation float32) {
	normal := unitAxes[axis].Scale(withSign(1, c.bInA.origin.Dot(unitAxes[axis])))
	normalInB := c.bInA.unrotate(normal)
	half := c.b.extent
	across, _ := greatestComponent(absolute(normalInB))
	first, second := nextAxis[across], nextAxis[across+1]

	// The incident face is the deepest vertex, and those that its two edges there lead to.
	deepest := Vec{X: withSign(half.X, -normalInB.X), Y: withSign(half.Y, -normalInB.Y), Z: withSign(half.Z, -normalInB.Z)}
	vertex := uint8(signBit(normalInB.X) | signBit(normalInB.Y)<<1 | signBit(normalInB.Z)<<2)
	firstEdge, secondEdge := deepest.Mul(unitAxes[first]).Scale(-2), deepest.Mul(unitAxes[second]).Scale(-2)
	firstRise, secondRise := normalInB.Dot(firstEdge), normalInB.Dot(secondEdge)
	set := pointSet{headroom: c.headroom()}
	set.addIfNear(deepest, separation, vertex)
	set.addIfNear(deepest.Add(firstEdge), separation+firstRise, vertex^1<<first)
	set.addIfNear(deepest.Add(secondEdge), separation+secondRise, vertex^1<<second)
	set.addIfNear(deepest.Add(firstEdge).Add(secondEdge), separation+firstRise+secondRise, vertex^1<<first^1<<second)
	c.result.Separation = separation
	c.result.Slack = c.flatSlack()
	c.addManifold(normal, &set)
}

// addIfNear adds a vertex of B to a set that has room, if it is within the set's headroom.
func (s *pointSet) addIfNear(position Vec, separation float32, vertex uint8) {
	s.points[s.count] = contactPoint{position, separation, featureOf(noName, vertexName(vertex))}
	s.count += int(1 ^ signBit(tuning.SpeculativeDistance+s.headroom-separation))
}

func greatestComponent(v Vec) (axis uint8, greatest float32) {
	greatest = v.X
	if v.Y > greatest {
		axis, greatest = 1, v.Y
	}
	if v.Z > greatest {
		axis, greatest = 2, v.Z
	}
	return axis, greatest
}

// faceNormal returns one of the six face axes, pointing from A to B.
func (p *boxPair) faceNormal(face uint8) Vec {
	if face < 3 {
		return unitAxes[face].Scale(withSign(1, p.center[face]))
	}
	return p.towardB(vecOf(&p.axes[face-3]))
}

func (p *boxPair) towardB(axis Vec) Vec { return axis.Scale(withSign(1, axis.Dot(vecOf(&p.center)))) }

// boxEdgeAxis is the axis across an axis of each box.
type boxEdgeAxis struct {
	found      bool
	ofA, ofB   uint8
	separation float32 // along it, or along the best face if none was found
}

// bestEdgeAxis returns the edge axis that separates best, if one does better than the faces.
func (p *boxPair) bestEdgeAxis(faceSeparation float32) (best boxEdgeAxis) {
	// minSquaredSine leaves out edges so nearly parallel that their axis would be mostly rounding.
	const minSquaredSine = 1e-5
	best.separation = faceSeparation
	// The axes are not of unit length. Comparing squares, with their signs, spares the roots.
	toBeat := float32(faceSeparation * geom.Abs(faceSeparation))
	halfA, center := vecOf(&p.halfA), vecOf(&p.center)
	for j := range uint8(3) {
		k, l := nextAxis[j], nextAxis[j+1]
		axis, spread := vecOf(&p.axes[j]), vecOf(&p.spread[j])
		// Component i of each of these is for the axis across A's axis i and B's axis j.
		reachA := Vec{
			X: float32(halfA.Y*spread.Z) + float32(halfA.Z*spread.Y),
			Y: float32(halfA.Z*spread.X) + float32(halfA.X*spread.Z),
			Z: float32(halfA.X*spread.Y) + float32(halfA.Y*spread.X),
		}
		reachB := vecOf(&p.spread[l]).Scale(p.halfB[k]).AddScaled(vecOf(&p.spread[k]), p.halfB[l])
		gaps := components(absolute(axis.Cross(center)).Sub(reachA).Sub(reachB))
		squares := axis.Mul(axis)
		squaredSines := [3]float32{squares.Y + squares.Z, squares.Z + squares.X, squares.X + squares.Y}
		for i := range uint8(3) {
			signedSquare := float32(gaps[i] * geom.Abs(gaps[i]))
			if signedSquare > float32(toBeat*squaredSines[i]) && squaredSines[i] > minSquaredSine {
				toBeat = signedSquare / squaredSines[i]
				best = boxEdgeAxis{true, i, j, gaps[i] / geom.Sqrt(squaredSines[i])}
			}
		}
	}
	return best
}

// edgeNormal returns an edge axis, of unit length and pointing from A to B.
func (p *boxPair) edgeNormal(e *boxEdgeAxis) Vec {
	return p.towardB(unitAxes[e.ofA].Cross(vecOf(&p.axes[e.ofB])).Unit())
}

// meetAtBoxEdges makes a set the points, in B's own frame, of boxes that meet at two edges.
func (c *collision) meetAtBoxEdges(p *boxPair, e *boxEdgeAxis, normal Vec, set *pointSet) {
	normalInB := c.bInA.unrotate(normal)
	faceA, alignmentA := greatestComponent(absolute(normal))
	faceB, alignmentB := greatestComponent(absolute(normalInB))
	face, alignment := faceA, alignmentA
	if alignmentB > alignmentA {
		face, alignment = 3+faceB, alignmentB
	}
	if alignment > flatAlignment {
		faceNormal := p.faceNormal(face)
		if faceNormal.Dot(normal) > 0 {
			c.clipBoxes(face, faceNormal, set)
			set.scaleSeparations(alignment)
		}
		if geom.Abs(set.leastSeparation()-e.separation) < 2*tolerance {
			return
		}
	}

	edgeA, nameA := boxEdgeToward(c.a.extent, e.ofA, normal)
	edgeB, nameB := boxEdgeToward(c.b.extent, e.ofB, normalInB.Neg())
	set.setCrossing(segment{c.bInA.undo(edgeA.start), c.bInA.unrotate(edgeA.span)}, edgeB, e.separation, featureOf(nameA, nameB))
}

// boxEdgeToward returns the edge of a box that runs along an axis and is farthest in a direction.
func boxEdgeToward(half Vec, axis uint8, direction Vec) (segment, name) {
	vertex := uint8(7 ^ (signBit(direction.X) | signBit(direction.Y)<<1 | signBit(direction.Z)<<2))
	corner := Vec{X: withSign(half.X, direction.X), Y: withSign(half.Y, direction.Y), Z: withSign(half.Z, direction.Z)}
	return segment{corner, corner.Mul(unitAxes[axis]).Scale(-2)}, edgeName(vertex, vertex^1<<axis)
}

// clipBoxes makes a set the points, in B's own frame, of boxes that meet at one of the six face axes.
func (c *collision) clipBoxes(face uint8, normal Vec, set *pointSet) {
	if face < 3 {
		clipToBoxFace(c.a.extent, face, normal, c.b.extent, &c.bInA, c.clipThickness(), set)
		set.undo(&c.bInA)
		return
	}
	var aInB frame
	aInB.setInverse(&c.bInA)
	axis := unitAxes[face-3]
	faceNormal := axis.Scale(withSign(1, -axis.Dot(c.bInA.unrotate(normal))))
	clipToBoxFace(c.b.extent, face-3, faceNormal, c.a.extent, &aInB, c.clipThickness(), set)
	set.moveToReference(faceNormal)
}

// clipToBoxFace is [facePair.clip] for boxes. The reference face is across an axis, and has a normal.
func clipToBoxFace(half Vec, axis uint8, normal, incidentHalf Vec, incident *frame, thickness float32, set *pointSet) {
	// The incident face has a middle and two arms. The vertex's number is that of middle − both arms.
	facing := incident.unrotate(normal)
	across, _ := greatestComponent(absolute(facing))
	arms := [3]Vec{incident.x.Scale(incidentHalf.X), incident.y.Scale(incidentHalf.Y), incident.z.Scale(incidentHalf.Z)}
	along := facing.Dot(unitAxes[across])
	middle := incident.origin.AddScaled(arms[across], withSign(1, -along))
	vertex := uint8(signBit(along)) << across
	firstArm, secondArm := arms[nextAxis[across]], arms[nextAxis[across+1]]
	firstBit, secondBit := uint8(1)<<nextAxis[across], uint8(1)<<nextAxis[across+1]

	var buffers [2][10]clipVertex
	polygon, spare := buffers[0][:], buffers[1][:]
	polygon[0].set(middle.Sub(firstArm).Sub(secondArm), vertex, vertex|firstBit)
	polygon[1].set(middle.Add(firstArm).Sub(secondArm), vertex|firstBit, vertex|firstBit|secondBit)
	polygon[2].set(middle.Add(firstArm).Add(secondArm), vertex|firstBit|secondBit, vertex|secondBit)
	polygon[3].set(middle.Sub(firstArm).Add(secondArm), vertex|secondBit, vertex)
	count := 4

	halves, middles := components(half), components(middle)
	reach := components(absolute(firstArm).Add(absolute(secondArm)))
	onFace := uint8(1^signBit(normal.Dot(unitAxes[axis]))) << axis
	set.count = 0
	for i := range uint8(4) {
		// The sides go in pairs: the positive one and the negative one across each of the other axes.
		sideAxis, edgeAxis := nextAxis[axis+i>>1], nextAxis[axis+1-i>>1]
		sign := 1 - float32(i&1<<1)
		if float32(sign*middles[sideAxis])+reach[sideAxis]-halves[sideAxis] <= thickness {
			continue
		}
		end := onFace | (1^i&1)<<sideAxis
		s := side{unitAxes[sideAxis].Scale(sign), halves[sideAxis], thickness, edgeName(end, end|1<<edgeAxis)}
		count = s.cut(polygon[:count], spare)
		if count == 0 {
			return
		}
		polygon, spare = spare, polygon
	}
	set.addLowCorners(polygon[:count], &hull.Face{Normal: hull.Vec(normal), Distance: halves[axis]})
	set.reduce(normal, thickness)
}

// set makes v a vertex of the incident face, from which an edge leads to the next.
func (v *clipVertex) set(position Vec, vertex, next uint8) {
	v.position = position
	v.feature = featureOf(noName, vertexName(vertex))
	v.leaving = featureOf(noName, edgeName(vertex, next))
}
