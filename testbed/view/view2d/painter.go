package view2d

import (
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/ui"
	"github.com/retrace/retrace/testbed/view"
)

// painter draws marks at a world's coordinates, on one layer.
type painter struct {
	*ui.Canvas
	camera render.Camera
	world  *physics.World
	blend  render.Blend
}

// of returns a painter for another world, on the same layer.
func (p painter) of(s view.Subject) painter {
	p.world = worldOf(s)
	p.blend = s.Blend
	return p
}

// above returns a painter on a new layer. A layer's text lies over all of its shapes, so
// only another layer can cover text.
func (p painter) above() painter {
	p.Canvas = p.Layer(p.camera.View)
	return p
}

func (p painter) style() render.Style { return render.Style{Blend: p.blend, Scale: float32(p.Scale)} }

func (p painter) pixels(points float32) float32 { return points * float32(p.Scale) }

// sees reports whether a position is in view or near it.
func (p painter) sees(at geom.Pos) bool {
	return p.camera.Visible().Grow(float64(p.pixels(40)) / p.camera.Zoom).ContainsPoint(at)
}

// drawnCenter returns where a body's center of mass is drawn.
func (p painter) drawnCenter(id physics.BodyID) geom.Pos {
	return p.blend.Pose(p.world, id).ToWorld(p.world.Body(id).MassData().Center)
}

// ring draws a circle with a radius in points.
func (p painter) ring(at geom.Pos, radius float32, ink color.NRGBA) {
	if p.sees(at) {
		paint := render.Paint{Fill: ui.Fade(ink, 0), Edge: ink, Width: p.pixels(1.75)}
		p.Shape([]render.Point{p.camera.ToScreen(at)}, p.pixels(radius), paint)
	}
}

// caption writes a text above a box, on a dark ground, if all of it is in view.
func (p painter) caption(box geom.Bounds, text string, ink color.NRGBA) {
	top := geom.Pos{X: box.Min.X/2 + box.Max.X/2, Y: box.Max.Y}
	if p.camera.YDown {
		top.Y = box.Min.Y
	}
	p.Figures(p.camera, p.style(), recording.Figure{Shape: recording.Text, A: top, Text: text, Color: ink})
}

// outline draws over a shape, with an edge of a width in points.
func (p painter) outline(id physics.ShapeID, fill, edge color.NRGBA, width float32) {
	p.Outline(p.world, p.camera, p.style(), id, render.Paint{Fill: fill, Edge: edge, Width: p.pixels(width)})
}

// mark draws over all of a place.
func (p painter) mark(where place, fill, edge color.NRGBA, width float32) {
	for _, shape := range where.shapes {
		p.outline(shape, fill, edge, width)
	}
	for _, point := range where.points {
		p.ring(point, 4*width, edge)
	}
	if box := where.box; box != nil {
		p.Figures(p.camera, p.style(), recording.Figure{Shape: recording.Box, A: box.Min, B: box.Max, Color: edge})
	}
}
