package sim

import (
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/dim2/joint"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// The calls on joints.
var (
	CreateJoint  = declare[CreateJointArgs](40, "CreateJoint")
	DestroyJoint = declare[DestroyJointArgs](41, "DestroyJoint")

	// Each of these carries all of a joint's settings. It names the one that changes,
	// which not every kind of joint has.
	SetTarget           = jointSetter(80, "SetTarget", joint.Target).Setting("target")
	SetAnchors          = jointSetter(81, "SetAnchors", joint.Anchors).Setting("anchorA", "anchorB")
	SetReferenceAngle   = jointSetter(82, "SetReferenceAngle", joint.ReferenceAngle).Setting("referenceAngle")
	SetLength           = jointSetter(83, "SetLength", joint.Length).Setting("length")
	SetLimit            = jointSetter(84, "SetLimit", joint.Limits).Setting("limit", "lower", "upper")
	SetMotor            = jointSetter(85, "SetMotor", joint.Motor).Setting("motor")
	SetMotorSpeed       = jointSetter(86, "SetMotorSpeed", joint.Motor).Setting("motorSpeed")
	SetMaxForce         = jointSetter(87, "SetMaxForce", joint.MaxForce).Setting("maxForce")
	SetMaxTorque        = jointSetter(88, "SetMaxTorque", joint.MaxTorque).Setting("maxTorque")
	SetSpring           = jointSetter(89, "SetSpring", joint.Spring).Setting("spring")
	SetAngularSpring    = jointSetter(90, "SetAngularSpring", joint.AngularSpring).Setting("angularSpring")
	SetRatio            = jointSetter(91, "SetRatio", joint.Ratio).Setting("ratio")
	SetBreakLimits      = jointSetter(92, "SetBreakLimits", 0).Setting("breakForce", "breakTorque")
	SetCollideConnected = jointSetter(93, "SetCollideConnected", 0).Setting("collideConnected")
	SetJointData        = jointSetter(94, "Joint.SetUserData", 0).Setting("userData")
)

// OnJoint is the first argument of a call on a joint.
type OnJoint struct {
	Joint pool.ID `ref:"joint"`
}

func (c *OnJoint) check(s *Sim) error { return engine.CheckLive(s.Joints, c.Joint, "joint") }

// CreateJointArgs are the arguments of [CreateJoint].
type CreateJointArgs struct {
	ID           pool.ID `ref:"joint"`
	BodyA, BodyB pool.ID `ref:"body"`
	state.JointSettings
}

func (c *CreateJointArgs) check(s *Sim) error {
	err := fault.Worst((&OnBody{c.BodyA}).check(s), (&OnBody{c.BodyB}).check(s))
	err = fault.Worst(err, joint.Check(&c.JointSettings, c.BodyA.Index, c.BodyB.Index))
	return fault.Worst(err, engine.CheckCreate(s.Joints, &s.FreeJoints.Row, c.ID, "Joints"))
}

func (c *CreateJointArgs) apply(s *Sim) {
	a, b := c.BodyA.Index, c.BodyB.Index
	if !c.CollideConnected {
		s.separate(a, b)
	}
	j := state.Joint{BodyA: a, BodyB: b, JointSettings: c.JointSettings}
	j.Color = s.palette.Pick(s.DynamicOrFixed(a), s.DynamicOrFixed(b))
	joint.Init(&j, s.Bodies[a].Rotation, s.Bodies[b].Rotation)
	// A structure may be built asleep, but nothing sleeps tied to what is awake.
	if a == b || s.Bodies[a].Awake() || s.Bodies[b].Awake() {
		s.wake(a)
		s.wake(b)
	}
	s.adoptJoint(pool.Add(&s.Joints, &s.FreeJoints.Row, j))
}

// movingFirst orders two bodies so that the first is not static, if either is not. Its
// shapes are the ones to go through: the ground has many.
func (s *Sim) movingFirst(a, b int32) (int32, int32) {
	if s.Bodies[a].Type == state.Static {
		return b, a
	}
	return a, b
}

// separate ends the contacts between two bodies.
func (s *Sim) separate(a, b int32) {
	a, b = s.movingFirst(a, b)
	s.doomContacts(a, func(_, other int32) bool { return s.Shapes[other].Body == b })
	s.drainDoomed(s.breakContact)
}

// DestroyJointArgs are the arguments of [DestroyJoint].
type DestroyJointArgs struct{ OnJoint }

func (c *DestroyJointArgs) apply(s *Sim) { s.removeJoint(c.Joint.Index) }

// JointArgs are the arguments of the calls on a joint's settings.
type JointArgs struct {
	OnJoint
	state.JointSettings
}

func jointSetter(op tape.Op, name string, needs joint.Feature) Call[JointArgs] {
	return declare[JointArgs](op, name).Requiring(func(c *JointArgs, s *Sim) error {
		if j := pool.Find(s.Joints, c.Joint); j != nil && !joint.Has(j.Kind, needs) {
			return fault.New(fault.ErrInvalid, "the joint is of a kind that has no such setting")
		}
		return nil
	})
}

func (c *JointArgs) check(s *Sim) error {
	j := pool.Find(s.Joints, c.Joint)
	switch {
	case j == nil:
		return c.OnJoint.check(s)
	case j.Kind != c.Kind:
		return fault.New(fault.ErrInvalid, "a joint's kind cannot change")
	}
	return joint.Check(&c.JointSettings, j.BodyA, j.BodyB)
}

func (c *JointArgs) apply(s *Sim) {
	i, j := c.Joint.Index, &s.Joints[c.Joint.Index]
	j.UserData = c.UserData
	if j.JointSettings == c.JointSettings {
		return
	}
	s.wakeEnds(j)
	if c.CollideConnected {
		s.reunite(j)
	} else if j.CollideConnected {
		s.separate(j.BodyA, j.BodyB)
	}
	// A row that comes or goes starts from nothing.
	if j.Motor != c.Motor || j.Limit != c.Limit || (j.Spring.Hertz == 0) != (c.Spring.Hertz == 0) {
		j.SpringImpulse, j.MotorImpulse, j.LowerImpulse, j.UpperImpulse, j.AngularReaction = 0, 0, 0, 0, 0
	}
	hadRows := joint.HasScalarRows(j)
	j.JointSettings = c.JointSettings
	s.brittle.Put(i, j.Breakable())
	s.motors.Put(i, joint.HasRunningMotor(j))
	s.changed.Joints = s.changed.Joints || hadRows != joint.HasScalarRows(j)
}

// reunite lets a joint's bodies find their contacts, if it has kept them from it.
func (s *Sim) reunite(j *state.Joint) {
	if j.CollideConnected || j.BodyA == j.BodyB {
		return
	}
	moving, _ := s.movingFirst(j.BodyB, j.BodyA)
	for shape := range s.shapesOf.Of(moving) {
		s.unpair(shape)
	}
}

func (s *Sim) wakeEnds(j *state.Joint) {
	s.wake(j.BodyA)
	s.wake(j.BodyB)
}

// adoptJoint derives a joint's scratch from its state.
func (s *Sim) adoptJoint(i int32) {
	j := &s.Joints[i]
	s.jointsOf.Add(i, j.BodyA, j.BodyB)
	s.palette.Take(s.DynamicOrFixed(j.BodyA), s.DynamicOrFixed(j.BodyB), j.Color)
	s.brittle.Put(i, j.Breakable())
	s.motors.Put(i, joint.HasRunningMotor(j))
	s.classifyJoint(i)
}

func (s *Sim) classifyJoint(i int32) {
	j := &s.Joints[i]
	enabled := !s.Bodies[j.BodyA].Disabled && !s.Bodies[j.BodyB].Disabled
	s.awakeJoints.Put(i, enabled && (s.awake.Has(j.BodyA) || s.awake.Has(j.BodyB)))
	s.changed.Joints = true
}

func (s *Sim) removeJoint(i int32) {
	j := &s.Joints[i]
	s.wakeEnds(j)
	s.reunite(j)
	s.dropJoint(i)
	pool.Remove(s.Joints, &s.FreeJoints.Row, i)
}

// dropJoint undoes [Sim.adoptJoint].
func (s *Sim) dropJoint(i int32) {
	j := &s.Joints[i]
	s.palette.Release(s.DynamicOrFixed(j.BodyA), s.DynamicOrFixed(j.BodyB), j.Color)
	s.jointsOf.Remove(i)
	s.awakeJoints.Remove(i)
	s.brittle.Remove(i)
	s.motors.Remove(i)
	s.changed.Joints = true
}

// followHinges counts the turns of the hinges in some batches.
func (s *Sim) followHinges(lo, hi int) {
	for _, batch := range s.solver.PointConstraints()[lo:hi] {
		for _, i := range batch {
			if i >= 0 {
				joint.TrackAngle(&s.env, &s.Joints[i], s.World.Row.Step+uint64(i))
			}
		}
	}
}
