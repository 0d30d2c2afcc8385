package sim

import (
	"cmp"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/geometry"
	"github.com/retrace/retrace/physics/internal/dim3/state"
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
	SetPushable         = declare[CharacterOptionsArgs](48, "Character.SetPushable", engine.Setting("pushable"))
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
	ID       pool.ID    `ref:"character"`
	Position geom3d.Pos `range:"finite" unit:"m"`
	state.CharacterSize
	Disabled bool
	_        [3]uint8
	state.CharacterSettings
	state.Surface
	state.CharacterOptions
}

func (c *CreateCharacterArgs) check(s *Sim) error {
	return cmp.Or(
		geometry.CheckCharacter(c.CharacterSize),
		engine.CheckCreate(s.Characters.Rows, &s.FreeCharacters.Row, c.ID, "Characters"),
		engine.CheckRoom(s.Bodies.Rows, &s.FreeBodies.Row, 1, "Bodies"),
		engine.CheckRoom(s.Shapes.Rows, &s.FreeShapes.Row, 1, "Shapes"),
	)
}

func (c *CreateCharacterArgs) apply(s *Sim) {
	body := s.bodyCache.Add(state.Body{
		Position:     c.Position,
		Rotation:     geom3d.NoRot(),
		Character:    true,
		BodySettings: state.BodySettings{Type: state.Kinematic, NoSleep: true, Disabled: c.Disabled, UserData: c.UserData},
	})
	s.addShape(state.Shape{Body: body, Geometry: c.Geometry(), Surface: c.Surface})
	s.updateMass(body)
	pool.Add(&s.Characters, &s.FreeCharacters.Row, state.Character{
		Body: body, CharacterSize: c.CharacterSize, CharacterSettings: c.CharacterSettings, CharacterOptions: c.CharacterOptions,
	})
}

// resized returns the size that a character would have at another height.
func resized(c *state.Character, height float32) state.CharacterSize {
	return state.CharacterSize{Height: height, Radius: c.Radius, Box: c.Box}
}

// CharacterFits reports whether a character exists, can have a height, and has room for it. It only reads.
func (s *Sim) CharacterFits(id pool.ID, height float32) bool {
	c := pool.Find(s.Characters.Rows, id)
	inRange := height >= 0 && height <= limit.LocalLength
	return c != nil && inRange && geometry.CheckCharacter(resized(c, height)) == nil && s.mover.HasRoom(id.Index, height)
}

// CharacterHeightArgs are the arguments of [SetCharacterHeight], which does nothing where there is no room.
type CharacterHeightArgs struct {
	OnCharacter
	Height float32 `range:"radius" unit:"m"`
}

func (c *CharacterHeightArgs) check(s *Sim) error {
	if row := pool.Find(s.Characters.Rows, c.Character); row != nil {
		return geometry.CheckCharacter(resized(row, c.Height))
	}
	return c.OnCharacter.check(s)
}

func (c *CharacterHeightArgs) apply(s *Sim) {
	row := c.row(s)
	if row.Height == c.Height || !s.mover.HasRoom(c.Character.Index, c.Height) {
		return
	}
	row.Height = c.Height
	s.reshape(s.Queries.SolidOf(row.Body), row.Geometry())
}

// CharacterImpulseArgs are the arguments of [KnockCharacter].
type CharacterImpulseArgs struct {
	OnCharacter
	Impulse geom3d.Vec `range:"impulse" unit:"N·s"`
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
	Velocity geom3d.Vec `range:"speed" unit:"m/s"`
}

func (c *CharacterVelocityArgs) apply(s *Sim) { c.row(s).Velocity = c.Velocity }

// CharacterPositionArgs are the arguments of [SetCharacterPosition].
type CharacterPositionArgs struct {
	OnCharacter
	Position geom3d.Pos `range:"finite" unit:"m"`
}

func (c *CharacterPositionArgs) apply(s *Sim) {
	s.teleport(c.row(s).Body, geom3d.Pose{Position: c.Position, Rotation: geom3d.NoRot()})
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
