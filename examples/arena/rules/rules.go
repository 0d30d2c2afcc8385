// Package rules is all that the peers of a game of arena must agree on. It reads no
// keyboard and draws nothing, so tests play it without a window.
//
// Start at [Game.Step], which lists what happens in a frame. Each of those things has a file.
package rules

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/random"
	"github.com/retrace/retrace/physics/rollback"
)

// Dt is the length of a frame, in seconds. A frame is one step of the world.
const Dt = 1.0 / 60

// How many archers may play.
const (
	MinPlayers = 2
	MaxPlayers = rollback.MaxPlayers
)

const gravity = 40 // m/s²

// Game is an arena with its archers. Of its fields, only Score changes in play.
type Game struct {
	World *physics.World
	Level Level
	Score Scoreboard

	state physics.Game[State]
}

// New returns a game whose first round is about to begin. Peers must give the same arguments.
func New(players int, seed uint64) (*Game, error) {
	if players < MinPlayers || players > MaxPlayers {
		return nil, fmt.Errorf("the arena takes %d to %d players, not %d", MinPlayers, MaxPlayers, players)
	}
	w, err := physics.NewWorld(physics.WorldDef{
		Gravity:  geom.Vec{Y: -gravity},
		Capacity: physics.Capacity{Bodies: 80, Shapes: 192, Joints: 8, GameBytes: 2048},
	})
	if err != nil {
		return nil, err
	}
	g := &Game{World: w, Score: Scoreboard{Wins: make([]int, players)}}
	g.Level, err = buildLevel(w)
	if err != nil {
		return nil, err
	}
	g.state, err = physics.GameOf[State](w)
	if err != nil {
		return nil, err
	}

	t := turn{Game: g, State: State{Dice: random.New(seed)}}
	for range players {
		t.addArcher()
	}
	t.startRound()
	g.state.Set(t.State)
	return g, t.err
}

// State returns a copy of the game block.
func (g *Game) State() State { return g.state.Get() }

// Config returns the part of a session's config that is the same at every peer.
func (g *Game) Config() rollback.Config[Input] {
	return rollback.Config[Input]{
		World:        g.World,
		Step:         g.Step,
		Players:      len(g.Score.Wins),
		Version:      "arena 1",
		Save:         g.Score.save,
		Load:         g.Score.load,
		HashSave:     true,
		EffectLeeway: 8,
	}
}

// turn is one run of one frame. It works on a copy of the game block, which Step then stores.
type turn struct {
	*Game
	State
	frame *rollback.Frame[Input]
	err   error // of all that could not be created
}

// Step plays one frame. A session runs it again for each frame that it guessed wrong.
func (g *Game) Step(f *rollback.Frame[Input]) error {
	t := turn{Game: g, State: g.state.Get(), frame: f}
	for player, in := range f.Inputs {
		t.control(player, in)
	}
	t.drivePress()
	t.ageArrows()

	if err := g.World.Step(Dt, 4); err != nil {
		return err
	}

	t.landArrows()
	t.landArchers()
	t.crushArchers()
	t.reachForThings()
	t.runRound()
	g.state.Set(t.State)
	return t.err
}

// addBody creates a body with one shape.
func (t *turn) addBody(def physics.BodyDef, shape geom.Shape, material physics.ShapeDef) (physics.BodyID, physics.ShapeID) {
	body, shapeID, err := createBody(t.World, def, shape, material)
	t.err = errors.Join(t.err, err)
	return body, shapeID
}

func createBody(w *physics.World, def physics.BodyDef, shape geom.Shape, material physics.ShapeDef) (physics.BodyID, physics.ShapeID, error) {
	body, err := w.CreateBody(def)
	if err != nil {
		return physics.BodyID{}, physics.ShapeID{}, err
	}
	shapeID, err := w.CreateShape(body, shape, material)
	return body, shapeID, err
}
