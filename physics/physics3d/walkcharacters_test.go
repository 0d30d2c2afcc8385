package physics3d_test

import (
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// characterMoves is the part of [moves] that is about characters and one-way shapes.
var characterMoves = []move{
	{"World.CreateCharacter", 4, func(w walker) {
		def := physics3d.CharacterDef{Position: w.position(), Box: w.oneIn(2), Solid: !w.oneIn(4), Pushable: w.oneIn(2), Disabled: w.oneIn(12)}
		if other := w.anyCharacter(); other.Valid() && w.oneIn(2) {
			def.Position = other.Position().Add(geom3d.Vec{Y: 1.5}).Add(w.vec(0.7))
		}
		_, _ = w.CreateCharacter(def)
	}},
	{"Character.Destroy", 1, func(w walker) { w.anyCharacter().Destroy() }},
	{"Character.SetVelocity", 5, func(w walker) { w.anyCharacter().SetVelocity(w.vec(7)) }},
	{"Character.SetPosition", 1, func(w walker) { w.anyCharacter().SetPosition(w.position()) }},
	{"Character.DropThrough", 1, func(w walker) { w.anyCharacter().DropThrough() }},
	{"Character.SetHeight", 2, func(w walker) { w.anyCharacter().SetHeight(w.between(0.5, 2.5)) }},
	{"Character.SetEnabled", 1, func(w walker) { w.anyCharacter().SetEnabled(!w.oneIn(4)) }},
	{"Character.SetSolid", 1, func(w walker) { w.anyCharacter().SetSolid(!w.oneIn(4)) }},
	{"Character.SetPushable", 1, func(w walker) { w.anyCharacter().SetPushable(w.oneIn(2)) }},
	{"Character.SetKnockbackDamping", 1, func(w walker) { w.anyCharacter().SetKnockbackDamping(w.between(0, 9)) }},
	{"Character.ApplyImpulse", 1, func(w walker) { w.anyCharacter().ApplyImpulse(w.vec(4)) }},
	{"Character.SetSettings", 1, func(w walker) {
		w.anyCharacter().SetSettings(physics3d.CharacterSettings{MaxSlope: w.between(0, 1.5), StepHeight: 0.4, Mass: 1, PushForce: 40, GravityScale: 1})
	}},
	{"World.CreateShape", 1, func(w walker) {
		_, _ = w.CreateShape(w.anyCharacter().Body(), w.convex(), physics3d.ShapeDef{Sensor: true, Owner: pickID(w, w.Characters())})
	}},
	// A character hangs from the ground's body.
	{"World.CreateJoint", 1, func(w walker) {
		_, _ = w.CreateJoint(physics3d.DistanceDef{
			A: slices.Collect(w.Bodies())[0], B: w.anyCharacter().Body(), AnchorA: geom3d.Vec{Y: 9}, Limit: w.oneIn(2), Upper: 6, Spring: w.spring(),
		})
	}},
	{"Shape.SetOwner", 2, func(w walker) { w.anyShape().SetOwner(pickID(w, w.Characters())) }},
	{"Shape.SetOneWay", 3, func(w walker) { w.bodyShape().SetOneWay(!w.oneIn(4)) }},
	{"Body.DropThrough", 2, func(w walker) { w.anyBody().DropThrough() }},
}

func (w walker) anyCharacter() physics3d.Character { return w.Character(pickID(w, w.Characters())) }

// addCharacters adds two characters to an [extremeWorld], and hangs one of them from a body.
func (c extremeBuilder) addCharacters() {
	for range 2 {
		def := physics3d.CharacterDef{
			Position: c.position(), Radius: c.oneOf(physics.MinRadius, farthest/2), Box: c.oneIn(2), Solid: true, Pushable: c.oneIn(2),
			MaxSlope: physics.Some(c.oneOf(0, 1.5707963)), StepHeight: physics.Some(c.oneOf(0, farthest)), SnapDistance: physics.Some(c.oneOf(0, farthest)),
			Mass: physics.Some(c.oneOf(0, 1e-30, physics.MaxMass)), PushForce: physics.Some(c.oneOf(0, physics.MaxForce)),
			GravityScale: physics.Some(c.signed(physics.MaxGravityScale)), KnockbackDamping: physics.Some(c.oneOf(0, physics.MaxRate)),
		}
		def.Height = c.oneOf(2*def.Radius, farthest)
		must(c.CreateCharacter(def))
	}
	if hero, other := c.anyCharacter().Body(), pickID(c.walker, c.Bodies()); hero != other {
		c.addJoint(other, hero)
	}
}

// strikeCharacters drives the characters of an [extremeWorld] as hard as calls can.
func (c extremeBuilder) strikeCharacters() {
	for id := range c.Characters() {
		hero := c.Character(id)
		hero.SetVelocity(c.vec(physics.MaxSpeed))
		hero.ApplyImpulse(c.vec(physics.MaxImpulse))
		if c.oneIn(2) {
			hero.SetPosition(c.position())
		}
	}
}
