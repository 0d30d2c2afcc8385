package joint

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A revolute joint is a pin, which the kernels solve, and a motor, a spring and
// limits on:
//
//	angle = angleB − angleA − reference
//	speed = wB − wA

func (s *solving) hinge() {
	s.motor(turning, s.MaxTorque)
	s.travel(turning, s.angle(), 0)
}

// Angle returns a joint's angle: the one that the rotations give, with the whole
// turns that bring it nearest to the joint's running sum.
func Angle(j *state.Joint, a, b geom.Rot) float64 {
	const mostTurns = 1e15 // past this, a float64 has lost count anyway
	wrapped := float64(b.Sub(a).Angle()) - float64(j.ReferenceAngle)
	return wrapped + float64(2*math.Pi*hold(math.Floor((j.Angle-wrapped)/(2*math.Pi)+0.5), mostTurns))
}

// resyncEvery is how many steps a hinge's running sum may drift for. It drifts
// by less than 0.02 rad a step.
const resyncEvery = 64

// TrackAngle adds a step's turning to a hinge's angle, once its bodies have moved.
// Phase counts steps.
func TrackAngle(e *lanes.Env, j *state.Joint, phase uint64) {
	j.Angle += float64(e.DeltaPositions[j.BodyB].Angular - e.DeltaPositions[j.BodyA].Angular)
	if phase%resyncEvery == 0 {
		j.Angle = Angle(j, e.Bodies[j.BodyA].Rotation, e.Bodies[j.BodyB].Rotation)
	}
}
