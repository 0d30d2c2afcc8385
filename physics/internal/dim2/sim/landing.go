package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// A fast body that has been stopped at a static shape makes up here for the rest of its step.

// landingBefore returns the impact on the ground that a shape is landing on as it strikes something,
// or else that strike. A shape that comes down at the end of one tile only skims it, and strikes the
// corner of the next. But that corner is buried, and the landing is the real impact.
func (s *Sim) landingBefore(p path, strike impact) impact {
	hull := &s.hulls[strike.shape]
	struckAt := p.from.Position.Add(p.by.Scale(strike.fraction))
	around := geom.Bounds{Min: struckAt, Max: struckAt}.Grow(float64(s.extents[p.body].outer + tuning.SpeculativeDistance))
	struck, _ := s.sweepIn(strike.target, p)
	struckGap := s.hulls[strike.target].ClosestTo(hull, struck.At(strike.fraction)).Separation

	landing := impact{fraction: 1}
	s.broad.static.Query(around, func(target int32) {
		ground := &s.Shapes[target]
		if target == strike.target || !ground.FatAABB.Overlaps(around) || !s.blocks(target, strike.shape) {
			return
		}
		motion, rotation := s.sweepIn(target, p)
		if s.hulls[target].ClosestTo(hull, motion.At(strike.fraction)).Separation >= struckGap {
			return
		}
		touch := impact{strike.shape, target, collide.TimeOfTouch(&s.hulls[target], hull, motion)}
		if touch.fraction > 0 && touch.precedes(landing) && (!ground.OneWay || s.stopsSweep(target, touch.shape, motion.At(touch.fraction), rotation)) {
			landing = touch
		}
	})
	if landing.fraction == 1 {
		return strike
	}
	landing.fraction = min(landing.fraction, strike.fraction)
	return landing
}

// slide adds to a body's shift the part of its remaining way that runs along a surface, less what
// friction would take. It must end against that surface still, or the impact would be lost.
func (s *Sim) slide(body int32, hit impact, normal, remaining geom.Vec) {
	along := remaining.Dot(normal.Left())
	braking := float32(mixFriction(&s.Shapes[hit.shape], &s.Shapes[hit.target]) * geom.Abs(remaining.Dot(normal)))
	along -= geom.Clamp(along, -braking, braking)
	if geom.Abs(along) < tuning.LinearSlop {
		return
	}
	onward := path{body: body, from: s.endOf(body), by: normal.Left().Scale(along)}
	by := onward.by.Scale(s.firstImpact(onward, s.broad.static, 0).fraction)
	if s.restsAgainst(hit.shape, geom.Pose{Position: onward.from.Position.Add(by), Rotation: onward.from.Rotation}, normal) {
		s.env.DeltaPositions[body].Linear = s.env.DeltaPositions[body].Linear.Add(by)
	}
}

// restsAgainst reports whether a shape, with its body's center of mass at a pose, would touch
// a static surface that has about the given normal.
func (s *Sim) restsAgainst(shape int32, pose geom.Pose, normal geom.Vec) (rests bool) {
	const alike = 0.98 // the cosine of 11°
	hull := &s.hulls[shape]
	s.broad.static.Query(hull.AABB(pose.Position, pose.Rotation).Grow(2*tuning.SpeculativeDistance), func(target int32) {
		if rests || !s.blocks(target, shape) {
			return
		}
		relative, rotation := s.poseIn(target, pose)
		near := s.hulls[target].ClosestTo(hull, relative)
		rests = near.Separation < tuning.SpeculativeDistance/2 && rotation.Apply(near.Normal).Dot(normal) > alike &&
			s.Shapes[target].FatAABB.Overlaps(hull.AABB(pose.Position, pose.Rotation).Grow(tuning.SpeculativeDistance)) &&
			!s.hulls[target].BackFaces(hull, relative) && (!s.Shapes[target].OneWay || s.stopsSweep(target, shape, relative, rotation))
	})
	return rests
}

// takeBackFall takes from a body's speed toward a surface what gravity gave it over the part of its
// way that it did not go. Otherwise each bounce would add that energy.
func (s *Sim) takeBackFall(body int32, normal, lost geom.Vec) {
	b := &s.Bodies[body]
	closing := -b.Velocity.Dot(normal)
	if closing <= 0 {
		return
	}
	work := s.World.Row.Gravity.Scale(b.GravityScale).Dot(lost)
	corrected := geom.Sqrt(max(float32(closing*closing)-float32(2*work), 0))
	b.Velocity = saturate(b.Velocity.AddScaled(normal, closing-corrected), limit.Speed)
	constrain(b)
}
