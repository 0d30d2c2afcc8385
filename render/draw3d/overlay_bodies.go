package draw3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d"
)

// centerOf returns where a body's center of mass is drawn.
func (p overlayPainter) centerOf(id physics3d.BodyID) geom3d.Pos {
	return p.blend.Point(p.world, id, p.world.Body(id).Center())
}

// movableBodies visits the bodies that can move.
func (p overlayPainter) movableBodies(yield func(physics3d.BodyID, physics3d.Body) bool) {
	for id := range p.world.Bodies() {
		body := p.world.Body(id)
		if body.Type() != physics3d.Static && body.Enabled() && !yield(id, body) {
			return
		}
	}
}

func (p overlayPainter) centers() {
	for id, body := range p.movableBodies {
		if body.Type() != physics3d.Dynamic {
			continue
		}
		center := p.centerOf(id)
		length := p.meters(center, 0.35, 5, 28)
		rotation := p.blend.Pose(p.world, id).Rotation
		p.segment(center, center.Add(rotation.Apply(geom3d.Vec{X: length})), markYellow)
		p.segment(center, center.Add(rotation.Apply(geom3d.Vec{Y: length})), markTeal)
		p.segment(center, center.Add(rotation.Apply(geom3d.Vec{Z: length})), markPink)
		p.dot(center, 4, markWhite)
	}
}

func (p overlayPainter) velocities() {
	const ahead = 0.25 // s
	for id, body := range p.movableBodies {
		p.arrow(p.centerOf(id), body.Velocity().Scale(ahead), markYellow)
	}
}

func (p overlayPainter) sleep() {
	letterZ := [4][2]float32{{-1, 1}, {1, 1}, {-1, -1}, {1, -1}}
	right, up := p.screenAxes()
	for id, body := range p.movableBodies {
		center := p.centerOf(id)
		half := p.meters(center, 0.15, 2.5, 8)
		corner := func(i int) geom3d.Pos {
			return center.Add(right.Scale(half*letterZ[i][0]).AddScaled(up, half*letterZ[i][1]))
		}
		switch {
		case !body.Awake():
			for i := range len(letterZ) - 1 {
				p.segment(corner(i), corner(i+1), markWhite)
			}
		case body.NoSleep():
			p.ring(center, 1.5*half, markYellow)
		}
	}
}

func (p overlayPainter) bounds() {
	for id := range p.world.Shapes() {
		shape := p.world.Shape(id)
		if _, endless := shape.Geometry().(geom3d.Plane); !endless {
			p.frame(shape.Bounds(), withAlpha(markViolet, 200))
		}
	}
}

func (p overlayPainter) colliders() {
	for id := range p.world.Shapes() {
		shape := p.world.Shape(id)
		body := p.world.Body(shape.Body())
		if body.Enabled() {
			p.outline(id, render3d.Paint{Edge: render.Mix(colorOf(body, shape), markWhite, 0.6), Through: p.through})
		}
	}
	for id := range p.world.Volumes() {
		p.frame(WaterBounds(p.world.Volume(id)), markTeal)
	}
}

func (p overlayPainter) outline(id physics3d.ShapeID, paint render3d.Paint) {
	Outline(p.list, p.world, Style{Blend: p.blend}, id, paint)
}
