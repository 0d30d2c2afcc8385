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
