package dim3

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// An orientation is three rows that turn frame B to a target that is fixed in body A:
//
//	C = the rotation vector from the target to frame B
//	Ċ = wB − wA
//
// The inertias are fixed through a step, so its effective mass is too. As in a [rowSolver], its
// constraints are solved on the momentum mass·Ċ.

// prepareOrientation stores what stays the same in a lanes.Orientation. The frames must have been prepared.
func (j *joint) prepareOrientation() {
	target := j.rotations["A"].Times(j.GatherQuat("Joints", j.index, "TargetRotation"))
	j.StoreQuat("StartTarget", target.Times(j.GatherQuat("Joints", j.index, "FrameA")))

	var jacobians []push
	for _, axis := range j.worldAxes() {
		jacobians = append(jacobians, angularPush(axis))
	}
	k := j.mobilities(jacobians)
	for i := range k {
		// The margin keeps the inverse from overshooting once it is rounded to float32.
		k[i][i] = k[i][i].Times(j.Constant64(1 + 2*mobilityMargin))
	}
	scale := j.Load("TraceA").Plus(j.Load("TraceB"))
	f := j.factor(k, []value{scale, scale, scale})
	zero, one := j.Constant64(0), j.Constant64(1)
	x, y, z := f.solve([]value{one, zero, zero}), f.solve([]value{zero, one, zero}), f.solve([]value{zero, zero, one})
	for i, entry := range []value{x[0], x[1], x[2], y[1], y[2], z[2]} {
		j.Store("AngularMass."+symmetricFields[i], entry.Clamp(limit.Inertia).Narrow())
	}
}

func (at *pose) updateOrientation(frameB lang.Quat) {
	target := at.turnedFrame("A", "StartTarget")
	at.StoreVec3("AngularError", rotationVector(frameB.Times(target.Conjugate())))
}

// orientationSolver is a [rowSolver] for the three rows.
type orientationSolver struct {
	*joint
	momentum, applied vec
}

func (j *joint) solveOrientation(constraints func(s *orientationSolver)) {
	j.saturate()
	s := &orientationSolver{joint: j}
	s.momentum = s.weighed(j.velocities.b.angular.Minus(j.velocities.a.angular))
	constraints(s)
	j.apply(angularPush(s.applied))
}

func (s *orientationSolver) weighed(spin vec) vec {
	return loadSymmetric(s.Program, "AngularMass").apply(spin)
}

// set replaces an accumulated impulse, held to a length unless that is nil, and counts its change.
func (s *orientationSolver) set(field string, impulse vec, bound value) {
	components := componentsOf(impulse.Clamp(limit.Impulse))
	if bound != nil {
		components = shortened(components, bound)
	}
	change := vecFrom(s.replaceAll(componentFields(field), components))
	s.momentum = s.momentum.Plus(change)
	s.applied = sparseAdd(s.applied, change)
}

// equality solves for C = 0.
func (s *orientationSolver) equality(soft softness, bound value) {
	momentumError := s.momentum.Plus(s.weighed(s.LoadVec3("AngularError").Times(soft.biasRate)))
	s.set("AngularImpulse", s.LoadVec3("AngularImpulse").Minus(momentumError).Times(soft.massScale), bound)
}

// friction solves for Ċ = 0, within the joint's friction.
func (s *orientationSolver) friction() {
	s.set("FrictionImpulse", s.LoadVec3("FrictionImpulse").Minus(s.momentum), s.Load("MaxFrictionImpulse"))
}
