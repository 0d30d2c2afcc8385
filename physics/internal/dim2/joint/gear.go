package joint

import (
	"math"

	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A gear keeps what B has slipped since the joint was made at 0:
//
//	speed = wB − ratio·wA

func (s *solving) gear() {
	s.keep(row{armA: s.Ratio, armB: 1}, &s.AngularImpulse, s.angle(), s.rigid())
}

// A ratchet has a tooth at each multiple of its pitch, and its angle cannot go back
// past the last one that it has reached:
//
//	(angle − tooth·pitch) · sign(pitch) ≥ 0

func (s *solving) ratchet() {
	gap := s.angle() - float64(hold(s.LastTooth, 1e30)*float64(s.Pitch))
	if s.Pitch > 0 {
		s.stop(turning, &s.LowerImpulse, gap)
	} else {
		s.stop(turning.reversed(), &s.LowerImpulse, -gap)
	}
}

func tooth(j *state.Joint) float64 { return math.Floor(j.Angle / float64(j.Pitch)) }
