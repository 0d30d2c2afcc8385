// Loop steps a world at a fixed rate, whatever the display's, and draws it between steps.
// The rate is low on purpose: hold Space to see it without the blending.
package main

import (
	"errors"
	"log"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/clock"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/ebitenrender"
)

const (
	dt       = 1.0 / 15 // s
	substeps = 16
)

var area = geom.Bounds{Min: geom.Pos{X: -6, Y: -6}, Max: geom.Pos{X: 6, Y: 6}}

type game struct {
	world    *physics.World
	clock    clock.Clock
	poses    render.Poses
	renderer ebitenrender.Renderer
}

func (g *game) Update() error {
	g.clock.AddRealTime()
	for g.clock.Take(dt) {
		g.poses.Capture(g.world, dt)
		if err := g.world.Step(dt, substeps); err != nil {
			return err
		}
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	var style render.Style
	if !ebiten.IsKeyPressed(ebiten.KeySpace) {
		style.Blend = render.Blend{From: &g.poses, Alpha: g.clock.Alpha(dt)}
	}
	screen.Fill(render.Background)
	g.renderer.DrawWorld(screen, g.world, render.Fit(area, screen.Bounds()), style)
	ebitenutil.DebugPrintAt(screen, "15 steps a second. Hold Space to see them unblended.", 12, 8)
}

func (*game) Layout(width, height int) (int, int) { return width, height }

// newWorld returns a turning drum with some things in it.
func newWorld() (*physics.World, error) {
	w, err := physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}})
	if err != nil {
		return nil, err
	}
	drum, err := w.CreateBody(physics.BodyDef{Type: physics.Kinematic, Spin: 0.6})
	corner := func(i int) geom.Vec { return geom.RotOf(float32(i) * math.Pi / 3).Apply(geom.Vec{X: 5}) }
	for i := range 6 {
		wall := geom.Capsule{A: corner(i), B: corner(i + 1), Radius: 0.25}
		_, wallErr := w.CreateShape(drum, wall, physics.ShapeDef{})
		err = errors.Join(err, wallErr)
	}
	shapes := []geom.Shape{geom.Box(0.4, 0.4), geom.Circle{Radius: 0.45}}
	for i := range 15 {
		body, bodyErr := w.CreateBody(physics.BodyDef{
			Type:     physics.Dynamic,
			Position: geom.Pos{X: float64(i%5 - 2), Y: float64(i / 5)},
		})
		_, shapeErr := w.CreateShape(body, shapes[i%2], physics.ShapeDef{Restitution: 0.4})
		err = errors.Join(err, bodyErr, shapeErr)
	}
	return w, err
}

func main() {
	w, err := newWorld()
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowTitle("Loop")
	ebiten.SetWindowSize(720, 720)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(ebiten.SyncWithFPS) // one Update for each Draw: the clock does the pacing
	if err := ebiten.RunGame(&game{world: w}); err != nil {
		log.Fatal(err)
	}
}
