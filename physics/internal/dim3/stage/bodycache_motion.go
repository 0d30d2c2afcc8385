package stage

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
)

// The solver leaves how far each body goes in a step as its delta position and delta rotation. The
// methods here apply those, and read them for the stages that follow.

// Translation returns how far a body has moved in this step. One that was woken after the solver ran
// has not moved.
func (bc *BodyCache) Translation(body int32) geom3d.Vec {
	if !bc.state.Bodies.At(body).Moved {
		return geom3d.Vec{}
	}
	return bc.env.DeltaPositions[body].Linear
}

// turn returns how a body has turned in this step, as an axis times an angle.
func (bc *BodyCache) turn(body int32) geom3d.Vec {
	if !bc.state.Bodies.At(body).Moved {
		return geom3d.Vec{}
	}
	return bc.solvedTurn(body)
}

// solvedTurn is turn for a body that the solver has just given deltas.
func (bc *BodyCache) solvedTurn(body int32) geom3d.Vec {
	// The delta rotation is exact, but cannot tell of half a turn or more.
	if summed := bc.env.DeltaPositions[body].Angular; summed.Dot(summed) > 9 {
		return summed
	}
	return bc.env.DeltaRotations[body].Rotation.RotationVector()
}

// rotationalTravel returns the most that a body's rotation in this step has moved any of its points.
// No rotation moves a point by more than twice its distance from the center.
func (bc *BodyCache) rotationalTravel(body int32) float32 {
	return float32(min(bc.turn(body).Len(), 2) * bc.extents[body].core)
}

// travel returns the most that any point of a body has moved in this step.
func (bc *BodyCache) travel(body int32) float32 {
	return bc.Translation(body).Len() + bc.rotationalTravel(body)
}

// roughTravel is a quicker travel, for the time between the solver and the [Finalizer].
func (bc *BodyCache) roughTravel(body int32) float32 {
	if !bc.isAwake(body) {
		return 0
	}
	return travelBy(&bc.env.DeltaPositions[body], bc.extents[body].core)
}

// travelBy returns the most that a delta position moves a point that is within a radius of the center.
func travelBy(delta *lanes.Motion, radius float32) float32 {
	return delta.Linear.Len() + float32(min(delta.Angular.Len(), 2)*radius)
}

// isFast reports whether a body has moved so far in this step that contacts alone
// could let it through something.
func (bc *BodyCache) isFast(body int32) bool {
	delta := &bc.env.DeltaPositions[body]
	size := &bc.extents[body]
	safeDistance := safeTravel(size.thinnest) - float32(delta.Angular.Len()*size.core)
	return safeDistance < 0 || delta.Linear.Dot(delta.Linear) > safeDistance*safeDistance
}

// finalize moves a body by its deltas, and reports whether a shape has a new fat AABB.
// It writes only to that body and its shapes.
func (bc *BodyCache) finalize(body int32) (enlarged bool) {
	row := bc.state.Bodies.Edit(body)
	solverBody := &bc.env.SolverBodies[body]
	translation := bc.env.DeltaPositions[body].Linear
	deltaRotation := bc.env.DeltaRotations[body].Rotation

	// The AABBs are looked at only once the clearance is used up. The small terms cover rounding,
	// so that skipping them changes no result. Nothing here waits for the new pose.
	size := &bc.extents[body]
	start := solverBody.Center
	rounding := float32(min(float64(1e-15*math.Abs(start.X))+float64(1e-15*math.Abs(start.Y))+float64(1e-15*math.Abs(start.Z)), 1))
	halfChord := geom3d.Vec{X: deltaRotation.X, Y: deltaRotation.Y, Z: deltaRotation.Z}.Len()
	byRotation := float32(size.outer * (halfChord + halfChord + 1e-5))
	size.clearance -= translation.Len() + rounding + 1e-6 + byRotation

	// One step of Newton's method keeps a nearly unit rotation at unit length.
	q := deltaRotation.Mul(solverBody.Rotation)
	scale := 1.5 - float32(0.5*q.Dot(q))
	q = geom3d.Quat{X: float32(q.X * scale), Y: float32(q.Y * scale), Z: float32(q.Z * scale), W: float32(q.W * scale)}
	arm := q.Apply(row.Center)
	position := start.Add(translation).Add(arm.Neg())
	row.Rotation = q
	row.Position = position
	solverBody.Rotation = q
	solverBody.Center = position.Add(arm)
	return size.clearance <= 0 && bc.enlargeAABBs(body)
}

// enlargeAABBs gives a new fat AABB to each of a body's shapes that has come too near the edge of
// its own, and measures the body's clearance. The caller tells the broad phase.
func (bc *BodyCache) enlargeAABBs(body int32) (enlarged bool) {
	solverBody := &bc.env.SolverBodies[body]
	clearance := 1.0
	for shape := range bc.shapes.Of(body) {
		fat := &bc.state.Shapes.At(shape).FatAABB
		tight := bc.shapes.Collider(shape).AABB(solverBody.Center, solverBody.Rotation)
		margin := min(
			tight.Min.X-fat.Min.X, tight.Min.Y-fat.Min.Y, tight.Min.Z-fat.Min.Z,
			fat.Max.X-tight.Max.X, fat.Max.Y-tight.Max.Y, fat.Max.Z-tight.Max.Z,
		)
		if margin < minAABBMargin {
			margin = aabbMargin(tight)
			bc.state.Shapes.Edit(shape).FatAABB = tight.Grow(margin)
			enlarged = true
		}
		clearance = min(clearance, margin-minAABBMargin)
	}
	bc.extents[body].clearance = float32(clearance)
	return enlarged
}
