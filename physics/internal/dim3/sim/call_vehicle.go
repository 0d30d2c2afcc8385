package sim

import (
	"fmt"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/vehicle"
)

// The calls on vehicles and their wheels.
var (
	CreateVehicle  = declare[CreateVehicleArgs](170, "CreateVehicle", engine.WithTail(wheelLayout))
	DestroyVehicle = declare[DestroyVehicleArgs](171, "DestroyVehicle")

	SetVehicleInput = declare[VehicleInputArgs](172, "Vehicle.SetInput",
		engine.Setting("throttle", "brake", "handbrake", "steer"), engine.AsStruct())
	SetGear            = declare[GearArgs](173, "Vehicle.SetGear", engine.Setting("gear"))
	SetVehicleData     = declare[VehicleDataArgs](174, "Vehicle.SetUserData", engine.Setting("userData"))
	SetVehicleSettings = declare[VehicleSettingsArgs](175, "Vehicle.SetSettings", engine.AsStruct(), engine.Setting(
		"tracks", "manual", "noAntiLock", "noTractionControl", "differential", "centerDifferential", "differentialLock",
		"steeringSpeed", "corneringLimit", "turnRate", "rollCenter", "leanHertz", "maxLean",
		"maxTorque", "maxRPM", "idle", "torqueCurve", "engineInertia", "engineBraking",
		"gears", "reverseGear", "finalDrive", "shiftUp", "shiftDown", "shiftTime", "group", "category", "mask",
	))

	SetWheelSpin     = declare[WheelSpinArgs](176, "VehicleWheel.SetSpin", engine.Setting("spin"))
	SetWheelSettings = declare[WheelSettingsArgs](177, "VehicleWheel.SetSettings", engine.AsStruct(), engine.Setting(
		"hub", "radius", "width", "inertia", "bump", "droop", "hertz", "dampingRatio", "antiRoll",
		"friction", "sideGrip", "peakSlip", "peakSlipAngle", "slideGrip", "rollingResistance",
		"maxSteer", "drive", "brakeTorque", "handbrakeTorque",
	))
)

var wheelLayout = schema.Of[state.WheelSettings](state.Vocabulary)

// WheelsTail returns the tail of a [CreateVehicle].
func WheelsTail(wheels []state.WheelSettings) []byte { return schema.Encode(wheelLayout, wheels) }

// VehicleOf returns the slot of a live body's vehicle, if it has one.
func (s *Sim) VehicleOf(body int32) (slot int32, found bool) { return s.vehicleSet.Of(body) }

// removeVehicleOf removes a body's vehicle, if it has one, and wakes the body and what it stood on.
func (s *Sim) removeVehicleOf(body int32) {
	if slot, found := s.vehicleSet.Of(body); found {
		s.islands.WakeWithNeighbors(body)
		s.vehicleSet.Remove(slot)
	}
}

// CreateVehicleArgs are the arguments of [CreateVehicle]. Its tail is the wheels.
type CreateVehicleArgs struct {
	ID pool.ID `ref:"vehicle"`
	OnBody
	Frame geom3d.Quat `range:"finite"`
	// TopSpeed has already gone into the settings. It is here to be checked, and to show in a recording.
	TopSpeed float32 `range:"pace" unit:"m/s"`
	_        uint32
	state.VehicleSettings
	UserData uint64
}

func (c *CreateVehicleArgs) check(s *Sim) error {
	return fault.Worst(
		c.checkChassis(s),
		checkWheels(s.Tail()),
		vehicle.Check(&c.VehicleSettings),
		engine.CheckCreate(s.Vehicles.Rows, &s.FreeVehicles.Row, c.ID, "Vehicles"),
	)
}

func (c *CreateVehicleArgs) checkChassis(s *Sim) error {
	if err := checkDynamicBody(s, c.Body); err != nil {
		return err
	}
	if slot, found := s.vehicleSet.Of(c.Body.Index); found {
		return fault.New(fault.ErrInvalid, "body %d already carries vehicle %d", c.Body.Index, slot)
	}
	return nil
}

func checkWheels(tail []byte) (err error) {
	count := len(tail) / wheelLayout.Size
	switch {
	case count == 0 || len(tail)%wheelLayout.Size != 0:
		return fault.New(fault.ErrInvalid, "a vehicle needs from 1 to %d wheels", state.MaxWheels)
	case count > state.MaxWheels:
		err = fault.New(fault.ErrLimit, "%d wheels are above the limit of %d", count, state.MaxWheels)
	}
	for i := range count {
		wheel := schema.Decode[state.WheelSettings](wheelLayout, tail, i)
		if problem := fault.Worst(wheelLayout.Check(schema.BytesOf(&wheel)), vehicle.CheckWheel(&wheel)); problem != nil {
			err = fault.Worst(err, fmt.Errorf("wheel %d: %w", i, problem))
		}
	}
	return err
}

func (c *CreateVehicleArgs) apply(s *Sim) {
	var room [state.MaxWheels]state.WheelSettings
	wheels := room[:len(s.Tail())/wheelLayout.Size]
	for i := range wheels {
		wheels[i] = schema.Decode[state.WheelSettings](wheelLayout, s.Tail(), i)
	}
	s.islands.Wake(c.Body.Index)
	s.vehicleSet.Add(state.Vehicle{Body: c.Body.Index, Frame: UnitRotation(c.Frame), VehicleSettings: c.VehicleSettings, UserData: c.UserData}, wheels)
}

// OnVehicle is the first argument of a call on a vehicle.
type OnVehicle struct {
	Vehicle pool.ID `ref:"vehicle"`
}

func (c *OnVehicle) check(s *Sim) error {
	return engine.CheckLive(s.Vehicles.Rows, c.Vehicle, "vehicle")
}

func (c *OnVehicle) row(s *Sim) *state.Vehicle { return s.Vehicles.Edit(c.Vehicle.Index) }

// DestroyVehicleArgs are the arguments of [DestroyVehicle].
type DestroyVehicleArgs struct{ OnVehicle }

func (c *DestroyVehicleArgs) apply(s *Sim) { s.removeVehicleOf(c.row(s).Body) }

// VehicleInputArgs are the arguments of [SetVehicleInput].
type VehicleInputArgs struct {
	OnVehicle
	state.VehicleInput
}

func (c *VehicleInputArgs) apply(s *Sim) {
	v := c.row(s)
	if v.VehicleInput != c.VehicleInput {
		s.islands.Wake(v.Body)
	}
	v.VehicleInput = c.VehicleInput
}

// GearArgs are the arguments of [SetGear].
type GearArgs struct {
	OnVehicle
	Gear int32
	_    uint32
}

func (c *GearArgs) check(s *Sim) error {
	if v := pool.Find(s.Vehicles.Rows, c.Vehicle); v != nil {
		return vehicle.CheckGear(&v.VehicleSettings, c.Gear)
	}
	return c.OnVehicle.check(s)
}

func (c *GearArgs) apply(s *Sim) {
	v := c.row(s)
	if v.Gear != c.Gear {
		s.islands.Wake(v.Body)
	}
	vehicle.Shift(v, c.Gear)
}

// VehicleDataArgs are the arguments of [SetVehicleData].
type VehicleDataArgs struct {
	OnVehicle
	UserData uint64
}

func (c *VehicleDataArgs) apply(s *Sim) { c.row(s).UserData = c.UserData }

// VehicleSettingsArgs are the arguments of [SetVehicleSettings].
type VehicleSettingsArgs struct {
	OnVehicle
	state.VehicleSettings
}

func (c *VehicleSettingsArgs) check(s *Sim) error {
	return fault.Worst(c.OnVehicle.check(s), vehicle.Check(&c.VehicleSettings))
}

func (c *VehicleSettingsArgs) apply(s *Sim) {
	v := c.row(s)
	if v.VehicleSettings != c.VehicleSettings {
		s.islands.Wake(v.Body)
	}
	v.VehicleSettings = c.VehicleSettings
	v.Gear = min(v.Gear, v.GearCount())
}

// OnWheel is the first argument of a call on a vehicle's wheel.
type OnWheel struct {
	Wheel pool.ID `ref:"wheel"`
}

func (c *OnWheel) check(s *Sim) error {
	if c.Wheel == (pool.ID{}) {
		return fault.New(fault.ErrInvalid, "the vehicle does not exist, or has no such wheel")
	}
	return engine.CheckLive(s.Wheels.Rows, c.Wheel, "wheel")
}

func (c *OnWheel) wake(s *Sim) {
	s.islands.Wake(s.Vehicles.At(s.Wheels.At(c.Wheel.Index).Vehicle).Body)
}

// WheelSpinArgs are the arguments of [SetWheelSpin].
type WheelSpinArgs struct {
	OnWheel
	Spin float32 `range:"speed" unit:"rad/s"`
	_    uint32
}

func (c *WheelSpinArgs) apply(s *Sim) {
	if c.Spin != 0 {
		c.wake(s)
	}
	s.Wheels.Edit(c.Wheel.Index).Spin = c.Spin
}

// WheelSettingsArgs are the arguments of [SetWheelSettings].
type WheelSettingsArgs struct {
	OnWheel
	state.WheelSettings
}

func (c *WheelSettingsArgs) check(s *Sim) error {
	return fault.Worst(c.OnWheel.check(s), vehicle.CheckWheel(&c.WheelSettings))
}

func (c *WheelSettingsArgs) apply(s *Sim) {
	w := s.Wheels.Edit(c.Wheel.Index)
	if w.WheelSettings != c.WheelSettings {
		c.wake(s)
	}
	w.WheelSettings = c.WheelSettings
}
