package physics3d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Differential says how driven wheels may differ in speed.
type Differential uint8

// The kinds of differential.
const (
	// LimitedDifferential passes some of the torque from a faster wheel to a slower one, while the throttle is open.
	LimitedDifferential = Differential(state.Limited)
	// OpenDifferential gives each wheel its share, so one that spins leaves the others with as little as it takes.
	OpenDifferential = Differential(state.Open)
	// LockedDifferential keeps the treads at one speed.
	LockedDifferential = Differential(state.Locked)
)

// String reads like "limited".
func (d Differential) String() string { return state.Differentials.Text(uint64(d)) }

// VehicleSettings is how a vehicle steers, and how it is driven. A field that is left out has its default.
type VehicleSettings struct {
	// Tracks locks the driven wheels of each side together, and steers by running one side faster than the other.
	Tracks bool
	// SteeringSpeed is how fast the steering follows the input, in full locks a second; default 4, or 3 for a bike.
	SteeringSpeed float32
	// CorneringLimit lessens the steering at speed, so that full lock asks for about this acceleration, in m/s².
	// 0 is no limit; default 10, or 7 for a bike or on tracks.
	CorneringLimit physics.Optional
	TurnRate       float32 // rad/s at full lock, on tracks; default 1.2
	// RollCenter is where the tires push sideways, from 0 at the ground to 1 at the height of the center of mass, where
	// the body does not roll at all; default 0.3, or 0 for a bike.
	RollCenter physics.Optional

	// LeanHertz is the stiffness with which it is held at the lean that balances a turn. 0 lets it fall. The default is 2
	// for a bike, and otherwise 0.
	LeanHertz physics.Optional
	MaxLean   float32 // rad; default 0.8

	MaxTorque physics.Optional // N·m of the engine; default what accelerates it by 7 m/s² in first gear
	MaxRPM    float32          // at which the limiter cuts in; default 6,500
	Idle      physics.Optional // as a share of MaxRPM; default 0.14
	// TorqueCurve is the share of MaxTorque at eight even steps from 0 to MaxRPM. The default peaks at two thirds of the way.
	TorqueCurve   [8]float32
	EngineInertia physics.Optional // kg·m²; default what adds 15% to the mass in first gear
	EngineBraking physics.Optional // its drag at MaxRPM with the throttle shut, as a share of MaxTorque; default 0.15

	Gears       [8]float32 // the forward ratios, and then zeros; default 3.2, 2.1, 1.5, 1.15, 0.9, or on tracks 2.2, 1.4, 1
	ReverseGear float32    // default that of first gear
	FinalDrive  float32    // multiplies each ratio; default what reaches MaxRPM at the def's TopSpeed
	Manual      bool       // only [Vehicle.SetGear] shifts
	// An automatic gearbox shifts at these shares of MaxRPM; default 0.85 and 0.4.
	ShiftUp, ShiftDown physics.Optional
	ShiftTime          physics.Optional // s without torque; default 0.2

	// Differential is between the wheels of each axle, and CenterDifferential between the axles. Tracks use neither.
	Differential, CenterDifferential Differential
	// DifferentialLock is how much torque a limited differential passes to or from a wheel, as a share of what
	// the throttle asks of each; default 0.3.
	DifferentialLock float32

	NoAntiLock        bool // lets the brakes lock the wheels
	NoTractionControl bool // lets the engine spin them

	// Filter says which shapes the wheels meet, as if they were shapes with it.
	Filter Filter
}

// Settings returns the vehicle's settings, with the defaults filled in.
func (v Vehicle) Settings() VehicleSettings {
	if !v.Valid() {
		return VehicleSettings{}
	}
	s, some := &v.row().VehicleSettings, physics.Some
	return VehicleSettings{
		Tracks: s.Tracks, SteeringSpeed: s.SteeringSpeed, CorneringLimit: some(s.CorneringLimit), TurnRate: s.TurnRate,
		RollCenter: some(s.RollCenter), LeanHertz: some(s.LeanHertz), MaxLean: s.MaxLean,

		MaxTorque: some(s.MaxTorque), MaxRPM: s.MaxRPM, Idle: some(s.Idle), TorqueCurve: s.TorqueCurve,
		EngineInertia: some(s.EngineInertia), EngineBraking: some(s.EngineBraking),

		Gears: s.Gears, ReverseGear: s.ReverseGear, FinalDrive: s.FinalDrive, Manual: s.Manual,
		ShiftUp: some(s.ShiftUp), ShiftDown: some(s.ShiftDown), ShiftTime: some(s.ShiftTime),

		Differential: Differential(s.Differential), CenterDifferential: Differential(s.CenterDifferential),
		DifferentialLock: s.DifferentialLock, NoAntiLock: s.NoAntiLock, NoTractionControl: s.NoTractionControl,
		Filter: Filter{Category: s.Category, Mask: s.Mask, Group: s.Group},
	}
}

// SetSettings replaces the vehicle's settings. To change a few, start from [Vehicle.Settings].
func (v Vehicle) SetSettings(settings VehicleSettings) {
	plan := v.plan()
	plan.tracks = settings.Tracks
	_ = sim.SetVehicleSettings.Do(v.w.sim, sim.VehicleSettingsArgs{OnVehicle: v.on(), VehicleSettings: plan.settings(&settings)})
}
