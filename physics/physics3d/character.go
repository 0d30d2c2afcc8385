package physics3d

import (
	"cmp"
	"iter"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// CharacterDef describes a new character: an upright capsule or box that each step moves by
// its velocity, sliding along what it meets and keeping 0.01 m from it. It climbs slopes
// and steps, stays on the ground going down, rides platforms and conveyors, pushes and
// weighs on dynamic bodies, and trips sensors. In the air, it keeps the velocity of the
// ground that it left. Up is +y, and a character never turns.
type CharacterDef struct {
	Position geom3d.Pos // of its feet
	Height   float32    // m; default 1.8
	Radius   float32    // m: half its width; default 0.3
	Box      bool       // makes it a box along the axes, with flat feet, instead of a capsule
	Disabled bool       // see [Character.SetEnabled]

	// Solid characters block, stand on and ride each other. All others pass through each other.
	Solid bool
	// Pushable lets explosions and dynamic bodies knock it back.
	Pushable bool
	// KnockbackDamping is how fast its [Character.Knockback] fades, in 1/s; default 4.
	KnockbackDamping physics.Optional

	// These are its [CharacterSettings].
	MaxSlope     physics.Optional // default 50°
	StepHeight   physics.Optional // default a sixth of its height
	SnapDistance physics.Optional // default a sixth of its height
	Mass         physics.Optional // default what its shape weighs at 1 kg/m³
	PushForce    physics.Optional // default enough to accelerate its own mass by 30 m/s²
	GravityScale physics.Optional // default 1

	Filter   Filter
	UserData uint64 // of its body and its shape
}

// CharacterSettings is how a character gets about.
type CharacterSettings = physics.CharacterSettings

// CreateCharacter adds a character. It also takes the slots of one body and one shape.
func (w *World) CreateCharacter(def CharacterDef) (CharacterID, error) {
	height := cmp.Or(def.Height, 1.8)
	radius := cmp.Or(def.Radius, 0.3)
	// The defaults are made from clamped values. One that overflowed would be refused in place of its cause.
	mass := def.Mass.Or(characterVolume(geom.Clamp(height, 0, physics.MaxLocalLength), geom.Clamp(radius, 0, physics.MaxLocalLength), def.Box))
	args := sim.CreateCharacterArgs{
		ID:            pool.Next(w.sim.Characters.Rows, &w.sim.FreeCharacters.Row),
		Position:      def.Position,
		CharacterSize: state.CharacterSize{Height: height, Radius: radius, Box: def.Box},
		Disabled:      def.Disabled,
		Surface:       surfaceOf(def.Filter, state.Material{Friction: defaultFriction}, def.UserData),
		CharacterSettings: state.CharacterSettings{
			MaxSlope:     def.MaxSlope.Or(50 * math.Pi / 180),
			StepHeight:   def.StepHeight.Or(height / 6),
			SnapDistance: def.SnapDistance.Or(height / 6),
			Mass:         mass,
			PushForce:    def.PushForce.Or(30 * geom.Clamp(mass, 0, physics.MaxMass)),
			GravityScale: def.GravityScale.Or(1),
		},
		CharacterOptions: state.CharacterOptions{Solid: def.Solid, Pushable: def.Pushable, KnockbackDamping: def.KnockbackDamping.Or(4)},
	}
	err := sim.CreateCharacter.Do(w.sim, args)
	return created[CharacterID](args.ID, err)
}

// characterVolume is the volume of a character's box or capsule.
func characterVolume(height, radius float32, box bool) float32 {
	if box {
		return 4 * radius * radius * height
	}
	return geom.Abs(math.Pi * radius * radius * (height - float32(2*radius)/3))
}

// Characters visits the characters in the order of their slots. The loop may destroy any.
func (w *World) Characters() iter.Seq[CharacterID] {
	return liveIDs[CharacterID](func() []state.Character { return w.sim.Characters.Rows })
}

// CharacterOf returns the character whose body this is, or none.
func (w *World) CharacterOf(body BodyID) CharacterID {
	if !w.Body(body).row().Character {
		return CharacterID{}
	}
	return CharacterID{pool.IDAt(w.sim.Characters.Rows, w.sim.CharacterOf(body.id.Index))}
}

// Character is a character's getters and setters.
type Character struct {
	w  *World
	id pool.ID
}

// Character returns the getters and setters of a character.
func (w *World) Character(id CharacterID) Character { return Character{w, id.id} }

var noCharacter state.Character

func (c Character) row() *state.Character { return rowOr(c.w.sim.Characters.Rows, c.id, &noCharacter) }
func (c Character) on() sim.OnCharacter   { return sim.OnCharacter{Character: c.id} }

// Valid reports whether the character exists. It is the one method that the zero Character has.
func (c Character) Valid() bool { return c.w != nil && c.row() != &noCharacter }

// Destroy removes the character and its body. So does destroying that body.
func (c Character) Destroy() {
	if c.existsFor("Character.Destroy") {
		c.w.Body(c.Body()).Destroy()
	}
}

// existsFor refuses a call that is made through the body of a character that does not exist.
func (c Character) existsFor(call string) bool {
	if !c.Valid() {
		_ = c.w.sim.Refuse(call, fault.New(physics.ErrInvalid, "the character does not exist"))
	}
	return c.Valid()
}

// Body returns the kinematic body that stands for the character in events and queries. It takes
// sensor shapes and joints. Its setters are refused, but for [Body.SetUserData] and [Body.SetEnabled].
func (c Character) Body() BodyID {
	if !c.Valid() {
		return BodyID{}
	}
	return c.w.bodyAt(c.row().Body)
}

// Position returns where the character's feet are.
func (c Character) Position() geom3d.Pos { return c.w.Body(c.Body()).Position() }

// SetPosition teleports the character's feet to a place. It loses its ground and its knockback.
func (c Character) SetPosition(position geom3d.Pos) {
	_ = sim.SetCharacterPosition.Do(c.w.sim, sim.CharacterPositionArgs{OnCharacter: c.on(), Position: position})
}

// Velocity returns the character's velocity over its ground, in m/s. Each step adds
// gravity to it, and takes away what a wall, floor or ceiling has stopped.
func (c Character) Velocity() geom3d.Vec { return c.row().Velocity }

// SetVelocity sets the character's velocity over its ground, in m/s. To walk, change X
// and Z, and keep Y. An upward Y leaves the ground.
func (c Character) SetVelocity(velocity geom3d.Vec) {
	_ = sim.SetCharacterVelocity.Do(c.w.sim, sim.CharacterVelocityArgs{OnCharacter: c.on(), Velocity: velocity})
}

// ApplyImpulse strikes the character, in N·s, whether or not it is pushable. The part along y changes
// its velocity, and the rest its [Character.Knockback]. It does nothing if the character is disabled or has no mass.
func (c Character) ApplyImpulse(impulse geom3d.Vec) {
	_ = sim.KnockCharacter.Do(c.w.sim, sim.CharacterImpulseArgs{OnCharacter: c.on(), Impulse: impulse})
}

// Knockback returns the level velocity that blows have given the character, in m/s. A step adds it to
// the character's own, so [Character.SetVelocity] does not cancel it. It fades, and a wall stops it.
func (c Character) Knockback() geom3d.Vec { return c.row().Knockback }

// Grounded reports whether the last step left the character standing.
func (c Character) Grounded() bool { return c.row().Grounded() }

// Ground returns the shape that the character stands on and its normal there, or zeros.
func (c Character) Ground() (ShapeID, geom3d.Vec) { return ShapeID{c.row().Ground}, c.row().Normal }

// DropThrough lets the character fall in the next step, if its ground is one-way.
func (c Character) DropThrough() {
	_ = sim.DropCharacter.Do(c.w.sim, sim.DropCharacterArgs{OnCharacter: c.on()})
}

// Settings returns how the character gets about.
func (c Character) Settings() CharacterSettings { return CharacterSettings(c.row().CharacterSettings) }

// SetSettings sets how the character gets about.
func (c Character) SetSettings(s CharacterSettings) {
	_ = sim.SetCharacterSettings.Do(c.w.sim, sim.CharacterSettingsArgs{OnCharacter: c.on(), CharacterSettings: state.CharacterSettings(s)})
}

// Owner returns the character that the shape passes through, or none. Destroying that character leaves none.
func (s Shape) Owner() CharacterID {
	if owner := s.w.sim.OwnerOf(s.id.Index); s.Valid() && owner != state.NoOwner {
		return s.w.CharacterOf(s.w.bodyAt(owner))
	}
	return CharacterID{}
}

// SetOwner sets the character that the shape passes through. The zero id is none.
func (s Shape) SetOwner(owner CharacterID) {
	_ = sim.SetOwner.Do(s.w.sim, sim.OwnerArgs{OnShape: sim.OnShape{Shape: s.id}, Owner: owner.id})
}
