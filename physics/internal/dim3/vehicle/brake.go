package vehicle

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/limit"
)

// brake is all that resists a wheel's turning: its brakes, the engine's drag, and rolling resistance. Each is dry
// friction, so a wheel stops for good and is never turned back. [Rig.solveTire] solves it.
type brake struct {
	most       float64 // impulse, with no load on the wheel
	resistance float64 // the share of the load that is added to that
	antiLock   bool
	impulse    float64
}

func (r *Rig) prepareBrake(w *wheel) {
	// bearingShare is the share of its rolling resistance at rest that a wheel has in the air.
	const bearingShare = 0.25
	b := &w.brake
	service := times(float64(r.row.Braking), float64(w.row.BrakeTorque))
	hand := times(float64(r.row.Handbrake), float64(w.row.HandbrakeTorque))
	b.antiLock = !r.row.NoAntiLock && service > 0 && hand == 0
	b.resistance = float64(w.row.RollingResistance)
	bearing := times(times(bearingShare, b.resistance), w.suspension.weight)
	engine := times(math.Abs(w.drive.lever), r.drivetrain.drag)
	b.most = saturated(times(service+hand, float64(r.env.H))/w.radius + engine + bearing)
	b.resistance = times(b.resistance, 1-bearingShare)
	if w.lands {
		b.resistance += float64(w.ground.RollingResistance)
	}
	b.impulse = times(float64(w.row.BrakeImpulse), float64(r.env.WarmStartScale))
}

// brakeRange returns the speed of the tread that the brake of a wheel on the ground works toward, and the least and
// the greatest impulse that it has for that.
//
// An anti-lock brake slows the tread only until the tire grips best. A wheel that does not steer is braked a little
// less, and less again as it slips sideways, which keeps the vehicle's tail behind it.
func (w *wheel) brakeRange() (target, least, greatest float64) {
	const unsteeredShare = 0.8
	b, t := &w.brake, &w.tire
	most := min(b.most+times(b.resistance, w.suspension.load()), limit.Impulse)
	if !b.antiLock {
		return 0, -most, most
	}
	slip := t.bestSlip()
	if w.row.MaxSteer == 0 {
		slip = times(unsteeredShare, t.spareSlip())
	}
	switch {
	case t.rolling > slip:
		return t.rolling - slip, -most, 0
	case t.rolling < -slip:
		return t.rolling + slip, 0, most
	}
	return 0, -most, most
}
