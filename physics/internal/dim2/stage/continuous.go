package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tree"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// Continuous is continuous collision: it cuts a fast body's deltas short where it first strikes a
// shape. The body keeps its velocity, so the next step makes a contact there, and the solver deals
// with the impact. A sweep against static shapes writes only to its body, so many may run at once.
type Continuous struct {
	state      *state.State
	env        *lanes.Env
	shapes     *ShapeCache
	bodies     *BodyCache
	joints     *JointSet
	broadPhase *BroadPhase
	queries    *Queries
	oneWay     *OneWay
}

// NewContinuous returns the continuous collision of a world.
func NewContinuous(st *state.State, env *lanes.Env, shapes *ShapeCache, bodies *BodyCache, joints *JointSet,
	broadPhase *BroadPhase, queries *Queries, oneWay *OneWay,
) *Continuous {
	return &Continuous{
		state: st, env: env, shapes: shapes, bodies: bodies, joints: joints,
		broadPhase: broadPhase, queries: queries, oneWay: oneWay,
	}
}

// sweepBullet stops a bullet at the bodies that are not bullets, which have moved by up to a
// distance, and then at static shapes.
func (cc *Continuous) sweepBullet(body int32, targetsMoved float32) {
	for _, targets := range [...]*tree.Tree{cc.broadPhase.characters, cc.broadPhase.moving} {
		if hit := cc.firstImpact(cc.pathOf(body), targets, targetsMoved); hit.fraction < 1 {
			cc.stopAt(body, hit)
		}
	}
	cc.sweepStatic(body)
}

// sweepStatic stops a body where it first strikes a static shape. A bullet stays there, so that its
// hit is reported at that spot. Any other body slides on for the rest of the step.
func (cc *Continuous) sweepStatic(body int32) {
	whole := cc.pathOf(body)
	hit := cc.firstImpact(whole, cc.broadPhase.static, 0)
	if hit.fraction == 1 {
		return
	}
	hit = cc.landingBefore(whole, hit)
	cc.stopAt(body, hit)
	surface := cc.queries.Closest(hit.target, cc.shapes.Convex(hit.shape), cc.endPose(body))
	if surface.Separation() < -2*tuning.LinearSlop {
		return // it is being pressed in, which is no impact
	}
	if !cc.state.Bodies.At(body).Bullet {
		cc.slide(body, hit, surface.Normal, whole.translation.Scale(1-hit.fraction))
	}
	cc.takeBackFall(body, surface.Normal, whole.translation.Sub(cc.env.DeltaPositions[body].Linear))
}

// pathOf returns the path that a body's deltas describe.
func (cc *Continuous) pathOf(body int32) path {
	solverBody := &cc.env.SolverBodies[body]
	delta := &cc.env.DeltaPositions[body]
	return path{
		body:        body,
		start:       geom.Pose{Position: solverBody.Center, Rotation: solverBody.Rotation},
		translation: delta.Linear,
		angle:       delta.Angular,
	}
}

// endPose returns the pose of a body's center of mass after its deltas.
func (cc *Continuous) endPose(body int32) geom.Pose {
	solverBody := &cc.env.SolverBodies[body]
	return geom.Pose{
		Position: solverBody.Center.Add(cc.env.DeltaPositions[body].Linear),
		Rotation: cc.env.DeltaRotations[body].Rotation.Add(solverBody.Rotation),
	}
}

// stopAt cuts a body's deltas short at an impact. From there on, the target carries it.
func (cc *Continuous) stopAt(body int32, hit impact) {
	delta := &cc.env.DeltaPositions[body]
	carried := cc.bodies.Translation(cc.state.Shapes.At(hit.target).Body)
	delta.Linear = carried.Lerp(delta.Linear, hit.fraction)
	delta.Angular = float32(delta.Angular * hit.fraction)
	cc.env.DeltaRotations[body].Rotation = geom.RotOf(delta.Angular)
}
