package physics3d_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestABallIsCaughtByPinnedCloth(t *testing.T) {
	for _, c := range []struct{ radius, mass, speed float32 }{{0.15, 0.014, 0}, {0.15, 14, 0}, {0.15, 1, 20}, {0.02, 0.03, 10}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			w := softWorld(t, gravity)
			w.soft(sheet(2, 21), physics3d.SoftBodyDef{Pins: rimOf(21)})
			// It falls on the middle of a cell.
			ball := w.Body(w.weighing(c.mass, dynamicAt(0.05, 2, 0.04), geom3d.Sphere{Radius: c.radius}))
			ball.SetVelocity(geom3d.Vec{Y: -c.speed})
			lowest := 2.0
			for range 120 {
				w.run(1)
				if at := ball.Position(); max(math.Abs(at.X), math.Abs(at.Z)) < 1 { // It may bounce off the rim.
					lowest = min(lowest, at.Y)
				}
			}
			near(t, "the ball's lowest height", lowest, -0.1, 0.4)
		})
	}
}

func TestSoftBodiesComeToRestOnEveryKindOfShapeAndSleep(t *testing.T) {
	grounds := map[string]geom3d.Shape{
		"plane": geom3d.Plane{}, "box": geom3d.Box(3, 0.01, 3).At(geom3d.Vec{Y: -0.01}, geom3d.Quat{}),
		"hull":         must(geom3d.NewCylinder(3, 0.5, 8)).At(geom3d.Vec{Y: -0.5}, geom3d.Quat{}),
		"mesh":         gridMesh(12, 0.5, level),
		"height field": must(geom3d.NewHeightField(make([]float32, 49), 7, 1)).At(geom3d.Vec{X: -3, Z: -3}, geom3d.Quat{}),
	}
	meshes := []geom3d.SoftMesh{sheet(1, 6), jellyCube, must(geom3d.NewRope(geom3d.Vec{}, xAxis, 9))}
	for name, ground := range grounds {
		for _, far := range []float64{0, 1e7} {
			w := softWorld(t, gravity)
			w.add(staticAt(far, 0, 0), ground, physics3d.ShapeDef{})
			for i, mesh := range meshes {
				// The cloth and the rope are thrown hard.
				position := geom3d.Pos{X: far, Y: 0.8, Z: 1.5 * float64(i-1)}
				w.soft(mesh, physics3d.SoftBodyDef{Position: position, Velocity: geom3d.Vec{Y: float32(i%2*100 - 100)}})
			}
			w.settle(3)
			for id := range w.SoftBodies() {
				near(t, fmt.Sprintf("on a %s at %g, the underside of soft body %d", name, far, id.Index()), w.SoftBody(id).Bounds().Min.Y, 0, 0.002)
			}
		}
	}
}

func TestClothThatIsDrapedOverCornersComesToRest(t *testing.T) {
	for _, table := range []geom3d.Shape{unitCube, geom3d.Sphere{Radius: 0.5}, must(geom3d.NewCylinder(0.6, 0.5, 7))} {
		w := softWorld(t, gravity)
		w.floor(physics3d.ShapeDef{})
		w.add(staticAt(0.03, 0.5, 0.01), table, physics3d.ShapeDef{})
		_, cloth := w.soft(sheet(2.6, 25), physics3d.SoftBodyDef{Position: geom3d.Pos{Y: 1.1}, Shear: 15, Bending: 1e-4, LinearDamping: 1})
		w.settle(10)
		near(t, "its top", cloth.Bounds().Max.Y, 1.07, 0.04)
	}
}

func TestClothSlidesByItsFrictionAndCatchesOnNoSeam(t *testing.T) {
	for degrees, want := range map[float64]float64{25: 0, 35: 1.642} {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		for _, ground := range []geom3d.Shape{geom3d.Plane{}, gridMesh(30, 0.2, level)} {
			w := softWorld(t, geom3d.Vec{X: float32(10 * sin), Y: float32(-10 * cos)})
			w.add(staticAt(0, 0, 0), ground, physics3d.ShapeDef{})
			_, cloth := w.soft(sheet(0.5, 4), physics3d.SoftBodyDef{Position: geom3d.Pos{Y: 0.02}})
			w.run(120)
			near(t, fmt.Sprintf("the slide on %v°", degrees), cloth.Center().X, want, 0.002+0.03*want)
		}
	}
}

func TestNothingThinSlipsBetweenTheParticles(t *testing.T) {
	// The particles are 0.25 m apart, and none is above what they fall on.
	rope := must(geom3d.NewRope(geom3d.Vec{X: -0.875}, geom3d.Vec{X: 0.875}, 8))
	bar := geom3d.Capsule{A: geom3d.Vec{Z: -2}, B: geom3d.Vec{Z: 2}, Radius: 0.01}
	for name, c := range map[string]struct {
		mesh  geom3d.SoftMesh
		shape geom3d.Shape
	}{
		"a rope on a bar":    {rope, bar},
		"a rope on a blade":  {rope, geom3d.Box(0.01, 0.02, 2)},
		"a cloth on a bar":   {sheet(1.75, 8), bar},
		"a cloth on a spike": {sheet(1.75, 8), geom3d.Box(0.01, 0.02, 0.01)},
	} {
		w := softWorld(t, gravity)
		w.add(staticAt(0, 0, 0), c.shape, physics3d.ShapeDef{})
		_, soft := w.soft(c.mesh, physics3d.SoftBodyDef{Position: geom3d.Pos{Y: 0.5}, Friction: physics.Some(2), LinearDamping: 2})
		w.run(90)
		near(t, name+": the top", soft.Bounds().Max.Y, 0, 0.2)
	}
}

func TestAFastBodyThatMissesLeavesClothAlone(t *testing.T) {
	w := softWorld(t, geom3d.Vec{})
	_, cloth := w.soft(sheet(1, 6), physics3d.SoftBodyDef{})
	pellet := w.Body(w.weighing(1, dynamicAt(0.65, 1, 0), geom3d.Sphere{Radius: 0.05}))
	pellet.SetVelocity(geom3d.Vec{Y: -50})
	w.run(4)
	near(t, "the cloth's speed", cloth.Velocity().Len(), 0, 1e-3)
}

func TestABlowBetweenABodyAndASoftBodyKeepsTheirMomentum(t *testing.T) {
	w := softWorld(t, geom3d.Vec{})
	_, jelly := w.soft(jellyCube, physics3d.SoftBodyDef{Mass: physics.Some(3), Stiffness: 500, Velocity: xAxis.Scale(4)})
	def := dynamicAt(1.5, 0.1, 0)
	def.Asleep = true
	crate := w.Body(w.weighing(2, def, geom3d.Box(0.3, 0.3, 0.3)))
	w.run(60)
	near(t, "the momentum", 3*jelly.Velocity().X+2*crate.Velocity().X, 12, 0.05)
	near(t, "the crate's speed, between sticking and bouncing", crate.Velocity().X, 3.6, 1.25)
}

func TestSoftBodiesLieOnEachOtherUnlessTheirFiltersSayNot(t *testing.T) {
	alongX := must(geom3d.NewRope(geom3d.Vec{X: -0.875}, geom3d.Vec{X: 0.875}, 8))
	alongZ := must(geom3d.NewRope(geom3d.Vec{Z: -0.875}, geom3d.Vec{Z: 0.875}, 8))
	for name, c := range map[string]struct {
		lower, upper geom3d.SoftMesh
		pins         []int
	}{
		"jelly on cloth": {sheet(2, 9), jellyCube, rimOf(9)},
		"cloth on cloth": {sheet(2, 9), sheet(0.9, 6), rimOf(9)},
		"cloth on jelly": {jellyCube, sheet(0.9, 6), []int{0, 4, 100, 104}},
		"jelly on jelly": {jellyCube, jellyCube, []int{0, 4, 100, 104}},
		"rope on rope":   {alongX, alongZ, []int{0, 7}},
	} {
		for _, group := range []int32{0, -1} {
			w := softWorld(t, gravity)
			filter := physics3d.Filter{Group: group}
			w.soft(c.lower, physics3d.SoftBodyDef{Pins: c.pins, Filter: filter})
			_, upper := w.soft(c.upper, physics3d.SoftBodyDef{Position: geom3d.Pos{Y: 1.3}, Filter: filter})
			w.run(90)
			if height := upper.Bounds().Max.Y; (height > -0.3) != (group == 0) {
				t.Errorf("%s, in group %d: the top of the upper is at %v", name, group, height)
			}
		}
	}
}

func TestClothThatFallsOnItselfStaysApartOnlyIfAsked(t *testing.T) {
	// The strip is folded once, and its lower half is pinned.
	var vertices []geom3d.Vec
	var indices []uint32
	var pins []int
	for i := range uint32(20) {
		at := geom3d.Vec{X: 0.1 * float32(i)}
		if i >= 10 {
			at = geom3d.Vec{X: 0.1 * float32(19-i), Y: 0.15}
		} else {
			pins = append(pins, int(2*i), int(2*i+1))
		}
		inset := 0.05 * float32(i/10)
		vertices = append(vertices, at.Add(zAxis.Scale(inset)), at.Add(zAxis.Scale(0.3-inset)))
		if i > 0 {
			indices = append(indices, 2*i-2, 2*i-1, 2*i, 2*i, 2*i-1, 2*i+1)
		}
	}
	mesh, _, err := geom3d.NewClothFromMesh(vertices, indices)
	for _, collides := range []bool{true, false} {
		w := softWorld(t, gravity)
		w.check(err)
		_, strip := w.soft(mesh, physics3d.SoftBodyDef{Pins: pins, SelfCollision: collides})
		w.run(40)
		if height := strip.Particle(39).Position().Y; (height > 0.035) != collides {
			t.Errorf("with SelfCollision %v, the loose end is at %v", collides, height)
		}
	}
}

func TestAStepSaysWhenSoftBodiesTouchTooMuchAndHowMuchRoomIsEnough(t *testing.T) {
	step := func(particles int) error {
		w := newTestWorld(t, physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 16, Particles: particles, SoftBodies: 1}})
		for range 12 {
			w.floor(physics3d.ShapeDef{})
		}
		w.soft(sheet(1, 10), physics3d.SoftBodyDef{Position: geom3d.Pos{Y: 0.02}})
		return w.Step(dt, 4)
	}
	err := step(100)
	var have, need int
	if _, scanErr := fmt.Sscanf(fmt.Sprint(err), "Step: Capacity.Particles is %d, and %d is needed", &have, &need); scanErr != nil || !errors.Is(err, physics.ErrCapacity) {
		t.Fatalf("the error is %v", err)
	}
	if err := step(need); err != nil {
		t.Errorf("with the %d that it asked for: %v", need, err)
	}
}
