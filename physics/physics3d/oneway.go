package physics3d

import "github.com/retrace/retrace/physics/internal/dim3/sim"

// OneWay reports whether the shape only holds up what comes from above.
func (s Shape) OneWay() bool { return s.row().OneWay }

// SetOneWay says whether the shape only holds up what comes from above.
func (s Shape) SetOneWay(oneWay bool) {
	s.set(sim.SetOneWay, func(a *sim.ShapeArgs) { a.OneWay = oneWay })
}

// DropThrough lets the body fall through the one-way shapes that it touches. It does nothing to a vehicle's wheels.
func (b Body) DropThrough() { _ = sim.DropThrough.Do(b.w.sim, sim.DropArgs{OnBody: b.on()}) }
