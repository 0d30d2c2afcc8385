package vehicle

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Rig takes one vehicle through one step. It keeps nothing from one step to the next.
type Rig struct {
	env    *lanes.Env
	row    *state.Vehicle
	wheels []wheel
	dt     float64

	// These are the vehicle's axes in the world, as the step starts.
	forward, up, right vec
	middle             vec // of the wheels, from the center of mass and in those axes
	mass               float64
	gravity            vec // as the body feels it

	velocity motion    // of the body, during a pass
	supports []support // the bodies under the wheels that can move
	// onDynamic says that a pass reads or writes the velocity of another dynamic body.
	onDynamic bool

	drivetrain drivetrain
	lean       lean
}

// wheel is one wheel during a step.
type wheel struct {
	row     *state.VehicleWheel
	support *support // nil if the ground cannot move
	lands   bool     // there is ground within its reach
	touches bool     // in the running substep

	radius     float64
	speed      float64 // of the tread
	mass       float64 // that moves with the tread
	invMass    float64
	rolled     float64 // how far the tread has gone in this step
	normal     row
	suspension suspension
	tire       tire
	brake      brake
	drive      drive

	place      vec // of the hub at rest, from the center of mass and in the vehicle's axes
	heading    vec // in the world
	axle       int
	sprungMass float64
	ground     Ground
}

// support is a body under a wheel that can move.
type support struct {
	body     int32
	pushed   bool
	velocity motion // during a pass
}

// Ground is what a cast of a wheel has found.
type Ground struct {
	collide.WheelHit
	Shape, Body       int32
	Type              state.BodyType
	Yields            bool    // the wheel can move it
	Friction          float32 // between it and the tire
	RollingResistance float32
	Conveyor          geom3d.Vec // in the world's axes
}

// Vehicle returns the rig's vehicle.
func (r *Rig) Vehicle() *state.Vehicle { return r.row }

// Aim begins a step of dt seconds. It acts on the driver's input, and points the wheels.
func (r *Rig) Aim(dt float32, gravity geom3d.Vec) {
	body := &r.env.Bodies[r.row.Body]
	axes := body.Rotation.Mul(r.row.Frame).Unit().Matrix()
	r.forward = widen(axes.Column(0))
	r.up = widen(axes.Column(1))
	r.right = widen(axes.Column(2))
	r.dt = float64(dt)
	r.mass = float64(body.Mass)
	r.gravity = widen(gravity).Scale(float64(body.GravityScale))
	r.velocity = motion{widen(body.Velocity), widen(body.Spin)}
	for i := range r.wheels {
		w := &r.wheels[i]
		w.place = widen(r.row.Frame.Undo(w.row.Hub.Sub(body.Center)))
		w.radius = float64(w.row.Radius)
		w.speed = times(float64(w.row.Spin), w.radius)
		w.lands = false
	}
	r.findAxles()
	r.shareWeight()
	r.shareDrive()
	r.readPedals()
	r.steer()
}

// hubAt returns the way from the center of mass to a wheel's hub, at some compression.
func (r *Rig) hubAt(w *wheel, compression float64) vec {
	return r.forward.Scale(w.place.X).Add(r.up.Scale(w.place.Y + compression)).Add(r.right.Scale(w.place.Z))
}

// Cast returns a wheel at the top of its travel, in the world's axes and from the body's center of mass. It reaches
// past its travel by what it may fall in this step, so that it lands on time.
func (r *Rig) Cast(number int) collide.Wheel {
	w := &r.wheels[number]
	hub := r.hubAt(w, float64(w.row.Bump))
	falling := -r.up.Dot(r.velocity.linear.Add(r.velocity.angular.Cross(hub)))
	ahead := scalar.Clamp(times(falling, r.dt), 0, times(2, w.radius)) + times(0.05, w.radius)
	return collide.Wheel{
		Hub: narrow(hub, limit.Reach), Ahead: narrow(w.heading, 1), Up: narrow(r.up, 1),
		Radius: w.row.Radius, HalfWidth: float32(w.row.Width / 2), Reach: w.row.Bump + w.row.Droop + float32(ahead),
	}
}

// Land gives a wheel the ground that its cast has found.
func (r *Rig) Land(number int, ground *Ground) {
	r.wheels[number].ground = *ground
	r.wheels[number].lands = true
}

// Ground returns what [Rig.Land] has given to a wheel, or nil.
func (r *Rig) Ground(number int) *Ground {
	if !r.wheels[number].lands {
		return nil
	}
	return &r.wheels[number].ground
}

// prepare works out all that stays fixed through the substeps, and takes the last step's impulses.
func (r *Rig) prepare() {
	r.supports = r.supports[:0]
	r.onDynamic = false
	for i := range r.wheels {
		r.wheels[i].support = r.supportOf(&r.wheels[i])
	}
	r.loadVelocities()
	r.prepareDrivetrain()
	for i := range r.wheels {
		w := &r.wheels[i]
		w.rolled = 0
		r.prepareSuspension(w)
		r.prepareBrake(w)
		if w.lands {
			r.prepareRows(w)
		}
		r.prepareTire(w)
	}
	r.prepareLean()
}

// supportOf returns the body under a wheel, if that can move. Wheels on one body share its velocity.
func (r *Rig) supportOf(w *wheel) *support {
	if !w.lands || w.ground.Type == state.Static {
		return nil
	}
	for i := range r.supports {
		if r.supports[i].body == w.ground.Body {
			return &r.supports[i]
		}
	}
	r.onDynamic = r.onDynamic || w.ground.Type == state.Dynamic
	r.supports = append(r.supports, support{body: w.ground.Body, pushed: w.ground.Yields})
	return &r.supports[len(r.supports)-1]
}

// prepareRows sets the three directions in which a wheel pushes.
func (r *Rig) prepareRows(w *wheel) {
	axle := w.heading.Cross(r.up)
	found := widen(w.ground.Normal)
	toHub := w.heading.Scale(found.X).Add(r.up.Scale(found.Y))
	contact := r.hubAt(w, w.suspension.start).Sub(toHub.Unit().Scale(w.radius))

	normal := toHub.Add(axle.Scale(found.Z))
	r.setRow(w, &w.normal, normal, contact, contact)
	if eased, isEased := r.easedNormal(w, found); isEased {
		normal = w.heading.Scale(eased.X).Add(r.up.Scale(eased.Y)).Add(axle.Scale(eased.Z))
		r.setRow(w, &w.normal, normal, contact, contact)
	}
	w.normal.conveyor = 0
	w.suspension.support = normal.Dot(r.up)

	// The tire's forward speed is taken at the height of the center of mass. At the ground it would include
	// the body's pitching, and a vehicle that had stopped would rock backward as its nose came up.
	forward := normal.Cross(axle).Unit()
	toCenter := r.up.Scale(-r.up.Dot(contact))
	level := contact.Sub(normal.Scale(normal.Dot(contact)))
	if w.ground.OnEdge {
		level = contact.Add(toCenter) // The normal of an edge says nothing of which way is level.
	}
	r.setRow(w, &w.tire.forward, forward, level, contact)
	rollCenter := contact.Add(toCenter.Scale(float64(r.row.RollCenter)))
	r.setRow(w, &w.tire.side, forward.Cross(normal), rollCenter, rollCenter)
}

// setRow sets a row of a wheel. Its arms are from the vehicle's center of mass.
func (r *Rig) setRow(w *wheel, along *row, axis, measuredAt, actsAt vec) {
	along.conveyor = axis.Dot(widen(w.ground.Conveyor))
	along.response = leastResponse + along.chassis.set(&r.env.Masses[r.row.Body], axis, measuredAt, actsAt)
	if w.support == nil {
		return
	}
	var mass lanes.Mass
	if w.support.pushed {
		mass = r.env.Masses[w.support.body]
	}
	offset := widen(r.env.SolverBodies[r.row.Body].Center.Sub(r.env.SolverBodies[w.support.body].Center))
	along.response += along.ground.set(&mass, axis.Scale(-1), measuredAt.Add(offset), actsAt.Add(offset))
}

func (r *Rig) loadVelocities() {
	r.velocity.load(&r.env.Velocities[r.row.Body])
	for i := range r.supports {
		r.supports[i].velocity.load(&r.env.Velocities[r.supports[i].body])
	}
}

func (r *Rig) storeVelocities() {
	r.velocity.store(&r.env.Velocities[r.row.Body])
	for i := range r.supports {
		if s := &r.supports[i]; s.pushed {
			s.velocity.store(&r.env.Velocities[s.body])
		}
	}
}

// warmStart begins a substep. It applies the engine's torque, and the impulses that the last substep ended with.
func (r *Rig) warmStart() {
	r.loadVelocities()
	r.loadSprings()
	r.runEngine()
	for i := range r.wheels {
		w := &r.wheels[i]
		w.speed += times(w.brake.impulse+w.drive.axleImpulse+w.drive.centerImpulse-w.tire.forwardImpulse, w.invMass)
		if w.touches {
			r.apply(w, &w.normal, w.suspension.load())
			r.apply(w, &w.tire.forward, w.tire.forwardImpulse)
			r.apply(w, &w.tire.side, w.tire.sideImpulse)
		}
	}
	r.warmStartLean()
	r.storeVelocities()
}

// solve corrects the velocities before the bodies move.
func (r *Rig) solve() {
	r.loadVelocities()
	for i := range r.wheels {
		r.solveSuspension(&r.wheels[i], true)
	}
	r.solveLean()
	r.solveDifferentials()
	for i := range r.wheels {
		r.solveTire(&r.wheels[i])
	}
	r.storeVelocities()
}

// relax corrects them again once the bodies have moved. It takes the wheels in the other order, so that none is favored.
func (r *Rig) relax() {
	r.loadVelocities()
	r.measureCompressions()
	for i := len(r.wheels) - 1; i >= 0; i-- {
		r.solveSuspension(&r.wheels[i], false)
	}
	r.solveLean()
	r.solveDifferentials()
	for i := len(r.wheels) - 1; i >= 0; i-- {
		w := &r.wheels[i]
		r.solveTire(w)
		w.measureSlip()
		w.rolled += times(w.speed, float64(r.env.H))
	}
	r.storeVelocities()
}

// store writes the step's results to the state.
func (r *Rig) store() {
	r.loadVelocities()
	var groundSpeed, grounded float64
	for i := range r.wheels {
		w := &r.wheels[i]
		w.row.Spin = held(w.speed/w.radius, limit.Speed)
		w.row.Angle = held(wrapped(float64(w.row.Angle)+w.rolled/w.radius), limit.Angle)
		w.row.BrakeImpulse = held(w.brake.impulse, limit.Impulse)
		w.row.AxleImpulse = held(w.drive.axleImpulse, limit.Impulse)
		w.row.CenterImpulse = held(w.drive.centerImpulse, limit.Impulse)
		r.storeSuspension(w)
		w.storeTire()
		if w.touches {
			groundSpeed += r.groundVelocity(w).Dot(r.forward)
			grounded++
		}
	}
	r.row.Speed = held(r.velocity.linear.Dot(r.forward)-groundSpeed/atLeast(grounded, 1), limit.Speed)
	r.row.LeanImpulse = held(r.lean.impulse, limit.Impulse)
	r.storeEngine()
}

// groundVelocity returns the velocity that a wheel's ground would give to the vehicle's center if it carried it.
func (r *Rig) groundVelocity(w *wheel) vec {
	velocity := widen(w.ground.Conveyor)
	if s := w.support; s != nil {
		arm := widen(r.env.SolverBodies[r.row.Body].Center.Sub(r.env.SolverBodies[s.body].Center))
		velocity = velocity.Add(s.velocity.linear).Add(s.velocity.angular.Cross(arm))
	}
	return velocity
}

// IsBusy reports whether the vehicle must stay awake after its step, however still its body is.
func (r *Rig) IsBusy() bool {
	v := r.row
	if v.Throttle != 0 || v.Steering != v.Steer || v.Tracks && v.Steer != 0 || v.Shifting > 0 || v.RPM != idleRPM(v) {
		return true
	}
	sleepSpeed := float64(r.env.Bodies[v.Body].SleepSpeed)
	for i := range r.wheels {
		if speed := r.wheels[i].speed; speed > sleepSpeed || speed < -sleepSpeed {
			return true
		}
	}
	return false
}
