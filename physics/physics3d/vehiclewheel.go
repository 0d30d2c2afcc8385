package physics3d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// WheelSettings describes one wheel of a vehicle. A field that is left out has its default. The front wheels are those
// ahead of the middle of all, and wheels that are side by side make an axle.
type WheelSettings struct {
	// Position is where the hub is, in the body's frame, while the vehicle stands on level ground.
	Position geom3d.Vec
	Radius   float32 // m; default 0.3
	Width    float32 // m; default two thirds of the radius, or 0.4 of it for a bike
	Inertia  float32 // kg·m²; default such that the wheels add 4% to the mass

	// The hub can rise by Bump and drop by Droop, in m; default half the radius each.
	Bump, Droop physics.Optional
	// Hertz and DampingRatio are those of the wheel's share of the body on its spring; default 1.6 and 0.5.
	Hertz        float32
	DampingRatio physics.Optional
	AntiRoll     physics.Optional // the stiffness that a bar adds against roll, as a share of the spring's; default 0.6

	// Friction is mixed with the ground's, as that of two shapes is. The default, 1.7, gives about 1 on default ground.
	Friction physics.Optional
	// SideGrip multiplies that across the tire. The default is 1, or 1.2 behind wheels that steer, so that the front slides first.
	SideGrip physics.Optional
	// PeakSlip is the share of its speed by which the tread slips when it grips best; default 0.12.
	PeakSlip float32
	// PeakSlipAngle is the same sideways, in rad; default 0.15, or 0.12 behind wheels that steer.
	PeakSlipAngle float32
	SlideGrip     physics.Optional // the share of its grip that is left at three times that slip; default 0.8
	// RollingResistance is a drag, as a share of the load; default 0.015. That of the ground's shape is added to it.
	RollingResistance physics.Optional

	// MaxSteer is its angle at full lock in rad, up to 1.5. One below 0 turns it the other way. The default is 0.6 for the
	// foremost wheels, less for other front wheels, and 0 for the rest and on tracks.
	MaxSteer physics.Optional
	// Drive is its part of the engine's torque, against that of the others; default 1, or 0 for a bike's front wheel.
	Drive           physics.Optional
	BrakeTorque     physics.Optional // N·m; default 1.6 times what its share of the weight could grip with
	HandbrakeTorque physics.Optional // N·m; default 3 times that, or 0 for a front wheel that is not in a track
}

// VehicleWheel is the getters and setters of one wheel of a vehicle.
type VehicleWheel struct {
	w  *World
	id pool.ID
}

// WheelCount returns how many wheels the vehicle has.
func (v Vehicle) WheelCount() int { return int(v.row().WheelCount) }

// Wheel returns a wheel by its place in the def. One that the vehicle lacks is not valid.
func (v Vehicle) Wheel(number int) VehicleWheel {
	if number < 0 || number >= v.WheelCount() {
		return VehicleWheel{w: v.w}
	}
	return VehicleWheel{v.w, pool.IDAt(v.w.sim.Wheels.Rows, v.row().WheelSlot(number))}
}

// noWheel is what the getters read for a wheel that does not exist.
var noWheel state.VehicleWheel

func (wh VehicleWheel) row() *state.VehicleWheel { return rowOr(wh.w.sim.Wheels.Rows, wh.id, &noWheel) }
func (wh VehicleWheel) on() sim.OnWheel          { return sim.OnWheel{Wheel: wh.id} }

// Valid reports whether the wheel exists. It is the one method that the zero VehicleWheel has.
func (wh VehicleWheel) Valid() bool { return wh.w != nil && wh.row() != &noWheel }

// Index returns the wheel's slot among those of all vehicles, by which the debugger knows it, or −1 for none.
func (wh VehicleWheel) Index() int { return wh.id.Slot() }

func (wh VehicleWheel) vehicle() Vehicle {
	if !wh.Valid() {
		return Vehicle{w: wh.w}
	}
	return Vehicle{wh.w, pool.IDAt(wh.w.sim.Vehicles.Rows, wh.row().Vehicle)}
}

// Radius returns the wheel's radius, in m.
func (wh VehicleWheel) Radius() float32 { return wh.row().Radius }

// Width returns the wheel's width, in m.
func (wh VehicleWheel) Width() float32 { return wh.row().Width }

// Compression returns how far the hub is above its Position, in m.
func (wh VehicleWheel) Compression() float32 { return wh.row().Compression }

// SteeringAngle returns how far the wheel is turned to the right, in rad.
func (wh VehicleWheel) SteeringAngle() float32 { return wh.row().SteerAngle }

// Angle returns how far the wheel has rolled forward, from −π to π.
func (wh VehicleWheel) Angle() float32 { return wh.row().Angle }

// Spin returns how fast the wheel rolls forward, in rad/s.
func (wh VehicleWheel) Spin() float32 { return wh.row().Spin }

// SetSpin sets how fast the wheel rolls forward, in rad/s, as when its vehicle is put back on the road.
func (wh VehicleWheel) SetSpin(spin float32) {
	_ = sim.SetWheelSpin.Do(wh.w.sim, sim.WheelSpinArgs{OnWheel: wh.on(), Spin: spin})
}

// LocalPose returns the hub's place and the wheel's rotation in the body's frame, for drawing. In the wheel's own
// frame, the axle is z and points to the vehicle's right.
func (wh VehicleWheel) LocalPose() (hub geom3d.Vec, rotation geom3d.Quat) {
	if !wh.Valid() {
		return hub, rotation
	}
	row, frame := wh.row(), wh.vehicle().row().Frame
	hub = row.Hub.AddScaled(frame.Apply(geom3d.Vec{Y: 1}), row.Compression)
	return hub, wh.steered().Mul(geom3d.AxisAngle(geom3d.Vec{Z: -1}, row.Angle))
}

// steered returns the wheel's rotation in the body's frame, as if it had not rolled.
func (wh VehicleWheel) steered() geom3d.Quat {
	return wh.vehicle().row().Frame.Mul(geom3d.AxisAngle(geom3d.Vec{Y: -1}, wh.row().SteerAngle))
}

// Pose returns the [VehicleWheel.LocalPose] in the world.
func (wh VehicleWheel) Pose() geom3d.Pose {
	if !wh.Valid() {
		return geom3d.Pose{}
	}
	body := wh.w.Body(wh.vehicle().Body()).Pose()
	hub, rotation := wh.LocalPose()
	return geom3d.Pose{Position: body.ToWorld(hub), Rotation: body.Rotation.Mul(rotation)}
}

// WheelContact is where a wheel touches the ground, as the last step ended.
type WheelContact struct {
	Shape  ShapeID
	Body   BodyID
	Point  geom3d.Pos // under the middle of the tread
	Normal geom3d.Vec // out of the ground
	// Triangle is the number of the triangle that it is on, or −1 if the shape is not a mesh or a height field.
	Triangle int
	Material int   // of that triangle
	Voxel    Voxel // the cell at Point, if the shape is a grid

	// These are the forces on the vehicle, in N: along the normal, along the wheel, and to its right.
	Load, ForwardForce, SideForce float32
	// These are how fast the tread moves over the ground, in m/s. The first is below 0 in wheelspin.
	ForwardSlip, SideSlip float32
	// Slip is both together, against the slip at which the tire grips best. Above 1 it is skidding.
	Slip float32
}

// Contact returns where the wheel touches the ground, if it does.
func (wh VehicleWheel) Contact() (WheelContact, bool) {
	row := wh.row()
	if !row.Touching {
		return WheelContact{}, false
	}
	body := wh.w.Body(wh.vehicle().Body()).Pose()
	hub, _ := wh.LocalPose()
	axle := body.Rotation.Mul(wh.steered()).Apply(geom3d.Vec{Z: 1})
	toHub := row.Normal.AddScaled(axle, -row.Normal.Dot(axle)).Unit()
	point := body.ToWorld(hub).Add(toHub.Scale(-row.Radius))
	perSecond := 1 / max(wh.w.sim.World.Row.Substep, limit.MinTimeStep/limit.Substeps)
	return WheelContact{
		Shape: wh.w.shapeAt(row.Ground - 1), Body: wh.w.bodyAt(row.GroundBody - 1),
		Point: point, Normal: row.Normal,
		Triangle: int(row.Triangle) - 1, Material: int(row.Material),
		Voxel: struckVoxel(wh.w.sim.Queries.CellTouched(row.Ground-1, point)),

		Load:         float32((row.SpringImpulse + row.StopImpulse) * perSecond),
		ForwardForce: float32(row.ForwardImpulse * perSecond),
		SideForce:    float32(row.SideImpulse * perSecond),
		ForwardSlip:  row.ForwardSlip, SideSlip: row.SideSlip, Slip: row.Slip,
	}, true
}

// Settings returns the wheel's settings, with the defaults filled in.
func (wh VehicleWheel) Settings() WheelSettings {
	if !wh.Valid() {
		return WheelSettings{}
	}
	s, some := &wh.row().WheelSettings, physics.Some
	return WheelSettings{
		Position: s.Hub, Radius: s.Radius, Width: s.Width, Inertia: s.Inertia,
		Bump: some(s.Bump), Droop: some(s.Droop), Hertz: s.Hertz, DampingRatio: some(s.DampingRatio), AntiRoll: some(s.AntiRoll),

		Friction: some(s.Friction), SideGrip: some(s.SideGrip), PeakSlip: s.PeakSlip, PeakSlipAngle: s.PeakSlipAngle,
		SlideGrip: some(s.SlideGrip), RollingResistance: some(s.RollingResistance),

		MaxSteer: some(s.MaxSteer), Drive: some(s.Drive), BrakeTorque: some(s.BrakeTorque), HandbrakeTorque: some(s.HandbrakeTorque),
	}
}

// SetSettings replaces the wheel's settings. To change a few, start from [VehicleWheel.Settings].
func (wh VehicleWheel) SetSettings(settings WheelSettings) {
	v := wh.vehicle()
	plan, number := v.plan(), 0
	for i := range v.WheelCount() {
		if v.Wheel(i) == wh {
			number = i
		}
	}
	plan.setWheel(number, v.row().Frame.Undo(settings.Position), settings.Radius)
	_ = sim.SetWheelSettings.Do(wh.w.sim, sim.WheelSettingsArgs{OnWheel: wh.on(), WheelSettings: plan.wheelSettings(number, &settings)})
}
