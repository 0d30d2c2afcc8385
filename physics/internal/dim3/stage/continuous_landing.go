package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// A fast body that has been stopped at a barrier makes up here for the rest of its step.

// landingBefore returns the impact on the static ground that a shape is landing on as it strikes something, or
// else that strike. A shape that comes down at the end of one tile only grazes it, and strikes the edge of the
// next. But that edge is buried, and the landing is the real impact.
func (s *search) landingBefore(strike impact) impact {
	cc := s.cc
	collider := cc.shapes.Collider(strike.shape)
	struckAt := s.path.at(strike.fraction)
	landing := impact{fraction: 1}
	cc.eachTarget(staticShapes, cc.boundsInTouch(strike.shape, struckAt), func(target int32) {
		if target == strike.target || !cc.areSolid(target, strike.shape) {
			return
		}
		struck, isNear := cc.closestAtEnd(strike.target, strike.shape, struckAt, tuning.SpeculativeDistance)
		if !isNear {
			return
		}
		if ground, isNearer := cc.closestAtEnd(target, strike.shape, struckAt, struck.Separation); !isNearer || ground.Separation == struck.Separation {
			return
		}
		still := cc.targetPath(target)
		fraction, normal := collide.TimeOfTouch(cc.shapes.Collider(target), collider, s.path.seenFrom(&still, 0, 1))
		touch := impact{shape: strike.shape, target: target, fraction: fraction, normal: still.start.Rotation.Apply(normal)}
		if fraction > 0 && fraction < 1 && touch.precedes(&landing) && cc.contacts.holdsUp(target, strike.shape, touch.normal.Y) {
			landing = touch
		}
	})
	if landing.fraction == 1 {
		return strike
	}
	landing.fraction = min(landing.fraction, strike.fraction)
	return landing
}

// boundsInTouch returns a box around all that a shape can touch, with its body's center of mass at a pose.
func (cc *Continuous) boundsInTouch(shape int32, pose geom3d.Pose) geom3d.Bounds {
	return cc.shapes.Collider(shape).AABB(pose.Position, pose.Rotation).Grow(tuning.SpeculativeDistance)
}

// land is for a body that has been stopped with some of its way remaining. A bullet stays where it is, so that its hit is
// reported at that spot. Any other body slides on. The material is that of the triangle that it struck, if the target has any.
func (cc *Continuous) land(body int32, hit *impact, material uint8, remaining geom3d.Vec) {
	if !cc.state.Bodies.At(body).Bullet {
		slid := cc.slide(body, hit, material, remaining)
		cc.addToWay(body, slid)
		remaining = remaining.Sub(slid)
	}
	var ofTarget geom3d.Vec
	if carrier := cc.state.Shapes.At(hit.target).Body; cc.bodies.isAwake(carrier) {
		velocity := &cc.env.Velocities[carrier]
		ofTarget = velocity.Linear.Add(velocity.Angular.Cross(cc.endPose(body).Position.Sub(cc.endPose(carrier).Position)))
	}
	cc.takeBackFall(body, hit.normal, ofTarget.Dot(hit.normal), remaining)
}

func (cc *Continuous) addToWay(body int32, translation geom3d.Vec) {
	delta := &cc.env.DeltaPositions[body]
	delta.Linear = delta.Linear.Add(translation)
}

// slide returns the part of a body's remaining way that runs along a surface, less what friction would take. The
// body must end against that surface still, or the impact would be lost.
func (cc *Continuous) slide(body int32, hit *impact, material uint8, remaining geom3d.Vec) geom3d.Vec {
	friction := mixFriction(cc.state.Shapes.At(hit.shape).Friction, cc.contacts.materialOf(hit.target, material).Friction)
	into := remaining.Dot(hit.normal)
	along := remaining.AddScaled(hit.normal, -into).Mul(cc.env.Inertias[body].FreeLinear)
	distance := along.Len() - float32(friction*geom.Abs(into))
	if distance < tuning.LinearSlop {
		return geom3d.Vec{}
	}
	slid := cc.freeWay(body, along.Unit().Scale(distance))
	end := cc.endPose(body)
	end.Position = end.Position.Add(slid)
	if !cc.restsAgainst(hit.shape, end, hit.normal) {
		return geom3d.Vec{}
	}
	return slid
}

// restsAgainst reports whether a shape, with its body's center of mass at a pose, would touch
// a barrier where that has about the given normal.
func (cc *Continuous) restsAgainst(shape int32, pose geom3d.Pose, normal geom3d.Vec) (rests bool) {
	const minAlignment = 0.98 // the cosine of 11°
	cc.eachTarget(barriers, cc.boundsInTouch(shape, pose), func(target int32) {
		if rests || !cc.areSolid(target, shape) {
			return
		}
		closest, touches := cc.closestAtEnd(target, shape, pose, tuning.SpeculativeDistance/2)
		rests = touches && closest.Normal.Dot(normal) > minAlignment && cc.contacts.holdsUp(target, shape, closest.Normal.Y)
	})
	return rests
}

// takeBackFall takes from a body's speed toward a surface what gravity gave it over the part of its way that it did
// not go. Otherwise each bounce would add that energy. The surface has a speed of its own along its normal.
func (cc *Continuous) takeBackFall(body int32, normal geom3d.Vec, surfaceSpeed float32, notTraveled geom3d.Vec) {
	velocity := &cc.env.Velocities[body].Linear
	closingSpeed := surfaceSpeed - velocity.Dot(normal)
	if closingSpeed <= 0 {
		return
	}
	workPerMass := cc.state.World.Row.Gravity.Scale(cc.state.Bodies.At(body).GravityScale).Dot(notTraveled)
	corrected := geom.Sqrt(max(float32(closingSpeed*closingSpeed)-float32(2*workPerMass), 0))
	*velocity = state.Saturate(velocity.AddScaled(normal, closingSpeed-corrected), limit.Speed).Mul(cc.env.Inertias[body].FreeLinear)
}
