package physics3d_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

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

func TestAntiRollBarsLessenRoll(t *testing.T) {
	roll := func(antiRoll float32) float32 {
		car := onRoad(t, withEachWheel(carDef(), func(s *physics3d.WheelSettings) { s.AntiRoll = physics.Some(antiRoll) }), 12, 0.6)
		for range 180 {
			car.drive(physics3d.VehicleInput{Throttle: car.pace(12), Steer: 0.4}, dt)
		}
		if inner, outer := car.Wheel(1).SteeringAngle(), car.Wheel(0).SteeringAngle(); inner <= outer || car.Lean() >= 0 {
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

func TestOneWheelCarriesABodyThatCannotTip(t *testing.T) {
	unicycle := onRoad(t, physics3d.VehicleDef{Wheels: wheelsAt(0, 0)}, 0, 0.6)
	unicycle.body.SetFixedRotation(true)
	unicycle.drive(physics3d.VehicleInput{Throttle: 1}, 2)
	near(t, "its speed", unicycle.Speed(), 9.5, 2)
	near(t, "its height", unicycle.body.Position().Y, rideHeight, 0.001)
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
