package fluid

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

func TestDragIsTheForceAtTheVelocityThatASubstepEndsWith(t *testing.T) {
	const mass, inertia, h = 2, 0.5, 0.01
	before := lanes.Velocity{Linear: geom.Vec{X: 3, Y: -1}, Angular: 2}
	for _, lockX := range []bool{false, true} {
		for _, strength := range []float64{1, 100, 1e4} {
			env := lanes.Env{
				Bodies:       make([]state.Body, 1),
				SolverBodies: []lanes.SolverBody{{InvMass: 1.0 / mass, InvInertia: 1 / inertia}},
				Velocities:   []lanes.Velocity{before},
			}
			env.H = h
			env.Bodies[0].LockX = lockX
			drags := []Drag{
				{Arm: geom.Vec{X: 0.5, Y: -0.25}, Flow: geom.Vec{X: 1, Y: 2}, Linear: strength, Heave: 2 * strength, Angular: strength / 4},
				{Arm: geom.Vec{X: -1, Y: 0.5}, Flow: geom.Vec{X: -4}, Linear: strength / 2},
			}
			solver := NewDragSolver(1)
			for _, drag := range drags {
				solver.Add(0, drag)
			}
			solver.drag(&env, 0)

			after := env.Velocities[0]
			var force geom.Vec
			var torque float32
			for _, drag := range drags {
				atArm := after.Linear.AddScaled(drag.Arm.Left(), after.Angular)
				own := drag.Flow.Sub(atArm).Scale(float32(drag.Linear))
				own.Y -= float32(drag.Heave) * atArm.Y
				force = force.Add(own)
				torque += drag.Arm.Cross(own) - float32(drag.Angular)*after.Angular
			}
			if lockX {
				force.X = 0
			}
			linearError := before.Linear.AddScaled(force, h/mass).Sub(after.Linear).Len()
			angularError := math.Abs(float64(before.Angular + torque*h/inertia - after.Angular))
			if linearError > 1e-3 || angularError > 1e-3 {
				t.Errorf("with a strength of %v and LockX %v, %+v is off by %v and %v", strength, lockX, after, linearError, angularError)
			}
		}
	}
}
