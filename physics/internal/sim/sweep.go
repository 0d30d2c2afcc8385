package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/collide"
	"github.com/retrace/retrace/physics/internal/limit"
	"github.com/retrace/retrace/physics/internal/tree"
)

// isFast reports whether a body has moved so far in this step that contacts alone
// could let it through something.
func (s *Sim) isFast(body int32) bool {
	shift, extent := &s.env.Shifts[body], &s.extents[body]
	spare := float32(0.5*extent.thinnest) + limit.Slop - float32(geom.Abs(shift.Angle)*extent.core)
	return spare < 0 || shift.By.Dot(shift.By) > spare*spare
}

// sweep cuts a body's shift short where it first strikes a static shape.
func (s *Sim) sweep(body int32) { s.sweepThrough(s.broad.static, body, 0) }

// sweepBullet first does so for the bodies that are not bullets, which have moved by up
// to a distance.
func (s *Sim) sweepBullet(body int32, moved float32) {
	s.sweepThrough(s.broad.moving, body, moved)
	s.sweep(body)
}

// shiftOf returns how far a body has moved in this step.
func (s *Sim) shiftOf(body int32) geom.Vec {
	if !s.awake.Has(body) {
		return geom.Vec{}
	}
	return s.env.Shifts[body].By
}

// sweepThrough sweeps in each target's own motion, so that one that is coming closer
// cannot pass over the body. Where they meet, the target carries the body on.
func (s *Sim) sweepThrough(targets *tree.Tree, body int32, moved float32) {
	frame, shift := &s.env.Frames[body], &s.env.Shifts[body]
	end := frame.Center.Add(shift.By)
	path := geom.Bounds{Min: frame.Center, Max: frame.Center}.Union(geom.Bounds{Min: end, Max: end}).Grow(float64(s.extents[body].outer + moved))

	// Each shape is swept for the whole step, so the order of finding them cannot matter.
	first := Hit{Fraction: 1}
	targets.Query(path, func(target int32) {
		still := &s.Shapes[target]
		if still.Sensor || s.Bodies[still.Body].IsBullet() || !still.Fat.Overlaps(path) {
			return
		}
		carried := s.shiftOf(still.Body)
		from, rotation := s.poseIn(target, geom.Pose{Position: frame.Center.Add(carried), Rotation: frame.Rotation})
		motion := collide.Sweep{From: from, By: rotation.Undo(shift.By.Sub(carried)), Angle: shift.Angle}
		for i := range s.shapesOf.Of(body) {
			if shape := &s.Shapes[i]; shape.Sensor || !s.MayTouch(shape, still) || s.jointForbids(body, still.Body) {
				continue
			}
			hit := Hit{Shape: target, Fraction: collide.Impact(&s.hulls[target], &s.hulls[i], motion)}
			if hit.Before(&first) && (!still.OneWay || s.stopsSweep(target, i, motion.At(hit.Fraction), rotation)) {
				first = hit
			}
		}
	})
	if first.Fraction < 1 {
		shift.By = s.shiftOf(s.Shapes[first.Shape].Body).Lerp(shift.By, first.Fraction)
		shift.Angle = float32(shift.Angle * first.Fraction)
		s.env.Turns[body].By = geom.RotOf(shift.Angle)
	}
}
