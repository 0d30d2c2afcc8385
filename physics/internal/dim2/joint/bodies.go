package joint

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// solving is a joint and its two bodies during a pass.
type solving struct {
	*lanes.Env
	*state.Joint
	pass Pass
	a, b side
	// What the pass has applied to body B: at its anchor, and as a pure twist.
	pushed  geom.Vec
	twisted float32
}

type side struct {
	index int32
	*lanes.SolverBody
	lanes.Velocity
}

func sideOf(e *lanes.Env, body int32) side {
	return side{body, &e.SolverBodies[body], e.Velocities[body]}
}

func (s *side) writeBack(e *lanes.Env) {
	if s.InvMass > 0 {
		e.Velocities[s.index] = s.Velocity
	}
}

// turned returns a vector of the body's frame as it is now in the world.
func (s *side) turned(e *lanes.Env, v geom.Vec) geom.Vec {
	return e.DeltaRotations[s.index].Rotation.Apply(s.Rotation.Apply(v))
}

// arm returns the vector from the center of mass to an anchor.
func (s *side) arm(e *lanes.Env, anchor geom.Vec) geom.Vec {
	return s.turned(e, anchor.Sub(e.Bodies[s.index].Center))
}

// from returns the vector from a place to the end of an arm.
func (s *side) from(e *lanes.Env, place geom.Pos, arm geom.Vec) geom.Vec {
	return s.Center.Sub(place).Add(e.DeltaPositions[s.index].Linear).Add(arm)
}

// kick applies an impulse at the center and an angular one. Velocities saturate.
func (s *side) kick(linear geom.Vec, angular float32) {
	v := s.Linear.AddScaled(linear, s.InvMass)
	s.Linear = geom.Vec{X: geom.Clamp(v.X, -limit.Speed, limit.Speed), Y: geom.Clamp(v.Y, -limit.Speed, limit.Speed)}
	s.Angular = geom.Clamp(s.Angular+float32(s.InvInertia*angular), -limit.Speed, limit.Speed)
}

// anchors returns the two levers, and the vector from anchor A to anchor B.
func (s *solving) anchors() (armA, armB, span geom.Vec) {
	armA, armB = s.a.arm(s.Env, s.AnchorA), s.b.arm(s.Env, s.AnchorB)
	return armA, armB, s.b.from(s.Env, s.a.Center, armB).Sub(s.DeltaPositions[s.BodyA].Linear).Sub(armA)
}

// angle returns the joint's angle as it is now.
func (s *solving) angle() float64 {
	turnA := s.DeltaPositions[s.BodyA].Angular
	if s.Kind == state.Gear {
		turnA = float32(turnA * s.Ratio)
	}
	return s.Angle + float64(s.DeltaPositions[s.BodyB].Angular-turnA)
}

// rigid returns how a row that stands for a rigid one acts in this pass.
func (s *solving) rigid() lanes.Softness {
	if s.pass == Solve {
		return s.Params.JointSoftness
	}
	return lanes.Softness{MassScale: 1}
}

// soft returns how a spring acts, or a rigid row if there is no spring.
func (s *solving) soft(spring state.Spring) lanes.Softness {
	if spring.Hertz == 0 {
		return s.rigid()
	}
	return lanes.SpringSoftness(spring.Hertz, spring.DampingRatio, s.H)
}

// budget returns the most impulse that a force gives in a substep.
func (s *solving) budget(force float32) float32 { return min(float32(force*s.H), limit.Impulse) }

func hold(x, bound float64) float64 { return max(-bound, min(x, bound)) }

func saturate(impulse float64) float32 { return float32(hold(impulse, limit.Impulse)) }
