package physics3d_test

import (
	"fmt"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestARopeThatHoldsAHundredTimesItsMassStretchesUnderTwoPercent(t *testing.T) {
	for name, direction := range map[string]geom3d.Vec{"hanging": yAxis.Neg(), "swinging from level": xAxis} {
		w := softWorld(t, gravity)
		end := direction.Scale(5)
		id, rope := w.soft(must(geom3d.NewRope(geom3d.Vec{}, end, 50)), physics3d.SoftBodyDef{Pins: []int{0}})
		load := w.weighing(100, physics3d.BodyDef{Type: physics3d.Dynamic, Position: end.Scale(1.05).Pos()}, geom3d.Sphere{Radius: 0.25})
		anchor := w.anchor(id, 49, load)
		var longest, farthest float32
		for range 240 {
			w.run(1)
			longest = max(longest, lengthOf(rope))
			farthest = max(farthest, anchor.Target().Vec().Len())
		}
		near(t, name+": the rope's greatest length", longest, 5, 0.1)
		near(t, name+": the load's greatest distance", farthest, 5, 0.1)
		if direction.Y < 0 {
			near(t, "the force on the load", anchor.Force().Y, 1000, 20)
		}
	}
}

func TestAPressurisedBallLandsAndKeepsItsVolume(t *testing.T) {
	for pressure, want := range map[float32]float64{1: 1, 0: 0.1} {
		w := softWorld(t, gravity)
		w.floor(physics3d.ShapeDef{})
		mesh := must(geom3d.NewSoftBall(0.5, 4))
		_, ball := w.soft(mesh, physics3d.SoftBodyDef{Position: geom3d.Pos{Y: 3}, Pressure: pressure, Stiffness: 50})
		least, most := float32(1), float32(1)
		for range 150 {
			w.run(1)
			least = min(least, ball.Volume()/mesh.Volume())
			most = max(most, ball.Volume()/mesh.Volume())
		}
		near(t, "the least volume", least, want, 0.05+0.3*float64(1-pressure))
		near(t, "the greatest volume", most, 1, 0.05)
		near(t, "the height of its underside", ball.Bounds().Min.Y, 0.2, 0.205)
	}
}

func TestStiffnessIsTheLoadThatWouldDoubleTheLength(t *testing.T) {
	// A thing of length L that hangs by its weight W stretches by W·L / (2·stiffness·section).
	for _, side := range []int{6, 12} {
		row := make([]int, side)
		for i := range row {
			row[i] = i
		}
		def := physics3d.SoftBodyDef{Stiffness: 100, LinearDamping: 10}
		hang := func(what string, mesh geom3d.SoftMesh, pins []int, tolerance float64) {
			w := softWorld(t, zAxis.Scale(10))
			def.Pins = pins
			_, soft := w.soft(mesh, def)
			before := soft.Center().Z
			w.run(120)
			// The center sinks by two thirds of what the end does.
			near(t, fmt.Sprintf("the stretch of a %s of %d", what, side), 1.5*(soft.Center().Z-before), 0.05, tolerance)
		}
		hang("rope", must(geom3d.NewRope(geom3d.Vec{}, zAxis, side)), row[:1], 0.002)
		hang("cloth", sheet(1, side), row, 0.015)
		var face []int
		for i := range side * side / 4 {
			face = append(face, i)
		}
		hang("solid", must(geom3d.NewLattice(geom3d.Vec{X: 0.5, Y: 0.5, Z: 0.5}, side/2, side/2, side/2)), face, 0.02)
	}
}

func TestBendingHoldsOutACantilever(t *testing.T) {
	// A beam of length 1 under its weight W sags by W / (8·bending).
	const weight, bending = 0.1, 0.25
	def := physics3d.SoftBodyDef{Mass: physics.Some(weight / 10 * 1.05), Bending: bending, LinearDamping: 20, SleepSpeed: physics.Some(0)}
	sag := func(mesh geom3d.SoftMesh, pins ...int) float64 {
		w := softWorld(t, gravity)
		w.SetSoftSubsteps(16)
		def.Pins = pins
		_, beam := w.soft(mesh, def)
		w.run(90)
		return -beam.Particle(beam.ParticleCount() - 1).Position().Y
	}
	rope := must(geom3d.NewRope(geom3d.Vec{}, xAxis.Scale(1.05), 11))
	near(t, "a rope's sag", sag(rope, 0, 1), 0.05, 0.01)
	near(t, "a cloth's sag", sag(must(geom3d.NewCloth(geom3d.Vec{}, zAxis, xAxis.Scale(1.05), 4, 11)), 0, 1, 2, 3, 4, 5, 6, 7), 0.05, 0.02)
	def.Bending, def.LinearDamping = 0, 3
	near(t, "a limp rope's", sag(rope, 0, 1), 0.9, 0.1)
}

func TestAJellyThatIsTurnedInsideOutComesBack(t *testing.T) {
	w := softWorld(t, geom3d.Vec{})
	_, jelly := w.soft(jellyCube, physics3d.SoftBodyDef{Stiffness: 200, Damping: physics.Some(10)})
	for i, p := range jelly.Positions(nil) {
		p.Y *= -0.1
		jelly.Particle(i).SetPosition(p)
	}
	w.run(120)
	near(t, "its volume", jelly.Volume(), 1, 0.02)
}

func TestASoftBodysLinearDampingComesFirstAsABodysDoes(t *testing.T) {
	w, err := physics3d.NewWorld(physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 1, Particles: 2}})
	if err != nil {
		t.Fatal(err)
	}
	rope := must(geom3d.NewRope(geom3d.Vec{}, geom3d.Vec{Y: 1}, 2))
	soft := w.SoftBody(must(w.CreateSoftBody(rope, physics3d.SoftBodyDef{Velocity: geom3d.Vec{X: 1}, LinearDamping: 3})))
	if linear, internal := soft.Damping(); linear != 3 || internal != 1 {
		t.Errorf("its damping is %v and %v, want 3 and 1", linear, internal)
	}
	soft.SetDamping(0, 50)
	if err := w.Step(1.0/60, 4); err != nil {
		t.Fatal(err)
	}
	near(t, "its speed with no linear damping", soft.Velocity().X, 1, 1e-3)
}
