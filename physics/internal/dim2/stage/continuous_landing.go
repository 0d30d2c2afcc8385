package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// A fast body that has been stopped at a static shape makes up here for the rest of its step.

// landingBefore returns the impact on the ground that a shape is landing on as it strikes something,
// or else that strike. A shape that comes down at the end of one tile only grazes it, and strikes the
// corner of the next. But that corner is buried, and the landing is the real impact.
func (cc *Continuous) landingBefore(p path, strike impact) impact {
	convex := cc.shapes.Convex(strike.shape)
	struckAt := p.start.Position.Add(p.translation.Scale(strike.fraction))
	reach := cc.bodies.extents[p.body].outer + tuning.SpeculativeDistance
	around := geom.Bounds{Min: struckAt, Max: struckAt}.Grow(float64(reach))
	strikeSweep, _ := cc.relativeSweep(strike.target, p)
	strikeGap := cc.shapes.Convex(strike.target).ClosestTo(convex, strikeSweep.At(strike.fraction)).Separation

	landing := impact{fraction: 1}
	cc.broadPhase.static.Query(around, func(target int32) {
		if target == strike.target || !cc.state.Shapes.At(target).FatAABB.Overlaps(around) || !cc.areSolid(target, strike.shape) {
			return
		}
		ground := cc.shapes.Convex(target)
		sweep, rotation := cc.relativeSweep(target, p)
		if ground.ClosestTo(convex, sweep.At(strike.fraction)).Separation >= strikeGap {
			return
		}
		touch := impact{shape: strike.shape, target: target, fraction: collide.TimeOfTouch(ground, convex, sweep)}
		if touch.fraction > 0 && touch.precedes(landing) && cc.holds(touch, sweep, rotation) {
			landing = touch
		}
	})
	if landing.fraction == 1 {
		return strike
	}
	landing.fraction = min(landing.fraction, strike.fraction)
	return landing
}

// slide adds to a body's delta position the part of its remaining way that runs along a surface, less
// what friction would take. It must end against that surface still, or the impact would be lost.
func (cc *Continuous) slide(body int32, hit impact, normal, remaining geom.Vec) {
	friction := mixFriction(cc.state.Shapes.At(hit.shape), cc.state.Shapes.At(hit.target))
	braking := float32(friction * geom.Abs(remaining.Dot(normal)))
	along := remaining.Dot(normal.Left())
	along -= geom.Clamp(along, -braking, braking)
	if geom.Abs(along) < tuning.LinearSlop {
		return
	}
	onward := path{body: body, start: cc.endPose(body), translation: normal.Left().Scale(along)}
	slid := onward.translation.Scale(cc.firstImpact(onward, cc.broadPhase.static, 0).fraction)
	end := geom.Pose{Position: onward.start.Position.Add(slid), Rotation: onward.start.Rotation}
	if cc.restsAgainst(hit.shape, end, normal) {
		delta := &cc.env.DeltaPositions[body]
		delta.Linear = delta.Linear.Add(slid)
	}
}

// restsAgainst reports whether a shape, with its body's center of mass at a pose, would touch
// a static surface that has about the given normal.
func (cc *Continuous) restsAgainst(shape int32, pose geom.Pose, normal geom.Vec) (rests bool) {
	const minAlignment = 0.98 // the cosine of 11°
	convex := cc.shapes.Convex(shape)
	bounds := convex.AABB(pose.Position, pose.Rotation)
	cc.broadPhase.static.Query(bounds.Grow(2*tuning.SpeculativeDistance), func(target int32) {
		row := cc.state.Shapes.At(target)
		if rests || !cc.areSolid(target, shape) || !row.FatAABB.Overlaps(bounds.Grow(tuning.SpeculativeDistance)) {
			return
		}
		surface := cc.shapes.Convex(target)
		relative, rotation := cc.shapes.PoseToLocal(target, pose)
		closest := surface.ClosestTo(convex, relative)
		touches := closest.Separation < tuning.SpeculativeDistance/2
		aligned := rotation.Apply(closest.Normal).Dot(normal) > minAlignment
		if touches && aligned && !surface.BackFaces(convex, relative) {
			rests = !row.OneWay || cc.oneWay.stopsSweep(target, shape, relative, rotation)
		}
	})
	return rests
}

// takeBackFall takes from a body's speed toward a surface what gravity gave it over the part of its
// way that it did not go. Otherwise each bounce would add that energy.
func (cc *Continuous) takeBackFall(body int32, normal, notTraveled geom.Vec) {
	row := cc.state.Bodies.Edit(body)
	closingSpeed := -row.Velocity.Dot(normal)
	if closingSpeed <= 0 {
		return
	}
	workPerMass := cc.state.World.Row.Gravity.Scale(row.GravityScale).Dot(notTraveled)
	corrected := geom.Sqrt(max(float32(closingSpeed*closingSpeed)-float32(2*workPerMass), 0))
	row.Velocity = state.Saturate(row.Velocity.AddScaled(normal, closingSpeed-corrected), limit.Speed)
	row.ConstrainMotion()
}
