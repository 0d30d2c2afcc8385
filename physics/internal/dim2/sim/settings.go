package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// The calls on a body's settings. Each carries them all, and differs only in its name.
var (
	SetType          = declare[BodyArgs](60, "SetType").Setting("type")
	SetEnabled       = declare[BodyArgs](61, "SetEnabled").Setting("disabled")
	SetDamping       = declare[BodyArgs](62, "SetDamping").Setting("linearDamping", "angularDamping")
	SetGravityScale  = declare[BodyArgs](63, "SetGravityScale").Setting("gravityScale")
	SetBullet        = declare[BodyArgs](64, "SetBullet").Setting("bullet")
	SetFixedRotation = declare[BodyArgs](65, "SetFixedRotation").Setting("fixedRotation")
	SetLocks         = declare[BodyArgs](66, "SetLocks").Setting("lockX", "lockY")
	SetBodyNoSleep   = declare[BodyArgs](67, "Body.SetNoSleep").Setting("noSleep")
	SetDominance     = declare[BodyArgs](68, "SetDominance").Setting("dominance")
	SetBodyData      = declare[BodyArgs](69, "Body.SetUserData").Setting("userData")
)

// BodyArgs are the arguments of the calls on a body's settings.
type BodyArgs struct {
	OnBody
	state.BodySettings
}

// check lets a character's body have other user data, and nothing else.
func (c *BodyArgs) check(s *Sim) error {
	if b := pool.Find(s.Bodies, c.Body); b != nil {
		same := b.BodySettings
		same.UserData = c.UserData
		if same == c.BodySettings {
			return nil
		}
	}
	return c.OnBody.check(s)
}

func (c *BodyArgs) apply(s *Sim) {
	body, b := c.Body.Index, &s.Bodies[c.Body.Index]
	b.UserData = c.UserData
	if b.BodySettings == c.BodySettings {
		return
	}
	s.wakeAround(body)
	rebuilt := b.Type != c.Type || b.Disabled != c.Disabled
	if rebuilt {
		s.takeOut(body)
	}
	b.BodySettings = c.BodySettings
	constrain(b)
	if rebuilt {
		s.putBack(body)
	}
	s.reshaped(body)
	for shape := range s.shapesOf.Of(body) {
		s.relinkContacts(shape)
	}
	if rebuilt {
		s.wakeNear(body)
	}
}

// constrain takes from a body's motion what its settings rule out.
func constrain(b *state.Body) {
	if b.Type != state.Dynamic || b.Disabled {
		b.Force, b.Torque = geom.Vec{}, 0
	}
	if b.LockX || !b.Awake() {
		b.Velocity.X = 0
	}
	if b.LockY || !b.Awake() {
		b.Velocity.Y = 0
	}
	if b.FixedRotation || !b.Awake() {
		b.Spin = 0
	}
}

// takeOut ends a body's contacts, and takes its shapes and joints out of the step.
func (s *Sim) takeOut(body int32) {
	for shape := range s.shapesOf.Of(body) {
		s.breakContacts(shape)
		s.treeOf(shape).Remove(shape)
	}
	for j := range s.jointsOf.At(body) {
		s.doomed.Add(j)
	}
	for j := range s.doomed.All() {
		s.dropJoint(j)
	}
}

// putBack undoes [Sim.takeOut], for the body's new type.
func (s *Sim) putBack(body int32) {
	s.setAwake(body, s.Bodies[body].Awake())
	s.drainDoomed(func(i int32) {
		j := &s.Joints[i]
		j.Color = s.palette.Pick(s.DynamicOrFixed(j.BodyA), s.DynamicOrFixed(j.BodyB))
		s.adoptJoint(i)
	})
	for shape := range s.shapesOf.Of(body) {
		s.placeShape(shape)
	}
}
