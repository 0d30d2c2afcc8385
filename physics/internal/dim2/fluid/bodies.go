package fluid

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// boxed returns where a body's center of mass is in the state, which its shapes' boxes hold.
func (f *Solver) boxed(body int32) geom.Pose {
	frame := &f.Env.SolverBodies[body]
	return geom.Pose{Position: frame.Center, Rotation: frame.Rotation}
}

// pose returns where a body's center of mass is now.
func (f *Solver) pose(body int32) geom.Pose {
	pose := f.boxed(body)
	if f.solving && f.Awake.Has(body) {
		return geom.Pose{Position: pose.Position.Add(f.Env.DeltaPositions[body].Linear), Rotation: f.Env.DeltaRotations[body].Rotation.Add(pose.Rotation)}
	}
	return pose
}

// distance returns the most that any point of a body is now from where it is at a pose.
func (f *Solver) distance(body int32, from geom.Pose) float32 {
	to := f.pose(body)
	outer, _ := f.Extent(body)
	turn := geom.Vec{X: to.Rotation.Cos - from.Rotation.Cos, Y: to.Rotation.Sin - from.Rotation.Sin}
	return to.Position.Sub(from.Position).Len() + float32(turn.Len()*outer)
}

// expectedTravel returns about how far any point of an awake body will move in this leg.
func (f *Solver) expectedTravel(body int32) float32 {
	velocity, spin := f.state.Bodies[body].Velocity, f.state.Bodies[body].Spin
	if f.solving {
		velocity, spin = f.Env.Velocities[body].Linear, f.Env.Velocities[body].Angular
	}
	outer, _ := f.Extent(body)
	return float32(min(velocity.Len(), tuning.MaxSpeed)*f.leg) + float32(min(float32(geom.Abs(spin)*f.leg), 2)*outer)
}

// actualTravel returns the most that any point of an awake body has moved in this leg.
func (f *Solver) actualTravel(body int32) float32 { return f.distance(body, f.starts[body]) }

func (f *Solver) noteTravel(inLeg func(body int32) float32) {
	f.travel = 0
	for body := range f.Awake.All() {
		f.travels[body] = inLeg(body)
		if f.solving {
			f.travels[body] += f.distance(body, f.boxed(body))
		}
		f.travel = max(f.travel, f.travels[body])
	}
}
