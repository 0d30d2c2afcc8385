package state

import (
	"github.com/retrace/retrace/physics/geom3d"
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
	SleepSpeed     float32 `range:"pace" unit:"m/s" default:"0.05"`
	_              uint32

	Type            BodyType `enum:"bodyType"`
	Disabled        bool     `inverse:"enabled"`
	Bullet, NoSleep bool
	FixedRotation   bool
	// These keep the center from moving along an axis of the world, and the body from turning about one.
	LockX, LockY, LockZ             bool
	LockSpinX, LockSpinY, LockSpinZ bool
	Dominance                       uint8
	UserData                        uint64 `rebuild:"no"`
}

// FreeAxes returns 1 for each axis of the world along which, and about which, the body may move, and 0 for the others.
func (s *BodySettings) FreeAxes() (linear, angular geom3d.Vec) {
	unless := func(locked bool) float32 {
		if locked {
			return 0
		}
		return 1
	}
	linear = geom3d.Vec{X: unless(s.LockX), Y: unless(s.LockY), Z: unless(s.LockZ)}
	if !s.FixedRotation {
		angular = geom3d.Vec{X: unless(s.LockSpinX), Y: unless(s.LockSpinY), Z: unless(s.LockSpinZ)}
	}
	return linear, angular
}

// Inertia is a symmetric inertia tensor, about the center of mass and in the body's axes.
type Inertia struct {
	XX float32 `name:"xx" range:"inertia"`
	YY float32 `name:"yy" range:"inertia"`
	ZZ float32 `name:"zz" range:"inertia"`
	XY float32 `name:"xy" range:"product"`
	XZ float32 `name:"xz" range:"product"`
	YZ float32 `name:"yz" range:"product"`
}

// Matrix returns the tensor with all nine entries.
func (i *Inertia) Matrix() geom3d.Mat3 {
	return geom3d.Mat3{{i.XX, i.XY, i.XZ}, {i.XY, i.YY, i.YZ}, {i.XZ, i.YZ, i.ZZ}}
}

// Body is a rigid body. The kernels read neighboring fields four at a time.
type Body struct {
	pool.Slot
	Position   geom3d.Pos  `range:"finite" unit:"m" rebuild:"no"` // of the origin
	Rotation   geom3d.Quat `range:"unit" rebuild:"no"`
	Center     geom3d.Vec  `range:"local" unit:"m"`                  // of mass, from the origin
	SleepTime  float32     `range:"fraction" unit:"s" rebuild:"no"`  // how long it has been still
	Velocity   geom3d.Vec  `range:"speed" unit:"m/s" rebuild:"no"`   // of the center of mass
	Spin       geom3d.Vec  `range:"speed" unit:"rad/s" rebuild:"no"` // in the world's axes
	Force      geom3d.Vec  `range:"force" unit:"N" rebuild:"no"`
	Torque     geom3d.Vec  `range:"force" unit:"N·m" rebuild:"no"`
	Asleep     bool        `rebuild:"no"`
	Moved      bool        `rebuild:"no"`   // by the last step
	CustomMass bool        `name:"ownMass"` // the game has set its mass, and its shapes do not change that
	Character  bool        // a character moves it
	Mass       float32     `range:"mass" unit:"kg"` // 0 unless dynamic
	Inertia    Inertia     `unit:"kg·m²"`
	BodySettings
}

// Awake reports whether a step moves the body.
func (b *Body) Awake() bool { return b.Type != Static && !b.Asleep && !b.Disabled }

// IsBullet reports whether the body is swept as a bullet, which only a dynamic one is.
func (b *Body) IsBullet() bool { return b.Bullet && b.Type == Dynamic }

// Pose returns where the body's origin is.
func (b *Body) Pose() geom3d.Pose { return geom3d.Pose{Position: b.Position, Rotation: b.Rotation} }

// WorldCenter returns where the center of mass is.
func (b *Body) WorldCenter() geom3d.Pos { return b.Position.Add(b.Rotation.Apply(b.Center)) }

// ConstrainMotion takes from the body's motion and forces what its settings and its sleep rule out.
func (b *Body) ConstrainMotion() {
	if b.Type != Dynamic || b.Disabled {
		b.Force = geom3d.Vec{}
		b.Torque = geom3d.Vec{}
	}
	if !b.Awake() {
		b.Velocity = geom3d.Vec{}
		b.Spin = geom3d.Vec{}
	}
	linear, angular := b.FreeAxes()
	b.Velocity = b.Velocity.Mul(linear)
	b.Spin = b.Spin.Mul(angular)
}

// DynamicOrFixed returns a body's index if it is dynamic, and otherwise [constraint.Fixed].
func (s *State) DynamicOrFixed(body int32) int32 {
	if s.Bodies.At(body).Type != Dynamic {
		return constraint.Fixed
	}
	return body
}
