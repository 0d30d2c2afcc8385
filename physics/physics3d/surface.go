package physics3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
)

// A change of a shape's material wakes what it touches. A change of its filter, or of
// whether it is a sensor, is one-way or has events, ends its contacts: they begin again
// with the next step, if they can.

// set makes a call whose arguments are the shape's settings as they are, with one change.
func (s Shape) set(call sim.Call[sim.ShapeArgs], change func(*sim.ShapeArgs)) {
	args := &s.w.draft.shape
	*args = sim.ShapeArgs{OnShape: sim.OnShape{Shape: s.id}, Surface: s.row().Surface, ShapeFlags: s.row().ShapeFlags}
	change(args)
	_ = call.Do(s.w.sim, *args)
}

// Density returns the shape's density, in kg/m³.
func (s Shape) Density() float32 { return s.row().Density }

// SetDensity sets the shape's density in kg/m³, and updates its body's mass.
func (s Shape) SetDensity(density float32) {
	s.set(sim.SetDensity, func(a *sim.ShapeArgs) { a.Density = density })
}

// Friction returns the shape's coefficient of friction.
func (s Shape) Friction() float32 { return s.row().Friction }

// SetFriction sets the shape's coefficient of friction.
func (s Shape) SetFriction(friction float32) {
	s.set(sim.SetFriction, func(a *sim.ShapeArgs) { a.Friction = friction })
}

// Restitution returns the share of an impact's speed that the shape gives back.
func (s Shape) Restitution() float32 { return s.row().Restitution }

// SetRestitution sets the share of an impact's speed that the shape gives back.
func (s Shape) SetRestitution(restitution float32) {
	s.set(sim.SetRestitution, func(a *sim.ShapeArgs) { a.Restitution = restitution })
}

// RollingResistance returns how much the shape resists rolling. See [ShapeDef].
func (s Shape) RollingResistance() float32 { return s.row().RollingResistance }

// SetRollingResistance sets how much the shape resists rolling. See [ShapeDef].
func (s Shape) SetRollingResistance(resistance float32) {
	s.set(sim.SetRollingResistance, func(a *sim.ShapeArgs) { a.RollingResistance = resistance })
}

// ConveyorVelocity returns the velocity at which the shape's surface runs, in m/s.
func (s Shape) ConveyorVelocity() geom3d.Vec { return s.row().ConveyorVelocity }

// SetConveyorVelocity sets the velocity at which the shape's surface runs, in m/s. See [ShapeDef].
func (s Shape) SetConveyorVelocity(velocity geom3d.Vec) {
	s.set(sim.SetConveyorVelocity, func(a *sim.ShapeArgs) { a.ConveyorVelocity = velocity })
}

// Filter returns which shapes the shape collides with, with the defaults filled in.
func (s Shape) Filter() Filter {
	row := s.row()
	return Filter{Category: row.Category, Mask: row.Mask, Group: row.Group}
}

// SetFilter sets which shapes the shape collides with.
func (s Shape) SetFilter(f Filter) {
	s.set(sim.SetFilter, func(a *sim.ShapeArgs) { a.Surface = surfaceOf(f, a.Material, a.UserData) })
}

// Sensor reports whether the shape only reports overlaps.
func (s Shape) Sensor() bool { return s.row().Sensor }

// SetSensor says whether the shape only reports overlaps.
func (s Shape) SetSensor(sensor bool) {
	s.set(sim.SetSensor, func(a *sim.ShapeArgs) { a.Sensor = sensor })
}

// NoEvents reports whether the shape's contacts are left out of the events.
func (s Shape) NoEvents() bool { return s.row().NoEvents }

// SetNoEvents says whether the shape's contacts are left out of the events.
func (s Shape) SetNoEvents(noEvents bool) {
	s.set(sim.SetNoEvents, func(a *sim.ShapeArgs) { a.NoEvents = noEvents })
}

// UserData returns the number that the game gave the shape.
func (s Shape) UserData() uint64 { return s.row().UserData }

// SetUserData gives the shape a number of the game's.
func (s Shape) SetUserData(data uint64) {
	s.set(sim.SetShapeData, func(a *sim.ShapeArgs) { a.UserData = data })
}
