package render

import (
	"image/color"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// sketch draws one joint.
type sketch struct {
	*painter
	ink color.NRGBA
	// unit is the radius of a pin in pixels, and the measure of every other mark. It
	// shrinks with the world, or pins would bury a distant cloth.
	unit float32
}

func (p *painter) joint(id physics.JointID) {
	joint := p.world.Joint(id)
	bodyA, bodyB := joint.Bodies()
	kind := joint.Kind()
	if !p.world.Body(bodyB).Enabled() || kind != physics.MouseJoint && !p.world.Body(bodyA).Enabled() {
		return
	}
	atA, atB := joint.WorldAnchors()
	atA, atB = p.carried(bodyA, atA), p.carried(bodyB, atB)
	extent := around(atA, atB)
	if kind == physics.PulleyJoint {
		extent = extent.Union(around(joint.Grounds()))
	}
	s := sketch{p, Joint, 3.5 * p.style.Scale}
	if kind != physics.MouseJoint {
		s.unit = min(s.unit, 0.15*float32(p.camera.Zoom))
	}
	if p.style.Ghost {
		s.ink = Ghost
	}
	if !extent.Grow(float64(8*s.unit) / p.camera.Zoom).Overlaps(p.seen) {
		return
	}

	a, b := p.camera.ToScreen(atA), p.camera.ToScreen(atB)
	switch kind {
	case physics.DistanceJoint:
		s.tether(a, b, joint.Spring().Hertz > 0)
		s.pin(a)
		s.pin(b)
	case physics.MouseJoint:
		s.line(a, b)
		s.ring(a, 2)
		s.pin(b)
	case physics.PrismaticJoint, physics.WheelJoint:
		s.slider(a, b, joint)
		if kind == physics.WheelJoint {
			s.ring(b, 2)
			s.pin(b)
		} else {
			s.square(b, s.facing(bodyB))
		}
	case physics.WeldJoint:
		s.line(a, b)
		s.cross(b, s.facing(bodyB))
	case physics.MotorJoint:
		s.dashes(p.camera.ToScreen(p.style.Blend.Pose(p.world, bodyA).Position), a)
		s.line(a, b)
		s.ring(a, 2.6)
		s.square(b, s.facing(bodyB))
	case physics.FilterJoint:
		s.ink.A = 80
		s.dashes(a, b)
	case physics.GearJoint:
		s.dashes(a, b)
		s.cog(a, s.facing(bodyA), 0)
		s.cog(b, s.facing(bodyB), 0)
	case physics.PulleyJoint:
		groundA, groundB := joint.Grounds()
		s.pulley(a, p.camera.ToScreen(groundA), p.camera.ToScreen(groundB), b)
	case physics.RatchetJoint:
		s.line(a, b)
		s.cog(b, s.facing(bodyB), 0.6)
	default:
		// A hinge's pin suits the size of what turns on it, or it would hide a limb.
		if m := p.world.Body(bodyB).MassData(); m.Inertia > 0 {
			s.unit = min(s.unit, max(0.25*geom.Sqrt(m.Inertia/m.Mass)*float32(p.camera.Zoom), 1.5*p.style.Scale))
		}
		s.line(a, b)
		s.pin(b)
	}
}

// carried returns where a point fixed to a body is drawn.
func (p *painter) carried(id physics.BodyID, at geom.Pos) geom.Pos {
	body := p.world.Body(id)
	if !body.Valid() {
		return at
	}
	return p.style.Blend.Pose(p.world, id).ToWorld(body.Pose().ToLocal(at))
}

// facing returns a body's x axis on the screen.
func (s sketch) facing(id physics.BodyID) geom.Vec {
	return s.camera.direction(s.style.Blend.Pose(s.world, id).Rotation.Apply(geom.Vec{X: 1}))
}

func (s sketch) line(a, b Point) {
	if a.distance(b) > 1 {
		s.list.Line(a, b, 1.25*s.style.Scale, s.ink)
	}
}

func (s sketch) dashes(a, b Point) {
	half := b.sub(a).Unit().Scale(2 * s.style.Scale)
	s.along(a, b, 8*s.style.Scale, func(at Point) { s.line(at.add(half.Neg()), at.add(half)) })
}

func (s sketch) pin(at Point) {
	if s.unit >= 1.25 {
		s.list.disc(at, s.unit, s.ink)
	}
}

func (s sketch) ring(at Point, units float32) {
	if s.unit >= 1.25 {
		s.list.Shape([]Point{at}, units*s.unit, Paint{Edge: s.ink, Width: 1.25 * s.style.Scale})
	}
}

func (s sketch) square(at Point, x geom.Vec) {
	d := x.Add(x.Left()).Scale(1.2 * s.unit)
	s.list.Shape([]Point{at.add(d), at.add(d.Left()), at.add(d.Neg()), at.add(d.Right())}, 0, Paint{Fill: s.ink})
}

func (s sketch) cross(at Point, x geom.Vec) {
	d := x.Add(x.Left()).Scale(1.2 * s.unit)
	s.line(at.add(d), at.add(d.Neg()))
	s.line(at.add(d.Left()), at.add(d.Right()))
}

// cog draws a ring with teeth, which lean by an angle.
func (s sketch) cog(at Point, x geom.Vec, lean float32) {
	const teeth = 10
	s.ring(at, 3)
	turn, tilt := geom.RotOf(2*math.Pi/teeth), geom.RotOf(lean)
	for range teeth {
		root := at.add(x.Scale(2.8 * s.unit))
		s.list.Line(root, root.add(tilt.Apply(x).Scale((1.2+lean)*s.unit)), (0.8-lean/2)*s.unit, s.ink)
		x = turn.Apply(x)
	}
}

// tether draws a rod, or a coil that has as many turns however far it is stretched.
func (s sketch) tether(a, b Point, sprung bool) {
	const bends = 10
	span, from := b.sub(a), a
	if sprung && s.unit >= 1.25 && span.Len() > s.unit {
		side := span.Unit().Left().Scale(1.5 * s.unit)
		for i := range bends + 2 {
			to := a.add(span.Scale(0.15 + 0.7*geom.Clamp(float32(i)-0.5, 0, bends)/bends))
			side = side.Neg()
			if i > 0 && i <= bends {
				to = to.add(side)
			}
			s.line(from, to)
			from = to
		}
	}
	s.line(from, b)
}

// slider draws two rails from a along a joint's axis: to its limits, or else past b.
func (s sketch) slider(a, b Point, joint physics.Joint) {
	axis, zoom := s.camera.direction(joint.Axis()), float32(s.camera.Zoom)
	travel, side := b.sub(a).Dot(axis), axis.Left().Scale(2.2*s.unit)
	back, on := travel-6*s.unit, travel+6*s.unit
	if limited, lower, upper := joint.Limit(); limited {
		back, on = lower*zoom-s.unit, upper*zoom+s.unit
	}
	from, to := a.add(axis.Scale(min(back, 0))), a.add(axis.Scale(max(on, 0)))
	s.line(a.add(side), a.add(side.Neg()))
	if joint.Spring().Hertz > 0 {
		s.tether(a, b, true)
	}
	s.ink.A = 150
	s.line(from.add(side), to.add(side))
	s.line(from.add(side.Neg()), to.add(side.Neg()))
}

func (s sketch) pulley(a, groundA, groundB, b Point) {
	s.line(a, groundA)
	s.line(groundA, groundB)
	s.line(groundB, b)
	s.ring(groundA, 2)
	s.ring(groundB, 2)
	s.pin(a)
	s.pin(b)
}
