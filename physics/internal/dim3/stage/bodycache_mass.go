package stage

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/inertia"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// DefaultMass is what a dynamic body weighs when its shapes weigh nothing, in kg.
const DefaultMass = 1

// ComputeMass gives a body's row the mass data that its type and its shapes call for, unless the game
// has set that. The caller brings the caches up to date.
func (bc *BodyCache) ComputeMass(body int32) {
	row := bc.state.Bodies.Edit(body)
	if row.Type == state.Dynamic && row.CustomMass {
		return
	}
	row.Mass = 0
	row.Inertia = state.Inertia{}
	row.Center = geom3d.Vec{}
	row.CustomMass = false
	if row.Type != state.Dynamic {
		return
	}

	var total collide.MassData
	for shape := range bc.shapes.Of(body) {
		total = total.Add(bc.shapes.massOf(shape))
	}
	row.Mass = DefaultMass
	if total.Mass > 0 {
		row.Mass = float32(max(limit.MinMass, min(total.Mass, limit.Mass)))
		row.Inertia = inertia.Store(total.Inertia)
		const roundingError = 1e-7 // m: a center that is this near the origin is left on it
		if center := state.Saturate(total.Center.Sub(geom3d.Pos{}), limit.LocalLength); center.Len() > roundingError {
			row.Center = center
		}
	}
}

// evenShare is by how much, as a share of the largest, the principal moments of a body may differ that
// spins steadily about any axis.
const evenShare = 1e-4

// inertiaOf derives what the kernels need from a body's mass data and its locks.
func inertiaOf(row *state.Body) lanes.Inertia {
	result := lanes.Inertia{Axes: geom3d.NoRot()}
	if row.Type != state.Dynamic {
		return result
	}
	result.InvMass = 1 / row.Mass
	result.FreeLinear, result.FreeAngular = row.FreeAxes()

	principal := inertia.Diagonalize(inertia.TensorOf(&row.Inertia))
	result.Axes = principal.Rotation()
	moments := &principal.Moments
	inverse := func(axis int) float32 {
		if moments[axis] <= 0 {
			return 0
		}
		return float32(1 / max(limit.MinInertia, min(moments[axis], limit.Inertia)))
	}
	result.InvMoments = geom3d.Vec{X: inverse(0), Y: inverse(1), Z: inverse(2)}

	least, greatest := min(moments[0], moments[1], moments[2]), max(moments[0], moments[1], moments[2])
	turnsFreely := least > 0 && result.FreeAngular == geom3d.Vec{X: 1, Y: 1, Z: 1}
	if !turnsFreely || greatest-least <= evenShare*greatest {
		return result
	}
	// No real body has a factor past ±1, though a game may give one such moments.
	factor := func(axis int) float32 {
		return float32(max(-1, min((moments[(axis+1)%3]-moments[(axis+2)%3])/moments[axis], 1)))
	}
	result.Gyroscopic = geom3d.Vec{X: factor(0), Y: factor(1), Z: factor(2)}
	result.Shares = geom3d.Vec{X: float32(moments[0] / greatest), Y: float32(moments[1] / greatest), Z: float32(moments[2] / greatest)}
	return result
}

// spinFrom returns the spin that an angular impulse gives to a body as it stands. It treats locked axes
// as the kernels do, whose lockSpin gives the reasons.
func (bc *BodyCache) spinFrom(body int32, impulse geom3d.Vec) geom3d.Vec {
	own := &bc.env.Inertias[body]
	toPrincipal := bc.env.SolverBodies[body].Rotation.Mul(own.Axes).Inverse().Matrix()
	rows := [3]geom3d.Vec{toPrincipal.Column(0), toPrincipal.Column(1), toPrincipal.Column(2)}
	least := float32((own.InvMoments.X + own.InvMoments.Y + own.InvMoments.Z) * tuning.LockNoiseShare)
	for axis, free := range [3]float32{own.FreeAngular.X, own.FreeAngular.Y, own.FreeAngular.Z} {
		if free != 0 {
			continue
		}
		weighted := rows[axis].Mul(own.InvMoments)
		if response := weighted.Dot(rows[axis]); response > least {
			for _, other := range [2]int{(axis + 1) % 3, (axis + 2) % 3} {
				rows[other] = rows[other].AddScaled(rows[axis], -weighted.Dot(rows[other])/response)
			}
		}
		rows[axis] = geom3d.Vec{}
	}
	// Weighing the rows first keeps each product within what the unlocked body's would be.
	inverseRow := func(axis int) geom3d.Vec {
		weighted := rows[axis].Mul(own.InvMoments)
		return geom3d.Vec{X: weighted.Dot(rows[0]), Y: weighted.Dot(rows[1]), Z: weighted.Dot(rows[2])}
	}
	return geom3d.Vec{X: inverseRow(0).Dot(impulse), Y: inverseRow(1).Dot(impulse), Z: inverseRow(2).Dot(impulse)}
}
