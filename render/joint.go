package render

import (
	"image/color"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// smallestUnit is the unit, in pixels, below which pins, rings and coils are left out.
const smallestUnit = 1.25

// jointPainter draws one joint.
type jointPainter struct {
	*painter
	ink color.NRGBA
	// unit is the radius of a pin in pixels, and the measure of every other mark. It
	// shrinks with the world, or pins would bury a distant cloth.
	unit float32
}

// joint draws one joint, if its bodies are enabled and it is in view.
func (p *painter) joint(id physics.JointID) {
	joint := p.world.Joint(id)
	bodyA, bodyB := joint.Bodies()
	kind := joint.Kind()
	hasBodyA := kind != physics.MouseJoint
	if !p.world.Body(bodyB).Enabled() || hasBodyA && !p.world.Body(bodyA).Enabled() {
		return
	}
	anchorA, anchorB := p.style.Blend.WorldAnchors(p.world, id)
	extent := around(anchorA, anchorB)
	if kind == physics.PulleyJoint {
		extent = extent.Union(around(joint.Grounds()))
	}
	s := jointPainter{painter: p, ink: Joint, unit: 3.5 * p.style.Scale}
	if kind != physics.MouseJoint {
		s.unit = min(s.unit, 0.15*float32(p.camera.Zoom))
	}
	if p.style.Ghost {
		s.ink = Ghost
	}
	if extent.Grow(float64(8*s.unit) / p.camera.Zoom).Overlaps(p.seen) {
		s.draw(kind, joint, p.camera.ToScreen(anchorA), p.camera.ToScreen(anchorB))
	}
}

// draw adds the marks of a kind of joint whose anchors are at a and b. A kind needs no
// case here: without one it is drawn as its two anchors, with a line between them.
func (s jointPainter) draw(kind physics.JointKind, joint physics.Joint, a, b Point) {
	bodyA, bodyB := joint.Bodies()
	switch kind {
	case physics.RevoluteJoint:
		s.unit = min(s.unit, s.largestPinOn(bodyB))
		s.line(a, b)
		s.pin(b)
	case physics.DistanceJoint:
		s.tether(a, b, joint.Spring().Hertz > 0)
		s.pin(a)
		s.pin(b)
	case physics.MouseJoint:
		s.line(a, b)
		s.ring(a, 2)
		s.pin(b)
	case physics.PrismaticJoint:
		s.rails(a, b, joint)
		s.square(b, s.facing(bodyB))
	case physics.WheelJoint:
		s.rails(a, b, joint)
		s.ring(b, 2)
		s.pin(b)
	case physics.WeldJoint:
		s.line(a, b)
		s.cross(b, s.facing(bodyB))
	case physics.MotorJoint:
		s.dashes(s.camera.ToScreen(s.style.Blend.Pose(s.world, bodyA).Position), a)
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
		s.pulley(a, s.camera.ToScreen(groundA), s.camera.ToScreen(groundB), b)
	case physics.RatchetJoint:
		s.line(a, b)
		s.cog(b, s.facing(bodyB), 0.6)
	default:
		// The ring keeps both anchors in sight where they coincide.
		s.line(a, b)
		s.ring(a, 1.8)
		s.pin(b)
	}
}

// largestPinOn returns the radius in pixels of a pin that would not hide a small body,
// such as a limb. It goes by the body's radius of gyration.
func (s jointPainter) largestPinOn(id physics.BodyID) float32 {
	mass := s.world.Body(id).MassData()
	if mass.Inertia <= 0 {
		return s.unit
	}
	gyration := geom.Sqrt(mass.Inertia / mass.Mass)
	return max(0.25*gyration*float32(s.camera.Zoom), 1.5*s.style.Scale)
}

// facing returns a body's x axis on the screen.
func (s jointPainter) facing(id physics.BodyID) geom.Vec {
	return s.camera.direction(s.style.Blend.Pose(s.world, id).Rotation.Apply(geom.Vec{X: 1}))
}

func (s jointPainter) line(a, b Point) {
	if a.distance(b) > 1 {
		s.list.Line(a, b, 1.25*s.style.Scale, s.ink)
	}
}

func (s jointPainter) dashes(a, b Point) {
	half := b.sub(a).Unit().Scale(2 * s.style.Scale)
	s.along(a, b, 8*s.style.Scale, func(at Point) { s.line(at.add(half.Neg()), at.add(half)) })
}

func (s jointPainter) pin(at Point) {
	if s.unit >= smallestUnit {
		s.list.disc(at, s.unit, s.ink)
	}
}

func (s jointPainter) ring(at Point, units float32) {
	if s.unit >= smallestUnit {
		s.list.Shape([]Point{at}, units*s.unit, Paint{Edge: s.ink, Width: 1.25 * s.style.Scale})
	}
}

func (s jointPainter) square(at Point, x geom.Vec) {
	d := x.Add(x.Left()).Scale(1.2 * s.unit)
	s.list.Shape([]Point{at.add(d), at.add(d.Left()), at.add(d.Neg()), at.add(d.Right())}, 0, Paint{Fill: s.ink})
}

func (s jointPainter) cross(at Point, x geom.Vec) {
	d := x.Add(x.Left()).Scale(1.2 * s.unit)
	s.line(at.add(d), at.add(d.Neg()))
	s.line(at.add(d.Left()), at.add(d.Right()))
}

// cog draws a ring with teeth, which lean by an angle.
func (s jointPainter) cog(at Point, x geom.Vec, lean float32) {
	const teeth = 10
	s.ring(at, 3)
	toNextTooth := geom.RotOf(2 * math.Pi / teeth)
	tilt := geom.RotOf(lean)
	for range teeth {
		root := at.add(x.Scale(2.8 * s.unit))
		s.list.Line(root, root.add(tilt.Apply(x).Scale((1.2+lean)*s.unit)), (0.8-lean/2)*s.unit, s.ink)
		x = toNextTooth.Apply(x)
	}
}

// tether draws a rod, or a coil that has as many turns however far it is stretched.
func (s jointPainter) tether(a, b Point, sprung bool) {
	const bends = 10
	span := b.sub(a)
	from := a
	if sprung && s.unit >= smallestUnit && span.Len() > s.unit {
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

// rails draws two rails from a along a joint's axis: to its limits, or else past b.
func (s jointPainter) rails(a, b Point, joint physics.Joint) {
	axis := s.camera.direction(joint.Axis())
	zoom := float32(s.camera.Zoom)
	travel := b.sub(a).Dot(axis)
	side := axis.Left().Scale(2.2 * s.unit)
	back := travel - 6*s.unit
	forward := travel + 6*s.unit
	if limited, lower, upper := joint.Limit(); limited {
		back = lower*zoom - s.unit
		forward = upper*zoom + s.unit
	}
	from, to := a.add(axis.Scale(min(back, 0))), a.add(axis.Scale(max(forward, 0)))
	s.line(a.add(side), a.add(side.Neg()))
	if joint.Spring().Hertz > 0 {
		s.tether(a, b, true)
	}
	s.ink.A = 150
	s.line(from.add(side), to.add(side))
	s.line(from.add(side.Neg()), to.add(side.Neg()))
}

func (s jointPainter) pulley(a, groundA, groundB, b Point) {
	s.line(a, groundA)
	s.line(groundA, groundB)
	s.line(groundB, b)
	s.ring(groundA, 2)
	s.ring(groundB, 2)
	s.pin(a)
	s.pin(b)
}
