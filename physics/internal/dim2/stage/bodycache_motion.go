package stage

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// The solver leaves how far each body goes in a step as its delta position and delta rotation. The
// methods here apply those, and read them for the stages that follow.

// Translation returns how far a body has moved in this step. One that was woken after the solver ran
// has not moved.
func (bc *BodyCache) Translation(body int32) geom.Vec {
	if !bc.state.Bodies.At(body).Moved {
		return geom.Vec{}
	}
	return bc.env.DeltaPositions[body].Linear
}

// angleTurned returns the angle by which a body has turned in this step.
func (bc *BodyCache) angleTurned(body int32) float32 {
	if !bc.state.Bodies.At(body).Moved {
		return 0
	}
	return bc.env.DeltaPositions[body].Angular
}

// rotationalTravel returns the most that a body's rotation in this step has moved any of its points.
// No rotation moves a point by more than twice its distance from the center.
func (bc *BodyCache) rotationalTravel(body int32) float32 {
	return float32(min(geom.Abs(bc.angleTurned(body)), 2) * bc.extents[body].core)
}

// travel returns the most that any point of a body has moved in this step.
func (bc *BodyCache) travel(body int32) float32 {
	return bc.Translation(body).Len() + bc.rotationalTravel(body)
}

// isFast reports whether a body has moved so far in this step that contacts alone
// could let it through something.
func (bc *BodyCache) isFast(body int32) bool {
	delta := &bc.env.DeltaPositions[body]
	size := &bc.extents[body]
	safeDistance := float32(0.5*size.thinnest) + tuning.LinearSlop - float32(geom.Abs(delta.Angular)*size.core)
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
	rounding := float32(min(float64(1e-15*math.Abs(start.X))+float64(1e-15*math.Abs(start.Y)), 1))
	byRotation := float32(size.outer * (geom.Abs(1-deltaRotation.Cos) + geom.Abs(deltaRotation.Sin) + 1e-5))
	size.clearance -= max(geom.Abs(translation.X), geom.Abs(translation.Y)) + rounding + 1e-6 + byRotation

	// One step of Newton's method keeps a nearly unit rotation at unit length.
	q := deltaRotation.Add(solverBody.Rotation)
	scale := 1.5 - float32(0.5*(float32(q.Cos*q.Cos)+float32(q.Sin*q.Sin)))
	q = geom.Rot{Cos: float32(q.Cos * scale), Sin: float32(q.Sin * scale)}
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
		tight := bc.shapes.Convex(shape).AABB(solverBody.Center, solverBody.Rotation)
		margin := min(tight.Min.X-fat.Min.X, tight.Min.Y-fat.Min.Y, fat.Max.X-tight.Max.X, fat.Max.Y-tight.Max.Y)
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
