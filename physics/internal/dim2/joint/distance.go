package joint

import (
	"github.com/retrace/retrace/physics/geom"
)

// A distance joint is one row along d:
//
//	length = |d|
//
// It is a rod, unless it has a spring, limits or a motor.

func (s *solving) distance() {
	armA, armB, span := s.anchors()
	r, length := along(direction(span), armA, armB), float64(span.Len())
	if s.Spring.Hertz == 0 && !s.Limit && !s.Motor {
		s.keep(r, &s.SpringImpulse, length-float64(s.Length), s.rigid())
		return
	}
	s.motor(r, s.MaxForce)
	s.travel(r, length, float64(s.Length))
}

// direction returns a unit vector, also for one that has no length.
func direction(v geom.Vec) geom.Vec {
	v = v.Unit()
	if v == (geom.Vec{}) {
		v.Y = 1
	}
	return v
}

// A pulley is a rope from anchor A over two places in the world to anchor B. With a
// and b from those places to the anchors, it only pulls, to keep:
//
//	|a| + ratio·|b| ≤ length

func (s *solving) pulley() {
	armA, armB := s.a.arm(s.Env, s.AnchorA), s.b.arm(s.Env, s.AnchorB)
	a, b := s.a.from(s.Env, s.GroundA, armA), s.b.from(s.Env, s.GroundB, armB)
	outA, inB := direction(a), direction(b).Scale(-s.Ratio)
	slack := float64(s.Length) - float64(a.Len()) - float64(s.Ratio*b.Len())
	s.stop(row{outA, inB, armA.Cross(outA), armB.Cross(inB)}, &s.UpperImpulse, slack)
}
