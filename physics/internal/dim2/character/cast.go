package character

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// spot is a place on a shape's surface.
type spot struct {
	point  geom.Pos
	normal geom.Vec // toward the character
}

// obstacle is where a character meets a shape.
type obstacle struct {
	shape    int32
	fraction float32 // of the cast
	point    geom.Pos
	normal   geom.Vec // toward the character
	// surfaceNormal is that of the shape's own surface. At a corner, it differs from normal.
	surfaceNormal geom.Vec
}

// nearest keeps the first of the obstacles that it is offered. A tie goes to the lowest slot.
type nearest struct {
	obstacle
	found bool
}

func (n *nearest) offer(o obstacle) {
	if !n.found || o.fraction < n.fraction || o.fraction == n.fraction && o.shape < n.shape {
		n.obstacle = o
		n.found = true
	}
}

// castRule says what stops a cast.
type castRule struct {
	margin      float32 // how near it comes to what stops it
	ignoredBody int32   // is passed through, because it is carrying the character; or none
	passOneWays bool
	// leaving is the shape that the character is being pushed out of, or none. See [move.holdsAgainstPush].
	leaving int32
}

var ordinaryRule = castRule{margin: skin, ignoredBody: none, leaving: none}

// boxClearance is how near a box may pass a corner. Without it, the seams of a floor or a wall would catch it.
const boxClearance = skin / 4

// bounds returns the box around the character, with its feet at a place.
func (m move) bounds(feet geom.Pos) geom.Bounds {
	return m.shapes.Convex(m.shape).AABB(feet, geom.NoRot())
}

// path returns a box that holds whatever the character can meet along a vector.
func (m move) path(by geom.Vec) geom.Bounds {
	margin := geom.Vec{X: 2 * skin, Y: 2 * skin}
	if m.Box && by.X == 0 && by.Y != 0 {
		margin.X = boxClearance
	}
	if m.Box && by.Y == 0 && by.X != 0 {
		margin.Y = boxClearance
	}
	swept := m.bounds(m.position).Union(m.bounds(m.position.Add(by)))
	return geom.Bounds{Min: swept.Min.Add(margin.Neg()), Max: swept.Max.Add(margin)}
}

// canMeet reports whether a shape is solid to the character.
func (m move) canMeet(shape int32) bool {
	row := m.state.Shapes.At(shape)
	if row.Sensor || row.IsOwnedBy(m.Body) || !m.state.PassesFilter(shape, &m.state.Shapes.At(m.shape).Surface) {
		return false
	}
	return !m.hasJoints || !m.joints.ForbidsContact(m.Body, row.Body)
}

// neighbor is a shape near a character.
type neighbor struct {
	shape    int32
	row      *state.Shape
	convex   *collide.Convex
	pose     collide.Transform // of the character, in the shape's frame
	rotation geom.Rot          // of that frame
}

// eachInReach visits, in no fixed order, the shapes that can stop the character along a vector. Other
// characters are not among them.
func (m move) eachInReach(by geom.Vec, visit func(neighbor)) {
	path := m.path(by)
	m.broadPhase.QueryExceptCharacters(path, func(shape int32) {
		row := m.state.Shapes.At(shape)
		if row.Body == m.rule.ignoredBody || !m.canMeet(shape) || !m.shapes.AABB(shape).Overlaps(path) {
			return
		}
		pose, rotation := m.shapes.PoseToLocal(shape, geom.Pose{Position: m.position, Rotation: geom.NoRot()})
		visit(neighbor{shape: shape, row: row, convex: m.shapes.Convex(shape), pose: pose, rotation: rotation})
	})
}

// obstacleAt returns the obstacle at a point of a neighbor's surface.
func (m move) obstacleAt(n *neighbor, at collide.ClosestPoint, fraction float32) obstacle {
	maxBevel := float32(0.5 * m.shapes.Convex(m.shape).Radius)
	return obstacle{
		shape:         n.shape,
		fraction:      fraction,
		point:         m.bodies.Center(n.row.Body).Add(n.rotation.Apply(at.Point)),
		normal:        n.rotation.Apply(at.Normal),
		surfaceNormal: n.rotation.Apply(n.convex.GroundNormal(at, n.rotation.Undo(m.up), maxBevel)),
	}
}

// advance moves in a straight line up to the first thing in the way, and returns that.
func (m move) advance(by geom.Vec) (hit obstacle, found bool) {
	hit, found = m.cast(by)
	if found {
		by = by.Scale(hit.fraction)
	}
	m.position = m.position.Add(by)
	return hit, found
}

// cast returns the first obstacle along a vector. Going down into the angle between ground
// and a steep face, that is the ground.
func (m move) cast(by geom.Vec) (hit obstacle, found bool) {
	if by == (geom.Vec{}) {
		return obstacle{}, false
	}
	var first, ground nearest
	offer := func(o obstacle) {
		first.offer(o)
		if by.X == 0 && m.canStandOn(o) {
			ground.offer(o)
		}
	}
	m.eachInReach(by, func(n neighbor) {
		o, meets := m.castAt(&n, by)
		if meets && !m.fallsPast(o.shape, o.normal) && (m.rule.leaving == none || m.holdsAgainstPush(&n, o)) {
			offer(o)
		}
	})
	if m.inCrowd {
		m.castAtCrowd(by, offer)
	}
	if ground.found && (ground.fraction-first.fraction)*by.Len() < skin/2 {
		ground.fraction = first.fraction
		return ground.obstacle, true
	}
	return first.obstacle, first.found
}

// castAt returns where the character meets one shape along a vector.
func (m move) castAt(n *neighbor, by geom.Vec) (hit obstacle, meets bool) {
	// A shape cast misses what the character's core is in. A box is all core, and a crushed capsule is in deep.
	if (m.Box || m.Crushed()) && !n.row.OneWay {
		if o, touching := m.overlapWith(n); touching && o.gap <= 0 {
			return m.obstacleOf(n, o), o.normal.Dot(by) < -1e-4*by.Len()
		}
	}
	own := m.shapes.Convex(m.shape)
	fraction, at, meets := n.convex.ShapeCast(own, n.pose, n.rotation.Undo(by), m.rule.margin)
	if !meets {
		return obstacle{}, false
	}
	hit = m.obstacleAt(n, at, fraction)
	if !n.row.OneWay {
		return hit, true
	}
	if m.rule.passOneWays {
		return obstacle{}, false
	}
	// The gaps are from the plane of the surface.
	if m.Box {
		// A box meets the foot of a slope corner to corner, where the normal may point anywhere.
		return hit, m.wasAbove(n.row, m.overlapAlong(n, hit.surfaceNormal).gap, hit.surfaceNormal)
	}
	gapAtHit := float32((own.Radius+at.Separation)*hit.normal.Dot(hit.surfaceNormal)) - own.Radius
	gapAtStart := gapAtHit - float32(fraction*by.Dot(hit.surfaceNormal))
	return hit, m.wasAbove(n.row, gapAtStart, hit.normal)
}

// wasAbove reports whether the character was on top of a one-way shape before that moved
// in this step, given the gap between them after it did.
func (m move) wasAbove(shape *state.Shape, gap float32, normal geom.Vec) bool {
	rise := m.bodies.Translation(shape.Body).Dot(normal)
	switch {
	case !m.carried:
		gap += rise
	case shape.Body != m.carrier:
		// The shape has only gained on the character by what it rose more than the ground did.
		gap += max(rise-float32(m.GroundVelocity.Dot(normal)*m.dt), 0)
	}
	return normal.Dot(m.up) >= tuning.MinOneWayRise && gap > -skin
}
