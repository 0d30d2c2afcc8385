package sim

import (
	"cmp"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// The calls on characters. One is destroyed with its body.
var (
	CreateCharacter      = declare[CreateCharacterArgs](50, "CreateCharacter")
	SetCharacterVelocity = declare[CharacterVelocityArgs](51, "Character.SetVelocity").Setting("velocity")
	SetCharacterPosition = declare[CharacterPositionArgs](52, "Character.SetPosition")
	SetCharacterSettings = declare[CharacterSettingsArgs](53, "Character.SetSettings")
	DropCharacter        = declare[DropCharacterArgs](54, "Character.DropThrough")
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
}

func (c *CreateCharacterArgs) check(s *Sim) error {
	switch {
	case c.Height < 2*c.Radius:
		return fault.New(fault.ErrInvalid, "height %v is less than twice the radius, %v", c.Height, c.Radius)
	case c.Radius < limit.MinRadius:
		return fault.New(fault.ErrLimit, "radius %v is below the limit of %v", c.Radius, limit.MinRadius)
	}
	return cmp.Or(
		engine.CheckCreate(s.Characters.Rows, &s.FreeCharacters.Row, c.ID, "Characters"),
		engine.CheckRoom(s.Bodies.Rows, &s.FreeBodies.Row, 1, "Bodies"),
		engine.CheckRoom(s.Shapes.Rows, &s.FreeShapes.Row, 1, "Shapes"),
	)
}

func (c *CreateCharacterArgs) apply(s *Sim) {
	body := s.bodyCache.Add(state.Body{
		Position:     c.Position,
		Rotation:     geom.NoRot(),
		Character:    true,
		BodySettings: state.BodySettings{Type: state.Kinematic, NoSleep: true, UserData: c.UserData},
	})
	s.addShape(state.ShapeSettings{Body: body, Geometry: c.capsule(s.World.Row.Up()), Surface: c.Surface}, state.ShapeFlags{})
	s.updateMass(body)
	pool.Add(&s.Characters, &s.FreeCharacters.Row, state.Character{Body: body, CharacterSettings: c.CharacterSettings})
}

// capsule returns the character's shape, which stands on its body's origin. It is a circle if its
// straight part would be too short.
func (c *CreateCharacterArgs) capsule(up geom.Vec) state.Geometry {
	bottom := up.Scale(c.Radius)
	top := up.Scale(c.Height - c.Radius)
	if top.Sub(bottom).Len() < geom.MinEdge {
		return state.Geometry{Count: 1, Radius: c.Radius, Points: [geom.MaxVertices]geom.Vec{bottom}}
	}
	return state.Geometry{Count: 2, Radius: c.Radius, Points: [geom.MaxVertices]geom.Vec{bottom, top}}
}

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
