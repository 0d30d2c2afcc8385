package sim

import (
	"cmp"
	"slices"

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
	return engine.CheckLive(s.Characters, c.Character, "character")
}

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
	return cmp.Or(engine.CheckCreate(s.Characters, &s.FreeCharacters.Row, c.ID, "Characters"),
		engine.CheckRoom(s.Bodies, &s.FreeBodies.Row, 1, "Bodies"), engine.CheckRoom(s.Shapes, &s.FreeShapes.Row, 1, "Shapes"))
}

func (c *CreateCharacterArgs) apply(s *Sim) {
	body := s.addBody(state.Body{
		Position: c.Position, Rotation: geom.NoRot(), Character: true,
		BodySettings: state.BodySettings{Type: state.Kinematic, NoSleep: true, UserData: c.UserData},
	})
	up := s.World.Row.Up()
	capsule := state.Geometry{Count: 1, Radius: c.Radius, Points: [geom.MaxVertices]geom.Vec{up.Scale(c.Radius)}}
	if top := up.Scale(c.Height - c.Radius); top.Sub(capsule.Points[0]).Len() >= geom.MinEdge {
		capsule.Count, capsule.Points[1] = 2, top
	}
	s.addShape(state.Shape{ShapeSettings: state.ShapeSettings{Body: body, Geometry: capsule, Surface: c.Surface}})
	s.reshaped(body)
	pool.Add(&s.Characters, &s.FreeCharacters.Row, state.Character{Body: body, CharacterSettings: c.CharacterSettings})
}

// CharacterOf returns the slot of the character that moves a body.
func (s *Sim) CharacterOf(body int32) int32 {
	return int32(slices.IndexFunc(s.Characters, func(c state.Character) bool { return c.Live() && c.Body == body }))
}

// CharacterVelocityArgs are the arguments of [SetCharacterVelocity].
type CharacterVelocityArgs struct {
	OnCharacter
	Velocity geom.Vec `range:"speed" unit:"m/s"`
}

func (c *CharacterVelocityArgs) apply(s *Sim) { s.Characters[c.Character.Index].Velocity = c.Velocity }

// CharacterPositionArgs are the arguments of [SetCharacterPosition].
type CharacterPositionArgs struct {
	OnCharacter
	Position geom.Pos `range:"finite" unit:"m"`
}

func (c *CharacterPositionArgs) apply(s *Sim) {
	s.teleport(s.Characters[c.Character.Index].Body, c.Position, geom.NoRot())
}

// CharacterSettingsArgs are the arguments of [SetCharacterSettings].
type CharacterSettingsArgs struct {
	OnCharacter
	state.CharacterSettings
}

func (c *CharacterSettingsArgs) apply(s *Sim) {
	s.Characters[c.Character.Index].CharacterSettings = c.CharacterSettings
}

// DropCharacterArgs are the arguments of [DropCharacter].
type DropCharacterArgs struct{ OnCharacter }

func (c *DropCharacterArgs) apply(s *Sim) { s.Characters[c.Character.Index].Dropping = true }

// moveCharacters runs once the bodies have moved, and takes the characters in slot order.
func (s *Sim) moveCharacters() {
	for i := range s.Characters {
		c := &s.Characters[i]
		if !c.Live() {
			continue
		}
		for shape := range s.shapesOf.Of(c.Body) {
			m := mover{s: s, Character: c, shape: shape, at: s.Bodies[c.Body].Position, up: s.World.Row.Up(), slope: geom.RotOf(c.MaxSlope), rider: -1}
			m.move()
			s.env.DeltaPositions[c.Body].Linear = m.at.Sub(s.Bodies[c.Body].Position)
			s.Bodies[c.Body].Position, s.Bodies[c.Body].Velocity = m.at, c.GroundVelocity
			s.adoptBody(c.Body)
			if s.rebox(c.Body) {
				s.broad.characters.MoveAsEdit(shape, s.Shapes[shape].FatAABB)
			}
			break
		}
	}
	s.broad.characters.Refit()
}
