package physics3d_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/fpflags"
	"github.com/retrace/retrace/physics/internal/enginetest"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestTheContract(t *testing.T) { enginetest.Run(t, subject()) }

func subject() enginetest.Subject {
	return enginetest.Subject{
		Samples: []func(testing.TB) physics.AnyWorld{
			func(t testing.TB) physics.AnyWorld { return sampleWorld(t).World },
			func(t testing.TB) physics.AnyWorld { return voxelSample(t).World },
			func(t testing.TB) physics.AnyWorld { return characterSample(t).World },
		},
		Crowd: func(t testing.TB, workers int) physics.AnyWorld { return crowdWorld(t, workers).World },
		Walk:  func(t testing.TB, seed uint64) physics.AnyWorld { return startWalk(t, seed).World },
		Calls: func(t testing.TB, w physics.AnyWorld, seed uint64) {
			walk := walker{testWorld: testWorld{w.(*physics3d.World), t}, seed: seed}
			walk.makeCalls()
		},
		Walks: *walks,
		Nudge: func(w physics.AnyWorld) { w.(*physics3d.World).SetGravity(geom3d.Vec{X: 9}) },
		Read:  func(w physics.AnyWorld) int { return readEverything(w.(*physics3d.World), new(readBuffers)) },
	}
}

// These are the slots of some of the sample world's bodies, and of their shapes.
const (
	samplePit    = iota // a static mesh
	sampleLodger        // a ball that touches its four faces
	sampleField         // a static height field
	samplePlane
	sampleCrate   // on the plane
	sampleHull    // on the crate
	sampleSensor  // around the crate
	sampleSleeper // a capsule
)

// sampleWorld builds a small world with every kind of shape and rows in every table, but for voxels, and with dead slots.
func sampleWorld(t testing.TB) testWorld {
	capacity := physics3d.Capacity{Bodies: 12, Shapes: 16, Contacts: 28, Joints: 4, Geometries: 8, GameBytes: 96}
	w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Capacity: withSoftRoom(capacity)})
	var plain physics3d.ShapeDef
	w.add(staticAt(0, 1, 0), walkMeshes[0], plain)
	lodger := w.add(dynamicAt(0, 1.52, 0), geom3d.Sphere{Radius: 0.3}, physics3d.ShapeDef{Restitution: 0.5, RollingResistance: 0.1})
	w.add(staticAt(-3, 0, 0), walkFields[0], plain)
	w.add(staticAt(0, 0, 0), geom3d.Plane{}, physics3d.ShapeDef{ConveyorVelocity: xAxis})
	crate := w.crate(3, 0.5, 0)
	hull := w.add(dynamicAt(3, 1, 0), walkHulls[0], plain)
	w.add(staticAt(3, 0, 0), geom3d.Sphere{Radius: 0.6}, physics3d.ShapeDef{Sensor: true})
	w.add(physics3d.BodyDef{Type: physics3d.Dynamic, Position: geom3d.Pos{Y: 3}, Asleep: true}, geom3d.Capsule{B: xAxis, Radius: 0.2}, plain)
	w.tie(lodger, hull, 0)
	w.Body(lodger).SetVelocity(geom3d.Vec{Y: -2}) // makes a hit event

	doomed := w.add(dynamicAt(6, 0.3, 0), geom3d.Sphere{Radius: 0.3}, plain)
	w.add(dynamicAt(-2.9, 0.6, 0), geom3d.Sphere{Radius: 0.3}, plain)
	w.tie(crate, doomed, 0.001) // makes a break event
	w.Body(doomed).ApplyForce(geom3d.Vec{X: 5})
	w.addCrushedCharacter(crate)
	game, err := physics3d.GameOf[walkState](w.World)
	w.check(errors.Join(err, w.SetGameData([]byte("data"))))
	state := walkState{Frames: 7, Last: hull}
	state.Recent.Append(hull)
	game.Set(state)
	w.addSampleWater()
	w.addSampleVehicles(crate, hull)
	w.addSampleSoftBodies(hull)
	w.run(1)
	w.Body(doomed).Destroy()
	return w
}

// walkedSamples returns the sample world as it is built, and after walks of four lengths. The sample of voxels comes last.
func walkedSamples(t testing.TB) (all []physics.AnyWorld) {
	for seed := range uint64(5) {
		w := walker{testWorld: sampleWorld(t), seed: seed}
		w.frames(15 * int(seed))
		all = append(all, w.World)
	}
	return append(all, voxelSample(t).World, characterSample(t).World)
}

var crowdGround = eggCrate(25, 0.6)

// crowdWorld has enough of everything for the workers to share each stage of a step. Its bodies begin and
// cease to touch a height field all the time.
func crowdWorld(t testing.TB, workers int) testWorld {
	const side, layers = 20, 2
	capacity := physics3d.Capacity{Bodies: 820, Shapes: 820, Contacts: 9000, Geometries: 5, GameBytes: 96, Particles: crowdParticles}
	w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Workers: workers, Capacity: capacity})
	previous := w.add(physics3d.BodyDef{}, crowdGround, physics3d.ShapeDef{})
	ball := geom3d.Sphere{Radius: 0.25}
	shapes := []geom3d.Shape{ball, geom3d.Box(0.2, 0.25, 0.15), ball, geom3d.Capsule{B: geom3d.Vec{Z: 0.1}, Radius: 0.2}, ball, walkHulls[0], ball}
	for i := range side * side * layers {
		column, row, layer := i%side, i/side%side, i/side/side
		def := dynamicAt(float64(column*52-500)/100, float64(80+layer*50)/100, float64(row*52-500)/100)
		def.Velocity = geom3d.Vec{X: float32(i%7 - 3), Y: float32(-2 - i%5*2)}
		def.Bullet = i%97 == 0
		id := w.add(def, shapes[i%len(shapes)], physics3d.ShapeDef{Restitution: float32(i%2) / 4, RollingResistance: float32(i%3) / 8})
		if column%4 != 0 {
			w.tie(previous, id, 0)
		}
		previous = id
	}
	w.volume(physics3d.VolumeDef{Bounds: boundsOf(-9, -1, -9, 0, 1.2, 9), Flow: zAxis})
	w.addCrowdSoftBodies()
	return w
}

// readBuffers is what reads append to.
type readBuffers struct {
	contacts []physics3d.Contact
	joints   []physics3d.JointID
	shapes   []physics3d.ShapeID
	hits     []physics3d.CastHit
}

// readEverything runs getters, lists and queries, and returns a number that follows from their answers.
func readEverything(w *physics3d.World, buffers *readBuffers) (count int) {
	for id := range w.Bodies() {
		body := w.Body(id)
		buffers.contacts = body.Contacts(buffers.contacts[:0])
		buffers.joints = body.Joints(buffers.joints[:0])
		count += len(buffers.contacts) + len(buffers.joints)
		for shape := range body.Shapes() {
			if w.Shape(shape).Bounds().ContainsPoint(body.Center()) {
				count++
			}
		}
	}
	for hit := range w.ContactHits() {
		count += hit.Triangle
	}
	count += readCharacters(w)
	for range w.BodyMoves() {
		count++
	}
	return count + readWaterAndWind(w) + readVehicles(w) + readSoftBodies(w) + w.Counters().Touching + askEveryQuery(w, buffers)
}

// probe is the shape that [askEveryQuery] asks with.
var probe geom3d.Shape = geom3d.Capsule{B: xAxis, Radius: 0.3}

func askEveryQuery(w *physics3d.World, b *readBuffers) int {
	var all physics3d.Filter
	above, down := geom3d.Pos{X: 0.1, Y: 6}, geom3d.Vec{X: 1, Y: -9}
	middle := geom3d.Pos{Y: 1.4}
	b.shapes = w.OverlapBounds(geom3d.Bounds{Max: above}, all, b.shapes[:0])
	b.shapes = w.OverlapPoint(middle, all, b.shapes)
	b.shapes = w.OverlapShape(probe, geom3d.Pose{Position: middle}, all, b.shapes)
	b.hits = w.CastRayAll(above, down, all, b.hits[:0])
	if hit, found := w.CastShape(probe, geom3d.Pose{Position: above}, down, all); found {
		b.hits = append(b.hits, hit)
	}
	nearest, _ := w.ClosestPoint(middle, 2, all)
	return len(b.shapes) + len(b.hits) + nearest.Shape.Index()
}

// reopened returns a fresh world in the state of a snapshot.
func reopened(t testing.TB, data []byte) testWorld {
	t.Helper()
	w, err := physics3d.NewWorldFromSnapshot(data, physics3d.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return testWorld{w, t}
}

// checkStepsLikeACopy checks that a world is like any other, whatever its past: it validates,
// answers queries, and steps as a fresh copy of it does, without overflow.
func (w testWorld) checkStepsLikeACopy(steps int) {
	w.t.Helper()
	twin := reopened(w.t, w.snapshot())
	for range steps {
		raised := fpflags.During(func() {
			readEverything(w.World, new(readBuffers))
			_ = w.Step(dt, 4) // it may run out of contacts
		})
		_ = twin.Step(dt, 4)
		differing := w.HashParts().Diff(twin.HashParts())
		if err := w.Validate(); err != nil || raised != "" || differing != 0 {
			w.t.Fatalf("step %d raises %q, validates with %v, and differs from a copy's in %q", w.StepCount(), raised, err, differing)
		}
	}
}

// A walk that met none of these would hold the engine to little.
func TestTheWalksReachChainsOfContactsAndOverflow(t *testing.T) {
	var chains, fullSteps, fullGeometries int
	for seed := range uint64(3) {
		w := startWalk(t, seed)
		for range 200 {
			w.frames(1)
			for id := range w.Bodies() {
				contacts := w.Body(id).Contacts(nil)
				pairs := slices.CompactFunc(slices.Clone(contacts), func(a, b physics3d.Contact) bool { return a.ShapeA == b.ShapeA && a.ShapeB == b.ShapeB })
				chains += len(contacts) - len(pairs)
			}
			if w.Counters().Contacts == w.Capacity().Contacts {
				fullSteps++
			}
			if w.Counters().Geometries == w.Capacity().Geometries {
				fullGeometries++
			}
		}
	}
	t.Logf("%d followers, %d steps full of contacts and %d full of geometry", chains, fullSteps, fullGeometries)
	if chains < 150 || fullSteps < 20 || fullGeometries < 20 {
		t.Error("that is too few")
	}
}
