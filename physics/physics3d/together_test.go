package physics3d_test

import (
	"errors"
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// This file has the cases in which characters, vehicles, voxels and water meet.

func (w testWorld) person(x, y, z float64) physics3d.Character {
	return w.Character(must(w.CreateCharacter(physics3d.CharacterDef{Position: geom3d.Pos{X: x, Y: y, Z: z}, Mass: physics.Some(80)})))
}

// bridge builds a deck of 24 × 4 m whose top is at y = 0, on a pier at each end.
func (w testWorld) bridge() testGrid {
	bridge := w.grid(staticAt(0, -9, 0), quarterCells, physics3d.ShapeDef{Density: physics.Some(600)})
	return bridge.block(cell(-48, 34, -8), 96, 2, 16).block(cell(-48, 0, -2), 4, 34, 4).block(cell(44, 0, -2), 4, 34, 4)
}

// river adds water whose surface is at y = −2.
func (w testWorld) river() {
	w.volume(physics3d.VolumeDef{Bounds: boundsOf(-90, -9, -90, 90, -2, 90), Density: physics.Some(1000)})
}

func TestARaftThatAWheelWakesKeepsItsLiftAndFeelsTheWind(t *testing.T) {
	w := onEarth(t)
	w.river()
	w.SetWind(physics3d.Wind{Velocity: xAxis, Drag: 1})
	raft := w.Body(w.add(dynamicAt(0, -2, 0), geom3d.Box(6, 0.5, 4), physics3d.ShapeDef{Density: physics.Some(500)}))
	w.run(60)
	if raft.Awake() {
		t.Fatal("the raft has not slept")
	}
	car := w.vehicle(dynamicAt(0, rideHeight-1.5, 0), carDef())
	w.run(1)
	// With no lift it would gain a whole step of gravity, which is 0.17 m/s.
	near(t, "the raft's sinking", -raft.Velocity().Y, float64(10*dt*car.body.Mass()/raft.Mass()), 0.001)
	if raft.Velocity().X <= 1e-7 {
		t.Errorf("the wind has given it %v m/s", raft.Velocity().X)
	}
}

func TestABlastedBridgeTakesItsCarAndItsWalkerIntoTheRiver(t *testing.T) {
	w := withVoxels(t, gravity)
	w.river()
	w.bridge()
	car := w.vehicle(dynamicAt(0, rideHeight, 0), carDef())
	hero := w.person(5, 0.1, 0)
	w.run(60)
	w.Carve(physics3d.CarveDef{Position: geom3d.Pos{X: -9}, Radius: 2.3})
	if car.body.Awake() {
		t.Fatal("the car has not slept, or a far blast has woken it")
	}
	w.Carve(physics3d.CarveDef{Position: geom3d.Pos{X: 9}, Radius: 2.3})
	w.checkStepsLikeACopy(90)
	w.run(300)
	ground, _ := hero.Ground()
	if w.Voxels(ground).Source() == (physics3d.ShapeID{}) || car.contact(0).Shape != ground {
		t.Errorf("the walker is on %v and the car on %v, and both should be on the fallen deck", ground, car.contact(0).Shape)
	}
	// The deck is 0.5 m thick, and would float 0.2 m out of the water with no load.
	near(t, "the height of the walker's feet", hero.Position().Y, -1.82, 0.03)
}

func TestAllThatStandsOnAGridFallsHoweverThatIsTakenAway(t *testing.T) {
	for name, takeAway := range map[string]func(testGrid){
		"destroyed":     func(g testGrid) { g.body.Destroy() },
		"disabled":      func(g testGrid) { g.body.SetEnabled(false) },
		"made dynamic":  func(g testGrid) { g.body.SetType(physics3d.Dynamic) },
		"moved":         func(g testGrid) { g.body.SetPose(geom3d.Pos{Y: -99}, geom3d.Quat{}) },
		"made a sensor": func(g testGrid) { g.w.Shape(g.shape).SetSensor(true) },
		"filtered":      func(g testGrid) { g.w.Shape(g.shape).SetFilter(physics3d.Filter{Mask: 4}) },
		"cleared":       func(g testGrid) { g.Clear(cell(-40, 30, -9), cell(40, 40, 9)) },
		"undermined":    func(g testGrid) { g.Clear(cell(-48, 0, -9), cell(47, 0, 9)) },
	} {
		w := withVoxels(t, gravity)
		bridge := w.bridge()
		car := w.vehicle(dynamicAt(0, rideHeight, 0), carDef())
		crate := w.Body(w.crate(-5, 0.5, 0))
		hero := w.person(5, 0.1, 0)
		w.run(60)
		if car.body.Awake() || crate.Awake() {
			t.Fatal("the car or the crate has not slept")
		}
		takeAway(bridge)
		w.checkStepsLikeACopy(3)
		w.run(42)
		if highest := max(car.body.Position().Y, crate.Position().Y, hero.Position().Y); highest > -1.5 {
			t.Errorf("with the bridge %s, something is still at y = %v", name, highest)
		}
	}
}

func TestACharacterRidesACarThroughATurnAndAStop(t *testing.T) {
	car := onRoad(t, carDef(), 0, 0.6)
	hero := car.w.person(0.5, 1, 0.5)
	car.w.run(30)
	seat := car.body.Pose().ToLocal(hero.Position())
	car.drive(physics3d.VehicleInput{Throttle: 1, Steer: 0.2}, 3)
	car.drive(physics3d.VehicleInput{Brake: 1}, 2)
	if car.body.Position().X < 20 {
		t.Fatalf("the car has come only to %v", car.body.Position())
	}
	near(t, "how far the rider has slid", car.body.Pose().ToLocal(hero.Position()).Sub(seat).Len(), 0, 0.01)
}

func TestAWheelNamesTheCellUnderIt(t *testing.T) {
	const ice = 7
	w := withVoxels(t, gravity)
	w.check(w.bridge().Fill(cell(0, 35, -8), cell(20, 35, 7), ice))
	car := w.vehicle(dynamicAt(0, rideHeight, 0), carDef())
	w.run(10)
	front, rear := physics3d.Voxel{Cell: cell(5, 35, -4), Payload: ice}, physics3d.Voxel{Cell: cell(-6, 35, 3), Payload: 1}
	if car.contact(0).Voxel != front || car.contact(3).Voxel != rear {
		t.Errorf("the wheels are on %v and %v, want %v and %v", car.contact(0).Voxel, car.contact(3).Voxel, front, rear)
	}
}

func TestACarGoesUpThroughAOneWayDeckAndOnlyItsFilterDropsIt(t *testing.T) {
	const top, launch = 2, 8
	car := onRoad(t, carDef(), 0, 0.6)
	car.w.add(staticAt(0, top-0.1, 0), geom3d.Box(9, 0.1, 9), physics3d.ShapeDef{OneWay: true, Filter: physics3d.Filter{Category: 2}})
	car.body.SetVelocity(geom3d.Vec{Y: launch})
	var apex float64
	for range 200 {
		car.w.run(1)
		apex = math.Max(apex, car.body.Position().Y)
	}
	near(t, "the apex", apex, rideHeight+launch*launch/20.0, 0.1)
	car.body.DropThrough()
	car.w.run(30)
	near(t, "the height on the deck", car.body.Position().Y, top+rideHeight, 0.01)

	settings := car.Settings()
	settings.Filter.Mask = 1
	car.SetSettings(settings)
	for range 180 {
		car.body.DropThrough()
		car.w.run(1)
	}
	near(t, "the height on the road", car.body.Position().Y, rideHeight, 0.01)
}

func TestACharacterCarriesAGridOnlyAsASensor(t *testing.T) {
	w := withVoxels(t, geom3d.Vec{})
	hero := w.person(0, 0, 0)
	crate := w.crate(2, 0, 0)
	if _, err := w.CreateVoxels(hero.Body(), quarterCells, physics3d.ShapeDef{}); !errors.Is(err, physics.ErrInvalid) {
		t.Errorf("a solid grid gives %v", err)
	}
	feeler := must(w.CreateVoxels(hero.Body(), quarterCells, physics3d.ShapeDef{Sensor: true}))
	w.check(w.Voxels(feeler).Fill(cell(6, 1, 0), cell(7, 1, 0), 1))
	w.checkStepsLikeACopy(1)
	for begin := range w.SensorBegins() {
		if begin.ShapeA == feeler && begin.BodyB == crate {
			return
		}
	}
	t.Error("the sensor has not seen the crate")
}

func TestAFragmentThatIsMadeStaticStaysUntilItIsEdited(t *testing.T) {
	w := withVoxels(t, gravity)
	w.staticGrid().block(cell(0, 8, 0), 4, 4, 4)
	w.run(1)
	frozen := w.fragments()[0]
	w.Body(frozen.Body).SetType(physics3d.Static)
	w.run(1)
	if len(w.fragments()) != 0 {
		t.Fatal("it has broken loose with no edit")
	}
	w.check(w.Voxels(frozen.Shape).Set(cell(0, 8, 0), 0))
	w.run(1)
	if loose := w.fragments(); len(loose) != 1 || loose[0].Cells != 63 || w.Body(frozen.Body).Valid() {
		t.Errorf("the edit has made %v", loose)
	}
}
