package physics

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
)

// MassData is how much matter a dynamic body has, and where.
type MassData struct {
	Mass    float32  // kg
	Center  geom.Vec // in the body's frame
	Inertia float32  // kg·m², about the center; with 0, nothing can turn the body
}

// MassData returns the body's mass data, which is zero unless it is dynamic. What was
// computed from its shapes is held to the ranges of [MaxMass] and the like.
func (b Body) MassData() MassData {
	row := b.row()
	return MassData{Mass: row.Mass, Center: row.Center, Inertia: row.Inertia}
}

// Mass returns the body's mass in kg, or 0 if it is not dynamic.
func (b Body) Mass() float32 { return b.row().Mass }

// SetMassData sets a dynamic body's mass data. Its shapes then leave that alone, until
// [Body.ResetMassData] or a change of type.
func (b Body) SetMassData(m MassData) {
	_ = sim.SetMassData.Do(b.w.sim, sim.MassArgs{OnBody: b.on(), Mass: m.Mass, Inertia: m.Inertia, Center: m.Center})
}

// ResetMassData makes the body's mass data follow from its shapes again.
func (b Body) ResetMassData() { _ = sim.ResetMassData.Do(b.w.sim, sim.ResetMassArgs{OnBody: b.on()}) }
