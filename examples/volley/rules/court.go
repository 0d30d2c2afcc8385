package rules

import (
	"errors"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/random"
)

// The court, in meters. The sand is at y = 0, and the net at x = 0.
const (
	HalfCourt    = 8
	NetHeight    = 2.4
	NetRadius    = 0.08
	PlayerRadius = 0.75
	BallRadius   = 0.36
)

// New returns a game that is about to serve. Peers must give the same seed.
func New(seed uint64) (*Game, error) {
	w, err := physics.NewWorld(physics.WorldDef{
		Gravity:  geom.Vec{Y: -24},
		Capacity: physics.Capacity{Bodies: 8, GameBytes: 64}, // a small world has small snapshots
	})
	if err != nil {
		return nil, err
	}
	g := &Game{World: w}
	g.state, err = physics.GameOf[State](w)
	if err != nil {
		return nil, err
	}
	g.state.Set(State{Pause: servePause, Dice: random.New(seed)})

	add := func(body physics.BodyDef, shape geom.Shape, material physics.ShapeDef) physics.BodyID {
		id, bodyErr := w.CreateBody(body)
		_, shapeErr := w.CreateShape(id, shape, material)
		err = errors.Join(err, bodyErr, shapeErr)
		return id
	}
	slick := physics.ShapeDef{Friction: physics.Some(0)}

	g.sand = add(physics.BodyDef{Position: geom.Pos{Y: -1}}, geom.Box(HalfCourt+2, 1), physics.ShapeDef{})
	add(physics.BodyDef{}, geom.Capsule{B: geom.Vec{Y: NetHeight}, Radius: NetRadius}, slick)
	for player, side := range [2]float64{-1, 1} {
		add(physics.BodyDef{Position: geom.Pos{X: side * (HalfCourt + 1)}}, geom.Box(1, 100), slick)
		g.Players[player] = add(physics.BodyDef{
			Type:          physics.Dynamic,
			Position:      geom.Pos{X: side * serveX, Y: PlayerRadius},
			FixedRotation: true,
			Dominance:     1, // the ball does not push a player
		}, geom.Circle{Radius: PlayerRadius}, physics.ShapeDef{Friction: physics.Some(0.05)})
	}
	g.Ball = add(physics.BodyDef{
		Type:          physics.Dynamic,
		Position:      geom.Pos{X: -serveX, Y: serveY},
		GravityScale:  physics.Some(0.4),
		LinearDamping: 0.25,
		Bullet:        true,
		Disabled:      true, // until it is served
	}, geom.Circle{Radius: BallRadius}, physics.ShapeDef{Restitution: 0.8})
	return g, err
}
