package kernel

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// On a machine without vector kernels, these tests compare the plain ones with
// themselves.

// scramble sets each float in v. Zeros of both signs and equal values are common,
// as that is where two definitions of min and max would part.
func scramble(v reflect.Value, r *rand.Rand, scale float64) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			scramble(field, r, scale)
		}
	case reflect.Array, reflect.Slice:
		for i := range v.Len() {
			scramble(v.Index(i), r, scale)
		}
	case reflect.Float32, reflect.Float64:
		if values := []float64{0, math.Copysign(0, -1), 1, r.NormFloat64(), r.NormFloat64(), r.NormFloat64() * scale}; v.CanSet() {
			v.SetFloat(values[r.IntN(len(values))])
		}
	default:
	}
}

// randomEnv has three batches of each kind, the last with spare lanes. Constraint i
// joins body 2i+1 to body 2i+2, or to the static body 0.
func randomEnv(seed uint64, scale float64) *lanes.Env {
	const batches, n = 3, 21
	r := rand.New(rand.NewPCG(seed, 0))
	e := &lanes.Env{
		Bodies: make([]state.Body, 2*n+1), SolverBodies: make([]lanes.SolverBody, 2*n+1), Velocities: make([]lanes.Velocity, 2*n+1),
		DeltaPositions: make([]lanes.DeltaPosition, 2*n+1), DeltaRotations: make([]lanes.DeltaRotation, 2*n+1), AxisMasks: make([]lanes.AxisMask, 2*n+1),
		Contacts: make([]state.Contact, n), ContactInfos: make([]lanes.ContactInfo, n), Joints: make([]state.Joint, n),
		ManifoldBatches: make([]lanes.ManifoldBatch, batches), BodyBatches: make([]lanes.BodyBatch, batches),
		ContactBatches: make([]lanes.ContactBatch, batches), PointConstraintBatches: make([]lanes.PointConstraintBatch, batches),
	}
	scramble(reflect.ValueOf(e).Elem(), r, scale)
	soft := lanes.SpringSoftness(30, 10, 1.0/240)
	e.Params = lanes.Params{H: 1.0 / 240, InvH: 240, WarmStartScale: 1.5, UpY: -1, MaxSpin: 188, MinBias: -3, Gravity: geom.Vec{Y: -10}, ContactSoftness: soft, StaticSoftness: lanes.SpringSoftness(60, 10, 1.0/240), JointSoftness: soft}
	for i := range e.SolverBodies {
		f, b := &e.SolverBodies[i], &e.Bodies[i]
		f.Rotation, e.DeltaRotations[i].Rotation = geom.RotOf(r.Float32()*7), geom.RotOf(r.Float32())
		f.InvMass, f.InvInertia = float32(min(i, 1))*(geom.Abs(f.InvMass)+0.01), float32(min(i, 1))*geom.Abs(f.InvInertia)
		e.AxisMasks[i].Linear = geom.Vec{X: float32(min(r.IntN(4), 1)), Y: float32(min(r.IntN(4), 1))}
		b.LinearDamping, b.AngularDamping = geom.Abs(b.LinearDamping), geom.Abs(b.AngularDamping)
	}
	for i := range int32(n) {
		a, b := (2*i+1)*int32(min(r.IntN(4), 1)), 2*i+2
		link := &e.ContactInfos[i]
		link.BodyA, link.BodyB, link.Friction, link.HasSecondPoint = a, b, geom.Abs(link.Friction), float32(r.IntN(2))
		link.InvMassScaleA, link.InvMassScaleB, link.RollingLever = float32(min(r.IntN(5), 1)), 1, geom.Abs(link.RollingLever)
		e.Joints[i].BodyA, e.Joints[i].BodyB, e.Contacts[i].Normal = a, b, geom.RotOf(r.Float32()*7).Apply(geom.Vec{X: 1})
		e.ManifoldBatches[i/8].Contact[i%8], e.BodyBatches[i/8].Body[i%8] = i, b
	}
	e.ManifoldBatches[2].Contact.Pad(n % 8)
	e.BodyBatches[2].Body.Pad(n % 8)
	for i, probe := range e.ManifoldBatches {
		e.ContactBatches[i].Contact, e.PointConstraintBatches[i].Joint = probe.Contact, probe.Contact
	}
	return e
}

// results is all the bits that the kernels write, but for those of spare lanes.
func results(e *lanes.Env) []byte {
	all := slices.Concat(schema.SliceBytes(e.Contacts), schema.SliceBytes(e.Joints), []byte{e.ManifoldBatches[0].Stale, e.ManifoldBatches[1].Stale, e.ManifoldBatches[2].Stale & 31})
	all = slices.Concat(all, schema.SliceBytes(e.ContactBatches[:2]), schema.SliceBytes(e.PointConstraintBatches[:2]), schema.SliceBytes(e.BodyBatches[:2]))
	for i := range e.Velocities {
		all = slices.Concat(all, schema.BytesOf(&e.Velocities[i])[:12], schema.BytesOf(&e.DeltaPositions[i])[:12], schema.BytesOf(&e.DeltaRotations[i].Rotation))
	}
	return all
}

func TestTheVectorKernelsAndTheirTwinsGiveEqualBits(t *testing.T) {
	order := []string{
		"FindStaleManifolds", "PrepareContacts", "PreparePointConstraints", "PrepareRolling", "PrepareBodies", "IntegrateVelocities", "LockAxes", "WarmStartRolling",
		"WarmStartContacts", "WarmStartPointConstraints",
		"SolveContacts", "SolvePointConstraints", "IntegratePositions", "RelaxContacts", "RelaxPointConstraints", "SolveRolling", "ApplyRestitution", "StoreRolling", "StoreContacts", "StorePointConstraints",
	}
	if len(order)+1 != reflect.TypeFor[Set]().NumField() { // CompareSamples has a test of its own
		t.Fatal("a kernel is missing from this test")
	}
	rapid.Check(t, func(t *rapid.T) {
		seed, scale := rapid.Uint64().Draw(t, "seed"), rapid.SampledFrom([]float64{1e-20, 0.01, 30, 1e4}).Draw(t, "scale")
		plain, fast := randomEnv(seed, scale), randomEnv(seed, scale)
		for _, name := range slices.Concat(order, order[5:]) {
			for set, e := range map[*Set]*lanes.Env{new(Plain): plain, Fastest(): fast} {
				run, _ := reflect.TypeAssert[Func](reflect.ValueOf(*set).FieldByName(name))
				run(e, 0, 3)
			}
			if !bytes.Equal(results(plain), results(fast)) {
				t.Fatalf("they differ after %s", name)
			}
		}
	})
}

func TestTheBoxKernelsAndTheirTwinsAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var a, b lanes.Leaf
		for _, boxes := range []*lanes.Boxes{&a.Current, &a.Previous, &b.Current, &b.Previous} {
			for lane := range lanes.Width {
				x, y := r.Int32N(40)-20, r.Int32N(40)-20
				boxes.Set(lane, lanes.Box{MinX: x, MinY: y, MaxX: x + r.Int32N(20), MaxY: y + r.Int32N(20)})
			}
		}
		var around lanes.Box
		box := b.Current.At(0)
		Union(&a.Current, &around)
		if around != bound(&a.Current) || Overlap(&a.Current, &box) != overlap(&a.Current, box) || NewOverlaps(&a, &b) != meet(&a, &b) {
			t.Fatalf("they differ on %v and %v", a, b)
		}
	}
}
