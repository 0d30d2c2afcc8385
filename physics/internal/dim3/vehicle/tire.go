package vehicle

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/scalar"
)

// A tire's slip is the velocity of its tread over the ground, as a share of the speed v at which it rolls. Each of its
// two components is measured against the one that grips best, and together they make σ:
//
//	σ² = (forward slip / (v·peakSlip))² + (side slip / (v·peakSlipAngle))²
//	force = μ·load·σ·(2 − σ)                  up to σ = 1
//	        falling to μ·load·slideGrip       at σ = 3
//
// Such a force, taken from the slip, is very stiff at a low speed and has no meaning at rest. So it is turned
// round, and solved as a constraint whose compliance is in proportion to v:
//
//	slip + compliance·impulse = 0, with the impulse inside the ellipse of friction
//
// At rest that is static friction, and nothing creeps. The curve's shape comes in by the σ of the last substep.

const (
	// crawl is the speed, in m/s, that slip is measured against while a wheel rolls more slowly.
	crawl = 1
	// fullSlide is the σ from which a tire has only its sliding grip.
	fullSlide = 3
	// leastGrip is an impulse that does nothing. It keeps the ellipse of friction from having no width.
	leastGrip = 1e-20
	// leastPeak keeps a slip from being divided by 0.
	leastPeak = 1e-4
)

type tire struct {
	forwardImpulse, sideImpulse float64
	rolling, sideSlip           float64 // the speeds of the hub over the ground, as they were last solved
	slip                        float64 // σ
	friction, sideGrip          float64
	peak, sidePeak              float64
	forward, side               row
}

func (r *Rig) prepareTire(w *wheel) {
	t := &w.tire
	t.peak = atLeast(float64(w.row.PeakSlip), leastPeak)
	t.sidePeak = atLeast(float64(w.row.PeakSlipAngle), leastPeak)
	if !w.lands {
		t.lift()
		return
	}
	scale := float64(r.env.WarmStartScale)
	t.forwardImpulse = times(float64(w.row.ForwardImpulse), scale)
	t.sideImpulse = times(float64(w.row.SideImpulse), scale)
	t.rolling = r.speed(w, &t.forward)
	t.sideSlip = float64(w.row.SideSlip)
	t.slip = float64(w.row.Slip)
	t.friction = float64(w.ground.Friction)
	t.sideGrip = float64(w.row.SideGrip)
}

// lift takes a tire off the ground.
func (t *tire) lift() {
	t.forwardImpulse, t.sideImpulse = 0, 0
	t.rolling, t.sideSlip, t.slip = 0, 0, 0
}

// bestSlip returns the speed of forward slip at which the tire grips best.
func (t *tire) bestSlip() float64 { return times(t.peak, atLeast(math.Abs(t.rolling), crawl)) }

// sideShare returns the side slip, as a share of that at which the tire grips best.
func (t *tire) sideShare() float64 {
	return t.sideSlip / times(t.sidePeak, atLeast(math.Abs(t.rolling), crawl))
}

// spareSlip is bestSlip, less what the side slip has used up. Some is always left.
func (t *tire) spareSlip() float64 {
	return times(t.bestSlip(), math.Sqrt(atLeast(1-square(t.sideShare()), 0.1)))
}

// spareGrip returns the greatest forward impulse that the tire has beside its present one to the side.
func (w *wheel) spareGrip() float64 {
	t := &w.tire
	grip, _ := w.curve()
	most := times(times(t.friction, grip), w.suspension.load())
	return math.Sqrt(atLeast(square(most)-square(t.sideImpulse/atLeast(t.sideGrip, leastGrip)), 0))
}

func (w *wheel) measureSlip() {
	if t := &w.tire; w.touches {
		t.slip = min(math.Sqrt(square((t.rolling-w.speed)/t.bestSlip())+square(t.sideShare())), limit.Coefficient)
	}
}

// curve returns the share of its grip that a tire has at its slip, and the slope of the line to that point of its curve.
func (w *wheel) curve() (grip, stiffness float64) {
	slip := w.tire.slip
	if slip <= 1 {
		return 1, 2 - slip
	}
	past := scalar.Clamp(times(slip-1, 1.0/(fullSlide-1)), 0, 1)
	smoothed := times(square(past), 3-times(2, past))
	return 1 - times(smoothed, 1-float64(w.row.SlideGrip)), 1
}

// solveTire solves a tire and its wheel's brake as one block. The wheel is so much lighter than the vehicle that
// solving them in turn would take many passes, and a braked vehicle would sway as if on a spring.
func (r *Rig) solveTire(w *wheel) {
	t, b := &w.tire, &w.brake
	// This is the tread's speed without the two.
	free := w.speed + times(t.forwardImpulse-b.impulse, w.invMass)
	if !w.touches {
		b.impulse = scalar.Clamp(times(-free, w.mass), -b.most, b.most)
		w.speed = free + times(b.impulse, w.invMass)
		return
	}

	t.rolling = r.speed(w, &t.forward)
	freeRolling := t.rolling - times(t.forward.response, t.forwardImpulse)
	freeSide := r.speed(w, &t.side) - times(t.side.response, t.sideImpulse)
	grip, stiffness := w.curve()
	most := scalar.Clamp(times(times(t.friction, grip), w.suspension.load()), leastGrip, limit.Impulse)
	mostSide := scalar.Clamp(times(most, t.sideGrip), leastGrip, limit.Impulse)
	give := math.Abs(t.rolling) / stiffness
	forward := frictionAxis{most: most, give: times(give, t.peak)}
	side := frictionAxis{most: mostSide, give: times(give, t.sidePeak), speed: freeSide, response: t.side.response}

	// First the brake is taken to hold the wheel at its target, unless the tire could not help it enough for that.
	target, least, greatest := w.brakeRange()
	needed := times(target-free, w.mass)
	var forwardImpulse, sideImpulse float64
	if needed+most >= least && needed-most <= greatest {
		forward.speed = freeRolling - target
		forward.response = t.forward.response
		forwardImpulse, sideImpulse = solveFriction(forward, side)
		needed += forwardImpulse
	}
	b.impulse = scalar.Clamp(needed, least, greatest)
	free += times(b.impulse, w.invMass)
	if slips := b.impulse != needed; slips {
		forward.speed = freeRolling - free
		forward.response = t.forward.response + w.invMass
		forwardImpulse, sideImpulse = solveFriction(forward, side)
	}

	r.apply(w, &t.forward, forwardImpulse-t.forwardImpulse)
	r.apply(w, &t.side, sideImpulse-t.sideImpulse)
	t.forwardImpulse = forwardImpulse
	t.sideImpulse = sideImpulse
	t.rolling = freeRolling + times(t.forward.response, forwardImpulse)
	t.sideSlip = freeSide + times(t.side.response, sideImpulse)
	w.speed = free - times(forwardImpulse, w.invMass)
}

// frictionAxis is one axis of the ellipse of friction.
type frictionAxis struct {
	most     float64 // impulse
	speed    float64 // of slip, with no impulse
	response float64 // the speed that a unit impulse takes from that
	give     float64 // the speed of slip that the greatest impulse is allowed
}

// solveFriction returns the impulses within an ellipse that take the most energy from the slip.
//
// Scaling the pair back to the ellipse would not do. The forward axis moves little but the wheel, so a tire that spins
// would keep nearly all its side grip. In units of the greatest impulses, each is −b/(a + ν), for the least ν ≥ 0
// that puts the pair in the unit circle. Newton's method finds ν from below, as it does for a trust region.
func solveFriction(forward, side frictionAxis) (forwardImpulse, sideImpulse float64) {
	ax := times(forward.most, times(forward.most, forward.response)+forward.give)
	ay := times(side.most, times(side.most, side.response)+side.give)
	bx, by := times(forward.most, forward.speed), times(side.most, side.speed)
	nu := atLeast(atLeast(math.Abs(bx)-ax, math.Abs(by)-ay), 0)
	x, y := -bx/(ax+nu), -by/(ay+nu)
	if squared := square(x) + square(y); squared > 1 {
		const iterations = 2
		for range iterations {
			nu += times(math.Sqrt(squared)-1, squared) / (square(x)/(ax+nu) + square(y)/(ay+nu))
			x, y = -bx/(ax+nu), -by/(ay+nu)
			squared = square(x) + square(y)
		}
		inverse := 1 / math.Sqrt(squared)
		x, y = times(x, inverse), times(y, inverse)
	}
	return times(x, forward.most), times(y, side.most)
}

func (w *wheel) storeTire() {
	t := &w.tire
	w.row.ForwardImpulse = held(t.forwardImpulse, limit.Impulse)
	w.row.SideImpulse = held(t.sideImpulse, limit.Impulse)
	w.row.ForwardSlip = 0
	if w.touches {
		w.row.ForwardSlip = held(t.rolling-w.speed, limit.Speed)
	}
	w.row.SideSlip = held(t.sideSlip, limit.Speed)
	w.row.Slip = float32(t.slip)
}
