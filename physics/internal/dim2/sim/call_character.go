package sim

import (
	"cmp"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// The calls on characters. One is destroyed with its body.
var (
	CreateCharacter      = declare[CreateCharacterArgs](50, "CreateCharacter")
	SetCharacterVelocity = declare[CharacterVelocityArgs](51, "Character.SetVelocity", engine.Setting("velocity"))
	SetCharacterPosition = declare[CharacterPositionArgs](52, "Character.SetPosition")
	SetCharacterSettings = declare[CharacterSettingsArgs](53, "Character.SetSettings")
	DropCharacter        = declare[DropCharacterArgs](54, "Character.DropThrough")
	SetCharacterHeight   = declare[CharacterHeightArgs](55, "Character.SetHeight", engine.Setting("height"))
	KnockCharacter       = declare[CharacterImpulseArgs](56, "Character.ApplyImpulse")
)

// The calls on a character's options. Each carries them all, and names the one that it sets.
var (
	SetSolid            = declare[CharacterOptionsArgs](57, "Character.SetSolid", engine.Setting("solid"))
	SetPushable         = declare[CharacterOptionsArgs](58, "Character.SetPushable", engine.Setting("pushable"))
	SetKnockbackDamping = declare[CharacterOptionsArgs](49, "Character.SetKnockbackDamping", engine.Setting("knockbackDamping"))
)

// OnCharacter is the first argument of a call on a character.
type OnCharacter struct {
	Character pool.ID `ref:"character"`
}

func (c *OnCharacter) check(s *Sim) error {
	return engine.CheckLive(s.Characters.Rows, c.Character, "character")
}

func (c *OnCharacter) row(s *Sim) *state.Character { return s.Characters.Edit(c.Character.Index) }

// CreateCharacterArgs are the arguments of [CreateCharacter].
type CreateCharacterArgs struct {
	ID             pool.ID  `ref:"character"`
	Position       geom.Pos `range:"finite" unit:"m"`
	Height, Radius float32  `range:"radius" unit:"m"`
	state.CharacterSettings
	state.Surface
	state.CharacterOptions
	Box, Disabled bool
	_             [6]uint8
}

func (c *CreateCharacterArgs) check(s *Sim) error {
	return cmp.Or(
		c.size().check(s),
		engine.CheckCreate(s.Characters.Rows, &s.FreeCharacters.Row, c.ID, "Characters"),
		engine.CheckRoom(s.Bodies.Rows, &s.FreeBodies.Row, 1, "Bodies"),
		engine.CheckRoom(s.Shapes.Rows, &s.FreeShapes.Row, 1, "Shapes"),
	)
}

func (c *CreateCharacterArgs) size() characterSize {
	return characterSize{radius: c.Radius, height: c.Height, box: c.Box}
}

func (c *CreateCharacterArgs) apply(s *Sim) {
	body := s.bodyCache.Add(state.Body{
		Position:     c.Position,
		Rotation:     geom.NoRot(),
		Character:    true,
		BodySettings: state.BodySettings{Type: state.Kinematic, NoSleep: true, Disabled: c.Disabled, UserData: c.UserData},
	})
	s.addShape(state.ShapeSettings{Body: body, Geometry: c.size().geometry(s), Surface: c.Surface}, state.ShapeFlags{})
	s.updateMass(body)
	pool.Add(&s.Characters, &s.FreeCharacters.Row, state.Character{
		Body: body, Box: c.Box, Height: c.Height, CharacterSettings: c.CharacterSettings, CharacterOptions: c.CharacterOptions,
	})
}

// characterSize describes a character's solid shape.
type characterSize struct {
	radius, height float32
	box            bool
}

// resized returns the size that a character would have at another height.
func (s *Sim) resized(c *state.Character, height float32) characterSize {
	radius, _ := s.Shapes.At(s.Queries.SolidOf(c.Body)).CharacterSize()
	return characterSize{radius: radius, height: height, box: c.Box}
}

func (z characterSize) check(s *Sim) error {
	switch {
	case !z.box && z.height < 2*z.radius:
		return fault.New(fault.ErrInvalid, "height %v is less than twice the radius, %v", z.height, z.radius)
	case z.radius < limit.MinRadius:
		return fault.New(fault.ErrLimit, "radius %v is below the limit of %v", z.radius, limit.MinRadius)
	case !z.box:
		return nil
	case z.height < 2*limit.MinRadius:
		return fault.New(fault.ErrInvalid, "height %v is less than that of the lowest box, %v", z.height, 2*limit.MinRadius)
	case z.radius > limit.LocalLength/2:
		return fault.New(fault.ErrLimit, "radius %v is above the limit of %v", z.radius, limit.LocalLength/2)
	}
	box := z.geometry(s)
	return collide.CheckGeometry(&box, false)
}

func (z characterSize) geometry(s *Sim) state.Geometry {
	if z.box {
		return state.StandingBox(z.radius, z.height, s.World.Row.Up())
	}
	return state.StandingCapsule(z.radius, z.height, s.World.Row.Up())
}

// CharacterFits reports whether a character exists, can have a height, and has room for it. It only reads.
func (s *Sim) CharacterFits(id pool.ID, height float32) bool {
	c := pool.Find(s.Characters.Rows, id)
	inRange := height >= 0 && height <= limit.LocalLength
	return c != nil && inRange && s.resized(c, height).check(s) == nil && s.mover.HasRoom(c, height)
}

// CharacterHeightArgs are the arguments of [SetCharacterHeight], which does nothing where there is no room.
type CharacterHeightArgs struct {
	OnCharacter
	Height float32 `range:"radius" unit:"m"`
}

func (c *CharacterHeightArgs) check(s *Sim) error {
	if row := pool.Find(s.Characters.Rows, c.Character); row != nil {
		return s.resized(row, c.Height).check(s)
	}
	return c.OnCharacter.check(s)
}

func (c *CharacterHeightArgs) apply(s *Sim) {
	row := c.row(s)
	if row.Height == c.Height || !s.mover.HasRoom(row, c.Height) {
		return
	}
	row.Height = c.Height
	s.reshape(s.Queries.SolidOf(row.Body), s.resized(row, c.Height).geometry(s))
}

// CharacterImpulseArgs are the arguments of [KnockCharacter].
type CharacterImpulseArgs struct {
	OnCharacter
	Impulse geom.Vec `range:"impulse" unit:"N·s"`
}

func (c *CharacterImpulseArgs) apply(s *Sim) {
	if row := c.row(s); !s.Bodies.At(row.Body).Disabled {
		row.ApplyImpulse(c.Impulse)
	}
}

// CharacterOptionsArgs are the arguments of the calls on a character's options.
type CharacterOptionsArgs struct {
	OnCharacter
	state.CharacterOptions
}

func (c *CharacterOptionsArgs) apply(s *Sim) { c.row(s).CharacterOptions = c.CharacterOptions }

// CharacterVelocityArgs are the arguments of [SetCharacterVelocity].
type CharacterVelocityArgs struct {
	OnCharacter
	Velocity geom.Vec `range:"speed" unit:"m/s"`
}

func (c *CharacterVelocityArgs) apply(s *Sim) { c.row(s).Velocity = c.Velocity }

// CharacterPositionArgs are the arguments of [SetCharacterPosition].
type CharacterPositionArgs struct {
	OnCharacter
	Position geom.Pos `range:"finite" unit:"m"`
}

func (c *CharacterPositionArgs) apply(s *Sim) {
	s.teleport(c.row(s).Body, geom.Pose{Position: c.Position, Rotation: geom.NoRot()})
}

// CharacterSettingsArgs are the arguments of [SetCharacterSettings].
type CharacterSettingsArgs struct {
	OnCharacter
	state.CharacterSettings
}

func (c *CharacterSettingsArgs) apply(s *Sim) { c.row(s).CharacterSettings = c.CharacterSettings }

// DropCharacterArgs are the arguments of [DropCharacter].
type DropCharacterArgs struct{ OnCharacter }

func (c *DropCharacterArgs) apply(s *Sim) { c.row(s).Dropping = true }
