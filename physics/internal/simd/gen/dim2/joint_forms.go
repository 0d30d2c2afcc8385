package dim2

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

var forms = []*form{bareRevolute, revolute, distance, mouse, prismatic, wheel, weld, motor, gear, pulley, ratchet}

// These are the rows that the batches of package lanes have.
var (
	angle       = row{"Angle", angularRow}
	gearedAngle = row{"Angle", gearedRow}
	along       = row{"Along", linearRow}
	across      = row{"Across", linearRow}
	rope        = row{"Rope", pulleyRow}
)

// A bare revolute joint is a point constraint.
var bareRevolute = &form{
	name:     "BareRevolute",
	hasPoint: true,
	prepare:  (*joint).prepareAnchors,
	update:   (*pose).updatePoint,
	solve:    (*joint).solvePoint,
}

// Any other revolute joint adds a motor, a spring and limits on its angle:
//
//	angle = angleB − angleA − reference
//	Ċ     = wB − wA
var revolute = &form{
	name:     "Revolute",
	hasPoint: true,
	impulses: []rowImpulses{{angle, travelImpulses}},
	prepare:  prepareAnchorsAndAngle,
	update:   updateAngleAndPoint,
	solve: func(j *joint) {
		j.solveRow(angle, func(s *rowSolver) {
			s.motor()
			s.springAndLimits(angle.pastRest(j))
		})
		j.solvePoint()
	},
}

func prepareAnchorsAndAngle(j *joint) {
	j.prepareAnchors()
	j.storeMass(angle, nil)
}

func updateAngleAndPoint(at *pose) {
	at.updateAngle(angle)
	at.updatePoint()
}

// A distance joint is one row along u = d / |d|. A rod is a spring that is rigid.
//
//	C = |d| − length
//	Ċ = u·(vB + wB×rB − vA − wA×rA)
var distance = &form{
	name:     "Distance",
	impulses: []rowImpulses{{along, travelImpulses}},
	prepare:  (*joint).prepareAnchors,
	update: func(at *pose) {
		j := at.joint
		armA, armB, separation := at.anchors()
		direction, length := j.direction(separation)
		j.storeLinearRow(along, direction, armA, armB, length)
	},
	solve: func(j *joint) {
		j.solveRow(along, func(s *rowSolver) {
			s.motor()
			s.springAndLimits(along.position(j).Minus(j.Load("Length")))
		})
	},
}

// mouseAngularDamping is the share of its spin that a held body loses each second.
const mouseAngularDamping = 2

// A mouse joint is a point constraint on a spring, whose other end is a place in the world:
//
//	C = anchor B − target, with a force of at most the joint's maximum
//	Ċ = vB + wB×rB
//
// It also damps the body's spin a little, or a body held by a corner would swing forever.
var mouse = &form{
	name:          "Mouse",
	hasPoint:      true,
	isHeldByWorld: true,
	prepare:       (*joint).prepareArms,
	update:        (*pose).updatePoint,
	solve:         (*joint).solvePull,
	beforeWarmStart: func(j *joint) {
		damping := j.Constant(1).Plus(j.Constant(mouseAngularDamping).Times(j.Param("H")))
		j.velocities.b.angular = j.velocities.b.angular.Over(damping)
	},
}

// A line constraint keeps anchor B on a line through anchor A, whose direction u turns with body A.
// Because the line turns, A's arm reaches all the way to anchor B. With n perpendicular to u:
//
//	C = d·n
//	Ċ = n·(vB + wB×rB − vA − wA×(rA + d))
//
// The translation d·u is free to travel, and its row is the same with u in place of n.

func (j *joint) prepareLine() {
	j.prepareAnchors()
	j.StoreVec("StartAxis", j.a.rotation.Rotate(j.GatherVec("Joints", j.index, "Axis")))
}

func (at *pose) updateLine() {
	armA, armB, separation := at.anchors()
	armToB := armA.Plus(separation)
	axis := at.turned("A", "StartAxis")
	normal := lang.Vec{X: axis.Y.Negate(), Y: axis.X}
	at.storeLinearRow(along, axis, armToB, armB, separation.Dot(axis))
	at.storeLinearRow(across, normal, armToB, armB, separation.Dot(normal))
}

var prismaticBlock = []blockRow{{"LineImpulse", "LineResponse", "LineCoupling"}}

// A prismatic joint is a line constraint and an angular row, solved as a block:
//
//	C = d·n
//	C = angle
//
// Its motor, spring and limits act on the translation.
var prismatic = &form{
	name:     "Prismatic",
	impulses: []rowImpulses{{along, travelImpulses}, {across, []string{"LineImpulse"}}, {angle, []string{"AngularImpulse"}}},
	prepare: func(j *joint) {
		j.prepareLine()
		j.prepareBlock()
	},
	update: func(at *pose) {
		j := at.joint
		at.updateAngle(angle)
		at.updateLine()
		levers := lang.Vec{X: across.load(j, "LeverA"), Y: across.load(j, "LeverB")}.Widen()
		overInertia := lang.Vec{X: levers.X.Times(j.Load("InvInertiaA").Widen()), Y: levers.Y.Times(j.Load("InvInertiaB").Widen())}
		p := overInertia.Dot(levers).Plus(j.invMassSum().Widen())
		c := overInertia.X.Plus(overInertia.Y)
		mass := j.Store("LineMass", j.inverseOrZero(p))
		j.storeBlock(prismaticBlock, []*lang.Value{c}, []*lang.Value{c.Times(mass)}, j.Constant64(tuning.MaxBlockTerm).Below(p))
	},
	solve: func(j *joint) {
		j.solveRow(along, func(s *rowSolver) {
			s.motor()
			s.springAndLimits(along.position(j))
		})
		soft := j.blockSoftness()
		correction := soft.biased(j.speed(across), across.position(j)).Widen().Times(j.Load("LineMass"))
		impulses := j.solveBlock(prismaticBlock, []*lang.Value{correction}, soft)
		j.apply(across, j.replace("LineImpulse", impulses[0]))
	},
}

// A wheel joint is a line constraint that leaves B free to turn. Its spring and limits act on the
// translation, and its motor on wB − wA.
var wheel = &form{
	name:     "Wheel",
	impulses: []rowImpulses{{angle, []string{"MotorImpulse"}}, {along, springAndLimitImpulses}, {across, []string{"LineImpulse"}}},
	prepare: func(j *joint) {
		j.prepareLine()
		j.storeMass(angle, nil)
	},
	update: (*pose).updateLine,
	solve: func(j *joint) {
		j.solveRow(angle, (*rowSolver).motor)
		j.solveRow(along, func(s *rowSolver) { s.springAndLimits(along.position(j)) })
		j.solveRow(across, func(s *rowSolver) { s.equality("LineImpulse", across.position(j), j.rigid(), nil) })
	},
}

var weldBlock = []blockRow{{"Impulse.X", "Response.X", "Coupling.X"}, {"Impulse.Y", "Response.Y", "Coupling.Y"}}

// A rigid weld is a point constraint and an angular row, solved as a block:
//
//	C = d
//	C = angle
var weld = &form{
	name:     "Weld",
	hasPoint: true,
	impulses: []rowImpulses{{angle, []string{"AngularImpulse"}}},
	prepare: func(j *joint) {
		j.prepareAnchors()
		j.prepareBlock()
	},
	update: func(at *pose) {
		j := at.joint
		at.updateAngle(angle)
		mass, armsOverInertia := at.updatePointRows()
		j.Store("MassXX", mass.xx)
		j.Store("MassXY", mass.xy)
		j.Store("MassYY", mass.yy)
		// Where P is too large to invert, the response is 0, which leaves the angular row alone.
		c := lang.Vec{X: armsOverInertia.Y.Negate(), Y: armsOverInertia.X}
		response := mass.times(c)
		j.storeBlock(weldBlock, []*lang.Value{c.X, c.Y}, []*lang.Value{response.X, response.Y}, nil)
	},
	solve: func(j *joint) {
		soft := j.blockSoftness()
		velocityError := j.pointVelocityError(soft).Widen()
		correction := j.loadPointMass().times(velocityError)
		impulses := j.solveBlock(weldBlock, []*lang.Value{correction.X, correction.Y}, soft)
		j.setPointImpulse(lang.Vec{X: impulses[0], Y: impulses[1]})
	},
}

// A motor joint drives body B to a pose in A's frame. It is an angular row and then a point
// constraint, each of which may be a spring. A weld that has a spring is one without bounds.
//
//	C = angle, with a torque of at most the joint's maximum
//	C = d,     with a force of at most the joint's maximum
var motor = &form{
	name:     "Motor",
	hasPoint: true,
	impulses: []rowImpulses{{angle, []string{"AngularImpulse"}}},
	prepare:  prepareAnchorsAndAngle,
	update:   updateAngleAndPoint,
	solve: func(j *joint) {
		j.solveRow(angle, func(s *rowSolver) {
			s.equality("AngularImpulse", angle.pastRest(j), j.spring("AngularSpring"), j.Load("MaxAngularImpulse"))
		})
		j.solvePull()
	},
}

// A gear keeps B from slipping. With the angles counted from when the joint was made:
//
//	C = angleB − ratio·angleA
//	Ċ = wB − ratio·wA
var gear = &form{
	name:     "Gear",
	impulses: []rowImpulses{{gearedAngle, []string{"AngularImpulse"}}},
	prepare:  prepareGearedAngle,
	update:   updateGearedAngle,
	solve: func(j *joint) {
		j.solveRow(gearedAngle, func(s *rowSolver) { s.equality("AngularImpulse", gearedAngle.pastRest(j), j.rigid(), nil) })
	},
}

func prepareGearedAngle(j *joint) { j.storeMass(gearedAngle, nil) }
func updateGearedAngle(at *pose)  { at.updateAngle(gearedAngle) }

// A pulley is a rope from anchor A over two places in the world to anchor B. It only pulls. With
// a and b the vectors from those places to the anchors:
//
//	C = length − |a| − ratio·|b| ≥ 0
//	Ċ = −(a/|a|)·(vA + wA×rA) − ratio·(b/|b|)·(vB + wB×rB)
var pulley = &form{
	name:     "Pulley",
	impulses: []rowImpulses{{rope, []string{"UpperImpulse"}}},
	prepare:  (*joint).prepareArms,
	update: func(at *pose) {
		j := at.joint
		strand := func(side string, scale *lang.Value) (length *lang.Value) {
			arm := at.turned(side, "StartArm"+side)
			direction, length := j.direction(j.LoadVec("FromGround" + side).Plus(at.delta(side).linear).Plus(arm))
			direction = j.StoreVec("Rope.Direction"+side, direction.Times(scale))
			rope.store(j, "Lever"+side, arm.Cross(direction))
			return length
		}
		lengthA := strand("A", j.Constant(1))
		ratio := j.Load("Ratio")
		lengthB := strand("B", ratio.Negate())
		slack := j.Load("Length").Minus(lengthA).Minus(ratio.Times(lengthB))
		rope.store(j, "Position", slack.Clamp(4*limit.Reach))
		j.storeMass(rope, j.Load("InvMassA").Plus(j.Load("InvMassB").Times(ratio).Times(ratio)))
	},
	solve: func(j *joint) {
		j.solveRow(rope, func(s *rowSolver) { s.limit("UpperImpulse", rope.position(j), j.Constant(limit.Impulse)) })
	},
}

// A ratchet has a tooth at each multiple of its pitch, and its angle cannot go back past the last
// tooth that it has reached:
//
//	C = (angle − tooth·pitch) · sign(pitch) ≥ 0
//	Ċ = (wB − wA) · sign(pitch)
var ratchet = &form{
	name:     "Ratchet",
	impulses: []rowImpulses{{gearedAngle, []string{"LowerImpulse"}}},
	prepare:  prepareGearedAngle,
	update:   updateGearedAngle,
	solve: func(j *joint) {
		j.solveRow(gearedAngle, func(s *rowSolver) { s.limit("LowerImpulse", gearedAngle.pastRest(j), j.Constant(limit.Impulse)) })
	},
}
