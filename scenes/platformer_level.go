package scenes

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// level builds a platformer's world, and its first game block, from a level file.
type level struct {
	*builder
	game platformGame
}

// piece is a kind of line in a level file.
type piece struct {
	numbers int
	place   func(l *level, at geom.Pos, rest []float64)
}

var pieces = map[string]piece{
	"start":      {2, (*level).start},
	"checkpoint": {2, (*level).checkpoint},
	"block":      {4, (*level).block},
	"ramp":       {5, (*level).ramp},
	"crate":      {2, (*level).crate},
	"lift":       {5, (*level).lift},
	"seesaw":     {3, (*level).seesaw},
	"coin":       {2, (*level).coin},
	"goal":       {2, (*level).goal},
}

func buildLevel(b *builder, text string) {
	l := level{builder: b}
	l.game.Camera = b.body(physics.BodyDef{Type: physics.Kinematic, UserData: roleCamera}, physics.ShapeDef{})
	for n, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		if words := strings.Fields(line); len(words) > 0 {
			l.read(words[0], words[1:])
		}
		if b.err != nil {
			b.err = fmt.Errorf("level, line %d: %w", n+1, b.err)
			return
		}
	}
	block, err := physics.GameOf[platformGame](b.world)
	if b.check(err); err == nil {
		block.Set(l.game)
	}
}

func (l *level) read(name string, words []string) {
	p, ok := pieces[name]
	if !ok {
		l.check(fmt.Errorf("there is no object called %q", name))
		return
	}
	if len(words) != p.numbers {
		l.check(fmt.Errorf("%s takes %d numbers, not %d", name, p.numbers, len(words)))
		return
	}
	numbers := make([]float64, len(words))
	for i, word := range words {
		var err error
		numbers[i], err = strconv.ParseFloat(word, 64)
		l.check(err)
	}
	p.place(l, geom.Pos{X: numbers[0], Y: numbers[1]}, numbers[2:])
}

// room reports whether a table in the game block has space for another entry.
func (l *level) room(what string, used uint8, size int) bool {
	if int(used) >= size {
		l.check(fmt.Errorf("a level may have at most %d %s", size, what))
	}
	return int(used) < size
}

func (l *level) start(at geom.Pos, _ []float64) {
	// With no friction the player cannot hang on a wall. The rule supplies grip.
	l.game.Player.Body = l.body(
		physics.BodyDef{Type: physics.Dynamic, Position: at, FixedRotation: true},
		physics.ShapeDef{Friction: physics.Some(0), UserData: rolePlayer},
		geom.Capsule{A: geom.Vec{Y: -0.35}, B: geom.Vec{Y: 0.35}, Radius: 0.4})
	l.game.Respawn = at
	l.world.Body(l.game.Camera).SetPose(at.Add(cameraLead), 0)
}

func (l *level) checkpoint(at geom.Pos, _ []float64) {
	if g := &l.game; l.room("checkpoints", g.CheckpointCount, len(g.Checkpoints)) {
		g.Checkpoints[g.CheckpointCount] = at
		g.CheckpointCount++
	}
}

func (l *level) block(at geom.Pos, rest []float64) {
	l.ramp(geom.Pos{X: at.X, Y: rest[1]}, []float64{rest[0], rest[1], at.Y})
}

func (l *level) ramp(at geom.Pos, rest []float64) {
	end, floor := geom.Pos{X: rest[0], Y: rest[1]}.Sub(at), float32(rest[2]-at.Y)
	l.body(physics.BodyDef{Position: at}, physics.ShapeDef{},
		l.hull(geom.Vec{}, end, geom.Vec{X: end.X, Y: floor}, geom.Vec{Y: floor}))
}

func (l *level) hull(points ...geom.Vec) geom.Polygon {
	polygon, err := geom.Hull(points)
	l.check(err)
	return polygon
}

func (l *level) crate(at geom.Pos, _ []float64) {
	if g := &l.game; l.room("crates", g.CrateCount, len(g.Crates)) {
		g.Crates[g.CrateCount] = crate{Home: at, Body: l.body(
			physics.BodyDef{Type: physics.Dynamic, Position: at},
			physics.ShapeDef{Density: physics.Some(0.7), UserData: roleWood},
			geom.Box(0.46, 0.46).Rounded(0.04))}
		g.CrateCount++
	}
}

func (l *level) lift(at geom.Pos, rest []float64) {
	if !(rest[2] > 0) {
		l.check(fmt.Errorf("a lift cannot go there and back in %g s", rest[2]))
	}
	if g := &l.game; l.room("lifts", g.LiftCount, len(g.Lifts)) {
		g.Lifts[g.LiftCount] = lift{
			Body:   l.body(physics.BodyDef{Type: physics.Kinematic, Position: at}, physics.ShapeDef{}, geom.Box(1.4, 0.1).Rounded(0.1)),
			From:   at,
			Travel: geom.Pos{X: rest[0], Y: rest[1]}.Sub(at),
			Period: float32(rest[2]),
		}
		g.LiftCount++
	}
}

func (l *level) seesaw(at geom.Pos, rest []float64) {
	stand := l.body(physics.BodyDef{Position: at}, physics.ShapeDef{},
		l.hull(geom.Vec{}, geom.Vec{X: -0.5, Y: -0.9}, geom.Vec{X: 0.5, Y: -0.9}))
	plank := l.body(physics.BodyDef{Type: physics.Dynamic, Position: at, AngularDamping: 0.5},
		physics.ShapeDef{UserData: roleWood}, geom.Box(float32(rest[0])/2, 0.06).Rounded(0.06))
	l.joint(physics.RevoluteDef{A: stand, B: plank})
}

func (l *level) coin(at geom.Pos, _ []float64) {
	l.body(physics.BodyDef{Position: at}, physics.ShapeDef{Sensor: true, UserData: roleCoin}, geom.Circle{Radius: 0.3})
	l.game.CoinCount++
}

func (l *level) goal(at geom.Pos, _ []float64) {
	l.body(physics.BodyDef{Position: at}, physics.ShapeDef{Sensor: true, UserData: roleGoal},
		geom.Box(0.07, 2).At(geom.Vec{Y: 2}, 0),
		l.hull(geom.Vec{X: 0.07, Y: 4}, geom.Vec{X: 0.07, Y: 3}, geom.Vec{X: 1.6, Y: 3.5}))
}
