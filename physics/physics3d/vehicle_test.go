package physics3d_test

import (
	"errors"
	"fmt"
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

// testCar is a vehicle with its body and its world.
type testCar struct {
	physics3d.Vehicle
	body physics3d.Body
	w    testWorld
}

// rideHeight is how high the center of a test vehicle is over level ground.
const rideHeight = 0.6

// wheelsAt returns wheels with only their positions: a pair at each place along x, or one on the center line.
func wheelsAt(halfTrack float32, along ...float32) (wheels []physics3d.WheelSettings) {
	for _, x := range along {
		wheels = append(wheels, physics3d.WheelSettings{Position: geom3d.Vec{X: x, Y: 0.3 - rideHeight, Z: -halfTrack}})
		if halfTrack > 0 {
			wheels = append(wheels, physics3d.WheelSettings{Position: geom3d.Vec{X: x, Y: 0.3 - rideHeight, Z: halfTrack}})
		}
	}
	return wheels
}

func carDef() physics3d.VehicleDef  { return physics3d.VehicleDef{Wheels: wheelsAt(0.8, 1.3, -1.3)} }
func bikeDef() physics3d.VehicleDef { return physics3d.VehicleDef{Wheels: wheelsAt(0, 0.7, -0.7)} }
func truckDef() physics3d.VehicleDef {
	return physics3d.VehicleDef{Wheels: wheelsAt(1, 2.1, 0.9, -0.9, -2.1)}
}

func tankDef() physics3d.VehicleDef {
	return physics3d.VehicleDef{Wheels: wheelsAt(1.3, 1.8, 0.6, -0.6, -1.8), Settings: physics3d.VehicleSettings{Tracks: true}}
}

var vehicleDefs = map[string]func() physics3d.VehicleDef{"bike": bikeDef, "car": carDef, "truck": truckDef, "tank": tankDef}

// withEachWheel returns a def with one change to all its wheels.
func withEachWheel(def physics3d.VehicleDef, change func(*physics3d.WheelSettings)) physics3d.VehicleDef {
	for i := range def.Wheels {
		change(&def.Wheels[i])
	}
	return def
}

// vehicle puts a box that covers the wheels on them. That of carDef weighs 1,200 kg.
func (w testWorld) vehicle(body physics3d.BodyDef, def physics3d.VehicleDef) testCar {
	w.t.Helper()
	corner := def.Wheels[0].Position
	box := geom3d.Box(geom.Abs(corner.X)+0.7, 0.25, geom.Abs(corner.Z)+0.2)
	def.Body = w.add(body, box, physics3d.ShapeDef{Density: physics.Some(300)})
	id, err := w.CreateVehicle(def)
	w.check(err)
	return testCar{w.Vehicle(id), w.Body(def.Body), w}
}

func movingAt(x float64, speed float32) physics3d.BodyDef {
	def := dynamicAt(x, rideHeight, 0)
	def.Velocity.X = speed
	return def
}

// onRoad returns a vehicle at the origin of endless ground, going along +x.
func onRoad(t testing.TB, def physics3d.VehicleDef, speed, friction float32) testCar {
	w := onEarth(t)
	w.add(physics3d.BodyDef{}, geom3d.Plane{}, physics3d.ShapeDef{Friction: physics.Some(friction)})
	return w.vehicle(movingAt(0, speed), def)
}

func (c testCar) drive(input physics3d.VehicleInput, seconds float64) {
	c.SetInput(input)
	c.w.run(int(math.Round(seconds / dt)))
}

// pace returns the throttle that holds a speed.
func (c testCar) pace(speed float32) float32 { return geom.Clamp(speed-c.Speed(), 0, 1) }

func (c testCar) contact(wheel int) physics3d.WheelContact {
	contact, _ := c.Wheel(wheel).Contact()
	return contact
}

// skid returns the angle between where the vehicle points and where it goes.
func (c testCar) skid() float32 {
	velocity := c.Rotation().Undo(c.body.Velocity())
	return geom.Abs(geom.Atan2(velocity.Z, velocity.X))
}

func gripOfOne(s *physics3d.WheelSettings) { s.Friction = physics.Some(1) }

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

func TestABrakedVehicleOnASlopeDoesNotCreep(t *testing.T) {
	for name, input := range map[string]physics3d.VehicleInput{"brake": {Brake: 1}, "handbrake": {Handbrake: 1}} {
		for _, facing := range []float32{0, 1, math.Pi / 2, math.Pi} {
			w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, NoSleep: true})
			slope := geom3d.AxisAngle(zAxis, 10*math.Pi/180)
			w.add(physics3d.BodyDef{Rotation: slope}, geom3d.Plane{}, physics3d.ShapeDef{})
			body := physics3d.BodyDef{Type: physics3d.Dynamic, Position: slope.Apply(geom3d.Vec{Y: rideHeight}).Pos()}
			body.Rotation = slope.Mul(geom3d.AxisAngle(yAxis, facing))
			car := w.vehicle(body, carDef())
			car.drive(input, 2) // It settles on its springs.
			start := car.body.Position()
			car.drive(input, 10)
			near(t, fmt.Sprint("the creep on the ", name, ", facing ", facing), car.body.Position().Sub(start).Len(), 0, 0.001)
		}
	}
}

func TestAVehicleBrakesToRestAndNeverShakesOrReverses(t *testing.T) {
	for name, def := range vehicleDefs {
		for _, locks := range []bool{false, true} {
			t.Run(fmt.Sprint(name, " locks=", locks), func(t *testing.T) {
				def := def()
				def.Settings.NoAntiLock = locks
				car := onRoad(t, def, 15, 0.6)
				speed, farthest := float32(15), 0.0
				for range 240 {
					car.drive(physics3d.VehicleInput{Brake: 1}, dt)
					now := car.body.Velocity().X
					farthest = max(farthest, car.body.Position().X)
					if now > speed+0.01 || now < -0.01 || car.body.Position().X < farthest-0.001 || car.Wheel(0).Spin() < -1e-3 {
						t.Fatalf("step %d: the speed goes from %v to %v, and the spin is %v", car.w.StepCount(), speed, now, car.Wheel(0).Spin())
					}
					speed = now
				}
				near(t, "the way to the side", car.body.Position().Z, 0, 0.02)
				if car.body.Awake() {
					t.Errorf("it is still awake, at %v m/s", speed)
				}
			})
		}
	}
}

func TestACarStopsInTheDistanceThatItsGripAllows(t *testing.T) {
	distance := func(noAntiLock bool, friction float32) float64 {
		def := withEachWheel(carDef(), gripOfOne)
		def.Settings.NoAntiLock = noAntiLock
		car := onRoad(t, withEachWheel(def, func(s *physics3d.WheelSettings) { s.BrakeTorque = physics.Some(5000) }), 30, friction)
		car.drive(physics3d.VehicleInput{Brake: 1}, 8)
		return car.body.Position().X
	}
	near(t, "the distance with a grip of 1", distance(false, 1), 45, 1.5)
	near(t, "with its wheels locked", distance(true, 1), 45/0.8, 1.5)
	near(t, "with a grip of 0.5", distance(false, 0.25), 90, 3)

	car := onRoad(t, withEachWheel(carDef(), gripOfOne), 30, 1)
	car.drive(physics3d.VehicleInput{Brake: 1}, 4)
	near(t, "with its default brakes", car.body.Position().X, 45, 4.5)
}

func TestACarSlidesOutOfACircleAtTheSpeedThatItsGripAllows(t *testing.T) {
	const radius = 40
	def := withEachWheel(carDef(), gripOfOne)
	def.Settings.CorneringLimit = physics.Some(0)
	car := onRoad(t, def, 15, 1)
	center := geom3d.Pos{Y: rideHeight, Z: radius}
	var fastest, bias float32
	for step := range 60 * 40 {
		out := car.body.Position().Sub(center)
		wide := out.Len() - radius
		if wide > 1 {
			near(t, "the speed at which it slides out", fastest, 20, 2)
			return
		}
		fastest = max(fastest, car.body.Velocity().Len())
		bias += 0.02 * wide * dt
		steer := 0.12 + bias + 0.05*wide + 0.06*car.body.Velocity().Dot(out.Unit())
		car.drive(physics3d.VehicleInput{Throttle: car.pace(15 + 0.25*dt*float32(step)), Steer: geom.Clamp(steer, -0.4, 0.4)}, dt)
	}
	t.Errorf("it still holds the circle at %v m/s", fastest)
}

func TestAWheelHardlyDipsIntoAGap(t *testing.T) {
	for _, speed := range []float32{0.5, 3, 20} {
		w := onEarth(t)
		w.add(staticAt(-8, -1, 0), geom3d.Box(10, 1, 10), physics3d.ShapeDef{})
		w.add(staticAt(52.1, -1, 0), geom3d.Box(50, 1, 10), physics3d.ShapeDef{})
		car := w.vehicle(movingAt(0.4, speed), carDef())
		lowest := 0.3
		for car.body.Position().X < 4 {
			car.drive(physics3d.VehicleInput{Throttle: car.pace(speed)}, dt)
			lowest = min(lowest, car.Wheel(0).Pose().Position.Y, car.Wheel(2).Pose().Position.Y)
		}
		near(t, fmt.Sprint("the dip at ", speed, " m/s"), 0.3-lowest, 0, 0.01)
		if speed < 1 && lowest > 0.297 {
			t.Error("the wheel has not felt the gap")
		}
	}
}

func TestACarTakesACurbAtAnySpeedWithoutBeingThrown(t *testing.T) {
	for _, speed := range []float32{1, 10, 30} {
		var highest, slowest float64 = 0, 1
		for phase := range 12 {
			w := onEarth(t)
			w.floor(physics3d.ShapeDef{})
			w.add(staticAt(52+float64(phase)/24, 0, 0), geom3d.Box(50, 0.12, 10), physics3d.ShapeDef{})
			car := w.vehicle(movingAt(0, speed), carDef())
			for range 300 / int(geom.Sqrt(speed)) {
				car.drive(physics3d.VehicleInput{Throttle: car.pace(speed + 0.1)}, dt)
				highest = max(highest, car.body.Position().Y-rideHeight-0.12)
			}
			slowest = min(slowest, float64(car.Speed()/speed))
		}
		near(t, fmt.Sprint("the hop at ", speed, " m/s"), highest, 0, 0.06)
		near(t, "the share of its speed that it keeps", slowest, 1, 0.04)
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

func TestATireFollowsItsSlipCurve(t *testing.T) {
	// The body is too heavy to be slowed, and cannot turn, so it drags its tires at a steady angle.
	for _, c := range []struct{ slip, force float64 }{{0.25, 0.4375}, {0.5, 0.75}, {1, 1}, {2, 0.9}, {4, 0.8}} {
		def := withEachWheel(carDef(), func(s *physics3d.WheelSettings) {
			*s = physics3d.WheelSettings{Position: s.Position, Friction: physics.Some(1), RollingResistance: physics.Some(0)}
		})
		def.Settings.EngineBraking = physics.Some(0)
		car := onRoad(t, def, 20, 1)
		car.body.SetFixedRotation(true)
		for range 20 {
			car.body.SetVelocity(geom3d.Vec{X: 20, Z: float32(20 * 0.15 * c.slip)})
			car.w.run(1)
		}
		front := car.contact(0)
		near(t, fmt.Sprint("the force at a slip of ", c.slip), -front.SideForce/front.Load, c.force, 0.07)
		near(t, "the slip that it reads", front.Slip, c.slip, 0.07)
	}
}

func TestAntiRollBarsLessenRoll(t *testing.T) {
	roll := func(antiRoll float32) float32 {
		car := onRoad(t, withEachWheel(carDef(), func(s *physics3d.WheelSettings) { s.AntiRoll = physics.Some(antiRoll) }), 12, 0.6)
		for range 180 {
			car.drive(physics3d.VehicleInput{Throttle: car.pace(12), Steer: 0.4}, dt)
		}
		if inner, outer := car.Wheel(1).SteerAngle(), car.Wheel(0).SteerAngle(); inner <= outer || car.Lean() >= 0 {
			t.Errorf("its inner wheel turns by %v and its outer by %v, and it leans by %v", inner, outer, car.Lean())
		}
		return car.Lean()
	}
	near(t, "the roll with a bar as stiff as the springs, over that with none", roll(1)/roll(0), 0.5, 0.03)
}

func TestASuspensionSwingsAtItsHertzAndEndsAtItsBumpStop(t *testing.T) {
	car := onRoad(t, withEachWheel(carDef(), func(s *physics3d.WheelSettings) { s.Hertz, s.DampingRatio = 1, physics.Some(0) }), 0, 0.6)
	car.body.SetVelocity(geom3d.Vec{Y: -0.5})
	car.w.run(15)
	near(t, "the compression after a quarter of a period", car.Wheel(0).Compression(), 0.5/(2*math.Pi), 0.003)
	car.w.run(15)
	near(t, "after half", car.Wheel(0).Compression(), 0, 0.003)

	car = onRoad(t, carDef(), 0, 0.6)
	car.body.SetPose(geom3d.Pos{Y: 8}, geom3d.Quat{})
	lowest := 8.0
	for range 120 {
		car.w.run(1)
		lowest = min(lowest, car.body.Position().Y)
	}
	near(t, "the lowest point of a fall of 7 m", lowest, rideHeight-0.15, 0.01)
}

func TestDifferentialsDecideWhetherACarWithOneSideOnIceGetsAway(t *testing.T) {
	launch := func(kind physics3d.Differential) (speed, spinRatio float32) {
		w := onEarth(t)
		w.add(staticAt(0, -1, -10), geom3d.Box(100, 1, 10), slippery)
		w.add(staticAt(0, -1, 10), geom3d.Box(100, 1, 10), physics3d.ShapeDef{})
		def := carDef()
		def.Settings = physics3d.VehicleSettings{Differential: kind, NoTractionControl: true}
		car := w.vehicle(movingAt(0, 0), def)
		car.drive(physics3d.VehicleInput{Throttle: 0.5}, 2)
		return car.Speed(), car.Wheel(3).Spin() / car.Wheel(2).Spin()
	}
	open, openRatio := launch(physics3d.OpenDifferential)
	limited, _ := launch(physics3d.LimitedDifferential)
	locked, lockedRatio := launch(physics3d.LockedDifferential)
	if limited < open+0.5 || locked < limited+0.5 || openRatio > 0.1 {
		t.Errorf("open, limited and locked reach %v, %v and %v m/s; the open one's wheels turn as %v", open, limited, locked, openRatio)
	}
	near(t, "the ratio of a locked axle's spins", lockedRatio, 1, 0.01)
}

func TestACenterDifferentialSharesTorqueBetweenTheAxles(t *testing.T) {
	frontOverRear := func(kind physics3d.Differential) float32 {
		w := onEarth(t)
		w.add(staticAt(50, -1, 0), geom3d.Box(50, 1, 10), slippery)
		w.add(staticAt(-10, -1, 0), geom3d.Box(10, 1, 10), physics3d.ShapeDef{})
		def := carDef()
		def.Settings = physics3d.VehicleSettings{CenterDifferential: kind, NoTractionControl: true}
		car := w.vehicle(movingAt(0, 0), def)
		car.drive(physics3d.VehicleInput{Throttle: 0.5}, 0.5)
		return car.Wheel(0).Spin() / car.Wheel(2).Spin()
	}
	near(t, "the ratio of the spins when it is locked", frontOverRear(physics3d.LockedDifferential), 1, 0.02)
	if ratio := frontOverRear(physics3d.OpenDifferential); ratio < 10 {
		t.Errorf("when it is open the ratio is %v", ratio)
	}
}

func TestTheEngineGivesItsCurvesTorqueThroughItsGears(t *testing.T) {
	def := withEachWheel(carDef(), func(s *physics3d.WheelSettings) { s.RollingResistance, s.Inertia = physics.Some(0), 1e-3 })
	def.Settings = physics3d.VehicleSettings{
		Manual: true, Gears: [8]float32{2, 1}, FinalDrive: 3, MaxTorque: physics.Some(120), MaxRPM: 7000,
		TorqueCurve: [8]float32{1, 1, 1, 1, 0.5, 0.5, 0.5, 0.5}, EngineInertia: physics.Some(0),
	}
	car := onRoad(t, def, 0, 0.6)
	acceleration := func() float32 {
		car.drive(physics3d.VehicleInput{Throttle: 1}, 0.5)
		before := car.Speed()
		car.w.run(30)
		return (car.Speed() - before) * 2
	}
	near(t, "the acceleration in first gear", acceleration(), 120*2*3/0.3/1200, 0.02)
	car.w.run(13 * 60)
	near(t, "high in the curve", acceleration(), 1, 0.02)
	near(t, "the engine's speed over the wheels'", car.RPM()*2*math.Pi/60/car.Wheel(0).Spin(), 6, 0.02)
	car.w.run(15 * 60)
	near(t, "the speed at the limiter", car.RPM(), 7000, 10)

	car.SetGear(2)
	car.w.run(5)
	if !car.Shifting() || car.EngineLoad() != 0 {
		t.Errorf("in a shift, the engine's load is %v", car.EngineLoad())
	}
	car.w.run(10)
	near(t, "its load after that", car.EngineLoad(), 1, 0)

	car.SetGear(0)
	car.drive(physics3d.VehicleInput{Throttle: 1, Brake: 1}, 6)
	near(t, "its speed in neutral", car.RPM(), 7000, 0)
	near(t, "that of the car", car.Speed(), 0, 1e-3)
}

func TestTractionControlStopsWheelspin(t *testing.T) {
	slip := func(off bool) float32 {
		def := carDef()
		def.Settings.NoTractionControl = off
		car := onRoad(t, def, 0, 0.03)
		car.drive(physics3d.VehicleInput{Throttle: 1}, 2)
		return car.contact(2).Slip
	}
	near(t, "the slip on ice", slip(false), 1, 0.3)
	if without := slip(true); without < 10 {
		t.Errorf("without it the slip is only %v", without)
	}
}

func TestTheHandbrakeSwingsTheTailOut(t *testing.T) {
	skid := func(handbrake float32) float32 {
		car := onRoad(t, carDef(), 18, 0.6)
		car.drive(physics3d.VehicleInput{Steer: 1, Handbrake: handbrake}, 1)
		return car.skid()
	}
	if with, without := skid(1), skid(0); with < 0.6 || without > 0.15 {
		t.Errorf("it skids by %v rad with the handbrake, and by %v without", with, without)
	}
}

func TestATankTurnsOnTheSpot(t *testing.T) {
	tank := onRoad(t, tankDef(), 0, 0.6)
	tank.drive(physics3d.VehicleInput{Steer: 1}, 3)
	near(t, "its rate of turn", -tank.body.Spin().Y, 1.2, 0.2)
	near(t, "how far it has gone", tank.body.Position().Sub(geom3d.Pos{Y: rideHeight}).Len(), 0, 0.1)
	near(t, "one track's speed over the other's", tank.Wheel(0).Spin()/tank.Wheel(7).Spin(), -1, 0.05)
	near(t, "the ratio within a track", tank.Wheel(0).Spin()/tank.Wheel(4).Spin(), 1, 0.03)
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

func TestOneWheelCarriesABodyThatCannotTip(t *testing.T) {
	unicycle := onRoad(t, physics3d.VehicleDef{Wheels: wheelsAt(0, 0)}, 0, 0.6)
	unicycle.body.SetFixedRotation(true)
	unicycle.drive(physics3d.VehicleInput{Throttle: 1}, 2)
	near(t, "its speed", unicycle.Speed(), 9.5, 2)
	near(t, "its height", unicycle.body.Position().Y, rideHeight, 0.001)
}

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
	near(t, "the seesaw's tilt", w.Body(plank).Rotation().Vector().Z, -0.2, 0.02)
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

func TestAVehicleIsSteadyInLongSubsteps(t *testing.T) {
	for name, def := range vehicleDefs {
		car := onRoad(t, def(), 10, 0.6)
		car.SetInput(physics3d.VehicleInput{Throttle: 0.5, Steer: 0.5})
		for step := range 30 * 8 {
			if step == 30*3 {
				car.SetInput(physics3d.VehicleInput{Brake: 1})
			}
			car.w.check(car.w.Step(1.0/30, 1))
		}
		near(t, "the tilt of a "+name, car.Rotation().Apply(yAxis).Sub(yAxis).Len(), 0, 0.02)
		if car.body.Awake() {
			t.Errorf("a %s still goes at %v", name, car.body.Velocity())
		}
	}
}
