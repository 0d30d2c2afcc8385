package rules

import (
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

const (
	arrowSpeed   = 24  // m/s
	arrowLift    = 1.5 // m/s upward, so that a level shot stays level for longer
	arrowGravity = 0.3
	arrowRadius  = 0.08 // m
	bowHeight    = 0.72 // of the archer's own height, so that a crouch ducks a standing shot
	reloadFrames = 18
	ownerFrames  = 20 // for which an arrow passes through its shooter
)

// A bomb kills within BlastRadius, and throws those who are a little farther.
const (
	BlastRadius  = 1.8 // m
	blastFalloff = 3   // m
	blastImpulse = 18  // N·s for each meter of an archer's width
)

// Aim returns the unit vector along which an archer would shoot: one of eight ways.
func Aim(facing int8, in Input, grounded bool) geom.Vec {
	if in.Y == 0 || in.Y < 0 && grounded {
		return geom.Vec{X: float32(facing)}
	}
	return geom.Vec{X: float32(in.X), Y: float32(in.Y)}.Unit()
}

func (t *turn) shoot(player int, in Input) {
	a := t.Archers.At(player)
	if a.Arrows == 0 || a.Reload > 0 {
		return
	}
	c := t.World.Character(a.Character)
	aim := Aim(a.Facing, in, c.Grounded())
	// The arrow starts inside its shooter, so it can never start beyond a wall.
	from := c.Position().Add(geom.Vec{Y: bowHeight}.Scale(c.Height()))
	t.launch(Arrow{Shooter: int8(player), Heading: aim, Bomb: a.HasBomb}, from, geom.Vec{Y: arrowLift}.AddScaled(aim, arrowSpeed), a.Character)
	t.emit(Shot, player, from, aim)
	a.Arrows--
	a.HasBomb = false
	a.Reload = reloadFrames
}

// launch puts an arrow in the air. If there are too many, the oldest makes room.
func (t *turn) launch(arrow Arrow, from geom.Pos, velocity geom.Vec, owner physics.CharacterID) {
	if t.Arrows.Len() == t.Arrows.Cap() {
		t.removeArrow(0)
	}
	arrow.Body, arrow.Shape = t.addBody(
		physics.BodyDef{Type: physics.Dynamic, Bullet: true, Position: from, Velocity: velocity, GravityScale: physics.Some(arrowGravity)},
		geom.Circle{Radius: arrowRadius},
		physics.ShapeDef{Owner: owner, Filter: physics.Filter{Category: arrowShape, Mask: Stone | archerShape}})
	t.Arrows.Append(arrow)
}

func (t *turn) removeArrow(index int) {
	t.World.Body(t.Arrows.At(index).Body).Destroy()
	t.Arrows.Delete(index)
}

func (t *turn) ageArrows() {
	for i := range t.Arrows.Len() {
		arrow := t.Arrows.At(i)
		arrow.Age++
		if arrow.Age == ownerFrames {
			t.World.Shape(arrow.Shape).SetOwner(physics.CharacterID{}) // What goes up may come down on its shooter.
		}
		arrow.Heading = t.World.Body(arrow.Body).Velocity().Unit()
	}
}

// landArrows ends the flight of each arrow that has touched something.
func (t *turn) landArrows() {
	for touch := range t.World.ContactBegins() {
		index := slices.IndexFunc(t.Arrows.Items(), func(a Arrow) bool { return a.Body == touch.BodyA || a.Body == touch.BodyB })
		if index < 0 {
			continue
		}
		arrow := *t.Arrows.At(index)
		at := t.World.Body(arrow.Body).Position()
		target, _ := touch.Other(arrow.Body)
		victim := t.playerOf(t.World.CharacterOf(target))
		t.removeArrow(index)

		switch {
		case arrow.Bomb:
			t.blast(arrow, at)
		case victim != Nobody:
			t.hurt(Kill{Killer: int(arrow.Shooter), Victim: victim, Cause: ByArrow, Weapon: arrow.Body}, arrow.Heading)
		default:
			t.emit(Stuck, int(arrow.Shooter), at, arrow.Heading)
			if target != t.Level.Press { // An arrow breaks on the press.
				t.addPickup(SpentArrow, at, geom.Atan2(arrow.Heading.Y, arrow.Heading.X))
			}
		}
	}
}

func (t *turn) blast(bomb Arrow, at geom.Pos) {
	t.emit(Blasted, int(bomb.Shooter), at, geom.Vec{})
	t.World.Explode(physics.ExplosionDef{Position: at, Radius: BlastRadius, Falloff: blastFalloff, Impulse: blastImpulse, Mask: archerShape})
	for player, a := range t.Archers.Items() {
		away := Middle(t.World.Character(a.Character)).Sub(at)
		if away.Len() < BlastRadius {
			t.hurt(Kill{Killer: int(bomb.Shooter), Victim: player, Cause: ByBomb, Weapon: bomb.Body}, away.Unit())
		}
	}
}
