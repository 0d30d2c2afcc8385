package physics3d_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestDifferentialsDecideWhetherACarWithOneSideOnIceGetsAway(t *testing.T) {
	launch := func(kind physics3d.Differential) (speed, spinRatio float32) {
		w := onEarth(t)
		w.add(staticAt(0, -1, -10), geom3d.Box(100, 1, 10), slippery)
		w.add(staticAt(0, -1, 10), geom3d.Box(100, 1, 10), physics3d.ShapeDef{})
		def := carDef()
		def.Settings = physics3d.VehicleSettings{Differential: kind, NoTractionControl: true}
		car := w.vehicle(movingAt(0, 0), def)
		car.drive(physics3d.VehicleInput{Throttle: 0.5}, 2)
		return car.Speed(), car.Wheel(3).Spin() / car.Wheel(2).Spin()
	}
	open, openRatio := launch(physics3d.OpenDifferential)
	limited, _ := launch(physics3d.LimitedDifferential)
	locked, lockedRatio := launch(physics3d.LockedDifferential)
	if limited < open+0.5 || locked < limited+0.5 || openRatio > 0.1 {
		t.Errorf("open, limited and locked reach %v, %v and %v m/s; the open one's wheels turn as %v", open, limited, locked, openRatio)
	}
	near(t, "the ratio of a locked axle's spins", lockedRatio, 1, 0.01)
}

func TestACenterDifferentialSharesTorqueBetweenTheAxles(t *testing.T) {
	frontOverRear := func(kind physics3d.Differential) float32 {
		w := onEarth(t)
		w.add(staticAt(50, -1, 0), geom3d.Box(50, 1, 10), slippery)
		w.add(staticAt(-10, -1, 0), geom3d.Box(10, 1, 10), physics3d.ShapeDef{})
		def := carDef()
		def.Settings = physics3d.VehicleSettings{CenterDifferential: kind, NoTractionControl: true}
		car := w.vehicle(movingAt(0, 0), def)
		car.drive(physics3d.VehicleInput{Throttle: 0.5}, 0.5)
		return car.Wheel(0).Spin() / car.Wheel(2).Spin()
	}
	near(t, "the ratio of the spins when it is locked", frontOverRear(physics3d.LockedDifferential), 1, 0.02)
	if ratio := frontOverRear(physics3d.OpenDifferential); ratio < 10 {
		t.Errorf("when it is open the ratio is %v", ratio)
	}
}

func TestTheEngineGivesItsCurvesTorqueThroughItsGears(t *testing.T) {
	def := withEachWheel(carDef(), func(s *physics3d.WheelSettings) { s.RollingResistance, s.Inertia = physics.Some(0), 1e-3 })
	def.Settings = physics3d.VehicleSettings{
		Manual: true, Gears: [8]float32{2, 1}, FinalDrive: 3, MaxTorque: physics.Some(120), MaxRPM: 7000,
		TorqueCurve: [8]float32{1, 1, 1, 1, 0.5, 0.5, 0.5, 0.5}, EngineInertia: physics.Some(0),
	}
	car := onRoad(t, def, 0, 0.6)
	acceleration := func() float32 {
		car.drive(physics3d.VehicleInput{Throttle: 1}, 0.5)
		before := car.Speed()
		car.w.run(30)
		return (car.Speed() - before) * 2
	}
	near(t, "the acceleration in first gear", acceleration(), 120*2*3/0.3/1200, 0.02)
	car.w.run(13 * 60)
	near(t, "high in the curve", acceleration(), 1, 0.02)
	near(t, "the engine's speed over the wheels'", car.RPM()*2*math.Pi/60/car.Wheel(0).Spin(), 6, 0.02)
	car.w.run(15 * 60)
	near(t, "the speed at the limiter", car.RPM(), 7000, 10)

	car.SetGear(2)
	car.w.run(5)
	if !car.Shifting() || car.EngineLoad() != 0 {
		t.Errorf("in a shift, the engine's load is %v", car.EngineLoad())
	}
	car.w.run(10)
	near(t, "its load after that", car.EngineLoad(), 1, 0)

	car.SetGear(0)
	car.drive(physics3d.VehicleInput{Throttle: 1, Brake: 1}, 6)
	near(t, "its speed in neutral", car.RPM(), 7000, 0)
	near(t, "that of the car", car.Speed(), 0, 1e-3)
}

func TestTractionControlStopsWheelspin(t *testing.T) {
	slip := func(off bool) float32 {
		def := carDef()
		def.Settings.NoTractionControl = off
		car := onRoad(t, def, 0, 0.03)
		car.drive(physics3d.VehicleInput{Throttle: 1}, 2)
		return car.contact(2).Slip
	}
	near(t, "the slip on ice", slip(false), 1, 0.3)
	if without := slip(true); without < 10 {
		t.Errorf("without it the slip is only %v", without)
	}
}

func TestATankTurnsOnTheSpot(t *testing.T) {
	tank := onRoad(t, tankDef(), 0, 0.6)
	tank.drive(physics3d.VehicleInput{Steer: 1}, 3)
	near(t, "its rate of turn", -tank.body.Spin().Y, 1.2, 0.2)
	near(t, "how far it has gone", tank.body.Position().Sub(geom3d.Pos{Y: rideHeight}).Len(), 0, 0.1)
	near(t, "one track's speed over the other's", tank.Wheel(0).Spin()/tank.Wheel(7).Spin(), -1, 0.05)
	near(t, "the ratio within a track", tank.Wheel(0).Spin()/tank.Wheel(4).Spin(), 1, 0.03)
}
