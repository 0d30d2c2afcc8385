package joint

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/fpflags"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim3/kernel"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// cornerJoints fills one batch, and part of another.
const cornerJoints = lanes.Width + 5

// corners draws numbers that are often at an end of their range.
type corners struct{ *rand.Rand }

func (c corners) between(least, greatest float32) float32 {
	ordinary := geom.Clamp(3*c.Float32(), least, greatest)
	return [...]float32{least, greatest, ordinary, ordinary}[c.IntN(4)]
}

func (c corners) signed(least, greatest float32) float32 {
	return c.between(least, greatest) * float32(2*c.IntN(2)-1)
}

func (c corners) vec(bound float32) geom3d.Vec {
	return geom3d.Vec{X: c.signed(0, bound), Y: c.signed(0, bound), Z: c.signed(0, bound)}
}

// rotation is often none, or half a turn, where twist and swing have no direction.
func (c corners) rotation() geom3d.Quat {
	usual := geom3d.AxisAngle(c.vec(1), 7*c.Float32())
	return [...]geom3d.Quat{{W: 1}, {W: 1}, {X: 1}, {Y: 1}, usual, usual, usual, usual}[c.IntN(8)]
}

func (c corners) flag() bool { return c.IntN(2) == 0 }

// freeAxes is mostly 1 along each axis, and otherwise 0.
func (c corners) freeAxes() geom3d.Vec {
	free := func() float32 { return float32(min(c.IntN(5), 1)) }
	return geom3d.Vec{X: free(), Y: free(), Z: free()}
}

func (c corners) freedom(bound float32) state.Freedom {
	if c.flag() {
		return state.Freedom{}
	}
	a, b := c.signed(0, bound), c.signed(0, bound)
	return state.Freedom{
		Free: c.flag(), Limit: c.flag(), Motor: c.flag(), Lower: min(a, b), Upper: max(a, b),
		MotorSpeed: c.signed(0, limit.Speed), MaxForce: c.between(0, limit.Force), Spring: c.spring(),
	}
}

func (c corners) place() geom3d.Pos {
	return geom3d.Pos{X: float64(c.signed(0, 1e30)), Y: float64(c.signed(0, 1e30)), Z: float64(c.signed(0, 1e30))}
}

func (c corners) spring() state.Spring {
	return state.Spring{Hertz: c.between(0, limit.Rate) * float32(c.IntN(2)), DampingRatio: c.between(0, limit.Coefficient)}
}

func (c corners) addBody(e *lanes.Env) int32 {
	var mass lanes.Mass
	if c.IntN(5) > 0 {
		invMoment := func() float32 { return 1 / c.between(limit.MinInertia, limit.Inertia) }
		invMoments := geom3d.Vec{X: invMoment(), Y: invMoment(), Z: invMoment()}
		mass = massOf(1/c.between(limit.MinMass, limit.Mass), invMoments, c.rotation(), c.freeAxes(), c.freeAxes())
	}
	delta := lanes.Motion{Linear: c.vec(tuning.MaxSpeed * limit.TimeStep), Angular: c.vec(tuning.MaxRotation * limit.Substeps)}
	e.Bodies = append(e.Bodies, state.Body{Center: c.vec(limit.LocalLength)})
	e.SolverBodies = append(e.SolverBodies, lanes.SolverBody{Center: c.place(), Rotation: c.rotation()})
	e.Masses = append(e.Masses, mass)
	e.Velocities = append(e.Velocities, lanes.Motion{Linear: c.vec(limit.Speed), Angular: c.vec(limit.Speed)})
	e.DeltaPositions = append(e.DeltaPositions, delta)
	e.DeltaRotations = append(e.DeltaRotations, lanes.DeltaRotation{Rotation: c.rotation()})
	return int32(len(e.Bodies) - 1)
}

// joint returns a valid joint of a form, without its bodies.
func (c corners) joint(form Form) state.Joint {
	for {
		id := state.JointKind(1 + c.IntN(len(state.JointKinds.Names)-1))
		hasOtherForm := id == state.Spherical && form == bareSphericalForm || id == state.Weld && form == motorForm
		if usualForms[id] != form && !hasOtherForm {
			continue
		}
		j := state.Joint{Impulse: c.vec(limit.Impulse), Angle: float64(c.signed(0, 1e30))}
		for i := range j.RowImpulses {
			j.RowImpulses[i] = c.signed(0, limit.Impulse)
		}
		j.JointSettings = state.JointSettings{
			Kind: id, Limit: c.flag(), Motor: c.flag(), ConeLimit: c.flag(), Steering: c.flag(),
			AnchorA: c.vec(limit.LocalLength), AnchorB: c.vec(limit.LocalLength),
			FrameA: c.rotation(), FrameB: c.rotation(), TargetRotation: c.rotation(),
			ReferenceAngle: c.signed(0, limit.Angle), Length: c.between(0, limit.Reach), ConeAngle: c.between(0, math.Pi),
			Lower: c.signed(0, limit.Reach), Upper: c.signed(0, limit.Reach), MotorSpeed: c.signed(0, limit.Speed),
			MaxForce: c.between(0, limit.Force), MaxTorque: c.between(0, limit.Force), FrictionTorque: c.between(0, limit.Force),
			TargetSteering: c.signed(0, math.Pi), MaxSteeringTorque: c.between(0, limit.Force), Ratio: c.signed(limit.MinRatio, limit.Ratio),
			Spring: c.spring(), AngularSpring: c.spring(), Target: c.place(), GroundA: c.place(), GroundB: c.place(),
		}
		if !Has(j.Kind, Target) {
			j.BodyB = 1
		}
		if FormOf(&j) != form || Check(&j.JointSettings, j.BodyA, j.BodyB) != nil {
			continue
		}
		for i := range j.Linear {
			j.Linear[i] = c.freedom(limit.Reach)
			j.Angular[i] = c.freedom(math.Pi)
		}
		return j
	}
}

// stepAtCorners takes random joints of a form through two substeps, and returns the bits of the result.
// Flags names the floating-point exceptions that were raised.
func stepAtCorners(seed uint64, form Form, set *kernel.Set) (result []byte, joints []state.Joint, flags string) {
	c := corners{rand.New(rand.NewPCG(seed, uint64(form)))}
	h := [...]float32{limit.MinTimeStep / limit.Substeps, substep, limit.TimeStep}[c.IntN(3)]
	e := &lanes.Env{Params: lanes.Params{
		H: h, InvH: 1 / h, WarmStartScale: c.between(1e-9, 1e9),
		JointSoftness: constraint.SpringSoftness(min(tuning.JointHertz, 0.25/h), tuning.JointDampingRatio, h),
	}}
	planned := make([]lanes.Indices, 2)
	for i := range int32(cornerJoints) {
		j := c.joint(form)
		j.BodyA = c.addBody(e)
		j.BodyB = j.BodyA
		if !Has(j.Kind, Target) {
			j.BodyB = c.addBody(e)
		}
		e.Joints = append(e.Joints, j)
		planned[i/lanes.Width][i%lanes.Width] = i
	}
	planned[1].Pad(cornerJoints % lanes.Width)

	// What a batch held before must not matter, and these bytes are a NaN that signals.
	form.Place(e, bytes.Repeat([]byte{0x01, 0x00, 0x80, 0x7f}, MaxBatchSize()/2), 2)
	k := form.Kernels(set)
	flags = fpflags.During(func() {
		form.Load(e, planned, 0, 2)
		for _, run := range []kernel.Func{k.Prepare, k.WarmStart, k.Solve, k.Relax, k.WarmStart, k.Solve, k.Relax, k.Store} {
			run(e, 0, 2)
		}
	})
	for _, v := range e.Velocities {
		result = append(result, schema.SliceBytes([]float32{v.Linear.X, v.Linear.Y, v.Linear.Z, v.Angular.X, v.Angular.Y, v.Angular.Z})...)
	}
	return slices.Concat(result, schema.SliceBytes(e.Joints)), e.Joints, flags
}

func TestAtTheCornersOfTheRangesEachKernelStaysInRangeAndGivesEqualBits(t *testing.T) {
	for form := range NoRows {
		t.Run(fmt.Sprint("form ", form), func(t *testing.T) {
			for seed := range uint64(300) {
				plain, joints, plainFlags := stepAtCorners(seed, form, &kernel.Plain)
				vector, _, vectorFlags := stepAtCorners(seed, form, kernel.Fastest())
				if plainFlags != "" || vectorFlags != "" {
					t.Fatalf("seed %d raises %q in plain Go, and %q in vectors", seed, plainFlags, vectorFlags)
				}
				if !bytes.Equal(plain, vector) {
					t.Fatalf("seed %d gives different bits", seed)
				}
				for _, j := range joints {
					expectImpulsesInRange(t, &j)
				}
			}
		})
	}
}

func expectImpulsesInRange(t *testing.T, j *state.Joint) {
	t.Helper()
	impulses := j.RowImpulses[:]
	for _, v := range []geom3d.Vec{j.Impulse, j.Reaction, j.AngularReaction} {
		impulses = append(impulses, v.X, v.Y, v.Z)
	}
	for _, impulse := range impulses {
		if !(geom.Abs(impulse) <= limit.Impulse) {
			t.Fatalf("an impulse is out of range in %+v", *j)
		}
	}
}
