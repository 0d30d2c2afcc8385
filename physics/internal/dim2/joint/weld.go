package joint

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// A weld is a point, and a row that keeps the angle at 0. Either may be a spring.
// If neither is, all three are solved together.
//
// The point and the angle each have a softness of their own. If they shared one through their
// couplings, a torque would pull the point open. So the couplings c between the two are scaled as
// the softness scales an impulse. With P the point's own couplings, k the angle's, and push₀ and
// twist₀ the impulses that each would add alone, the Schur complement gives:
//
//	twist = (k·twist₀ − c·push₀) / (k − c·P⁻¹·c)
//	push  = push₀ − P⁻¹·c·twist

func (s *solving) weld() {
	armA, armB, span := s.anchors()
	p := s.point(armA, armB)
	if s.pass != WarmStart && s.Spring.Hertz == 0 && s.AngularSpring.Hertz == 0 && p.det > 0 {
		cx, cy, k := s.coupling(p.x, turning), s.coupling(p.y, turning), s.coupling(turning, turning)
		ux, uy := p.impulseFor(cx, cy)
		if shared := float64(cx*ux) + float64(cy*uy); k-shared > wellPosed*k {
			soft := s.stiffened(1 - shared/k)
			scale := float64(soft.MassScale)
			cx, cy, ux, uy = float64(scale*cx), float64(scale*cy), float64(scale*ux), float64(scale*uy)
			rest := k - float64(scale*scale*shared)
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

// stiffened returns the softness of rows that are solved together. Each holds the other, so it gives
// way by only a share of what it would alone: a body on a long lever droops no more than one on a short.
// Between bodies of like mass the share stays near 1, as a chain of such stiff joints would not be stable.
func (s *solving) stiffened(share float64) lanes.Softness {
	soft := s.rigid()
	if most := max(s.a.InvMass, s.b.InvMass); most > 0 {
		massRatio := min(s.a.InvMass, s.b.InvMass) / most
		share = max(share, float64(massRatio))
	}
	scale := float64(soft.MassScale)
	soft.MassScale = float32(scale / (scale + float64(share*(1-scale))))
	return soft
}

// addedAlone returns what a soft row adds to its summed impulse, where a rigid one would take some back.
func addedAlone(sum float32, back float64, soft lanes.Softness) float64 {
	return float64(float64(soft.MassScale)*(float64(sum)-back)) - float64(sum)
}

// add adds to a row's summed impulse.
func (s *solving) add(r row, sum *float32, impulse float64) {
	s.settle(r, sum, saturate(float64(*sum)+impulse))
}
