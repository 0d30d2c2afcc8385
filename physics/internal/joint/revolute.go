package joint

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/fault"
	"github.com/retrace/retrace/physics/internal/lanes"
	"github.com/retrace/retrace/physics/internal/limit"
	"github.com/retrace/retrace/physics/internal/state"
)

// A revolute joint is a pin, and up to three rows about its axis:
//
//	angle = angleB − angleA − reference
//	speed = wB − wA
//	mass  = 1 / (1/IA + 1/IB)
//
// The motor drives the speed within a budget of torque. Each limit only pushes.

func hingeHasRows(j *state.Joint) bool { return j.Motor || j.Limit }

func checkHinge(s *state.JointSettings) error {
	if s.Lower > s.Upper {
		return fault.New(fault.ErrInvalid, "lower %v is above upper %v", s.Lower, s.Upper)
	}
	return nil
}

// Angle returns a hinge's angle: the one that the rotations give, with the whole
// turns that bring it nearest to the joint's running sum.
func Angle(j *state.Joint, a, b geom.Rot) float64 {
	wrapped := float64(b.Sub(a).Angle()) - float64(j.ReferenceAngle)
	const mostTurns = 1e15 // past this, a float64 has lost count anyway
	turns := math.Floor((j.Angle-wrapped)/(2*math.Pi) + 0.5)
	return wrapped + float64(2*math.Pi*max(-mostTurns, min(turns, mostTurns)))
}

// resyncEvery is how many steps a hinge's running sum may drift for. It drifts
// by less than 0.02 rad a step.
const resyncEvery = 64

// Follow adds a step's turning to a hinge's angle, once its bodies have moved.
// Phase counts steps.
func Follow(e *lanes.Env, j *state.Joint, phase uint64) {
	j.Angle += float64(e.Shifts[j.BodyB].Angle - e.Shifts[j.BodyA].Angle)
	if phase%resyncEvery == 0 {
		j.Angle = Angle(j, e.Bodies[j.BodyA].Rotation, e.Bodies[j.BodyB].Rotation)
	}
}

func solveHinge(b *bodies, j *state.Joint, pass Pass) {
	twist := func(impulse float32) {
		b.a.twist(-impulse)
		b.b.twist(impulse)
	}
	if pass == Warm {
		twist(j.AxialImpulse + j.LowerImpulse - j.UpperImpulse)
		return
	}
	mass := invert(b.a.InvInertia + b.b.InvInertia)
	if j.Motor {
		most := min(float32(j.MaxTorque*b.H), limit.Impulse)
		twist(settle(&j.AxialImpulse, geom.Clamp(j.AxialImpulse-float32(mass*(b.b.Spin-b.a.Spin-j.MotorSpeed)), -most, most)))
	}
	if j.Limit {
		angle := j.Angle + float64(b.Shifts[j.BodyB].Angle-b.Shifts[j.BodyA].Angle)
		twist(b.stop(&j.LowerImpulse, mass, b.b.Spin-b.a.Spin, angle-float64(j.Lower), pass))
		twist(-b.stop(&j.UpperImpulse, mass, b.a.Spin-b.b.Spin, float64(j.Upper)-angle, pass))
	}
}

// stop solves a row that keeps a gap from going below 0, and returns the impulse
// to apply. A gap that is still open may close within the substep.
func (b *bodies) stop(sum *float32, mass, speed float32, gap float64, pass Pass) float32 {
	soft := b.softness(pass)
	if gap > 0 {
		soft = lanes.Softness{Rate: b.InvH, Scale: 1}
	}
	held := float32(max(-2*limit.Angle, min(gap, 2*limit.Angle)))
	return settle(sum, geom.Clamp(stopping(*sum, mass, speed, held, soft), 0, limit.Impulse))
}
