package vehicle

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// While a gear is in, the engine turns with the driven wheels, and its inertia is added to theirs. Below its
// launch speed the clutch slips, so it never stalls.

const (
	// launchShare is the share of its greatest speed that full throttle holds the engine at while the clutch slips.
	launchShare = 0.4
	// revRate is how fast an engine that no gear holds changes its speed, in shares of the greatest a second.
	revRate = 3
	// overrun is the share of its greatest speed past which the engine gives nothing, whatever resists it.
	overrun = 1.001
	// leastWheelMass keeps a wheel with no inertia from being divided by, in kg.
	leastWheelMass = limit.MinMass
)

type drivetrain struct {
	throttle float64
	ratio    float64 // of the gear, and 0 while the clutch is open
	redline  float64 // the engine's greatest speed, in rad/s
	response float64 // the speed that a unit angular impulse gives to the engine, with the wheels in the air
	drag     float64 // the angular impulse with which the engine resists in a substep
	given    float64 // the share of the curve's torque that it gave in the last substep
	demand   float64 // the mean impulse on a driven tread that the throttle asks for in the running substep
	driven   float64 // how many wheels are driven
	groups   groups
}

// drive is a wheel's part in the drivetrain.
type drive struct {
	share                      float64 // of the engine's torque
	lever                      float64 // the engine's speed for a unit speed of this tread
	group                      int     // its axle, or on tracks its side
	lead                       float64 // how much faster than the rest the steering of tracks wants it
	axleImpulse, centerImpulse float64
}

func idleRPM(v *state.Vehicle) float32 { return float32(v.Idle * v.MaxRPM) }

func (r *Rig) shareDrive() {
	var total float64
	for i := range r.wheels {
		total += float64(r.wheels[i].row.Drive)
	}
	r.drivetrain.driven = 0
	for i := range r.wheels {
		w := &r.wheels[i]
		w.drive.share = 0
		if w.row.Drive > 0 {
			w.drive.share = float64(w.row.Drive) / total
			r.drivetrain.driven++
		}
	}
}

func (r *Rig) prepareDrivetrain() {
	d, v := &r.drivetrain, r.row
	d.redline = times(float64(v.MaxRPM), RadiansPerRev)
	d.ratio = 0
	if v.Shifting == 0 {
		d.ratio = ratioOf(&v.VehicleSettings, v.Gear)
	}
	d.response = 0
	for i := range r.wheels {
		w := &r.wheels[i]
		w.drive.lever = times(d.ratio, w.drive.share) / w.radius
		inertia := float64(w.row.Inertia) + times(times(float64(v.EngineInertia), square(d.ratio)), w.drive.share)
		w.mass = atLeast(inertia/square(w.radius), leastWheelMass)
		w.invMass = 1 / w.mass
		d.response += times(square(w.drive.lever), w.invMass)
	}
	overIdle := atLeast(math.Abs(r.engineSpeed())/d.redline-float64(v.Idle), 0)
	fullDrag := times(times(float64(v.EngineBraking), float64(v.MaxTorque)), float64(r.env.H))
	d.drag = times(times(fullDrag, 1-d.throttle), overIdle)
	r.prepareDifferentials()
}

// engineSpeed returns the speed at which the wheels turn the engine, in rad/s.
func (r *Rig) engineSpeed() (speed float64) {
	for i := range r.wheels {
		speed += times(r.wheels[i].drive.lever, r.wheels[i].speed)
	}
	return speed
}

// launchRevs returns the least share of its greatest speed that the engine runs at.
func (r *Rig) launchRevs() float64 {
	idle := float64(r.row.Idle)
	return idle + times(r.drivetrain.throttle, atLeast(launchShare-idle, 0))
}

// torqueAt returns the engine's torque with the throttle open, at a share of its greatest speed.
func torqueAt(s *state.VehicleSettings, revs float64) float64 {
	const last = state.CurvePoints - 1
	at := times(scalar.Clamp(revs, 0, 1), last)
	point := min(int(at), last-1)
	from, to := float64(s.TorqueCurve[point]), float64(s.TorqueCurve[point+1])
	return times(float64(s.MaxTorque), from+times(to-from, at-float64(point)))
}

// runEngine gives the driven wheels the torque of one substep.
func (r *Rig) runEngine() {
	const leastResponse = 1e-100
	d := &r.drivetrain
	d.given, d.demand = 0, 0
	if d.throttle == 0 || d.response < leastResponse {
		return
	}
	speed := r.engineSpeed()
	if speed > times(overrun, d.redline) {
		return
	}
	full := times(torqueAt(&r.row.VehicleSettings, atLeast(speed/d.redline, r.launchRevs())), float64(r.env.H))
	asked := times(full, d.throttle)
	// The limiter gives no more than would bring the engine to its greatest speed, against what the wheels have resisted with.
	for i := range r.wheels {
		w := &r.wheels[i]
		speed += times(w.drive.lever, times(w.brake.impulse-w.tire.forwardImpulse, w.invMass))
	}
	impulse := scalar.Clamp((d.redline-speed)/d.response, 0, asked)
	if !r.row.NoTractionControl {
		impulse = r.withinTraction(impulse)
	}
	for i := range r.wheels {
		w := &r.wheels[i]
		w.speed += times(saturated(times(w.drive.lever, impulse)), w.invMass)
		d.demand += times(math.Abs(w.drive.lever), asked) / d.driven
	}
	if impulse > 0 {
		d.given = impulse / full
	}
}

// withinTraction cuts an angular impulse of the engine to what brings the driven wheels on the ground to the
// slip at which they grip best, taken together. Sharing it out is left to the differentials.
func (r *Rig) withinTraction(impulse float64) float64 {
	way := math.Copysign(1, r.drivetrain.ratio)
	var room, levers float64
	for i := range r.wheels {
		w := &r.wheels[i]
		if w.drive.share == 0 || w.suspension.load() == 0 {
			continue
		}
		spare := w.tire.spareSlip() + times(way, w.tire.rolling-w.speed)
		room += times(spare, w.mass) + w.spareGrip() - times(way, w.brake.impulse)
		levers += math.Abs(w.drive.lever)
	}
	room = atLeast(room, 0)
	if times(impulse, levers) > room {
		return room / levers
	}
	return impulse
}

// storeEngine writes what a game makes the engine's sound from.
func (r *Rig) storeEngine() {
	d, v := &r.drivetrain, r.row
	most, idle := float64(v.MaxRPM), float64(idleRPM(v))
	var geared float64
	for i := range r.wheels {
		geared += times(r.wheels[i].drive.share, r.wheels[i].speed) / r.wheels[i].radius
	}
	geared = times(geared, ratioOf(&v.VehicleSettings, v.Gear)) / RadiansPerRev

	target := idle
	if d.throttle > 0 {
		target = times(most, r.launchRevs())
	}
	if v.Gear == 0 {
		target = idle + times(d.throttle, most-idle)
	}
	rpm := approach(float64(v.RPM), atLeast(target, geared), times(times(revRate, most), r.dt))
	if d.ratio != 0 && geared > target {
		rpm = geared
	}
	v.RPM = held(rpm, limit.Rate)
	v.EngineLoad = held(d.given, 1)
}
