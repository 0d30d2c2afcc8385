// Package joint solves the rows of joints that the kernels do not: everything
// but the pins. It touches the solver's velocities and a joint's impulses.
package joint

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/fault"
	"github.com/retrace/retrace/physics/internal/lanes"
	"github.com/retrace/retrace/physics/internal/limit"
	"github.com/retrace/retrace/physics/internal/state"
)

// Pass is one of the three things that a substep does to a constraint.
type Pass uint8

// The passes.
const (
	Warm  Pass = iota // apply the impulses that the last substep ended with
	Solve             // correct speeds, and push errors out
	Relax             // correct speeds only
)

// kind is what one kind of joint does.
type kind struct {
	pinned  bool // the pin kernels hold its anchors together
	onWorld bool // it has one body
	hasRows func(*state.Joint) bool
	check   func(*state.JointSettings) error
}

var kinds = [...]kind{
	state.Revolute: {pinned: true, hasRows: hingeHasRows, check: checkHinge},
	state.Distance: {},
	state.Mouse:    {onWorld: true},
}

// Pinned reports whether the pin kernels have work on the joint.
func Pinned(j *state.Joint) bool { return kinds[j.Kind].pinned }

// HasRows reports whether this package has work on the joint.
func HasRows(j *state.Joint) bool { return kinds[j.Kind].hasRows == nil || kinds[j.Kind].hasRows(j) }

// OnWorld reports whether a kind of joint ties one body to the world.
func OnWorld(k state.JointKind) bool { return kinds[k].onWorld }

// Check verifies what the ranges of single fields cannot.
func Check(s *state.JointSettings, bodyA, bodyB int32) error {
	switch {
	case s.Kind == 0 || int(s.Kind) >= len(kinds):
		return fault.New(fault.ErrInvalid, "%d is not a kind of joint", s.Kind)
	case bodyA == bodyB && !OnWorld(s.Kind):
		return fault.New(fault.ErrInvalid, "both ends are on body %d", bodyA)
	case bodyA != bodyB && OnWorld(s.Kind):
		return fault.New(fault.ErrInvalid, "a joint to the world names two bodies")
	case kinds[s.Kind].check != nil:
		return kinds[s.Kind].check(s)
	}
	return nil
}

// Prepare readies a joint's rows for a step, whose substep may differ from the
// last one's.
func Prepare(e *lanes.Env, j *state.Joint) {
	carry := func(impulse *float32) { *impulse = saturate(float32(*impulse * e.Carry)) }
	carry(&j.AxialImpulse)
	carry(&j.LowerImpulse)
	carry(&j.UpperImpulse)
	if !Pinned(j) {
		carry(&j.Impulse.X)
		carry(&j.Impulse.Y)
	}
	if j.Kind == state.Revolute && j.Limit {
		j.Angle = Angle(j, e.Frames[j.BodyA].Rotation, e.Frames[j.BodyB].Rotation)
	}
}

// Run does one pass over a joint's rows.
func Run(e *lanes.Env, j *state.Joint, pass Pass) {
	b := &bodies{Env: e, a: sideOf(e, j.BodyA), b: sideOf(e, j.BodyB)}
	// A switch, and not a table of functions, so that b stays on the stack.
	switch j.Kind {
	case state.Revolute:
		solveHinge(b, j, pass)
	case state.Distance:
		solveRod(b, j, pass)
	case state.Mouse:
		solveMouse(b, j, pass)
	}
	b.a.writeBack(e)
	b.b.writeBack(e)
}

// bodies is a joint's two bodies during a pass.
type bodies struct {
	*lanes.Env
	a, b side
}

type side struct {
	index int32
	*lanes.Frame
	lanes.Motion
}

func sideOf(e *lanes.Env, body int32) side { return side{body, &e.Frames[body], e.Motions[body]} }

func (s *side) writeBack(e *lanes.Env) {
	if s.InvMass > 0 {
		e.Motions[s.index] = s.Motion
	}
}

// arm returns the vector from the centre of mass to an anchor, as it is now.
func (s *side) arm(e *lanes.Env, anchor geom.Vec) geom.Vec {
	return e.Turns[s.index].By.Apply(s.Rotation.Apply(anchor.Sub(e.Bodies[s.index].Center)))
}

// speedAt returns the velocity of the point at the end of an arm.
func (s *side) speedAt(arm geom.Vec) geom.Vec { return s.Velocity.AddScaled(arm.Left(), s.Spin) }

// push applies an impulse at the end of an arm.
func (s *side) push(impulse, arm geom.Vec) {
	v := s.Velocity.AddScaled(impulse, s.InvMass)
	s.Velocity = geom.Vec{X: geom.Clamp(v.X, -limit.Speed, limit.Speed), Y: geom.Clamp(v.Y, -limit.Speed, limit.Speed)}
	s.twist(arm.Cross(impulse))
}

// twist applies an angular impulse.
func (s *side) twist(impulse float32) {
	s.Spin = geom.Clamp(s.Spin+float32(s.InvInertia*impulse), -limit.Speed, limit.Speed)
}

func saturate(impulse float32) float32 { return geom.Clamp(impulse, -limit.Impulse, limit.Impulse) }

// invert returns the mass of a row, which is 0 if nothing can move along it.
func invert(k float32) float32 {
	if k == 0 {
		return 0
	}
	return 1 / k
}

// stopping returns the summed impulse that a soft row wants.
func stopping(impulse, mass, speed, err float32, soft lanes.Softness) float32 {
	return float32(soft.Scale * (impulse - float32(mass*(speed+float32(soft.Rate*err)))))
}

// softness returns how a row that stands for a rigid one acts in a pass.
func (b *bodies) softness(pass Pass) lanes.Softness {
	if pass == Solve {
		return b.Joint
	}
	return lanes.Softness{Scale: 1}
}

// settle stores a row's new summed impulse, and returns the change to apply.
func settle(sum *float32, impulse float32) float32 {
	change := impulse - *sum
	*sum = impulse
	return change
}
