package fluid

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// This file tracks the bodies during a step. The trees hold their shapes where the state has them, while
// the rigid solver moves them on in its scratch. So a search of the trees is widened by their travel.

// storedPose returns the pose of a body's center of mass in the state, at which the trees hold its shapes.
func (f *Solver) storedPose(body int32) geom.Pose {
	b := &f.Env.SolverBodies[body]
	return geom.Pose{Position: b.Center, Rotation: b.Rotation}
}

// pose returns the pose of a body's center of mass in the running substep.
func (f *Solver) pose(body int32) geom.Pose {
	stored := f.storedPose(body)
	if !f.inSolve || !f.Awake.Has(body) {
		return stored
	}
	return geom.Pose{
		Position: stored.Position.Add(f.Env.DeltaPositions[body].Linear),
		Rotation: f.Env.DeltaRotations[body].Rotation.Add(stored.Rotation),
	}
}

// isMovable reports whether particles can push a body in this step.
func (f *Solver) isMovable(body int32) bool {
	return f.Awake.Has(body) && f.Env.SolverBodies[body].InvMass > 0
}

// displacement returns the most that any point of a body has moved since it had a pose.
func (f *Solver) displacement(body int32, from geom.Pose) float32 {
	to := f.pose(body)
	outer, _ := f.Extent(body)
	unitChord := geom.Vec{X: to.Rotation.Cos - from.Rotation.Cos, Y: to.Rotation.Sin - from.Rotation.Sin}
	return to.Position.Sub(from.Position).Len() + float32(unitChord.Len()*outer)
}

// expectedTravel returns about how far any point of an awake body will move in this interval.
func (f *Solver) expectedTravel(body int32) float32 {
	linear, angular := f.state.Bodies.At(body).Velocity, f.state.Bodies.At(body).Spin
	if f.inSolve {
		linear, angular = f.Env.Velocities[body].Linear, f.Env.Velocities[body].Angular
	}
	distance := float32(min(linear.Len(), tuning.MaxSpeed) * f.intervalTime)
	// No rotation moves a point by more than twice its distance from the center.
	angle := min(float32(geom.Abs(angular)*f.intervalTime), 2)
	outer, _ := f.Extent(body)
	return distance + float32(angle*outer)
}

// actualTravel returns the most that any point of an awake body has moved in this interval.
func (f *Solver) actualTravel(body int32) float32 { return f.displacement(body, f.startPoses[body]) }

// setTravels bounds how far each awake body's shapes may be, at any time in the interval, both from
// where the trees hold them and from where they are.
func (f *Solver) setTravels(inInterval func(body int32) float32) {
	f.maxTravel = 0
	for body := range f.Awake.All() {
		f.travels[body] = inInterval(body)
		if f.inSolve {
			f.travels[body] += f.displacement(body, f.storedPose(body))
		}
		f.maxTravel = max(f.maxTravel, f.travels[body])
	}
}
