// Package bot plays arena. A bot reads the game and holds keys, as a person does, so it is no
// part of the rules: it runs at one peer, is never rolled back, and need not be deterministic.
package bot

import (
	"math"

	"github.com/retrace/retrace/examples/arena/rules"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/random"
)

// Bot plays one archer.
type Bot struct {
	game   *rules.Game
	player int
	dice   random.Source

	// These count frames down to 0.
	jumping   int // it holds jump
	ducking   int // it holds down
	wandering int // it runs along wanderX, wherever its goal is
	resting   int // it does not shoot

	wanderX int8
	lastX   float64 // where it was at the last check of its progress
}

// New returns a bot for one player of a game.
func New(game *rules.Game, player int, seed uint64) *Bot {
	return &Bot{game: game, player: player, dice: random.New(seed*rules.MaxPlayers + uint64(player))}
}

// Input returns what the bot holds in the next frame.
func (b *Bot) Input() rules.Input {
	state := b.game.State()
	me := state.Archers.At(b.player)
	c := b.game.World.Character(me.Character)
	enemy, found := b.nearestEnemy(&state, c)
	if state.Phase != rules.Fight || !c.Enabled() || !found {
		b.resting = 60 + b.dice.IntN(90) // People get the first shot.
		return rules.Input{}
	}
	for _, timer := range [...]*int{&b.jumping, &b.ducking, &b.wandering, &b.resting} {
		*timer = max(*timer-1, 0)
	}

	b.dodge(&state, c)
	if me.Arrows > 0 && enemy.Len() < 3.5 && b.wandering == 0 && b.oneIn(6) { // It makes room for a shot.
		b.wandering = 25
		b.wanderX = -sign(enemy.X, 0)
	}
	in := b.travel(me, c, b.goal(&state, c, enemy))
	if x, y, ok := b.aim(c, enemy); ok && me.Arrows > 0 && b.resting == 0 && b.oneIn(8) {
		b.resting = 45 + b.dice.IntN(60)
		return rules.Input{X: x, Y: y, Jump: in.Jump, Shoot: true}
	}
	return in
}

func (b *Bot) oneIn(n int) bool { return b.dice.IntN(n) == 0 }

// nearestEnemy returns the way to the nearest living enemy.
func (b *Bot) nearestEnemy(state *rules.State, c physics.Character) (way geom.Vec, found bool) {
	for player, a := range state.Archers.Items() {
		other := b.game.World.Character(a.Character)
		to := rules.Middle(other).Sub(rules.Middle(c))
		if player != b.player && other.Enabled() && (!found || to.Len() < way.Len()) {
			way = to
			found = true
		}
	}
	return way, found
}

// goal returns the way to what the bot wants most: the enemy, or a pickup that is nearer.
func (b *Bot) goal(state *rules.State, c physics.Character, enemy geom.Vec) geom.Vec {
	best := enemy
	within := enemy.Len() / 2
	if state.Archers.At(b.player).Arrows == 0 {
		within = enemy.Len() * 2
	}
	for _, p := range state.Pickups.Items() {
		to := b.game.World.Body(p.Body).Position().Sub(rules.Middle(c))
		if to.Len() < within && to.Y < 4 {
			best = to
			within = to.Len()
		}
	}
	return best
}

// dodge ducks under an arrow that is coming, if the bot notices it in time.
func (b *Bot) dodge(state *rules.State, c physics.Character) {
	for _, arrow := range state.Arrows.Items() {
		to := rules.Middle(c).Sub(b.game.World.Body(arrow.Body).Position())
		coming := to.Len() < 6 && to.Unit().Dot(arrow.Heading) > 0.95
		if coming && int(arrow.Shooter) != b.player && b.oneIn(14) {
			b.ducking = 20
		}
	}
}

// aim returns the keys for a shot at the enemy, if one of the eight ways is clear and near enough.
func (b *Bot) aim(c physics.Character, enemy geom.Vec) (x, y int8, ok bool) {
	eighth := float32(math.Round(float64(geom.Atan2(enemy.Y, enemy.X)) / (math.Pi / 4)))
	way := geom.RotOf(eighth * math.Pi / 4).Apply(geom.Vec{X: 1})
	x = sign(way.X, 0.5)
	y = sign(way.Y, 0.5)
	if enemy.Len() > 12 || geom.Abs(way.Cross(enemy)) > 0.9 || y < 0 && c.Grounded() {
		return 0, 0, false
	}
	_, blocked := b.game.World.CastRay(rules.Middle(c), enemy, physics.Filter{Mask: rules.Stone})
	return x, y, !blocked
}

// travel returns the keys that lead along a way. The bot knows no routes: it heads for its goal,
// jumps at what is above or in the way, and wanders off when that gets it nowhere.
func (b *Bot) travel(me *rules.Archer, c physics.Character, way geom.Vec) rules.Input {
	b.wanderIfStuck(c)
	in := rules.Input{X: sign(way.X, 0.3)}
	if b.wandering > 0 {
		in.X = b.wanderX
	}
	if at := c.Position(); rules.PressThreatens(b.game.World) && math.Abs(at.X) < rules.PressHalfWidth+1 && at.Y < 6 {
		in.X = sign(float32(at.X), 0)
	}

	_, onWall := c.Touching(physics.WallSide)
	above := way.Y > 1.5
	below := way.Y < -1.5
	var jump bool
	switch {
	case me.Hanging():
		jump = b.oneIn(30)
	case !c.Grounded():
		jump = onWall && above
	case onWall && b.oneIn(4):
		b.ducking = 25 // There may be a way under it.
	case below && b.onLedge(c) && b.oneIn(20):
		b.ducking = 3
		jump = true
	default:
		jump = onWall && b.ducking == 0 || above && b.oneIn(12) || way.Len() < 3 && b.oneIn(25) || b.oneIn(120)
	}
	if jump && b.jumping == 0 {
		b.jumping = 24
	}
	in.Jump = b.jumping > 2 // It lets go between jumps, so that the next is a press.
	if b.ducking > 0 {
		in.Y = -1
	}
	return in
}

func (b *Bot) onLedge(c physics.Character) bool {
	ground, _ := c.Ground()
	shape := b.game.World.Shape(ground)
	return shape.Valid() && shape.OneWay()
}

func (b *Bot) wanderIfStuck(c physics.Character) {
	const checkEvery = 45 // frames
	if b.game.World.StepCount()%checkEvery != 0 {
		return
	}
	x := c.Position().X
	if math.Abs(x-b.lastX) < 1 {
		b.wandering = 20 + b.dice.IntN(40)
		b.wanderX = int8(2*b.dice.IntN(2) - 1)
	}
	b.lastX = x
}

// sign returns −1 or 1, or 0 for a value within a dead zone.
func sign(value, deadZone float32) int8 {
	switch {
	case value > deadZone:
		return 1
	case value < -deadZone:
		return -1
	default:
		return 0
	}
}
