package draw3d

import (
	"image/color"
	"slices"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d"
)

// Style says how a world is drawn. The zero value draws its latest step in the colors of package render.
type Style struct {
	Blend Blend
	// Ghost draws only the edges of what can move, all in one color, to lie over another world.
	Ghost bool
	// Tint, if set, may choose the color of a shape from its user data. A color with no alpha hides
	// the shape, for a game that draws its own art there, and one with some makes it translucent.
	Tint func(userData uint64) (c color.NRGBA, ok bool)
	// Palette, if set, may choose the color of the voxels of a shape that have a payload, or of its triangles that have
	// a material. Without it, each payload has a hue of its own.
	Palette func(userData uint64, material int) (c color.NRGBA, ok bool)
	// SeeThrough lists a few shapes to draw faintly, such as those between the camera and the player.
	SeeThrough []physics3d.ShapeID
}

const seeThroughAlpha = 56

// World adds the shapes, the wheels, the soft bodies, the water and the joints of w to a list. Sleeping bodies are dimmed, and disabled ones
// left out. Floors have a grid. [PickedShape] and [PickedSoftBody] say what a hit on the picture is.
func World(l *render3d.List, w *physics3d.World, s Style) {
	for id := range w.Shapes() {
		shape := w.Shape(id)
		body := w.Body(shape.Body())
		paint := s.paint(body, shape)
		if slices.Contains(s.SeeThrough, id) {
			paint.Fill.A = min(paint.Fill.A, seeThroughAlpha)
		}
		if body.Enabled() && paint != (render3d.Paint{}) {
			s.shape(l, w, id, paint)
		}
	}
	wheels(l, w, s)
	softBodies(l, w, s)
	volumes(l, w, s)
	links(l, w, s)
}

// Outline draws over one shape of w in a paint, to pick it out. A stale id draws nothing. Of the
// style, it uses the blend.
func Outline(l *render3d.List, w *physics3d.World, s Style, id physics3d.ShapeID, paint render3d.Paint) {
	shape := w.Shape(id)
	if shape.Valid() {
		l.Shape(shape.Geometry(), s.Blend.Pose(w, shape.Body()), paint, 0)
	}
}

// paint returns the zero value for a shape that is not drawn.
func (s *Style) paint(body physics3d.Body, shape physics3d.Shape) render3d.Paint {
	static := body.Type() == physics3d.Static
	if s.Ghost && static { // The edges of a terrain would hide all else, and runs seldom differ in it.
		return render3d.Paint{}
	}
	if s.Ghost {
		return render3d.Paint{Edge: render.Ghost}
	}
	ink := colorOf(body, shape)
	floor := static && !shape.Sensor() && isFloor(shape)
	if floor { // It is dark, so that what stands on it stands out.
		ink = render.Mix(render.Background, ink, 0.55)
	}
	if s.Tint != nil {
		if tint, ok := s.Tint(shape.UserData()); ok {
			ink = tint
		}
	}
	switch {
	case ink.A == 0:
		return render3d.Paint{}
	case shape.Sensor():
		return render3d.Paint{Fill: withAlpha(ink, 60), Edge: withAlpha(ink, 160)}
	}
	return render3d.Paint{Fill: dimmedIfAsleep(ink, body), Grid: floor}
}

// sleeping is the color that a sleeping body fades towards.
var sleeping = color.NRGBA{84, 92, 110, 255}

func colorOf(body physics3d.Body, shape physics3d.Shape) color.NRGBA {
	switch {
	case shape.Sensor():
		return render.Sensor
	case body.Type() == physics3d.Static && shape.OneWay():
		return render.OneWay
	case body.Type() == physics3d.Static:
		return render.Static
	case body.Type() == physics3d.Kinematic:
		return render.Kinematic
	}
	return render.Dynamic
}

// isFloor reports whether a shape is wide and flat enough for a grid to help the eye.
func isFloor(shape physics3d.Shape) bool {
	const leastSide = 8 // m
	box := shape.Bounds()
	size := box.Max.Sub(box.Min)
	side := min(size.X, size.Z)
	switch shape.Geometry().(type) {
	case geom3d.Plane:
		return true
	case geom3d.Voxels:
		return false
	}
	return side >= leastSide && side > 2*size.Y
}

func withAlpha(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}
