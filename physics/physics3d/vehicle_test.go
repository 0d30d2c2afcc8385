package physics3d_test

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestAVehicleStandsAsItWasDrawnAndSleeps(t *testing.T) {
	for name, def := range vehicleDefs {
		t.Run(name, func(t *testing.T) {
			w := onEarth(t)
			w.floor(physics3d.ShapeDef{})
			car := w.vehicle(dynamicAt(0, rideHeight+0.3, 0), def())
			mass := car.body.MassData()
			mass.Center.X = 0.2
			car.body.SetMassData(mass)
			w.run(180)
			near(t, "the height", car.body.Position().Y, rideHeight, 0.003)
			near(t, "the tilt", car.Rotation().Angle(), 0, 0.003)
			var load float32
			for i := range car.WheelCount() {
				load += car.contact(i).Load
				near(t, "the gap under a wheel", car.contact(i).Point.Y, 0, 1e-4)
			}
			near(t, "the load over the weight", load/(10*mass.Mass), 1, 0.02)
			if car.body.Awake() {
				t.Error("it is awake")
			}
		})
	}
}

func TestAVehicleWithOnlyWheelPositionsDrivesWell(t *testing.T) {
	for name, def := range vehicleDefs {
		t.Run(name, func(t *testing.T) {
			car := onRoad(t, def(), 0, 0.6)
			topSpeed := 50.0
			if name == "tank" {
				topSpeed = 15
			}
			car.drive(physics3d.VehicleInput{Throttle: 1}, 2)
			near(t, "the speed after 2 s", car.Speed(), 9.5, 2)
			for range 28 * 60 {
				gear := car.Gear()
				car.w.run(1)
				if car.Gear() < gear || car.RPM() > 6600 {
					t.Fatalf("it shifts from %d to %d, at %v rpm", gear, car.Gear(), car.RPM())
				}
			}
			near(t, "the top speed", car.Speed(), topSpeed, 0.03*topSpeed)
			near(t, "the way to the side", car.body.Position().Z/car.body.Position().X, 0, 0.002)

			// A player at a keyboard has only full lock, full throttle and full brakes.
			var skid, tilt float32
			for step := range 14 * 60 {
				input := physics3d.VehicleInput{Throttle: float32(1 - step/170%3), Steer: float32(1 - 2*(step/75%2))}
				car.drive(input, dt)
				if car.Speed() > 6 {
					skid = max(skid, car.skid())
				}
				tilt = max(tilt, geom.Abs(car.Lean()))
			}
			near(t, "the worst skid", skid, 0, 0.5)
			near(t, "the worst tilt", tilt, 0, map[bool]float64{false: 0.12, true: 0.85}[name == "bike"])

			car.drive(physics3d.VehicleInput{Throttle: -1}, 8)
			if car.Gear() != -1 || car.Speed() > -3 {
				t.Errorf("it backs at %v m/s, in gear %d", car.Speed(), car.Gear())
			}
			car.drive(physics3d.VehicleInput{}, 55)
			if car.body.Awake() {
				t.Errorf("left alone, it still goes at %v m/s", car.Speed())
			}
		})
	}
}

func TestAVehicleDrivesAlikeAtAnyRateAndFacingAnyWay(t *testing.T) {
	turn := func(rate int, forward, up geom3d.Vec, far float64) geom3d.Vec {
		w := onEarth(t)
		w.add(staticAt(far, 0, 0), geom3d.Plane{}, physics3d.ShapeDef{})
		right := forward.Cross(up)
		def := withEachWheel(carDef(), func(s *physics3d.WheelSettings) {
			s.Position = forward.Scale(s.Position.X).AddScaled(up, s.Position.Y).AddScaled(right, s.Position.Z)
		})
		def.Forward, def.Up = forward, up
		body := dynamicAt(far, rideHeight, 0)
		body.Rotation = geom3d.RotationBetween(up, yAxis)
		body.Rotation = geom3d.RotationBetween(body.Rotation.Apply(forward), xAxis).Mul(body.Rotation)
		def.Body = w.add(body, geom3d.Sphere{Radius: 0.3}, physics3d.ShapeDef{})
		w.Body(def.Body).SetMassData(physics3d.MassData{Mass: 1200, Inertia: geom3d.Diagonal(geom3d.Vec{X: 1500, Y: 1500, Z: 1500})})
		w.Vehicle(must(w.CreateVehicle(def))).SetInput(physics3d.VehicleInput{Throttle: 0.5, Steer: 0.3})
		for range 4 * rate {
			w.check(w.Step(1/float32(rate), 4))
		}
		return w.Body(def.Body).Position().Sub(body.Position)
	}
	usual := turn(60, xAxis, yAxis, 0)
	if usual.X < 5 || usual.Z < 5 {
		t.Fatalf("a turn to the right ends at %v", usual)
	}
	near(t, "the difference at 30 Hz", turn(30, xAxis, yAxis, 0).Sub(usual).Len(), 0, 0.4)
	near(t, "at 240 Hz", turn(240, xAxis, yAxis, 0).Sub(usual).Len(), 0, 0.4)
	near(t, "with y forward and z up", turn(60, yAxis, zAxis, 0).Sub(usual).Len(), 0, 0.01)
	near(t, "1e7 m out", turn(60, xAxis, yAxis, 1e7).Sub(usual).Len(), 0, 0.01)
}

func TestABikeLeansIntoATurnAndFallsWithoutItsRider(t *testing.T) {
	bike := onRoad(t, bikeDef(), 12, 0.6)
	for range 240 {
		bike.drive(physics3d.VehicleInput{Throttle: bike.pace(12), Steer: 0.6}, dt)
	}
	balanced := math.Atan(float64(bike.Speed() * -bike.body.Spin().Y / 10))
	if balanced < 0.3 {
		t.Errorf("it hardly turns: the lean that balances is %v", balanced)
	}
	near(t, "its lean", bike.Lean(), balanced, 0.03)
	near(t, "the gap under its tire", bike.contact(1).Point.Y, 0.06*math.Sin(balanced), 0.005)
	bike.drive(physics3d.VehicleInput{Brake: 1}, 5)
	near(t, "its lean at rest", bike.Lean(), 0, 0.01)

	settings := bike.Settings()
	settings.LeanHertz = physics.Some(0)
	bike.SetSettings(settings)
	bike.body.SetSpin(bike.Rotation().Apply(xAxis))
	bike.w.run(120)
	if bike.Lean() < 1 {
		t.Errorf("with nothing to hold it, it leans by only %v", bike.Lean())
	}
}

func TestASleepingVehicleWakesForWhatConcernsIt(t *testing.T) {
	for name, c := range map[string]struct {
		wakes bool
		do    func(car testCar, ground physics3d.Body, shape physics3d.Shape)
	}{
		"the same input":   {false, func(car testCar, _ physics3d.Body, _ physics3d.Shape) { car.SetInput(car.Input()) }},
		"its own settings": {false, func(car testCar, _ physics3d.Body, _ physics3d.Shape) { car.SetSettings(car.Settings()) }},
		"a wheel's own": {false, func(car testCar, _ physics3d.Body, _ physics3d.Shape) {
			car.Wheel(1).SetSettings(car.Wheel(1).Settings())
		}},
		"user data":         {false, func(car testCar, _ physics3d.Body, _ physics3d.Shape) { car.SetUserData(7) }},
		"steering":          {true, func(car testCar, _ physics3d.Body, _ physics3d.Shape) { car.SetInput(physics3d.VehicleInput{Steer: 1}) }},
		"a gear":            {true, func(car testCar, _ physics3d.Body, _ physics3d.Shape) { car.SetGear(0) }},
		"a spin":            {true, func(car testCar, _ physics3d.Body, _ physics3d.Shape) { car.Wheel(0).SetSpin(1) }},
		"losing its wheels": {true, func(car testCar, _ physics3d.Body, _ physics3d.Shape) { car.Destroy() }},
		"ground that goes":  {true, func(_ testCar, ground physics3d.Body, _ physics3d.Shape) { ground.Destroy() }},
		"or is disabled":    {true, func(_ testCar, ground physics3d.Body, _ physics3d.Shape) { ground.SetEnabled(false) }},
		"or moves": {true, func(_ testCar, ground physics3d.Body, _ physics3d.Shape) {
			ground.SetPose(geom3d.Pos{Y: -9}, geom3d.Quat{})
		}},
		"or freezes":     {true, func(_ testCar, _ physics3d.Body, shape physics3d.Shape) { shape.SetFriction(0) }},
		"or shrinks":     {true, func(_ testCar, _ physics3d.Body, shape physics3d.Shape) { shape.SetGeometry(unitCube) }},
		"or is a sensor": {true, func(_ testCar, _ physics3d.Body, shape physics3d.Shape) { shape.SetSensor(true) }},
	} {
		w := onEarth(t)
		ground := w.Body(w.floor(physics3d.ShapeDef{}))
		car := w.vehicle(movingAt(0, 0), carDef())
		w.run(40)
		c.do(car, ground, w.Shape(slices.Collect(ground.Shapes())[0]))
		if car.body.Awake() != c.wakes || w.LastMisuse() != nil {
			t.Errorf("after %s, awake is %v; %v", name, car.body.Awake(), w.LastMisuse())
		}
		w.check(w.Validate())
	}

	// It pushes on at a wall for as long as the throttle is down.
	car := onRoad(t, carDef(), 0, 0.6)
	car.w.add(staticAt(3, 0, 0), geom3d.Box(1, 2, 5), physics3d.ShapeDef{})
	car.drive(physics3d.VehicleInput{Throttle: 0.3}, 3)
	if !car.body.Awake() {
		t.Error("it sleeps with its throttle down")
	}
}

func TestWheelsAreReadyToDraw(t *testing.T) {
	car := onRoad(t, carDef(), 3, 0.6)
	car.drive(physics3d.VehicleInput{Steer: 1}, 0.5)
	for i := range car.WheelCount() {
		wheel, contact := car.Wheel(i), car.contact(i)
		before := wheel.Pose()
		tread := before.ToLocal(contact.Point)
		car.w.run(1)
		near(t, "how far a point of the tread slides in a step", wheel.Pose().ToWorld(tread).Sub(contact.Point).Len(), 0, 0.01)
		near(t, "how far the hub goes", wheel.Pose().Position.Sub(before.Position).Len(), 0.045, 0.015)
	}
}

func TestABadVehicleIsRefusedWithItsCause(t *testing.T) {
	w := newTestWorld(t, physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 8, Vehicles: 2}})
	car := w.vehicle(movingAt(0, 0), carDef())
	spare, ground := w.crate(9, 0, 0), w.floor(physics3d.ShapeDef{})
	for reason, c := range map[string]struct {
		kind   error
		change func(*physics3d.VehicleDef)
	}{
		"id is not set":     {physics.ErrInvalid, func(d *physics3d.VehicleDef) { d.Body = physics3d.BodyID{} }},
		"is not dynamic":    {physics.ErrInvalid, func(d *physics3d.VehicleDef) { d.Body = ground }},
		"already carries":   {physics.ErrInvalid, func(d *physics3d.VehicleDef) { d.Body = car.Body() }},
		"from 1 to 8":       {physics.ErrInvalid, func(d *physics3d.VehicleDef) { d.Wheels = nil }},
		"10 wheels":         {physics.ErrLimit, func(d *physics3d.VehicleDef) { d.Wheels = wheelsAt(1, 1, 2, 3, 4, 5) }},
		"wheel 2: radius":   {physics.ErrLimit, func(d *physics3d.VehicleDef) { d.Wheels[2].Radius = 0.001 }},
		"not parallel":      {physics.ErrInvalid, func(d *physics3d.VehicleDef) { d.Forward = yAxis }},
		"gear 2 has none":   {physics.ErrInvalid, func(d *physics3d.VehicleDef) { d.Settings.Gears = [8]float32{3, 0, 1} }},
		"differential 3 is": {physics.ErrInvalid, func(d *physics3d.VehicleDef) { d.Settings.Differential = 3 }},
	} {
		def := carDef()
		def.Body = spare
		c.change(&def)
		if _, err := w.CreateVehicle(def); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), reason) {
			t.Errorf("the error is %v, want %v with %q", err, c.kind, reason)
		}
	}
	for reason, call := range map[string]func(){"no gear 6": func() { car.SetGear(6) }, "no such wheel": func() { car.Wheel(4).SetSpin(1) }} {
		call()
		if err := w.LastMisuse(); !errors.Is(err, physics.ErrInvalid) || !strings.Contains(err.Error(), reason) {
			t.Errorf("the misuse is %v, want %q", err, reason)
		}
	}

	w.vehicle(movingAt(20, 0), carDef())
	if _, err := w.CreateVehicle(physics3d.VehicleDef{Body: spare, Wheels: wheelsAt(0, 0)}); !errors.Is(err, physics.ErrCapacity) {
		t.Errorf("a third vehicle gives %v", err)
	}
	wheel := car.Wheel(0)
	car.body.Destroy()
	if car.Valid() || wheel.Valid() || wheel.Pose() != (geom3d.Pose{}) || car.Lean() != 0 || w.Counters().Vehicles != 1 {
		t.Error("the vehicle has outlived its body")
	}
}

func TestVehiclesGiveTheSameBitsWithAnyWorkersAndInAnyCrowd(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	// On every other lot, a bike rides on a truck that stands on a loose slab. The crates have the solver split its work.
	finalPoses := func(lots, workers int) (poses []geom3d.Pose) {
		capacity := physics3d.Capacity{Bodies: 7000, Shapes: 7000, Contacts: 1000, Joints: 1, Vehicles: 100}
		w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Workers: workers, Capacity: capacity})
		w.add(staticAt(0, -0.2, 0), geom3d.Plane{}, physics3d.ShapeDef{})
		for lot := range lots {
			x := float64(20 * lot)
			w.vehicle(movingAt(x, 0), truckDef()).SetInput(physics3d.VehicleInput{Throttle: 1, Steer: 1})
			if lot%2 == 0 {
				w.add(dynamicAt(x, -0.1, 0), geom3d.Box(4, 0.1, 2), physics3d.ShapeDef{Density: physics.Some(200)})
				w.vehicle(dynamicAt(x, 2*rideHeight+0.25, 0), bikeDef()).SetInput(physics3d.VehicleInput{Throttle: -1})
			}
			for i := range 120 {
				must(w.CreateBody(dynamicAt(x, 50, float64(i))))
			}
		}
		w.run(20)
		for id := range w.Bodies() {
			poses = append(poses, w.Body(id).Pose())
		}
		return poses
	}
	alone, together := finalPoses(2, 1), finalPoses(54, 1)
	if !slices.Equal(alone, together[:len(alone)]) || !slices.Equal(finalPoses(54, 4), together) {
		t.Error("the poses differ")
	}
}

func TestATrailerFollowsItsCar(t *testing.T) {
	car := onRoad(t, carDef(), 0, 0.6)
	def := withEachWheel(physics3d.VehicleDef{Wheels: wheelsAt(0.8, -0.2)}, func(s *physics3d.WheelSettings) { s.Drive = physics.Some(0) })
	trailer := car.w.vehicle(movingAt(-4.5, 0), def)
	must(car.w.CreateJoint(physics3d.SphericalDef{A: car.Body(), B: trailer.Body(), AnchorA: geom3d.Vec{X: -2.2}, AnchorB: geom3d.Vec{X: 2.3}}))
	for range 360 {
		car.drive(physics3d.VehicleInput{Throttle: car.pace(8), Steer: 0.3}, dt)
	}
	near(t, "its speed", trailer.Speed(), 8, 0.6)
	near(t, "its skid", trailer.skid(), 0, 0.08)
	near(t, "its height", trailer.body.Position().Y, rideHeight, 0.02)
}
