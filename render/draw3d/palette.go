package draw3d

import (
	"image/color"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d"
)

// payloadColors tell the payloads of voxels apart, where a style does not say how they look.
var payloadColors = [...]color.NRGBA{markWhite, markYellow, markTeal, markRed, markViolet, markGreen, markPink}

// shape adds a shape in a paint, with the colors of its materials or payloads.
func (s *Style) shape(l *render3d.List, w *physics3d.World, id physics3d.ShapeID, paint render3d.Paint) {
	shape := w.Shape(id)
	body := w.Body(shape.Body())
	geometry := shape.Geometry()
	_, isGrid := geometry.(geom3d.Voxels)
	palette := func(material int) color.NRGBA {
		if s.Palette != nil {
			if ink, ok := s.Palette(shape.UserData(), material); ok {
				return dimmedIfAsleep(ink, body)
			}
		}
		if !isGrid {
			return paint.Fill
		}
		return render.Mix(paint.Fill, payloadColors[(material-1)%len(payloadColors)], 0.45)
	}
	l.ColoredShape(geometry, s.Blend.Pose(w, shape.Body()), paint, palette, shapePickID(id))
}

func dimmedIfAsleep(ink color.NRGBA, body physics3d.Body) color.NRGBA {
	if body.Type() == physics3d.Dynamic && !body.Awake() {
		return withAlpha(render.Mix(ink, sleeping, 0.35), ink.A)
	}
	return ink
}
