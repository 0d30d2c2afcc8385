package kit3d

import (
	"image"
	"image/color"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render/render3d"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/role"
)

// View is what a scene shows at first, and from where. With a [CameraBody], it shows as much about that.
type View struct {
	Bounds geom3d.Bounds
	// Yaw is the angle by which the eye has gone round from the +z side towards +x, and Pitch the
	// angle by which it is above the scene.
	Yaw, Pitch float32
}

// Label is a name that is shown centered above a place.
type Label struct {
	At   geom3d.Pos
	Text string
}

// Camera returns the camera that a scene without a [CameraBody] opens with in a pane.
func (f *Form) Camera(pane image.Rectangle) render3d.Camera { return f.View.camera(pane) }

func (v View) camera(pane image.Rectangle) render3d.Camera {
	camera := render3d.Camera{Yaw: float64(v.Yaw), Pitch: float64(v.Pitch), View: pane}
	camera.Fit(v.Bounds)
	return camera
}

// ColorOf returns the color that the scene gives a shape from its user data, if it gives one.
// A nil form, which is that of a world from a file, gives the colors of the roles.
func (f *Form) ColorOf(userData uint64) (color.NRGBA, bool) {
	if f != nil && f.Tint != nil {
		return f.Tint(userData)
	}
	return role.Tint(userData)
}

// Decorate adds what a scene shows besides its shapes and labels: its foreground, and the flash
// of an explosion. A nil form adds nothing.
func (f *Form) Decorate(l *render3d.List, w *physics3d.World) {
	if f == nil {
		return
	}
	if f.Foreground != nil {
		f.Foreground(l, w)
	}
	f.flash(l, w)
}

// flash draws the last explosion, for a moment.
func (f *Form) flash(l *render3d.List, w *physics3d.World) {
	const lasts = 18 // steps
	center, steps, found := LastBlast(w)
	age := float32(float32(steps) / lasts)
	if !found || age >= 1 {
		return
	}
	radius := f.ToySize() * geom.Sqrt(age)
	pose := Upright(center)
	fire := art.Faded(color.NRGBA{255, 170, 80, 170}, 1-age)
	core := art.Faded(color.NRGBA{255, 248, 226, 240}, 1-age)
	l.Shape(geom3d.Sphere{Radius: 3.5 * radius}, pose, render3d.Paint{Fill: fire}, 0)
	l.Shape(geom3d.Sphere{Radius: 2.4 * radius * (1 - age)}, pose, render3d.Paint{Fill: core}, 0)
}
