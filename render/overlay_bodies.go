package render

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// centerOf returns where a body's center of mass is drawn.
func (p overlayPainter) centerOf(id physics.BodyID) geom.Pos {
	return p.blend.Pose(p.world, id).ToWorld(p.world.Body(id).MassData().Center)
}

// movableBodies visits the bodies in view that can move, each with its center.
func (p overlayPainter) movableBodies(yield func(physics.Body, geom.Pos) bool) {
	for id := range p.world.Bodies() {
		body := p.world.Body(id)
		if body.Type() == physics.Static || !body.Enabled() {
			continue
		}
		center := p.centerOf(id)
		if p.sees(center) && !yield(body, center) {
			return
		}
	}
}

func (p overlayPainter) centers() {
	length := p.clampedPoints(0.35, 3, 16)
	for body, center := range p.movableBodies {
		if body.Type() != physics.Dynamic {
			continue
		}
		xAxis := body.Pose().Rotation.Apply(geom.Vec{X: 1})
		origin := p.camera.ToScreen(center)
		p.list.Line(origin, p.towards(center, xAxis, length), p.pixels(thinLine), markYellow)
		p.list.Line(origin, p.towards(center, xAxis.Left(), length), p.pixels(thinLine), markTeal)
		p.dot(center, min(length/4, 2.5), markWhite)
	}
}

func (p overlayPainter) velocities() {
	const ahead = 0.25 // s
	for body, center := range p.movableBodies {
		p.arrow(p.camera.ToScreen(center), p.camera.ToScreen(center.Add(body.Velocity().Scale(ahead))), markYellow)
	}
}

func (p overlayPainter) sleep() {
	half := p.pixels(p.clampedPoints(0.18, 1.5, 5))
	letterZ := [4]geom.Vec{{X: -half, Y: -half}, {X: half, Y: -half}, {X: -half, Y: half}, {X: half, Y: half}}
	for body, center := range p.movableBodies {
		switch {
		case !body.Awake():
			at := p.camera.ToScreen(center)
			for i := range 3 {
				p.list.Line(at.add(letterZ[i]), at.add(letterZ[i+1]), p.pixels(1.1), markWhite)
			}
		case body.NoSleep():
			p.circle(center, p.pixels(5), markYellow)
		}
	}
}
