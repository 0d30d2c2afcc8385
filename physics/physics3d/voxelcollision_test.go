package physics3d_test

import (
	"math"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// sliders returns ways to make a body whose lowest point is at y = 0.
func sliders(w testWorld) map[string]func(physics3d.BodyDef) physics3d.Body {
	convex := func(shape geom3d.Shape, height float64) func(physics3d.BodyDef) physics3d.Body {
		return func(def physics3d.BodyDef) physics3d.Body {
			def.Position.Y = height
			return w.Body(w.add(def, shape, slippery))
		}
	}
	return map[string]func(physics3d.BodyDef) physics3d.Body{
		"box":             convex(unitCube, 0.5),
		"small box":       convex(geom3d.Box(0.1, 0.1, 0.1), 0.1),
		"slab":            convex(geom3d.Box(2.5, 0.2, 2.5), 0.2),
		"ball":            convex(geom3d.Sphere{Radius: 0.3}, 0.3),
		"large ball":      convex(geom3d.Sphere{Radius: 2.5}, 2.5),
		"capsule":         convex(geom3d.Capsule{A: xAxis.Neg(), B: xAxis, Radius: 0.3}, 0.3),
		"upright capsule": convex(geom3d.Capsule{B: yAxis, Radius: 0.3}, 0.3),
		"fragment": func(def physics3d.BodyDef) physics3d.Body {
			return w.grid(def, quarterCells, slippery).block(cell(-10, 0, -3), 20, 2, 6).block(cell(-2, 2, -1), 3, 2, 2).body
		},
	}
}

func TestShapesSlideOverChunksWithoutCatching(t *testing.T) {
	w := withVoxels(t, gravity)
	floor := w.grid(physics3d.BodyDef{}, quarterCells, slippery).block(cell(-32, -3, -32), 160, 3, 96)
	// Hollows under the top layer, and payloads in it, cut the floor up in more ways than its chunks do.
	for x := -32; x < 128; x += 5 {
		floor.Clear(cell(x, -3, x/3), cell(x+1, -2, x/3+7))
		w.check(floor.Fill(cell(x, -1, -32), cell(x, -1, 63), 2))
	}
	start := w.snapshot()
	for name, add := range sliders(w) {
		for _, velocity := range []geom3d.Vec{{X: 3}, {X: 8, Z: 3}, {X: 12}} {
			w.check(w.Restore(start))
			body := add(physics3d.BodyDef{Type: physics3d.Dynamic, Rotation: geom3d.AxisAngle(yAxis, velocity.Z/5)})
			w.run(20)
			rest := body.Position().Y
			body.SetVelocity(velocity)
			hop := 0.0
			for range 120 {
				w.run(1)
				hop = max(hop, math.Abs(body.Position().Y-rest))
			}
			if kept := body.Velocity().Dot(velocity) / velocity.Dot(velocity); kept < 0.99 || hop >= 0.01 || body.Position().X < 1.98*float64(velocity.X) {
				t.Errorf("a %s at %v keeps %v of its speed, hops %v m, and ends at %v", name, velocity, kept, hop, body.Position())
			}
		}
	}
}

// grounds returns ways to make each kind of ground, with its top at y = 0.
func grounds(w testWorld) map[string]func() {
	shape := func(s geom3d.Shape) func() {
		return func() { w.add(physics3d.BodyDef{}, s, physics3d.ShapeDef{}) }
	}
	return map[string]func(){
		"thin box":     shape(geom3d.Box(20, 0.01, 20).At(geom3d.Vec{Y: -0.01}, geom3d.Quat{})),
		"plane":        shape(geom3d.Plane{}),
		"mesh":         shape(gridMesh(20, 2, level)),
		"height field": shape(must(geom3d.NewHeightField(make([]float32, 21*21), 21, 2)).At(geom3d.Vec{X: -20, Z: -20}, geom3d.Quat{})),
		"grid":         func() { w.staticGrid().block(cell(-80, -1, -80), 160, 1, 160) },
	}
}

func TestFragmentsStackAndSleepOnEveryKindOfGround(t *testing.T) {
	w := withVoxels(t, gravity)
	start := w.snapshot()
	for name, lay := range grounds(w) {
		w.check(w.Restore(start))
		lay()
		// A table stands on its legs. A cup is on it, with a ball inside, and a stool is under it.
		table := w.grid(dynamicAt(0, 0.1, 0), quarterCells, physics3d.ShapeDef{}).block(cell(-10, 4, -5), 20, 1, 10)
		for _, leg := range []geom3d.Cell{cell(-10, 0, -5), cell(9, 0, -5), cell(-10, 0, 4), cell(9, 0, 4)} {
			table.block(leg, 1, 4, 1)
		}
		turned := dynamicAt(0.3, 1.5, 0)
		turned.Rotation = geom3d.AxisAngle(yAxis, 0.5)
		cup := w.grid(turned, quarterCells, physics3d.ShapeDef{}).block(cell(-2, 0, -2), 4, 3, 4)
		cup.Clear(cell(-1, 1, -1), cell(0, 2, 0))
		ball := w.Body(w.add(dynamicAt(0.3, 2.5, 0), geom3d.Sphere{Radius: 0.2}, physics3d.ShapeDef{RollingResistance: 0.1}))
		stool := w.grid(dynamicAt(0, 0.05, 0), quarterCells, physics3d.ShapeDef{}).block(cell(0, 0, 0), 2, 2, 2)
		w.run(150)
		for i, body := range []physics3d.Body{table.body, cup.body, ball, stool.body} {
			if want := []float64{0, 1.25, 1.7, 0}[i]; math.Abs(body.Position().Y-want) > 0.01 || body.Awake() {
				t.Errorf("on a %s, body %d is at %v and not at a height of %v, or is awake: %v", name, i, body.Position(), want, body.Awake())
			}
		}
	}
}

func TestNothingFastPassesAThinWallOfVoxelsAndNoFragmentPassesAnyGround(t *testing.T) {
	w := withVoxels(t, geom3d.Vec{})
	start := w.snapshot()
	for groundName, lay := range grounds(w) {
		for name, add := range sliders(w) {
			if groundName != "grid" && name != "fragment" {
				continue
			}
			for try := range 6 {
				w.check(w.Restore(start))
				lay()
				body := add(physics3d.BodyDef{Type: physics3d.Dynamic, Bullet: try%2 == 0})
				body.SetPose(geom3d.Pos{X: 0.3 * float64(try), Y: 7 + 0.7*float64(try)}, geom3d.AxisAngle(geom3d.Vec{X: 1, Z: 2}, float32(try)))
				body.SetVelocity(geom3d.Vec{X: 5, Y: -300})
				body.SetSpin(geom3d.Vec{X: 9, Z: float32(5 * try)})
				for range 6 {
					w.run(1)
					if at := body.Center(); at.Y < 0 && max(math.Abs(at.X), math.Abs(at.Z)) < 17 {
						t.Fatalf("try %d: a %s has passed a %s, and is at %v", try, name, groundName, at)
					}
				}
			}
		}
	}
}

func TestAHitAndAContactNameTheCellsOfBothGrids(t *testing.T) {
	w := withVoxels(t, gravity)
	floor := w.staticGrid().block(cell(-8, -1, -8), 16, 1, 16)
	w.check(floor.Set(cell(2, 0, -3), 7)) // a stud
	lid := w.grid(dynamicAt(0.625, 1, -0.625), physics3d.VoxelsDef{CellSize: 0.1}, physics3d.ShapeDef{})
	w.check(lid.Set(cell(0, 4, 0), 9))
	var hits []physics3d.HitEvent
	for range 60 {
		w.run(1)
		hits = slices.AppendSeq(hits, w.ContactHits())
	}
	stud, tip := physics3d.Voxel{Cell: cell(2, 0, -3), Payload: 7}, physics3d.Voxel{Cell: cell(0, 4, 0), Payload: 9}
	if len(hits) != 1 || hits[0].VoxelA != stud || hits[0].VoxelB != tip || hits[0].Triangle != -1 {
		t.Errorf("the hits are %+v", hits)
	}
	if contacts := lid.body.Contacts(nil); len(contacts) != 1 || contacts[0].VoxelA != stud || contacts[0].VoxelB != tip {
		t.Errorf("the contacts are %+v", contacts)
	}
}

func TestSensorsSeeCellsAndNotTheHollowsBetweenThem(t *testing.T) {
	sensor := physics3d.ShapeDef{Sensor: true}
	ring := func(g testGrid) testGrid {
		g.block(cell(-8, 0, -8), 16, 1, 16).Clear(cell(-4, 0, -4), cell(3, 0, 3))
		return g
	}
	for _, speed := range []float32{3, 300} {
		for _, x := range []float64{0, 1.5} {
			for name, build := range map[string]func(testWorld) physics3d.Body{
				"a ball through a ring": func(w testWorld) physics3d.Body {
					ring(w.grid(physics3d.BodyDef{}, quarterCells, sensor))
					return w.Body(w.add(dynamicAt(x, 1.2, 0), geom3d.Sphere{Radius: 0.2}, physics3d.ShapeDef{}))
				},
				"a ring over a ball": func(w testWorld) physics3d.Body {
					w.add(staticAt(x, 0, 0), geom3d.Sphere{Radius: 0.2}, sensor)
					return ring(w.grid(dynamicAt(0, 1.2, 0), quarterCells, physics3d.ShapeDef{})).body
				},
				"a ring over a mesh": func(w testWorld) physics3d.Body {
					w.add(staticAt(x, 0, 0), gridMesh(1, 0.4, level), sensor)
					return ring(w.grid(dynamicAt(0, 1.2, 0), quarterCells, physics3d.ShapeDef{})).body
				},
				"a cell through a ring": func(w testWorld) physics3d.Body {
					ring(w.grid(physics3d.BodyDef{}, quarterCells, sensor))
					return w.grid(dynamicAt(x, 1.2, 0), quarterCells, physics3d.ShapeDef{}).block(cell(0, 0, 0), 1, 1, 1).body
				},
			} {
				w := newTestWorld(t, physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 2, Chunks: 8}})
				build(w).SetVelocity(geom3d.Vec{Y: -speed})
				begins, ends := 0, 0
				for range 60 {
					w.run(1)
					begins += len(slices.Collect(w.SensorBegins()))
					ends += len(slices.Collect(w.SensorEnds()))
				}
				if want := int(x); begins != want || ends != want {
					t.Errorf("%s, %v m off its middle, at %v m/s: %d begins and %d ends, want %d", name, x, speed, begins, ends, want)
				}
			}
		}
	}
}

func TestACarDrivesSmoothlyOverChunksAndWakesWhenTheyAreDugAway(t *testing.T) {
	w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Capacity: physics3d.Capacity{Bodies: 4, Vehicles: 1, Chunks: 80}})
	road := w.staticGrid().block(cell(-20, -4, -20), 200, 4, 40)
	car := w.vehicle(dynamicAt(0, rideHeight, 0), carDef())
	w.run(120)
	road.Clear(cell(-20, -1, -20), cell(-18, -1, -18))
	if car.body.Awake() {
		t.Fatal("the car has not slept, or a far edit has woken it")
	}
	road.Clear(cell(-20, -1, -20), cell(179, -1, 19))
	w.run(180)
	car.body.SetVelocity(geom3d.Vec{X: 10})
	for range 120 {
		w.run(1)
		if height := car.body.Position().Y + quarter; math.Abs(height-rideHeight) > 0.02 {
			t.Fatalf("the car is %v m over the new road, at %v", height, car.body.Position())
		}
	}
	if car.body.Position().X < 12 {
		t.Errorf("it has rolled only to %v", car.body.Position())
	}
}
