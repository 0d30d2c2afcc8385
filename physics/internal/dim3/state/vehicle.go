package state

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

const (
	// MaxWheels is the most wheels of a vehicle.
	MaxWheels = 8
	// MaxGears is the most forward gears of a vehicle.
	MaxGears = 8
	// CurvePoints is how many points a torque curve has.
	CurvePoints = 8
)

// addVehicleRanges adds the ranges that only vehicles have.
func addVehicleRanges(all map[string]schema.Range) {
	all["control"] = schema.Within(1)
	all["gear"] = schema.Range{Min: -1, Max: MaxGears}
	all["steer"] = schema.Within(1.5)
}

// Differential says how driven wheels may differ in speed.
type Differential uint8

// The kinds of differential.
const (
	Limited Differential = iota
	Open
	Locked
)

// Differentials names the kinds of differential.
var Differentials = &schema.Enum{Suffix: "Differential", Names: []string{Limited: "limited", Open: "open", Locked: "locked"}}

// VehicleInput is what the driver does.
type VehicleInput struct {
	Throttle  float32 `range:"control"`
	Brake     float32 `range:"fraction"`
	Handbrake float32 `range:"fraction"`
	Steer     float32 `range:"control"` // 1 is to the right
}

// VehicleSettings is what the game chooses about a vehicle, apart from its wheels.
type VehicleSettings struct {
	Tracks, Manual                bool
	NoAntiLock, NoTractionControl bool
	Differential                  Differential `enum:"differential"`
	CenterDifferential            Differential `enum:"differential"`
	_                             [2]uint8
	DifferentialLock              float32 `range:"coefficient"`

	SteeringSpeed  float32 `range:"rate" unit:"1/s"`
	CorneringLimit float32 `range:"rate" unit:"m/s²"` // 0 for none
	TurnRate       float32 `range:"pace" unit:"rad/s"`
	RollCenter     float32 `range:"fraction"`
	LeanHertz      float32 `range:"rate" unit:"Hz"`
	MaxLean        float32 `range:"slope" unit:"rad"`

	MaxTorque     float32              `range:"budget" unit:"N·m"`
	MaxRPM        float32              `name:"maxRPM" range:"rate" unit:"rpm"`
	Idle          float32              `range:"fraction"` // of MaxRPM, as the two points of shifting are
	TorqueCurve   [CurvePoints]float32 `range:"fraction"` // of MaxTorque, at even steps from 0 to MaxRPM
	EngineInertia float32              `range:"inertia" unit:"kg·m²"`
	EngineBraking float32              `range:"fraction"`

	Gears       [MaxGears]float32 `range:"coefficient"` // 0 past the last
	ReverseGear float32           `range:"coefficient"`
	FinalDrive  float32           `range:"coefficient"`
	ShiftUp     float32           `range:"fraction"`
	ShiftDown   float32           `range:"fraction"`
	ShiftTime   float32           `range:"duration" unit:"s"`

	Group    int32
	Category uint64 `default:"1"`
	Mask     uint64 `default:"all"`
}

// GearCount returns how many forward gears there are.
func (s *VehicleSettings) GearCount() (count int32) {
	for count < MaxGears && s.Gears[count] != 0 {
		count++
	}
	return count
}

// Vehicle carries a body on wheels.
type Vehicle struct {
	pool.Slot
	Body       int32 `range:"index" ref:"body"`
	WheelCount uint8 `max:"8"`
	_          [3]uint8
	Wheels     [MaxWheels]int32 `range:"index" ref:"wheel,plus1"` // 0 past the last

	VehicleInput    `rebuild:"no"`
	VehicleReadings `rebuild:"no"`
	// Frame turns the vehicle's axes into the body's. The vehicle's x is forward, its y is up, and its z is to the right.
	Frame           geom3d.Quat `range:"unit"`
	VehicleSettings `rebuild:"no"`
	UserData        uint64 `rebuild:"no"`
}

// VehicleReadings is what steps change in a vehicle.
type VehicleReadings struct {
	Speed      float32 `range:"speed" unit:"m/s"` // forward, over the ground
	RPM        float32 `range:"rate" unit:"rpm"`
	Gear       int32   `range:"gear"`              // −1 is reverse, and 0 neutral
	Shifting   float32 `range:"duration" unit:"s"` // how long the clutch stays open
	Steering   float32 `range:"control"`           // follows the input at the steering speed
	EngineLoad float32 `range:"fraction"`          // the share of its torque that the engine gave
	Braking    float32 `range:"fraction"`          // how hard the brakes were on

	LeanImpulse float32 `range:"impulse" unit:"N·m·s"` // what kept it from falling over, in one substep
}

// WheelSlot returns the slot of one of the vehicle's wheels.
func (v *Vehicle) WheelSlot(number int) int32 { return v.Wheels[number] - 1 }

// WheelSettings is what the game chooses about a wheel.
type WheelSettings struct {
	Hub     geom3d.Vec `range:"local" unit:"m"` // in the body's frame, when the wheel carries its share of the weight
	Radius  float32    `range:"radius" unit:"m"`
	Width   float32    `range:"radius" unit:"m"`
	Inertia float32    `range:"inertia" unit:"kg·m²"`

	Bump  float32 `range:"radius" unit:"m"` // how far the hub can rise
	Droop float32 `range:"radius" unit:"m"` // and how far it can drop
	Spring
	AntiRoll float32 `range:"coefficient"`

	Friction          float32 `range:"coefficient"`
	SideGrip          float32 `range:"coefficient"`
	PeakSlip          float32 `range:"fraction"`
	PeakSlipAngle     float32 `range:"fraction" unit:"rad"`
	SlideGrip         float32 `range:"fraction"`
	RollingResistance float32 `range:"coefficient"`

	MaxSteer        float32 `range:"steer" unit:"rad"`
	Drive           float32 `range:"coefficient"`
	BrakeTorque     float32 `range:"budget" unit:"N·m"`
	HandbrakeTorque float32 `range:"budget" unit:"N·m"`
	_               uint32
}

// VehicleWheel is one wheel of a vehicle. It is no body: each step casts it at the ground.
type VehicleWheel struct {
	pool.Slot
	Vehicle int32 `range:"index" ref:"vehicle,owner"`
	WheelGround

	WheelMotion   `rebuild:"no"`
	WheelSettings `rebuild:"no"`
}

// WheelGround is what a wheel stands on, or is about to land on. It is zero if there is no such thing.
type WheelGround struct {
	Ground     int32 `range:"index" ref:"shape,plus1"`
	GroundBody int32 `range:"index" ref:"body,plus1"`
	Triangle   int32 `range:"index" rebuild:"no"` // its number plus 1, or 0
	Material   uint8 `rebuild:"no"`
	Touching   bool  `rebuild:"no"`
	_          [2]uint8
	Normal     geom3d.Vec `range:"unit" rebuild:"no"` // out of the ground, in the world's axes

	// These are the impulses on the vehicle in one substep.
	SpringImpulse  float32 `range:"push" unit:"N·s" rebuild:"no"`
	StopImpulse    float32 `range:"push" unit:"N·s" rebuild:"no"` // of the bump stop
	ForwardImpulse float32 `range:"impulse" unit:"N·s" rebuild:"no"`
	SideImpulse    float32 `range:"impulse" unit:"N·s" rebuild:"no"`

	// These are how the tread moves over the ground.
	ForwardSlip float32 `range:"speed" unit:"m/s" rebuild:"no"`
	SideSlip    float32 `range:"speed" unit:"m/s" rebuild:"no"`
	Slip        float32 `range:"coefficient" rebuild:"no"` // both together, as a share of the slip that grips best
}

// WheelMotion is where a wheel is on its vehicle, and how it turns.
type WheelMotion struct {
	Compression float32 `range:"local" unit:"m"` // how far the hub is above its place of rest
	SteerAngle  float32 `range:"angle" unit:"rad"`
	Angle       float32 `range:"angle" unit:"rad"` // about its axle, from −π to π
	Spin        float32 `range:"speed" unit:"rad/s"`

	// These are the impulses on the tread in one substep: of the brake, and of the two differentials.
	BrakeImpulse  float32 `range:"impulse" unit:"N·s"`
	AxleImpulse   float32 `range:"impulse" unit:"N·s"`
	CenterImpulse float32 `range:"impulse" unit:"N·s"`
}

// A restore links the vehicles to their bodies again if the basis of any vehicle or wheel has changed.
var (
	VehicleBasis = schema.BasisOf[Vehicle](Vocabulary)
	WheelBasis   = schema.BasisOf[VehicleWheel](Vocabulary)
)
