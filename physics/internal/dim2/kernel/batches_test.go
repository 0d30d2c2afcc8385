package kernel

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/constraint"

	"pgregory.net/rapid"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// On a machine without vector kernels, this package's tests compare the scalar ones with themselves.

// A test's Env has three batches of each kind, and the last has spare lanes.
const (
	batchCount  = 3
	fullBatches = batchCount - 1
	lastLanes   = 5
	objectCount = fullBatches*lanes.Width + lastLanes
)

// scramble sets each float in v. Zeros of both signs and equal values are common, because that is
// where two definitions of min and max would part.
func scramble(v reflect.Value, r *rand.Rand, scale float64) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			scramble(v.Field(i), r, scale)
		}
	case reflect.Array, reflect.Slice:
		for i := range v.Len() {
			scramble(v.Index(i), r, scale)
		}
	case reflect.Float32, reflect.Float64:
		if v.CanSet() {
			values := [...]float64{0, math.Copysign(0, -1), 1, r.NormFloat64(), r.NormFloat64(), r.NormFloat64() * scale}
			v.SetFloat(values[r.IntN(len(values))])
		}
	default:
	}
}

// randomEnv returns an Env in which constraint i joins body 2i+2 to body 2i+1, or to the static body 0.
func randomEnv(seed uint64, scale float64) *lanes.Env {
	const bodies = 2*objectCount + 1
	r := rand.New(rand.NewPCG(seed, 0))
	e := &lanes.Env{
		Bodies:          make([]state.Body, bodies),
		Contacts:        make([]state.Contact, objectCount),
		SolverBodies:    make([]lanes.SolverBody, bodies),
		Velocities:      make([]lanes.Velocity, bodies),
		DeltaPositions:  make([]lanes.DeltaPosition, bodies),
		DeltaRotations:  make([]lanes.DeltaRotation, bodies),
		AxisMasks:       make([]lanes.AxisMask, bodies),
		ContactInfos:    make([]lanes.ContactInfo, objectCount),
		ManifoldBatches: make([]lanes.ManifoldBatch, batchCount),
		BodyBatches:     make([]lanes.BodyBatch, batchCount),
		ContactBatches:  make([]lanes.ContactBatch, batchCount),
	}
	scramble(reflect.ValueOf(e).Elem(), r, scale)

	// What follows puts back in range the numbers that the kernels rely on.
	const h = 1.0 / 240
	e.Params = lanes.Params{
		H: h, InvH: 1 / h, WarmStartScale: 1.5, UpY: -1, MaxSpin: 188, MinBias: -3, Gravity: geom.Vec{Y: -10},
		ContactSoftness: constraint.SpringSoftness(30, 10, h),
		StaticSoftness:  constraint.SpringSoftness(60, 10, h),
		JointSoftness:   constraint.SpringSoftness(30, 10, h),
	}
	mostlyOne := func() float32 { return float32(min(r.IntN(4), 1)) }
	for i := range bodies {
		b := &e.SolverBodies[i]
		b.Rotation = geom.RotOf(r.Float32() * 7)
		b.InvMass = geom.Abs(b.InvMass) + 0.01
		b.InvInertia = geom.Abs(b.InvInertia)
		e.DeltaRotations[i].Rotation = geom.RotOf(r.Float32())
		e.AxisMasks[i].Linear = geom.Vec{X: mostlyOne(), Y: mostlyOne()}
		e.Bodies[i].LinearDamping = geom.Abs(e.Bodies[i].LinearDamping)
		e.Bodies[i].AngularDamping = geom.Abs(e.Bodies[i].AngularDamping)
	}
	e.SolverBodies[0].InvMass, e.SolverBodies[0].InvInertia = 0, 0

	var constraints [batchCount]lanes.Indices
	for i := range int32(objectCount) {
		a, b := 2*i+1, 2*i+2
		if r.IntN(4) == 0 {
			a = 0
		}
		info := &e.ContactInfos[i]
		info.BodyA, info.BodyB = a, b
		info.InvMassScaleA, info.InvMassScaleB = mostlyOne(), 1
		info.Friction = geom.Abs(info.Friction)
		info.RollingLever = geom.Abs(info.RollingLever)
		info.HasSecondPoint = float32(r.IntN(2))
		e.Contacts[i].Normal = geom.RotOf(r.Float32() * 7).Apply(geom.Vec{X: 1})
		constraints[i/lanes.Width][i%lanes.Width] = i
		e.BodyBatches[i/lanes.Width].Body[i%lanes.Width] = b
	}
	constraints[fullBatches].Pad(lastLanes)
	e.BodyBatches[fullBatches].Body.Pad(lastLanes)
	for i, indices := range constraints {
		e.ManifoldBatches[i].Contact = indices
		e.ContactBatches[i].Contact = indices
	}
	return e
}

// results returns all the bits that the kernels write, except for those of spare lanes and padding.
func results(e *lanes.Env) []byte {
	const motionSize = 12 // a linear and an angular part
	all := slices.Concat(
		schema.SliceBytes(e.Contacts),
		schema.SliceBytes(e.BodyBatches[:fullBatches]),
		schema.SliceBytes(e.ContactBatches[:fullBatches]),
	)
	for _, batch := range e.ManifoldBatches[:fullBatches] {
		all = append(all, batch.Stale)
	}
	all = append(all, e.ManifoldBatches[fullBatches].Stale&(1<<lastLanes-1))
	for i := range e.Velocities {
		all = append(all, schema.BytesOf(&e.Velocities[i])[:motionSize]...)
		all = append(all, schema.BytesOf(&e.DeltaPositions[i])[:motionSize]...)
		all = append(all, schema.BytesOf(&e.DeltaRotations[i].Rotation)...)
	}
	return all
}

func kernelNamed(set *Set, name string) Func {
	run, _ := reflect.TypeAssert[Func](reflect.ValueOf(set).Elem().FieldByName(name))
	return run
}

func TestTheVectorAndScalarKernelsGiveEqualBits(t *testing.T) {
	prepare := []string{"FindStaleManifolds", "PrepareContacts", "PrepareRolling", "PrepareBodies"}
	solve := []string{
		"IntegrateVelocities", "LockAxes",
		"WarmStartRolling", "WarmStartContacts",
		"SolveContacts",
		"IntegratePositions",
		"RelaxContacts", "SolveRolling",
		"ApplyRestitution",
		"StoreRolling", "StoreContacts",
	}
	// Package joint compares the five kernels of each form of joint.
	jointKernels := 5 * reflect.TypeFor[lanes.JointBatches]().NumField()
	if len(prepare)+len(solve)+jointKernels != reflect.TypeFor[Set]().NumField() {
		t.Fatal("a kernel is missing from this test")
	}
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		scale := rapid.SampledFrom([]float64{1e-20, 0.01, 30, 1e4}).Draw(t, "scale")
		scalar, vector := randomEnv(seed, scale), randomEnv(seed, scale)
		for _, name := range slices.Concat(prepare, solve, solve) {
			kernelNamed(&Plain, name)(scalar, 0, batchCount)
			kernelNamed(Fastest(), name)(vector, 0, batchCount)
			if !bytes.Equal(results(scalar), results(vector)) {
				t.Fatalf("they differ after %s", name)
			}
		}
	})
}
