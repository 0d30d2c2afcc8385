package draw3d

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/internal/islands"
	"github.com/retrace/retrace/render/render3d"
)

// WorldAnchors returns where to draw a joint's two ends.
func (b Blend) WorldAnchors(w *physics3d.World, id physics3d.JointID) (anchorA, anchorB geom3d.Pos) {
	joint := w.Joint(id)
	bodyA, bodyB := joint.Bodies()
	anchorA, anchorB = joint.WorldAnchors()
	return b.Point(w, bodyA, anchorA), b.Point(w, bodyB, anchorB)
}

// links draws each joint that holds two places together, as a line between them, or as a dot if they are one.
func links(l *render3d.List, w *physics3d.World, s Style) {
	const coincident = 0.02 // m
	line := render3d.Paint{Edge: render.Joint, Width: 1.5}
	if s.Ghost {
		line.Edge = render.Ghost
	}
	dot := render3d.Paint{Edge: line.Edge, Width: 5, MaxWorldWidth: 0.2}
	for id := range w.Joints() {
		a, b := s.Blend.WorldAnchors(w, id)
		switch w.Joint(id).Kind() {
		case physics3d.FilterJoint, physics3d.GearJoint, physics3d.ParallelJoint, physics3d.MotorJoint:
			continue
		case physics3d.PulleyJoint:
			groundA, groundB := w.Joint(id).Grounds()
			l.Line(a, groundA, line)
			l.Line(groundA, groundB, line)
			l.Line(groundB, b, line)
		default:
			if b.Sub(a).Len() < coincident {
				l.Point(a, dot)
				continue
			}
			l.Line(a, b, line)
		}
		l.Point(a, dot)
		l.Point(b, dot)
	}
}

func (p overlayPainter) joinByJoints(sets *islands.Sets) {
	for id := range p.world.Joints() {
		joint := p.world.Joint(id)
		if joint.Kind() != physics3d.FilterJoint {
			a, b := joint.Bodies()
			sets.Join(a.Index(), b.Index())
		}
	}
}

func (p overlayPainter) joints() {
	for id := range p.world.Joints() {
		joint := p.world.Joint(id)
		anchorA, anchorB := p.blend.WorldAnchors(p.world, id)
		bodyA, bodyB := joint.Bodies()
		p.anchor(bodyA, anchorA)
		p.anchor(bodyB, anchorB)
		if limited, angle := joint.ConeLimit(); limited {
			p.cone(joint, anchorA, angle)
		}
		limited, lower, upper := joint.Limit()
		if !limited {
			continue
		}
		switch joint.Kind() {
		case physics3d.RevoluteJoint, physics3d.SphericalJoint:
			p.angleLimits(joint, anchorA, lower, upper)
		case physics3d.DistanceJoint:
			p.travelLimits(anchorA, anchorB.Sub(anchorA).Unit(), lower, upper)
		case physics3d.PrismaticJoint, physics3d.WheelJoint:
			p.travelLimits(anchorA, joint.Axis(), lower, upper)
		}
	}
}

// anchor draws a joint's anchor, with a line to its body if that is dynamic.
func (p overlayPainter) anchor(body physics3d.BodyID, at geom3d.Pos) {
	if p.world.Body(body).Type() == physics3d.Dynamic {
		p.segment(p.centerOf(body), at, withAlpha(markTeal, 150))
	}
	p.dot(at, 5, markTeal)
}

// angleLimits draws the arc that a joint may turn through about its axis, with a hand at its angle.
func (p pen) angleLimits(joint physics3d.Joint, pivot geom3d.Pos, lower, upper float32) {
	axis := joint.Axis()
	zero, _ := axis.Tangents()
	zero = zero.Scale(p.meters(pivot, 0.5, 14, 50))
	spoke := func(angle float32) geom3d.Vec { return geom3d.AxisAngle(axis, angle).Apply(zero) }
	upper = min(upper, lower+2*math.Pi)
	p.arc(pivot, axis, zero, lower, upper, markYellow)
	p.segment(pivot, pivot.Add(spoke(lower)), markYellow)
	p.segment(pivot, pivot.Add(spoke(upper)), markYellow)
	p.segment(pivot, pivot.Add(spoke(joint.Angle()).Scale(1.25)), markWhite)
}

// cone draws the directions that a spherical joint's axis may swing to, with a hand along that axis on body B.
func (p pen) cone(joint physics3d.Joint, apex geom3d.Pos, angle float32) {
	const ribs = 4
	length := p.meters(apex, 0.5, 14, 50)
	axis := joint.Axis()
	across, _ := axis.Tangents()
	slant := geom3d.AxisAngle(across, angle).Apply(axis).Scale(length)
	p.arc(apex, axis, slant, 0, 2*math.Pi, markViolet)
	for rib := range ribs {
		p.segment(apex, apex.Add(geom3d.AxisAngle(axis, 2*math.Pi*float32(rib)/ribs).Apply(slant)), markViolet)
	}
	frameA, frameB := joint.WorldFrames()
	p.segment(apex, apex.Add(frameB.Apply(frameA.Undo(axis)).Scale(1.25*length)), markWhite)
}

// travelLimits draws how far a joint may slide, with a stop at each end.
func (p pen) travelLimits(from geom3d.Pos, axis geom3d.Vec, lower, upper float32) {
	start, end := from.Add(axis.Scale(lower)), from.Add(axis.Scale(upper))
	p.segment(start, end, markYellow)
	p.dot(start, 6, markYellow)
	p.dot(end, 6, markYellow)
}
