// Package sceneview draws a 2D world with its scene's art, status and camera into a display list.
// It only reads the world, and needs no window.
package sceneview

import (
	"cmp"
	"image"
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/scenes/platformer"
)

// View says how a [Renderer] draws a world.
type View struct {
	Scene  *kit.Scene // nil for a world from a file
	Camera render.Camera
	Blend  render.Blend
	Scale  float32 // the display's pixels per point; 0 is 1
	Rate   string  // such as "30 Hz snapped"; "" leaves out the chart of drawn positions

	// Covered is a part of the view that the window draws over, and that hints keep out of.
	Covered image.Rectangle
}

// Renderer draws worlds with their scenes' art. The zero value is ready.
type Renderer struct {
	canvas    art.Canvas
	trail     trail // for the rate chart
	rateChart image.Rectangle
}

// begin readies the canvas for a frame, and returns it with the form whose art to draw.
func (r *Renderer) begin(l *render.List, w *physics.World, v View) (*art.Canvas, *kit2d.Form) {
	c := &r.canvas
	c.World = w
	c.List = l
	c.Blend = v.Blend
	c.Scale = cmp.Or(v.Scale, 1)
	c.Covered = v.Covered
	c.SetCamera(v.Camera)
	if v.Scene == nil {
		return c, recognize(w)
	}
	return c, kit2d.FormOf(v.Scene)
}

// recognize returns the form whose art suits a world from a file.
func recognize(w *physics.World) *kit2d.Form {
	for _, scene := range allScenes {
		if form := kit2d.FormOf(scene); form != nil && form.Recognizes != nil && form.Recognizes(w) {
			return form
		}
	}
	return &unknown
}

// allScenes is kept, so that drawing a frame does not allocate the list.
var allScenes = scenes.All()

// unknown is the form of a world that no scene recognizes. It has no art.
var unknown kit2d.Form

// Draw adds the backdrop, the world, and the scene's art and labels.
func (r *Renderer) Draw(l *render.List, w *physics.World, v View) {
	c, form := r.begin(l, w, v)
	if form.Background != nil {
		form.Background(c)
	} else {
		l.Backdrop(c.Camera)
	}
	style := render.Style{Blend: c.Blend, Scale: c.Scale, Tint: role.Tint}
	if form.Tint != nil {
		style.Tint = form.Tint
	}
	l.World(w, c.Camera, style)
	if form.Foreground != nil {
		form.Foreground(c)
	}
	flash(c, form)
	// From far out, labels would run together.
	if c.Camera.Zoom >= 0.6*render.Fit(form.View, c.Camera.View).Zoom {
		for _, label := range form.Labels {
			c.Text(label.At, label.Text, art.InkDim)
		}
	}
}

// flash draws the last explosion, for a moment.
func flash(c *art.Canvas, form *kit2d.Form) {
	const lasts = 18 // steps
	center, steps, found := kit2d.LastBlast(c.World)
	age := float32(steps) / lasts
	if !found || age >= 1 {
		return
	}
	radius := form.ToySize() * geom.Sqrt(age)
	fire := color.NRGBA{255, 190, 96, 255}
	c.Sparks(center, 22, 4.5*radius, radius/14, art.Faded(fire, 2*(1-age)))
	c.Sparks(center, 13, 2.8*radius, radius/9, art.Faded(color.NRGBA{255, 128, 80, 255}, 2*(1-age)))
	c.Convex(3*radius*(1-age), render.Paint{Fill: art.Faded(fire, 0.85)}, center)
	c.Convex(2.4*radius*max(0.8-age, 0), render.Paint{Fill: color.NRGBA{255, 248, 226, 255}}, center)
}

// Picture draws a world as the testbed frames it, without a window. The scene is nil
// for a world from a file.
func Picture(w *physics.World, scene *kit.Scene, size image.Point) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	v := View{Scene: scene, Camera: Frame(w, scene, render.Blend{}, img.Rect)}
	var renderer Renderer
	list := render.List{Clip: img.Rect}
	renderer.Draw(&list, w, v)
	renderer.DrawStatus(&list, w, v)
	render.Rasterize(img, &list)
	return img
}

// Frame returns the camera that a scene opens with, on its [Camera] body if it has one.
// The scene is nil for a world from a file.
func Frame(w *physics.World, scene *kit.Scene, blend render.Blend, area image.Rectangle) render.Camera {
	body, follows := kit2d.CameraBody(w)
	if scene == nil && follows {
		// A file that has a camera body is framed as the platformer is.
		scene = &platformer.Scene
	}
	if scene == nil {
		return render.Fit(render.Extent(w), area).Upright(w)
	}
	form := kit2d.FormOf(scene)
	camera := render.Fit(form.View, area)
	if follows {
		camera.Center = blend.Pose(w, body).Position
	}
	if form.Aim != nil {
		camera = form.Aim(camera, w, blend)
	}
	return camera.Upright(w)
}
