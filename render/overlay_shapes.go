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

func (p overlayPainter) outline(id physics.ShapeID, paint Paint) {
	const blendMargin = 1 // m that a shape may be drawn from where it is
	shape := p.world.Shape(id)
	if !shape.Valid() || !shape.Bounds().Grow(blendMargin).Overlaps(p.camera.Visible()) {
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

// colliders darkens the inside of each shape, so that its edge shows on art of any colour.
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
		shape := p.world.Shape(id)
		body := p.world.Body(shape.Body())
		if body.Enabled() {
			p.outline(id, Paint{Fill: withAlpha(Background, 150), Edge: colliderColor(body, shape), Width: p.pixels(1.5)})
		}
	}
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
