package physics3d

import (
	"cmp"
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/vehicle"
)

const defaultWheelRadius = 0.3 // m

var (
	defaultGears       = [state.MaxGears]float32{3.2, 2.1, 1.5, 1.15, 0.9}
	defaultTrackGears  = [state.MaxGears]float32{2.2, 1.4, 1}
	defaultTorqueCurve = [state.CurvePoints]float32{0.5, 0.65, 0.8, 0.92, 1, 1, 0.93, 0.8}
)

// vehiclePlan is what a vehicle's defaults follow from. Each default is held to its range, since one that
// was not would be refused in place of its cause.
type vehiclePlan struct {
	mass, topSpeed float32
	tracks         bool
	count          int
	places         [MaxWheels]geom3d.Vec // in the vehicle's axes
	radii          [MaxWheels]float64
}

// plan returns that of the vehicle as it is.
func (v Vehicle) plan() vehiclePlan {
	plan := vehiclePlan{mass: v.w.Body(v.Body()).Mass(), tracks: v.row().Tracks}
	for i := range v.WheelCount() {
		wheel := v.Wheel(i).row()
		plan.addWheel(v.row().Frame.Undo(wheel.Hub), wheel.Radius)
	}
	return plan
}

func (p *vehiclePlan) addWheel(place geom3d.Vec, radius float32) { p.setWheel(p.count, place, radius) }

func (p *vehiclePlan) setWheel(number int, place geom3d.Vec, radius float32) {
	p.places[number] = place
	p.radii[number] = float64(within(float64(cmp.Or(radius, defaultWheelRadius)), limit.MinRadius, limit.LocalLength))
	p.count = max(p.count, number+1)
}

// within returns a number in float32, held to a range. A NaN becomes the range's start.
func within(x, lo, hi float64) float32 {
	if x > lo {
		return float32(min(x, hi))
	}
	return float32(lo)
}

// mean returns the mean of something over the wheels.
func (p *vehiclePlan) mean(of func(number int) float64) (mean float64) {
	for i := range p.count {
		mean += of(i) / float64(p.count)
	}
	return mean
}

func (p *vehiclePlan) ahead(number int) float64 { return float64(p.places[number].X) }

// isBike reports whether the wheels are in one line along the vehicle.
func (p *vehiclePlan) isBike() bool {
	for i := range p.count {
		if math.Abs(float64(p.places[i].Z-p.places[0].Z)) > p.radii[i]/4 {
			return false
		}
	}
	return !p.tracks
}

// isFront reports whether a wheel is ahead of the middle of all.
func (p *vehiclePlan) isFront(number int) bool {
	middle := p.mean(p.ahead)
	return p.ahead(number) > middle && !vehicle.OnOneAxle(p.ahead(number), middle, p.radii[number])
}

// steerShare returns how far a wheel is ahead of those that do not steer, as a share of how far the foremost is.
func (p *vehiclePlan) steerShare(number int) float64 {
	if p.tracks || !p.isFront(number) {
		return 0
	}
	var pivot, rear float64
	foremost := p.ahead(number)
	for i := range p.count {
		foremost = max(foremost, p.ahead(i))
		if !p.isFront(i) {
			pivot += p.ahead(i)
			rear++
		}
	}
	pivot /= rear
	return (p.ahead(number) - pivot) / (foremost - pivot)
}

// followsSteering reports whether a wheel is behind some that steer.
func (p *vehiclePlan) followsSteering(number int) bool {
	for i := range p.count {
		if p.steerShare(i) > 0 {
			return !p.isFront(number)
		}
	}
	return false
}

// choose returns one of two defaults.
func choose(condition bool, ifSo, otherwise float32) float32 {
	if condition {
		return ifSo
	}
	return otherwise
}

// wheelSettings returns the stored form of a wheel's settings, with the defaults filled in.
func (p *vehiclePlan) wheelSettings(number int, s *WheelSettings) state.WheelSettings {
	const gravity = 10 // m/s²
	radius := p.radii[number]
	massShare := float64(p.mass) / float64(p.count)
	gripTorque := massShare * gravity * radius
	isBike, isFront, follows := p.isBike(), p.isFront(number), p.followsSteering(number)
	return state.WheelSettings{
		Hub:     s.Position,
		Radius:  cmp.Or(s.Radius, defaultWheelRadius),
		Width:   cmp.Or(s.Width, float32(radius)*choose(isBike, 0.4, 2.0/3)),
		Inertia: cmp.Or(s.Inertia, within(0.04*massShare*radius*radius, 0, limit.Inertia)),

		Bump:     s.Bump.Or(float32(radius / 2)),
		Droop:    s.Droop.Or(float32(radius / 2)),
		Spring:   state.Spring{Hertz: cmp.Or(s.Hertz, 1.6), DampingRatio: s.DampingRatio.Or(0.5)},
		AntiRoll: s.AntiRoll.Or(0.6),

		Friction:          s.Friction.Or(1.7),
		SideGrip:          s.SideGrip.Or(choose(follows, 1.2, 1)),
		PeakSlip:          cmp.Or(s.PeakSlip, 0.12),
		PeakSlipAngle:     cmp.Or(s.PeakSlipAngle, choose(follows, 0.12, 0.15)),
		SlideGrip:         s.SlideGrip.Or(0.8),
		RollingResistance: s.RollingResistance.Or(0.015),

		MaxSteer:        s.MaxSteer.Or(0.6 * within(p.steerShare(number), 0, 1)),
		Drive:           s.Drive.Or(choose(isBike && isFront, 0, 1)),
		BrakeTorque:     s.BrakeTorque.Or(within(1.6*gripTorque, 0, limit.Force)),
		HandbrakeTorque: s.HandbrakeTorque.Or(choose(isFront && !p.tracks, 0, within(3*gripTorque, 0, limit.Force))),
	}
}

// settings returns the stored form of a vehicle's settings, with the defaults filled in.
func (p *vehiclePlan) settings(s *VehicleSettings) state.VehicleSettings {
	isBike := p.isBike()
	gears := defaultGears
	if p.tracks {
		gears = defaultTrackGears
	}
	filter := surfaceOf(s.Filter, state.Material{}, 0)
	stored := state.VehicleSettings{
		Tracks:         s.Tracks,
		SteeringSpeed:  cmp.Or(s.SteeringSpeed, choose(isBike, 3, 4)),
		CorneringLimit: s.CorneringLimit.Or(choose(isBike || p.tracks, 7, 10)),
		TurnRate:       cmp.Or(s.TurnRate, 1.2),
		RollCenter:     s.RollCenter.Or(choose(isBike, 0, 0.3)),
		LeanHertz:      s.LeanHertz.Or(choose(isBike, 2, 0)),
		MaxLean:        cmp.Or(s.MaxLean, 0.8),

		MaxRPM:        cmp.Or(s.MaxRPM, 6500),
		Idle:          s.Idle.Or(0.14),
		TorqueCurve:   cmp.Or(s.TorqueCurve, defaultTorqueCurve),
		EngineBraking: s.EngineBraking.Or(0.15),

		Gears:     cmp.Or(s.Gears, gears),
		Manual:    s.Manual,
		ShiftUp:   s.ShiftUp.Or(0.85),
		ShiftDown: s.ShiftDown.Or(0.4),
		ShiftTime: s.ShiftTime.Or(0.2),

		Differential:       state.Differential(s.Differential),
		CenterDifferential: state.Differential(s.CenterDifferential),
		DifferentialLock:   cmp.Or(s.DifferentialLock, 0.3),
		NoAntiLock:         s.NoAntiLock,
		NoTractionControl:  s.NoTractionControl,

		Group: filter.Group, Category: filter.Category, Mask: filter.Mask,
	}
	stored.ReverseGear = cmp.Or(s.ReverseGear, stored.Gears[0])

	const least = limit.MinRatio // keeps the divisors above 0
	radius := p.mean(func(number int) float64 { return p.radii[number] })
	topGear := float64(stored.Gears[max(stored.GearCount()-1, 0)])
	topSpeed := float64(cmp.Or(p.topSpeed, choose(p.tracks, 15, 50)))
	redline := float64(stored.MaxRPM) * vehicle.RadiansPerRev
	stored.FinalDrive = cmp.Or(s.FinalDrive, within(redline*radius/max(topSpeed*topGear, least), least, limit.Coefficient))

	// The vehicle goes this far in first gear while the engine turns by a radian.
	lever := radius / max(float64(stored.Gears[0])*float64(stored.FinalDrive), least)
	stored.MaxTorque = s.MaxTorque.Or(within(7*float64(p.mass)*lever, 0, limit.Force))
	stored.EngineInertia = s.EngineInertia.Or(within(0.15*float64(p.mass)*lever*lever, 0, limit.Inertia))
	return stored
}
