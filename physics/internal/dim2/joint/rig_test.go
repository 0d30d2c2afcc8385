package joint

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/constraint"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// The tests work out in float64, and with complex numbers for vectors, what the joints should do.

const substep = 1.0 / 240

// coordinates is the x, y and angle of body A and then of body B, or their rates of change.
type coordinates [6]float64

func (q coordinates) center(body int) complex128 { return complex(q[3*body], q[3*body+1]) }
func (q coordinates) angle(body int) float64     { return q[3*body+2] }

func (q coordinates) dot(p coordinates) (sum float64) {
	for i := range q {
		sum += q[i] * p[i]
	}
	return sum
}

func fromVec(v geom.Vec) complex128 { return complex(float64(v.X), float64(v.Y)) }
func fromPos(p geom.Pos) complex128 { return complex(p.X, p.Y) }

// rig is a joint between two random dynamic bodies, part of the way through a step.
type rig struct {
	env        lanes.Env
	joint      *state.Joint
	start, now coordinates // of the centers of mass
	invMass    coordinates
}

// newRig gives a kind of joint random anchors, and then lets configure change its settings.
func newRig(seed uint64, id state.JointKind, configure func(*state.JointSettings)) *rig {
	random := rand.New(rand.NewPCG(seed, 0))
	within := func(bound float32) float32 { return bound * (2*random.Float32() - 1) }
	vec := func(bound float32) geom.Vec { return geom.Vec{X: within(bound), Y: within(bound)} }

	r := &rig{}
	e := &r.env
	e.Params = lanes.Params{H: substep, InvH: 1 / substep, WarmStartScale: 1, JointSoftness: constraint.SpringSoftness(60, 2, substep)}
	for i := range 2 {
		angle := within(1)
		body := lanes.SolverBody{
			Center:     geom.Pos{X: 5 * float64(i)}.Add(vec(1)),
			Rotation:   geom.RotOf(angle),
			InvMass:    1 + within(0.5),
			InvInertia: 1 + within(0.5),
		}
		delta := lanes.DeltaPosition{Linear: vec(0.2), Angular: within(0.2)}
		e.Bodies = append(e.Bodies, state.Body{Center: vec(0.5), Rotation: body.Rotation})
		e.SolverBodies = append(e.SolverBodies, body)
		e.Velocities = append(e.Velocities, lanes.Velocity{Linear: vec(2), Angular: within(2)})
		e.DeltaPositions = append(e.DeltaPositions, delta)
		e.DeltaRotations = append(e.DeltaRotations, lanes.DeltaRotation{Rotation: geom.RotOf(delta.Angular)})

		now := body.Center.Add(delta.Linear)
		copy(r.start[3*i:], []float64{body.Center.X, body.Center.Y, float64(angle)})
		copy(r.now[3*i:], []float64{now.X, now.Y, float64(angle + delta.Angular)})
		copy(r.invMass[3*i:], []float64{float64(body.InvMass), float64(body.InvMass), float64(body.InvInertia)})
	}

	e.Joints = make([]state.Joint, 1)
	r.joint = &e.Joints[0]
	*r.joint = state.Joint{BodyA: 0, BodyB: 1, JointSettings: state.JointSettings{
		Kind:           id,
		AnchorA:        vec(1),
		AnchorB:        vec(1),
		Axis:           geom.RotOf(within(3)).Apply(geom.Vec{X: 1}),
		ReferenceAngle: within(0.5),
		Length:         4,
		Ratio:          1.5,
		Pitch:          0.25,
		MaxForce:       1e9,
		MaxTorque:      1e9,
		Target:         geom.Pos{X: 4, Y: 1},
		GroundA:        geom.Pos{X: -1, Y: 6},
		GroundB:        geom.Pos{X: 6, Y: 7},
	}}
	if Has(id, Target) {
		r.joint.BodyA = r.joint.BodyB
	}
	if configure != nil {
		configure(&r.joint.JointSettings)
	}
	Init(r.joint, e.SolverBodies[r.joint.BodyA].Rotation, e.SolverBodies[r.joint.BodyB].Rotation)
	return r
}

// pass picks one of a form's kernels.
type pass func(Kernels) kernel.Func

func warmStart(k Kernels) kernel.Func { return k.WarmStart }
func solve(k Kernels) kernel.Func     { return k.Solve }
func relax(k Kernels) kernel.Func     { return k.Relax }

// run prepares the joint, does some passes with the bodies where they are now, and stores it.
func (r *rig) run(passes ...pass) {
	e := &r.env
	form := FormOf(r.joint)
	kernels := form.Kernels(kernel.Fastest())
	planned := []lanes.Indices{{}}
	planned[0].Pad(1)
	form.Place(e, make([]byte, MaxBatchSize()), 1)
	form.Load(e, planned, 0, 1)
	kernels.Prepare(e, 0, 1)

	// Only a relax pass has the rows follow the bodies, so one is run and its impulses are taken back.
	velocities := slices.Clone(e.Velocities)
	restoreImpulses := keepImpulses(e)
	kernels.Relax(e, 0, 1)
	restoreImpulses()
	copy(e.Velocities, velocities)

	for _, pass := range passes {
		pass(kernels)(e, 0, 1)
	}
	kernels.Store(e, 0, 1)
}

// keepImpulses returns a function that puts back the present impulses of an Env's first batches of joints.
func keepImpulses(e *lanes.Env) (restore func()) {
	var fields, copies []reflect.Value
	for _, batches := range reflect.ValueOf(&e.JointBatches).Elem().Fields() {
		for _, field := range reflect.VisibleFields(batches.Type().Elem()) {
			if batches.Len() > 0 && strings.HasSuffix(field.Name, "Impulse") {
				impulse := batches.Index(0).FieldByIndex(field.Index)
				fields = append(fields, impulse)
				copies = append(copies, reflect.ValueOf(impulse.Interface()))
			}
		}
	}
	return func() {
		for i, field := range fields {
			field.Set(copies[i])
		}
	}
}

func (r *rig) velocities() (v coordinates) {
	for i, body := range r.env.Velocities {
		copy(v[3*i:], []float64{float64(body.Linear.X), float64(body.Linear.Y), float64(body.Angular)})
	}
	return v
}

// position is a measure of where a rig's joint would be, if its bodies were at q.
type position func(r *rig, q coordinates) float64

// jacobianOf differentiates a position by central differences.
func (r *rig) jacobianOf(f position) (row coordinates) {
	const step = 1e-6
	for i := range row {
		above, below := r.now, r.now
		above[i] += step
		below[i] -= step
		row[i] = (f(r, above) - f(r, below)) / (2 * step)
	}
	return row
}

// response returns M⁻¹·Jᵀ: what a unit impulse in a row does to the velocities.
func (r *rig) response(row coordinates) coordinates {
	for i := range row {
		row[i] *= r.invMass[i]
	}
	return row
}

func (r *rig) anchor(q coordinates, body int) complex128 {
	anchors := [2]geom.Vec{r.joint.AnchorA, r.joint.AnchorB}
	arm := fromVec(anchors[body].Sub(r.env.Bodies[body].Center))
	return q.center(body) + arm*cmplx.Rect(1, q.angle(body))
}

func (r *rig) separation(q coordinates) complex128 { return r.anchor(q, 1) - r.anchor(q, 0) }

// onAxis returns the separation in a frame whose x is the joint's axis.
func (r *rig) onAxis(q coordinates) complex128 {
	return r.separation(q) / (fromVec(r.joint.Axis) * cmplx.Rect(1, q.angle(0)))
}

func (r *rig) separationX(q coordinates) float64 { return real(r.separation(q)) }
func (r *rig) separationY(q coordinates) float64 { return imag(r.separation(q)) }
func (r *rig) distance(q coordinates) float64    { return cmplx.Abs(r.separation(q)) }
func (r *rig) stretch(q coordinates) float64     { return r.distance(q) - float64(r.joint.Length) }
func (r *rig) translation(q coordinates) float64 { return real(r.onAxis(q)) }
func (r *rig) offLine(q coordinates) float64     { return imag(r.onAxis(q)) }
func (r *rig) fromTargetX(q coordinates) float64 { return real(r.anchor(q, 1)) - r.joint.Target.X }
func (r *rig) fromTargetY(q coordinates) float64 { return imag(r.anchor(q, 1)) - r.joint.Target.Y }

func (r *rig) jointAngle(q coordinates) float64 {
	return q.angle(1) - q.angle(0) - float64(r.joint.ReferenceAngle)
}

func (r *rig) gearSlip(q coordinates) float64 {
	return q.angle(1) - r.start.angle(1) - float64(r.joint.Ratio)*(q.angle(0)-r.start.angle(0))
}

func (r *rig) ropeSlack(q coordinates) float64 {
	a := cmplx.Abs(r.anchor(q, 0) - fromPos(r.joint.GroundA))
	b := cmplx.Abs(r.anchor(q, 1) - fromPos(r.joint.GroundB))
	return float64(r.joint.Length) - a - float64(r.joint.Ratio)*b
}

// pastTooth measures from the tooth that the ratchet was past when the step began.
func (r *rig) pastTooth(q coordinates) float64 {
	pitch := float64(r.joint.Pitch)
	tooth := math.Floor(r.jointAngle(r.start) / pitch)
	return (r.jointAngle(q) - tooth*pitch) * math.Copysign(1, pitch)
}

func aboveLower(f position) position {
	return func(r *rig, q coordinates) float64 { return f(r, q) - float64(r.joint.Lower) }
}

func belowUpper(f position) position {
	return func(r *rig, q coordinates) float64 { return float64(r.joint.Upper) - f(r, q) }
}

// expectNear allows for the rounding of float32.
func expectNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 2e-4*max(1, math.Abs(want))) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}
