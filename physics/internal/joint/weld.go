package joint

import (
	"github.com/retrace/retrace/physics/internal/lanes"
	"github.com/retrace/retrace/physics/internal/limit"
)

// A weld is a point, and a row that keeps the angle at 0. Either may be a spring.
// If neither is, all three are solved together.
//
// The point and the angle are each as soft as they would be alone. If they shared one
// softness through their couplings, a torque would pull the point open. So only the couplings c
// between the two are scaled. With P the point's own couplings, k the angle's, and push₀ and twist₀
// the impulses that each would add alone, the Schur complement gives:
//
//	twist = (k·twist₀ − c·push₀) / (k − c·P⁻¹·c)
//	push  = push₀ − P⁻¹·c·twist

func (s *solving) weld() {
	armA, armB, span := s.anchors()
	p := s.point(armA, armB)
	if s.pass != Warm && s.Spring.Hertz == 0 && s.AngularSpring.Hertz == 0 && p.det > 0 {
		soft := s.rigid()
		cx, cy := s.softCoupling(p.x, turning, soft), s.softCoupling(p.y, turning, soft)
		k := s.coupling(turning, turning)
		ux, uy := p.impulseFor(cx, cy)
		if rest := k - float64(cx*ux) - float64(cy*uy); rest > wellPosed*k {
			backX, backY := p.impulseFor(s.pointExcess(&p, span, soft))
			pushX, pushY := addedAlone(s.Impulse.X, backX, soft), addedAlone(s.Impulse.Y, backY, soft)
			twist := addedAlone(s.AngularImpulse, excess(s.speed(turning), s.angle(), soft)/k, soft)
			twist = (float64(k*twist) - float64(cx*pushX) - float64(cy*pushY)) / rest
			s.add(p.x, &s.Impulse.X, pushX-float64(ux*twist))
			s.add(p.y, &s.Impulse.Y, pushY-float64(uy*twist))
			s.add(turning, &s.AngularImpulse, twist)
			return
		}
	}
	s.keep(turning, &s.AngularImpulse, s.angle(), s.soft(s.AngularSpring))
	s.pin(&p, span, s.soft(s.Spring), 2*limit.Impulse)
}

// softCoupling returns the coupling of two rows that are solved together, and are soft each by itself.
func (s *solving) softCoupling(r, q row, soft lanes.Softness) float64 {
	return float64(float64(soft.Scale) * s.coupling(r, q))
}

// addedAlone returns what a soft row adds to its summed impulse, where a rigid one would take some back.
func addedAlone(sum float32, back float64, soft lanes.Softness) float64 {
	return float64(float64(soft.Scale)*(float64(sum)-back)) - float64(sum)
}

// add adds to a row's summed impulse.
func (s *solving) add(r row, sum *float32, impulse float64) {
	s.settle(r, sum, saturate(float64(*sum)+impulse))
}
