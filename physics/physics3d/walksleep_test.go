package physics3d_test

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// This file has the walks fall asleep. Their bodies lie in one pit and make few islands, so a single open throttle,
// motor or character keeps most of them awake. Left to chance, a walk's sleep would come and go with each new move.

// calmSleepSpeed is as high as can be, since bodies whose joints disagree never stop shaking.
const calmSleepSpeed = physics.MaxSpeed

// calmDown ends all that would keep a world awake for good.
func (w walker) calmDown() {
	w.SetNoSleep(false)
	w.stopDrives()
	w.setCharactersEnabled(false) // A character never sleeps, and nor does what it touches.
	for id := range w.SoftBodies() {
		w.SoftBody(id).SetNoSleep(false)
		w.SoftBody(id).SetSleepSpeed(calmSleepSpeed)
	}
	for id := range w.Bodies() {
		body := w.Body(id)
		if !body.Enabled() {
			continue
		}
		body.SetNoSleep(false)
		body.SetSleepSpeed(calmSleepSpeed)
		if body.Type() == physics3d.Kinematic {
			body.SetVelocity(geom3d.Vec{})
			body.SetSpin(geom3d.Vec{})
		}
	}
}

// endCalm brings the characters back, and keeps bodies from falling asleep in flight.
func (w walker) endCalm() {
	w.setCharactersEnabled(true)
	for id := range w.SoftBodies() {
		if soft := w.SoftBody(id); soft.SleepSpeed() == calmSleepSpeed {
			soft.SetSleepSpeed(1)
		}
	}
	for id := range w.Bodies() {
		if body := w.Body(id); body.SleepSpeed() == calmSleepSpeed {
			body.SetSleepSpeed(1)
		}
	}
}

// stopDrives stops the engines, currents, conveyors and motors.
func (w walker) stopDrives() {
	for id := range w.Vehicles() {
		w.Vehicle(id).SetInput(physics3d.VehicleInput{Brake: 1})
	}
	for id := range w.Volumes() {
		w.Volume(id).SetFlow(geom3d.Vec{})
	}
	for id := range w.Shapes() {
		if shape := w.Shape(id); shape.ConveyorVelocity() != (geom3d.Vec{}) {
			shape.SetConveyorVelocity(geom3d.Vec{})
		}
	}
	for id := range w.Joints() {
		joint := w.Joint(id)
		if joint.MotorSpeed() != 0 {
			joint.SetMotorSpeed(0)
		}
		if joint.Kind() == physics3d.SixAxisJoint {
			linear, angular := joint.Freedoms()
			for axis := range linear {
				linear[axis].MotorSpeed = 0
				angular[axis].MotorSpeed = 0
			}
			joint.SetFreedoms(linear, angular)
		}
	}
}

func (w walker) setCharactersEnabled(enabled bool) {
	for id := range w.Characters() {
		w.Character(id).SetEnabled(enabled)
	}
}

// heldSleepers returns the dynamic bodies that are asleep with a contact or a joint.
func (w walker) heldSleepers() (sleepers []physics3d.Body) {
	for id := range w.Bodies() {
		body := w.Body(id)
		isHeld := len(body.Contacts(nil)) > 0 || len(body.Joints(nil)) > 0
		if body.Type() == physics3d.Dynamic && body.Enabled() && !body.Awake() && isHeld {
			sleepers = append(sleepers, body)
		}
	}
	return sleepers
}

// Each walk is held to this, since a sum over many would hide that the few which the contract takes never sleep.
func TestEachWalkFallsAsleepAndIsWoken(t *testing.T) {
	parked := 0
	for seed := range uint64(6) {
		w := startWalk(t, seed)
		w.frames(199)
		sleepers := w.heldSleepers()
		for id := range w.Vehicles() {
			if car := w.Vehicle(id); car.Grounded() && !w.Body(car.Body()).Awake() {
				parked++
			}
		}
		w.frames(20)
		woken := 0
		for _, body := range sleepers {
			if body.Awake() {
				woken++
			}
		}
		t.Logf("walk %d: %d sleepers, of which %d are woken", seed, len(sleepers), woken)
		if woken < 5 {
			t.Errorf("walk %d has too few", seed)
		}
	}
	if parked == 0 {
		t.Error("no vehicle has slept on its wheels")
	}
}
