package render

import (
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func (p overlayPainter) joints() {
	for id := range p.world.Joints() {
		joint := p.world.Joint(id)
		anchorA, anchorB := joint.WorldAnchors()
		if !p.sees(anchorA) && !p.sees(anchorB) {
			continue
		}
		bodyA, bodyB := joint.Bodies()
		p.anchor(bodyA, anchorA)
		p.anchor(bodyB, anchorB)

		limited, lower, upper := joint.Limit()
		if !limited {
			continue
		}
		switch joint.Kind() {
		case physics.RevoluteJoint:
			zero := p.world.Body(bodyB).Angle() - joint.Angle()
			p.angleLimits(anchorA, zero, lower, upper, joint.Angle())
		case physics.DistanceJoint:
			p.travelLimits(anchorA, anchorB.Sub(anchorA).Unit(), lower, upper)
		default:
			p.travelLimits(anchorA, joint.Axis(), lower, upper)
		}
	}
}

// anchor draws a joint's anchor, with a line to its body if that is dynamic.
func (p overlayPainter) anchor(body physics.BodyID, at geom.Pos) {
	if p.world.Body(body).Type() == physics.Dynamic {
		p.segment(p.centerOf(body), at, withAlpha(markTeal, 150))
	}
	p.dot(at, 2, markTeal)
}

// angleLimits draws the arc that a revolute joint may turn through, with a hand at its
// angle. The joint's angles count from zero, which is given as an angle in the world.
func (p pen) angleLimits(pivot geom.Pos, zero, lower, upper, angle float32) {
	const sides = 16
	radius := p.clampedPoints(0.7, 8, 30)
	upper = min(upper, lower+2*math.Pi)
	direction := func(angle float32) geom.Vec { return geom.RotOf(zero + angle).Apply(geom.Vec{X: 1}) }
	center := p.camera.ToScreen(pivot)
	before := center
	for i := range sides + 1 {
		at := p.towards(pivot, direction(lower+(upper-lower)*float32(i)/sides), radius)
		p.list.Line(before, at, p.pixels(thinLine), markYellow)
		before = at
	}
	p.list.Line(before, center, p.pixels(thinLine), markYellow)
	p.list.Line(center, p.towards(pivot, direction(angle), 1.25*radius), p.pixels(1.5), markWhite)
}

// travelLimits draws how far a joint may slide, with a stop at each end.
func (p pen) travelLimits(from geom.Pos, axis geom.Vec, lower, upper float32) {
	ends := [2]geom.Pos{from.Add(axis.Scale(lower)), from.Add(axis.Scale(upper))}
	p.segment(ends[0], ends[1], markYellow)
	for _, end := range ends {
		p.list.Line(p.towards(end, axis.Left(), 7), p.towards(end, axis.Right(), 7), p.pixels(2), markYellow)
	}
}
