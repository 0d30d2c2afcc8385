package physics3d

import (
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// set makes a call that changes some of the soft body's settings, which [SoftBodyDef] describes. A change of any but the
// user data wakes it.
func (s SoftBody) set(call sim.Call[sim.SoftBodyArgs], change func(*state.SoftBodySettings)) {
	settings := &s.w.draft.softBody
	*settings = s.row().SoftBodySettings
	change(settings)
	_ = call.Do(s.w.sim, sim.SoftBodyArgs{OnSoftBody: s.on(), SoftBodySettings: *settings})
}

// Mass returns that of all the particles, in kg.
func (s SoftBody) Mass() float32 { return s.row().Mass }

// SetMass sets that of all the particles, in kg.
func (s SoftBody) SetMass(mass float32) {
	s.set(sim.SetSoftMass, func(to *state.SoftBodySettings) { to.Mass = mass })
}

// Radius returns how far the soft body keeps things from its particles and faces, in m.
func (s SoftBody) Radius() float32 { return s.row().Radius }

// SetRadius sets how far the soft body keeps things from its particles and faces, in m.
func (s SoftBody) SetRadius(radius float32) {
	s.set(sim.SetSoftRadius, func(to *state.SoftBodySettings) { to.Radius = radius })
}

// Friction returns the soft body's coefficient of friction.
func (s SoftBody) Friction() float32 { return s.row().Friction }

// SetFriction sets the soft body's coefficient of friction.
func (s SoftBody) SetFriction(friction float32) {
	s.set(sim.SetSoftFriction, func(to *state.SoftBodySettings) { to.Friction = friction })
}

// Stiffness returns what resists stretching, shearing and bending, as [SoftBodyDef] has them.
func (s SoftBody) Stiffness() (stiffness, shear, bending float32) {
	row := s.row()
	return row.Stiffness, row.Shear, row.Bending
}

// SetStiffness sets what resists stretching, shearing and bending, as [SoftBodyDef] has them.
func (s SoftBody) SetStiffness(stiffness, shear, bending float32) {
	s.set(sim.SetStiffness, func(to *state.SoftBodySettings) {
		to.Stiffness = stiffness
		to.Shear = shear
		to.Bending = bending
	})
}

// Pressure returns the volume that a closed cloth keeps, as a share of its mesh's, or 0 for none.
func (s SoftBody) Pressure() float32 { return s.row().Pressure }

// SetPressure sets the volume that a closed cloth keeps, as a share of its mesh's, or 0 for none. It gets there within
// about a step, so raise it a little at a time.
func (s SoftBody) SetPressure(pressure float32) {
	s.set(sim.SetPressure, func(to *state.SoftBodySettings) { to.Pressure = pressure })
}

// Damping returns how fast all motion dies away, and how fast wobbling and flapping do, in 1/s. Those are the
// LinearDamping and the Damping of its def.
func (s SoftBody) Damping() (linear, internal float32) { return s.row().LinearDamping, s.row().Damping }

// SetDamping sets how fast all motion dies away, and how fast wobbling and flapping do, in 1/s.
func (s SoftBody) SetDamping(linear, internal float32) {
	s.set(sim.SetSoftDamping, func(to *state.SoftBodySettings) {
		to.LinearDamping = linear
		to.Damping = internal
	})
}

// GravityScale returns the share of gravity that the soft body feels.
func (s SoftBody) GravityScale() float32 { return s.row().GravityScale }

// SetGravityScale sets the share of gravity that the soft body feels.
func (s SoftBody) SetGravityScale(scale float32) {
	s.set(sim.SetSoftGravityScale, func(to *state.SoftBodySettings) { to.GravityScale = scale })
}

// DragScale returns the share of the drag of wind and water that the soft body feels.
func (s SoftBody) DragScale() float32 { return s.row().DragScale }

// SetDragScale sets the share of the drag of wind and water that the soft body feels.
func (s SoftBody) SetDragScale(scale float32) {
	s.set(sim.SetDragScale, func(to *state.SoftBodySettings) { to.DragScale = scale })
}

// SleepSpeed returns how slowly all the particles must move for the soft body to sleep, in m/s.
func (s SoftBody) SleepSpeed() float32 { return s.row().SleepSpeed }

// SetSleepSpeed sets how slowly all the particles must move for the soft body to sleep, in m/s.
func (s SoftBody) SetSleepSpeed(speed float32) {
	s.set(sim.SetSoftSleepSpeed, func(to *state.SoftBodySettings) { to.SleepSpeed = speed })
}

// SelfCollision reports whether the soft body is kept from passing through itself.
func (s SoftBody) SelfCollision() bool { return s.row().SelfCollision }

// SetSelfCollision says whether the soft body is kept from passing through itself.
func (s SoftBody) SetSelfCollision(collides bool) {
	s.set(sim.SetSelfCollision, func(to *state.SoftBodySettings) { to.SelfCollision = collides })
}

// NoTethers reports whether the soft body does without tethers.
func (s SoftBody) NoTethers() bool { return s.row().NoTethers }

// SetNoTethers says whether the soft body does without tethers.
func (s SoftBody) SetNoTethers(noTethers bool) {
	s.set(sim.SetNoTethers, func(to *state.SoftBodySettings) { to.NoTethers = noTethers })
}

// NoSleep reports whether the soft body is kept awake.
func (s SoftBody) NoSleep() bool { return s.row().NoSleep }

// SetNoSleep says whether the soft body is kept awake.
func (s SoftBody) SetNoSleep(noSleep bool) {
	s.set(sim.SetSoftNoSleep, func(to *state.SoftBodySettings) { to.NoSleep = noSleep })
}

// Filter returns what the soft body collides with.
func (s SoftBody) Filter() Filter {
	row := s.row()
	return Filter{Category: row.Category, Mask: row.Mask, Group: row.Group}
}

// SetFilter changes what the soft body collides with.
func (s SoftBody) SetFilter(filter Filter) {
	resolved := surfaceOf(filter, state.Material{}, 0)
	s.set(sim.SetSoftFilter, func(to *state.SoftBodySettings) {
		to.Category = resolved.Category
		to.Mask = resolved.Mask
		to.Group = resolved.Group
	})
}

// UserData returns the game's own number.
func (s SoftBody) UserData() uint64 { return s.row().UserData }

// SetUserData sets the game's own number.
func (s SoftBody) SetUserData(data uint64) {
	s.set(sim.SetSoftData, func(to *state.SoftBodySettings) { to.UserData = data })
}
