package sim

import (
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/dim2/joint"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// The calls that make and end joints.
var (
	CreateJoint  = declare[CreateJointArgs](40, "CreateJoint")
	DestroyJoint = declare[DestroyJointArgs](41, "DestroyJoint")
)

// The calls on a joint's settings. Each carries them all, and names those that it sets and the
// feature that a kind of joint needs to have them.
var (
	SetTarget           = jointSetter(80, "SetTarget", joint.Target, engine.Setting("target"))
	SetAnchors          = jointSetter(81, "SetAnchors", joint.Anchors, engine.Setting("anchorA", "anchorB"))
	SetReferenceAngle   = jointSetter(82, "SetReferenceAngle", joint.ReferenceAngle, engine.Setting("referenceAngle"))
	SetLength           = jointSetter(83, "SetLength", joint.Length, engine.Setting("length"))
	SetLimit            = jointSetter(84, "SetLimit", joint.Limits, engine.Setting("limit", "lower", "upper"))
	SetMotor            = jointSetter(85, "SetMotor", joint.Motor, engine.Setting("motor"))
	SetMotorSpeed       = jointSetter(86, "SetMotorSpeed", joint.Motor, engine.Setting("motorSpeed"))
	SetMaxForce         = jointSetter(87, "SetMaxForce", joint.MaxForce, engine.Setting("maxForce"))
	SetMaxTorque        = jointSetter(88, "SetMaxTorque", joint.MaxTorque, engine.Setting("maxTorque"))
	SetSpring           = jointSetter(89, "SetSpring", joint.Spring, engine.Setting("spring"))
	SetAngularSpring    = jointSetter(90, "SetAngularSpring", joint.AngularSpring, engine.Setting("angularSpring"))
	SetRatio            = jointSetter(91, "SetRatio", joint.Ratio, engine.Setting("ratio"))
	SetBreakLimits      = jointSetter(92, "SetBreakLimits", anyKind, engine.Setting("breakForce", "breakTorque"))
	SetCollideConnected = jointSetter(93, "SetCollideConnected", anyKind, engine.Setting("collideConnected"))
	SetJointData        = jointSetter(94, "Joint.SetUserData", anyKind, engine.Setting("userData"))
)

// anyKind asks for no feature.
const anyKind joint.Feature = 0

// jointSetter declares a call that is refused for a kind of joint without a feature.
func jointSetter(op tape.Op, name string, needs joint.Feature, options ...engine.Option) Call[JointArgs] {
	hasFeature := engine.Requiring(func(c *JointArgs, s *Sim) error {
		if j := pool.Find(s.Joints.Rows, c.Joint); j != nil && !joint.Has(j.Kind, needs) {
			return fault.New(fault.ErrInvalid, "a %s joint has no such setting", state.JointKinds.Names[j.Kind])
		}
		return nil
	})
	return declare[JointArgs](op, name, append(options, hasFeature)...)
}

// OnJoint is the first argument of a call on a joint.
type OnJoint struct {
	Joint pool.ID `ref:"joint"`
}

func (c *OnJoint) check(s *Sim) error { return engine.CheckLive(s.Joints.Rows, c.Joint, "joint") }

// CreateJointArgs are the arguments of [CreateJoint].
type CreateJointArgs struct {
	ID           pool.ID `ref:"joint"`
	BodyA, BodyB pool.ID `ref:"body"`
	state.JointSettings
}

func (c *CreateJointArgs) check(s *Sim) error {
	return fault.Worst(
		engine.CheckEnds(s.Bodies.Rows, c.BodyA, c.BodyB),
		joint.Check(&c.JointSettings, c.BodyA.Index, c.BodyB.Index),
		engine.CheckCreate(s.Joints.Rows, &s.FreeJoints.Row, c.ID, "Joints"),
	)
}

func (c *CreateJointArgs) apply(s *Sim) {
	a, b := c.BodyA.Index, c.BodyB.Index
	if !c.CollideConnected {
		s.forbidContacts(a, b)
	}
	// A structure may be built asleep, but nothing sleeps joined to what is awake.
	isToWorld := a == b
	if isToWorld || s.Bodies.At(a).Awake() || s.Bodies.At(b).Awake() {
		s.islands.Wake(a)
		s.islands.Wake(b)
	}
	s.jointSet.Add(a, b, &c.JointSettings)
}

// DestroyJointArgs are the arguments of [DestroyJoint].
type DestroyJointArgs struct{ OnJoint }

func (c *DestroyJointArgs) apply(s *Sim) { s.removeJoint(c.Joint.Index) }

// JointArgs are the arguments of the calls on a joint's settings.
type JointArgs struct {
	OnJoint
	state.JointSettings
}

func (c *JointArgs) check(s *Sim) error {
	j := pool.Find(s.Joints.Rows, c.Joint)
	switch {
	case j == nil:
		return c.OnJoint.check(s)
	case j.Kind != c.Kind:
		return fault.New(fault.ErrInvalid, "a joint's kind cannot change")
	}
	return joint.Check(&c.JointSettings, j.BodyA, j.BodyB)
}

func (c *JointArgs) apply(s *Sim) {
	j := s.Joints.Edit(c.Joint.Index)
	j.UserData = c.UserData // a change of this alone wakes nothing
	if j.JointSettings == c.JointSettings {
		return
	}
	s.islands.WakeJoint(j)
	if c.CollideConnected {
		s.allowContacts(j)
	} else if j.CollideConnected {
		s.forbidContacts(j.BodyA, j.BodyB)
	}
	s.jointSet.SetSettings(c.Joint.Index, &c.JointSettings)
}
