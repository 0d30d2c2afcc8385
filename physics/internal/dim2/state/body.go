package state

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// BodyType says what moves a body.
type BodyType uint8

// The types of body.
const (
	Static BodyType = iota
	Kinematic
	Dynamic
)

// BodyTypes names the types of body.
var BodyTypes = &schema.Enum{Names: []string{Static: "static", Kinematic: "kinematic", Dynamic: "dynamic"}}

// BodySettings is what the game chooses about a body.
type BodySettings struct {
	LinearDamping  float32 `range:"rate" unit:"1/s"`
	AngularDamping float32 `range:"rate" unit:"1/s"`
	GravityScale   float32 `range:"gravityScale" default:"1"`

	Type                        BodyType `enum:"bodyType"`
	Disabled                    bool     `inverse:"enabled"`
	Bullet, NoSleep             bool
	FixedRotation, LockX, LockY bool
	Dominance                   uint8
	_                           uint32
	UserData                    uint64 `rebuild:"no"`
}

// Body is a rigid body. The kernels read neighboring fields four at a time.
type Body struct {
	pool.Slot
	Position   geom.Pos `range:"finite" unit:"m" rebuild:"no"` // of the origin
	Rotation   geom.Rot `range:"unit" rebuild:"no"`
	Center     geom.Vec `range:"local" unit:"m"`                // of mass, from the origin
	Velocity   geom.Vec `range:"speed" unit:"m/s" rebuild:"no"` // of the center of mass
	Spin       float32  `range:"speed" unit:"rad/s" rebuild:"no"`
	SleepTime  float32  `range:"fraction" unit:"s" rebuild:"no"` // how long it has been still
	Force      geom.Vec `range:"force" unit:"N" rebuild:"no"`
	Torque     float32  `range:"force" unit:"N·m" rebuild:"no"`
	Mass       float32  `range:"mass" unit:"kg"` // 0 unless dynamic
	Inertia    float32  `range:"inertia" unit:"kg·m²"`
	Asleep     bool     `rebuild:"no"`
	Moved      bool     `rebuild:"no"`   // by the last step
	CustomMass bool     `name:"ownMass"` // the game has set its mass, and its shapes do not change that
	Character  bool     // a character moves it
	BodySettings
}

// Awake reports whether a step moves the body.
func (b *Body) Awake() bool { return b.Type != Static && !b.Asleep && !b.Disabled }

// IsBullet reports whether the body is swept as a bullet, which only a dynamic one is.
func (b *Body) IsBullet() bool { return b.Bullet && b.Type == Dynamic }

// Pose returns where the body's origin is.
func (b *Body) Pose() geom.Pose { return geom.Pose{Position: b.Position, Rotation: b.Rotation} }

// WorldCenter returns where the center of mass is.
func (b *Body) WorldCenter() geom.Pos { return b.Position.Add(b.Rotation.Apply(b.Center)) }

// ConstrainMotion takes from the body's motion and forces what its settings and its sleep rule out.
func (b *Body) ConstrainMotion() {
	if b.Type != Dynamic || b.Disabled {
		b.Force = geom.Vec{}
		b.Torque = 0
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

// DynamicOrFixed returns a body's index if it is dynamic, and otherwise [constraint.Fixed].
func (s *State) DynamicOrFixed(body int32) int32 {
	if s.Bodies.At(body).Type != Dynamic {
		return constraint.Fixed
	}
	return body
}
