package joint

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/constraint"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fpflags"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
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

func (c corners) vec(bound float32) geom.Vec {
	return geom.Vec{X: c.signed(0, bound), Y: c.signed(0, bound)}
}
func (c corners) rotation() geom.Rot { return geom.RotOf(7 * c.Float32()) }

func (c corners) place() geom.Pos {
	return geom.Pos{X: float64(c.signed(0, 1e30)), Y: float64(c.signed(0, 1e30))}
}

func (c corners) spring() state.Spring {
	return state.Spring{Hertz: c.between(0, limit.Rate) * float32(c.IntN(2)), DampingRatio: c.between(0, limit.Coefficient)}
}

func (c corners) addBody(e *lanes.Env) int32 {
	body := lanes.SolverBody{Center: c.place(), Rotation: c.rotation()}
	if c.IntN(5) > 0 {
		body.InvMass = 1 / c.between(limit.MinMass, limit.Mass)
		body.InvInertia = float32(min(c.IntN(5), 1)) / c.between(limit.MinInertia, limit.Inertia)
	}
	delta := lanes.DeltaPosition{Linear: c.vec(tuning.MaxSpeed * limit.TimeStep), Angular: c.signed(0, tuning.MaxRotation*limit.Substeps)}
	e.Bodies = append(e.Bodies, state.Body{Center: c.vec(limit.LocalLength)})
	e.SolverBodies = append(e.SolverBodies, body)
	e.Velocities = append(e.Velocities, lanes.Velocity{Linear: c.vec(limit.Speed), Angular: c.signed(0, limit.Speed)})
	e.DeltaPositions = append(e.DeltaPositions, delta)
	e.DeltaRotations = append(e.DeltaRotations, lanes.DeltaRotation{Rotation: c.rotation()})
	return int32(len(e.Bodies) - 1)
}

// joint returns a valid joint of a form, without its bodies.
func (c corners) joint(form Form) state.Joint {
	for {
		id := state.JointKind(c.IntN(len(state.JointKinds.Names)))
		if k := &kinds[id]; k.form != form && (k.otherForm != form || k.needsOtherForm == nil) {
			continue
		}
		j := state.Joint{
			Impulse: c.vec(limit.Impulse), Angle: float64(c.signed(0, 1e30)), LastTooth: float64(c.signed(0, 1e38)),
			AngularImpulse: c.signed(0, limit.Impulse), SpringImpulse: c.signed(0, limit.Impulse), MotorImpulse: c.signed(0, limit.Impulse),
			LowerImpulse: c.between(0, limit.Impulse), UpperImpulse: c.between(0, limit.Impulse),
		}
		j.JointSettings = state.JointSettings{
			Kind: id, Limit: c.IntN(2) == 0, Motor: c.IntN(2) == 0,
			ReferenceAngle: c.signed(0, limit.Angle), AnchorA: c.vec(limit.LocalLength), AnchorB: c.vec(limit.LocalLength),
			Axis: c.rotation().Apply(geom.Vec{X: 1}), Length: c.between(0, limit.Reach),
			Lower: c.signed(0, limit.Reach), Upper: c.signed(0, limit.Reach), MotorSpeed: c.signed(0, limit.Speed),
			MaxForce: c.between(0, limit.Force), MaxTorque: c.between(0, limit.Force),
			Ratio: c.signed(limit.MinRatio, limit.Ratio), Pitch: c.signed(limit.MinPitch, limit.Angle),
			Spring: c.spring(), AngularSpring: c.spring(), Target: c.place(), GroundA: c.place(), GroundB: c.place(),
		}
		if !Has(j.Kind, Target) {
			j.BodyB = 1
		}
		if FormOf(&j) == form && Check(&j.JointSettings, j.BodyA, j.BodyB) == nil {
			return j
		}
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
		result = append(result, schema.SliceBytes([]float32{v.Linear.X, v.Linear.Y, v.Angular})...)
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
	for _, impulse := range []float32{
		j.Impulse.X, j.Impulse.Y, j.AngularImpulse, j.SpringImpulse, j.MotorImpulse, j.LowerImpulse, j.UpperImpulse,
		j.Reaction.X, j.Reaction.Y, j.AngularReaction,
	} {
		if !(geom.Abs(impulse) <= limit.Impulse) || j.LowerImpulse < 0 || j.UpperImpulse < 0 {
			t.Fatalf("an impulse is out of range in %+v", *j)
		}
	}
}
