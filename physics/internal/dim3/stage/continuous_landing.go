package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// A fast body that has been stopped at a static shape makes up here for the rest of its step.

// slide adds to a body's delta position the part of its remaining way that runs along a surface, less
// what friction would take. It must end against that surface still, or the impact would be lost.
// The material is that of the triangle that it struck, if the target has any.
func (cc *Continuous) slide(body int32, hit impact, material uint8, remaining geom3d.Vec) {
	friction := mixFriction(cc.state.Shapes.At(hit.shape).Friction, cc.contacts.materialOf(hit.target, material).Friction)
	into := remaining.Dot(hit.normal)
	along := remaining.AddScaled(hit.normal, -into).Mul(cc.env.Inertias[body].FreeLinear)
	distance := along.Len() - float32(friction*geom.Abs(into))
	if distance < tuning.LinearSlop {
		return
	}
	onward := path{body: body, start: cc.endPose(body), translation: along.Unit().Scale(distance)}
	slid := onward.translation.Scale(cc.firstImpact(onward, cc.broadPhase.static, 0).fraction)
	end := geom3d.Pose{Position: onward.start.Position.Add(slid), Rotation: onward.start.Rotation}
	if cc.restsAgainst(hit.shape, end, hit.normal) {
		delta := &cc.env.DeltaPositions[body]
		delta.Linear = delta.Linear.Add(slid)
	}
}

// restsAgainst reports whether a shape, with its body's center of mass at a pose, would touch
// a static surface that has about the given normal.
func (cc *Continuous) restsAgainst(shape int32, pose geom3d.Pose, normal geom3d.Vec) (rests bool) {
	const minAlignment = 0.98 // the cosine of 11°
	convex := cc.shapes.Collider(shape)
	bounds := convex.AABB(pose.Position, pose.Rotation)
	cc.broadPhase.static.Query(bounds.Grow(2*tuning.SpeculativeDistance), func(target int32) {
		row := cc.state.Shapes.At(target)
		if rests || !cc.areSolid(target, shape) || !row.FatAABB.Overlaps(bounds.Grow(tuning.SpeculativeDistance)) {
			return
		}
		closest, touches := cc.queries.Closest(target, convex, pose, tuning.SpeculativeDistance/2)
		rests = touches && closest.Normal.Dot(normal) > minAlignment
	})
	return rests
}

// takeBackFall takes from a body's speed toward a surface what gravity gave it over the part of its
// way that it did not go. Otherwise each bounce would add that energy.
func (cc *Continuous) takeBackFall(body int32, normal, notTraveled geom3d.Vec) {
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
