package scenes

import (
	"cmp"
	"image"
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

// View says how a [Stage] draws a world.
type View struct {
	Scene  *Scene // nil for a world from a file
	Camera render.Camera
	Blend  render.Blend
	Scale  float32 // the display's pixels per point; 0 is 1
	Rate   string  // such as "30 Hz snapped"; "" leaves out the strip of drawn positions

	// Covered is a part of the view that the window draws over, and that hints keep out of.
	Covered image.Rectangle
}

// Stage draws worlds with their scenes' art. The zero value is ready.
type Stage struct {
	canvas    canvas
	trail     trail
	rateChart image.Rectangle
}

func (s *Stage) begin(l *render.List, w *physics.World, v View) *canvas {
	v.Scale = cmp.Or(v.Scale, 1)
	if v.Scene == nil {
		v.Scene = recognise(w)
	}
	c := &s.canvas
	c.View, c.world, c.list = v, w, l
	c.look(v.Camera)
	return c
}

// recognise returns the scene whose art suits a world from a file.
func recognise(w *physics.World) *Scene {
	if _, follows := Camera(w); follows {
		if _, ok := gameIn[platformGame](w); ok {
			return &platformer
		}
	}
	return &unknown
}

var unknown Scene

// Draw adds the backdrop, the world, and the scene's art and labels.
func (s *Stage) Draw(l *render.List, w *physics.World, v View) {
	c := s.begin(l, w, v)
	if c.Scene.scenery != nil {
		c.Scene.scenery(c)
	} else {
		l.Backdrop(c.Camera)
	}
	style := render.Style{Blend: c.Blend, Scale: c.Scale, Tint: Tint}
	if c.Scene.tint != nil {
		style.Tint = c.Scene.tint
	}
	l.World(w, c.Camera, style)
	if c.Scene.art != nil {
		c.Scene.art(c)
	}
	c.flash()
	// From far out, labels would run together.
	if c.Camera.Zoom >= 0.6*render.Fit(c.Scene.View, c.Camera.View).Zoom {
		for _, label := range c.Scene.Labels {
			c.text(label.At, label.Text, inkDim)
		}
	}
}

// flash draws the last explosion, for a moment.
func (c *canvas) flash() {
	const lasts = 18 // steps
	_, mark := stamped(c.world, stampBlast)
	age := float32(uint32(c.world.StepCount())-uint32(mark.UserData())) / lasts
	if !mark.Valid() || age >= 1 {
		return
	}
	radius, fire := c.Scene.toySize()*geom.Sqrt(age), color.NRGBA{255, 190, 96, 255}
	c.sparks(mark.Position(), 22, 4.5*radius, radius/14, faded(fire, 2*(1-age)))
	c.sparks(mark.Position(), 13, 2.8*radius, radius/9, faded(color.NRGBA{255, 128, 80, 255}, 2*(1-age)))
	c.hull(3*radius*(1-age), render.Paint{Fill: faded(fire, 0.85)}, mark.Position())
	c.hull(2.4*radius*max(0.8-age, 0), render.Paint{Fill: color.NRGBA{255, 248, 226, 255}}, mark.Position())
}

// Picture draws a world as the testbed frames it, without a window. The scene is nil
// for a world from a file.
func Picture(w *physics.World, scene *Scene, size image.Point) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	v := View{Scene: scene, Camera: Frame(w, scene, render.Blend{}, img.Rect)}
	var stage Stage
	list := render.List{Clip: img.Rect}
	stage.Draw(&list, w, v)
	stage.DrawStatus(&list, w, v)
	render.Rasterize(img, &list)
	return img
}

// Frame returns the camera that a scene opens with, on its [Camera] body if it has one.
// The scene is nil for a world from a file.
func Frame(w *physics.World, scene *Scene, blend render.Blend, area image.Rectangle) render.Camera {
	body, follows := Camera(w)
	var camera render.Camera
	switch {
	case scene != nil:
		camera = render.Fit(scene.View, area)
	case follows:
		camera = render.Fit(platformer.View, area)
	default:
		camera = render.Fit(render.Extent(w), area)
	}
	if follows {
		camera.Center = blend.Pose(w, body).Position
	}
	if scene == &platformer || scene == nil && follows {
		camera = aimLow(camera, w, blend)
	}
	return camera.Upright(w)
}
