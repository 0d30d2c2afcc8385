package fluid

import (
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

func TestABodyLosesTheMomentumThatItsParticlesGain(t *testing.T) {
	const bodyMass, inertia = 2, 0.5
	type row struct {
		direction, arm geom.Vec
		mass, deficit  float32
	}
	random := rand.New(rand.NewPCG(1, 2))
	direction := func() geom.Vec { return geom.RotOf(7 * random.Float32()).Apply(geom.Vec{X: 1}) }
	for count := 1; count < 30; count++ {
		system := newBodySystem(&lanes.SolverBody{InvMass: 1.0 / bodyMass, InvInertia: 1 / inertia}, &state.Body{})
		rows := make([]row, count)
		for i := range rows {
			r := row{direction: direction(), arm: direction(), mass: 5 * random.Float32(), deficit: random.Float32()}
			system.addRow(r.direction, r.arm, r.mass, r.deficit)
			rows[i] = r
		}
		linear, angular := system.solve()

		momentum := linear.Scale(bodyMass)
		angularMomentum := angular * inertia
		for _, r := range rows {
			// The particle makes up its deficit, and follows the change in the surface's speed.
			gain := r.deficit + linear.AddScaled(r.arm.Left(), angular).Dot(r.direction)
			impulse := r.direction.Scale(r.mass * gain)
			momentum = momentum.Add(impulse)
			angularMomentum += r.arm.Cross(impulse)
		}
		if momentum.Len() > 1e-4 || geom.Abs(angularMomentum) > 1e-4 {
			t.Errorf("%d particles change the momentum by %v, and the angular momentum by %v", count, momentum, angularMomentum)
		}
	}
}
