// Package rules is all that the peers of a game of sumo must agree on. It reads no keyboard,
// draws nothing and knows no network.
package rules

import (
	"errors"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
)

// Dt is the length of a frame, in seconds.
const Dt = 1.0 / 60

// The sizes, in meters, and the times, in frames.
const (
	FullRing       = 6
	WrestlerRadius = 0.6
	Countdown      = 60 // before the wrestlers may move
	DashRest       = 70 // between two dashes

	smallestRing = 0.5
	shrinkRate   = 0.004 // m in a frame
	roundPause   = 90

	pushForce = 14 // N
	dashSpeed = 9  // m/s
)

// The kinds of effect.
const (
	Bump = iota // two wrestlers met
	Fall        // one left the ring; the effect's Key is that player
)

// Input is what one player does in one frame.
type Input struct {
	X, Y int8 // each −1, 0 or 1
	Dash bool
}

// State is what changes besides the bodies. It lives in the world, so it rolls back with them,
// and reaches a spectator or a returning player with them.
type State struct {
	Score    [rollback.MaxPlayers]int32
	Rest     [rollback.MaxPlayers]int32 // frames until each may dash
	Clock    int32                      // frames since the round began
	Pause    int32                      // frames until the next round, or 0 during one
	Entrants int32                      // how many began this round
}

// Ring returns the ring's radius, which shrinks until one wrestler is left.
func (s State) Ring() float32 {
	return max(smallestRing, FullRing-float32(shrinkRate*float32(max(0, s.Clock-Countdown))))
}

// Game is a ring and its wrestlers, seen from above. Its fields do not change in play.
type Game struct {
	World     *physics.World
	Wrestlers []physics.BodyID // by player; one that is out of the round is disabled

	state physics.Game[State]
}

// New returns a game whose first round is about to begin.
func New(players int) (*Game, error) {
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 8, GameBytes: 64}})
	if err != nil {
		return nil, err
	}
	g := &Game{World: w}
	g.state, err = physics.GameOf[State](w)
	if err != nil {
		return nil, err
	}
	g.state.Set(State{Pause: 1})
	for range players {
		id, bodyErr := w.CreateBody(physics.BodyDef{Type: physics.Dynamic, LinearDamping: 2.5, FixedRotation: true, Disabled: true})
		_, shapeErr := w.CreateShape(id, geom.Circle{Radius: WrestlerRadius}, physics.ShapeDef{Restitution: 1})
		err = errors.Join(err, bodyErr, shapeErr)
		g.Wrestlers = append(g.Wrestlers, id)
	}
	return g, err
}

// State returns the scores and the clocks.
func (g *Game) State() State { return g.state.Get() }

// Step plays one frame.
func (g *Game) Step(f *rollback.Frame[Input]) error {
	s := g.state.Get()
	if s.Pause > 0 {
		s.Pause--
		if s.Pause == 0 {
			g.beginRound(f, &s)
		}
	} else {
		s.Clock++
		if s.Clock > Countdown {
			g.push(f, &s)
		}
		g.judge(f, &s)
	}
	g.state.Set(s)

	if err := g.World.Step(Dt, 4); err != nil {
		return err
	}
	for hit := range g.World.ContactHits() {
		f.Emit(rollback.Effect{Kind: Bump, Position: hit.Point, Strength: hit.Speed})
	}
	return nil
}

// beginRound stands in a circle the players who are there. So one who returns waits for the next round.
func (g *Game) beginRound(f *rollback.Frame[Input], s *State) {
	*s = State{Score: s.Score}
	for player, id := range g.Wrestlers {
		sin, cos := geom.SinCos(2 * math.Pi * float32(player) / float32(len(g.Wrestlers)))
		body := g.World.Body(id)
		body.SetEnabled(!f.Dropped(player))
		if body.Enabled() {
			body.SetPose(geom.Vec{X: -cos, Y: sin}.Scale(FullRing/2).Pos(), 0)
			body.SetVelocity(geom.Vec{})
			s.Entrants++
		}
	}
}

func (g *Game) push(f *rollback.Frame[Input], s *State) {
	for player, in := range f.Inputs {
		body := g.World.Body(g.Wrestlers[player])
		s.Rest[player] = max(0, s.Rest[player]-1)
		if !body.Enabled() || in.X == 0 && in.Y == 0 {
			continue
		}
		way := geom.Vec{X: float32(in.X), Y: float32(in.Y)}.Unit() // The other machine may have sent any values.
		body.ApplyForce(way.Scale(pushForce))
		if in.Dash && s.Rest[player] == 0 {
			body.SetVelocity(body.Velocity().AddScaled(way, dashSpeed))
			s.Rest[player] = DashRest
		}
	}
}

// judge takes out those who have left the ring or the match, and ends the round when it is decided.
func (g *Game) judge(f *rollback.Frame[Input], s *State) {
	var standing, present, last int
	for player, id := range g.Wrestlers {
		body := g.World.Body(id)
		if body.Enabled() && (f.Dropped(player) || body.Position().Vec().Len() > s.Ring()) {
			f.Emit(rollback.Effect{Kind: Fall, Key: uint64(player), Position: body.Position()})
			body.SetEnabled(false)
		}
		if !f.Dropped(player) {
			present++
		}
		if body.Enabled() {
			standing++
			last = player
		}
	}
	switch {
	case standing == 1 && s.Entrants > 1:
		s.Score[last]++
		s.Pause = roundPause
	case standing == 0 || s.Entrants == 1 && present > 1: // one who is alone practices until another is back
		s.Pause = roundPause
	}
}
