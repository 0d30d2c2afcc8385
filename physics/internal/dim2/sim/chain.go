package sim

import (
	"fmt"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// The calls on chains.
var (
	CreateChain  = declare[CreateChainArgs](32, "CreateChain").WithTail(pointLayout)
	DestroyChain = declare[DestroyChainArgs](33, "DestroyChain")
	SetChainData = declare[ChainDataArgs](35, "Chain.SetUserData")
)

type chainPoint struct {
	geom.Vec `range:"local" unit:"m"`
}

var pointLayout = schema.Of[chainPoint](state.Vocabulary)

// ChainTail returns the tail of a [CreateChain].
func ChainTail(points []geom.Vec) []byte { return schema.Encode(pointLayout, points) }

// CreateChainArgs are the arguments of [CreateChain]. Its tail is the points.
type CreateChainArgs struct {
	ID pool.ID `ref:"chain"`
	OnBody
	state.Surface
	Loop, OneWay, NoEvents bool
	_                      [5]uint8
}

func (s *Sim) chainPoint(i int) geom.Vec {
	return schema.Decode[geom.Vec](pointLayout, s.Tail(), i)
}

// size returns how many points and links the chain has.
func (c *CreateChainArgs) size(s *Sim) (points, links int) {
	points = len(s.Tail()) / pointLayout.Size
	if c.Loop {
		return points, points
	}
	return points, points - 1
}

func (c *CreateChainArgs) link(s *Sim, link int) state.Geometry {
	points, _ := c.size(s)
	g := state.Geometry{Count: 2}
	for k, i := range [...]int{link, link + 1, link - 1, link + 2} {
		if c.Loop {
			g.Points[k] = s.chainPoint((i + points) % points)
		} else {
			g.Points[k] = s.chainPoint(max(0, min(i, points-1)))
		}
	}
	return g
}

func (c *CreateChainArgs) check(s *Sim) error {
	points, links := c.size(s)
	if points < 2 || c.Loop && points < 3 || len(s.Tail())%pointLayout.Size != 0 {
		return fault.New(fault.ErrInvalid, "%d points are too few: a chain needs 2, and a loop 3", points)
	}
	err := c.OnBody.check(s)
	note := func(what string, i int, problem error) {
		if problem != nil {
			err = fault.Worst(err, fmt.Errorf("%s %d: %w", what, i, problem))
		}
	}
	for i := range points {
		p := s.chainPoint(i)
		note("point", i, pointLayout.Check(schema.BytesOf(&p)))
	}
	for i := range links {
		g := c.link(s, i)
		note("link", i, collide.CheckGeometry(&g, true))
	}
	return fault.Worst(fault.Worst(err, engine.CheckCreate(s.Chains, &s.FreeChains.Row, c.ID, "Chains")), engine.CheckRoom(s.Shapes, &s.FreeShapes.Row, links, "Shapes"))
}

func (c *CreateChainArgs) apply(s *Sim) {
	chain := pool.Add(&s.Chains, &s.FreeChains.Row, state.Chain{Body: c.Body.Index, UserData: c.UserData})
	_, links := c.size(s)
	for i := range links {
		s.addShape(state.Shape{ShapeSettings: state.ShapeSettings{Body: c.Body.Index, Chain: chain + 1, Geometry: c.link(s, i), Surface: c.Surface},
			ShapeFlags: state.ShapeFlags{OneWay: c.OneWay, NoEvents: c.NoEvents}})
	}
	s.reshaped(c.Body.Index)
}

// OnChain is the first argument of a call on a chain.
type OnChain struct {
	Chain pool.ID `ref:"chain"`
}

func (c *OnChain) check(s *Sim) error { return engine.CheckLive(s.Chains, c.Chain, "chain") }

// ChainDataArgs are the arguments of [SetChainData].
type ChainDataArgs struct {
	OnChain
	UserData uint64
}

func (c *ChainDataArgs) apply(s *Sim) {
	chain := &s.Chains[c.Chain.Index]
	chain.UserData = c.UserData
	for shape := range s.shapesOf.Of(chain.Body) {
		if s.Shapes[shape].Chain == c.Chain.Index+1 {
			s.Shapes[shape].UserData = c.UserData
		}
	}
}

// DestroyChainArgs are the arguments of [DestroyChain].
type DestroyChainArgs struct{ OnChain }

func (c *DestroyChainArgs) apply(s *Sim) {
	body := s.Chains[c.Chain.Index].Body
	for shape := range s.shapesOf.Of(body) {
		if s.Shapes[shape].Chain == c.Chain.Index+1 {
			s.removeShape(shape)
		}
	}
	pool.Remove(s.Chains, &s.FreeChains.Row, c.Chain.Index)
	s.reshaped(body)
}
