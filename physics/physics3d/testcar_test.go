package physics3d_test

import (
	"math"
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
