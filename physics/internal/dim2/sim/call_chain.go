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
	CreateChain  = declare[CreateChainArgs](32, "CreateChain", engine.WithTail(pointLayout))
	DestroyChain = declare[DestroyChainArgs](33, "DestroyChain")
	SetChainData = declare[ChainDataArgs](35, "Chain.SetUserData", engine.Setting("userData"))
)

// chainPoint declares the range of each point in the tail of a [CreateChain].
type chainPoint struct {
	geom.Vec `range:"local" unit:"m"`
}

var pointLayout = schema.Of[chainPoint](state.Vocabulary)

// ChainTail returns the tail of a [CreateChain].
func ChainTail(points []geom.Vec) []byte { return schema.Encode(pointLayout, points) }

// polyline reads the tail of a [CreateChain] as points, and as the links between them.
type polyline struct {
	tail []byte
	loop bool
}

func (p polyline) pointCount() int { return len(p.tail) / pointLayout.Size }

func (p polyline) linkCount() int {
	if p.loop {
		return p.pointCount()
	}
	return p.pointCount() - 1
}

// point returns a point by its index. Past an end, that wraps around a loop, and is otherwise the end.
func (p polyline) point(i int) geom.Vec {
	count := p.pointCount()
	if p.loop {
		i = (i + count) % count
	} else {
		i = max(0, min(i, count-1))
	}
	return schema.Decode[geom.Vec](pointLayout, p.tail, i)
}

// link returns the link that starts at a point, followed by the points before and after it.
func (p polyline) link(i int) state.Geometry {
	return state.Geometry{Count: 2, Points: [geom.MaxVertices]geom.Vec{p.point(i), p.point(i + 1), p.point(i - 1), p.point(i + 2)}}
}

// CreateChainArgs are the arguments of [CreateChain]. Its tail is the points.
type CreateChainArgs struct {
	ID pool.ID `ref:"chain"`
	OnBody
	state.Surface
	Loop, OneWay, NoEvents bool
	_                      [5]uint8
}

func (c *CreateChainArgs) check(s *Sim) error {
	line := polyline{tail: s.Tail(), loop: c.Loop}
	points := line.pointCount()
	if points < 2 || c.Loop && points < 3 || len(line.tail)%pointLayout.Size != 0 {
		return fault.New(fault.ErrInvalid, "%d points are too few: a chain needs 2, and a loop 3", points)
	}
	err := checkBody(s, c.Body)
	for i := range points {
		point := line.point(i)
		if problem := pointLayout.Check(schema.BytesOf(&point)); problem != nil {
			err = fault.Worst(err, fmt.Errorf("point %d: %w", i, problem))
		}
	}
	for i := range line.linkCount() {
		link := line.link(i)
		if problem := collide.CheckGeometry(&link, true); problem != nil {
			err = fault.Worst(err, fmt.Errorf("link %d: %w", i, problem))
		}
	}
	return fault.Worst(
		err,
		engine.CheckCreate(s.Chains.Rows, &s.FreeChains.Row, c.ID, "Chains"),
		engine.CheckRoom(s.Shapes.Rows, &s.FreeShapes.Row, line.linkCount(), "Shapes"),
	)
}

func (c *CreateChainArgs) apply(s *Sim) {
	body := c.Body.Index
	chain := pool.Add(&s.Chains, &s.FreeChains.Row, state.Chain{Body: body, UserData: c.UserData})
	line := polyline{tail: s.Tail(), loop: c.Loop}
	flags := state.ShapeFlags{OneWay: c.OneWay, NoEvents: c.NoEvents}
	for i := range line.linkCount() {
		s.addShape(state.ShapeSettings{Body: body, Chain: chain + 1, Geometry: line.link(i), Surface: c.Surface}, flags)
	}
	s.updateMass(body)
}

// OnChain is the first argument of a call on a chain.
type OnChain struct {
	Chain pool.ID `ref:"chain"`
}

func (c *OnChain) check(s *Sim) error { return engine.CheckLive(s.Chains.Rows, c.Chain, "chain") }

// hasLink reports whether a shape is a link of the chain.
func (c *OnChain) hasLink(shape *state.Shape) bool { return shape.Chain == c.Chain.Index+1 }

// ChainDataArgs are the arguments of [SetChainData].
type ChainDataArgs struct {
	OnChain
	UserData uint64
}

func (c *ChainDataArgs) apply(s *Sim) {
	chain := s.Chains.Edit(c.Chain.Index)
	chain.UserData = c.UserData
	for shape := range s.shapeCache.Of(chain.Body) {
		if c.hasLink(s.Shapes.At(shape)) {
			s.Shapes.Edit(shape).UserData = c.UserData
		}
	}
}

// DestroyChainArgs are the arguments of [DestroyChain].
type DestroyChainArgs struct{ OnChain }

func (c *DestroyChainArgs) apply(s *Sim) {
	body := s.Chains.At(c.Chain.Index).Body
	for shape := range s.shapeCache.Of(body) {
		if c.hasLink(s.Shapes.At(shape)) {
			s.removeShape(shape)
		}
	}
	pool.Remove(&s.Chains, &s.FreeChains.Row, c.Chain.Index)
	s.updateMass(body)
}
