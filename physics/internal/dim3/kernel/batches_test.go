package kernel

import (
	"bytes"
	"flag"
	"math"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/fpflags"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// On a machine without vector kernels, these tests compare the plain ones with themselves.

// A test's Env has two batches of each kind, and the last has spare lanes.
const (
	batchCount  = 2
	fullBatches = batchCount - 1
	lastLanes   = 5
	objectCount = fullBatches*lanes.Width + lastLanes
)

// numbers draws the numbers of an Env: everyday ones, or those at the corners of the ranges. Zeros of both
// signs and equal values are common, because that is where two definitions of min and max would part.
type numbers struct {
	*rand.Rand
	atCorners bool
}

func (n numbers) oneOf(values ...float32) float32 { return values[n.IntN(len(values))] }

// between draws from a range that has no negative number.
func (n numbers) between(least, most float32) float32 {
	everyday := max(least, min(3*n.Float32(), most))
	if n.atCorners {
		return n.oneOf(least, least, most, most, max(least, 1e-40), everyday)
	}
	return n.oneOf(max(least, min(1, most)), everyday, everyday)
}

func (n numbers) signed(most float32) float32 {
	return n.between(0, most) * n.oneOf(-1, -1, 1, 1, 0, float32(math.Copysign(0, -1)))
}

func (n numbers) vec(most float32) geom3d.Vec {
	return geom3d.Vec{X: n.signed(most), Y: n.signed(most), Z: n.signed(most)}
}

func (n numbers) rotation() geom3d.Quat {
	v := n.vec(1)
	return geom3d.Quat{X: v.X, Y: v.Y, Z: v.Z, W: n.signed(1)}.Unit()
}

func (n numbers) mostlyOnes() geom3d.Vec {
	return geom3d.Vec{X: n.oneOf(0, 1, 1, 1), Y: n.oneOf(0, 1, 1, 1), Z: n.oneOf(0, 1, 1, 1)}
}

func (n numbers) params() lanes.Params {
	h := float32(1.0 / 240)
	last := h
	if n.atCorners {
		h = n.oneOf(limit.MinTimeStep/limit.Substeps, h, limit.TimeStep)
		last = n.oneOf(1e-45, h, limit.TimeStep)
	}
	hertz := min(tuning.ContactHertz, 0.125/h)
	p := lanes.Params{
		H: h, InvH: 1 / h, WarmStartScale: constraint.WarmStartScale(h, last), MaxSpin: tuning.MaxRotation / h, Gravity: n.vec(limit.Acceleration),
		ContactSoftness: constraint.SpringSoftness(hertz, tuning.ContactDampingRatio, h),
		StaticSoftness:  constraint.SpringSoftness(2*hertz, tuning.ContactDampingRatio, h),
	}
	p.MinBias = -tuning.MaxPushSpeed / p.ContactSoftness.MassScale
	return p
}

func (n numbers) setBody(e *lanes.Env, i int32) {
	e.Bodies[i] = state.Body{
		Velocity: n.vec(limit.Speed), Spin: n.vec(limit.Speed), Force: n.vec(limit.Force), Torque: n.vec(limit.Force),
		BodySettings: state.BodySettings{
			LinearDamping: n.between(0, limit.Rate), AngularDamping: n.between(0, limit.Rate), GravityScale: n.signed(limit.GravityScale),
		},
	}
	e.SolverBodies[i] = lanes.SolverBody{Center: geom3d.Pos{}.Add(n.vec(n.oneOf(limit.LocalLength, limit.Reach))), Rotation: n.rotation()}
	invMoment := func() float32 { return n.between(1/limit.Inertia, 1/limit.MinInertia) * n.oneOf(0, 1, 1, 1, 1) }
	e.Inertias[i] = lanes.Inertia{
		Axes: n.rotation(), InvMoments: geom3d.Vec{X: invMoment(), Y: invMoment(), Z: invMoment()}, InvMass: n.between(1/limit.Mass, 1/limit.MinMass),
		FreeLinear: n.mostlyOnes(), FreeAngular: n.mostlyOnes(),
	}
	if n.IntN(2) == 0 {
		e.Inertias[i].Gyroscopic = n.vec(1)
		e.Inertias[i].Shares = geom3d.Vec{X: 1, Y: n.between(1e-36, 1), Z: n.between(1e-36, 1)}
	}
}

func (n numbers) setContact(e *lanes.Env, i, a, b int32) {
	const lever = 10 * limit.LocalLength
	count := 1 + n.IntN(state.MaxPoints)
	c := &e.Contacts[i]
	*c = state.Contact{
		RelativePosition: n.vec(2 * limit.Reach), RelativeRotation: n.rotation(), Normal: n.rotation().Apply(geom3d.Vec{Y: 1}),
		Friction: n.vec(limit.Impulse), Twist: n.signed(limit.Impulse), Rolling: n.vec(limit.Impulse),
	}
	for point := range count {
		c.Points[point] = state.ContactPoint{Local: n.vec(lever), Plane: n.signed(lever)}
		c.Impulses[point] = n.between(0, limit.Impulse)
	}
	e.ContactInfos[i] = lanes.ContactInfo{
		BodyA: a, BodyB: b, Reach: n.between(0, lever), Slack: n.between(0, 1), Count: float32(count),
		Friction: n.between(0, limit.Coefficient), Restitution: n.between(0, 1), Radius: n.between(0, limit.LocalLength),
		InvMassScaleA: n.oneOf(0, 1, 1, 1), InvMassScaleB: 1, RollingLever: n.between(0, limit.Coefficient*limit.LocalLength),
		ConveyorA: n.vec(limit.Speed), ConveyorB: n.vec(limit.Speed),
	}
}

// randomEnv returns an Env in which contact i joins body 2i+2 to body 2i+1, or to the static body 0.
func randomEnv(seed uint64, atCorners bool) *lanes.Env {
	const bodies = 2*objectCount + 1
	n := numbers{rand.New(rand.NewPCG(seed, 0)), atCorners}
	e := &lanes.Env{
		Params: n.params(),
		Bodies: make([]state.Body, bodies), SolverBodies: make([]lanes.SolverBody, bodies), Inertias: make([]lanes.Inertia, bodies),
		Masses: make([]lanes.Mass, bodies), Velocities: make([]lanes.Motion, bodies),
		DeltaPositions: make([]lanes.Motion, bodies), DeltaRotations: make([]lanes.DeltaRotation, bodies),
		Contacts: make([]state.Contact, objectCount), ContactInfos: make([]lanes.ContactInfo, objectCount),
		ManifoldBatches: make([]lanes.ManifoldBatch, batchCount), ContactBatches: make([]lanes.ContactBatch, batchCount),
		BodyBatches: make([]lanes.BodyBatch, 2*batchCount),
	}
	e.SolverBodies[0].Rotation = n.rotation()
	e.DeltaRotations[0].Rotation = geom3d.NoRot()

	var contacts [batchCount]lanes.Indices
	for i := range int32(objectCount) {
		a, b := 2*i+1, 2*i+2
		batch, lane := i/lanes.Width, i%lanes.Width
		n.setBody(e, a)
		n.setBody(e, b)
		contacts[batch][lane] = i
		e.BodyBatches[2*batch].Body[lane] = a
		e.BodyBatches[2*batch+1].Body[lane] = b
		if n.IntN(4) == 0 {
			a = 0
		}
		n.setContact(e, i, a, b)
	}
	contacts[fullBatches].Pad(lastLanes)
	e.BodyBatches[2*fullBatches].Body.Pad(lastLanes)
	e.BodyBatches[2*fullBatches+1].Body.Pad(lastLanes)
	for i, indices := range contacts {
		e.ManifoldBatches[i].Contact = indices
		e.ContactBatches[i].Contact = indices
	}
	return e
}

// results returns all the bits that the kernels write, except for those of spare lanes and padding.
func results(e *lanes.Env) []byte {
	all := slices.Concat(
		schema.SliceBytes(e.Contacts),
		schema.SliceBytes(e.BodyBatches[:2*fullBatches]),
		schema.SliceBytes(e.ContactBatches[:fullBatches]),
		schema.SliceBytes(e.DeltaRotations),
		[]byte{e.ManifoldBatches[0].Stale, e.ManifoldBatches[fullBatches].Stale & (1<<lastLanes - 1)},
	)
	for _, m := range slices.Concat(e.Velocities, e.DeltaPositions) {
		all = append(all, schema.BytesOf(&m.Linear)...)
		all = append(all, schema.BytesOf(&m.Angular)...)
	}
	return all
}

var onBodies = regexp.MustCompile(`Bodies|Integrate|Tumbling`)

func runKernel(set *Set, name string, e *lanes.Env) {
	run, _ := reflect.TypeAssert[Func](reflect.ValueOf(set).Elem().FieldByName(name))
	if onBodies.MatchString(name) {
		run(e, 0, len(e.BodyBatches))
	} else {
		run(e, 0, batchCount)
	}
}

// aStep is the kernels in the order of a step of two substeps, one for each way of integrating.
var aStep = []string{
	"FindStaleManifolds", "PrepareBodies", "PrepareTumbling", "PrepareContacts", "PrepareConveyors", "PrepareRolling",
	"IntegrateVelocities", "WarmStartContacts", "WarmStartRolling", "SolveContacts", "SolveRolling", "IntegratePositions", "RelaxContacts", "SolveRolling",
	"IntegrateVelocities", "WarmStartContacts", "WarmStartRolling", "SolveContacts", "SolveRolling", "IntegrateTumbling", "RelaxContacts", "SolveRolling",
	"ApplyRestitution", "StoreContacts", "StoreRolling",
}

func TestTheTestsRunEveryKernelOfBodiesAndContacts(t *testing.T) {
	ofThese := regexp.MustCompile(`Bodies|Integrate|Tumbling|Manifolds|Contacts|Conveyors|Rolling|Restitution`)
	for field := range reflect.TypeFor[Set]().Fields() {
		if ofThese.MatchString(field.Name) && !slices.Contains(aStep, field.Name) {
			t.Errorf("%s is missing from aStep", field.Name)
		}
	}
}

var trials = flag.Uint64("trials", 1000, "how many random batches to try")

func TestTheVectorAndPlainKernelsGiveEqualBitsAndOverflowAtNoCorner(t *testing.T) {
	for seed := range *trials {
		atCorners := seed%4 != 0
		plain, vector := randomEnv(seed, atCorners), randomEnv(seed, atCorners)
		for _, name := range aStep {
			plainRaised := fpflags.During(func() { runKernel(&Plain, name, plain) })
			vectorRaised := fpflags.During(func() { runKernel(Fastest(), name, vector) })
			if plainRaised != "" || vectorRaised != "" {
				t.Fatalf("seed %d: the plain %s raises %q, and the vector one %q", seed, name, plainRaised, vectorRaised)
			}
			if !bytes.Equal(results(plain), results(vector)) {
				t.Fatalf("seed %d: they differ after %s", seed, name)
			}
		}
		checkInRange(t, seed, plain)
	}
}

var contactLayout = schema.Of[state.Contact](state.Vocabulary)

// checkInRange checks that what a step would store fits a snapshot.
func checkInRange(t *testing.T, seed uint64, e *lanes.Env) {
	for i := range e.Contacts {
		if err := contactLayout.Check(schema.BytesOf(&e.Contacts[i])); err != nil {
			t.Fatalf("seed %d, contact %d: %v", seed, i, err)
		}
	}
	for i, v := range e.Velocities {
		if state.Saturate(v.Linear, limit.Speed) != v.Linear || state.Saturate(v.Angular, limit.Speed) != v.Angular {
			t.Fatalf("seed %d: body %d has the velocity %v", seed, i, v)
		}
	}
}
