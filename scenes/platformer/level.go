package platformer

import (
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/listing"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

// level builds a platformer's world, and its first game block, from a level file.
type level struct {
	*kit2d.Builder
	game game
}

// piece is a kind of line in a level file. All start with a place.
type piece struct {
	numbers int  // 0 for any number of places
	words   bool // whether words may follow the numbers
	place   func(l *level, at geom.Pos, e listing.Entry)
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
	"sign":       {2, true, func(*level, geom.Pos, listing.Entry) {}},
}

// placeOf returns the place that an entry starts with.
func placeOf(e listing.Entry) geom.Pos { return calc.Offset(geom.Pos{}, e.Numbers[0], e.Numbers[1]) }

func buildLevel(b *kit2d.Builder, text string) {
	l := level{Builder: b}
	l.game.Camera = b.Body(physics.BodyDef{Type: physics.Kinematic, UserData: role.Camera}, physics.ShapeDef{})
	for _, e := range listing.Parse(text) {
		l.read(e)
		if b.Err != nil {
			b.Err = e.Wrap("level", b.Err)
			return
		}
	}
	b.Check(kit.SetGame(b.World, l.game))
}

func (l *level) read(e listing.Entry) {
	switch p, known := pieces[e.Name]; {
	case !known:
		l.Check(fmt.Errorf("there is no object called %q", e.Name))
	case e.Words != "" && !p.words:
		l.Check(fmt.Errorf("%q is not a number", e.Words))
	case p.numbers == 0 && (len(e.Numbers) < 4 || len(e.Numbers)%2 != 0):
		l.Check(fmt.Errorf("%s takes two or more pairs of numbers", e.Name))
	case p.numbers > 0 && len(e.Numbers) != p.numbers:
		l.Check(fmt.Errorf("%s takes %d numbers, not %d", e.Name, p.numbers, len(e.Numbers)))
	default:
		p.place(l, placeOf(e), e)
	}
}

// hasRoom reports whether a table in the game block has space for another entry.
func (l *level) hasRoom(what string, used uint8, size int) bool {
	if int(used) >= size {
		l.Check(fmt.Errorf("a level may have at most %d %s", size, what))
	}
	return int(used) < size
}

// slab returns a box that runs to the right from the origin, between two heights.
func slab(length, bottom, top float32) geom.Polygon {
	return geom.Box(length/2, (top-bottom)/2).At(geom.Vec{X: length / 2, Y: (top + bottom) / 2}, 0)
}

func (l *level) sensor(at geom.Pos, userData uint64, shape geom.Shape) {
	l.Body(physics.BodyDef{Position: at}, physics.ShapeDef{Sensor: true, UserData: userData}, shape)
}

func (l *level) start(at geom.Pos, _ listing.Entry) {
	l.game.Hero = NewRunner(l.Builder, calc.Offset(at, 0, 0.02), 0.8)
	l.game.Respawn = at
	l.World.Body(l.game.Camera).SetPose(at.Add(cameraLead), 0)
}

// Checkpoints and the goal are too tall to jump over.
func (l *level) checkpoint(at geom.Pos, _ listing.Entry) {
	l.sensor(at, role.Checkpoint, slab(0.2, 0, 12))
}

func (l *level) goal(at geom.Pos, _ listing.Entry) { l.sensor(at, role.Goal, slab(0.2, 0, 12)) }

func (l *level) coin(at geom.Pos, _ listing.Entry) {
	l.sensor(at, role.Coin, geom.Circle{Radius: 0.3})
	l.game.CoinCount++
}

func (l *level) spikes(at geom.Pos, e listing.Entry) {
	l.sensor(at, role.Spikes, slab(e.Numbers[2], 0, 0.3))
}

func (l *level) ground(_ geom.Pos, e listing.Entry) {
	l.Chain(physics.ChainDef{Points: calc.Points(e.Numbers...), UserData: role.Turf})
}

func (l *level) ledge(at geom.Pos, e listing.Entry) {
	l.Body(physics.BodyDef{Position: at}, physics.ShapeDef{OneWay: true, UserData: role.Ledge}, slab(e.Numbers[2], -0.25, 0))
}

func (l *level) belt(at geom.Pos, e listing.Entry) {
	l.Body(physics.BodyDef{Position: at}, physics.ShapeDef{ConveyorSpeed: e.Numbers[3], UserData: role.Belt},
		slab(e.Numbers[2], -0.6, 0))
}

func (l *level) crate(at geom.Pos, _ listing.Entry) {
	if g := &l.game; l.hasRoom("crates", g.CrateCount, len(g.Crates)) {
		at = calc.Offset(at, 0, 0.5)
		g.Crates[g.CrateCount] = crate{Home: at, Body: l.Body(
			physics.BodyDef{Type: physics.Dynamic, Position: at, UserData: role.Protected},
			physics.ShapeDef{Density: physics.Some(0.5), Friction: physics.Some(0.25), UserData: role.Crate},
			geom.Box(0.46, 0.46).Rounded(0.04))}
		g.CrateCount++
	}
}

func (l *level) log(at geom.Pos, _ listing.Entry) {
	l.Body(physics.BodyDef{Type: physics.Dynamic, Position: at},
		physics.ShapeDef{Density: physics.Some(0.7), UserData: role.Log}, geom.Box(1.1, 0.18).Rounded(0.12))
}

func (l *level) lift(at geom.Pos, e listing.Entry) {
	period := e.Numbers[4]
	if !(period > 0) {
		l.Check(fmt.Errorf("a lift cannot go there and back in %g s", period))
	}
	if g := &l.game; l.hasRoom("lifts", g.LiftCount, len(g.Lifts)) {
		g.Lifts[g.LiftCount] = lift{
			Body: l.Body(physics.BodyDef{Type: physics.Kinematic, Position: at},
				physics.ShapeDef{OneWay: true, UserData: role.Lift},
				geom.Box(1.5, 0.14).At(geom.Vec{Y: -0.14}, 0)),
			From: at, Travel: calc.Offset(geom.Pos{}, e.Numbers[2], e.Numbers[3]).Sub(at), Period: period,
		}
		g.LiftCount++
	}
}

// seesaw has a spring that brings it level again, for the next try.
func (l *level) seesaw(at geom.Pos, e listing.Entry) {
	hinge := calc.Offset(at, 0, 1.2)
	stand := l.Body(physics.BodyDef{Position: hinge}, physics.ShapeDef{UserData: role.Trestle},
		geom.Polygon{Count: 3, Vertices: [geom.MaxVertices]geom.Vec{{}, {X: -0.8, Y: -1.2}, {X: 0.8, Y: -1.2}}})
	plank := l.Body(physics.BodyDef{Type: physics.Dynamic, Position: hinge, UserData: role.Protected},
		physics.ShapeDef{Density: physics.Some(3), UserData: role.Plank}, geom.Box(e.Numbers[2]/2, 0.06).Rounded(0.06))
	l.Joint(physics.RevoluteDef{A: stand, B: plank, Spring: physics.Spring{Hertz: 0.3, DampingRatio: 0.6}})
}

// decor only checks its sprite, which the art draws from the level file.
func (l *level) decor(_ geom.Pos, e listing.Entry) {
	all, err := art.Sprites()
	l.Check(err)
	if all[e.Words] == nil {
		l.Check(fmt.Errorf("there is no sprite called %q", e.Words))
	}
}
