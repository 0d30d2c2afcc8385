package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/collide"
	"github.com/retrace/retrace/physics/internal/limit"
)

// isFast reports whether a body has moved so far in this step that contacts alone
// could let it through something.
func (s *Sim) isFast(body int32) bool {
	shift, extent := &s.env.Shifts[body], &s.extents[body]
	spare := float32(0.5*extent.thinnest) + limit.Slop - float32(geom.Abs(shift.Angle)*extent.core)
	return spare < 0 || shift.By.Dot(shift.By) > spare*spare
}

// sweep cuts a body's shift short where it first strikes a static shape. A bullet
// also stops at any body that is not a bullet.
func (s *Sim) sweep(body int32) {
	frame, shift := &s.env.Frames[body], &s.env.Shifts[body]
	reach := s.extents[body].outer
	end := frame.Center.Add(shift.By)
	path := geom.Bounds{Min: frame.Center, Max: frame.Center}.Union(geom.Bounds{Min: end, Max: end}).Grow(float64(reach))

	// Each shape is swept for the whole step, so the order of finding them cannot matter.
	fraction := float32(1)
	strike := func(target int32) {
		still := &s.Shapes[target]
		if other := &s.Bodies[still.Body]; still.Sensor || other.Bullet && other.Mass > 0 || !still.Fat.Overlaps(path) {
			return
		}
		back := s.env.Frames[still.Body].Rotation
		motion := collide.Sweep{From: s.relative(still.Body, body), By: back.Undo(shift.By), Angle: shift.Angle}
		for i := range s.shapesOf.Of(body) {
			if shape := &s.Shapes[i]; shape.Sensor || !s.MayTouch(shape, still) || s.jointForbids(body, still.Body) {
				continue
			}
			if t := collide.Impact(&s.hulls[target], &s.hulls[i], motion); t < fraction && (!still.OneWay || s.stopsSweep(target, i, motion.At(t), back)) {
				fraction = t
			}
		}
	}
	s.broad.static.Query(path, strike)
	if s.Bodies[body].Bullet {
		s.broad.moving.Query(path, strike)
	}
	if fraction < 1 {
		shift.By, shift.Angle = shift.By.Scale(fraction), float32(shift.Angle*fraction)
		s.env.Turns[body].By = geom.RotOf(shift.Angle)
	}
}
