package physics3d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// BodyType says what moves a body.
type BodyType = physics.BodyType

// The types of body.
const (
	Static    = physics.Static    // nothing
	Kinematic = physics.Kinematic // the velocity that the game gives it
	Dynamic   = physics.Dynamic   // gravity, forces, contacts and joints
)

// BodyDef describes a new body.
type BodyDef struct {
	Type     BodyType
	Position geom3d.Pos  // of its origin
	Rotation geom3d.Quat // default none
	Velocity geom3d.Vec  // m/s, of its origin
	Spin     geom3d.Vec  // rad/s, in the world's axes

	LinearDamping  float32          // 1/s
	AngularDamping float32          // 1/s
	GravityScale   physics.Optional // default 1
	// SleepSpeed is how slowly all of its points must move for it to sleep, in m/s; default 0.05.
	// A long body needs more, since the least turn moves its ends fast.
	SleepSpeed physics.Optional

	// Bullet keeps a fast body from passing through moving bodies, other bullets
	// aside. Every dynamic body is kept from passing through static ones, and through
	// kinematic meshes and height fields.
	Bullet                          bool
	FixedRotation                   bool
	LockX, LockY, LockZ             bool // keep its center from moving along an axis of the world
	LockSpinX, LockSpinY, LockSpinZ bool // keep it from turning about one
	// Dominance ranks dynamic bodies: in a contact, the higher is not pushed by the lower.
	Dominance uint8
	NoSleep   bool // keeps its island awake
	Disabled  bool // see [Body.SetEnabled]
	// Asleep starts the body asleep, unless it has a velocity or nothing may sleep.
	Asleep   bool
	UserData uint64
}

func (def BodyDef) settings() state.BodySettings {
	return state.BodySettings{
		Type:           state.BodyType(def.Type),
		LinearDamping:  def.LinearDamping,
		AngularDamping: def.AngularDamping,
		GravityScale:   def.GravityScale.Or(1),
		SleepSpeed:     def.SleepSpeed.Or(tuning.SleepSpeed),
		Bullet:         def.Bullet,
		FixedRotation:  def.FixedRotation,
		LockX:          def.LockX,
		LockY:          def.LockY,
		LockZ:          def.LockZ,
		LockSpinX:      def.LockSpinX,
		LockSpinY:      def.LockSpinY,
		LockSpinZ:      def.LockSpinZ,
		Dominance:      def.Dominance,
		NoSleep:        def.NoSleep,
		Disabled:       def.Disabled,
		UserData:       def.UserData,
	}
}

// CreateBody adds a body. A dynamic one weighs 1 kg and cannot be turned, until it
// has a shape with mass.
func (w *World) CreateBody(def BodyDef) (BodyID, error) {
	id := pool.Next(w.sim.Bodies.Rows, &w.sim.FreeBodies.Row)
	err := sim.CreateBody.Do(w.sim, sim.CreateBodyArgs{
		ID:           id,
		Position:     def.Position,
		Rotation:     def.Rotation,
		Velocity:     def.Velocity,
		Spin:         def.Spin,
		Asleep:       def.Asleep,
		BodySettings: def.settings(),
	})
	return created[BodyID](id, err)
}

// set makes a call that changes some of the body's settings. A change of any but the user data
// wakes the body and what it touches.
func (b Body) set(call sim.Call[sim.BodyArgs], change func(*state.BodySettings)) {
	settings := &b.w.draft.body
	*settings = b.row().BodySettings
	change(settings)
	_ = call.Do(b.w.sim, sim.BodyArgs{OnBody: b.on(), BodySettings: *settings})
}

// Type returns what moves the body.
func (b Body) Type() BodyType { return BodyType(b.row().Type) }

// SetType changes what moves the body. Its contacts end, and begin again if they can. A body with a
// plane, a mesh or a height field cannot be made dynamic.
func (b Body) SetType(t BodyType) {
	b.set(sim.SetType, func(s *state.BodySettings) { s.Type = state.BodyType(t) })
}

// Enabled reports whether the body takes part in the world.
func (b Body) Enabled() bool { return b.Valid() && !b.row().Disabled }

// SetEnabled takes the body out of the world, or puts it back at rest. While it is out,
// nothing touches or finds it, and its joints do nothing.
func (b Body) SetEnabled(enabled bool) {
	b.set(sim.SetEnabled, func(s *state.BodySettings) { s.Disabled = !enabled })
}

// Damping returns the shares of its velocity and of its spin that the body loses, in 1/s.
func (b Body) Damping() (linear, angular float32) {
	return b.row().LinearDamping, b.row().AngularDamping
}

// SetDamping sets the body's linear and angular damping, in 1/s.
func (b Body) SetDamping(linear, angular float32) {
	b.set(sim.SetDamping, func(s *state.BodySettings) { s.LinearDamping, s.AngularDamping = linear, angular })
}

// GravityScale returns the factor by which gravity acts on the body.
func (b Body) GravityScale() float32 { return b.row().GravityScale }

// SetGravityScale sets the factor by which gravity acts on the body.
func (b Body) SetGravityScale(scale float32) {
	b.set(sim.SetGravityScale, func(s *state.BodySettings) { s.GravityScale = scale })
}

// SleepSpeed returns how slowly the body must move for it to sleep. See [BodyDef].
func (b Body) SleepSpeed() float32 { return b.row().SleepSpeed }

// SetSleepSpeed sets how slowly the body must move for it to sleep. See [BodyDef].
func (b Body) SetSleepSpeed(speed float32) {
	b.set(sim.SetSleepSpeed, func(s *state.BodySettings) { s.SleepSpeed = speed })
}

// Bullet reports whether the body is kept from passing through moving bodies.
func (b Body) Bullet() bool { return b.row().Bullet }

// SetBullet says whether the body is kept from passing through moving bodies.
func (b Body) SetBullet(bullet bool) {
	b.set(sim.SetBullet, func(s *state.BodySettings) { s.Bullet = bullet })
}

// FixedRotation reports whether the body is kept from turning.
func (b Body) FixedRotation() bool { return b.row().FixedRotation }

// SetFixedRotation says whether the body is kept from turning.
func (b Body) SetFixedRotation(fixed bool) {
	b.set(sim.SetFixedRotation, func(s *state.BodySettings) { s.FixedRotation = fixed })
}

// Locks reports the axes of the world along which the body's center cannot move.
func (b Body) Locks() (x, y, z bool) { return b.row().LockX, b.row().LockY, b.row().LockZ }

// SetLocks says along which axes of the world the body's center cannot move.
func (b Body) SetLocks(x, y, z bool) {
	b.set(sim.SetLocks, func(s *state.BodySettings) { s.LockX, s.LockY, s.LockZ = x, y, z })
}

// SpinLocks reports the axes of the world about which the body cannot turn.
func (b Body) SpinLocks() (x, y, z bool) {
	return b.row().LockSpinX, b.row().LockSpinY, b.row().LockSpinZ
}

// SetSpinLocks says about which axes of the world the body cannot turn.
func (b Body) SetSpinLocks(x, y, z bool) {
	b.set(sim.SetSpinLocks, func(s *state.BodySettings) { s.LockSpinX, s.LockSpinY, s.LockSpinZ = x, y, z })
}

// NoSleep reports whether the body keeps its island awake.
func (b Body) NoSleep() bool { return b.row().NoSleep }

// SetNoSleep says whether the body keeps its island awake.
func (b Body) SetNoSleep(noSleep bool) {
	b.set(sim.SetBodyNoSleep, func(s *state.BodySettings) { s.NoSleep = noSleep })
}

// Dominance returns the body's rank in contacts. See [BodyDef].
func (b Body) Dominance() uint8 { return b.row().Dominance }

// SetDominance sets the body's rank in contacts. See [BodyDef].
func (b Body) SetDominance(rank uint8) {
	b.set(sim.SetDominance, func(s *state.BodySettings) { s.Dominance = rank })
}

// UserData returns the number that the game gave the body.
func (b Body) UserData() uint64 { return b.row().UserData }

// SetUserData gives the body a number of the game's.
func (b Body) SetUserData(data uint64) {
	b.set(sim.SetBodyData, func(s *state.BodySettings) { s.UserData = data })
}
