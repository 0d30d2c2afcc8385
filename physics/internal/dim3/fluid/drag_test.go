package fluid

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
)

// Implicit Euler is defined by this: the change of momentum is the substep times the drag at the velocity that results.
func TestASubstepOfSeveralDragsSolvesTheImplicitEquation(t *testing.T) {
	const h, invMass = 1.0 / 240, 0.5
	r := rand.New(rand.NewPCG(1, 2))
	random := func() geom3d.Vec {
		return geom3d.Vec{X: 2*r.Float32() - 1, Y: 2*r.Float32() - 1, Z: 2*r.Float32() - 1}
	}
	for trial := range 200 {
		var invInertia Matrix
		for range 1 + trial%4 { // With fewer than three it is singular, as locks make it.
			invInertia.AddAbout(random(), 2)
		}
		x, y, z := narrow(invInertia.x), narrow(invInertia.y), narrow(invInertia.z)
		before := lanes.Motion{Linear: random(), Angular: random()}
		e := &lanes.Env{
			Params:      lanes.Params{H: h},
			Masses:      []lanes.Mass{{Linear: geom3d.Vec{X: invMass, Y: invMass, Z: invMass}, XX: x.X, XY: x.Y, XZ: x.Z, YY: y.Y, YZ: y.Z, ZZ: z.Z}},
			Velocities:  []lanes.Motion{before},
			BodyBatches: []lanes.BodyBatch{{Body: lanes.Indices{0, -1, -1, -1, -1, -1, -1, -1}}},
		}
		solver := NewDragSolver(1)
		drags := make([]Drag, 1+trial%3)
		for i := range drags {
			drags[i] = Drag{Arm: random(), Flow: random(), Linear: 900 * r.Float64(), Heave: 900 * r.Float64()}
			drags[i].Angular.AddAbout(random(), 900)
			solver.Add(0, &drags[i])
		}
		solver.Prepare(e, 0, 1)
		solver.Substep(e, 0, 1)

		after := e.Velocities[0]
		var force, torque geom3d.Vec
		for _, drag := range drags {
			atArm := after.Linear.Add(after.Angular.Cross(drag.Arm))
			pull := drag.Flow.Sub(atArm).Scale(float32(drag.Linear))
			pull.Y -= float32(drag.Heave) * atArm.Y
			force = force.Add(pull)
			torque = torque.Add(drag.Arm.Cross(pull)).Sub(narrow(drag.Angular.apply(widen(after.Angular))))
		}
		linearMiss := after.Linear.Sub(before.Linear).AddScaled(force, -h*invMass).Len()
		angularMiss := after.Angular.Sub(before.Angular).AddScaled(narrow(invInertia.apply(widen(torque))), -h).Len()
		if miss := float64(linearMiss + angularMiss); math.IsNaN(miss) || miss > 1e-4 {
			t.Fatalf("trial %d misses by %v m/s and %v rad/s", trial, linearMiss, angularMiss)
		}
	}
}
