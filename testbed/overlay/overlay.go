// Package overlay is the testbed's menu of overlays: those of package render, and those
// that need a run. It also marks what is selected. It only reads the world.
package overlay

import (
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/ui"
)

// Overlay is one switch of the menu. Its name stands in the settings file.
type Overlay struct {
	Name, Title, Hint string
	Render            render.Overlay // zero for those that need more than a world
}

// Colliders is the name of the overlay that shows the shapes under a scene's art.
const Colliders = "colliders"

// The names of the overlays that need a run.
const (
	Trails  = "trails"
	Labels  = "labels"
	Drawing = "drawing"
)

// All is the overlays, in the order of the menu.
var All = []Overlay{
	fromRender(Colliders, render.OverlayColliders),
	fromRender("contacts", render.OverlayContacts),
	fromRender("normals", render.OverlayNormals),
	fromRender("impulses", render.OverlayImpulses),
	fromRender("joints", render.OverlayJoints),
	fromRender("boxes", render.OverlayBounds),
	fromRender("centres", render.OverlayCenters),
	fromRender("velocities", render.OverlayVelocities),
	fromRender("islands", render.OverlayIslands),
	fromRender("sleep", render.OverlaySleep),
	{Name: Trails, Title: "Trails", Hint: "Where each body has been in the last 45 steps."},
	{Name: Labels, Title: "Labels", Hint: "The names that the game gave to its objects."},
	{Name: Drawing, Title: "The game's drawing", Hint: "The debug drawing that the game recorded."},
}

func fromRender(name string, o render.Overlay) Overlay {
	return Overlay{Name: name, Title: o.String(), Hint: o.Description(), Render: o}
}

// Shown returns those of package render's overlays whose names are on.
func Shown(on func(name string) bool) render.Overlay {
	var set render.Overlay
	for _, o := range All {
		if on(o.Name) {
			set |= o.Render
		}
	}
	return set
}

// Painter draws on a picture of a world.
type Painter struct {
	*ui.Canvas
	World  *physics.World
	Camera render.Camera
	Blend  render.Blend
}

func (p *Painter) style() render.Style { return render.Style{Blend: p.Blend, Scale: float32(p.Scale)} }

func (p *Painter) points(n float32) float32 { return n * float32(p.Scale) }

// sees reports whether a place is in view or near it.
func (p *Painter) sees(at geom.Pos) bool {
	return p.Camera.Visible().Grow(float64(p.points(40)) / p.Camera.Zoom).ContainsPoint(at)
}

// Draw adds the overlays that are on, of those that need only a world.
func (p *Painter) Draw(on func(name string) bool) {
	p.Overlays(p.World, p.Camera, p.style(), Shown(on))
}

// Figures draws a step's debug drawing.
func (p *Painter) Figures(figures []recording.Figure) {
	p.List.Figures(p.Camera, p.style(), figures...)
}

// Ring draws a circle with a radius in points.
func (p *Painter) Ring(at geom.Pos, radius float32, ink color.NRGBA) {
	if p.sees(at) {
		p.Shape([]render.Point{p.Camera.ToScreen(at)}, p.points(radius), render.Paint{Fill: ui.Fade(ink, 0), Edge: ink, Width: p.points(1.75)})
	}
}

// Frame draws the sides of a box.
func (p *Painter) Frame(box geom.Bounds, ink color.NRGBA) {
	p.List.Figures(p.Camera, p.style(), recording.Figure{Shape: recording.Box, A: box.Min, B: box.Max, Color: ink})
}

// Caption writes a text above a box, on a dark ground, if all of it is in view.
func (p *Painter) Caption(box geom.Bounds, text string, ink color.NRGBA) {
	top := geom.Pos{X: box.Min.X/2 + box.Max.X/2, Y: box.Max.Y}
	if p.Camera.YDown {
		top.Y = box.Min.Y
	}
	p.List.Figures(p.Camera, p.style(), recording.Figure{Shape: recording.Text, A: top, Text: text, Color: ink})
}

// Outline draws over a shape, with an edge of a width in points.
func (p *Painter) Outline(id physics.ShapeID, fill, edge color.NRGBA, width float32) {
	p.List.Outline(p.World, p.Camera, p.style(), id, render.Paint{Fill: fill, Edge: edge, Width: p.points(width)})
}

// Center returns where a body's center of mass is drawn.
func (p *Painter) Center(id physics.BodyID) geom.Pos {
	return p.Blend.Pose(p.World, id).ToWorld(p.World.Body(id).MassData().Center)
}
