// Package fluid applies the drag of volumes of water to bodies. It touches only the solver's velocities.
//
// A body is dragged in each substep, once its contacts and joints have been warm started. So a body that
// they hold still feels no drag, and keeps all its lift. The drag is integrated by implicit Euler, at the
// velocity that the substep ends with, so however strong it is, the body cannot overshoot the flow.
package fluid

import (
	"unsafe"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
)

// Drag is the drag of one volume on one body.
type Drag struct {
	Arm  geom3d.Vec // where it acts, from the center of mass
	Flow geom3d.Vec // the water's velocity
	// These are force over speed: against the flow, and against moving along y.
	Linear, Heave float64
	Angular       Matrix // torque over spin, in the world's axes
}

// damper resists the motion of a point of a body along one axis of the world. Its force is
//
//	strength · (flow − velocity along the axis − lever·spin)
type damper struct {
	strength, flow float64
	lever          vector
}

// dragSum is the sum of the drags on a body: a damper for each axis, and the torque atRest − angular·spin.
type dragSum struct {
	x, y, z damper
	angular Matrix
	atRest  vector
	// response is the spin that an angular impulse gives to the body while it is dragged.
	response Matrix
}

// BodyBytes is how much a [DragSolver] reserves for each body.
const BodyBytes = unsafe.Sizeof(dragSum{})

// join adds a damper to that of its axis. Two pull as one at their weighted mean, and
// the difference between them is a torque.
func (s *dragSum) join(joined *damper, added damper) {
	if added.strength == 0 {
		return
	}
	share := added.strength / (joined.strength + added.strength)
	inSeries := float64(joined.strength * share)
	lever := added.lever.Sub(joined.lever)
	flow := added.flow - joined.flow
	if inSeries > 0 {
		s.angular.addOuter(lever, inSeries)
		s.atRest = s.atRest.AddScaled(lever, float64(inSeries*flow))
	}
	joined.strength += added.strength
	joined.flow += float64(flow * share)
	joined.lever = joined.lever.AddScaled(lever, share)
}

// DragSolver is the scratch of the volumes' drag in one step.
type DragSolver struct {
	bodies bitset.Set
	sums   []dragSum // by body
}

// NewDragSolver returns a solver for up to so many bodies.
func NewDragSolver(bodies int) DragSolver {
	return DragSolver{bodies: bitset.New(bodies), sums: make([]dragSum, bodies)}
}

// Clear forgets every drag.
func (d *DragSolver) Clear() {
	if d.Any() {
		d.bodies.Clear()
	}
}

// Any reports whether some body is dragged.
func (d *DragSolver) Any() bool { return d.bodies.Len() > 0 }

// Has reports whether a body is dragged.
func (d *DragSolver) Has(body int32) bool { return d.bodies.Has(body) }

// Add drags a body through the coming step.
func (d *DragSolver) Add(body int32, drag *Drag) {
	sum := &d.sums[body]
	if !d.bodies.Has(body) {
		*sum = dragSum{}
		d.bodies.Add(body)
	}
	arm, flow := widen(drag.Arm), widen(drag.Flow)
	// A lever is the arm × the axis.
	leverOfY := vector{X: -arm.Z, Z: arm.X}
	sum.join(&sum.x, damper{strength: drag.Linear, flow: flow.X, lever: vector{Y: arm.Z, Z: -arm.Y}})
	sum.join(&sum.y, damper{strength: drag.Linear, flow: flow.Y, lever: leverOfY})
	sum.join(&sum.z, damper{strength: drag.Linear, flow: flow.Z, lever: vector{X: arm.Y, Y: -arm.X, Z: 0}})
	sum.join(&sum.y, damper{strength: drag.Heave, lever: leverOfY})
	sum.angular.addScaled(&drag.Angular, 1)
}

// Prepare readies the bodies in the batches from lo up to hi for the substeps, once the solver has their
// masses. Several workers may call it at once.
func (d *DragSolver) Prepare(e *lanes.Env, lo, hi int) { d.eachBody(e, lo, hi, (*dragSum).prepare) }

// Substep applies a substep's drag to the bodies in the batches from lo up to hi. Several workers may
// call it at once.
func (d *DragSolver) Substep(e *lanes.Env, lo, hi int) { d.eachBody(e, lo, hi, (*dragSum).apply) }

func (d *DragSolver) eachBody(e *lanes.Env, lo, hi int, visit func(*dragSum, *lanes.Env, int32)) {
	for batch := lo; batch < hi; batch++ {
		for _, body := range &e.BodyBatches[batch].Body {
			if body >= 0 && d.bodies.Has(body) {
				visit(&d.sums[body], e, body)
			}
		}
	}
}

// prepare turns each strength into the impulse of a substep for each m/s. A damper's own push on the
// center of mass is taken into that, which leaves a system of three unknowns: the change of spin.
func (s *dragSum) prepare(e *lanes.Env, body int32) {
	h := float64(e.H)
	mass := &e.Masses[body]
	var resistance Matrix
	resistance.addScaled(&s.angular, h)
	s.angular = resistance
	s.atRest = s.atRest.Scale(h)
	s.x.prepare(h, mass.Linear.X, &resistance)
	s.y.prepare(h, mass.Linear.Y, &resistance)
	s.z.prepare(h, mass.Linear.Z, &resistance)
	invInertia := Matrix{
		x: vector{X: float64(mass.XX), Y: float64(mass.XY), Z: float64(mass.XZ)},
		y: vector{X: float64(mass.XY), Y: float64(mass.YY), Z: float64(mass.YZ)},
		z: vector{X: float64(mass.XZ), Y: float64(mass.YZ), Z: float64(mass.ZZ)},
	}
	s.response.setInverseOfSum(&invInertia, &resistance)
}

// prepare also adds the damper's resistance to turning.
func (d *damper) prepare(h float64, invMass float32, resistance *Matrix) {
	explicit := float64(h * d.strength)
	d.strength = explicit / (1 + float64(explicit*float64(invMass)))
	resistance.addOuter(d.lever, d.strength)
}

// impulse returns what a prepared damper gives in a substep that starts at a speed along its axis, and ends at a spin.
func (d *damper) impulse(speed float64, spin vector) float64 {
	return float64(d.strength * (d.flow - speed - d.lever.Dot(spin)))
}

// apply changes a body's velocity by a substep of its drag.
func (s *dragSum) apply(e *lanes.Env, body int32) {
	motion := &e.Velocities[body]
	velocity, spin := widen(motion.Linear), widen(motion.Angular)
	angularImpulse := s.atRest.Sub(s.angular.apply(spin)).
		AddScaled(s.x.lever, s.x.impulse(velocity.X, spin)).
		AddScaled(s.y.lever, s.y.impulse(velocity.Y, spin)).
		AddScaled(s.z.lever, s.z.impulse(velocity.Z, spin))
	spin = within(spin.AddScaled(s.response.apply(angularImpulse), 1), limit.Speed)

	invMass := widen(e.Masses[body].Linear)
	velocity.X += float64(s.x.impulse(velocity.X, spin) * invMass.X)
	velocity.Y += float64(s.y.impulse(velocity.Y, spin) * invMass.Y)
	velocity.Z += float64(s.z.impulse(velocity.Z, spin) * invMass.Z)
	motion.Linear = narrow(within(velocity, limit.Speed))
	motion.Angular = narrow(spin)
}
