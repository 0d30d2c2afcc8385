package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/fault"
	"github.com/retrace/retrace/physics/internal/graph"
	"github.com/retrace/retrace/physics/internal/joint"
	"github.com/retrace/retrace/physics/internal/pool"
	"github.com/retrace/retrace/physics/internal/state"
)

// The calls on joints.
var (
	CreateJoint   = declare[CreateJointArgs](40, "CreateJoint")
	DestroyJoint  = declare[DestroyJointArgs](41, "DestroyJoint")
	SetTarget     = declare[TargetArgs](42, "SetTarget")
	SetMotorSpeed = declare[MotorSpeedArgs](43, "SetMotorSpeed")
)

// OnJoint is the first argument of a call on a joint.
type OnJoint struct{ Joint pool.ID }

func (c *OnJoint) check(s *Sim) error { return live(s.Joints, c.Joint, "joint") }

// checkKind also refuses a joint of another kind, which lacks the setting.
func (c *OnJoint) checkKind(s *Sim, kind state.JointKind, setting string) error {
	if j := pool.Find(s.Joints, c.Joint); j != nil && j.Kind != kind {
		return fault.New(fault.ErrInvalid, "joint %d is of a kind that has no %s", c.Joint.Index, setting)
	}
	return c.check(s)
}

// CreateJointArgs are the arguments of [CreateJoint].
type CreateJointArgs struct {
	ID           pool.ID
	BodyA, BodyB pool.ID
	state.JointSettings
}

func (c *CreateJointArgs) check(s *Sim) error {
	err := worse(live(s.Bodies, c.BodyA, "body"), live(s.Bodies, c.BodyB, "body"))
	err = worse(err, joint.Check(&c.JointSettings, c.BodyA.Index, c.BodyB.Index))
	return worse(err, fresh(s.Joints, &s.FreeJoints.Row, c.ID, "Joints"))
}

func (c *CreateJointArgs) apply(s *Sim) {
	a, b := c.BodyA.Index, c.BodyB.Index
	if !c.CollideConnected {
		s.separate(a, b)
	}
	j := state.Joint{BodyA: a, BodyB: b, JointSettings: c.JointSettings}
	j.Colour = s.palette.Pick(s.paintable(a), s.paintable(b))
	if j.Kind == state.Revolute {
		j.Angle = joint.Angle(&j, s.Bodies[a].Rotation, s.Bodies[b].Rotation)
	}
	// A structure may be built asleep, but nothing sleeps tied to what is awake.
	if a == b || s.Bodies[a].Awake() || s.Bodies[b].Awake() {
		s.wake(a)
		s.wake(b)
	}
	s.adoptJoint(pool.Add(&s.Joints, &s.FreeJoints.Row, j))
}

// separate ends the contacts between two bodies.
func (s *Sim) separate(a, b int32) {
	if s.Bodies[a].Type == state.Static {
		a, b = b, a // the ground has many shapes
	}
	for shape := range s.shapesOf.Of(a) {
		for c, other := range s.contactsOf.At(shape) {
			if s.Shapes[other].Body == b {
				s.doomed.Add(c)
			}
		}
	}
	s.drainDoomed(s.breakContact)
}

// DestroyJointArgs are the arguments of [DestroyJoint].
type DestroyJointArgs struct{ OnJoint }

func (c *DestroyJointArgs) apply(s *Sim) { s.removeJoint(c.Joint.Index) }

// TargetArgs are the arguments of [SetTarget].
type TargetArgs struct {
	OnJoint
	Target geom.Pos `range:"finite" unit:"m"`
}

func (c *TargetArgs) check(s *Sim) error { return c.checkKind(s, state.Mouse, "target") }

func (c *TargetArgs) apply(s *Sim) {
	j := &s.Joints[c.Joint.Index]
	if j.Target != c.Target {
		s.wakeEnds(j)
	}
	j.Target = c.Target
}

// MotorSpeedArgs are the arguments of [SetMotorSpeed].
type MotorSpeedArgs struct {
	OnJoint
	MotorSpeed float32 `range:"speed" unit:"rad/s"`
}

func (c *MotorSpeedArgs) check(s *Sim) error { return c.checkKind(s, state.Revolute, "motor") }

func (c *MotorSpeedArgs) apply(s *Sim) {
	j := &s.Joints[c.Joint.Index]
	if j.MotorSpeed != c.MotorSpeed {
		s.wakeEnds(j)
	}
	j.MotorSpeed = c.MotorSpeed
}

func (s *Sim) wakeEnds(j *state.Joint) {
	s.wake(j.BodyA)
	s.wake(j.BodyB)
}

func (s *Sim) paintable(body int32) int32 { return graph.Paintable(s.Bodies, body) }

// adoptJoint derives a joint's scratch from its state.
func (s *Sim) adoptJoint(i int32) {
	j := &s.Joints[i]
	s.jointsOf.Add(i, j.BodyA, j.BodyB)
	s.palette.Take(s.paintable(j.BodyA), s.paintable(j.BodyB), j.Colour)
	s.classifyJoint(i)
}

func (s *Sim) classifyJoint(i int32) {
	j := &s.Joints[i]
	s.awakeJoints.Put(i, s.awake.Has(j.BodyA) || s.awake.Has(j.BodyB))
	s.changed.Joints = true
}

func (s *Sim) removeJoint(i int32) {
	j := &s.Joints[i]
	s.wakeEnds(j)
	if !j.CollideConnected && j.BodyA != j.BodyB {
		livelier := j.BodyB
		if s.Bodies[livelier].Type == state.Static {
			livelier = j.BodyA
		}
		for shape := range s.shapesOf.Of(livelier) {
			s.unpair(shape)
		}
	}
	s.dropJoint(i)
	pool.Remove(s.Joints, &s.FreeJoints.Row, i)
}

// dropJoint undoes [Sim.adoptJoint].
func (s *Sim) dropJoint(i int32) {
	j := &s.Joints[i]
	s.palette.Release(s.paintable(j.BodyA), s.paintable(j.BodyB), j.Colour)
	s.jointsOf.Remove(i)
	s.awakeJoints.Remove(i)
	s.changed.Joints = true
}

// followHinges counts the turns of the hinges in some batches.
func (s *Sim) followHinges(lo, hi int) {
	for _, batch := range s.solver.Pins()[lo:hi] {
		for _, i := range batch {
			if i >= 0 {
				joint.Follow(&s.env, &s.Joints[i], s.World.Row.Step+uint64(i))
			}
		}
	}
}
