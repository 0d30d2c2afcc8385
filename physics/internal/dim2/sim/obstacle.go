package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// obstacle is where a character's capsule meets a shape.
type obstacle struct {
	shape         int32
	fraction      float32
	point         geom.Pos
	normal, tread geom.Vec // toward the capsule, and of the shape's surface
}

// eachInReach visits the shapes that can stop the character within a vector's reach,
// with the capsule's pose in each one's frame. Characters pass through each other.
func (m *mover) eachInReach(by geom.Vec, visit func(shape int32, pose collide.Transform, rotation geom.Rot)) {
	s, hull := m.s, &m.s.hulls[m.shape]
	path := hull.AABB(m.at, geom.NoRot()).Union(hull.AABB(m.at.Add(by), geom.NoRot())).Grow(2 * skin)
	try := func(i int32) {
		shape := &s.Shapes[i]
		if !shape.Sensor && shape.Body != m.rider && s.passes(i, &s.Shapes[m.shape].Surface) && s.Bounds(i).Overlaps(path) {
			pose, rotation := s.poseIn(i, geom.Pose{Position: m.at, Rotation: geom.NoRot()})
			visit(i, pose, rotation)
		}
	}
	s.broad.static.Query(path, try)
	s.broad.moving.Query(path, try)
}

// nearest keeps the first of the obstacles that it is offered. A tie goes to the lowest slot.
type nearest struct {
	obstacle
	found bool
}

func (n *nearest) offer(o obstacle) {
	if !n.found || o.fraction < n.fraction || o.fraction == n.fraction && o.shape < n.shape {
		n.obstacle, n.found = o, true
	}
}

// cast returns the first shape along a vector. Going down into the angle between ground
// and a steep face, that is the ground.
func (m *mover) cast(by geom.Vec, oneWays bool) (obstacle, bool) {
	if by == (geom.Vec{}) {
		return obstacle{}, false
	}
	s := m.s
	radius := s.hulls[m.shape].Radius
	var first, ground nearest
	m.eachInReach(by, func(i int32, pose collide.Transform, rotation geom.Rot) {
		hull := &s.hulls[i]
		fraction, at, hit := hull.ShapeCast(&s.hulls[m.shape], pose, rotation.Undo(by), skin)
		if !hit {
			return
		}
		o := obstacle{
			i, fraction, s.env.SolverBodies[s.Shapes[i].Body].Center.Add(rotation.Apply(at.Point)),
			rotation.Apply(at.Normal), rotation.Apply(hull.GroundNormal(at, rotation.Undo(m.up), float32(0.5*radius))),
		}
		// The gap from the plane of the surface, before the cast.
		gap := float32((radius+at.Separation)*o.normal.Dot(o.tread)) - radius - float32(fraction*by.Dot(o.tread))
		if s.Shapes[i].OneWay && (!oneWays || !m.wasAbove(&s.Shapes[i], gap, o.normal)) {
			return
		}
		first.offer(o)
		if by.X == 0 && m.supports(o) {
			ground.offer(o)
		}
	})
	if ground.found && (ground.fraction-first.fraction)*by.Len() < skin/2 {
		ground.fraction = first.fraction
		return ground.obstacle, true
	}
	return first.obstacle, first.found
}

// escape moves the character out of what it overlaps, the deepest first.
func (m *mover) escape() {
	s := m.s
	for range slides {
		deepest, gap, out := int32(-1), float32(skin/2), geom.Vec{}
		m.eachInReach(geom.Vec{}, func(i int32, pose collide.Transform, rotation geom.Rot) {
			depth, normal, touching := s.hulls[i].Overlap(&s.hulls[m.shape], pose)
			normal = rotation.Apply(normal)
			if touching && (depth < gap || depth == gap && i < deepest) && m.yieldsTo(&s.Shapes[i], depth, normal) {
				deepest, gap, out = i, depth, normal
			}
		})
		if deepest < 0 {
			return
		}
		m.at = m.at.Add(out.Scale(skin - gap))
	}
}

// yieldsTo reports whether a shape that the character overlaps moves it. A dynamic body
// only does so from below: otherwise, the solver moves the body.
func (m *mover) yieldsTo(shape *state.Shape, gap float32, normal geom.Vec) bool {
	body := &m.s.Bodies[shape.Body]
	if shape.OneWay {
		return m.wasAbove(shape, gap, normal) && m.Velocity.Dot(m.up) <= max(body.Velocity.Dot(m.up), 0) && gap < 0
	}
	return body.Type != state.Dynamic || normal.Dot(m.up) > underfoot
}

// wasAbove reports whether the character was on top of a one-way shape before that moved
// in this step, given the gap between them now.
func (m *mover) wasAbove(shape *state.Shape, gap float32, normal geom.Vec) bool {
	if !m.rode {
		gap += m.s.shiftOf(shape.Body).Dot(normal)
	}
	return normal.Dot(m.up) >= fromAbove && gap > -skin
}
