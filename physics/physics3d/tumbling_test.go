package physics3d_test

import (
	"fmt"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func angularMomentum(b physics3d.Body) geom3d.Vec {
	return b.Rotation().Apply(b.MassData().Inertia.Apply(b.Rotation().Undo(b.Spin())))
}

func TestAFreeBoxKeepsItsEnergyAndMomentumAndFlipsOnlyAboutItsMiddleAxis(t *testing.T) {
	for _, axis := range []geom3d.Vec{xAxis, yAxis, zAxis, {X: 1, Y: 1, Z: 1}} {
		t.Run(fmt.Sprint(axis), func(t *testing.T) {
			w := inSpace(t)
			def := dynamicAt(0, 0, 0)
			// The shape is turned in its body, so that the principal axes have to be found.
			inBody := geom3d.AxisAngle(geom3d.Vec{X: 3, Y: 1, Z: 2}, 1)
			def.Rotation = inBody.Inverse()
			def.Spin = axis.Add(geom3d.Vec{X: 0.01, Y: 0.01, Z: 0.01}).Unit().Scale(20)
			box := w.Body(w.add(def, geom3d.Box(0.25, 0.5, 0.75).At(geom3d.Vec{}, inBody), physics3d.ShapeDef{}))
			momentum := angularMomentum(box)
			energy := momentum.Dot(box.Spin())

			var energyError, momentumError float32
			flipped := false
			for range 600 {
				w.run(1)
				now := angularMomentum(box)
				momentumError = max(momentumError, now.Sub(momentum).Len()/momentum.Len())
				change := now.Dot(box.Spin())/energy - 1
				energyError = max(energyError, change, -change)
				flipped = flipped || box.Rotation().Mul(inBody).Apply(axis).Dot(axis) < -0.9
			}
			near(t, "the worst error of its energy", energyError, 0, 0.01)
			near(t, "the worst error of its angular momentum", momentumError, 0, 0.01)
			if axis.Len() == 1 && flipped != (axis == yAxis) {
				t.Errorf("it has flipped: %v", flipped)
			}
		})
	}
}

func TestANeedleAtTheFastestSpinGainsNoEnergy(t *testing.T) {
	w := inSpace(t)
	def := dynamicAt(0, 0, 0)
	def.Spin = geom3d.Vec{X: 100, Y: 100, Z: 100}
	needle := w.Body(w.add(def, geom3d.Box(0.01, 5, 0.02), physics3d.ShapeDef{}))
	energy := angularMomentum(needle).Dot(needle.Spin())
	w.run(600)
	if now := angularMomentum(needle).Dot(needle.Spin()); now > 1.01*energy {
		t.Errorf("its energy has gone from %v to %v", energy, now)
	}
}

func TestACubeSpinsAlikeWhetherOrNotAnotherBodyTumbles(t *testing.T) {
	var poses [2]geom3d.Pose
	for i := range poses {
		w := inSpace(t)
		def := dynamicAt(0, 0, 0)
		def.Spin = geom3d.Vec{X: 3, Y: 5, Z: -7}
		cube := w.Body(w.add(def, unitCube, physics3d.ShapeDef{}))
		if i == 1 {
			w.add(dynamicAt(9, 0, 0), geom3d.Box(1, 2, 3), physics3d.ShapeDef{})
		}
		w.run(60)
		poses[i] = cube.Pose()
	}
	exact := geom3d.AxisAngle(geom3d.Vec{X: 3, Y: 5, Z: -7}, geom3d.Vec{X: 3, Y: 5, Z: -7}.Len())
	near(t, "the error of its rotation", exact.Inverse().Mul(poses[0].Rotation).Angle(), 0, 1e-4)
	if poses[0] != poses[1] {
		t.Errorf("it ends at %v alone, and at %v beside the other", poses[0], poses[1])
	}
}
