package draw3d

import (
	"image/color"
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render/render3d"
)

// The colors of overlays and figures, which are those of package render.
var (
	markWhite  = color.NRGBA{226, 230, 238, 255}
	markYellow = color.NRGBA{250, 222, 120, 255}
	markRed    = color.NRGBA{255, 130, 130, 255}
	markViolet = color.NRGBA{186, 160, 250, 255}
	markTeal   = color.NRGBA{96, 208, 200, 255}
	markGreen  = color.NRGBA{170, 226, 110, 255}
	markPink   = color.NRGBA{255, 150, 220, 255}
)

// pen draws marks at places in the world.
type pen struct {
	list   *render3d.List
	camera render3d.Camera
	// through is how strongly a mark shows where a solid hides it. Most marks lie inside solids or between them.
	through float32
}

// meters returns a length of the world at a place, held between two sizes that read well. Those are in
// thousandths of the view's height, so that they suit a picture of any density.
func (p pen) meters(at geom3d.Pos, length, least, most float32) float32 {
	unit := float32(float64(p.camera.View.Dy()) / 1000 / p.camera.PixelsPerMeter(p.camera.Depth(at)))
	return geom.Clamp(length, least*unit, most*unit)
}

// dot draws a disc of a width in points.
func (p pen) dot(at geom3d.Pos, width float32, ink color.NRGBA) {
	p.list.Point(at, render3d.Paint{Edge: ink, Width: width, Through: p.through})
}

func (p pen) segment(a, b geom3d.Pos, ink color.NRGBA) {
	p.list.Line(a, b, render3d.Paint{Edge: ink, Through: p.through})
}

// arrow turns its head to the eye. It draws nothing if it would be too short to show a direction.
func (p pen) arrow(from geom3d.Pos, by geom3d.Vec, ink color.NRGBA) {
	length := by.Len()
	if length <= p.meters(from, 0, 3, 3) {
		return
	}
	tip := from.Add(by)
	head := min(p.meters(tip, 0, 11, 11), length/2)
	neck := tip.Add(by.Unit().Scale(-head))
	side := by.Unit().Cross(tip.Sub(p.camera.Eye()).Unit()).Unit().Scale(head / 2.5)
	p.segment(from, tip, ink)
	p.segment(tip, neck.Add(side), ink)
	p.segment(tip, neck.Add(side.Neg()), ink)
}

// frame draws the twelve edges of a box.
func (p pen) frame(box geom3d.Bounds, ink color.NRGBA) {
	OutlineBox(p.list, box, render3d.Paint{Edge: ink, Through: p.through})
}

// arc draws the way that the end of a spoke goes as it turns about an axis, from one angle to another.
func (p pen) arc(center geom3d.Pos, axis, spoke geom3d.Vec, from, to float32, ink color.NRGBA) {
	const sides = 24
	end := func(side int) geom3d.Pos {
		return center.Add(geom3d.AxisAngle(axis, from+(to-from)*float32(side)/sides).Apply(spoke))
	}
	for side := range sides {
		p.segment(end(side), end(side+1), ink)
	}
}

// ring draws a circle that faces the eye.
func (p pen) ring(center geom3d.Pos, radius float32, ink color.NRGBA) {
	right, up := p.screenAxes()
	p.arc(center, right.Cross(up), right.Scale(radius), 0, 2*math.Pi, ink)
}

// screenAxes returns the directions of the world that point right and up on the screen.
func (p pen) screenAxes() (right, up geom3d.Vec) {
	right = geom3d.AxisAngle(geom3d.Vec{Y: 1}, float32(p.camera.Yaw)).Apply(geom3d.Vec{X: 1})
	return right, p.camera.Eye().Sub(p.camera.Target).Unit().Cross(right)
}
