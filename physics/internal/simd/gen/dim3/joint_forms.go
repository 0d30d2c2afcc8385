package dim3

import (
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/limit"
)

var forms = []*form{bareSpherical, spherical, revolute, distance, mouse, prismatic, wheel, weld, motor, gear, pulley, parallel, sixAxis}

// These are the rows that the batches of package lanes have.
var (
	about = []row{{"About[0]", angularRow}, {"About[1]", angularRow}, {"About[2]", angularRow}}
	along = []row{{"Along[0]", linearRow}, {"Along[1]", linearRow}, {"Along[2]", linearRow}}
	cone  = row{"Cone", angularRow}
	twist = row{"Twist", angularRow}
	rod   = row{"Rod", linearRow}
	teeth = row{"Teeth", gearedRow}
	rope  = row{"Rope", pulleyRow}
)

// A bare spherical joint is a point constraint.
var bareSpherical = &form{
	name:     "BareSpherical",
	hasPoint: true,
	prepare:  (*joint).prepareAnchors,
	update:   (*pose).updatePointBlock,
	solve:    func(j *joint) { j.solveRigid(pointBlock) },
}

func (at *pose) updatePointBlock() {
	at.updatePoint()
	at.storeFactors(pointBlock)
}

// Any other spherical joint adds an orientation with a spring and friction, and limits on its twist
// and on the angle θ of its swing. With a the swing's axis:
//
//	C = θ
//	Ċ = (wB − wA)·a
var spherical = &form{
	name:     "Spherical",
	hasPoint: true,
	impulses: []rowImpulses{{twist, []string{"TwistLimit.LimitImpulse"}}, {cone, []string{"ConeLimit.LimitImpulse"}}},
	torques:  []string{"AngularImpulse", "FrictionImpulse"},
	prepare:  prepareOrientedPoint,
	update: func(at *pose) {
		f := at.frames()
		at.storeTwist(twist, f)
		s := at.swingOf(f)
		at.storeAngularRow(cone, s.axis, s.angle)
		at.updateOrientation(f.b)
		at.storeMass(twist)
		at.storeMass(cone)
		at.updatePointBlock()
	},
	solve: func(j *joint) {
		j.solveOrientation(func(s *orientationSolver) {
			s.equality(j.spring("AngularSpring"), nil)
			s.friction()
		})
		j.solveRow(twist, func(s *rowSolver) { s.limits("TwistLimit") })
		j.solveRow(cone, func(s *rowSolver) { s.limits("ConeLimit") })
		j.solveRigid(pointBlock)
	},
}

func prepareOrientedPoint(j *joint) {
	j.prepareAnchorsAndFrames()
	j.prepareOrientation()
}

var revoluteBlock = block{rows: about[1:], hasPoint: true}

// A revolute joint is a point constraint and two rows that keep xB on xA, solved as a block:
//
//	C = (xA×xB)·yA,  Ċ = (wB − wA)·yA,  and likewise with zA
//
// Its motor, spring and limits act on the twist. That is known only within one turn, but changes by
// less than half a turn in a substep, so the row's position is the sum of those changes.
var revolute = &form{
	name:     "Revolute",
	hasPoint: true,
	impulses: append(ownImpulses(revoluteBlock.rows...), travelImpulses(about[0], "Travel")),
	turned:   about[0].path("Position"),
	prepare:  (*joint).prepareAnchorsAndFrames,
	update: func(at *pose) {
		f := at.frames()
		angle := twistOf(f.relative)
		position := wrapped(angle.Minus(at.Load("LastTwist")))
		at.Store("LastTwist", angle)
		if !at.isStart {
			position = position.Plus(about[0].position(at.joint))
		}
		at.storeAngularRow(about[0], f.axesA.X, position)
		at.storeAngularRow(about[1], f.axesA.Y, f.xB.Dot(f.axesA.Z).Negate())
		at.storeAngularRow(about[2], f.axesA.Z, f.xB.Dot(f.axesA.Y))
		at.storeMass(about[0])
		at.updatePoint()
		at.storeFactors(revoluteBlock)
	},
	solve: func(j *joint) {
		j.solveTravel(about[0], "Travel", j.Load("Rest"))
		j.solveRigid(revoluteBlock)
	},
}

// A distance joint is one row along u = d / |d|. A rod is a spring that is rigid.
//
//	C = |d| − length
//	Ċ = u·(vB + wB×rB − vA − wA×rA)
var distance = &form{
	name:     "Distance",
	impulses: []rowImpulses{travelImpulses(rod, "Travel")},
	prepare:  (*joint).prepareAnchors,
	update: func(at *pose) {
		armA, armB, separation := at.anchors()
		direction, length := at.direction(separation)
		at.storeLinearRow(rod, direction, armA, armB, length)
		at.storeMass(rod)
	},
	solve: func(j *joint) { j.solveTravel(rod, "Travel", j.Load("Length")) },
}

// mouseAngularDamping is the share of its spin that a held body loses each second.
const mouseAngularDamping = 2

// A mouse joint is a point constraint on a spring, whose other end is a place in the world. It also
// damps the body's spin a little, or a body held by a corner would swing forever.
var mouse = &form{
	name:          "Mouse",
	hasPoint:      true,
	isHeldByWorld: true,
	prepare:       (*joint).prepareArms,
	update:        (*pose).updatePointBlock,
	solve:         func(j *joint) { j.solveDriven(pointBlock, "Pull") },
	beforeWarmStart: func(j *joint) {
		one := j.Constant(1)
		decay := one.Over(one.Plus(j.Constant(mouseAngularDamping).Times(j.Param("H"))))
		j.velocities.b.angular = j.velocities.b.angular.Times(decay)
	},
}

var prismaticBlock = block{rows: slices.Concat(about, along[1:]), isSplit: true}

// A prismatic joint holds frame B on frame A, and anchor B on the line along xA. Its motor, spring
// and limits act on the translation.
var prismatic = &form{
	name:     "Prismatic",
	impulses: append(ownImpulses(prismaticBlock.rows...), travelImpulses(along[0], "Travel")),
	prepare:  (*joint).prepareAnchorsAndFrames,
	update: func(at *pose) {
		f := at.frames()
		at.storeAlignment(f)
		at.updateOffsets(f)
		at.storeMass(along[0])
		at.storeFactors(prismaticBlock)
	},
	solve: func(j *joint) {
		j.solveTravel(along[0], "Travel", nil)
		j.solveRigid(prismaticBlock)
	},
}

// A wheel's suspension lies along yA, and its axle along xB.
var (
	spin, steering, camber = about[0], about[1], about[2]
	suspension             = along[1]
	wheelBlock             = block{rows: []row{camber, along[0], along[2]}}
)

// A wheel joint holds anchor B on the line of the suspension, and the axle across that line. Its
// spring and limits act on the translation.
//
//	motor:                                          Ċ = (wB − wA)·xB
//	steering:  C = atan2(−xB·zA, xB·xA) − target    Ċ = (wB − wA)·yA
//	camber:    C = xB·yA                            Ċ = (wB − wA)·(xB×yA)
var wheel = &form{
	name: "Wheel",
	impulses: append(ownImpulses(camber, along[0], along[2], steering),
		rowImpulses{spin, []string{"Travel.MotorImpulse"}},
		rowImpulses{suspension, []string{"Travel.SpringImpulse", "Travel.LimitImpulse"}},
	),
	prepare: (*joint).prepareAnchorsAndFrames,
	update: func(at *pose) {
		f := at.frames()
		steered := arctangent(f.xB.Dot(f.axesA.Z).Negate(), f.xB.Dot(f.axesA.X))
		at.StoreVec3(spin.path("Axis"), f.xB)
		at.storeAngularRow(steering, f.axesA.Y, wrapped(steered.Minus(at.Load("TargetSteering"))))
		at.storeAngularRow(camber, f.xB.Cross(f.axesA.Y), f.xB.Dot(f.axesA.Y))
		at.updateOffsets(f)
		for _, r := range []row{spin, steering, suspension} {
			at.storeMass(r)
		}
		at.storeFactors(wheelBlock)
	},
	solve: func(j *joint) {
		j.solveRow(spin, func(s *rowSolver) { s.motor("Travel") })
		j.solveRow(steering, func(s *rowSolver) {
			s.equality(steering.path("Impulse"), steering.position(j), j.spring("Steering.Spring"), j.Load("Steering.MaxImpulse"))
		})
		j.solveRow(suspension, func(s *rowSolver) { s.springAndLimits("Travel", suspension.position(j)) })
		j.solveRigid(wheelBlock)
	},
}

var weldBlock = block{rows: about, hasPoint: true, isSplit: true}

// A rigid weld holds frame B on frame A, and anchor B on anchor A.
var weld = &form{
	name:     "Weld",
	hasPoint: true,
	impulses: ownImpulses(about...),
	prepare:  (*joint).prepareAnchorsAndFrames,
	update: func(at *pose) {
		at.storeAlignment(at.frames())
		at.updatePoint()
		at.storeFactors(weldBlock)
	},
	solve: func(j *joint) { j.solveRigid(weldBlock) },
}

// A motor joint drives body B to a pose in A's frame. It is an orientation and then a point
// constraint, each of which may be a spring and has a bound. A weld that has a spring is one without bounds.
var motor = &form{
	name:     "Motor",
	hasPoint: true,
	torques:  []string{"AngularImpulse"},
	prepare:  prepareOrientedPoint,
	update: func(at *pose) {
		at.updateOrientation(at.turnedFrame("B", "StartFrameB"))
		at.updatePointBlock()
	},
	solve: func(j *joint) {
		j.solveOrientation(func(s *orientationSolver) { s.equality(j.spring("Turn.Spring"), j.Load("Turn.MaxImpulse")) })
		j.solveDriven(pointBlock, "Pull")
	},
}

// A gear keeps B from slipping. Each body's axis is taken as it lies when the step begins.
//
//	Ċ = wB·xB − ratio·wA·xA
var gear = &form{
	name:     "Gear",
	impulses: ownImpulses(teeth),
	turned:   teeth.path("Position"),
	prepare: func(j *joint) {
		j.StoreVec3(teeth.path("LeverA"), j.startFrame("A").Matrix().X.Times(j.Load("Ratio")))
		j.StoreVec3(teeth.path("LeverB"), j.startFrame("B").Matrix().X)
		j.storeMass(teeth)
	},
	update: func(at *pose) {
		jac := teeth.jacobian(at.joint)
		at.Store(teeth.path("Position"), jac.angularB.Dot(at.delta("B").angular).Minus(jac.angularA.Dot(at.delta("A").angular)))
	},
	solve: func(j *joint) {
		j.solveRow(teeth, func(s *rowSolver) {
			s.equality(teeth.path("Impulse"), teeth.position(j).Minus(j.Load("Rest")), j.rigid(), j.Constant(limit.Impulse))
		})
	},
}

// A pulley is a rope from anchor A over two places in the world to anchor B. It only pulls. With
// a and b the vectors from those places to the anchors:
//
//	C = length − |a| − ratio·|b| ≥ 0
//	Ċ = −(a/|a|)·(vA + wA×rA) − ratio·(b/|b|)·(vB + wB×rB)
var pulley = &form{
	name:     "Pulley",
	impulses: ownImpulses(rope),
	prepare:  (*joint).prepareArms,
	update: func(at *pose) {
		strand := func(side string, scale value) value {
			arm := at.turned(side, "StartArm"+side)
			direction, length := at.direction(at.LoadVec3("FromGround" + side).Plus(at.delta(side).linear).Plus(arm))
			direction = at.StoreVec3(rope.path("Direction"+side), direction.Times(scale))
			at.StoreVec3(rope.path("Lever"+side), arm.Cross(direction))
			return length
		}
		lengthA := strand("A", at.Constant(1))
		ratio := at.Load("Ratio")
		lengthB := strand("B", ratio.Negate())
		slack := at.Load("Length").Minus(lengthA).Minus(ratio.Times(lengthB))
		at.Store(rope.path("Position"), slack.Clamp(4*limit.Reach))
		at.storeMass(rope)
	},
	solve: func(j *joint) {
		j.solveRow(rope, func(s *rowSolver) {
			field := rope.path("Impulse")
			s.set(field, s.stop(rope.position(j), j.Load(field).Minus(s.momentum), j.Constant(limit.Impulse)))
		})
	},
}

var parallelBlock = block{rows: about[1:]}

// A parallel joint is the two rows of the swing, on a spring and with a bound.
var parallel = &form{
	name:     "Parallel",
	impulses: ownImpulses(parallelBlock.rows...),
	prepare:  (*joint).prepareFrames,
	update: func(at *pose) {
		at.storeSwing(about[1], about[2], at.frames())
		at.storeFactors(parallelBlock)
	},
	solve: func(j *joint) { j.solveDriven(parallelBlock, "Turn") },
}

var sixAxisBlock = block{rows: slices.Concat(about, along), hasLocks: true, isSplit: true}

// A six-axis joint has the rows of the twist, the swing and the offset. Those that are locked are
// solved as a block, and each of the others has a motor, a spring and limits.
var sixAxis = &form{
	name:     "SixAxis",
	impulses: sixAxisImpulses(),
	prepare:  (*joint).prepareAnchorsAndFrames,
	update: func(at *pose) {
		f := at.frames()
		at.storeTwist(about[0], f)
		at.storeSwing(about[1], about[2], f)
		at.updateOffsets(f)
		for _, r := range sixAxisBlock.rows {
			at.storeMass(r)
		}
		at.storeFactors(sixAxisBlock)
	},
	solve: func(j *joint) {
		for i, r := range sixAxisBlock.rows {
			j.solveTravel(r, sixAxisTravel(i), nil)
		}
		j.solveRigid(sixAxisBlock)
	},
}

func sixAxisTravel(i int) string { return fmt.Sprintf("Travels[%d]", i) }

func sixAxisImpulses() (list []rowImpulses) {
	for i, r := range sixAxisBlock.rows {
		impulses := travelImpulses(r, sixAxisTravel(i))
		impulses.fields = append(impulses.fields, r.path("Impulse"))
		list = append(list, impulses)
	}
	return list
}
