package app

import (
	"fmt"
	"image"
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/session"
)

// viewport is the camera, and what the pointer is doing in the world. The zero
// value frames the world on the next frame.
type viewport struct {
	camera render.Camera
	frame  geom.Bounds // what the camera shows, whatever the window's size
	framed bool        // frame was chosen at the playhead, and not on the way there
	moved  bool        // by the user, so that frame no longer holds
	anchor geom.Pos    // where the followed body was last drawn

	pointer          render.Point // in the frame before
	aim              geom.Pos     // the last place in the world that was pointed at
	holding, panning bool
}

// Look frames a part of the world.
func (a *App) Look(at geom.Bounds) { a.view = viewport{frame: at, framed: true} }

func (a *App) fit() { a.view = viewport{} }

// aimCamera fits the camera to the panel, and keeps it on a scene's camera body.
func (a *App) aimCamera() {
	v := &a.view
	w, blend := a.session.Shown(0)
	body, follows := scenes.Camera(w)
	var anchor geom.Pos
	if follows {
		anchor = blend.Pose(w, body).Position
	}
	fresh := !v.framed
	v.framed = v.framed || !a.session.Seeking()
	switch scene := a.session.Scene(); {
	case !fresh:
	case scene != nil:
		v.frame = scene.View
	case follows:
		v.frame = geom.Bounds{Max: geom.Pos{X: 24, Y: 13}}
	default:
		v.frame = render.Frame(w)
	}
	if v.moved {
		v.camera.View = a.layout.World
		v.camera.Center = v.camera.Center.Add(anchor.Sub(v.anchor))
	} else if v.camera = render.Fit(v.frame, a.layout.World); follows {
		v.camera.Center = anchor
	}
	v.camera = v.camera.Upright(w)
	if v.anchor = anchor; fresh {
		v.aim = v.camera.Center
	}
}

// viewInput pans and zooms, and returns what is left for the scene. A press on a
// panel never reaches the world, but a drag that began in the world may leave it.
func (a *App) viewInput() session.Controls {
	a.aimCamera()
	v, in := &a.view, &a.in
	over := in.over(a.layout.World)
	if v.panning = v.panning && in.Right.Held; v.panning {
		v.camera.Pan(in.Pointer.X-v.pointer.X, in.Pointer.Y-v.pointer.Y)
		v.moved = true
	}
	v.panning = v.panning || over && in.Right.Pressed
	if over && in.Wheel != 0 {
		v.camera.ZoomAt(in.Pointer, math.Pow(1.15, min(max(in.Wheel, -10), 10)))
		v.moved = true
	}
	v.pointer = in.Pointer

	grab := over && in.Left.Pressed
	v.holding = (v.holding || grab) && in.Left.Held
	if over || v.holding {
		v.aim = v.camera.ToWorld(in.Pointer)
	}
	if grab {
		a.explainGrab()
	}
	return session.Controls{
		Held: a.sceneButtons(in.Held), Pressed: a.sceneButtons(in.Pressed),
		Pointer: v.aim, Grab: grab, Holding: v.holding,
	}
}

// explainGrab says why a body will not follow the pointer.
func (a *App) explainGrab() {
	switch _, hit := scenes.Draggable(a.session.World(), a.view.aim); {
	case !hit:
	case a.session.Scene() == nil:
		a.say("A recorded run cannot be changed.")
	case a.session.Paused():
		a.say("Paused. Press P to play, and then drag.")
	}
}

func (a *App) drawWorld() {
	a.aimCamera()
	c, camera := &a.world, a.view.camera
	cell := c.Backdrop(camera)
	for track := range a.session.Tracks() {
		if w, blend := a.session.Shown(track); w != nil {
			c.World(w, camera, render.Style{Blend: blend, Scale: float32(a.layout.Scale), Ghost: track > 0, Tint: scenes.Tint})
		}
	}

	area := inset(a.layout.World, c.px(margin), c.px(10))
	row := cutTop(&area, c.px(32))
	if !a.hidePanels {
		a.drawScaleBar(&row, cell)
	}
	if scene := a.session.Scene(); scene != nil {
		a.drawLabels(scene)
		if status := scene.Status(a.session.World()); status != "" {
			r := cutLeft(&row, c.width(strong, status)+c.px(24))
			c.card(r, colorRule)
			c.centred(r, strong, status)
		}
	}
}

// drawLabels names the parts of a scene, unless the view is so far out that the names
// would run together.
func (a *App) drawLabels(scene *scenes.Scene) {
	c, camera := &a.world, a.view.camera
	if camera.Zoom < 0.7*render.Fit(scene.View, camera.View).Zoom {
		return
	}
	for _, label := range scene.Labels {
		at := camera.ToScreen(label.At)
		at.X -= float32(c.width(dim, label.Text) / 2)
		c.Text(at, label.Text, c.font(dim), dim.color)
	}
}

func (a *App) drawScaleBar(row *image.Rectangle, metres float64) {
	c := &a.world
	label, length := fmt.Sprintf("%g m", metres), int(metres*a.view.camera.Zoom+0.5)
	r := inset(cutRight(row, c.width(small, label)+length+c.px(22)), 0, c.px(5))
	c.box(r, render.Paint{Fill: render.Background})
	r = inset(r, c.px(8), 0)
	c.Rect(inset(cutRight(&r, length), 0, r.Dy()/2-c.px(1)), colorDim)
	c.text(r, small, label)
}
