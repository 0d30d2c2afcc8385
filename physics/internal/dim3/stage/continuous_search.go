package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// This file finds a body's first impact. It judges each shape by its own motion, as the target sees that: a
// log that rolls turns far, but none of its parts moves much. It writes nothing.

// path is the steady motion of a center of mass through a step, or through what is left of one.
type path struct {
	start       geom3d.Pose
	translation geom3d.Vec
	turn        geom3d.Vec // its axis times its angle
	angle       float32
}

func newPath(start geom3d.Pose, translation, turn geom3d.Vec) path {
	return path{start: start, translation: translation, turn: turn, angle: turn.Len()}
}

// at returns the pose at a fraction of the path.
func (p *path) at(fraction float32) geom3d.Pose {
	return geom3d.Pose{
		Position: p.start.Position.Add(p.translation.Scale(fraction)),
		Rotation: rotationBy(p.turn.Scale(fraction)).Mul(p.start.Rotation),
	}
}

// poseIn returns a pose in the frame of another.
func poseIn(frame, pose geom3d.Pose) collide.Transform {
	return collide.Transform{Position: frame.ToLocal(pose.Position), Rotation: frame.Rotation.Inverse().Mul(pose.Rotation)}
}

// seenFrom returns the path as a body on another sees it, between two fractions. So a target that is coming closer
// cannot pass over the body. If that turns, the sweep is exact only at its ends.
func (p *path) seenFrom(observer *path, from, to float32) collide.Sweep {
	if observer.angle == 0 {
		rotation := observer.start.Rotation
		return collide.Sweep{
			Start:       poseIn(observer.start, p.start),
			Translation: rotation.Undo(p.translation.Sub(observer.translation)),
			Turn:        rotation.Undo(p.turn),
		}
	}
	start, end := poseIn(observer.at(from), p.at(from)), poseIn(observer.at(to), p.at(to))
	return collide.Sweep{Start: start, Translation: end.Position.Sub(start.Position), Turn: end.Rotation.Mul(start.Rotation.Inverse()).RotationVector()}
}

// partsFor returns into how many parts the path should be cut for [path.seenFrom].
func (p *path) partsFor(observer *path) int {
	const observerPartsPerRadian, maxParts = 10, 64
	if observer.angle == 0 {
		return 1
	}
	return 1 + int(geom.Clamp(float32(observerPartsPerRadian*observer.angle)+p.angle, 0, maxParts-1))
}

// impact is where one of a body's shapes strikes a target shape.
type impact struct {
	shape, target int32
	fraction      float32           // of the path; 1 if there is no impact
	normal        geom3d.Vec        // out of the target, as that stands at the step's end
	pose          collide.Transform // of the body, in the frame of the target's
}

// precedes orders impacts by time, and then by their targets' slots.
func (a *impact) precedes(b *impact) bool {
	return a.fraction < b.fraction || a.fraction == b.fraction && a.target < b.target
}

// targetClass says which shapes a search is among.
type targetClass uint8

const (
	staticShapes targetClass = 1 << iota
	kinematicSurfaces
	otherShapes // all the rest, but for those of bullets

	barriers = staticShapes | kinematicSurfaces
)

// search is the search along a body's path for its first impact.
type search struct {
	cc   *Continuous
	body int32
	path path

	everyShape bool // the slow ones are swept too
	onward     bool // the path begins at the step's end, so the targets stand still

	overlap  float32 // the body's deepest
	measured bool    // the overlap is, which is seldom needed
	first    impact
}

// searchOf returns the search along a body's deltas.
func (cc *Continuous) searchOf(body int32) search {
	return search{cc: cc, body: body, path: cc.pathOf(body), everyShape: cc.sunk.Has(body)}
}

// freeWay returns the part of a translation that a body can add to its deltas before it strikes a barrier.
func (cc *Continuous) freeWay(body int32, translation geom3d.Vec) geom3d.Vec {
	s := search{cc: cc, body: body, path: path{start: cc.endPose(body), translation: translation}, everyShape: true, onward: true}
	return translation.Scale(s.firstImpact(barriers).fraction)
}

// boundsAlong returns a box around a sphere that moves from a place.
func boundsAlong(from geom3d.Pos, by geom3d.Vec, radius float32) geom3d.Bounds {
	half := by.Scale(0.5)
	reach := geom3d.Vec{X: geom.Abs(half.X) + radius, Y: geom.Abs(half.Y) + radius, Z: geom.Abs(half.Z) + radius}
	return geom3d.Bounds{Min: from.Add(half.Sub(reach)), Max: from.Add(half.Add(reach))}
}

// firstImpact sweeps each shape along the whole path, so the order of finding the targets cannot matter.
func (s *search) firstImpact(targets targetClass) impact {
	cc := s.cc
	s.first = impact{fraction: 1}
	inWorld := collide.Sweep{Start: collide.Transform{Rotation: s.path.start.Rotation}, Translation: s.path.translation, Turn: s.path.turn}
	for shape := range cc.shapes.Of(s.body) {
		collider := cc.shapes.Collider(shape)
		motion := collider.MotionIn(&inWorld, s.path.angle)
		if targets == staticShapes && s.isSlow(collider, &motion) {
			continue
		}
		swept := boundsAlong(s.path.start.Position.Add(motion.Start), motion.Shift, motion.Radius)
		cc.eachTarget(targets, swept, func(target int32) {
			if cc.areSolid(target, shape) {
				s.tryTarget(shape, target)
			}
		})
	}
	return s.first
}

func (s *search) isSlow(collider *collide.Shape, motion *collide.Motion) bool {
	return !s.everyShape && motion.Travel <= safeTravel(collider.Inradius)
}

// tryTarget makes the impact of a shape on a target the first, if there is one and it precedes that.
func (s *search) tryTarget(shape, target int32) {
	carrier := path{start: s.cc.endPose(s.cc.state.Shapes.At(target).Body)}
	if !s.onward {
		carrier = s.cc.targetPath(target)
	}
	hit := s.impactOn(shape, target, &carrier)
	if hit.fraction < 1 && hit.precedes(&s.first) && s.cc.contacts.holdsUp(target, shape, hit.normal.Y) {
		s.first = hit
	}
}

// impactOn returns the impact of a shape on a target whose body is on a path.
func (s *search) impactOn(shape, target int32, carrier *path) impact {
	still, collider := s.cc.shapes.Collider(target), s.cc.shapes.Collider(shape)
	const justUnderOne = 1 - 0x1p-24
	parts := s.path.partsFor(carrier)
	for part := range parts {
		from, to := float32(part)/float32(parts), float32(part+1)/float32(parts)
		sweep := s.path.seenFrom(carrier, from, to)
		if motion := collider.MotionIn(&sweep, sweep.Turn.Len()); parts == 1 && s.isSlow(collider, &motion) {
			break
		}
		fraction, normal := collide.TimeOfImpact(still, collider, sweep, s.deepestOverlap())
		if fraction < 1 {
			return impact{
				shape: shape, target: target, fraction: min(from+float32(fraction*(to-from)), justUnderOne),
				normal: carrier.at(1).Rotation.Apply(normal), pose: sweep.At(fraction),
			}
		}
	}
	return impact{fraction: 1}
}

// targetPath returns the path of a target's body. Only a surface is seen to turn. Any other shape has its last rotation
// all along, which suits a wheel that spins far in a step.
func (cc *Continuous) targetPath(target int32) path {
	body := cc.state.Shapes.At(target).Body
	if !cc.bodies.isAwake(body) || cc.broadPhase.kinematicSurfaces.Has(target) {
		return cc.pathOf(body)
	}
	start := geom3d.Pose{Position: cc.bodies.Center(body), Rotation: cc.endPose(body).Rotation}
	return path{start: start, translation: cc.env.DeltaPositions[body].Linear}
}

// deepestOverlap returns how deep the body was in the shapes that it touches, when their manifolds were made.
func (s *search) deepestOverlap() float32 {
	if s.measured {
		return s.overlap
	}
	s.measured = true
	s.cc.queries.EachTouch(s.body, func(c *state.Contact) {
		normalInB := c.RelativeRotation.Undo(c.Normal)
		ofCenter := c.RelativePosition.Dot(c.Normal) - s.cc.state.Shapes.At(c.ShapeB).Radius
		for _, point := range c.Points[:c.Count] {
			s.overlap = max(s.overlap, point.Plane-(ofCenter+point.Local.Dot(normalInB)))
		}
	})
	return s.overlap
}

// eachTarget visits, in no fixed order, the shapes of some classes that may be in some bounds during the step.
func (cc *Continuous) eachTarget(targets targetClass, bounds geom3d.Bounds, visit func(target int32)) {
	overlaps := func(target int32, bounds geom3d.Bounds) bool {
		return cc.state.Shapes.At(target).FatAABB.Overlaps(bounds)
	}
	if targets&staticShapes != 0 {
		cc.broadPhase.static.Query(bounds, func(target int32) {
			if overlaps(target, bounds) {
				visit(target)
			}
		})
	}
	surfaces := &cc.broadPhase.kinematicSurfaces
	if targets&kinematicSurfaces != 0 && surfaces.Len() > 0 {
		cc.eachSurfaceIn(bounds.Grow(float64(cc.surfaceTravel)), visit)
	}
	if targets&otherShapes != 0 {
		reach := bounds.Grow(float64(cc.bodyTravel))
		cc.broadPhase.moving.Query(reach, func(target int32) {
			if overlaps(target, reach) && !surfaces.Has(target) && !cc.state.Bodies.At(cc.state.Shapes.At(target).Body).IsBullet() {
				visit(target)
			}
		})
	}
}

// areSolid reports whether two shapes are solid to each other.
func (cc *Continuous) areSolid(a, b int32) bool {
	shapeA, shapeB := cc.state.Shapes.At(a), cc.state.Shapes.At(b)
	if shapeA.Sensor || shapeB.Sensor {
		return false
	}
	return cc.state.ShouldCollide(shapeA, shapeB) && !cc.joints.forbidsContact(shapeA.Body, shapeB.Body) && !cc.state.EitherOwnsTheOther(a, b)
}

// closestAtEnd returns where a target, as it stands at the step's end, is closest to a shape whose body is at a pose,
// if that is within a distance. The hit's normal is in the world's axes.
func (cc *Continuous) closestAtEnd(target, shape int32, pose geom3d.Pose, within float32) (collide.Hit, bool) {
	frame := cc.endPose(cc.state.Shapes.At(target).Body)
	hit, found := cc.shapes.Collider(target).ClosestTo(cc.shapes.Collider(shape), poseIn(frame, pose), within)
	hit.Normal = frame.Rotation.Apply(hit.Normal)
	return hit, found
}
