package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
	"github.com/retrace/retrace/physics/internal/simd"
)

// sweepGrain is the fewest batches of bodies that are worth handing to a worker.
const sweepGrain = 32

// Continuous is continuous collision: it cuts a body's deltas short where it first strikes a shape. The
// body keeps its velocity, so the next step makes a contact there, and the solver deals with the impact.
//
// Every dynamic body is stopped at the barriers, which are the static shapes and the kinematic surfaces: meshes
// and height fields. A bullet is stopped at other shapes too. The stage runs between the solver and the
// [Finalizer], so all poses and fat AABBs are still those of the step's start. A sweep writes only to its body.
type Continuous struct {
	state      *state.State
	env        *lanes.Env
	workers    *workers.Pool
	shapes     *ShapeCache
	bodies     *BodyCache
	joints     *JointSet
	contacts   *ContactSet
	broadPhase *BroadPhase
	queries    *Queries
	islands    *Islands

	sunk       bitset.Set // the bodies that are so deep in a barrier that even a slow move could take them through
	nearby     bitset.Set // the bodies that are near an awake kinematic surface, and fast as that sees them
	toHoldBack bitset.Set // the bodies whose joints may have been opened by a stop
	outcomes   []outcome  // by batch of bodies

	// These are the most that any kinematic surface has moved in this step, and any body but a bullet.
	surfaceTravel, bodyTravel float32

	tasks struct{ sweepBatches, sweepBullets workers.Task }
}

// outcome is what the sweeps of a batch of bodies have left to be done, as a bit for each lane.
type outcome struct {
	stopped uint8 // its deltas have been changed
	bullets uint8 // it is a bullet, and has yet to be swept
}

// NewContinuous returns the continuous collision of a world. [NewDynamics] must have been given env.
func NewContinuous(st *state.State, env *lanes.Env, team *workers.Pool, shapes *ShapeCache, bodies *BodyCache, joints *JointSet,
	contacts *ContactSet, broadPhase *BroadPhase, queries *Queries, islands *Islands,
) *Continuous {
	slots := int(st.Capacity.Bodies)
	cc := &Continuous{
		state: st, env: env, workers: team, shapes: shapes, bodies: bodies, joints: joints, contacts: contacts,
		broadPhase: broadPhase, queries: queries, islands: islands,

		sunk:       bitset.New(slots),
		nearby:     bitset.New(slots),
		toHoldBack: bitset.New(slots),
		outcomes:   make([]outcome, cap(env.BodyBatches)),
	}
	cc.tasks.sweepBatches = cc.sweepBatches
	cc.tasks.sweepBullets = cc.sweepBullets
	return cc
}

// Sweep corrects the deltas of the bodies that were solved. Bullets go last, because they are swept
// against where the others end up.
func (cc *Continuous) Sweep() {
	cc.findSunk()
	cc.findNearby()
	outcomes := cc.outcomes[:len(cc.env.BodyBatches)]
	cc.workers.Run(len(outcomes), cc.bodies.grain(sweepGrain), cc.tasks.sweepBatches)

	var anyLane outcome
	for _, o := range outcomes {
		anyLane.stopped |= o.stopped
		anyLane.bullets |= o.bullets
	}
	if anyLane.bullets != 0 {
		cc.bodyTravel = cc.greatestTravel(func(row *state.Body) bool { return !row.IsBullet() })
		cc.workers.Run(len(outcomes), sweepGrain, cc.tasks.sweepBullets)
	}
	if anyLane != (outcome{}) {
		cc.keepJointsTogether(outcomes)
	}
	cc.sunk.Clear()
	cc.nearby.Clear()
}

func (cc *Continuous) sweepBatches(lo, hi int) {
	var space emptySpace
	for batch := lo; batch < hi; batch++ {
		var o outcome
		for lane, body := range &cc.env.BodyBatches[batch].Body {
			if body < 0 {
				break
			}
			if !cc.bodies.isFast(body) && !cc.sunk.Has(body) && !cc.nearby.Has(body) {
				continue
			}
			switch row := cc.state.Bodies.At(body); {
			case row.Type != state.Dynamic:
			case row.Bullet:
				o.bullets |= 1 << lane
			case cc.stopAtBarriers(body, &space):
				o.stopped |= 1 << lane
			}
		}
		cc.outcomes[batch] = o
	}
}

func (cc *Continuous) sweepBullets(lo, hi int) {
	var space emptySpace
	for batch := lo; batch < hi; batch++ {
		o := &cc.outcomes[batch]
		for mask := o.bullets; mask != 0; mask &= mask - 1 {
			lane := simd.LowestLane(mask)
			bullet := cc.env.BodyBatches[batch].Body[lane]
			atBody := cc.bodies.isFast(bullet) && cc.stopAtBodies(bullet)
			atBarrier := cc.stopAtBarriers(bullet, &space)
			if atBody || atBarrier {
				o.stopped |= 1 << lane
			}
		}
	}
}

// greatestTravel returns the most that any point has moved of the awake bodies that pass a test.
func (cc *Continuous) greatestTravel(counts func(*state.Body) bool) (travel float32) {
	for body := range cc.bodies.awake.All() {
		if counts(cc.state.Bodies.At(body)) {
			travel = max(travel, cc.bodies.roughTravel(body))
		}
	}
	return travel
}

// stopAtBodies stops a bullet at the shapes that are no barriers, and reports whether it has struck one.
func (cc *Continuous) stopAtBodies(bullet int32) bool {
	s := cc.searchOf(bullet)
	hit := s.firstImpact(otherShapes)
	if hit.fraction < 1 {
		cc.stopAt(&s, &hit)
	}
	return hit.fraction < 1
}

// stopAtBarriers reports whether it has changed a body's deltas. A surface that carries the body may take it
// into a static shape, and a static shape may hold it in the way of a surface. The static shapes have the last word.
func (cc *Continuous) stopAtBarriers(body int32, space *emptySpace) (stopped bool) {
	if cc.broadPhase.kinematicSurfaces.Len() == 0 {
		return cc.stopAtStatic(body, space)
	}
	atSurface := cc.mayStrikeSurface(body) && cc.stop(body, kinematicSurfaces)
	if !cc.stopAtStatic(body, space) {
		return atSurface
	}
	if cc.stop(body, kinematicSurfaces) {
		cc.stopAtStatic(body, space)
	}
	return true
}

func (cc *Continuous) stopAtStatic(body int32, space *emptySpace) (stopped bool) {
	return !cc.isInTheOpen(body, space) && cc.stop(body, staticShapes)
}

// stop keeps a body out of one class of barriers, and reports whether it has changed the body's deltas.
func (cc *Continuous) stop(body int32, targets targetClass) (stopped bool) {
	// maxDeflections is enough for a body that is pressed into the corner of a room.
	const maxDeflections = 3
	for deflections := 0; ; deflections++ {
		s := cc.searchOf(body)
		hit := s.firstImpact(targets)
		if hit.fraction == 1 {
			return deflections > 0
		}
		if targets == staticShapes {
			hit = s.landingBefore(hit)
		}
		whole := cc.deltasOf(body)
		cc.stopAt(&s, &hit)

		surface, isNear := cc.closestAtEnd(hit.target, hit.shape, cc.endPose(body), tuning.SpeculativeDistance)
		pressedDepth := min(2*tuning.LinearSlop, float32(0.5*cc.shapes.Collider(hit.shape).Inradius))
		if !isNear || surface.Separation >= -pressedDepth {
			cc.land(body, &hit, surface.Material, whole.position.Linear.Sub(cc.env.DeltaPositions[body].Linear))
			return true
		}
		if deflections == maxDeflections || !cc.deflect(body, &hit, &whole) {
			return true
		}
	}
}

// deltas is how far a body goes in this step.
type deltas struct {
	position lanes.Motion
	rotation geom3d.Quat
}

func (cc *Continuous) deltasOf(body int32) deltas {
	return deltas{cc.env.DeltaPositions[body], cc.env.DeltaRotations[body].Rotation}
}

// endPose returns the pose of a body's center of mass after its deltas.
func (cc *Continuous) endPose(body int32) geom3d.Pose {
	pose := cc.startPose(body)
	if cc.bodies.isAwake(body) {
		pose.Position = pose.Position.Add(cc.env.DeltaPositions[body].Linear)
		pose.Rotation = cc.env.DeltaRotations[body].Rotation.Mul(pose.Rotation)
	}
	return pose
}

func (cc *Continuous) startPose(body int32) geom3d.Pose {
	solverBody := &cc.env.SolverBodies[body]
	return geom3d.Pose{Position: solverBody.Center, Rotation: solverBody.Rotation}
}

// pathOf returns the path that a body's deltas describe.
func (cc *Continuous) pathOf(body int32) path {
	if !cc.bodies.isAwake(body) {
		return path{start: cc.startPose(body)}
	}
	return newPath(cc.startPose(body), cc.env.DeltaPositions[body].Linear, cc.bodies.solvedTurn(body))
}

// stopAt cuts a body's deltas short at an impact. From there on the target carries it, as far as its locks allow.
func (cc *Continuous) stopAt(s *search, hit *impact) {
	carrier := cc.targetPath(hit.target)
	translation := carrier.translation.Lerp(s.path.translation, hit.fraction)
	turn := s.path.turn.Scale(hit.fraction)
	if carrier.angle > 0 {
		frame := carrier.at(1)
		translation = frame.ToWorld(hit.pose.Position).Sub(s.path.start.Position)
		turn = frame.Rotation.Mul(hit.pose.Rotation).Mul(s.path.start.Rotation.Inverse()).RotationVector()
	}
	freeLinear, freeAngular := cc.state.Bodies.At(s.body).FreeAxes()
	delta := &cc.env.DeltaPositions[s.body]
	delta.Linear = translation.Mul(freeLinear)
	delta.Angular = turn.Mul(freeAngular)
	cc.env.DeltaRotations[s.body].Rotation = rotationBy(delta.Angular)
}

// rotationBy returns the rotation that is given as its axis times its angle.
func rotationBy(turn geom3d.Vec) geom3d.Quat { return geom3d.AxisAngle(turn, turn.Len()) }

// safeTravel returns how far a shape can move in a step with nothing but its contacts to stop it.
func safeTravel(inradius float32) float32 { return float32(0.5*inradius) + tuning.LinearSlop }

// heldToLength returns a vector, shortened to a length if it is longer.
func heldToLength(v geom3d.Vec, length float32) geom3d.Vec {
	return v.Unit().Scale(geom.Clamp(v.Len(), 0, length))
}
