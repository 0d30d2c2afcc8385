package character

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/stage"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// obstacle is where a character's capsule meets a shape.
type obstacle struct {
	shape    int32
	fraction float32 // of the cast
	point    geom.Pos
	normal   geom.Vec // toward the capsule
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

// oneWayRule says what a cast does at a one-way shape that it meets from above.
type oneWayRule bool

const (
	stopAtOneWays oneWayRule = true
	passOneWays   oneWayRule = false
)

// eachInReach visits the shapes that can stop the character along a vector, with the capsule's pose
// in each one's frame and that frame's rotation. Characters pass through each other.
func (m *move) eachInReach(by geom.Vec, visit func(shape int32, pose collide.Transform, rotation geom.Rot)) {
	capsule := m.shapes.Convex(m.capsule)
	start := capsule.AABB(m.position, geom.NoRot())
	end := capsule.AABB(m.position.Add(by), geom.NoRot())
	path := start.Union(end).Grow(2 * skin)
	filter := &m.state.Shapes.At(m.capsule).Surface
	m.broadPhase.QueryExceptCharacters(path, func(shape int32) {
		row := m.state.Shapes.At(shape)
		if row.Sensor || row.Body == m.ignored || !m.state.PassesFilter(shape, filter) || !m.shapes.AABB(shape).Overlaps(path) {
			return
		}
		pose, rotation := m.shapes.PoseToLocal(shape, geom.Pose{Position: m.position, Rotation: geom.NoRot()})
		visit(shape, pose, rotation)
	})
}

// cast returns the first shape along a vector. Going down into the angle between ground
// and a steep face, that is the ground.
func (m *move) cast(by geom.Vec, rule oneWayRule) (hit obstacle, found bool) {
	if by == (geom.Vec{}) {
		return obstacle{}, false
	}
	capsule := m.shapes.Convex(m.capsule)
	radius := capsule.Radius
	var first, ground nearest
	m.eachInReach(by, func(shape int32, pose collide.Transform, rotation geom.Rot) {
		row := m.state.Shapes.At(shape)
		convex := m.shapes.Convex(shape)
		fraction, at, meets := convex.ShapeCast(capsule, pose, rotation.Undo(by), skin)
		if !meets {
			return
		}
		o := obstacle{
			shape:         shape,
			fraction:      fraction,
			point:         m.bodies.Center(row.Body).Add(rotation.Apply(at.Point)),
			normal:        rotation.Apply(at.Normal),
			surfaceNormal: rotation.Apply(convex.GroundNormal(at, rotation.Undo(m.up), float32(0.5*radius))),
		}
		if row.OneWay {
			// The gaps are from the plane of the surface.
			gapAtHit := float32((radius+at.Separation)*o.normal.Dot(o.surfaceNormal)) - radius
			gapAtStart := gapAtHit - float32(fraction*by.Dot(o.surfaceNormal))
			if rule == passOneWays || !m.wasAbove(row, gapAtStart, o.normal) {
				return
			}
		}
		first.offer(o)
		if by.X == 0 && m.canStandOn(o) {
			ground.offer(o)
		}
	})
	if ground.found && (ground.fraction-first.fraction)*by.Len() < skin/2 {
		ground.fraction = first.fraction
		return ground.obstacle, true
	}
	return first.obstacle, first.found
}

// overlap is a shape that a character is too near, and the way out of it.
type overlap struct {
	shape  int32
	gap    float32 // below 0 inside the shape
	normal geom.Vec
}

// depenetrate moves the character out of what it overlaps, the deepest first. A tie goes to the lowest slot.
func (m *move) depenetrate() {
	for range maxSlides {
		deepest := overlap{shape: -1, gap: skin / 2}
		m.eachInReach(geom.Vec{}, func(shape int32, pose collide.Transform, rotation geom.Rot) {
			gap, normal, touching := m.shapes.Convex(shape).Overlap(m.shapes.Convex(m.capsule), pose)
			normal = rotation.Apply(normal)
			isDeeper := gap < deepest.gap || gap == deepest.gap && shape < deepest.shape
			if touching && isDeeper && m.yieldsTo(m.state.Shapes.At(shape), gap, normal) {
				deepest = overlap{shape: shape, gap: gap, normal: normal}
			}
		})
		if deepest.shape < 0 {
			return
		}
		m.position = m.position.Add(deepest.normal.Scale(skin - deepest.gap))
	}
}

// yieldsTo reports whether a shape that the character overlaps moves it. A dynamic body
// only does so from below: otherwise, the solver moves the body.
func (m *move) yieldsTo(shape *state.Shape, gap float32, normal geom.Vec) bool {
	body := m.state.Bodies.At(shape.Body)
	if shape.OneWay {
		isNotLeaving := m.Velocity.Dot(m.up) <= max(body.Velocity.Dot(m.up), 0)
		return gap < 0 && isNotLeaving && m.wasAbove(shape, gap, normal)
	}
	return body.Type != state.Dynamic || normal.Dot(m.up) > stage.MinUnderfootRise
}

// wasAbove reports whether the character was on top of a one-way shape before that moved
// in this step, given the gap between them after it did.
func (m *move) wasAbove(shape *state.Shape, gap float32, normal geom.Vec) bool {
	if !m.carried {
		gap += m.bodies.Translation(shape.Body).Dot(normal)
	}
	return normal.Dot(m.up) >= stage.MinOneWayRise && gap > -skin
}
