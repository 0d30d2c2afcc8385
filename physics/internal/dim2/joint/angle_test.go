package joint

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

func TestAngleTakesOnlyItsWholeTurnsFromTheRunningSum(t *testing.T) {
	const angleA, angleB, reference = 0.5, 2.5, 0.25
	for _, turns := range []float64{-3, 0, 1, 100} {
		for _, drift := range []float64{-3, 0, 3} {
			want := angleB - angleA - reference + 2*math.Pi*turns
			j := state.Joint{Angle: want + drift, JointSettings: state.JointSettings{ReferenceAngle: reference}}
			expectNear(t, "the error", Angle(&j, geom.RotOf(angleA), geom.RotOf(angleB))-want, 0)
		}
	}
}

func TestTrackAngleAddsTheStepsTurningToTheAngle(t *testing.T) {
	for id, angle := range map[state.JointKind]position{state.Weld: (*rig).jointAngle, state.Gear: (*rig).gearSlip} {
		r := newRig(0, id, nil)
		TrackAngle(&r.env, r.joint, 1)
		expectNear(t, "the angle of a "+state.JointKinds.Names[id], r.joint.Angle, angle(r, r.now))
	}
}

func TestARatchetRemembersTheFarthestToothThatItHasPassed(t *testing.T) {
	r := newRig(0, state.Ratchet, nil)
	first := r.joint.LastTooth
	turnTo := func(teeth float64) {
		angle := r.start.angle(1) + teeth*float64(r.joint.Pitch)
		r.env.SolverBodies[1].Rotation = geom.RotOf(float32(angle))
		r.run()
	}
	turnTo(3)
	turnTo(1)
	expectNear(t, "the last tooth", r.joint.LastTooth, first+3)
}
