package scenes2d

import (
	"fmt"
	"image/color"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/random"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit2d"
)

// Queries shows ray casts, shape casts, overlaps and closest points.
var Queries = kit.Scene{
	Name:  "queries",
	About: "Move the pointer. Rays fan out from it, a box is cast from it, and a circle finds what it overlaps and the nearest point.",
	Settings: []kit.Setting{
		kit.InGame(kit.Setting{Name: "Rays", Max: maxRays, Step: 4}, func(g *queriesGame) *float32 { return &g.Rays }),
		kit.InGame(kit.Setting{Name: "Circle", Unit: "m", Min: 0.25, Max: 6, Step: 0.25},
			func(g *queriesGame) *float32 { return &g.Radius }),
		kit.InGame(kit.Setting{Name: "Cast turns at", Unit: "rad/s", Min: -2, Max: 2, Step: 0.1},
			func(g *queriesGame) *float32 { return &g.Spin }),
	},
	Inputs:       queriesScript,
	ReadsPointer: true,
	Form: &kit2d.Form{
		View:       calc.Bounds(-13, -9, 13, 10.5),
		Def:        physics.WorldDef{Capacity: physics.Capacity{Bodies: 64, Joints: 8, GameBytes: 128}, NoSleep: true},
		Build:      buildQueries,
		NewRule:    queriesRule,
		StatusLine: kit.StatusOf(queriesGame.status),
		Foreground: paintProbe,
	},

	ScreenshotStep: 240,
}

const (
	maxRays    = 360
	probeReach = 40 // m
)

var (
	queryRoom = calc.Bounds(-12, -8, 12, 8)
	castBox   = geom.Box(0.45, 0.45)
)

// queriesGame is the queries' game block. Queries change nothing, so their answers are not kept.
type queriesGame struct {
	At, Pointer geom.Pos
	Steered     bool // the pointer has moved; until then the probe wanders
	Clock       float64
	Heading     float32 // rad
	Rays        float32 // how many
	Radius      float32 // m of the circle
	Spin        float32 // rad/s of the cast
}

func buildQueries(b *kit2d.Builder) {
	b.Room(queryRoom, 0.3, physics.ShapeDef{Restitution: 1})
	rng := random.New(3)
	for i := range 24 {
		at := calc.Offset(queryRoom.Min, float32(4*(i%6)+2)+rng.Range(-0.7, 0.7), float32(4*(i/6))+rng.Range(1.3, 2.7))
		def := physics.BodyDef{
			Type:     physics.Dynamic,
			Position: at,
			Spin:     rng.Range(-0.6, 0.6),
			Velocity: geom.Vec{X: rng.Range(-0.4, 0.4), Y: rng.Range(-0.4, 0.4)},
		}
		b.Body(def, physics.ShapeDef{Restitution: 1}, kit2d.Assorted(i, rng.Range(0.5, 0.95)))
	}
	b.Check(kit.SetGame(b.World, queriesGame{Rays: 120, Radius: 2.5, Spin: 0.4}))
}

func queriesRule(w *physics.World) (kit.Rule, error) {
	block, err := physics.GameOf[queriesGame](w)
	return func(in kit.Input, dt float32) error {
		g := block.Get()
		if g.Clock > 0 && in.Pointer != g.Pointer {
			g.Steered = true
		}
		g.Clock += float64(dt)
		g.Heading = geom.RotOf(g.Heading + float32(g.Spin*dt)).Angle()
		g.At = in.Pointer
		g.Pointer = in.Pointer
		if !g.Steered {
			g.At = calc.Offset(geom.Pos{}, float32(9*geom.Sin(calc.Phase(g.Clock, 23))),
				float32(4*geom.Sin(calc.Phase(g.Clock, 13))))
		}
		block.Set(g)
		return nil
	}, err
}

// ray returns the ith ray's way from the probe, and what it strikes.
func (g queriesGame) ray(w *physics.World, i int) (geom.Vec, physics.CastHit, bool) {
	by := geom.RotOf(float32(i) / g.Rays * (2 * math.Pi)).Apply(geom.Vec{X: probeReach})
	hit, found := w.CastRay(g.At, by, physics.Filter{})
	return by, hit, found
}

// cast returns the box where it starts and where it stops, and what stops it.
func (g queriesGame) cast(w *physics.World) (from, to geom.Pose, hit physics.CastHit, found bool) {
	from = geom.Pose{Position: g.At, Rotation: geom.RotOf(g.Heading)}
	by := from.Rotation.Apply(geom.Vec{X: probeReach})
	hit, found = w.CastShape(castBox, from, by, physics.Filter{})
	if found {
		by = by.Scale(hit.Fraction)
	}
	return from, geom.Pose{Position: g.At.Add(by), Rotation: from.Rotation}, hit, found
}

func (g queriesGame) overlaps(w *physics.World) []physics.ShapeID {
	return w.OverlapShape(geom.Circle{Radius: g.Radius}, calc.Upright(g.At), physics.Filter{}, nil)
}

func (g queriesGame) status(w *physics.World) string {
	from, to, _, _ := g.cast(w)
	nearest, _ := w.ClosestPoint(g.At, probeReach, physics.Filter{})
	return fmt.Sprintf("In the circle %d  ·  Nearest %.2f m  ·  The box goes %.1f m", len(g.overlaps(w)),
		nearest.Distance, to.Position.Sub(from.Position).Len())
}

func paintProbe(c *art.Canvas) {
	w := c.World
	found := color.NRGBA{104, 226, 186, 255}
	g, _ := kit.GameIn[queriesGame](w)
	for i := range int(g.Rays) {
		by, hit, struck := g.ray(w, i)
		if struck {
			by = by.Scale(hit.Fraction)
			c.Dot(hit.Point, 1.8, art.Gold)
		}
		c.Line(g.At, g.At.Add(by), 1, art.Faded(art.Gold, 0.25))
	}

	c.Convex(g.Radius, render.Paint{Fill: art.Faded(found, 0.06), Edge: found, Width: 1.25}, g.At)
	for _, id := range g.overlaps(w) {
		c.Shape(w.Shape(id).Geometry(), c.Pose(w.Shape(id).Body()),
			render.Paint{Fill: art.Faded(found, 0.4), Edge: found, Width: 2})
	}

	from, to, hit, stopped := g.cast(w)
	left, right := geom.Vec{Y: 0.45}, geom.Vec{Y: -0.45}
	c.Convex(0, render.Paint{Fill: art.Faded(art.InkAccent, 0.18)}, from.ToWorld(left), from.ToWorld(right),
		to.ToWorld(right), to.ToWorld(left))
	c.Shape(castBox.Core(), to, render.Paint{Fill: art.Faded(art.InkAccent, 0.5), Edge: art.InkAccent, Width: 2})
	if stopped {
		c.Line(hit.Point, hit.Point.Add(hit.Normal), 2, art.InkAccent)
		c.Dot(hit.Point, 3.5, art.InkBright)
	}

	if nearest, ok := w.ClosestPoint(g.At, probeReach, physics.Filter{}); ok {
		c.Line(g.At, nearest.Point, 2, art.InkBright)
		c.Dot(nearest.Point, 3.5, art.InkBright)
	}
	c.Dot(g.At, 4, art.InkBright)
}

// queriesScript moves the pointer round a figure of eight, from a random start.
func queriesScript(seed, step uint64) kit.Input {
	sin, cos := geom.SinCos(calc.Phase(float64(step), 900) + float32(6*calc.Random(seed, 0)))
	return kit.Input{Pointer: geom.Pos{}.Add(geom.Vec{X: 10, Y: 8 * cos}.Scale(sin))}
}
