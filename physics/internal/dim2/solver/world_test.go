package solver

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// ground is the static body that every test world starts with.
const ground = 0

// world stands in for the simulation: it fills an Env and an ActiveSet by hand.
type world struct {
	state  state.World
	env    lanes.Env
	active ActiveSet
	colors constraint.ColorMasks
	solver *Solver
}

// newWorld returns a world with room for so many each of bodies, contacts and joints.
func newWorld(t *testing.T, capacity, workerCount int) *world {
	pool := workers.New(workerCount)
	t.Cleanup(pool.Close)
	newSet := func() *bitset.Set { return new(bitset.New(capacity)) }
	w := &world{colors: make(constraint.ColorMasks, capacity)}
	w.active = ActiveSet{Bodies: newSet(), Contacts: newSet(), Joints: newSet()}
	n := int32(capacity)
	w.solver = New(&w.env, pool, state.Capacity{Bodies: n, Contacts: n, Joints: n})
	w.addBody(geom.Pos{}, 0, 0)
	return w
}

// addBody adds an awake dynamic body, or a static one if it has no mass.
func (w *world) addBody(center geom.Pos, mass, inertia float32) int32 {
	e := &w.env
	index := int32(len(e.Bodies))
	body := lanes.SolverBody{Center: center, Rotation: geom.NoRot()}
	if mass > 0 {
		body.InvMass, body.InvInertia = 1/mass, 1/inertia
		w.active.Bodies.Add(index)
		w.active.Changed.Bodies = true
	}
	e.Bodies = append(e.Bodies, state.Body{BodySettings: state.BodySettings{GravityScale: 1}})
	e.SolverBodies = append(e.SolverBodies, body)
	e.Velocities = append(e.Velocities, lanes.Velocity{})
	e.DeltaPositions = append(e.DeltaPositions, lanes.DeltaPosition{})
	e.DeltaRotations = append(e.DeltaRotations, lanes.DeltaRotation{Rotation: geom.NoRot()})
	e.AxisMasks = append(e.AxisMasks, lanes.AxisMask{Linear: geom.Vec{X: 1, Y: 1}})
	return index
}

func (w *world) pickColor(a, b int32) uint8 {
	dynamicOrFixed := func(body int32) int32 {
		if body == ground {
			return constraint.Fixed
		}
		return body
	}
	return w.colors.Pick(dynamicOrFixed(a), dynamicOrFixed(b))
}

// addContact adds a contact in which the bottom corners of a unit box B meet the level of A's center.
func (w *world) addContact(a, b int32) int32 {
	e := &w.env
	index := int32(len(e.Contacts))
	e.Contacts = append(e.Contacts, state.Contact{
		Count:  2,
		Normal: geom.Vec{Y: 1},
		Points: [2]geom.Vec{{X: -0.5, Y: -0.5}, {X: 0.5, Y: -0.5}},
	})
	e.ContactInfos = append(e.ContactInfos, lanes.ContactInfo{BodyA: a, BodyB: b, HasSecondPoint: 1, InvMassScaleA: 1, InvMassScaleB: 1})
	w.active.ContactColors = append(w.active.ContactColors, w.pickColor(a, b))
	w.active.Contacts.Add(index)
	w.active.Changed.Contacts = true
	return index
}

func (w *world) addJoint(a, b int32, settings state.JointSettings) int32 {
	index := int32(len(w.env.Joints))
	w.env.Joints = append(w.env.Joints, state.Joint{BodyA: a, BodyB: b, Color: w.pickColor(a, b), JointSettings: settings})
	w.active.Joints.Add(index)
	w.active.Changed.Joints = true
	return index
}

// addIsland adds moving bodies that random contacts and joints tie into one island. A third of the
// constraints meet its first body, so a large island runs out of colors.
func (w *world) addIsland(r *rand.Rand, bodies int) {
	joints := []state.JointSettings{
		{Kind: state.Revolute},
		{Kind: state.Revolute, Motor: true, MotorSpeed: 1, MaxTorque: 10},
		{Kind: state.Weld},
		{Kind: state.Filter},
	}
	constrain := func(a, b int32) {
		if r.IntN(2) == 0 {
			a, b = b, a
		}
		if r.IntN(2) == 0 {
			w.addContact(a, b)
			return
		}
		settings := joints[r.IntN(len(joints))]
		w.addJoint(a, b, settings)
		if settings.Kind == state.Filter {
			w.addContact(a, b) // a joint without rows does not keep its bodies in one group
		}
	}
	first := int32(len(w.env.Bodies))
	for range bodies {
		body := w.addBody(geom.Pos{X: r.Float64(), Y: r.Float64()}, 1, 1)
		w.env.Bodies[body].Velocity = geom.Vec{X: r.Float32(), Y: -3 * r.Float32()}
		if r.IntN(4) == 0 {
			constrain(ground, body)
		}
		switch {
		case body == first:
		case r.IntN(3) == 0:
			constrain(first, body)
		default:
			constrain(first+r.Int32N(body-first), body)
		}
	}
}

// The tests step at 60 Hz.
const (
	timeStep = 1.0 / 60
	substeps = 4
	substep  = timeStep / substeps
)

// step solves one step, and moves the bodies by its result.
func (w *world) step() {
	e := &w.env
	e.Params = Params(substep, &w.state)
	w.state.Substep = substep
	w.solver.Solve(&w.active, substeps)
	w.active.Changed = constraint.Changes{}
	for i := range w.active.Bodies.All() {
		body := &e.SolverBodies[i]
		body.Center = body.Center.Add(e.DeltaPositions[i].Linear)
		body.Rotation = body.Rotation.Add(e.DeltaRotations[i].Rotation).Unit()
		e.Bodies[i].Velocity = e.Velocities[i].Linear
		e.Bodies[i].Spin = e.Velocities[i].Angular
	}
}

func (w *world) run(steps int) {
	for range steps {
		w.step()
	}
}

func expectNear[F float32 | float64](t *testing.T, what string, got F, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}
