package vehicle

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// A suspension pushes along the ground's normal, and never pulls. With m the wheel's share of the body's mass,
// x its compression, and x̄ the mean compression of its axle:
//
//	k = m·ω²    c = 2·m·ζ·ω
//	force = m·g + k·x + k·antiRoll·(x − x̄) + c·ẋ
//
// So the hub rests at x = 0, whatever the mass and the gravity. The force is taken at the end of each substep,
// which makes it a soft constraint that is stable at any stiffness. At the end of its travel is a rigid bump stop.

// maxDamperSpeed is the speed of compression, in m/s, past which a damper resists no harder. Real ones have a
// valve for this, without which each curb would be a blow.
const maxDamperSpeed = 3

// fallSpeed is how fast a wheel in the air drops to the end of its travel, in radii a second.
const fallSpeed = 10

type suspension struct {
	start, compression float64 // as the step starts, and after the substeps so far
	support            float64 // the cosine between the ground's normal and the vehicle's up

	// These give the impulse of one substep.
	weight, stiffness, damping float64
	resistance                 float64 // to the row's speed: of the damper, and of the spring as that speed compresses it
	spring                     float64 // of the spring as the substep starts
	softness                   float64 // the share of the impulse that is left once it has changed the speed

	impulse, stopImpulse float64
}

// load returns the impulse with which the wheel presses on the ground.
func (s *suspension) load() float64 { return s.impulse + s.stopImpulse }

func (r *Rig) prepareSuspension(w *wheel) {
	s := &w.suspension
	h, scale := float64(r.env.H), float64(r.env.WarmStartScale)
	omega := times(2*math.Pi, float64(w.row.Hertz))
	massTime := times(w.sprungMass, h)
	s.weight = times(massTime, r.gravity.Len())
	s.stiffness = times(massTime, square(omega))
	s.damping = times(massTime, times(omega, times(2, float64(w.row.DampingRatio))))
	s.impulse = times(float64(w.row.SpringImpulse), scale)
	s.stopImpulse = times(float64(w.row.StopImpulse), scale)
	s.start = -float64(w.row.Droop)
	if w.lands {
		s.start = float64(w.row.Bump) - w.ground.Drop
	}
	s.compression = s.start
}

// easedNormal returns a more level normal, in the wheel's frame, if the wheel would run far past what it has met within
// this step. The step takes the ground for a plane, so the edge of a curb would be a long ramp, and that of a gap a long drop.
func (r *Rig) easedNormal(w *wheel, found vec) (eased vec, isEased bool) {
	// These errors do no harm. They are in radii.
	const onFace, onEdge = 0.25, 0.005
	rise, drop := atLeast(w.ground.Rise, times(onFace, w.radius)), math.MaxFloat32
	if w.ground.OnEdge {
		drop = times(onEdge, w.radius)
		rise = atLeast(w.ground.Rise, drop)
	}
	// Both of these are along the normal. The second leaves out that the vehicle may be flying off, or falling.
	climb := times(-r.speed(w, &w.normal), r.dt)
	climbByRun := times(times(r.velocity.linear.Sub(r.groundVelocity(w)).Dot(w.heading), r.dt), -found.X)
	switch {
	case min(climb, climbByRun) > times(rise, found.Y):
		found.X = times(found.X, times(rise, found.Y)/climbByRun)
	case max(climb, climbByRun) < times(-drop, found.Y):
		found.X = times(found.X, times(-drop, found.Y)/climbByRun)
	default:
		return found, false
	}
	return found.Unit(), true
}

// measureCompressions follows the bodies as they have moved so far.
func (r *Rig) measureCompressions() {
	var moved, groundMoved motion
	moved.load(&r.env.DeltaPositions[r.row.Body])
	for i := range r.wheels {
		w := &r.wheels[i]
		if !w.lands {
			continue
		}
		lifted := w.normal.chassis.jacobian.dot(&moved)
		if w.support != nil {
			groundMoved.load(&r.env.DeltaPositions[w.support.body])
			lifted += w.normal.ground.jacobian.dot(&groundMoved)
		}
		w.suspension.compression = w.suspension.start - lifted/w.suspension.support
	}
}

// travel returns a wheel's compression, within the ends of its travel.
func (w *wheel) travel() float64 {
	return scalar.Clamp(w.suspension.compression, -float64(w.row.Droop), float64(w.row.Bump))
}

// loadSprings finds which wheels touch the ground in this substep, and how hard their springs push.
func (r *Rig) loadSprings() {
	var axles [state.MaxWheels]struct{ travel, wheels float64 }
	for i := range r.wheels {
		w := &r.wheels[i]
		axles[w.axle].travel += w.travel()
		axles[w.axle].wheels++
	}
	h := float64(r.env.H)
	for i := range r.wheels {
		w := &r.wheels[i]
		s := &w.suspension
		// A wheel that will reach the ground within the substep has only its bump stop and its tire.
		const margin = 0.05 // radii
		w.touches = w.lands && s.compression > -float64(w.row.Droop)-times(margin, w.radius)
		if !w.touches {
			s.impulse, s.stopImpulse = 0, 0
			w.tire.lift()
			continue
		}
		if s.compression < -float64(w.row.Droop) {
			s.softness = 0
			continue
		}
		antiRoll := float64(w.row.AntiRoll)
		twist := w.travel() - axles[w.axle].travel/axles[w.axle].wheels
		s.spring = s.weight + times(s.stiffness, w.travel()+times(antiRoll, twist))
		s.resistance = (s.damping + times(times(s.stiffness, h), 1+antiRoll)) / s.support
		s.softness = 1 / (1 + times(s.resistance, w.normal.response))
	}
}

// solveSuspension solves a wheel's spring and its bump stop. Pushing says that the stop may push out of an overlap.
func (r *Rig) solveSuspension(w *wheel, pushing bool) {
	if !w.touches {
		return
	}
	s, response := &w.suspension, w.normal.response
	before := s.load()
	speed := r.speed(w, &w.normal) - times(response, s.impulse)
	s.impulse = 0
	if s.softness > 0 {
		most := saturated(s.spring + times(s.damping, maxDamperSpeed))
		s.impulse = atLeast(min(times(s.spring-times(s.resistance, speed), s.softness), most), 0)
	}
	speed += times(response, s.impulse)

	// The stop is solved as a contact is.
	gap := times(float64(w.row.Bump)-s.compression, s.support)
	scale := 1.0
	switch {
	case gap > 0:
		speed += times(gap, float64(r.env.InvH))
	case pushing:
		softness := &r.env.StaticSoftness
		speed += atLeast(times(gap, float64(softness.BiasRate)), float64(r.env.MinBias))
		scale = float64(softness.MassScale)
	}
	if speed < 0 || s.stopImpulse > 0 {
		s.stopImpulse = scalar.Clamp(times(scale, s.stopImpulse-speed/response), 0, limit.Impulse)
	}
	r.apply(w, &w.normal, s.load()-before)
}

func (r *Rig) storeSuspension(w *wheel) {
	s := &w.suspension
	compression := w.travel()
	if !w.touches {
		compression = scalar.Clamp(float64(w.row.Compression)-times(times(fallSpeed, w.radius), r.dt), compression, float64(w.row.Bump))
	}
	w.row.Compression = float32(compression)
	if w.lands {
		w.row.Touching = w.touches
		w.row.Triangle = w.ground.Triangle + 1
		w.row.Material = w.ground.Material
		w.row.Normal = narrow(w.normal.chassis.jacobian.linear, 1)
		w.row.SpringImpulse = held(s.impulse, limit.Impulse)
		w.row.StopImpulse = held(s.stopImpulse, limit.Impulse)
	}
}
