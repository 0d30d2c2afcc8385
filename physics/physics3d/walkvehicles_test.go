package physics3d_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/fpflags"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/physics3d"
)

// This file has the vehicles' part in the walks, and in the tests of ranges and of forged snapshots.

// vehicleMoves is the part of [moves] that is about vehicles.
var vehicleMoves = []move{
	{"World.CreateVehicle", 6, walker.addVehicle},
	{"Vehicle.Destroy", 1, func(w walker) { w.anyVehicle().Destroy() }},
	{"Vehicle.SetInput", 4, func(w walker) { w.anyVehicle().SetInput(w.vehicleInput()) }},
	{"Vehicle.SetGear", 1, func(w walker) { w.anyVehicle().SetGear(int(w.rand.Uint32()%5) - 1) }},
	{"Vehicle.SetSettings", 1, func(w walker) { w.anyVehicle().SetSettings(w.vehicleSettings()) }},
	{"Vehicle.SetUserData", 1, func(w walker) { w.anyVehicle().SetUserData(w.rand.Uint64()) }},
	{"VehicleWheel.SetSpin", 1, func(w walker) { w.anyWheel().SetSpin(w.between(-30, 30)) }},
	{"VehicleWheel.SetSettings", 1, func(w walker) { w.anyWheel().SetSettings(w.wheelSettings()) }},
}

func (w walker) anyVehicle() physics3d.Vehicle { return w.Vehicle(pickID(w, w.Vehicles())) }

func (w walker) anyWheel() physics3d.VehicleWheel {
	v := w.anyVehicle()
	return v.Wheel(int(w.rand.Uint32() % uint32(max(v.WheelCount(), 1))))
}

// addVehicle gives a body wheels that hang toward the ground, however it lies.
func (w walker) addVehicle() {
	def := physics3d.VehicleDef{Body: w.bodyID(), Forward: w.vec(1), TopSpeed: 5, Settings: w.vehicleSettings()}
	def.Up = w.Body(def.Body).Rotation().Undo(yAxis)
	for range 1 + w.rand.Uint32()%physics3d.MaxWheels {
		wheel := w.wheelSettings()
		wheel.Position = wheel.Position.AddScaled(def.Up, -0.4)
		def.Wheels = append(def.Wheels, wheel)
	}
	_, _ = w.CreateVehicle(def)
}

func (w walker) vehicleInput() physics3d.VehicleInput {
	if w.oneIn(3) {
		return physics3d.VehicleInput{Brake: 1}
	}
	return physics3d.VehicleInput{Throttle: w.between(-1, 1), Handbrake: max(w.between(-3, 1), 0), Steer: w.between(-1, 1)}
}

func (w walker) vehicleSettings() physics3d.VehicleSettings {
	return physics3d.VehicleSettings{
		Tracks: w.oneIn(4), Manual: w.oneIn(4), NoAntiLock: w.oneIn(2), NoTractionControl: w.oneIn(2),
		Differential: physics3d.Differential(w.rand.Uint32() % 3), CenterDifferential: physics3d.Differential(w.rand.Uint32() % 3),
		LeanHertz: physics.Some(max(w.between(-3, 3), 0)), Gears: [8]float32{3, max(w.between(-1, 2), 0)},
	}
}

func (w walker) wheelSettings() physics3d.WheelSettings {
	return physics3d.WheelSettings{Position: w.vec(0.5), Radius: w.between(0.2, 0.5), Drive: physics.Some(max(w.between(-1, 2), 0))}
}

// addSampleVehicles puts the sample world's crate on wheels, and leaves the dead slots of another vehicle.
func (w testWorld) addSampleVehicles(crate, other physics3d.BodyID) {
	wheels := withEachWheel(physics3d.VehicleDef{Wheels: wheelsAt(0.4, 0.4, -0.4)}, func(s *physics3d.WheelSettings) { s.Radius = 0.2 }).Wheels
	w.Vehicle(must(w.CreateVehicle(physics3d.VehicleDef{Body: crate, Wheels: wheels}))).SetInput(physics3d.VehicleInput{Throttle: 1, Steer: 1})
	w.Vehicle(must(w.CreateVehicle(physics3d.VehicleDef{Body: other, Wheels: wheels[:1]}))).Destroy()
}

// readVehicles runs the vehicles' getters, and returns a number that follows from their answers.
func readVehicles(w *physics3d.World) (count int) {
	for id := range w.Vehicles() {
		v := w.Vehicle(id)
		if v.Lean() > 0 {
			count++
		}
		for i := range v.WheelCount() {
			if contact, touches := v.Wheel(i).Contact(); touches && contact.Point.Y < v.Wheel(i).Pose().Position.Y {
				count++
			}
		}
	}
	return count
}

func TestTheWalksReachWheelsOnEveryTypeOfBody(t *testing.T) {
	wheelsOn := map[physics3d.BodyType]int{}
	for seed := range uint64(3) {
		w := startWalk(t, seed)
		for range 300 {
			w.frames(1)
			for id := range w.Vehicles() {
				for i := range w.Vehicle(id).WheelCount() {
					if contact, touches := w.Vehicle(id).Wheel(i).Contact(); touches {
						wheelsOn[w.Body(contact.Body).Type()]++
					}
				}
			}
		}
	}
	if wheelsOn[physics3d.Static] < 100 || wheelsOn[physics3d.Dynamic] < 100 {
		t.Errorf("wheels stand on too few: %v", wheelsOn)
	}
}

// vehicleRanges is the part of [validRanges] that is about vehicles.
var vehicleRanges = []rangeRow{
	// Forward may not lie along Up.
	{`Vehicle#0\.(Forward\.X|Up\.Y)$`, validRange{lo: -1, hi: 1, sample: 1}},
	{`Vehicle#0\.(Forward|Up)\.`, validRange{lo: -1, hi: 1}},
	{`Vehicle.*\.Position\.`, plusOrMinus(1e5)},
	{`Vehicle.*\.Radius$`, fromTo(0.005, 1e5, 0.25)},
	{`Vehicle.*\.(Width|Bump|Droop|TopSpeed|TurnRate)$`, upTo(1e5)},
	{`Vehicle.*Inertia$`, upTo(1e24)},
	{`Vehicle.*\.(Throttle|Steer)$`, plusOrMinus(1)},
	{`Vehicle.*\.MaxSteer$`, plusOrMinus(1.5)},
	{`Vehicle.*\.MaxLean$`, closed(0, math.Pi/2)},
	{`Vehicle.*\.MaxRPM$`, validRange{lo: 1, hi: 1e6, below: physics.ErrLimit, above: physics.ErrLimit}},
	{`Vehicle.*\.(SteeringSpeed|CorneringLimit)$`, upTo(1e6)},
	{`Vehicle.*\.ShiftTime$`, upTo(10)},
	{`Vehicle.*\.Gears\[`, validRange{lo: 1e-45, hi: 1e3, above: physics.ErrLimit, sample: 1}}, // a 0 would leave a gap
	{`Vehicle.*\.(AntiRoll|SideGrip|Drive|FinalDrive|ReverseGear|DifferentialLock)$`, upTo(1e3)},
	{`Vehicle.*\.(Brake|Handbrake|PeakSlip|PeakSlipAngle|SlideGrip|RollCenter|Idle|TorqueCurve\[\d\]|EngineBraking|ShiftUp|ShiftDown)$`, closed(0, 1)},
}

// vehicleCalls puts the second crate on wheels, and returns the calls on that vehicle.
func (w apiWorld) vehicleCalls() []apiCall {
	v := w.Vehicle(must(w.CreateVehicle(physics3d.VehicleDef{Body: w.crates[1], Wheels: wheelsAt(0.4, 0.4, -0.4)})))
	v.SetInput(physics3d.VehicleInput{Throttle: 1, Steer: 1})
	return append(w.callsOn("Vehicle", reflect.ValueOf(v)), w.callsOn("VehicleWheel", reflect.ValueOf(v.Wheel(0)))...)
}

// addVehicle puts a body on wheels whose numbers are at the ends of their ranges.
func (c extremeBuilder) addVehicle(body physics3d.BodyID) {
	const tiny, most, strongest = 1e-45, physics.MaxCoefficient, physics.MaxForce
	some := func(values ...float32) physics.Optional { return physics.Some(c.oneOf(values...)) }
	settings := c.vehicleSettings()
	settings.Gears = [8]float32{c.oneOf(tiny, most), c.oneOf(0, tiny, most)}
	settings.FinalDrive, settings.MaxRPM = c.oneOf(tiny, 1, most), c.oneOf(1, physics.MaxRate)
	settings.MaxTorque, settings.EngineInertia = some(0, tiny, strongest), some(0, physics.MaxInertia)
	settings.LeanHertz, settings.CorneringLimit = some(0, tiny, physics.MaxRate), some(0, tiny, physics.MaxRate)
	settings.SteeringSpeed, settings.TurnRate, settings.ShiftTime = physics.MaxRate, physics.MaxSpeed, physics.Some(0)
	def := physics3d.VehicleDef{Body: body, Settings: settings}
	for range 1 + c.rand.Uint32()%4 {
		def.Wheels = append(def.Wheels, physics3d.WheelSettings{
			Position: c.vec(c.oneOf(tiny, 1, farthest)), Radius: c.oneOf(physics.MinRadius, 1, farthest), Width: c.oneOf(tiny, farthest),
			Inertia: c.oneOf(tiny, physics.MaxInertia), Bump: some(0, farthest), Droop: some(0, farthest),
			Hertz: c.oneOf(tiny, physics.MaxRate), DampingRatio: some(0, most), AntiRoll: some(0, most),
			Friction: some(0, tiny, most), SideGrip: some(0, tiny, most), PeakSlip: c.oneOf(tiny, 1), PeakSlipAngle: c.oneOf(tiny, 1),
			RollingResistance: some(0, most), MaxSteer: some(-1.5, 0, tiny, 1.5), Drive: some(0, tiny, most),
			BrakeTorque: some(0, strongest), HandbrakeTorque: some(0, strongest),
		})
	}
	v := c.Vehicle(must(c.CreateVehicle(def)))
	v.SetInput(physics3d.VehicleInput{Throttle: c.oneOf(-1, 0, tiny, 1), Brake: c.oneOf(0, 1), Steer: c.oneOf(-1, tiny, 1)})
	v.Wheel(0).SetSpin(c.signed(physics.MaxSpeed))
}

func TestNoVehicleOverflowsAtTheCornersOfTheRanges(t *testing.T) {
	grounded := 0
	for seed := range 60 * *walks {
		w := extremeWorld(t, seed)
		c := extremeBuilder{walker{testWorld: w, rand: rand.New(rand.NewPCG(seed, 7))}}
		raised := fpflags.During(func() {
			for body := range w.Bodies() {
				if w.Body(body).Type() == physics3d.Dynamic && w.Counters().Vehicles < w.Capacity().Vehicles {
					c.addVehicle(body)
				}
			}
			for range 6 {
				extremeFrame(w, seed)
				grounded += readVehicles(w.World)
			}
		})
		if err := w.Restore(w.snapshot()); raised != "" || err != nil || w.LastMisuse() != nil {
			t.Fatalf("world %d raised %q, and leaves %v and %v", seed, raised, err, w.LastMisuse())
		}
	}
	if grounded < 200*int(*walks) {
		t.Errorf("only %d wheels were on the ground", grounded)
	}
}

func (f forgery) car() *state.Vehicle        { return &f.Vehicles.Rows[0] }
func (f forgery) wheel() *state.VehicleWheel { return &f.Wheels.Rows[f.car().WheelSlot(0)] }

// brokenVehicles is the part of [brokenStructures] that is about vehicles.
var brokenVehicles = []brokenStructure{
	{"a vehicle on no body", "is not live", func(f forgery) { f.car().Body = 1 << 20 }},
	{"a vehicle on a character", "is a character's", func(f forgery) { f.car().Body = f.Characters.Rows[0].Body }},
	{"two vehicles on one body", "carries another", func(f forgery) { pool.Add(&f.Vehicles, &f.FreeVehicles.Row, *f.car()) }},
	{"a vehicle with no frame", "its frame", func(f forgery) { f.car().Frame = geom3d.Quat{} }},
	{"a vehicle with no wheels", "has no wheels", func(f forgery) { f.car().WheelCount = 0 }},
	{"a wheel past the count", "lists another", func(f forgery) { f.car().WheelCount = 3 }},
	{"a wheel that is missing", "not its own", func(f forgery) { f.car().WheelCount = 5 }},
	{"a wheel of another vehicle", "not its own", func(f forgery) { f.wheel().Vehicle = 3 }},
	{"one wheel twice", "twice", func(f forgery) { f.car().Wheels[1] = f.car().Wheels[0] }},
	{"a wheel that nothing lists", "does not list it", func(f forgery) { pool.Add(&f.Wheels, &f.FreeWheels.Row, *f.wheel()) }},
	{"a gear that it lacks", "no gear 7", func(f forgery) { f.car().Gear = 7 }},
	{"no gears", "no forward gear", func(f forgery) { f.car().Gears = [8]float32{} }},
	{"an engine that cannot turn", "maxRPM 0", func(f forgery) { f.car().MaxRPM = 0 }},
	{"a wheel of no size", "radius 0", func(f forgery) { f.wheel().Radius = 0 }},
	{"a wheel on no shape", "not a live shape", func(f forgery) { f.wheel().Ground = 1 << 20 }},
	{"a wheel on another body's shape", "not a live shape", func(f forgery) { f.wheel().GroundBody = 1 + sampleHull }},
	{"a wheel that touches nothing", "has no ground", func(f forgery) { f.wheel().Ground = 0 }},
	{"a wheel with no normal", "its normal", func(f forgery) { f.wheel().Normal = geom3d.Vec{} }},
	{"a wheel on its own vehicle", "its own vehicle", func(f forgery) {
		f.wheel().Ground = 1 + sampleCrate
		f.wheel().GroundBody = 1 + sampleCrate
	}},
	{"a free list of wheels that is too long", "Wheels", func(f forgery) { f.FreeWheels.Row.Count++ }},
}
