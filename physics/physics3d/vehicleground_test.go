package physics3d_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestWheelsPushWhatTheyStandOn(t *testing.T) {
	w := onEarth(t)
	w.add(staticAt(0, -1.4, 0), geom3d.Box(100, 1, 100), slippery)
	raft := w.Body(w.add(dynamicAt(0, -0.2, 0), geom3d.Box(10, 0.2, 3), physics3d.ShapeDef{Density: physics.Some(50)}))
	car := w.vehicle(movingAt(0, 0), carDef())
	w.run(90)
	if raft.Awake() || car.body.Awake() {
		t.Fatal("the two are not asleep")
	}
	car.drive(physics3d.VehicleInput{Throttle: 1}, 1)
	near(t, "the raft's momentum over the car's", raft.Velocity().X*raft.Mass()/(car.body.Velocity().X*car.body.Mass()), -1, 0.001)
	near(t, "the car's speed over the raft", car.Speed(), float64(car.body.Velocity().X-raft.Velocity().X), 0.01)
	if car.Speed() < 4 {
		t.Errorf("the car goes at only %v m/s", car.Speed())
	}

	// Its weight tips a seesaw.
	w = onEarth(t)
	plank := w.add(dynamicAt(0, -0.1, 0), geom3d.Box(6, 0.1, 2), physics3d.ShapeDef{Density: physics.Some(20)})
	must(w.CreateJoint(physics3d.RevoluteDef{A: must(w.CreateBody(staticAt(0, -0.1, 0))), B: plank, Limit: true, Lower: -0.2, Upper: 0.2}))
	car = w.vehicle(movingAt(2, 0), carDef())
	car.drive(physics3d.VehicleInput{Brake: 1}, 4)
	near(t, "the seesaw's tilt", w.Body(plank).Rotation().RotationVector().Z, -0.2, 0.02)
	near(t, "the car's place on it", w.Body(plank).Pose().ToLocal(car.body.Position()).X, 2, 0.05)
}

func TestACarRidesMovingGround(t *testing.T) {
	w := onEarth(t)
	platform := w.Body(w.add(physics3d.BodyDef{Type: physics3d.Kinematic, Position: geom3d.Pos{Y: -1}}, geom3d.Box(9, 1, 9), physics3d.ShapeDef{}))
	car := w.vehicle(movingAt(2, 0), carDef())
	car.drive(physics3d.VehicleInput{Brake: 1}, 2)
	if car.body.Awake() {
		t.Fatal("the car is awake on a platform that stands still")
	}
	for step := range 240 {
		share := min(float32(step)/120, 1)
		platform.SetVelocity(geom3d.Vec{X: 3, Y: 1, Z: 2}.Scale(share))
		platform.SetSpin(geom3d.Vec{Y: 0.3 * share})
		w.run(1)
	}
	near(t, "how far it has moved on the platform", platform.Pose().ToLocal(car.body.Position()).Sub(geom3d.Vec{X: 2, Y: 1 + rideHeight}).Len(), 0, 0.03)
	near(t, "its speed over that", car.Speed(), 0, 0.01)

	for _, speed := range []float32{2, 0.02} {
		w = onEarth(t)
		w.floor(physics3d.ShapeDef{ConveyorVelocity: geom3d.Vec{X: speed, Z: speed}})
		car = w.vehicle(movingAt(0, 0), carDef())
		car.drive(physics3d.VehicleInput{Brake: 1}, 3)
		near(t, "its velocity's difference from a conveyor's", car.body.Velocity().Sub(geom3d.Vec{X: speed, Z: speed}).Len(), 0, 0.002)
	}
}

func TestAWheelFeelsEachKindOfShapeAndItsMaterial(t *testing.T) {
	field := must(geom3d.NewHeightFieldFrom(geom3d.HeightFieldDef{
		Heights: make([]float32, 9), Columns: 3, CellSize: 1, Materials: walkMaterials, CellMaterials: []uint8{1, 1, 1, 1},
	}))
	// The top of each is at y = 0, under the wheel.
	for name, shape := range map[string]geom3d.Shape{
		"plane":        geom3d.Plane{},
		"box":          unitCube.At(geom3d.Vec{Y: -0.5}, geom3d.AxisAngle(yAxis, 1)),
		"box's edge":   unitCube.At(geom3d.Vec{Y: -math.Sqrt2 / 2}, geom3d.AxisAngle(zAxis, math.Pi/4)),
		"sphere":       geom3d.Sphere{Center: geom3d.Vec{Y: -2, Z: 0.05}, Radius: 2},
		"capsule":      geom3d.Capsule{A: geom3d.Vec{X: -3, Y: -0.2, Z: -2}, B: geom3d.Vec{X: 1.5, Y: -0.2, Z: 1}, Radius: 0.2},
		"hull":         must(geom3d.NewCylinder(1, 1, 9)).At(geom3d.Vec{Y: -1}, geom3d.Quat{}),
		"mesh":         gridMesh(8, 0.1, level),
		"height field": field.At(geom3d.Vec{X: -0.7, Z: -1}, geom3d.Quat{}),
	} {
		w := onEarth(t)
		ground := w.add(physics3d.BodyDef{}, shape, physics3d.ShapeDef{})
		body := dynamicAt(0, rideHeight+0.1, 0)
		body.FixedRotation, body.LockX, body.LockZ = true, true, true
		car := w.vehicle(body, physics3d.VehicleDef{Wheels: wheelsAt(0, 0)})
		w.run(90)
		contact := car.contact(0)
		near(t, "the height of the hub on a "+name, car.Wheel(0).Pose().Position.Y, 0.3, 1e-3)
		hasTriangles := name == "mesh" || name == "height field"
		if contact.Body != ground || contact.Normal.Y < 0.999 || contact.Triangle >= 0 != hasTriangles || contact.Material == 1 != (name == "height field") {
			t.Errorf("on a %s, the contact is %+v", name, contact)
		}
	}

	stop := func(def physics3d.ShapeDef, shape geom3d.Shape, input physics3d.VehicleInput) float64 {
		w := onEarth(t)
		w.add(physics3d.BodyDef{}, shape, def)
		car := w.vehicle(movingAt(0, 10), withEachWheel(carDef(), gripOfOne))
		car.drive(input, 5)
		return car.body.Position().X
	}
	ice := must(geom3d.NewHeightFieldFrom(geom3d.HeightFieldDef{Heights: make([]float32, 4), Columns: 2, CellSize: 100, Materials: []geom3d.Material{{Friction: 0.09}}}))
	near(t, "the stop on triangles of ice", stop(physics3d.ShapeDef{}, ice.At(geom3d.Vec{X: -9, Z: -50}, geom3d.Quat{}), physics3d.VehicleInput{Brake: 1}), 100/(2*3.0), 0.7)
	near(t, "the coast in sand", stop(physics3d.ShapeDef{RollingResistance: 0.3}, geom3d.Plane{}, physics3d.VehicleInput{}), 17, 2)
}

func TestWheelsPassThroughWhatTheyMustNotMeet(t *testing.T) {
	slab := geom3d.Box(3, 0.05, 3)
	for name, build := range map[string]func(w testWorld, car testCar){
		"a sensor": func(w testWorld, _ testCar) { w.add(staticAt(0, 0.05, 0), slab, physics3d.ShapeDef{Sensor: true}) },
		"a filtered shape": func(w testWorld, car testCar) {
			w.add(staticAt(0, 0.05, 0), slab, physics3d.ShapeDef{Filter: physics3d.Filter{Category: 2}})
			car.SetSettings(physics3d.VehicleSettings{Filter: physics3d.Filter{Mask: 1}})
		},
		"a joined body": func(w testWorld, car testCar) {
			must(w.CreateJoint(physics3d.FilterDef{A: w.add(staticAt(0, 0.05, 0), slab, physics3d.ShapeDef{}), B: car.Body()}))
		},
		"a disabled body": func(w testWorld, _ testCar) {
			w.Body(w.add(staticAt(0, 0.05, 0), slab, physics3d.ShapeDef{})).SetEnabled(false)
		},
		"litter": func(w testWorld, _ testCar) {
			w.add(dynamicAt(0, 0.05, 0), slab, physics3d.ShapeDef{Density: physics.Some(0.1)})
		},
		"a roof": func(w testWorld, _ testCar) { w.add(staticAt(0, 1, 0), slab, physics3d.ShapeDef{}) },
	} {
		car := onRoad(t, carDef(), 0, 0.6)
		build(car.w, car)
		car.w.run(40)
		near(t, "the height over "+name, car.body.Position().Y, rideHeight, 0.001)
	}
}

func TestACarParksOnLightPlanksAndDrivesOff(t *testing.T) {
	w := onEarth(t)
	w.floor(physics3d.ShapeDef{})
	var planks []physics3d.BodyID
	for _, x := range []float64{-1.3, 1.3} {
		planks = append(planks, w.add(dynamicAt(x, 0.03, 0), geom3d.Box(0.25, 0.03, 1.2), physics3d.ShapeDef{Density: physics.Some(100)}))
	}
	car := w.vehicle(dynamicAt(0, rideHeight+0.06, 0), carDef())
	car.drive(physics3d.VehicleInput{Brake: 1}, 3)
	near(t, "the height of 1,200 kg on two planks of 7 kg", car.body.Position().Y, rideHeight+0.06, 0.015)
	if car.body.Awake() || car.contact(0).Body != planks[1] {
		t.Errorf("it is awake: %v; it stands on %v", car.body.Awake(), car.contact(0).Body)
	}
	car.drive(physics3d.VehicleInput{Throttle: 0.3}, 6)
	if car.Speed() < 5 || w.Body(planks[0]).Awake() || w.Body(planks[1]).Awake() {
		t.Errorf("it leaves at %v m/s, or the planks have not gone back to sleep", car.Speed())
	}
}
