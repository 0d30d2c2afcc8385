package joint

import "github.com/retrace/retrace/physics/internal/limit"

// A weld is a point, and a row that keeps the angle at 0. Either may be a spring.
// If neither is, all three are solved together. With P the point's couplings, c its
// couplings to the angle and k the angle's own, that is by the Schur complement:
//
//	twist = (excess of the angle − c·P⁻¹·excess of the point) / (k − c·P⁻¹·c)
//	push  = P⁻¹·(excess of the point − c·twist)

func (s *solving) weld() {
	armA, armB, span := s.anchors()
	p := s.point(armA, armB)
	if s.pass != Warm && s.Spring.Hertz == 0 && s.AngularSpring.Hertz == 0 && p.det > 0 {
		cx, cy, k := s.coupling(p.x, turning), s.coupling(p.y, turning), s.coupling(turning, turning)
		ux, uy := p.impulseFor(cx, cy)
		if rest := k - float64(cx*ux) - float64(cy*uy); rest > wellPosed*k {
			soft := s.rigid()
			ex, ey := s.pointExcess(&p, span, soft)
			twist := (excess(s.speed(turning), s.angle(), soft) - float64(ux*ex) - float64(uy*ey)) / rest
			x, y := p.impulseFor(ex-float64(cx*twist), ey-float64(cy*twist))
			s.settle(p.x, &s.Impulse.X, softened(s.Impulse.X, x, soft))
			s.settle(p.y, &s.Impulse.Y, softened(s.Impulse.Y, y, soft))
			s.settle(turning, &s.AngularImpulse, softened(s.AngularImpulse, twist, soft))
			return
		}
	}
	s.keep(turning, &s.AngularImpulse, s.angle(), s.soft(s.AngularSpring))
	s.pin(&p, span, s.soft(s.Spring), 2*limit.Impulse)
}
