package joint

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/dim3/kernel"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

const substep = 1.0 / 240

// massOf returns the inverse masses of a body whose principal axes are turned by a rotation.
func massOf(invMass float32, invMoments geom3d.Vec, axes geom3d.Quat, freeLinear, freeAngular geom3d.Vec) lanes.Mass {
	r := geom3d.Diagonal(freeAngular).Mul(axes.Matrix())
	m := r.Mul(geom3d.Diagonal(invMoments)).Mul(r.Transpose())
	return lanes.Mass{
		Linear: freeLinear.Scale(invMass), InvMass: invMass,
		XX: m[0][0], XY: m[0][1], XZ: m[0][2], YY: m[1][1], YZ: m[1][2], ZZ: m[2][2],
	}
}

// rig is one joint between two random bodies, in lane 0 of a batch.
type rig struct {
	*rand.Rand
	lanes.Env
	kernels Kernels
}

func (r *rig) vec() geom3d.Vec {
	return geom3d.Vec{X: 2*r.Float32() - 1, Y: 2*r.Float32() - 1, Z: 2*r.Float32() - 1}
}

func (r *rig) rotation() geom3d.Quat { return geom3d.AxisAngle(r.vec(), 7*r.Float32()) }

// newRig prepares a joint whose frames are up to some angle apart. With locks, some axes of the bodies are locked.
func newRig(seed uint64, s state.JointSettings, misalignment float32, locks bool) *rig {
	r := &rig{Rand: rand.New(rand.NewPCG(seed, 1))}
	r.Params = lanes.Params{
		H: substep, InvH: 1 / substep, WarmStartScale: 1,
		JointSoftness: constraint.SpringSoftness(tuning.JointHertz, tuning.JointDampingRatio, substep),
	}
	ones := geom3d.Vec{X: 1, Y: 1, Z: 1}
	free := func() geom3d.Vec {
		if locks {
			return geom3d.Vec{X: float32(r.IntN(2)), Y: float32(r.IntN(2)), Z: float32(r.IntN(2))}
		}
		return ones
	}
	for range 2 {
		r.Bodies = append(r.Bodies, state.Body{Center: r.vec()})
		r.SolverBodies = append(r.SolverBodies, lanes.SolverBody{Center: geom3d.Pos{}.Add(r.vec()), Rotation: r.rotation()})
		r.Masses = append(r.Masses, massOf(0.5+r.Float32(), ones.AddScaled(r.vec(), 0.8), r.rotation(), free(), free()))
		r.Velocities = append(r.Velocities, lanes.Motion{})
		r.DeltaPositions = append(r.DeltaPositions, lanes.Motion{})
		r.DeltaRotations = append(r.DeltaRotations, lanes.DeltaRotation{Rotation: geom3d.NoRot()})
	}
	s.AnchorA, s.AnchorB = r.vec(), r.vec()
	s.GroundA, s.GroundB = geom3d.Pos{Y: 9}, geom3d.Pos{X: 9}
	s.Ratio = 1.5
	s.TargetRotation = geom3d.NoRot()
	s.FrameA = r.rotation()
	apart := geom3d.AxisAngle(r.vec(), misalignment*r.Float32())
	s.FrameB = r.SolverBodies[1].Rotation.Inverse().Mul(r.SolverBodies[0].Rotation).Mul(s.FrameA).Mul(apart)
	r.Joints = []state.Joint{{BodyB: 1, JointSettings: s}}

	var planned lanes.Indices
	planned.Pad(1)
	form := FormOf(&r.Joints[0])
	form.Place(&r.Env, make([]byte, MaxBatchSize()), 1)
	form.Load(&r.Env, []lanes.Indices{planned}, 0, 1)
	r.kernels = form.Kernels(kernel.Fastest())
	r.kernels.Prepare(&r.Env, 0, 1)
	return r
}

// moveBy puts the bodies where a motion takes them in some time, and updates the rows.
func (r *rig) moveBy(motions [2]lanes.Motion, seconds float32) {
	for i, m := range motions {
		r.DeltaPositions[i] = lanes.Motion{Linear: m.Linear.Scale(seconds), Angular: m.Angular.Scale(seconds)}
		r.DeltaRotations[i].Rotation = geom3d.AxisAngle(m.Angular, m.Angular.Len()*seconds)
	}
	r.kernels.Relax(&r.Env, 0, 1)
}

// anyRow is a row of any layout, in lane 0.
type anyRow struct {
	linearA, linearB, angularA, angularB geom3d.Vec
	position                             float32
}

func (r anyRow) speed(m [2]lanes.Motion) float32 {
	return r.linearB.Dot(m[1].Linear) + r.angularB.Dot(m[1].Angular) - r.linearA.Dot(m[0].Linear) - r.angularA.Dot(m[0].Angular)
}

func first(v *lanes.Vecs) geom3d.Vec { return geom3d.Vec{X: v.X[0], Y: v.Y[0], Z: v.Z[0]} }

func angular(rows ...lanes.AngularRow) (all []anyRow) {
	for _, r := range rows {
		all = append(all, anyRow{angularA: first(&r.Axis), angularB: first(&r.Axis), position: r.Position[0]})
	}
	return all
}

func geared(r *lanes.GearedRow, directionA, directionB geom3d.Vec) anyRow {
	return anyRow{directionA, directionB, first(&r.LeverA), first(&r.LeverB), r.Position[0]}
}

func linear(rows ...lanes.LinearRow) (all []anyRow) {
	for _, r := range rows {
		all = append(all, geared(&r.GearedRow, first(&r.Direction), first(&r.Direction)))
	}
	return all
}

func pointRows(p *lanes.Point) (all []anyRow) {
	for _, axis := range frameAxes {
		all = append(all, anyRow{axis, axis, first(&p.ArmA).Cross(axis), first(&p.ArmB).Cross(axis), first(&p.Separation).Dot(axis)})
	}
	return all
}

// rowCase is some rows of a joint. Those of a misalignment of 0 are exact only where the joint holds them.
type rowCase struct {
	settings     state.JointSettings
	misalignment float32
	isBlock      bool
	rows         func(e *lanes.Env) []anyRow
}

var rowCases = []rowCase{
	{state.JointSettings{Kind: state.Spherical}, 2, true, func(e *lanes.Env) []anyRow { return pointRows(&e.BareSphericalBatches[0].Point) }},
	{state.JointSettings{Kind: state.Spherical, Limit: true}, 2, false, func(e *lanes.Env) []anyRow {
		return angular(e.SphericalBatches[0].Twist)
	}},
	{state.JointSettings{Kind: state.Spherical, ConeLimit: true}, 2, false, func(e *lanes.Env) []anyRow {
		if cone := e.SphericalBatches[0].Cone; cone.Position[0] > 0.01 {
			return angular(cone)
		}
		return nil // the angle has a kink at 0
	}},
	{state.JointSettings{Kind: state.Revolute}, 0, false, func(e *lanes.Env) []anyRow { return angular(e.RevoluteBatches[0].About[0]) }},
	{state.JointSettings{Kind: state.Revolute}, 0, true, func(e *lanes.Env) []anyRow {
		return append(angular(e.RevoluteBatches[0].About[1:]...), pointRows(&e.RevoluteBatches[0].Point)...)
	}},
	{state.JointSettings{Kind: state.Distance}, 2, true, func(e *lanes.Env) []anyRow { return linear(e.DistanceBatches[0].Rod) }},
	{state.JointSettings{Kind: state.Prismatic}, 0, true, func(e *lanes.Env) []anyRow {
		return append(angular(e.PrismaticBatches[0].About[:]...), linear(e.PrismaticBatches[0].Along[1:]...)...)
	}},
	{state.JointSettings{Kind: state.Prismatic}, 2, false, func(e *lanes.Env) []anyRow { return linear(e.PrismaticBatches[0].Along[0]) }},
	{state.JointSettings{Kind: state.Wheel}, 1, true, func(e *lanes.Env) []anyRow {
		b := &e.WheelBatches[0]
		return append(angular(b.About[2]), linear(b.Along[0], b.Along[2])...)
	}},
	{state.JointSettings{Kind: state.Wheel}, 0, false, func(e *lanes.Env) []anyRow {
		return append(angular(e.WheelBatches[0].About[1]), linear(e.WheelBatches[0].Along[1])...)
	}},
	{state.JointSettings{Kind: state.Weld}, 0, true, func(e *lanes.Env) []anyRow {
		return append(angular(e.WeldBatches[0].About[:]...), pointRows(&e.WeldBatches[0].Point)...)
	}},
	{state.JointSettings{Kind: state.Motor}, 0, false, func(e *lanes.Env) (all []anyRow) {
		for _, axis := range frameAxes {
			all = append(all, anyRow{angularA: axis, angularB: axis, position: first(&e.MotorBatches[0].AngularError).Dot(axis)})
		}
		return all
	}},
	{state.JointSettings{Kind: state.Gear}, 2, true, func(e *lanes.Env) []anyRow {
		return []anyRow{geared(&e.GearBatches[0].Teeth, geom3d.Vec{}, geom3d.Vec{})}
	}},
	{state.JointSettings{Kind: state.Pulley}, 2, false, func(e *lanes.Env) []anyRow {
		rope := &e.PulleyBatches[0].Rope
		return []anyRow{geared(&rope.GearedRow, first(&rope.DirectionA), first(&rope.DirectionB))}
	}},
	{state.JointSettings{Kind: state.Parallel, MaxTorque: 1e20}, 2, true, func(e *lanes.Env) []anyRow {
		return angular(e.ParallelBatches[0].About[1:]...)
	}},
	{state.JointSettings{Kind: state.SixAxis}, 2, true, func(e *lanes.Env) []anyRow {
		return append(angular(e.SixAxisBatches[0].About[:]...), linear(e.SixAxisBatches[0].Along[:]...)...)
	}},
}

func (c rowCase) name() string { return state.JointKinds.Text(uint64(c.settings.Kind)) }

func TestEachJacobianIsTheRateOfItsRowsPosition(t *testing.T) {
	const seconds = 2e-3
	for _, c := range rowCases {
		for seed := range uint64(100) {
			r := newRig(seed, c.settings, c.misalignment, false)
			motions := [2]lanes.Motion{{Linear: r.vec(), Angular: r.vec()}, {Linear: r.vec(), Angular: r.vec()}}
			rows := c.rows(&r.Env)
			r.moveBy(motions, -seconds)
			before := c.rows(&r.Env)
			r.moveBy(motions, seconds)
			after := c.rows(&r.Env)
			for i := range min(len(rows), len(before), len(after)) {
				rate := (after[i].position - before[i].position) / (2 * seconds)
				if speed := rows[i].speed(motions); !(geom.Abs(rate-speed) < 0.01) {
					t.Fatalf("%s, seed %d: row %d moves at %v, and its Jacobian says %v", c.name(), seed, i, rate, speed)
				}
			}
		}
	}
}

func TestOneRelaxationStopsAllRigidRowsWhateverAxesAreLocked(t *testing.T) {
	for _, c := range rowCases {
		if !c.isBlock {
			continue
		}
		for seed := range uint64(200) {
			r := newRig(seed, c.settings, c.misalignment, seed%2 == 1)
			for i, m := range r.Masses {
				// A locked axis has no velocity.
				r.Velocities[i] = lanes.Motion{Linear: r.vec().Mul(m.Linear), Angular: r.vec().Mul(geom3d.Vec{X: m.XX, Y: m.YY, Z: m.ZZ})}
			}
			r.kernels.Relax(&r.Env, 0, 1)
			for i, row := range c.rows(&r.Env) {
				if speed := row.speed([2]lanes.Motion(r.Velocities)); !(geom.Abs(speed) < 2e-3) {
					t.Fatalf("%s, seed %d: row %d keeps a speed of %v", c.name(), seed, i, speed)
				}
			}
		}
	}
}

func TestTheKernelsMeasureTwistAndSwingAsTheGettersDo(t *testing.T) {
	for seed := range uint64(1000) {
		r := newRig(seed, state.JointSettings{Kind: state.SixAxis}, 3, false)
		j := &r.Joints[0]
		a, b := r.SolverBodies[0].Rotation.Mul(j.FrameA), r.SolverBodies[1].Rotation.Mul(j.FrameB)
		rows := angular(r.SixAxisBatches[0].About[:]...)
		swing := Swing(a, b)
		got := geom3d.Vec{X: rows[0].position, Y: rows[1].position, Z: rows[2].position}
		want := geom3d.Vec{X: float32(Angle(j, a, b)), Y: swing.Y, Z: swing.Z}
		if !(got.Sub(want).Len() < 5e-5) {
			t.Fatalf("seed %d: the kernel has %v, and the getters %v", seed, got, want)
		}
		rebuilt := geom3d.AxisAngle(swing, swing.Len()).Mul(geom3d.AxisAngle(frameAxes[0], want.X))
		if off := a.Mul(rebuilt).Mul(b.Inverse()).Angle(); !(off < 1e-4) {
			t.Fatalf("seed %d: the twist and then the swing miss frame B by %v", seed, off)
		}
	}
}

func TestARevoluteJointsAngleTakesTheNearestTurn(t *testing.T) {
	for _, turns := range []float64{-1000, -1, 0, 3} {
		t.Run(fmt.Sprint(turns), func(t *testing.T) {
			j := state.Joint{Angle: 2*math.Pi*turns + 3, JointSettings: state.JointSettings{Kind: state.Revolute}}
			got := Angle(&j, geom3d.NoRot(), geom3d.AxisAngle(frameAxes[0], 3.5))
			if want := 2*math.Pi*turns + 3.5; math.Abs(got-want) > 1e-5 {
				t.Errorf("the angle is %v, want %v", got, want)
			}
		})
	}
}
