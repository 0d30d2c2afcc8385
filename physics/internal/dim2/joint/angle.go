package joint

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A joint's angle is angleB − angleA − reference, with its whole turns. The bodies' rotations give
// it exactly, but only within one turn. So the joint keeps a running sum of how far they have
// turned, which drifts, and which only has to say in which turn the angle lies.

// Angle returns a joint's angle: the one that the rotations give, with the whole turns that bring
// it nearest to the joint's running sum.
func Angle(j *state.Joint, a, b geom.Rot) float64 {
	const maxTurns = 1e15 // past this, a float64 has lost count anyway
	wrapped := float64(b.Sub(a).Angle()) - float64(j.ReferenceAngle)
	turns := math.Floor((j.Angle-wrapped)/(2*math.Pi) + 0.5)
	return wrapped + float64(2*math.Pi*scalar.Clamp(turns, -maxTurns, maxTurns))
}

// startAngle returns the angle with which a joint starts the running step.
func startAngle(e *lanes.Env, j *state.Joint) float64 {
	return Angle(j, e.SolverBodies[j.BodyA].Rotation, e.SolverBodies[j.BodyB].Rotation)
}

// resyncEvery is for how many steps a running sum may drift. It drifts by less than 0.02 rad a step.
const resyncEvery = 64

// TrackAngle adds a step's turning to a joint's running sum, once its bodies have moved. Phase rises
// by one each step, and says when to correct the sum's drift.
func TrackAngle(e *lanes.Env, j *state.Joint, phase uint64) {
	if j.Kind == state.Gear {
		j.Angle = gearSlip(e, j)
		return
	}
	j.Angle += float64(e.DeltaPositions[j.BodyB].Angular - e.DeltaPositions[j.BodyA].Angular)
	if phase%resyncEvery == 0 {
		j.Angle = Angle(j, e.Bodies[j.BodyA].Rotation, e.Bodies[j.BodyB].Rotation)
	}
}
