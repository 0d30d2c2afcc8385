package physics3d_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

var noRotation = geom3d.NoRot()

// thinFloors are 40 m square about the origin, with their tops at y = 0.
func thinFloors() map[string]geom3d.Shape {
	return map[string]geom3d.Shape{
		"a mesh":         gridMesh(40, 1, level),
		"a height field": must(geom3d.NewHeightField(make([]float32, 41*41), 41, 1)).At(geom3d.Vec{X: -20, Z: -20}, noRotation),
		"a thin box":     geom3d.Box(20, 0.01, 20).At(geom3d.Vec{Y: -0.01}, noRotation),
	}
}

// smallShapes are at most 0.3 m from their centers.
func smallShapes() map[string]geom3d.Shape {
	return map[string]geom3d.Shape{
		"a capsule": geom3d.Capsule{A: geom3d.Vec{Y: -0.2}, B: geom3d.Vec{Y: 0.2}, Radius: 0.1},
		"a ball":    geom3d.Sphere{Radius: 0.1},
		"a pellet":  geom3d.Sphere{Radius: 0.01},
		"a post":    geom3d.Box(0.05, 0.25, 0.05),
		"a plank":   geom3d.Box(0.2, 0.02, 0.2),
		"a sheet":   geom3d.Box(0.2, 0.002, 0.2),
		"a drum":    must(geom3d.NewCylinder(0.2, 0.2, 12)),
	}
}

func kinematicAtHeight(y float64) physics3d.BodyDef {
	return physics3d.BodyDef{Type: physics3d.Kinematic, Position: geom3d.Pos{Y: y}}
}

// runAbove steps the world, and fails if a body's center gets under the top of a thin floor.
func (w testWorld) runAbove(floor, body physics3d.Body, steps int) {
	w.t.Helper()
	for range steps {
		w.run(1)
		if at := floor.Pose().ToLocal(body.Center()); at.Y < 0 && max(at.X, -at.X, at.Z, -at.Z) < 19.5 {
			w.t.Fatalf("after step %d it is at %v from the floor", w.StepCount(), at)
		} else if at.Y < 0 {
			return // It has gone over the rim.
		}
	}
}

func TestNothingIsPressedThroughAThinFloor(t *testing.T) {
	presses := map[string]func(w testWorld, floor physics3d.Body, id physics3d.BodyID){
		"a falling weight": func(w testWorld, floor physics3d.Body, id physics3d.BodyID) {
			def := dynamicAt(0, 2, 0)
			def.Velocity = yAxis.Scale(-12)
			w.add(def, geom3d.Box(1, 1, 1), physics3d.ShapeDef{Density: physics.Some(100)})
			w.runAbove(floor, w.Body(id), 60)
		},
		"a kinematic press": func(w testWorld, floor physics3d.Body, id physics3d.BodyID) {
			def := kinematicAtHeight(1.2)
			def.Velocity = yAxis.Neg()
			press := w.Body(w.add(def, geom3d.Box(2, 0.5, 2), physics3d.ShapeDef{}))
			w.runAbove(floor, w.Body(id), 55)
			press.Destroy()
			w.runAbove(floor, w.Body(id), 30)
		},
		"a rod": func(w testWorld, floor physics3d.Body, id physics3d.BodyID) {
			def := kinematicAtHeight(-1)
			def.Velocity = yAxis.Scale(-0.5)
			must(w.CreateJoint(physics3d.DistanceDef{A: must(w.CreateBody(def)), B: id}))
			w.runAbove(floor, w.Body(id), 60)
		},
	}
	for floorName, floorShape := range thinFloors() {
		for _, floorType := range []physics3d.BodyType{physics3d.Static, physics3d.Kinematic} {
			if floorType == physics3d.Kinematic && floorName == "a thin box" {
				continue
			}
			for name, shape := range smallShapes() {
				for pressName, press := range presses {
					t.Run(fmt.Sprint(name, " on ", floorName, ", ", floorType, ", by ", pressName), func(t *testing.T) {
						for place := range 4 {
							w := onEarth(t)
							floor := w.Body(w.add(physics3d.BodyDef{Type: floorType}, floorShape, physics3d.ShapeDef{}))
							body := w.add(dynamicAt(0.07*float64(place), 0.3, 0.03*float64(place)), shape, physics3d.ShapeDef{})
							w.runAbove(floor, w.Body(body), 20)
							press(w, floor, body)
						}
					})
				}
			}
		}
	}
}

func TestNothingIsPressedThroughRoughGround(t *testing.T) {
	const groundCategory = 2
	ground := gridMesh(60, 0.2, func(x, z float32) float32 {
		return float32(0.15 * math.Sin(float64(7*x)) * math.Cos(float64(5*z)))
	})
	for name, shape := range smallShapes() {
		for place := range 6 {
			w := onEarth(t)
			w.add(staticAt(0, 0, 0), ground, physics3d.ShapeDef{Filter: physics3d.Filter{Category: groundCategory}})
			body := w.Body(w.add(dynamicAt(0.17*float64(place), 0.5, 0.11*float64(place)), shape, physics3d.ShapeDef{}))
			def := kinematicAtHeight(1.5)
			def.Velocity = geom3d.Vec{X: 0.2 * float32(place), Y: -1}
			w.add(def, geom3d.Box(3, 0.5, 3), physics3d.ShapeDef{})
			for range 90 {
				w.run(1)
				at := body.Center()
				above := at.Add(yAxis.Scale(5))
				if hit, isUnder := w.CastRay(above, yAxis.Scale(-5), physics3d.Filter{Mask: groundCategory}); isUnder {
					t.Fatalf("%s from place %d is at %v, under the ground at %v", name, place, at, hit.Point)
				}
			}
		}
	}
}

func TestAPressedBodyStillSlidesAndTurns(t *testing.T) {
	for name, floor := range thinFloors() {
		w := onEarth(t)
		w.add(physics3d.BodyDef{}, floor, slippery)
		def := dynamicAt(0, 0.002, 0.3)
		def.GravityScale = physics.Some(100)
		def.Velocity = xAxis
		def.Spin = yAxis
		def.LockSpinX = true
		def.LockSpinZ = true
		sheet := w.Body(w.add(def, geom3d.Box(0.2, 0.002, 0.2), slippery))
		w.run(120)
		near(t, "its way over "+name, sheet.Position().X, 2, 0.05)
		near(t, "its turn", sheet.Rotation().Angle(), 2, 0.05)
		near(t, "its height", sheet.Position().Y, 0.001, 0.001)
	}
}

func TestAKinematicSurfaceHoldsWhatFallsOnIt(t *testing.T) {
	motions := map[string]physics3d.BodyDef{
		"at rest": {},
		"rising":  {Velocity: yAxis.Scale(20)},
		"sailing": {Velocity: xAxis.Scale(10), Spin: yAxis.Scale(2)},
		"tipping": {Spin: zAxis.Scale(3)},
	}
	for floorName, floorShape := range thinFloors() {
		if floorName == "a thin box" {
			continue
		}
		for motionName, floorDef := range motions {
			for name, shape := range smallShapes() {
				t.Run(name+" on "+floorName+" "+motionName, func(t *testing.T) {
					for i, speed := range []float32{0, 3, 3.5, 10, 100, 300} {
						w := onEarth(t)
						floorDef.Type = physics3d.Kinematic
						floor := w.Body(w.add(floorDef, floorShape, physics3d.ShapeDef{}))
						def := dynamicAt(5, 0.5+0.13*float64(i), 0.1)
						def.Velocity = yAxis.Scale(-speed)
						def.Spin = geom3d.Vec{X: 0.3, Z: 0.1}.Scale(speed)
						w.runAbove(floor, w.Body(w.add(def, shape, physics3d.ShapeDef{})), 30)
					}
				})
			}
		}
	}
}

func TestEachOfManyKinematicSurfacesHoldsWhatFallsOnIt(t *testing.T) {
	tile := gridMesh(2, 1, level)
	for _, count := range []int{1, 30} {
		for _, rise := range []float32{0, 40} {
			w := onEarth(t)
			var decks []physics3d.Body
			for i := range count {
				def := physics3d.BodyDef{Type: physics3d.Kinematic, Position: geom3d.Pos{X: float64(5 * i)}, Asleep: true}
				decks = append(decks, w.Body(w.add(def, tile, physics3d.ShapeDef{})))
			}
			for _, deck := range decks {
				def := dynamicAt(deck.Position().X, 3, 0.1)
				def.Velocity = yAxis.Scale(rise - 40)
				ball := w.Body(w.add(def, geom3d.Sphere{Radius: 0.05}, physics3d.ShapeDef{}))
				if rise > 0 {
					deck.SetVelocity(yAxis.Scale(rise))
				} else if deck.Awake() {
					t.Fatal("the deck is awake")
				}
				w.runAbove(deck, ball, 10)
				ball.Destroy()
				deck.SetVelocity(geom3d.Vec{})
			}
		}
	}
}

func TestAKinematicSurfaceWakesOnlyWhatItIsAboutToStrike(t *testing.T) {
	for _, motion := range []physics3d.BodyDef{{Velocity: yAxis.Scale(50)}, {Spin: zAxis.Scale(10)}} {
		w := newTestWorld(t, physics3d.WorldDef{})
		bat := w.Body(w.add(kinematicAtHeight(0), gridMesh(40, 1, level), physics3d.ShapeDef{}))
		ball := w.Body(w.add(dynamicAt(5, 2.1, 0), geom3d.Sphere{Radius: 0.05}, physics3d.ShapeDef{}))
		spared := w.Body(w.add(dynamicAt(5, 2.1, 20.1), geom3d.Sphere{Radius: 0.05}, physics3d.ShapeDef{}))
		w.run(40)
		if ball.Awake() {
			t.Fatal("the ball has not fallen asleep")
		}
		bat.SetVelocity(motion.Velocity)
		bat.SetSpin(motion.Spin)
		w.runAbove(bat, ball, 10)
		if speed := ball.Velocity().Len(); speed < 45 || spared.Awake() {
			t.Errorf("the ball has a speed of %v, and the one beside the bat is awake: %v", speed, spared.Awake())
		}
	}
}

func TestATurningDrumOfTrianglesKeepsItsLoad(t *testing.T) {
	// The drum is a cube whose faces look inward.
	var vertices []geom3d.Vec
	for i := range 8 {
		vertices = append(vertices, geom3d.Vec{X: float32(i&1*2 - 1), Y: float32(i&2 - 1), Z: float32(i&4/2 - 1)}.Scale(2))
	}
	var indices []uint32
	for _, face := range [][4]uint32{{1, 3, 7, 5}, {0, 4, 6, 2}, {2, 6, 7, 3}, {0, 1, 5, 4}, {4, 5, 7, 6}, {0, 2, 3, 1}} {
		indices = append(indices, face[0], face[2], face[1], face[0], face[3], face[2])
	}
	for _, spin := range []float32{1, 5, 30} {
		w := onEarth(t)
		def := kinematicAtHeight(0)
		def.Spin = geom3d.Vec{X: 0.2, Z: 1}.Scale(spin)
		drum := w.Body(w.add(def, must(geom3d.NewMesh(vertices, indices)), physics3d.ShapeDef{}))
		var load []physics3d.Body
		for i := range 18 {
			shape := []geom3d.Shape{geom3d.Box(0.3, 0.01, 0.2), geom3d.Sphere{Radius: 0.02}, geom3d.Box(0.3, 0.3, 0.3)}[i%3]
			load = append(load, w.Body(w.add(dynamicAt(float64(i%3-1), float64(i/3%3-1), float64(i/9)-0.5), shape, physics3d.ShapeDef{})))
		}
		for range 240 {
			w.run(1)
			for i, body := range load {
				if at := drum.Pose().ToLocal(body.Center()); max(at.X, -at.X, at.Y, -at.Y, at.Z, -at.Z) > 2 {
					t.Fatalf("at %v rad/s, body %d is at %v after step %d", spin, i, at, w.StepCount())
				}
			}
		}
	}
}

func TestAStaticFloorWinsOverAKinematicSurface(t *testing.T) {
	for _, speed := range []float32{1, 30} {
		for name, shape := range smallShapes() {
			t.Run(name, func(t *testing.T) {
				w := onEarth(t)
				floor := w.Body(w.add(physics3d.BodyDef{}, gridMesh(40, 1, level), physics3d.ShapeDef{}))
				def := kinematicAtHeight(0.7)
				def.Rotation = geom3d.AxisAngle(xAxis, math.Pi)
				def.Velocity = yAxis.Scale(-speed)
				w.add(def, gridMesh(4, 1, level), physics3d.ShapeDef{})
				w.runAbove(floor, w.Body(w.add(dynamicAt(0.2, 0.3, 0.1), shape, physics3d.ShapeDef{})), 70)
			})
		}
	}
}

func TestALandingOnAMovingDeckIsAsOnAStillOne(t *testing.T) {
	landing := func(deckType physics3d.BodyType, velocity geom3d.Vec) geom3d.Vec {
		w := onEarth(t)
		deck := w.Body(w.add(physics3d.BodyDef{Type: deckType, Velocity: velocity}, gridMesh(40, 1, level), physics3d.ShapeDef{}))
		def := dynamicAt(0, 2, 0)
		def.Velocity = geom3d.Vec{X: 9, Y: -8}.Add(velocity)
		ball := w.Body(w.add(def, geom3d.Sphere{Radius: 0.05}, physics3d.ShapeDef{Restitution: 0.5}))
		w.run(40)
		return deck.Pose().ToLocal(ball.Position())
	}
	want := landing(physics3d.Static, geom3d.Vec{})
	for _, velocity := range []geom3d.Vec{{}, {X: 9, Y: 8}, {X: -30, Y: -5, Z: 10}} {
		near(t, "the distance between the two", landing(physics3d.Kinematic, velocity).Sub(want).Len(), 0, 0.01)
	}
}
