package overlay

import (
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/testbed/ui"
)

func (p *Painter) joints() {
	for id := range p.World.Joints() {
		joint := p.World.Joint(id)
		a, b := joint.WorldAnchors()
		if !p.sees(p.Camera.ToScreen(a)) && !p.sees(p.Camera.ToScreen(b)) {
			continue
		}
		bodyA, bodyB := joint.Bodies()
		for i, body := range []physics.BodyID{bodyA, bodyB} {
			anchor := []geom.Pos{a, b}[i]
			if p.World.Body(body).Type() == physics.Dynamic {
				p.Segment(p.Center(body), anchor, ui.Fade(ui.Teal, 150))
			}
			p.Dot(anchor, 2, ui.Teal)
		}
		switch on, lower, upper := joint.Limit(); {
		case !on:
		case joint.Kind() == physics.RevoluteJoint:
			p.swing(a, p.World.Body(bodyB).Angle()-joint.Angle(), lower, upper, joint.Angle())
		case joint.Kind() == physics.DistanceJoint:
			p.travel(a, b.Sub(a).Unit(), lower, upper)
		default:
			p.travel(a, joint.Axis(), lower, upper)
		}
	}
}

// swing draws the arc that a hinge may turn through, with a hand at its angle.
func (p *Painter) swing(pin geom.Pos, zero, lower, upper, angle float32) {
	const sides = 16
	radius := min(max(float32(p.Camera.Zoom/p.Scale)*0.7, 8), 30)
	upper = min(upper, lower+2*math.Pi)
	way := func(angle float32) geom.Vec { return geom.RotOf(zero + angle).Apply(geom.Vec{X: 1}) }
	center := p.Camera.ToScreen(pin)
	before := center
	for i := range sides + 1 {
		at := p.towards(pin, way(lower+(upper-lower)*float32(i)/sides), radius)
		p.Line(before, at, p.points(1.25), ui.Changed)
		before = at
	}
	p.Line(before, center, p.points(1.25), ui.Changed)
	p.Line(center, p.towards(pin, way(angle), 1.25*radius), p.points(1.5), ui.Ink)
}

// travel draws how far a joint may slide, with a stop at each end.
func (p *Painter) travel(from geom.Pos, axis geom.Vec, lower, upper float32) {
	ends := [2]geom.Pos{from.Add(axis.Scale(lower)), from.Add(axis.Scale(upper))}
	p.Segment(ends[0], ends[1], ui.Changed)
	for _, end := range ends {
		p.Line(p.towards(end, axis.Left(), 7), p.towards(end, axis.Right(), 7), p.points(2), ui.Changed)
	}
}
