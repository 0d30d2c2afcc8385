package overlay

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/ui"
)

// Figures draws a step's debug drawing.
func (p *Painter) Figures(figures []recording.Figure) {
	for _, f := range figures {
		ink, at := f.Color, geom.Bounds{Min: f.A, Max: f.A}
		if ink.A == 0 {
			ink = ui.Changed
		}
		switch f.Shape {
		case recording.Line:
			p.Segment(f.A, f.B, ink)
		case recording.Arrow:
			p.arrow(p.Camera.ToScreen(f.A), p.Camera.ToScreen(f.B), ink)
		case recording.Box:
			p.Frame(at.Union(geom.Bounds{Min: f.B, Max: f.B}), ink)
		case recording.Circle:
			paint := render.Paint{Fill: ui.Fade(ink, 0), Edge: ink, Width: p.points(1.25)}
			p.Shape([]render.Point{p.Camera.ToScreen(f.A)}, max(f.Radius*float32(p.Camera.Zoom), p.points(2)), paint)
		}
		if f.Text != "" {
			p.Caption(at, f.Text, ink)
		}
	}
}

// Names writes over each body and joint the label that the game gave it.
func (p *Painter) Names(run *recording.Run) {
	for id := range p.World.Bodies() {
		label := run.Label(p.World, recording.Object{Kind: "body", Index: id.Index()})
		if label == "" {
			continue
		}
		body, drawn := p.World.Body(id), p.Center(id)
		box := geom.Bounds{Min: body.Center(), Max: body.Center()}
		for shape := range body.Shapes() {
			box = box.Union(p.World.Shape(shape).Bounds())
		}
		lag := drawn.Sub(body.Center())
		p.Caption(geom.Bounds{Min: box.Min.Add(lag), Max: box.Max.Add(lag)}, label, ui.Ink)
	}
	for id := range p.World.Joints() {
		if label := run.Label(p.World, recording.Object{Kind: "joint", Index: id.Index()}); label != "" {
			at, _ := p.World.Joint(id).WorldAnchors()
			p.Caption(geom.Bounds{Min: at, Max: at}, label, ui.Teal)
		}
	}
}
