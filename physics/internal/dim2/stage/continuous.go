package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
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
	contacts   *ContactSet
	broadPhase *BroadPhase
	queries    *Queries
	oneWay     *OneWay
}

// NewContinuous returns the continuous collision of a world.
func NewContinuous(st *state.State, env *lanes.Env, shapes *ShapeCache, bodies *BodyCache, joints *JointSet, contacts *ContactSet,
	broadPhase *BroadPhase, queries *Queries, oneWay *OneWay,
) *Continuous {
	return &Continuous{
		state: st, env: env, shapes: shapes, bodies: bodies, joints: joints, contacts: contacts,
		broadPhase: broadPhase, queries: queries, oneWay: oneWay,
	}
}

// path is a body's steady motion through a step, or through what is left of one.
type path struct {
	body        int32
	start       geom.Pose // of its center of mass
	translation geom.Vec
	angle       float32
}

// impact is where one of a body's shapes strikes a target shape.
type impact struct {
	shape, target int32
	fraction      float32 // of the path; 1 if there is no impact
}

// precedes orders impacts by time, and then by their targets' slots.
func (a impact) precedes(b impact) bool {
	return a.fraction < b.fraction || a.fraction == b.fraction && a.target < b.target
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

// relativeSweep returns a path as a target sees it, and the target's rotation. It follows the target's
// own motion, so that one that is coming closer cannot pass over the body.
func (cc *Continuous) relativeSweep(target int32, p path) (collide.Sweep, geom.Rot) {
	carried := cc.bodies.Translation(cc.state.Shapes.At(target).Body)
	start, rotation := cc.shapes.PoseToLocal(target, geom.Pose{Position: p.start.Position.Add(carried), Rotation: p.start.Rotation})
	return collide.Sweep{Start: start, Translation: rotation.Undo(p.translation.Sub(carried)), Angle: p.angle}, rotation
}

// firstImpact sweeps a path against the shapes of a tree, which have moved by up to a distance.
func (cc *Continuous) firstImpact(p path, targets *tree.Tree, targetsMoved float32) impact {
	start := p.start.Position
	end := start.Add(p.translation)
	reach := cc.bodies.extents[p.body].outer + targetsMoved
	swept := geom.Bounds{Min: start, Max: start}.Union(geom.Bounds{Min: end, Max: end}).Grow(float64(reach))

	// Each shape is swept along the whole path, so the order of finding them cannot matter.
	first := impact{fraction: 1}
	var overlap float32 // measured only if there is a target, as there seldom is
	measured := false
	targets.Query(swept, func(target int32) {
		row := cc.state.Shapes.At(target)
		if row.Sensor || cc.state.Bodies.At(row.Body).IsBullet() || !row.FatAABB.Overlaps(swept) {
			return
		}
		if !measured {
			overlap = cc.deepestOverlap(p.body)
			measured = true
		}
		sweep, rotation := cc.relativeSweep(target, p)
		for shape := range cc.shapes.Of(p.body) {
			if !cc.areSolid(target, shape) {
				continue
			}
			fraction := collide.TimeOfImpact(cc.shapes.Convex(target), cc.shapes.Convex(shape), sweep, overlap)
			hit := impact{shape: shape, target: target, fraction: fraction}
			if hit.precedes(first) && cc.holds(hit, sweep, rotation) {
				first = hit
			}
		}
	})
	return first
}

// holds reports whether an impact's target stops the sweep, which a one-way shape may not.
func (cc *Continuous) holds(hit impact, sweep collide.Sweep, rotation geom.Rot) bool {
	return !cc.state.Shapes.At(hit.target).OneWay || cc.oneWay.stopsSweep(hit.target, hit.shape, sweep.At(hit.fraction), rotation)
}

// deepestOverlap returns how deep a body was in the shapes that it touches, when their manifolds
// were made. It reads no poses, since other workers are writing those.
func (cc *Continuous) deepestOverlap(body int32) (depth float32) {
	cc.queries.EachTouch(body, func(c *state.Contact) {
		for _, point := range c.Points[:c.Count] {
			height := c.RelativePosition.Add(c.RelativeRotation.Apply(point)).Dot(c.Normal)
			depth = max(depth, c.Plane+cc.state.Shapes.At(c.ShapeB).Radius-height)
		}
	})
	return depth
}

// areSolid reports whether two shapes are solid to each other.
func (cc *Continuous) areSolid(a, b int32) bool {
	shapeA, shapeB := cc.state.Shapes.At(a), cc.state.Shapes.At(b)
	if shapeA.Sensor || shapeB.Sensor {
		return false
	}
	return cc.state.ShouldCollide(shapeA, shapeB) && !cc.joints.ForbidsContact(shapeA.Body, shapeB.Body)
}

// stopAt cuts a body's deltas short at an impact. From there on, the target carries it.
func (cc *Continuous) stopAt(body int32, hit impact) {
	delta := &cc.env.DeltaPositions[body]
	carried := cc.bodies.Translation(cc.state.Shapes.At(hit.target).Body)
	delta.Linear = carried.Lerp(delta.Linear, hit.fraction)
	delta.Angular = float32(delta.Angular * hit.fraction)
	cc.env.DeltaRotations[body].Rotation = geom.RotOf(delta.Angular)
}
