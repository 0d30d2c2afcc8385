package physics3d

import (
	"cmp"
	"iter"
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// MaxWheels is the most wheels that a vehicle has: 8.
const MaxWheels = state.MaxWheels

// VehicleDef describes a new vehicle: a dynamic body on wheels that are cast at the ground, and are no bodies themselves.
//
// Only Body and each wheel's Position are needed. The defaults follow from those and from the body's mass, so give
// the body its shapes first. Wheels in one line make a bike, which balances itself.
type VehicleDef struct {
	Body   BodyID
	Wheels []WheelSettings // 1 to [MaxWheels]
	// These are in the body's frame. Forward is +x by default, and Up is +y.
	Forward, Up geom3d.Vec
	// TopSpeed is the speed that the default FinalDrive gears it for, in m/s; default 50, or 15 on tracks.
	TopSpeed float32
	Settings VehicleSettings
	UserData uint64
}

// CreateVehicle puts a body on wheels, and wakes it. If the body is moving, the wheels start out rolling with it.
func (w *World) CreateVehicle(def VehicleDef) (VehicleID, error) {
	frame := wheelFrame(cmp.Or(def.Up, geom3d.Vec{Y: 1}), cmp.Or(def.Forward, geom3d.Vec{X: 1}))
	if math.IsNaN(float64(frame.W)) {
		return VehicleID{}, w.sim.Refuse(sim.CreateVehicle.Name, fault.New(fault.ErrInvalid, "Forward and Up must be finite, and not parallel"))
	}
	plan := vehiclePlan{mass: w.Body(def.Body).Mass(), tracks: def.Settings.Tracks, topSpeed: def.TopSpeed}
	for i := range def.Wheels[:min(len(def.Wheels), MaxWheels)] {
		plan.addWheel(frame.Undo(def.Wheels[i].Position), def.Wheels[i].Radius)
	}
	wheels := make([]state.WheelSettings, len(def.Wheels))
	for i := range wheels {
		wheels[i] = plan.wheelSettings(min(i, MaxWheels-1), &def.Wheels[i])
	}
	args := sim.CreateVehicleArgs{
		ID: pool.Next(w.sim.Vehicles.Rows, &w.sim.FreeVehicles.Row), OnBody: sim.OnBody{Body: def.Body.id},
		Frame: frame, TopSpeed: def.TopSpeed, VehicleSettings: plan.settings(&def.Settings), UserData: def.UserData,
	}
	return created[VehicleID](args.ID, sim.CreateVehicle.DoWith(w.sim, args, sim.WheelsTail(wheels)))
}

// Vehicles visits the vehicles in the order of their slots. The loop may destroy any.
func (w *World) Vehicles() iter.Seq[VehicleID] {
	return liveIDs[VehicleID](func() []state.Vehicle { return w.sim.Vehicles.Rows })
}

// VehicleOf returns the vehicle that carries a body, or none.
func (w *World) VehicleOf(body BodyID) VehicleID {
	if !w.Body(body).Valid() {
		return VehicleID{}
	}
	slot, found := w.sim.VehicleOf(body.id.Index)
	if !found {
		return VehicleID{}
	}
	return VehicleID{pool.IDAt(w.sim.Vehicles.Rows, slot)}
}

// Vehicle is a vehicle's getters and setters. A change wakes its body. While that body is disabled or not
// dynamic, the vehicle does nothing.
type Vehicle struct {
	w  *World
	id pool.ID
}

// Vehicle returns the getters and setters of a vehicle.
func (w *World) Vehicle(id VehicleID) Vehicle { return Vehicle{w, id.id} }

// noVehicle is what the getters read for an id that is stale.
var noVehicle state.Vehicle

func (v Vehicle) row() *state.Vehicle { return rowOr(v.w.sim.Vehicles.Rows, v.id, &noVehicle) }
func (v Vehicle) on() sim.OnVehicle   { return sim.OnVehicle{Vehicle: v.id} }

// Valid reports whether the vehicle exists. It is the one method that the zero Vehicle has.
func (v Vehicle) Valid() bool { return v.w != nil && v.row() != &noVehicle }

// Destroy takes the wheels off the body, which stays.
func (v Vehicle) Destroy() {
	_ = sim.DestroyVehicle.Do(v.w.sim, sim.DestroyVehicleArgs{OnVehicle: v.on()})
}

// Body returns the body that the wheels carry.
func (v Vehicle) Body() BodyID {
	if !v.Valid() {
		return BodyID{}
	}
	return v.w.bodyAt(v.row().Body)
}

// Rotation returns the rotation from the vehicle's axes to the world's. Its x is forward, y up and z to the right.
func (v Vehicle) Rotation() geom3d.Quat {
	if !v.Valid() {
		return geom3d.Quat{}
	}
	return v.w.Body(v.Body()).Rotation().Mul(v.row().Frame)
}

// VehicleInput is what the driver does. It lasts until it is set again.
type VehicleInput struct {
	// Throttle is from −1 to 1. With an automatic gearbox, one against the way that the vehicle is going brakes
	// it, and then drives it the other way. With a manual one, a throttle below 0 only brakes.
	Throttle  float32
	Brake     float32 // 0 to 1
	Handbrake float32 // 0 to 1
	Steer     float32 // from −1, which is left, to 1
}

// Input returns what the driver does.
func (v Vehicle) Input() VehicleInput { return VehicleInput(v.row().VehicleInput) }

// SetInput sets what the driver does. Setting the same again wakes nothing.
func (v Vehicle) SetInput(input VehicleInput) {
	_ = sim.SetVehicleInput.Do(v.w.sim, sim.VehicleInputArgs{OnVehicle: v.on(), VehicleInput: state.VehicleInput(input)})
}

// Speed returns how fast the last step left the vehicle going forward over its ground, in m/s.
func (v Vehicle) Speed() float32 { return v.row().Speed }

// RPM returns the engine's speed, in revolutions a minute.
func (v Vehicle) RPM() float32 { return v.row().RPM }

// EngineLoad returns the share of its torque that the engine gave in the last step, from 0 to 1. It is less than the
// throttle during a shift, at the limiter, and under traction control.
func (v Vehicle) EngineLoad() float32 { return v.row().EngineLoad }

// Braking returns how hard the brakes were on in the last step, from 0 to 1, whether by the brake or by the throttle.
func (v Vehicle) Braking() float32 { return v.row().Braking }

// Gear returns the gear: −1 for reverse, 0 for neutral, and from 1 up for the forward ones.
func (v Vehicle) Gear() int { return int(v.row().Gear) }

// SetGear starts a shift to a gear. An automatic gearbox goes on shifting from there.
func (v Vehicle) SetGear(gear int) {
	_ = sim.SetGear.Do(v.w.sim, sim.GearArgs{OnVehicle: v.on(), Gear: int32(max(math.MinInt32, min(gear, math.MaxInt32)))})
}

// Shifting reports whether the clutch is open for a change of gear.
func (v Vehicle) Shifting() bool { return v.row().Shifting > 0 }

// Steering returns where the steering is, from −1 to 1. It follows the input at the SteeringSpeed.
func (v Vehicle) Steering() float32 { return v.row().Steering }

// Lean returns how far the vehicle leans to the right of upright, in rad. Upright is against gravity, or +y without it.
func (v Vehicle) Lean() float32 {
	if !v.Valid() {
		return 0
	}
	sky := v.row().Frame.Undo(unitAxis(v.w.upFor(v.Body())))
	return geom.Atan2(-sky.Z, geom3d.Vec{X: sky.X, Y: sky.Y}.Len())
}

// Grounded reports whether any wheel touches the ground.
func (v Vehicle) Grounded() bool {
	for i := range v.WheelCount() {
		if v.Wheel(i).row().Touching {
			return true
		}
	}
	return false
}

// UserData returns the number that the game gave the vehicle.
func (v Vehicle) UserData() uint64 { return v.row().UserData }

// SetUserData gives the vehicle a number of the game's.
func (v Vehicle) SetUserData(data uint64) {
	_ = sim.SetVehicleData.Do(v.w.sim, sim.VehicleDataArgs{OnVehicle: v.on(), UserData: data})
}
