package view3d

import (
	"image/color"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d"
	"github.com/retrace/retrace/scenes/kit3d"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/ui"
	"github.com/retrace/retrace/testbed/view"
)

// writer draws what lies flat on the screen over a pane's bitmap: text, and the compass.
type writer struct {
	*ui.Canvas
	camera render3d.Camera
}

func (w writer) write(picture *view.Picture, figures []recording.Figure) {
	// Of two captions that overlap, the first is kept.
	if picture.NameSelected {
		w.nameSelected(picture)
	}
	if picture.Shows(overlay.Labels) {
		w.labels(picture.Subject)
	}
	for _, figure := range figures {
		w.caption(figure.A3D, figure.Text, figure.Color)
	}
	if form := kit3d.FormOf(picture.Art); form != nil {
		w.waitingPresses(picture, form)
		for _, label := range form.Labels {
			w.caption(label.At, label.Text, ui.Faint)
		}
	}
	if picture.Status {
		w.status(picture.Subject)
		w.compass()
	}
}

// waitingPresses marks where the tools that were used during a pause will act.
func (w writer) waitingPresses(picture *view.Picture, form *kit3d.Form) {
	const inner, outer = 2, 9 // points
	for _, press := range picture.Waiting {
		target, aimed := form.View.Target(worldOf(picture.Subject), press.Ray)
		at, ahead := w.camera.ToScreen(target)
		if !aimed || !ahead {
			continue
		}
		for _, radius := range [...]float64{inner, outer} {
			paint := render.Paint{Fill: ui.Fade(ui.Changed, 0), Edge: ui.Changed, Width: 1.75 * float32(w.Scale)}
			w.Shape([]render.Point{at}, float32(w.Px(radius)), paint)
		}
		at.Y -= float32(w.Px(outer))
		w.captionAt(at, press.Name(), ui.Changed)
	}
}

// status writes the scene's line on the state of play in the top left corner.
func (w writer) status(s view.Subject) {
	form := kit3d.FormOf(s.Art)
	if form == nil {
		return
	}
	line := form.Status(s.World)
	if line == "" {
		return
	}
	card := w.camera.View.Inset(w.Px(10))
	card = ui.CutTop(&card, w.Px(30))
	card = ui.CutLeft(&card, w.Width(ui.Strong, line)+w.Px(24))
	w.Box(card, ui.Fade(ui.Well, 200))
	w.Centered(card, ui.Strong, line)
}

// caption writes a text above a place, on a dark ground, if all of it is in view.
func (w writer) caption(place geom3d.Pos, text string, ink color.NRGBA) {
	at, ahead := w.camera.ToScreen(place)
	if ahead {
		w.captionAt(at, text, ink)
	}
}

func (w writer) captionAt(at render.Point, text string, ink color.NRGBA) {
	screen := render.Camera{Zoom: 1, View: w.camera.View}
	figure := recording.Figure{Shape: recording.Text, A: screen.ToWorld(at), Text: text, Color: ink}
	w.Figures(screen, render.Style{Scale: float32(w.Scale)}, figure)
}

// top returns the middle of a box's top.
func top(box geom3d.Bounds) geom3d.Pos {
	at := middle(box)
	at.Y = box.Max.Y
	return at
}

func (w writer) nameSelected(picture *view.Picture) {
	o := picture.Selected
	box, placed := boundsOf(worldOf(picture.Subject), o)
	labeled := placed && picture.Shows(overlay.Labels) && picture.Run.LabelIn(recording.InspectAny(picture.World), o) != ""
	if placed && !labeled {
		w.caption(top(box), o.String(), ui.Ink)
	}
}

// labels writes over each body and joint the name that the game gave it.
func (w writer) labels(s view.Subject) {
	world := worldOf(s)
	view := recording.InspectAny(world)
	for id := range world.Bodies() {
		o := recording.Object{Kind: "body", Index: id.Index()}
		if label := s.Run.LabelIn(view, o); label != "" {
			box, _ := boundsOf(world, o)
			center := world.Body(id).Center()
			lag := s.Blend3D.Point(world, id, center).Sub(center)
			w.caption(top(box).Add(lag), label, ui.Ink)
		}
	}
	for id := range world.Joints() {
		if label := s.Run.LabelIn(view, recording.Object{Kind: "joint", Index: id.Index()}); label != "" {
			at, _ := s.Blend3D.WorldAnchors(world, id)
			w.caption(at, label, ui.Teal)
		}
	}
}

// compass shows in the top right corner which way the world's axes point, as the inspector's x, y and z do.
func (w writer) compass() {
	const arm, radius, margin = 19, 33, 10 // points
	pane := w.camera.View
	if min(pane.Dx(), pane.Dy()) < w.Px(6*radius) {
		return
	}
	center := ui.Pt(pane.Max.X-w.Px(radius+margin), pane.Min.Y+w.Px(radius+margin))
	w.Shape([]render.Point{center}, float32(w.Px(radius)), render.Paint{Fill: ui.Fade(ui.Well, 150)})
	turn := geom3d.AxisAngle(geom3d.Vec{Y: 1}, float32(w.camera.Yaw)).Mul(geom3d.AxisAngle(geom3d.Vec{X: 1}, -float32(w.camera.Pitch)))
	for _, axis := range [...]struct {
		name      string
		direction geom3d.Vec
		ink       color.NRGBA
	}{{"x", geom3d.Vec{X: 1}, ui.Changed}, {"y", geom3d.Vec{Y: 1}, ui.Teal}, {"z", geom3d.Vec{Z: 1}, color.NRGBA{255, 150, 220, 255}}} {
		seen := turn.Undo(axis.direction).Scale(float32(w.Px(arm)))
		w.Line(center, render.Point{X: center.X + seen.X, Y: center.Y - seen.Y}, 1.5*float32(w.Scale), axis.ink)
		letter := render.Point{X: center.X + 1.35*seen.X - float32(w.Px(3)), Y: center.Y - 1.35*seen.Y + float32(w.Px(3))}
		w.Text(letter, axis.name, render.Font{Size: w.Px(11), Bold: true}, axis.ink)
	}
}
