package joint

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

const seeds = 20

// accumulator picks one of a joint's accumulated impulses.
type accumulator func(*state.Joint) *float32

func impulseX(j *state.Joint) *float32       { return &j.Impulse.X }
func impulseY(j *state.Joint) *float32       { return &j.Impulse.Y }
func angularImpulse(j *state.Joint) *float32 { return &j.AngularImpulse }
func springImpulse(j *state.Joint) *float32  { return &j.SpringImpulse }
func motorImpulse(j *state.Joint) *float32   { return &j.MotorImpulse }
func lowerImpulse(j *state.Joint) *float32   { return &j.LowerImpulse }
func upperImpulse(j *state.Joint) *float32   { return &j.UpperImpulse }

func withSpring(s *state.JointSettings) { s.Spring = state.Spring{Hertz: 4, DampingRatio: 0.5} }

func withAngularSpring(s *state.JointSettings) {
	s.AngularSpring = state.Spring{Hertz: 3, DampingRatio: 0.7}
}

func withMotor(s *state.JointSettings) {
	s.Motor = true
	s.MotorSpeed = 3
}

func withLimits(lower, upper float32) func(*state.JointSettings) {
	return func(s *state.JointSettings) {
		s.Limit = true
		s.Lower, s.Upper = lower, upper
	}
}

func turningBackward(s *state.JointSettings) { s.Pitch = -s.Pitch }

// rowCase is one row of a kind of joint, and the position whose derivative it should be.
type rowCase struct {
	kind      state.JointKind
	name      string
	configure func(*state.JointSettings)
	impulse   accumulator
	position  position
}

var rowCases = []rowCase{
	{state.Revolute, "x", nil, impulseX, (*rig).separationX},
	{state.Revolute, "y", nil, impulseY, (*rig).separationY},
	{state.Revolute, "motor", withMotor, motorImpulse, (*rig).jointAngle},
	{state.Revolute, "spring", withSpring, springImpulse, (*rig).jointAngle},
	{state.Revolute, "lower limit", withLimits(0, 100), lowerImpulse, aboveLower((*rig).jointAngle)},
	{state.Revolute, "upper limit", withLimits(-100, 0), upperImpulse, belowUpper((*rig).jointAngle)},
	{state.Distance, "rod", nil, springImpulse, (*rig).stretch},
	{state.Distance, "motor", withMotor, motorImpulse, (*rig).distance},
	{state.Distance, "spring", withSpring, springImpulse, (*rig).stretch},
	{state.Distance, "lower limit", withLimits(5, 100), lowerImpulse, aboveLower((*rig).distance)},
	{state.Distance, "upper limit", withLimits(0, 5), upperImpulse, belowUpper((*rig).distance)},
	{state.Mouse, "x", nil, impulseX, (*rig).fromTargetX},
	{state.Mouse, "y", nil, impulseY, (*rig).fromTargetY},
	{state.Prismatic, "line", nil, impulseX, (*rig).offLine},
	{state.Prismatic, "angle", nil, angularImpulse, (*rig).jointAngle},
	{state.Prismatic, "motor", withMotor, motorImpulse, (*rig).translation},
	{state.Prismatic, "spring", withSpring, springImpulse, (*rig).translation},
	{state.Prismatic, "lower limit", withLimits(0, 100), lowerImpulse, aboveLower((*rig).translation)},
	{state.Prismatic, "upper limit", withLimits(-100, 0), upperImpulse, belowUpper((*rig).translation)},
	{state.Wheel, "line", nil, impulseX, (*rig).offLine},
	{state.Wheel, "motor", withMotor, motorImpulse, (*rig).jointAngle},
	{state.Wheel, "spring", withSpring, springImpulse, (*rig).translation},
	{state.Wheel, "lower limit", withLimits(0, 100), lowerImpulse, aboveLower((*rig).translation)},
	{state.Wheel, "upper limit", withLimits(-100, 0), upperImpulse, belowUpper((*rig).translation)},
	{state.Weld, "x", nil, impulseX, (*rig).separationX},
	{state.Weld, "y", nil, impulseY, (*rig).separationY},
	{state.Weld, "angle", nil, angularImpulse, (*rig).jointAngle},
	{state.Weld, "angular spring", withAngularSpring, angularImpulse, (*rig).jointAngle},
	{state.Motor, "x", nil, impulseX, (*rig).separationX},
	{state.Motor, "y", nil, impulseY, (*rig).separationY},
	{state.Motor, "angle", nil, angularImpulse, (*rig).jointAngle},
	{state.Gear, "slip", nil, angularImpulse, (*rig).gearSlip},
	{state.Pulley, "rope", nil, upperImpulse, (*rig).ropeSlack},
	{state.Ratchet, "forward", nil, lowerImpulse, (*rig).pastTooth},
	{state.Ratchet, "backward", turningBackward, lowerImpulse, (*rig).pastTooth},
}

// forEachRow runs a test on random rigs for each row that is wanted, or for all if wanted is nil.
func forEachRow(t *testing.T, wanted func(rowCase) bool, test func(t *testing.T, c rowCase, r *rig)) {
	for _, c := range rowCases {
		if wanted != nil && !wanted(c) {
			continue
		}
		t.Run(state.JointKinds.Names[c.kind]+" "+c.name, func(t *testing.T) {
			for seed := range uint64(seeds) {
				test(t, c, newRig(seed, c.kind, c.configure))
			}
		})
	}
}

func TestEveryFormHasCases(t *testing.T) {
	for form := range NoRows {
		hasForm := func(c rowCase) bool { return FormOf(newRig(0, c.kind, c.configure).joint) == form }
		if !slices.ContainsFunc(rowCases, hasForm) {
			t.Errorf("the form %d has no entry in rowCases", form)
		}
	}
}

func TestAnImpulseActsAlongTheDerivativeOfItsRowsPosition(t *testing.T) {
	forEachRow(t, nil, func(t *testing.T, c rowCase, r *rig) {
		const impulse = 0.75
		clear(r.env.Velocities)
		*c.impulse(r.joint) = impulse
		r.run(warmStart)
		response := r.response(r.jacobianOf(c.position))
		for i, got := range r.velocities() {
			expectNear(t, fmt.Sprint("velocity ", i), got, impulse*response[i])
		}
	})
}

// A joint is solved a row at a time, so a row has a closed form only if no other has come before it
// or is solved with it.
func isSolvedFirstAndAlone(c rowCase) bool {
	switch c.kind {
	case state.Mouse:
		return false
	case state.Motor:
		return c.name == "angle"
	case state.Revolute, state.Prismatic, state.Weld:
		return c.configure != nil
	default:
		return true
	}
}

// softImpulseFor is the impulse of an implicit spring and damper on a row, from none.
func softImpulseFor(hertz, dampingRatio, mass, speed, positionError float64) float64 {
	omega := 2 * math.Pi * hertz
	stiffness := mass * omega * omega
	damping := 2 * mass * dampingRatio * omega
	// This solves impulse = −h·(stiffness·(error + h·speed') + damping·speed') for speed' = speed + impulse/mass.
	drag := substep*stiffness + damping
	return -substep * (stiffness*positionError + drag*speed) / (1 + substep*drag/mass)
}

func TestASolvePassGivesARowItsClosedFormImpulse(t *testing.T) {
	forEachRow(t, isSolvedFirstAndAlone, func(t *testing.T, c rowCase, r *rig) {
		j := r.joint
		row := r.jacobianOf(c.position)
		mass := 1 / row.dot(r.response(row))
		speed := row.dot(r.velocities())
		positionError := c.position(r, r.now)
		onlyPushes := c.impulse(j) == &j.LowerImpulse || c.impulse(j) == &j.UpperImpulse

		want := softImpulseFor(60, 2, mass, speed, positionError)
		switch {
		case j.Motor:
			want = mass * (float64(j.MotorSpeed) - speed)
		case j.Spring.Hertz > 0:
			want = softImpulseFor(float64(j.Spring.Hertz), float64(j.Spring.DampingRatio), mass, speed, positionError)
		case j.AngularSpring.Hertz > 0:
			want = softImpulseFor(float64(j.AngularSpring.Hertz), float64(j.AngularSpring.DampingRatio), mass, speed, positionError)
		case onlyPushes && positionError > 0:
			want = -mass * (speed + positionError/substep)
		}
		if onlyPushes {
			want = max(want, 0)
		}
		r.run(solve)
		expectNear(t, "the impulse", float64(*c.impulse(j)), want)
	})
}

func TestALimitThatIsStillOpenAllowsTheSpeedThatJustClosesIt(t *testing.T) {
	const gap = 0.01
	r := newRig(0, state.Revolute, nil)
	withLimits(float32(r.jointAngle(r.now)-gap), 100)(&r.joint.JointSettings)
	r.env.Velocities[1].Angular = -50
	// The anchors are at the centers, so the point constraint that follows turns neither body.
	r.joint.AnchorA, r.joint.AnchorB = r.env.Bodies[0].Center, r.env.Bodies[1].Center
	r.run(solve)
	expectNear(t, "the speed", r.jacobianOf((*rig).jointAngle).dot(r.velocities()), -gap/substep)
}

func TestOneRelaxPassStopsAllTheRowsOfARigidJoint(t *testing.T) {
	isRigid := func(c rowCase) bool {
		// A motor joint solves its angle and then its point, so it needs more than one pass.
		return c.configure == nil && c.kind != state.Motor && c.kind != state.Pulley && c.kind != state.Ratchet
	}
	forEachRow(t, isRigid, func(t *testing.T, c rowCase, r *rig) {
		r.run(relax)
		expectNear(t, "the speed", r.jacobianOf(c.position).dot(r.velocities()), 0)
	})
}

// momentum returns the rig's linear momentum, and its angular momentum about the origin.
func (r *rig) momentum() (linear complex128, angular float64) {
	v := r.velocities()
	for body := range 2 {
		own := v.center(body) / complex(r.invMass[3*body], 0)
		linear += own
		angular += imag(cmplx.Conj(r.now.center(body))*own) + v.angle(body)/r.invMass[3*body+2]
	}
	return linear, angular
}

func TestAJointBetweenTwoBodiesAloneConservesMomentum(t *testing.T) {
	// Mouse joints and pulleys pull against the world, and a gear's teeth against its axles.
	isClosed := func(c rowCase) bool { return c.kind != state.Mouse && c.kind != state.Pulley && c.kind != state.Gear }
	forEachRow(t, isClosed, func(t *testing.T, c rowCase, r *rig) {
		// A point constraint's impulse has a moment if its anchors are apart, so this closes them.
		if kinds[c.kind].hasPoint {
			r.moveB(-r.separation(r.now))
		}
		*c.impulse(r.joint) = 0.75
		linear, angular := r.momentum()
		r.run(warmStart, relax)
		linearAfter, angularAfter := r.momentum()
		expectNear(t, "the change in linear momentum", cmplx.Abs(linearAfter-linear), 0)
		expectNear(t, "the change in angular momentum", angularAfter-angular, 0)
	})
}

func (r *rig) moveB(by complex128) {
	r.env.SolverBodies[1].Center.X += real(by)
	r.env.SolverBodies[1].Center.Y += imag(by)
	r.now[3] += real(by)
	r.now[4] += imag(by)
}

func TestAMotorGivesAtMostItsMaximumForce(t *testing.T) {
	forEachRow(t, func(c rowCase) bool { return c.name == "motor" }, func(t *testing.T, c rowCase, r *rig) {
		r.joint.MotorSpeed = -1000
		r.joint.MaxForce = 240
		r.joint.MaxTorque = 480
		want := -substep * float64(r.joint.MaxForce)
		if Has(c.kind, MaxTorque) {
			want = -substep * float64(r.joint.MaxTorque)
		}
		r.run(solve)
		expectNear(t, "the impulse", float64(r.joint.MotorImpulse), want)
	})
}

func TestMotorTravelIsTheMotorsRowTimesTheBodiesDeltas(t *testing.T) {
	forEachRow(t, func(c rowCase) bool { return c.name == "motor" }, func(t *testing.T, c rowCase, r *rig) {
		row := r.jacobianOf(c.position)
		expectNear(t, "the travel", float64(MotorTravel(&r.env, r.joint)), row.dot(r.now)-row.dot(r.start))
	})
}

func TestStoreKeepsTheReactionAndChangesNoVelocity(t *testing.T) {
	forEachRow(t, nil, func(t *testing.T, c rowCase, r *rig) {
		const impulse = 0.75
		*c.impulse(r.joint) = impulse
		before := r.velocities()
		r.run()
		if r.velocities() != before {
			t.Fatalf("the velocities went from %v to %v", before, r.velocities())
		}
		row := r.jacobianOf(c.position)
		force, torque := Reaction(r.joint, 1)
		expectNear(t, "the reaction along x", float64(force.X), impulse*row[3])
		expectNear(t, "the reaction along y", float64(force.Y), impulse*row[4])
		wantAngular := 0.0
		if row.center(1) == 0 {
			wantAngular = impulse * row.angle(1)
		}
		expectNear(t, "the angular reaction", float64(torque), wantAngular)
	})
}

func TestABodyThatCannotMoveIsNotWritten(t *testing.T) {
	r := newRig(0, state.Weld, nil)
	r.env.SolverBodies[0].InvMass, r.env.SolverBodies[0].InvInertia = 0, 0
	// A write would show, because it saturates the velocity.
	tooFast := lanes.Velocity{Angular: 1e6}
	r.env.Velocities[0] = tooFast
	r.run(solve)
	if r.env.Velocities[0] != tooFast {
		t.Errorf("its velocity is %v", r.env.Velocities[0])
	}
}
