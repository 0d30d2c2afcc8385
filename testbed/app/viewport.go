package app

import (
	"image"
	"math"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/sceneview"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// lens is the camera. The zero value frames the world on the next frame.
type lens struct {
	camera render.Camera
	frame  geom.Bounds // of a world with no scene: what shows, whatever the window's size
	framed bool        // frame was chosen at the playhead, and not on the way there
	moved  bool        // by the user, so that the frame no longer holds
	anchor geom.Pos    // where the scene's camera body was last drawn
	// subject is the object that the user has the camera follow, or nothing.
	subject inspect.Object
}

// follow keeps the camera on its subject, or else on a scene's camera body, if it has one.
func (l *lens) follow(w *physics.World, blend render.Blend) {
	if body, follows := kit.CameraBody(w); follows {
		anchor := blend.Pose(w, body).Position
		l.camera.Center = l.camera.Center.Add(anchor.Sub(l.anchor))
		l.anchor = anchor
	}
	if at, ok := drawnAt(w, blend, l.subject); ok {
		l.camera.Center = at
	}
}

// drawnAt returns where the middle of an object is drawn, if it is anywhere.
func drawnAt(w *physics.World, blend render.Blend, o inspect.Object) (geom.Pos, bool) {
	box, ok := inspect.Locate(w, o).Bounds(w)
	if !ok {
		return geom.Pos{}, false
	}
	middle := box.Min.Add(box.Max.Sub(box.Min).Scale(0.5))
	id, onBody := recording.Inspect(w).Body(o)
	if !onBody {
		return middle, true
	}
	body := w.Body(id)
	if o.Kind == "body" && body.Type() == physics.Dynamic { // its box would wobble as it turns
		middle = body.Center()
	}
	return blend.Pose(w, id).ToWorld(body.Pose().ToLocal(middle)), true
}

// viewport is the lens, and what the pointer is doing in the world.
type viewport struct {
	lens
	stages             [2]sceneview.Renderer
	revealing, closeUp bool // the selection is to be brought into view

	pointer, pressed          render.Point // in the frame before; at the last press
	aim, pressedAim           geom.Pos     // the last place in the world that was pointed at; pressed at
	holding, grabbed, panning bool
	pad                       kit.Buttons // in the frame before
}

func (a *App) fit() { a.view.lens = lens{} }

// reveal brings the selection into view once the playhead has arrived.
func (a *App) reveal(closeUp bool) { a.view.revealing, a.view.closeUp = true, closeUp }

// panes returns where run A is drawn, and where run B is if that is beside it.
func (a *App) panes() (first, second image.Rectangle) {
	first = a.layout.World
	if a.session.Diff() != nil && a.sideBySide() {
		second = ui.CutRight(&first, first.Dx()/2)
	}
	return first, second
}

func (a *App) aimCamera() {
	v, s := &a.view, a.session
	w, blend := s.Shown(0)
	pane, _ := a.panes()
	fresh, art := !v.framed, s.Tracks()[0].Art
	v.framed = v.framed || !s.Seeking()
	// A camera that followed a body which the pointer pulls would chase it for ever.
	if v.holding && v.grabbed {
		v.subject = inspect.Object{}
	}
	v.follow(w, blend)
	switch _, follows := kit.CameraBody(w); {
	case v.moved:
		v.camera.View = pane
	case art != nil || follows:
		v.camera = sceneview.Frame(w, art, blend, pane)
	default:
		if fresh {
			v.frame = render.Extent(w)
		}
		v.camera = render.Fit(v.frame, pane)
	}
	v.camera = v.camera.Upright(w)
	if fresh {
		v.aim = v.camera.Center
	}
	if v.revealing && !s.Seeking() {
		v.revealing = false
		a.showSelection()
	}
}

// showSelection moves the camera if the selection is out of view or too small to see.
func (a *App) showSelection() {
	v := &a.view
	box, ok := inspect.Locate(a.session.World(), a.selected).Bounds(a.session.World())
	if b, _ := a.session.Shown(1); !ok && b != nil {
		box, ok = inspect.Locate(b, a.selected).Bounds(b)
	}
	if !ok {
		return
	}
	size := max(box.Max.X-box.Min.X, box.Max.Y-box.Min.Y, 0.5)
	near, least := render.Fit(box.Grow(1.5*size), v.camera.View), float64(a.ui.Px(6))/size
	switch seen := v.camera.Visible(); {
	case v.closeUp:
		v.camera.Zoom = near.Zoom
	case v.camera.Zoom < least:
		v.camera.Zoom = min(2*least, render.MaxZoom)
	case seen.Contains(box) || seen.Overlaps(box) && near.Zoom < v.camera.Zoom:
		return
	}
	v.camera.Center = near.Center
	v.moved = true
}

// viewInput pans, zooms and selects, and returns what is left for the scene. A press on
// a panel never reaches the world, but a drag that began in the world may leave it.
func (a *App) viewInput(pad kit.Buttons, overPanel bool) session.Controls {
	a.aimCamera()
	v, in := &a.view, a.ui.In
	over := in.Over(a.layout.World) && !in.Over(a.toast.at) && !in.Over(a.rateChartCross()) && !overPanel
	pointer := in.Pointer
	if first, second := a.panes(); in.Over(second) {
		pointer.X -= float32(second.Min.X - first.Min.X)
	}
	a.panAndZoom(over, pointer)

	press := over && in.Left.Pressed
	v.holding = (v.holding || press) && in.Left.Held
	if over || v.holding {
		v.aim = v.camera.ToWorld(pointer)
	}
	if press {
		a.pickAtPointer(!a.strayed())
		v.pressed = in.Pointer
		v.pressedAim = v.aim
		v.grabbed = false
	}
	// In the past a grab branches the run, so a click that only selects is not one.
	grab := v.holding && !v.grabbed && (a.strayed() || a.session.AtHead() && !a.session.Paused())
	if grab {
		v.grabbed = true
		a.explainGrab()
	}
	c := session.Controls{
		Held: a.sceneButtons(in.Held) | pad, Pressed: a.sceneButtons(in.Pressed) | pad&^v.pad,
		Pointer: v.aim, Grab: grab, GrabAt: v.pressedAim, Holding: v.holding,
	}
	v.pad = pad
	return c
}

// strayed reports whether the pointer has left the place of the last press in the world.
func (a *App) strayed() bool {
	return geom.Vec(a.ui.In.Pointer).Sub(geom.Vec(a.view.pressed)).Len() > float32(a.ui.Px(4))
}

// panAndZoom serves the right button and the wheel. A pan lets go of what the camera follows.
func (a *App) panAndZoom(over bool, zoomAt render.Point) {
	v, in := &a.view, a.ui.In
	var pan render.Point
	v.panning = v.panning && in.Right.Held
	if v.panning {
		pan = render.Point{X: in.Pointer.X - v.pointer.X, Y: in.Pointer.Y - v.pointer.Y}
	}
	v.panning = v.panning || over && in.Right.Pressed
	v.pointer = in.Pointer
	if over {
		pan.X += float32(heldNotches(in.WheelX)) * float32(a.ui.Px(60))
	}
	if pan != (render.Point{}) {
		v.camera.Pan(pan.X, pan.Y)
		v.moved = true
		v.subject = inspect.Object{}
	}
	if over && in.Wheel != 0 {
		v.camera.ZoomAt(zoomAt, math.Pow(1.15, heldNotches(in.Wheel)))
		v.moved = true
	}
}

// pickAtPointer selects what is under the pointer. Another click there goes on to what is behind.
func (a *App) pickAtPointer(again bool) {
	w, reach := a.session.World(), float32(float64(a.ui.Px(5))/a.view.camera.Zoom)
	found := inspect.Pick(w, a.view.aim, reach)
	if b, _ := a.session.Shown(1); b != nil {
		if _, second := a.panes(); len(found) == 0 || a.ui.In.Over(second) {
			found = inspect.Pick(b, a.view.aim, reach)
		}
	}
	switch {
	case len(found) == 0:
		a.deselect()
	case again:
		a.selected = found[(slices.Index(found, a.selected)+1)%len(found)]
	default:
		a.selected = found[0]
	}
}

// explainGrab says why a body will not follow the pointer.
func (a *App) explainGrab() {
	switch _, hit := kit.Draggable(a.session.World(), a.view.pressedAim); {
	case !hit:
	case a.session.Diff() != nil:
		a.say("Runs cannot be changed while they are compared. A right drag pans.")
	case a.session.Scene() == nil:
		a.say("A recorded run cannot be changed. A right drag pans.")
	case a.session.Paused():
		a.say("Paused. Press P to play, and then drag.")
		a.toast.until = func() bool { return !a.session.Paused() }
	}
}

func (a *App) sceneButtons(keys []ui.Key) (buttons kit.Buttons) {
	if a.ui.In.Control || a.ui.Focused() != nil {
		return 0
	}
	for _, k := range keys {
		buttons |= kit.KeyButtons(string(k))
	}
	return buttons
}
