package solver

import (
	"math"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

const (
	gravity = 10.0
	boxMass = 2.0
)

// boxOnGround returns a world with a unit box that just touches the ground, by contact 0.
func boxOnGround(t *testing.T) (w *world, box int32) {
	w = newWorld(t, 8, 1)
	w.state.Gravity = geom.Vec{Y: -gravity}
	box = w.addBody(geom.Pos{Y: 0.5}, boxMass, boxMass/6)
	w.addContact(ground, box)
	return w, box
}

func TestFreeFallFollowsSemiImplicitEuler(t *testing.T) {
	const steps, spin = 30, 3.0
	w := newWorld(t, 8, 1)
	w.state.Gravity = geom.Vec{Y: -gravity}
	body := w.addBody(geom.Pos{}, 5, 1)
	w.env.Bodies[body].Velocity.X = 2
	w.env.Bodies[body].Spin = spin
	w.run(steps)

	const n = steps * substeps
	at := w.env.SolverBodies[body]
	expectNear(t, "the falling speed", w.env.Bodies[body].Velocity.Y, -gravity*n*substep, 1e-4)
	expectNear(t, "x", at.Center.X, 2*n*substep, 1e-5)
	expectNear(t, "y", at.Center.Y, -gravity*substep*substep*n*(n+1)/2, 1e-5)
	expectNear(t, "the angle", at.Rotation.Angle(), spin*n*substep, 1e-5)
}

func TestDampingDividesTheVelocityInEachSubstep(t *testing.T) {
	w := newWorld(t, 8, 1)
	index := w.addBody(geom.Pos{}, 1, 1)
	body := &w.env.Bodies[index]
	body.Velocity.X = 1
	body.Spin = 1
	body.LinearDamping, body.AngularDamping = 3, 7
	w.run(10)
	expectNear(t, "the speed", body.Velocity.X, math.Pow(1+3*substep, -10*substeps), 1e-5)
	expectNear(t, "the spin", body.Spin, math.Pow(1+7*substep, -10*substeps), 1e-5)
}

func TestARestingBoxIsHeldByItsWeightAndSinksByItsSprings(t *testing.T) {
	w, box := boxOnGround(t)
	w.run(120)
	for _, impulse := range w.env.Contacts[0].Impulses {
		expectNear(t, "a corner's impulse", impulse.Normal, boxMass*gravity*substep/2, 1e-5)
	}
	expectNear(t, "the speed", w.env.Bodies[box].Velocity.Len(), 0, 1e-5)

	// Each corner is a spring on its own effective mass, and carries half of the weight.
	const omega = 2 * math.Pi * 2 * tuning.ContactHertz
	const cornerMass = 1 / (1/boxMass + 0.5*0.5/(boxMass/6))
	const depth = boxMass * gravity / 2 / (cornerMass * omega * omega)
	expectNear(t, "the depth", 0.5-w.env.SolverBodies[box].Center.Y, depth, 0.02*depth)
}

func TestASlidingBoxSlowsByCoulombsLaw(t *testing.T) {
	const friction, steps = 0.3, 30
	w, box := boxOnGround(t)
	w.env.ContactInfos[0].Friction = friction
	w.run(60)
	w.env.Bodies[box].Velocity.X = 5
	w.run(steps)
	expectNear(t, "the speed", w.env.Bodies[box].Velocity.X, 5-friction*gravity*steps*timeStep, 1e-3)
}

func TestAnImpactReboundsByItsRestitutionAndIsReported(t *testing.T) {
	const speed, restitution = 4, 0.5
	w, box := boxOnGround(t)
	w.state.Gravity = geom.Vec{}
	w.env.ContactInfos[0].Restitution = restitution
	w.active.Passes.Restitution = true
	w.env.SolverBodies[box].Center.Y += 0.01
	w.env.Bodies[box].Velocity.Y = -speed
	w.step()
	expectNear(t, "the rebound", w.env.Bodies[box].Velocity.Y, restitution*speed, 1e-3)
	expectNear(t, "the spin", w.env.Bodies[box].Spin, 0, 1e-3)
	if got, want := w.solver.Impacts(), []constraint.Impact{{Contact: 0, Speed: speed}}; !slices.Equal(got, want) {
		t.Errorf("the impacts are %v, want %v", got, want)
	}
	w.step()
	if got := w.solver.Impacts(); len(got) != 0 {
		t.Errorf("the next step has the impacts %v", got)
	}
}

func TestRollingResistanceSlowsASpinByItsLever(t *testing.T) {
	const lever, inertia, steps = 0.05, 1.0, 30
	w := newWorld(t, 8, 1)
	w.state.Gravity = geom.Vec{Y: -gravity}
	disc := w.addBody(geom.Pos{Y: 0.5}, boxMass, inertia)
	contact := w.addContact(ground, disc)
	w.env.Contacts[contact].Points = [2]geom.Vec{}
	info := &w.env.ContactInfos[contact]
	info.Radius = 0.5
	info.HasSecondPoint = 0
	info.RollingLever = lever
	w.active.Passes.Rolling = true
	w.run(60)
	w.env.Bodies[disc].Spin = 5
	w.run(steps)
	expectNear(t, "the spin", w.env.Bodies[disc].Spin, 5-lever*boxMass*gravity/inertia*steps*timeStep, 1e-3)
}

func TestAPointConstraintHoldsAHangingBodyByItsWeight(t *testing.T) {
	w := newWorld(t, 8, 1)
	w.state.Gravity = geom.Vec{Y: -gravity}
	bob := w.addBody(geom.Pos{Y: -1}, boxMass, 1)
	pivot := w.addJoint(ground, bob, state.JointSettings{Kind: state.Revolute, AnchorB: geom.Vec{Y: 1}})
	w.run(120)
	const omega = 2 * math.Pi * tuning.JointHertz
	const sag = gravity / (omega * omega)
	expectNear(t, "the impulse", w.env.Joints[pivot].Impulse.Y, boxMass*gravity*substep, 1e-5)
	expectNear(t, "the sag", -1-w.env.SolverBodies[bob].Center.Y, sag, 0.02*sag)
}

func TestABodyDoesNotMoveAlongALockedAxis(t *testing.T) {
	w := newWorld(t, 8, 1)
	w.state.Gravity = geom.Vec{X: gravity, Y: gravity}
	body := w.addBody(geom.Pos{}, 1, 1)
	w.env.AxisMasks[body].Linear.X = 0
	w.active.Passes.AxisLocks = true
	w.step()
	expectNear(t, "x", w.env.SolverBodies[body].Center.X, 0, 0)
	expectNear(t, "the speed along y", w.env.Bodies[body].Velocity.Y, gravity*timeStep, 1e-6)
}

// If contacts that share a body were solved side by side, all but one of their impulses on it would be lost.
func TestContactsOfTheOverflowColorConserveMomentum(t *testing.T) {
	const boxes, tableMass = 40, 10
	w := newWorld(t, 2*boxes, 1)
	table := w.addBody(geom.Pos{}, tableMass, 100)
	// The last boxes get the overflow color. They are the fastest, so that they keep pushing.
	for i := range boxes {
		box := w.addBody(geom.Pos{Y: 0.5}, boxMass, boxMass/6)
		w.env.Bodies[box].Velocity.Y = -float32(i)
		w.addContact(table, box)
	}
	w.step()
	var momentum float32
	for body := range w.active.Bodies.All() {
		momentum += w.env.Bodies[body].Velocity.Y / w.env.SolverBodies[body].InvMass
	}
	expectNear(t, "the momentum", momentum, -boxMass*boxes*(boxes-1)/2, 0.01)
}
