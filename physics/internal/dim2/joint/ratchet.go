package joint

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A ratchet has a tooth at each multiple of its pitch, and its angle cannot go back past the last
// tooth that it has reached:
//
//	C = (angle − tooth·pitch) · sign(pitch) ≥ 0
//	Ċ = (wB − wA) · sign(pitch)

func init() {
	define(state.Ratchet, kind{
		features: ReferenceAngle,
		check:    checkRatchet,
		start:    startRatchet,
		prepare:  prepareRatchet,
		solve:    solveRatchet,
	})
}

func checkRatchet(s *state.JointSettings) error {
	if geom.Abs(s.Pitch) < limit.MinPitch {
		return fault.New(fault.ErrLimit, "pitch %v is below the limit of %v", s.Pitch, limit.MinPitch)
	}
	return nil
}

func startRatchet(j state.Joint) state.Joint {
	j.LastTooth = toothBehind(&j)
	return j
}

func prepareRatchet(j *state.Joint) { j.LastTooth = max(j.LastTooth, toothBehind(j)) }

// toothBehind returns the number of the nearest tooth at or behind the joint's angle.
func toothBehind(j *state.Joint) float64 { return math.Floor(j.Angle / float64(j.Pitch)) }

func solveRatchet(e *lanes.Env, j *state.Joint, pass Pass) {
	const maxTooth = 1e30 // a snapshot may hold any finite number, and the product must not overflow
	var c constraint
	c.load(e, j, pass)
	pastTooth := currentAngle(e, j) - float64(clamp(j.LastTooth, maxTooth)*float64(j.Pitch))
	if j.Pitch > 0 {
		c.solveLimit(angularRow, &j.LowerImpulse, pastTooth)
	} else {
		c.solveLimit(angularRow.negated(), &j.LowerImpulse, -pastTooth)
	}
	c.store()
}
