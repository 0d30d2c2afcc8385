package view2d

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/sceneview"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
	"github.com/retrace/retrace/testbed/view"
)

// Draw implements [view.Viewport].
func (v *Viewport) Draw(x *ui.Context, picture view.Picture) {
	projection := v.projection
	projection.View = picture.Pane
	p := painter{Canvas: x.Layer(picture.Pane), camera: projection}.of(picture.Subject)
	scene := sceneview.View{Scene: picture.Art, Camera: projection, Blend: p.blend, Scale: float32(x.Scale), Covered: picture.Covered}
	v.renderer.Draw(&p.List, p.world, scene)

	highlighted := p
	if picture.Ghost.World != nil {
		highlighted = p.of(picture.Ghost)
		highlighted.ghost(picture.BoldGhost)
	}
	v.drawOverlays(p, &picture)
	highlighted.highlights(picture.Highlights)
	p.selection(&picture)
	if picture.Status {
		scene.Rate = picture.Rate
		v.renderer.DrawStatus(&x.Layer(picture.Pane).List, p.world, scene)
	}
	if len(picture.Waiting) > 0 {
		p.above().waitingPresses(picture.Waiting)
	}
}

func (v *Viewport) drawOverlays(p painter, picture *view.Picture) {
	p.Overlays(p.world, p.camera, p.style(), overlay.Shown(picture.Shows))
	if picture.Trails && picture.Shows(overlay.Trails) {
		p.trails(&v.trail)
	}
	if picture.Shows(overlay.Drawing) {
		figures, _ := picture.Run.Figures(p.world.StepCount()) // The list of calls reports a step that cannot be read.
		p.Figures(p.camera, p.style(), figures...)
	}
	if picture.Shows(overlay.Labels) {
		p.labels(picture.Run)
	}
}

// ghost draws the world as outlines. Bold ones also lie over the text of the picture below.
func (p painter) ghost(bold bool) {
	style := p.style()
	style.Ghost = true
	if bold {
		p.above().World(p.world, p.camera, style)
		return
	}
	first := len(p.Vertices)
	p.World(p.world, p.camera, style)
	for i := first; i < len(p.Vertices); i++ {
		p.Vertices[i].Color.A /= 4
	}
}

// labels writes over each body and joint the name that the game gave it.
func (p painter) labels(run *recording.Run) {
	for id := range p.world.Bodies() {
		label := run.Label(p.world, recording.Object{Kind: "body", Index: id.Index()})
		if label == "" {
			continue
		}
		body := p.world.Body(id)
		box := geom.Bounds{Min: body.Center(), Max: body.Center()}
		for shape := range body.Shapes() {
			box = box.Union(p.world.Shape(shape).Bounds())
		}
		lag := p.drawnCenter(id).Sub(body.Center())
		p.caption(geom.Bounds{Min: box.Min.Add(lag), Max: box.Max.Add(lag)}, label, ui.Ink)
	}
	for id := range p.world.Joints() {
		if label := run.Label(p.world, recording.Object{Kind: "joint", Index: id.Index()}); label != "" {
			at, _ := p.world.Joint(id).WorldAnchors()
			p.caption(geom.Bounds{Min: at, Max: at}, label, ui.Teal)
		}
	}
}

// highlights marks the objects that differ, however slightly.
func (p painter) highlights(h view.Highlights) {
	const width = 1.25 // points
	fill := ui.Fade(ui.Differs, 0)
	if len(h.Bodies) > 0 {
		for id := range p.world.Shapes() {
			if h.Bodies[p.world.Shape(id).Body().Index()] {
				p.outline(id, fill, ui.Differs, width)
			}
		}
	}
	for _, o := range h.Others {
		p.mark(locate(p.world, o), fill, ui.Differs, width)
	}
}

func (p painter) selection(picture *view.Picture) {
	o := picture.Selected
	where := locate(p.world, o)
	box, placed := where.bounds(p.world)
	if !placed {
		return
	}
	p.mark(where, ui.Fade(ui.Ink, 30), ui.Ink, 2)
	// The name would overprint a body's label.
	labeled := o.Kind == "body" && picture.Shows(overlay.Labels) && picture.Run.Label(p.world, o) != ""
	if picture.NameSelected && !labeled {
		p.above().caption(box, o.String(), ui.Ink)
	}
}

// waitingPresses marks where the tools that were used during a pause will act.
func (p painter) waitingPresses(presses []session.AimedPress) {
	const inner, outer = 2, 9 // points
	p.blend = render.Blend{}
	for _, press := range presses {
		p.ring(press.At, inner, ui.Changed)
		p.ring(press.At, outer, ui.Changed)
		box := geom.Bounds{Min: press.At, Max: press.At}.Grow(float64(p.Px(outer)) / p.camera.Zoom)
		p.caption(box, press.Name(), ui.Changed)
	}
}
