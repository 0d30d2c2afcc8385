package physics3d_test

import (
	"fmt"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// expectStands builds cubes on a floor, at the origin and far from it, and holds that they stay and sleep.
func expectStands(t *testing.T, places []geom3d.Vec) {
	for _, far := range []float64{0, 1e7} {
		t.Run(fmt.Sprint(far), func(t *testing.T) {
			w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Capacity: physics3d.Capacity{Bodies: len(places) + 1, Contacts: 12 * len(places)}})
			origin := geom3d.Pos{X: far, Y: far, Z: -far}
			w.add(physics3d.BodyDef{Position: origin.Add(yAxis.Neg())}, geom3d.Box(50, 1, 50), physics3d.ShapeDef{})
			var cubes []physics3d.BodyID
			for _, place := range places {
				cubes = append(cubes, w.add(physics3d.BodyDef{Type: physics3d.Dynamic, Position: origin.Add(place)}, unitCube, physics3d.ShapeDef{}))
			}
			w.run(180)
			var moved float32
			for i, cube := range cubes {
				moved = max(moved, w.Body(cube).Position().Sub(origin.Add(places[i])).Len())
			}
			near(t, "the most that a cube has moved", moved, 0, 0.04)
			if awake := w.Counters().AwakeBodies; awake > 0 {
				t.Errorf("%d cubes are awake", awake)
			}
		})
	}
}

func TestATowerOfTwelveCubesStandsAndSleeps(t *testing.T) {
	var places []geom3d.Vec
	for i := range 12 {
		places = append(places, geom3d.Vec{Y: float32(i) + 0.5})
	}
	expectStands(t, places)
}

func TestASquarePyramidOf385CubesStandsAndSleeps(t *testing.T) {
	var places []geom3d.Vec
	for layer := range 10 {
		for x := range 10 - layer {
			for z := range 10 - layer {
				inset := float32(layer) / 2
				places = append(places, geom3d.Vec{X: float32(x) + inset, Y: float32(layer) + 0.5, Z: float32(z) + inset})
			}
		}
	}
	expectStands(t, places)
}

func TestEveryConvexShapeComesToRestOnEveryKindOfGround(t *testing.T) {
	grounds := map[string]geom3d.Shape{
		"box":          geom3d.Box(20, 1, 20).At(yAxis.Neg(), geom3d.Quat{}),
		"plane":        geom3d.Plane{},
		"mesh":         gridMesh(40, 0.5, level),
		"height field": must(geom3d.NewHeightField(make([]float32, 41*41), 41, 0.5)).At(geom3d.Vec{X: -10, Z: -10}, geom3d.Quat{}),
	}
	shapes := map[string]geom3d.Shape{
		"box":      geom3d.Box(0.5, 0.5, 0.5),
		"ball":     geom3d.Sphere{Radius: 0.5},
		"capsule":  geom3d.Capsule{A: xAxis.Neg(), B: xAxis, Radius: 0.5},
		"cylinder": must(geom3d.NewCylinder(1, 0.5, 12)),
	}
	for groundName, ground := range grounds {
		for name, shape := range shapes {
			t.Run(name+" on a "+groundName, func(t *testing.T) {
				w := onEarth(t)
				w.add(physics3d.BodyDef{}, ground, physics3d.ShapeDef{})
				def := dynamicAt(0.3, 2, 0.1)
				def.Rotation = geom3d.AxisAngle(geom3d.Vec{X: 1, Z: 2}, 0.3)
				body := w.Body(w.add(def, shape, physics3d.ShapeDef{RollingResistance: 0.1}))
				w.run(300)
				near(t, "its height", body.Position().Y, 0.5, 0.005)
				if body.Awake() {
					t.Errorf("it still moves at %v, and spins at %v", body.Velocity(), body.Spin())
				}
			})
		}
	}
}

func TestABallRestsInTheHollowOfAMeshOnSeveralContactsWithOneBeginAndOneEnd(t *testing.T) {
	w := onEarth(t)
	funnel := gridMesh(2, 3, func(x, z float32) float32 { return max(x, -x) + max(z, -z) })
	w.add(physics3d.BodyDef{}, funnel, physics3d.ShapeDef{})
	ball := w.Body(w.add(dynamicAt(0, 1, 0), geom3d.Sphere{Radius: 0.5}, physics3d.ShapeDef{}))
	begins, ends := 0, 0
	count := func(steps int) {
		for range steps {
			w.run(1)
			for range w.ContactBegins() {
				begins++
			}
			for range w.ContactEnds() {
				ends++
			}
		}
	}
	count(120)
	if contacts := ball.Contacts(nil); len(contacts) != 4 || ball.Awake() {
		t.Errorf("it has %d contacts, and is awake: %v", len(contacts), ball.Awake())
	}
	near(t, "its height", ball.Position().Y, 0.866, 0.005)
	ball.SetVelocity(yAxis.Scale(10))
	count(30)
	if begins != 1 || ends != 1 || w.Counters().Touching != 0 {
		t.Errorf("there were %d begins and %d ends, and %d contacts touch", begins, ends, w.Counters().Touching)
	}
}

func TestACubeThatLandsOnAnEdgeDoesNotSwingItsOtherEdgeIntoTheGround(t *testing.T) {
	const half, tilt = 0.2, 0.1 // m, rad
	cube := geom3d.Box(half, half, half)
	var corners []geom3d.Vec
	for i := range 8 {
		corners = append(corners, geom3d.Vec{X: float32(i&1*2 - 1), Y: float32(i&2 - 1), Z: float32(i&4/2 - 1)}.Scale(half))
	}
	grounds := map[string]geom3d.Shape{
		"plane":      geom3d.Plane{},
		"wide box":   geom3d.Box(5, 1, 5).At(yAxis.Neg(), geom3d.Quat{}),
		"narrow box": geom3d.Box(5, 1, 0.15).At(yAxis.Neg(), geom3d.Quat{}),
	}
	rotation := geom3d.AxisAngle(geom3d.Vec{Z: 1}, tilt)
	height := -float64(rotation.Apply(corners[0]).Y)
	for groundName, ground := range grounds {
		for name, shape := range map[string]geom3d.Shape{"box": cube, "hull": must(geom3d.NewHull(corners))} {
			t.Run(name+" on "+groundName, func(t *testing.T) {
				w := onEarth(t)
				w.add(physics3d.BodyDef{}, ground, physics3d.ShapeDef{})
				def := dynamicAt(0, height, 0)
				def.Rotation = rotation
				def.Velocity = geom3d.Vec{Y: -8}
				body := w.Body(w.add(def, shape, physics3d.ShapeDef{}))
				w.run(1)
				lowest := 0.0
				for _, corner := range corners {
					lowest = min(lowest, body.Pose().ToWorld(corner).Y)
				}
				near(t, "the lowest corner", lowest, 0, 0.01)
			})
		}
	}
}
