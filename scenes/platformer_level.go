package scenes

import (
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// level builds a platformer's world, and its first game block, from a level file.
type level struct {
	*builder
	game platformGame
}

// piece is a kind of line in a level file. All start with a place.
type piece struct {
	numbers int // 0 for any number of places
	words   bool
	place   func(l *level, at geom.Pos, e entry)
}

var pieces = map[string]piece{
	"start":      {2, false, (*level).start},
	"checkpoint": {2, false, (*level).checkpoint},
	"goal":       {2, false, (*level).goal},
	"ground":     {0, false, (*level).ground},
	"ledge":      {3, false, (*level).ledge},
	"belt":       {4, false, (*level).belt},
	"spikes":     {3, false, (*level).spikes},
	"pool":       {4, false, (*level).pool},
	"lift":       {5, false, (*level).lift},
	"seesaw":     {3, false, (*level).seesaw},
	"crate":      {2, false, (*level).crate},
	"log":        {2, false, (*level).log},
	"coin":       {2, false, (*level).coin},
	"decor":      {3, true, (*level).decor},
	"sign":       {2, true, func(*level, geom.Pos, entry) {}},
}

func (e entry) at() geom.Pos { return off(geom.Pos{}, e.numbers[0], e.numbers[1]) }

func buildLevel(b *builder, text string) {
	l := level{builder: b}
	l.game.Camera = b.body(physics.BodyDef{Type: physics.Kinematic, UserData: roleCamera}, physics.ShapeDef{})
	for _, e := range listing(text) {
		l.read(e)
		if b.err != nil {
			b.err = e.fail("level", b.err)
			return
		}
	}
	begin(b, l.game)
}

func (l *level) read(e entry) {
	switch p, known := pieces[e.name]; {
	case !known:
		l.check(fmt.Errorf("there is no object called %q", e.name))
	case e.words != "" && !p.words:
		l.check(fmt.Errorf("%q is not a number", e.words))
	case p.numbers == 0 && (len(e.numbers) < 4 || len(e.numbers)%2 != 0):
		l.check(fmt.Errorf("%s takes two or more pairs of numbers", e.name))
	case p.numbers > 0 && len(e.numbers) != p.numbers:
		l.check(fmt.Errorf("%s takes %d numbers, not %d", e.name, p.numbers, len(e.numbers)))
	default:
		p.place(l, e.at(), e)
	}
}

// room reports whether a table in the game block has space for another entry.
func (l *level) room(what string, used uint8, size int) bool {
	if int(used) >= size {
		l.check(fmt.Errorf("a level may have at most %d %s", size, what))
	}
	return int(used) < size
}

// slab returns a box that runs to the right from the origin, between two heights.
func slab(length, bottom, top float32) geom.Polygon {
	return geom.Box(length/2, (top-bottom)/2).At(geom.Vec{X: length / 2, Y: (top + bottom) / 2}, 0)
}

func (l *level) sensor(at geom.Pos, role uint64, shape geom.Shape) {
	l.body(physics.BodyDef{Position: at}, physics.ShapeDef{Sensor: true, UserData: role}, shape)
}

func (l *level) start(at geom.Pos, _ entry) {
	l.game.Hero, l.game.Respawn = l.runner(off(at, 0, 0.02), 0.8), at
	l.world.Body(l.game.Camera).SetPose(at.Add(cameraLead), 0)
}

// Checkpoints and the goal are too tall to jump over.
func (l *level) checkpoint(at geom.Pos, _ entry) { l.sensor(at, roleCheckpoint, slab(0.2, 0, 12)) }
func (l *level) goal(at geom.Pos, _ entry)       { l.sensor(at, roleGoal, slab(0.2, 0, 12)) }

func (l *level) coin(at geom.Pos, _ entry) {
	l.sensor(at, roleCoin, geom.Circle{Radius: 0.3})
	l.game.CoinCount++
}

func (l *level) spikes(at geom.Pos, e entry) { l.sensor(at, roleSpikes, slab(e.numbers[2], 0, 0.3)) }

func (l *level) ground(_ geom.Pos, e entry) {
	l.chain(physics.ChainDef{Points: points(e.numbers...), UserData: roleTurf})
}

func (l *level) ledge(at geom.Pos, e entry) {
	l.body(physics.BodyDef{Position: at}, physics.ShapeDef{OneWay: true, UserData: roleLedge}, slab(e.numbers[2], -0.25, 0))
}

func (l *level) belt(at geom.Pos, e entry) {
	l.body(physics.BodyDef{Position: at}, physics.ShapeDef{ConveyorSpeed: e.numbers[3], UserData: roleBelt}, slab(e.numbers[2], -0.6, 0))
}

func (l *level) crate(at geom.Pos, _ entry) {
	if g := &l.game; l.room("crates", g.CrateCount, len(g.Crates)) {
		at = off(at, 0, 0.5)
		g.Crates[g.CrateCount] = crate{Home: at, Body: l.body(
			physics.BodyDef{Type: physics.Dynamic, Position: at, UserData: roleKept},
			physics.ShapeDef{Density: physics.Some(0.5), Friction: physics.Some(0.25), UserData: roleCrate},
			geom.Box(0.46, 0.46).Rounded(0.04))}
		g.CrateCount++
	}
}

func (l *level) log(at geom.Pos, _ entry) {
	l.body(physics.BodyDef{Type: physics.Dynamic, Position: at},
		physics.ShapeDef{Density: physics.Some(0.7), UserData: roleLog}, geom.Box(1.1, 0.18).Rounded(0.12))
}

func (l *level) lift(at geom.Pos, e entry) {
	period := e.numbers[4]
	if !(period > 0) {
		l.check(fmt.Errorf("a lift cannot go there and back in %g s", period))
	}
	if g := &l.game; l.room("lifts", g.LiftCount, len(g.Lifts)) {
		g.Lifts[g.LiftCount] = lift{
			Body: l.body(physics.BodyDef{Type: physics.Kinematic, Position: at}, physics.ShapeDef{OneWay: true, UserData: roleLift},
				geom.Box(1.5, 0.14).At(geom.Vec{Y: -0.14}, 0)),
			From: at, Travel: off(geom.Pos{}, e.numbers[2], e.numbers[3]).Sub(at), Period: period,
		}
		g.LiftCount++
	}
}

// seesaw has a spring that brings it level again, for the next try.
func (l *level) seesaw(at geom.Pos, e entry) {
	hinge := off(at, 0, 1.2)
	stand := l.body(physics.BodyDef{Position: hinge}, physics.ShapeDef{UserData: roleTrestle},
		geom.Polygon{Count: 3, Vertices: [geom.MaxVertices]geom.Vec{{}, {X: -0.8, Y: -1.2}, {X: 0.8, Y: -1.2}}})
	plank := l.body(physics.BodyDef{Type: physics.Dynamic, Position: hinge, UserData: roleKept},
		physics.ShapeDef{Density: physics.Some(3), UserData: rolePlank}, geom.Box(e.numbers[2]/2, 0.06).Rounded(0.06))
	l.joint(physics.RevoluteDef{A: stand, B: plank, Spring: physics.Spring{Hertz: 0.3, DampingRatio: 0.6}})
}

func (l *level) decor(_ geom.Pos, e entry) {
	all, err := sprites()
	l.check(err)
	if all[e.words] == nil {
		l.check(fmt.Errorf("there is no sprite called %q", e.words))
	}
}
