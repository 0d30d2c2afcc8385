package render

import (
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// Outline draws over one shape of w in a paint, to pick it out. A segment is drawn a few
// pixels wide, and a stale id draws nothing. Of the style, it uses the blend and the scale.
func (l *List) Outline(w *physics.World, c Camera, s Style, id physics.ShapeID, paint Paint) {
	overlayPainter{pen: newPen(l, c, s), world: w, blend: s.Blend}.outline(id, paint)
}

// mayShow reports whether a shape is in view, or near enough to be drawn there.
func (p overlayPainter) mayShow(shape physics.Shape) bool {
	const blendMargin = 1 // m, by which a blended shape may be drawn away from its bounds
	return shape.Bounds().Grow(blendMargin).Overlaps(p.camera.Visible())
}

func (p overlayPainter) outline(id physics.ShapeID, paint Paint) {
	shape := p.world.Shape(id)
	if !shape.Valid() || !p.mayShow(shape) {
		return
	}
	pose := p.blend.Pose(p.world, shape.Body())
	core := shape.Geometry()
	var corners [geom.MaxVertices]Point
	for i, local := range core.Points[:core.Count] {
		corners[i] = p.camera.ToScreen(pose.ToWorld(local))
	}
	radius := core.Radius * float32(p.camera.Zoom)
	if core.Count < 3 {
		radius = max(radius, p.pixels(2))
	}
	p.list.Shape(corners[:core.Count], radius, paint)
}

func (p overlayPainter) bounds() {
	for id := range p.world.Shapes() {
		p.frame(p.world.Shape(id).Bounds(), withAlpha(markViolet, 170))
	}
}

// colliders darkens the inside of each shape, so that its edge shows on art of any color.
func (p overlayPainter) colliders() {
	for id := range p.world.Volumes() {
		volume := p.world.Volume(id)
		box := volume.Bounds()
		p.frame(box, markTeal)
		p.segment(geom.Pos{X: box.Min.X, Y: volume.Surface()}, geom.Pos{X: box.Max.X, Y: volume.Surface()}, markTeal)
	}
	radius := p.world.ParticleRadius() * float32(p.camera.Zoom)
	for id := range p.world.Particles() {
		at := p.blend.Particle(p.world, id)
		if p.sees(at) {
			p.circle(at, radius, withAlpha(markWhite, 150))
		}
	}
	for id := range p.world.Shapes() {
		p.collider(id)
	}
}

func (p overlayPainter) collider(id physics.ShapeID) {
	shape := p.world.Shape(id)
	body := p.world.Body(shape.Body())
	if !body.Enabled() || !p.mayShow(shape) {
		return
	}
	shade := withAlpha(Background, 150)
	ink := colliderColor(body, shape)
	core := shape.Geometry()
	if core.Count != 2 || core.Radius > 0 {
		p.outline(id, Paint{Fill: shade, Edge: ink, Width: p.pixels(1.5)})
		return
	}
	// A segment has no inside, so its line lies on a darkened strip.
	pose := p.blend.Pose(p.world, shape.Body())
	from := p.camera.ToScreen(pose.ToWorld(core.Points[0]))
	to := p.camera.ToScreen(pose.ToWorld(core.Points[1]))
	p.list.Line(from, to, p.pixels(5), shade)
	p.list.Line(from, to, p.pixels(2), ink)
}

func colliderColor(body physics.Body, shape physics.Shape) color.NRGBA {
	switch {
	case shape.Sensor():
		return Sensor
	case shape.OneWay():
		return OneWay
	case body.Type() == physics.Static:
		return markWhite
	case body.Type() == physics.Kinematic:
		return Kinematic
	}
	return Dynamic
}
