package rally3d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// Each vehicle's origin is on the ground under its middle, and it faces along x.

// entry is one of the vehicles, and how its autopilot drives.
type entry struct {
	name  string
	build func(*kit3d.Builder, physics3d.BodyID) physics3d.VehicleDef
	// The autopilot starts at a post, and keeps some meters to the right of the center line.
	post int
	lane float32
	// It goes no faster than this in m/s, and corners at this in m/s².
	speed, cornering float32
}

var entries = [...]entry{
	{name: "Car", build: buildCar, post: -3, lane: 0, speed: 25, cornering: 8},
	{name: "Bike", build: buildBike, post: 0, lane: 3.4, speed: 21, cornering: 6},
	{name: "Tank", build: buildTank, post: 4, lane: -3.4, speed: 14, cornering: 5},
}

// trim is the material of the shapes that weigh nothing.
func trim(look uint64) physics3d.ShapeDef {
	return physics3d.ShapeDef{Density: physics.Some(0), Friction: physics.Some(0.2), UserData: look}
}

// shell is the material of the shape that gives a vehicle its mass. It is slippery, so that it glances off what it strikes.
func shell(look uint64, density float32) physics3d.ShapeDef {
	return physics3d.ShapeDef{Density: physics.Some(density), Friction: physics.Some(0.2), UserData: look}
}

// pairs returns a wheel on each side at each place along x.
func pairs(wheel physics3d.WheelSettings, halfTrack float32, along ...float32) (wheels []physics3d.WheelSettings) {
	for _, x := range along {
		for _, z := range []float32{-halfTrack, halfTrack} {
			wheel.Position = vec(x, wheel.Radius, z)
			wheels = append(wheels, wheel)
		}
	}
	return wheels
}

func buildCar(b *kit3d.Builder, body physics3d.BodyID) physics3d.VehicleDef {
	b.Shapes(body, shell(role.Hue(7), 330),
		extruded(b, calc.Points(-1.95, 0.55, -1.6, 0.36, 1.55, 0.36, 2, 0.58, 1.9, 0.8, 0.7, 0.98, -1.9, 0.98), 0.82))
	b.Shapes(body, trim(dark), extruded(b, calc.Points(-1.65, 0.98, 0.65, 0.98, 0, 1.42, -1.2, 1.42), 0.7))
	b.Shapes(body, trim(role.Chalk), boxAt(-0.6, 1.44, 0, 0.62, 0.03, 0.7), boxAt(-1.85, 1.3, 0, 0.18, 0.025, 0.85))
	b.Shapes(body, trim(dark), boxAt(-1.82, 1.13, -0.55, 0.08, 0.15, 0.025), boxAt(-1.82, 1.13, 0.55, 0.08, 0.15, 0.025))
	b.Shapes(body, trim(role.Hue(5)), boxAt(-1.92, 0.8, -0.58, 0.03, 0.07, 0.17), boxAt(-1.92, 0.8, 0.58, 0.03, 0.07, 0.17))
	wheel := physics3d.WheelSettings{Radius: 0.38, Width: 0.3, Bump: physics.Some(0.22), Droop: physics.Some(0.2)}
	wheels := pairs(wheel, 0.88, 1.25, -1.25)
	for i := range wheels[2:] {
		wheels[2+i].Drive = physics.Some(1.5) // More torque at the rear lets the throttle turn it.
	}
	return physics3d.VehicleDef{Wheels: wheels, TopSpeed: 42, Settings: physics3d.VehicleSettings{RollCenter: physics.Some(0.4)}}
}

func buildBike(b *kit3d.Builder, body physics3d.BodyID) physics3d.VehicleDef {
	limb := func(a, b geom3d.Vec, radius float32) geom3d.Shape { return geom3d.Capsule{A: a, B: b, Radius: radius} }
	b.Shapes(body, shell(role.Hue(5), 800), extruded(b, calc.Points(-0.95, 0.9, -0.3, 0.38, 0.3, 0.38, 0.65, 0.9, 0.35, 1, -0.9, 0.98), 0.16))
	b.Shapes(body, trim(role.Steel), limb(vec(0.75, 0.45, 0), vec(0.45, 1.15, 0), 0.05), limb(vec(0.45, 1.17, -0.36), vec(0.45, 1.17, 0.36), 0.03))
	b.Shapes(body, trim(role.Hue(0)), limb(vec(-0.35, 1.12, 0), vec(-0.08, 1.5, 0), 0.19))
	b.Shapes(body, trim(role.Chalk), geom3d.Sphere{Center: vec(0.08, 1.8, 0), Radius: 0.17})
	for _, side := range []float32{-1, 1} {
		b.Shapes(body, trim(role.Hue(0)), limb(vec(-0.05, 1.52, 0.2*side), vec(0.42, 1.2, 0.32*side), 0.06))
		knee := vec(0.08, 0.92, 0.24*side)
		b.Shapes(body, trim(dark), limb(vec(-0.35, 1.05, 0.14*side), knee, 0.09), limb(knee, vec(-0.15, 0.55, 0.22*side), 0.07))
	}
	wheel := physics3d.WheelSettings{Radius: 0.36, Bump: physics.Some(0.2), Droop: physics.Some(0.2), DampingRatio: physics.Some(0.7)}
	front, rear := wheel, wheel
	front.Position = vec(0.8, wheel.Radius, 0)
	rear.Position = vec(-0.8, wheel.Radius, 0)
	return physics3d.VehicleDef{Wheels: []physics3d.WheelSettings{front, rear}, TopSpeed: 38}
}

func buildTank(b *kit3d.Builder, body physics3d.BodyID) physics3d.VehicleDef {
	b.Shapes(body, shell(armor, 700), extruded(b, calc.Points(-2.5, 0.9, -2, 0.45, 1.9, 0.45, 2.6, 0.95, 1.7, 1.45, -2.3, 1.45), 1.05))
	for _, side := range []float32{-1, 1} {
		guard := extruded(b, calc.Points(-2.55, 0.85, 2.6, 0.85, 2.2, 1.22, -2.35, 1.22), 0.3)
		b.Shapes(body, trim(dark), guard.At(vec(0, 0, 1.33*side), geom3d.NoRot()))
	}
	b.Shapes(body, trim(armor), b.Cylinder(1, 0.3, 8).At(vec(-0.3, 1.75, 0), geom3d.NoRot()))
	b.Shapes(body, trim(dark), geom3d.Capsule{A: vec(0.6, 1.78, 0), B: vec(3, 1.92, 0), Radius: 0.1},
		b.Cylinder(0.35, 0.06, 8).At(vec(-0.6, 2.1, 0.3), geom3d.NoRot()))
	wheel := physics3d.WheelSettings{Radius: 0.48, Width: 0.5}
	return physics3d.VehicleDef{Wheels: pairs(wheel, 1.33, 1.74, 0.58, -0.58, -1.74), TopSpeed: 17, Settings: physics3d.VehicleSettings{Tracks: true}}
}

// enter puts a vehicle on the grid.
func (e *entry) enter(b *kit3d.Builder) physics3d.VehicleID {
	pose := poseOnRoad(e.post, e.lane)
	body := b.Body(physics3d.BodyDef{
		Type: physics3d.Dynamic, Position: pose.Position, Rotation: pose.Rotation, AngularDamping: 0.5, UserData: role.Protected,
	}, physics3d.ShapeDef{})
	def := e.build(b, body)
	def.Body = body
	id, err := b.World.CreateVehicle(def)
	b.Check(err)
	return id
}
