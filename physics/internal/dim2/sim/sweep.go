package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/tree"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// A fast body's shift is cut short where it first strikes a shape. It keeps its velocity, so the
// next step makes a contact there, and the solver deals with the impact.

// isFast reports whether a body has moved so far in this step that contacts alone
// could let it through something.
func (s *Sim) isFast(body int32) bool {
	shift, extent := &s.env.DeltaPositions[body], &s.extents[body]
	spare := float32(0.5*extent.thinnest) + tuning.LinearSlop - float32(geom.Abs(shift.Angular)*extent.core)
	return spare < 0 || shift.Linear.Dot(shift.Linear) > spare*spare
}

// shiftOf returns how far a body has moved in this step. One that was woken after the solver ran
// has not moved.
func (s *Sim) shiftOf(body int32) geom.Vec {
	if !s.Bodies[body].Moved {
		return geom.Vec{}
	}
	return s.env.DeltaPositions[body].Linear
}

// path is a body's steady motion through a step, or through what is left of one.
type path struct {
	body  int32
	from  geom.Pose // of its center of mass
	by    geom.Vec
	angle float32
}

func (s *Sim) pathOf(body int32) path {
	frame, shift := &s.env.SolverBodies[body], &s.env.DeltaPositions[body]
	return path{body, geom.Pose{Position: frame.Center, Rotation: frame.Rotation}, shift.Linear, shift.Angular}
}

// endOf returns the pose of a body's center of mass after its shift.
func (s *Sim) endOf(body int32) geom.Pose {
	frame := &s.env.SolverBodies[body]
	return geom.Pose{Position: frame.Center.Add(s.env.DeltaPositions[body].Linear), Rotation: s.env.DeltaRotations[body].Rotation.Add(frame.Rotation)}
}

// sweepIn returns a path as a target sees it, and the target's rotation. It follows the target's own
// motion, so that one that is coming closer cannot pass over the body.
func (s *Sim) sweepIn(target int32, p path) (collide.Sweep, geom.Rot) {
	carried := s.shiftOf(s.Shapes[target].Body)
	from, rotation := s.poseIn(target, geom.Pose{Position: p.from.Position.Add(carried), Rotation: p.from.Rotation})
	return collide.Sweep{Start: from, Translation: rotation.Undo(p.by.Sub(carried)), Angle: p.angle}, rotation
}

// impact is where one of a body's shapes strikes a target.
type impact struct {
	shape, target int32
	fraction      float32 // of the path; 1 if there is no impact
}

// precedes orders impacts by time, and then by their targets' slots.
func (a impact) precedes(b impact) bool {
	return a.fraction < b.fraction || a.fraction == b.fraction && a.target < b.target
}

// firstImpact sweeps a path against the shapes of a tree, which have moved by up to a distance.
func (s *Sim) firstImpact(p path, targets *tree.Tree, moved float32) impact {
	start, end := p.from.Position, p.from.Position.Add(p.by)
	swept := geom.Bounds{Min: start, Max: start}.Union(geom.Bounds{Min: end, Max: end}).Grow(float64(s.extents[p.body].outer + moved))

	// Each shape is swept along the whole path, so the order of finding them cannot matter.
	first := impact{fraction: 1}
	sunk, measured := float32(0), false
	targets.Query(swept, func(target int32) {
		still := &s.Shapes[target]
		if still.Sensor || s.Bodies[still.Body].IsBullet() || !still.FatAABB.Overlaps(swept) {
			return
		}
		if !measured {
			sunk, measured = s.deepestOverlap(p.body), true
		}
		motion, rotation := s.sweepIn(target, p)
		for i := range s.shapesOf.Of(p.body) {
			if !s.blocks(target, i) {
				continue
			}
			hit := impact{i, target, collide.TimeOfImpact(&s.hulls[target], &s.hulls[i], motion, sunk)}
			if hit.precedes(first) && (!still.OneWay || s.stopsSweep(target, i, motion.At(hit.fraction), rotation)) {
				first = hit
			}
		}
	})
	return first
}

// deepestOverlap returns how deep a body was in the shapes that it touches, when their manifolds
// were made. It reads no poses, since other workers are writing those.
func (s *Sim) deepestOverlap(body int32) (depth float32) {
	for shape := range s.shapesOf.Of(body) {
		for i := range s.contactsOf.At(shape) {
			if !s.contacts.bonded.Has(i) {
				continue
			}
			c := &s.Contacts[i]
			for _, point := range c.Points[:c.Count] {
				height := c.RelativePosition.Add(c.RelativeRotation.Apply(point)).Dot(c.Normal)
				depth = max(depth, c.Plane+s.Shapes[c.ShapeB].Radius-height)
			}
		}
	}
	return depth
}

// blocks reports whether two shapes are solid to each other.
func (s *Sim) blocks(a, b int32) bool {
	p, q := &s.Shapes[a], &s.Shapes[b]
	return !p.Sensor && !q.Sensor && s.ShouldCollide(p, q) && !s.jointForbids(p.Body, q.Body)
}

// stopAt cuts a body's shift short at an impact. From there on, the target carries it.
func (s *Sim) stopAt(body int32, hit impact) {
	shift := &s.env.DeltaPositions[body]
	shift.Linear = s.shiftOf(s.Shapes[hit.target].Body).Lerp(shift.Linear, hit.fraction)
	shift.Angular = float32(shift.Angular * hit.fraction)
	s.env.DeltaRotations[body].Rotation = geom.RotOf(shift.Angular)
}

// sweepBullet stops a bullet at the bodies that are not bullets, which have moved by up to a
// distance, and then at static shapes.
func (s *Sim) sweepBullet(body int32, moved float32) {
	for _, targets := range [...]*tree.Tree{s.broad.characters, s.broad.moving} {
		if hit := s.firstImpact(s.pathOf(body), targets, moved); hit.fraction < 1 {
			s.stopAt(body, hit)
		}
	}
	s.sweep(body)
}

// sweep stops a body where it first strikes a static shape. A bullet stays there, so that its hit
// is reported at that spot. Any other body slides on for the rest of the step.
func (s *Sim) sweep(body int32) {
	whole := s.pathOf(body)
	hit := s.firstImpact(whole, s.broad.static, 0)
	if hit.fraction == 1 {
		return
	}
	hit = s.landingBefore(whole, hit)
	s.stopAt(body, hit)
	surface := s.Near(hit.target, &s.hulls[hit.shape], s.endOf(body))
	if gap := surface.Fraction; gap < -2*tuning.LinearSlop {
		return // it is being pressed in, which is no impact
	}
	if !s.Bodies[body].Bullet {
		s.slide(body, hit, surface.Normal, whole.by.Scale(1-hit.fraction))
	}
	s.takeBackFall(body, surface.Normal, whole.by.Sub(s.env.DeltaPositions[body].Linear))
}
