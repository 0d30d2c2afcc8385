package sim

import (
	"math"
	"math/bits"
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

const (
	finishGrain = 16 // batches
	followGrain = 64
)

// outcome is what finishing a batch of bodies left to do, as a bit for each lane.
type outcome struct {
	reboxed uint8 // a shape has a new box
	drowsy  uint8 // it has just been still for long enough to sleep
	bullets uint8 // it is a fast bullet, and has not moved yet
}

// moveBodies writes the solver's results to the bodies. Bullets go last, because
// they are swept against where the others end up.
func (s *Sim) moveBodies() {
	s.workers.Run(len(s.env.BodyBatches), finishGrain, s.tasks.finish)
	s.eachOutcome(func(o outcome) uint8 { return o.drowsy }, s.islands.suspects.Add)
	s.eachOutcome(func(o outcome) uint8 { return o.reboxed }, s.moveBoxes)
	s.broad.moving.Refit()
	if slices.ContainsFunc(s.outcomes[:len(s.env.BodyBatches)], func(o outcome) bool { return o.bullets != 0 }) {
		moved := float32(0)
		for body := range s.awake.All() {
			if by := s.env.DeltaPositions[body].Linear; !s.Bodies[body].IsBullet() {
				moved = max(moved, geom.Abs(by.X), geom.Abs(by.Y))
			}
		}
		s.eachOutcome(func(o outcome) uint8 { return o.bullets }, func(body int32) {
			s.sweepBullet(body, moved)
			if s.land(body) {
				s.moveBoxes(body)
			}
		})
		s.broad.moving.Refit()
	}
	s.workers.Run(len(s.solver.PointConstraints()), followGrain, s.tasks.follow)
}

func (s *Sim) eachOutcome(pick func(outcome) uint8, visit func(body int32)) {
	for batch, o := range s.outcomes[:len(s.env.BodyBatches)] {
		for mask := pick(o); mask != 0; mask &= mask - 1 {
			visit(s.env.BodyBatches[batch].Body[bits.TrailingZeros8(mask)&7])
		}
	}
}

func (s *Sim) moveBoxes(body int32) {
	for shape := range s.shapesOf.Of(body) {
		s.broad.moving.Move(shape, s.Shapes[shape].FatAABB)
	}
}

func (s *Sim) finishBatches(lo, hi int) {
	for batch := lo; batch < hi; batch++ {
		var o outcome
		for lane, i := range &s.env.BodyBatches[batch].Body {
			if i < 0 {
				break
			}
			b, motion := &s.Bodies[i], &s.env.Velocities[i]
			b.Velocity, b.Spin, b.Force, b.Torque = motion.Linear, motion.Angular, geom.Vec{}, 0
			b.Moved = true
			if b.Character {
				s.env.DeltaPositions[i] = lanes.DeltaPosition{} // its character moves it
				continue
			}
			if !s.World.Row.NoSleep && !b.NoSleep && s.tire(i) {
				o.drowsy |= 1 << lane
			}
			if s.isFast(i) && b.Type == state.Dynamic {
				if b.Bullet {
					o.bullets |= 1 << lane
					continue
				}
				s.sweep(i)
			}
			if s.land(i) {
				o.reboxed |= 1 << lane
			}
		}
		s.outcomes[batch] = o
	}
}

// land moves a body by its shift, and reports whether a shape has left its box.
func (s *Sim) land(i int32) (reboxed bool) {
	b, frame, extent := &s.Bodies[i], &s.env.SolverBodies[i], &s.extents[i]
	by, turn := s.env.DeltaPositions[i].Linear, s.env.DeltaRotations[i].Rotation

	// One step of Newton's method keeps a nearly unit rotation at unit length.
	q := turn.Add(frame.Rotation)
	scale := 1.5 - float32(0.5*(float32(q.Cos*q.Cos)+float32(q.Sin*q.Sin)))
	q = geom.Rot{Cos: float32(q.Cos * scale), Sin: float32(q.Sin * scale)}
	arm := q.Apply(b.Center)
	b.Rotation, b.Position = q, frame.Center.Add(by).Add(arm.Neg())
	frame.Rotation, frame.Center = q, b.Position.Add(arm)

	// The small terms cover rounding, so that skipping the boxes changes no result.
	far := float32(min(float64(1e-15*math.Abs(frame.Center.X))+float64(1e-15*math.Abs(frame.Center.Y)), 1))
	extent.room -= max(geom.Abs(by.X), geom.Abs(by.Y)) + far + 1e-6 +
		float32(extent.outer*(geom.Abs(1-turn.Cos)+geom.Abs(turn.Sin)+1e-5))
	return extent.room <= 0 && s.rebox(i)
}

// rebox gives a new box to each of a body's shapes that has left its own.
func (s *Sim) rebox(body int32) (reboxed bool) {
	frame, room := &s.env.SolverBodies[body], 1.0
	for i := range s.shapesOf.Of(body) {
		fat, bounds := &s.Shapes[i].FatAABB, s.hulls[i].AABB(frame.Center, frame.Rotation)
		spare := min(bounds.Min.X-fat.Min.X, bounds.Min.Y-fat.Min.Y, fat.Max.X-bounds.Max.X, fat.Max.Y-bounds.Max.Y)
		if spare < halo {
			*fat, spare, reboxed = bounds.Grow(tuning.AABBMargin), tuning.AABBMargin, true
		}
		room = min(room, spare-halo)
	}
	s.extents[body].room = float32(room)
	return reboxed
}
