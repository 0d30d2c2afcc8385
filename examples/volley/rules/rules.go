// Package rules is all that the peers of a game of volley must agree on. It reads no
// keyboard and draws nothing, so tests play it without a window.
package rules

import (
	"math/rand/v2"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/random"
	"github.com/retrace/retrace/physics/rollback"
)

// Dt is the length of a frame, in seconds.
const Dt = 1.0 / 60

// WinningScore ends a match. Another starts with the next serve.
const WinningScore = 7

const (
	runSpeed   = 7   // m/s
	jumpSpeed  = 10  // m/s
	serveX     = 4.5 // m from the net
	serveY     = 5   // m
	servePause = 90  // frames
)

// The kinds of effect.
const (
	Bounce = iota // the ball struck something
	Point         // it landed; the effect's Key is the player who scored
)

// Input is what one player does in one frame.
type Input struct {
	Run  int8 // −1 for left, 1 for right
	Jump bool
}

// State is what changes besides the bodies. It lives in the world, so it rolls back with them.
type State struct {
	Score  [2]int32
	Server uint8
	Pause  int32 // frames until the serve, or 0 in a rally
	Dice   random.Source
}

// Game is a court with two players and a ball. Its fields do not change in play.
type Game struct {
	World   *physics.World
	Players [2]physics.BodyID
	Ball    physics.BodyID
	// Buggy plants a desync: serves use random numbers from outside the world.
	Buggy bool

	sand  physics.BodyID
	state physics.Game[State]
}

// State returns the score and the serve.
func (g *Game) State() State { return g.state.Get() }

// Step plays one frame. A session runs it again for each frame that it guessed wrong.
func (g *Game) Step(f *rollback.Frame[Input]) error {
	for player, in := range f.Inputs {
		move(g.World.Body(g.Players[player]), player, in)
	}
	if err := g.World.Step(Dt, 4); err != nil {
		return err
	}

	s := g.state.Get()
	for hit := range g.World.ContactHits() {
		if _, ok := hit.Other(g.Ball); ok {
			f.Emit(rollback.Effect{Kind: Bounce, Position: hit.Point, Strength: hit.Speed})
		}
	}
	if s.Pause > 0 {
		s.Pause--
		if s.Pause == 0 {
			g.serve(&s)
		}
	} else if g.landed() {
		at := g.World.Body(g.Ball).Position()
		s.Server = 0
		s.Pause = servePause
		if at.X < 0 {
			s.Server = 1
		}
		s.Score[s.Server]++
		f.Emit(rollback.Effect{Kind: Point, Key: uint64(s.Server), Position: at})
	}
	g.state.Set(s)
	return nil
}

// side returns the sign of x in a player's half.
func side(player int) float32 { return float32(2*player - 1) }

func move(body physics.Body, player int, in Input) {
	at := body.Position()
	v := body.Velocity()
	run := float32(max(-1, min(in.Run, 1))) // The other machine may have sent any value.
	if run == -side(player) && float32(at.X)*side(player) < PlayerRadius+NetRadius {
		run = 0 // A player may not cross the net.
	}
	// Without float32(), some processors would fuse the product and the sum, and round differently.
	v.X = float32(0.7*v.X) + float32(0.3*runSpeed*run)
	if in.Jump && at.Y < PlayerRadius+0.02 {
		v.Y = jumpSpeed
	}
	body.SetVelocity(v)
}

func (g *Game) landed() bool {
	for touch := range g.World.ContactBegins() {
		if other, _ := touch.Other(g.Ball); other == g.sand {
			return true
		}
	}
	return false
}

func (g *Game) serve(s *State) {
	if s.Score[s.Server] == WinningScore {
		s.Score = [2]int32{}
	}
	drift := s.Dice.Range(0.1, 0.3)
	if g.Buggy {
		drift = rand.Float32() //retrace:ignore This is the bug that -bug plants.
	}
	own := side(int(s.Server))
	ball := g.World.Body(g.Ball)
	ball.SetEnabled(true)
	ball.SetPose(geom.Pos{X: float64(own * serveX), Y: serveY}, 0)
	ball.SetSpin(0)
	ball.SetVelocity(geom.Vec{X: -own * drift, Y: 2})
}
