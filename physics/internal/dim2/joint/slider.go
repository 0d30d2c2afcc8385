package joint

import "github.com/retrace/retrace/physics/internal/dim2/tuning"

// Prismatic and wheel joints keep anchor B on a line through anchor A, whose
// direction u turns with body A. So A's lever reaches to anchor B, rA + d:
//
//	off the line = d·u⊥ = 0
//	translation  = d·u
//
// A prismatic joint also keeps its angle at 0. A wheel turns, and has its motor there.

// line returns the rows along the axis and across it, and where anchor B is in those.
func (s *solving) line() (lengthwise, across row, translation, off float64) {
	armA, armB, span := s.anchors()
	axis, reach := s.a.turned(s.Env, s.Axis), armA.Add(span)
	return along(axis, reach, armB), along(axis.Left(), reach, armB), float64(span.Dot(axis)), float64(span.Dot(axis.Left()))
}

func (s *solving) wheel() {
	lengthwise, across, translation, off := s.line()
	s.motor(turning, s.MaxTorque)
	s.travel(lengthwise, translation, 0)
	s.keep(across, &s.Impulse.X, off, s.rigid())
}

func (s *solving) slider() {
	lengthwise, across, translation, off := s.line()
	s.motor(lengthwise, s.MaxForce)
	s.travel(lengthwise, translation, 0)

	soft := s.rigid()
	xx, xy, yy := s.coupling(across, across), s.coupling(across, turning), s.coupling(turning, turning)
	det := float64(xx*yy) - float64(xy*xy)
	if s.pass == WarmStart || max(xx, yy) > tuning.MaxBlockTerm || det <= wellPosed*xx*yy {
		s.keep(turning, &s.AngularImpulse, s.angle(), soft)
		s.keep(across, &s.Impulse.X, off, soft)
		return
	}
	// The two rows are solved together as a weld's are.
	soft = s.stiffened(det / float64(xx*yy))
	xy = float64(float64(soft.MassScale) * xy)
	det = float64(xx*yy) - float64(xy*xy)
	push := addedAlone(s.Impulse.X, excess(s.speed(across), off, soft)/xx, soft)
	twist := addedAlone(s.AngularImpulse, excess(s.speed(turning), s.angle(), soft)/yy, soft)
	twist = xx * (float64(yy*twist) - float64(xy*push)) / det
	s.add(across, &s.Impulse.X, push-xy*twist/xx)
	s.add(turning, &s.AngularImpulse, twist)
}

// wellPosed is how unlike coupled rows have to be for solving them together.
const wellPosed = 1e-9
