package physics3d

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// MassData is how much matter a dynamic body has, and where.
type MassData struct {
	Mass   float32    // kg
	Center geom3d.Vec // in the body's frame
	// Inertia is in kg·m², about the center and in the body's axes. Nothing can turn the body about a
	// principal axis whose moment is 0.
	Inertia geom3d.Mat3
}

// MassData returns the body's mass data, which is zero unless it is dynamic. What was
// computed from its shapes is held to the ranges of [physics.MaxMass] and the like.
func (b Body) MassData() MassData {
	row := b.row()
	return MassData{Mass: row.Mass, Center: row.Center, Inertia: row.Inertia.Matrix()}
}

// Mass returns the body's mass in kg, or 0 if it is not dynamic.
func (b Body) Mass() float32 { return b.row().Mass }

// SetMassData sets a dynamic body's mass data. Its shapes then leave that alone, until
// [Body.ResetMassData] or a change of type. The inertia must be symmetric.
func (b Body) SetMassData(m MassData) {
	inertia, err := storedInertia(&m.Inertia)
	if err != nil {
		_ = b.w.sim.Refuse(sim.SetMassData.Name, err)
		return
	}
	_ = sim.SetMassData.Do(b.w.sim, sim.MassArgs{OnBody: b.on(), Mass: m.Mass, Inertia: inertia, Center: m.Center})
}

// storedInertia takes the entries on and above the diagonal, if those below match them but for rounding.
func storedInertia(m *geom3d.Mat3) (state.Inertia, error) {
	tolerance := 1e-4 * max(geom.Abs(m[0][0]), geom.Abs(m[1][1]), geom.Abs(m[2][2]))
	for _, at := range [...][2]int{{0, 1}, {0, 2}, {1, 2}} {
		above, below := m[at[0]][at[1]], m[at[1]][at[0]]
		isMirrored := above == below || geom.Abs(above-below) <= tolerance
		if !isMirrored {
			return state.Inertia{}, fault.New(fault.ErrInvalid, "the inertia is not symmetric: it has %v at %v, and %v across the diagonal", above, at, below)
		}
	}
	return state.Inertia{XX: m[0][0], YY: m[1][1], ZZ: m[2][2], XY: m[0][1], XZ: m[0][2], YZ: m[1][2]}, nil
}

// ResetMassData makes the body's mass data follow from its shapes again.
func (b Body) ResetMassData() { _ = sim.ResetMassData.Do(b.w.sim, sim.ResetMassArgs{OnBody: b.on()}) }
