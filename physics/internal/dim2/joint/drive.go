package joint

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// A motor joint is a weld of springs, within budgets of force and torque.

func (s *solving) drive() {
	armA, armB, span := s.anchors()
	soft, most := s.soft(s.Spring), s.budget(s.MaxTorque)
	s.pursue(turning, &s.AngularImpulse, goal{err: s.angle(), soft: soft, least: -most, most: most})
	p := s.point(armA, armB)
	s.pin(&p, span, soft, s.budget(s.MaxForce))
}

// A mouse joint is a point spring whose other end is a place in the world. It also
// brakes the body's spin a little, or one held by a corner would swing for ever.

// brakeRate is the share of its spin that a held body loses each second.
const brakeRate = 2

var immovable lanes.SolverBody

func (s *solving) mouse() {
	s.a = side{SolverBody: &immovable}
	if s.pass == WarmStart {
		s.b.Angular /= 1 + float32(brakeRate*s.H)
	}
	arm := s.b.arm(s.Env, s.AnchorB)
	p := s.point(geom.Vec{}, arm)
	s.pin(&p, s.b.from(s.Env, s.Target, arm), s.soft(s.Spring), s.budget(s.MaxForce))
}
