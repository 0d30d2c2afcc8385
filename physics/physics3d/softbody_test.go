package physics3d_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func softWorld(t testing.TB, gravity geom3d.Vec) testWorld {
	return newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Capacity: physics3d.Capacity{Bodies: 16, Particles: 1500, SoftBodies: 4, Chunks: 8}})
}

func (w testWorld) soft(mesh geom3d.SoftMesh, def physics3d.SoftBodyDef) (physics3d.SoftBodyID, physics3d.SoftBody) {
	w.t.Helper()
	id, err := w.CreateSoftBody(mesh, def)
	w.check(err)
	return id, w.SoftBody(id)
}

func (w testWorld) anchor(soft physics3d.SoftBodyID, particle int, body physics3d.BodyID) physics3d.Anchor {
	w.t.Helper()
	id, err := w.CreateAnchor(physics3d.AnchorDef{SoftBody: soft, Particle: particle, Body: body})
	w.check(err)
	return w.Anchor(id)
}

// weighing makes a dynamic body of some mass.
func (w testWorld) weighing(mass float32, def physics3d.BodyDef, shape geom3d.Shape) physics3d.BodyID {
	id := w.add(def, shape, physics3d.ShapeDef{})
	for shape := range w.Body(id).Shapes() {
		w.Shape(shape).SetDensity(mass / w.Body(id).Mass())
	}
	return id
}

// sheet returns a level, square cloth about the origin.
func sheet(size float32, side int) geom3d.SoftMesh {
	return must(geom3d.NewCloth(geom3d.Vec{X: -size / 2, Z: -size / 2}, xAxis.Scale(size), zAxis.Scale(size), side, side))
}

// rimOf returns the particles on the rim of a square cloth.
func rimOf(side int) (rim []int) {
	for i := range side * side {
		if row, column := i/side, i%side; min(row, column) == 0 || max(row, column) == side-1 {
			rim = append(rim, i)
		}
	}
	return rim
}

var jellyCube = must(geom3d.NewLattice(geom3d.Vec{X: 0.5, Y: 0.5, Z: 0.5}, 5, 5, 5))

func lengthOf(rope physics3d.SoftBody) (length float32) {
	for i := 1; i < rope.ParticleCount(); i++ {
		length += rope.Particle(i).Position().Sub(rope.Particle(i - 1).Position()).Len()
	}
	return length
}

func (w testWorld) settleSoftBodies(seconds int) {
	w.t.Helper()
	for step := 0; w.Counters().AwakeSoftBodies > 0; step++ {
		w.run(1)
		if step == 60*seconds {
			w.t.Fatalf("after %d s, %d soft bodies are awake", seconds, w.Counters().AwakeSoftBodies)
		}
	}
}

// settle steps until all soft bodies and bodies sleep.
func (w testWorld) settle(seconds int) {
	w.t.Helper()
	for range 60 * seconds {
		w.run(1)
		if counters := w.Counters(); counters.AwakeBodies+counters.AwakeSoftBodies == 0 {
			return
		}
	}
	w.t.Errorf("after %d s, %d bodies and %d soft bodies are awake", seconds, w.Counters().AwakeBodies, w.Counters().AwakeSoftBodies)
}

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

func TestARopeTowsAHeavyBodyAndPullsBackOnTheOneThatTows(t *testing.T) {
	w := softWorld(t, geom3d.Vec{})
	ball := geom3d.Sphere{Radius: 0.25}
	tug, barge := w.weighing(100, dynamicAt(5.25, 0, 0), ball), w.weighing(299, dynamicAt(-0.25, 0, 0), ball)
	id, rope := w.soft(must(geom3d.NewRope(geom3d.Vec{}, xAxis.Scale(5), 50)), physics3d.SoftBodyDef{})
	w.anchor(id, 0, barge)
	w.anchor(id, 49, tug)
	for range 60 {
		w.Body(tug).ApplyForce(xAxis.Scale(800))
		w.run(1)
	}
	near(t, "the tug's speed", w.Body(tug).Velocity().X, 2, 0.02)
	near(t, "the barge's speed", w.Body(barge).Velocity().X, 2, 0.02)
	near(t, "the rope's length", lengthOf(rope), 5, 0.05)
}

func TestARopeDoesNotDragACrateThatFrictionHolds(t *testing.T) {
	w := softWorld(t, gravity)
	w.floor(physics3d.ShapeDef{})
	crate := w.weighing(10, dynamicAt(0, 0.2, 0), geom3d.Box(0.5, 0.2, 0.5))
	w.Body(crate).SetNoSleep(true)
	id, _ := w.soft(must(geom3d.NewRope(geom3d.Vec{X: 0.5, Y: 0.2}, geom3d.Vec{X: 1.5, Y: 0.2}, 11)), physics3d.SoftBodyDef{Stiffness: 400})
	w.anchor(id, 0, crate)
	hand := w.anchor(id, 10, physics3d.BodyID{})
	for step := range 60 {
		hand.SetTarget(geom3d.Pos{X: 1.5 + float64(step+1)/600, Y: 0.2})
		w.run(1)
	}
	w.run(60)
	start := w.Body(crate).Position().X
	w.run(180)
	near(t, "the pull", -hand.Force().X, 40, 5)
	near(t, "the crate's creep", w.Body(crate).Position().X-start, 0, 0.001)
}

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

func TestClothSleepsOnVoxelsAndFallsWhenTheyAreDugAway(t *testing.T) {
	w := softWorld(t, gravity)
	cells := w.Voxels(must(w.CreateVoxels(must(w.CreateBody(physics3d.BodyDef{})), physics3d.VoxelsDef{CellSize: 0.25}, physics3d.ShapeDef{})))
	w.check(cells.Fill(cell(-8, -2, -8), cell(7, -1, 7), 1))
	_, cloth := w.soft(sheet(1, 6), physics3d.SoftBodyDef{Position: geom3d.Pos{Y: 0.8}, Velocity: geom3d.Vec{Y: -100}})
	w.settle(2)
	near(t, "its underside", cloth.Bounds().Min.Y, 0, 0.002)
	w.check(cells.Fill(cell(-4, -1, -4), cell(3, -1, 3), 0))
	w.settle(2)
	near(t, "its underside, in the pit", cloth.Bounds().Min.Y, -0.25, 0.002)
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

func TestACapeStaysOnACharacterThatRuns(t *testing.T) {
	w := softWorld(t, gravity)
	w.floor(physics3d.ShapeDef{})
	hero := w.Character(must(w.CreateCharacter(physics3d.CharacterDef{})))
	mesh := must(geom3d.NewCloth(geom3d.Vec{X: -0.33, Y: 1.5, Z: -0.2}, zAxis.Scale(0.4), yAxis.Neg(), 5, 9))
	id, cape := w.soft(mesh, physics3d.SoftBodyDef{LinearDamping: 2})
	collar := w.anchor(id, 0, hero.Body())
	w.anchor(id, 4, hero.Body())
	w.settleSoftBodies(6)
	for _, speed := range []float32{5, -5} {
		for range 40 {
			hero.SetVelocity(xAxis.Scale(speed))
			w.run(1)
		}
		near(t, "the gap at the collar", cape.Particle(0).Position().Sub(collar.Target()).Len(), 0, 0.005)
		if middle := cape.Particle(12).Position().X - hero.Position().X; middle > -0.3 {
			t.Errorf("at %v m/s, the cape is %v m from the character's middle", speed, middle)
		}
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

func TestASoftBodyWakesWhenWhatActsOnItChanges(t *testing.T) {
	var floor physics3d.BodyID
	floorShape := func(w testWorld) physics3d.Shape { return w.Shape(slices.Collect(w.Body(floor).Shapes())[0]) }
	for name, change := range map[string]func(testWorld){
		"the floor goes":      func(w testWorld) { w.Body(floor).Destroy() },
		"the floor sinks":     func(w testWorld) { w.Body(floor).SetPose(geom3d.Pos{Y: -1.05}, geom3d.Quat{}) },
		"its filter changes":  func(w testWorld) { floorShape(w).SetFilter(physics3d.Filter{Mask: 2}) },
		"it becomes a sensor": func(w testWorld) { floorShape(w).SetSensor(true) },
		"it begins to convey": func(w testWorld) { floorShape(w).SetConveyorVelocity(xAxis) },
		"gravity turns":       func(w testWorld) { w.SetGravity(yAxis) },
		"the wind rises":      func(w testWorld) { w.SetWind(physics3d.Wind{Velocity: yAxis.Scale(9), Drag: 9}) },
		"a blast goes off": func(w testWorld) {
			w.Explode(physics3d.ExplosionDef{Position: geom3d.Pos{Y: -1}, Radius: 3, Impulse: 3})
		},
		"a ball rolls into it": func(w testWorld) {
			w.Body(w.weighing(9, dynamicAt(-1.2, 0.5, 0), geom3d.Sphere{Radius: 0.5})).SetVelocity(xAxis.Scale(4))
		},
		"water floods it": func(w testWorld) {
			must(w.CreateVolume(physics3d.VolumeDef{Bounds: geom3d.Bounds{}.Grow(5), Density: physics.Some(3)}))
		},
	} {
		w := softWorld(t, gravity)
		floor = w.floor(physics3d.ShapeDef{})
		_, jelly := w.soft(jellyCube, physics3d.SoftBodyDef{Position: geom3d.Pos{Y: 0.52}})
		w.settle(2)
		hash, center := w.HashParts().Particles, jelly.Center()
		w.crate(9, 2, 0)
		w.run(5)
		if w.HashParts().Particles != hash {
			t.Errorf("%s: it changed in its sleep", name)
		}
		change(w)
		w.run(20)
		if moved := jelly.Center().Sub(center).Len(); !jelly.Awake() || moved < 0.03 {
			t.Errorf("%s, and the jelly moves by %v m", name, moved)
		}
	}
}

func TestABodySleepsOnClothAndFallsWhenThatGoes(t *testing.T) {
	for name, letGo := range map[string]func(physics3d.SoftBody){
		"destroyed": physics3d.SoftBody.Destroy,
		"filtered":  func(cloth physics3d.SoftBody) { cloth.SetFilter(physics3d.Filter{Mask: 2}) },
		"moved away a particle at a time": func(cloth physics3d.SoftBody) {
			for i, position := range cloth.Positions(nil) {
				cloth.Particle(i).SetPosition(position.Add(xAxis.Scale(9)))
			}
		},
		"unpinned": func(cloth physics3d.SoftBody) {
			for _, pin := range rimOf(9) {
				cloth.Particle(pin).SetPinned(false)
			}
		},
	} {
		w := softWorld(t, gravity)
		_, cloth := w.soft(sheet(2, 9), physics3d.SoftBodyDef{Pins: rimOf(9)})
		crate := w.Body(w.weighing(2, dynamicAt(0, 0.4, 0), geom3d.Box(0.3, 0.3, 0.3)))
		w.settle(6)
		near(t, "the crate's height", crate.Position().Y, 0.25, 0.08)
		letGo(cloth)
		w.run(40)
		if height := crate.Position().Y; height > -1.5 {
			t.Errorf("the cloth is %s, and the crate is at %v", name, height)
		}
	}
}

func TestClothFollowsTheKinematicBodyThatItIsAnchoredTo(t *testing.T) {
	w := softWorld(t, gravity)
	runner := w.add(physics3d.BodyDef{Type: physics3d.Kinematic}, geom3d.Sphere{Radius: 0.3}, physics3d.ShapeDef{})
	id, cape := w.soft(must(geom3d.NewCloth(geom3d.Vec{X: -0.25, Z: -0.1}, zAxis.Scale(0.2), yAxis.Neg(), 3, 8)), physics3d.SoftBodyDef{LinearDamping: 3})
	anchor := w.anchor(id, 0, runner)
	w.anchor(id, 2, runner)
	w.settle(6)
	w.Body(runner).SetVelocity(xAxis.Scale(8))
	w.Body(runner).SetSpin(yAxis)
	w.run(60)
	near(t, "the gap at the anchor", cape.Particle(0).Position().Sub(anchor.Target()).Len(), 0, 0.002)
	near(t, "how far the cape has come", cape.Center().X, 7.5, 0.5)
	w.Body(runner).Destroy()
	if anchor.Valid() || w.Counters().Anchors != 0 {
		t.Error("the anchors outlive their body")
	}
}

func TestAnAnchorGivesWayAtItsMaxForce(t *testing.T) {
	w := softWorld(t, gravity)
	id, jelly := w.soft(jellyCube, physics3d.SoftBodyDef{})
	anchor := w.anchor(id, 62, physics3d.BodyID{})
	anchor.SetMaxForce(4)
	w.run(60)
	near(t, "the speed of its fall", jelly.Velocity().Y, -6, 0.05)
	near(t, "the force", anchor.Force().Y, -4, 0.01)
}

func TestWindDragsClothByTheAreaThatItShows(t *testing.T) {
	// It sinks flat at weight / (drag·area).
	w := softWorld(t, gravity)
	w.SetWind(physics3d.Wind{Drag: 2})
	_, cloth := w.soft(sheet(2, 6), physics3d.SoftBodyDef{})
	w.run(60)
	near(t, "its speed", cloth.Velocity().Y, -1.25, 0.03)

	w = softWorld(t, gravity)
	w.SetWind(physics3d.Wind{Velocity: xAxis.Scale(15), Drag: 2, Gust: 1, GustHertz: 0.05})
	_, flag := w.soft(must(geom3d.NewCloth(geom3d.Vec{}, zAxis, yAxis.Neg(), 5, 5)), physics3d.SoftBodyDef{Pins: []int{0, 4}, Mass: physics.Some(0.2)})
	w.run(120)
	near(t, "how far a flag streams out", flag.Bounds().Max.X, 1, 0.1)
}

func TestASoftBodyFloatsByItsDensityAndDriftsWithTheFlow(t *testing.T) {
	slab := must(geom3d.NewLattice(geom3d.Vec{X: 1, Y: 0.25, Z: 1}, 5, 5, 5))
	for mass, height := range map[float32]float64{1000: 0, 500: 0.125, 10: 0.37} {
		w := softWorld(t, gravity)
		sea := geom3d.Bounds{Min: geom3d.Pos{X: -50, Y: -9, Z: -9}, Max: geom3d.Pos{X: 50, Z: 9}}
		must(w.CreateVolume(physics3d.VolumeDef{Bounds: sea, Density: physics.Some(1000), Flow: xAxis}))
		_, raft := w.soft(slab, physics3d.SoftBodyDef{Position: geom3d.Pos{Y: 0.3}, Mass: physics.Some(mass)})
		w.run(240)
		near(t, fmt.Sprintf("the height of %v kg", mass), raft.Center().Y, height, 0.06)
		near(t, "its drift", raft.Velocity().X, 1, 0.05)
		near(t, "its bobbing", raft.Velocity().Y, 0, 0.05)
	}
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

func TestARayFindsTheFirstSoftBodyFromEitherSide(t *testing.T) {
	w := softWorld(t, gravity)
	cloth, _ := w.soft(sheet(2, 5), physics3d.SoftBodyDef{})
	rope, _ := w.soft(must(geom3d.NewRope(xAxis.Neg(), xAxis, 5)), physics3d.SoftBodyDef{Position: geom3d.Pos{Y: 1}, Filter: physics3d.Filter{Category: 2}})
	cast := func(from geom3d.Pos, down float32, mask uint64, want physics3d.SoftHit) {
		t.Helper()
		got, found := w.CastRaySoft(from, geom3d.Vec{Y: -down}, physics3d.Filter{Mask: mask})
		if found != (want.SoftBody != physics3d.SoftBodyID{}) || got.SoftBody != want.SoftBody || got.Particle != want.Particle ||
			got.Normal.Sub(want.Normal).Len() > 1e-3 || math.Abs(float64(got.Fraction-want.Fraction)) > 1e-5 {
			t.Errorf("from %v it hits %+v, want %+v", from, got, want)
		}
	}
	cast(geom3d.Pos{X: 0.5, Y: 2}, 4, 0, physics3d.SoftHit{SoftBody: rope, Particle: 3, Normal: yAxis, Fraction: 0.245})
	cast(geom3d.Pos{X: 0.5, Y: 2}, 4, 1, physics3d.SoftHit{SoftBody: cloth, Particle: 13, Normal: yAxis, Fraction: 0.5})
	cast(geom3d.Pos{X: 0.5, Y: -1}, -4, 0, physics3d.SoftHit{SoftBody: cloth, Particle: 13, Normal: yAxis.Neg(), Fraction: 0.25})
	cast(geom3d.Pos{X: 1.1, Y: 2}, 4, 0, physics3d.SoftHit{})
	cast(geom3d.Pos{X: 0.5, Y: 2}, 0.9, 0, physics3d.SoftHit{})
}

func TestDestroyingASoftBodyLeavesTheOthersAsTheyWere(t *testing.T) {
	run := func(withFirst bool) []geom3d.Pos {
		w := softWorld(t, gravity)
		_, first := w.soft(jellyCube, physics3d.SoftBodyDef{Position: geom3d.Pos{X: 9}})
		id, rope := w.soft(must(geom3d.NewRope(geom3d.Vec{}, xAxis, 9)), physics3d.SoftBodyDef{})
		w.anchor(id, 0, physics3d.BodyID{})
		w.run(10)
		if !withFirst {
			first.Destroy()
			w.soft(sheet(1, 4), physics3d.SoftBodyDef{Position: geom3d.Pos{X: 9}, Pins: []int{3}})
		}
		w.run(10)
		return rope.Positions(nil)
	}
	if with, without := run(true), run(false); !slices.Equal(with, without) || with[8].Y > -0.3 {
		t.Errorf("the rope is at %v, and at %v once the jelly has gone", with, without)
	}
}

func TestABadCallOnASoftBodyIsRefusedWithItsCause(t *testing.T) {
	w := softWorld(t, gravity)
	id, jelly := w.soft(jellyCube, physics3d.SoftBodyDef{})
	onCrate, onWorld := w.anchor(id, 0, w.crate(0, 0, 0)), w.anchor(id, 1, physics3d.BodyID{})
	create := func(mesh geom3d.SoftMesh, def physics3d.SoftBodyDef) error {
		_, err := w.CreateSoftBody(mesh, def)
		return err
	}
	misuse := func(call func()) error {
		call()
		return w.LastMisuse()
	}
	hash := w.Hash()
	_, noParticle := w.CreateAnchor(physics3d.AnchorDef{SoftBody: id, Particle: -1})
	_, noBody := w.CreateAnchor(physics3d.AnchorDef{SoftBody: id, Body: physics3d.BodyIDOf(7<<32 | 3)})
	for _, c := range []struct {
		err, kind error
		cause     string
	}{
		{create(geom3d.SoftMesh{}, physics3d.SoftBodyDef{}), physics.ErrInvalid, "no soft mesh"},
		{create(jellyCube, physics3d.SoftBodyDef{Pins: []int{0, 125}}), physics.ErrInvalid, "pin 125"},
		{create(sheet(1, 3), physics3d.SoftBodyDef{Pressure: 1}), physics.ErrInvalid, "closed cloth"},
		{create(sheet(1, 40), physics3d.SoftBodyDef{}), physics.ErrCapacity, "Capacity.Particles is 1500, and 1725"},
		{noParticle, physics.ErrInvalid, "0 to 124, and not -1"},
		{noBody, physics.ErrInvalid, "body 3"},
		{misuse(func() { jelly.Particle(125).SetPinned(true) }), physics.ErrInvalid, "and not 125"},
		{misuse(func() { jelly.SetPressure(1) }), physics.ErrInvalid, "closed cloth"},
		{misuse(func() { onCrate.SetTarget(geom3d.Pos{X: 1}) }), physics.ErrInvalid, "no target"},
		{misuse(func() { onWorld.SetPoint(xAxis) }), physics.ErrInvalid, "no point"},
		{misuse(func() { w.SetSoftSubsteps(17) }), physics.ErrInvalid, "softSubsteps"},
	} {
		if !errors.Is(c.err, c.kind) || !strings.Contains(c.err.Error(), c.cause) {
			t.Errorf("the error is %v, want %v that says %q", c.err, c.kind, c.cause)
		}
	}
	if w.Hash() != hash {
		t.Error("a refusal changed the world")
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
