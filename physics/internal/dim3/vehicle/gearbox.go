package vehicle

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// turnSpeed is the speed, in m/s, below which an automatic gearbox changes between forward and reverse.
const turnSpeed = 1

// RadiansPerRev turns revolutions a minute into rad/s.
const RadiansPerRev = 2 * math.Pi / 60

// ratioOf returns how many turns the engine makes for one of the wheels, in a gear.
func ratioOf(s *state.VehicleSettings, gear int32) float64 {
	switch {
	case gear > 0:
		return times(float64(s.Gears[gear-1]), float64(s.FinalDrive))
	case gear < 0:
		return times(-float64(s.ReverseGear), float64(s.FinalDrive))
	}
	return 0
}

// Shift starts a change of gear.
func Shift(v *state.Vehicle, gear int32) {
	if gear != v.Gear {
		v.Gear = gear
		v.Shifting = v.ShiftTime
	}
}

// readPedals turns the driver's input into a throttle, a brake and a gear. A throttle against the way that the
// vehicle is going brakes it. Once that is slow, an automatic gearbox takes the other direction.
func (r *Rig) readPedals() {
	v := r.row
	v.Shifting = float32(atLeast(float64(v.Shifting)-r.dt, 0))
	v.Braking = v.Brake
	throttle := float64(v.Throttle)
	opposes := throttle > 0 && v.Speed < -turnSpeed || throttle < 0 && v.Speed > turnSpeed
	switch {
	case v.Manual && throttle < 0 || !v.Manual && opposes:
		v.Braking = max(v.Brake, float32(math.Abs(throttle)))
		throttle = 0
	case v.Manual:
	case throttle > 0 && v.Gear <= 0:
		v.Gear = 1
	case throttle < 0:
		v.Gear = -1
	}
	r.drivetrain.throttle = math.Abs(throttle)
	if !v.Manual && v.Gear > 0 && v.Shifting == 0 {
		if spin, isGrounded := r.groundSpin(); isGrounded {
			Shift(v, gearFor(&v.VehicleSettings, v.Gear, spin))
		}
	}
}

// groundSpin returns how fast the driven wheels on the ground would turn if they did not slip. Shifting by that, and not by
// the engine's speed, keeps the gear through wheelspin and jumps.
func (r *Rig) groundSpin() (spin float64, isGrounded bool) {
	var shares float64
	for i := range r.wheels {
		if w := &r.wheels[i]; w.row.Touching {
			spin += times(w.drive.share, w.speed+float64(w.row.ForwardSlip)) / w.radius
			shares += w.drive.share
		}
	}
	if shares == 0 {
		return 0, false
	}
	return math.Abs(spin) / shares, true
}

// gearFor returns the forward gear that an automatic gearbox goes to from another, when the wheels turn at a spin.
func gearFor(s *state.VehicleSettings, gear int32, spin float64) int32 {
	// A lower gear is taken only if it leaves this much room before the next shift up, so that the box does not hunt.
	const room = 0.9
	revs := func(gear int32) float64 {
		return times(spin, ratioOf(s, gear)) / times(float64(s.MaxRPM), RadiansPerRev)
	}
	for count := s.GearCount(); gear < count && revs(gear) > float64(s.ShiftUp); {
		gear++
	}
	for gear > 1 && revs(gear) < float64(s.ShiftDown) && revs(gear-1) < times(room, float64(s.ShiftUp)) {
		gear--
	}
	return gear
}

// Start sets a new vehicle going as its body goes, with its wheels rolling and in the gear that suits.
func Start(st *state.State, v *state.Vehicle) {
	body := st.Bodies.At(v.Body)
	speed := widen(body.Rotation.Mul(v.Frame).Undo(body.Velocity)).X
	v.Speed = held(speed, limit.Speed)
	v.RPM = idleRPM(v)
	v.Gear = 1
	for i := range int(v.WheelCount) {
		w := st.Wheels.Edit(v.WheelSlot(i))
		w.Spin = held(speed/float64(w.Radius), limit.Speed)
		if !v.Manual && w.Drive > 0 && speed > 0 {
			v.Gear = gearFor(&v.VehicleSettings, 1, float64(w.Spin))
		}
	}
}
