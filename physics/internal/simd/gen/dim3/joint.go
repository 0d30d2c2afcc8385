package dim3

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// This file turns the equations of a form of joint into its five kernels. The forms are in
// joint_forms.go, and are made of rows (joint_row.go) and blocks of rows (joint_block.go).
//
// The method is that of the 2D joints: sequential impulses with warm starting, on soft constraints.
// The equations use these symbols:
//
//	v, w     a body's linear and angular velocity
//	r        the arm from its center of mass to its anchor
//	x, y, z  the axes of the joint's frame on it
//	d        the vector from anchor A to anchor B
//	C        the position error, which the solver drives to 0
//	Ċ        its rate of change, which is linear in the velocities
//	λ        the accumulated impulse

// form is the equations of the joints that have the same rows.
type form struct {
	name string // its batches are the Env's field with this name and "Batches"
	// hasPoint says that the form has a point constraint.
	hasPoint bool
	// impulses lists those of its single rows, and torques the fields of those that are angular vectors.
	impulses []rowImpulses
	torques  []string
	// prepare stores what stays the same through a step.
	prepare func(j *joint)
	// update stores the rows' Jacobians, masses and positions. It runs once the bodies have moved,
	// and what it stores holds until they move again.
	update func(at *pose)
	// solve does a pass over the rows.
	solve func(j *joint)
	// turned names the field, if any, that says how far the joint's angle has moved in the step.
	turned string
	// isHeldByWorld says that the world takes the place of body A.
	isHeldByWorld bool
	// beforeWarmStart may be nil.
	beforeWarmStart func(j *joint)
}

// pass is one of the two passes that correct velocities. Its value names a field of a lanes.Spring.
type pass string

const (
	solvePass pass = "Solve" // with a bias that removes position errors
	relaxPass pass = "Relax" // without it
)

// joint is a lane's joint, in one of its kernels.
type joint struct {
	*lang.Program
	form *form

	// These are set while a step is prepared.
	index     value
	bodies    map[string]value
	rotations map[string]lang.Quat

	// These are set during a pass.
	pass       pass
	velocities *pair
	// The flags say which velocities have changed since they were last held to their range.
	linearIsUnclamped, angularIsUnclamped bool
}

// sides names a joint's two bodies.
var sides = []string{"A", "B"}

func jointKernels() (kernels []lang.Kernel) {
	for _, f := range forms {
		add := func(verb string, body func(*joint)) {
			kernels = append(kernels, lang.Batch(verb+f.name, f.name+"Batches", "Joint", func(p *lang.Program) {
				body(&joint{Program: p, form: f})
			}))
		}
		add("Prepare", (*joint).prepare)
		add("WarmStart", (*joint).warmStart)
		add("Solve", func(j *joint) { j.solve(solvePass) })
		add("Relax", (*joint).relax)
		add("Store", (*joint).store)
	}
	return kernels
}

func (j *joint) prepare() {
	j.index = j.Load("Joint")
	bodies := j.Gather("Joints", j.index, "BodyA", "BodyB")
	j.bodies = map[string]value{"A": bodies[0], "B": bodies[1]}
	var scaleA value
	if j.form.isHeldByWorld {
		scaleA = j.Constant(0)
	}
	invMassA := prepareSide(j.Program, "A", j.index, bodies[0], scaleA)
	invMassB := prepareSide(j.Program, "B", j.index, bodies[1], nil)
	j.Store("InvMassSum", invMassA.Plus(invMassB))
	j.rotations = map[string]lang.Quat{}
	for _, side := range sides {
		invInertia := invInertiaOf(j.Program, side)
		j.Store("Trace"+side, sum(invInertia.xx, invInertia.yy, invInertia.zz))
		j.rotations[side] = startRotation(j.Program, j.bodies[side])
	}
	j.form.prepare(j)
	j.form.update(&pose{joint: j, isStart: true})
	j.loadImpulses()
}

func (j *joint) warmStart() {
	j.gatherVelocities()
	if j.form.beforeWarmStart != nil {
		j.form.beforeWarmStart(j)
	}
	var total push
	if j.form.hasPoint {
		total = j.pointPush(j.LoadVec3("Impulse"))
	}
	for _, impulses := range j.form.impulses {
		total = total.plus(impulses.row.jacobian(j).times(j.sumOf(impulses)))
	}
	for _, field := range j.form.torques {
		total = total.plus(angularPush(j.LoadVec3(field)))
	}
	j.apply(total)
	j.velocities.scatter()
}

func (j *joint) solve(pass pass) {
	j.pass = pass
	j.gatherVelocities()
	j.form.solve(j)
	j.velocities.scatter()
}

func (j *joint) relax() {
	j.form.update(&pose{joint: j, turns: map[string]lang.Quat{}})
	j.solve(relaxPass)
}

func (j *joint) gatherVelocities() {
	j.velocities = gatherPair(j.Program, "Velocities")
	if j.form.isHeldByWorld {
		j.velocities.a = motion{zeroVec(j.Program), zeroVec(j.Program)}
	}
}

// saturate holds the velocities to their range. A row begins with it, since the row before may have
// left them large enough to overflow.
func (j *joint) saturate() {
	for _, v := range []*motion{&j.velocities.a, &j.velocities.b} {
		if j.linearIsUnclamped {
			v.linear = v.linear.Clamp(limit.Speed)
		}
		if j.angularIsUnclamped {
			v.angular = v.angular.Clamp(limit.Speed)
		}
	}
	j.linearIsUnclamped = false
	j.angularIsUnclamped = false
}

// softness is a constraint.Softness. A nil bias rate is 0, and a nil mass scale is 1.
type softness struct{ biasRate, massScale value }

// rigid returns the softness of a row that should not give way. Only the solve pass removes its
// position error, as a stiff spring would.
func (j *joint) rigid() softness {
	if j.pass == relaxPass {
		return softness{}
	}
	return softness{j.Param("JointSoftness.BiasRate"), j.Param("JointSoftness.MassScale")}
}

// spring returns this pass's softness of a lanes.Spring.
func (j *joint) spring(field string) softness {
	path := field + "." + string(j.pass)
	return softness{j.Load(path + ".BiasRate"), j.Load(path + ".MassScale")}
}

// biased returns Ċ + biasRate·C, which is the speed that a row has to lose.
func (s softness) biased(speed, positionError value) value {
	if s.biasRate == nil {
		return speed
	}
	return speed.Plus(positionError.Times(s.biasRate))
}

// scaled returns massScale·x.
func (s softness) scaled(x value) value {
	if s.massScale == nil {
		return x
	}
	return x.Times(s.massScale)
}
