package dim2

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// This file turns the equations of a form of joint into its five kernels. The forms are in
// joint_forms.go, and are made of rows (joint_row.go), point constraints (joint_point.go) and
// blocks (joint_block.go).
//
// The method is sequential impulses with warm starting (Erin Catto, "Fast and Simple Physics using
// Sequential Impulses", GDC 2006) on soft constraints (Erin Catto, "Soft Constraints: Reinventing
// the Spring", GDC 2011). The equations use these symbols:
//
//	v, w  a body's linear and angular velocity
//	m, I  its mass and inertia
//	r     the arm from its center of mass to its anchor
//	d     the vector from anchor A to anchor B
//	C     the position error, which the solver drives to 0
//	Ċ     its rate of change, which is linear in the velocities
//	λ     the accumulated impulse

// form is the equations of the joints that have the same rows.
type form struct {
	name string // its batches are the Env's field with this name and "Batches"
	// hasPoint says that the form has a point constraint, and impulses lists those of its other rows.
	hasPoint bool
	impulses []rowImpulses
	// prepare stores what stays the same through a step.
	prepare func(j *joint)
	// update stores the rows' Jacobians, masses and positions. It runs once the bodies have moved,
	// and what it stores holds until they move again.
	update func(at *pose)
	// solve does a pass over the rows.
	solve func(j *joint)
	// isHeldByWorld says that the world takes the place of body A.
	isHeldByWorld bool
	// beforeWarmStart may be nil.
	beforeWarmStart func(j *joint)
}

// rowImpulses is a row, and the fields of the impulses that act in it.
type rowImpulses struct {
	row    row
	fields []string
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
	index *lang.Value
	a, b  jointEnd

	// These are set during a pass.
	pass       pass
	velocities *pair
	// The flags say which velocities have changed since they were last held to their range.
	linearIsUnclamped, angularIsUnclamped bool
}

// jointEnd is one of a joint's bodies.
type jointEnd struct {
	index *lang.Value
	solverBody
}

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
	var scaleA *lang.Value
	if j.form.isHeldByWorld {
		scaleA = j.Constant(0)
	}
	j.a = jointEnd{bodies[0], prepareSide(j.Program, "A", j.index, bodies[0], scaleA)}
	j.b = jointEnd{bodies[1], prepareSide(j.Program, "B", j.index, bodies[1], nil)}
	j.form.prepare(j)
	j.loadImpulses()
	j.form.update(&pose{joint: j, isStart: true})
}

func (j *joint) warmStart() {
	j.gatherVelocities()
	if j.form.beforeWarmStart != nil {
		j.form.beforeWarmStart(j)
	}
	for _, impulses := range j.form.impulses {
		j.apply(impulses.row, j.sumOf(impulses))
	}
	if j.form.hasPoint {
		j.applyAtPoint(j.LoadVec("Impulse"))
	}
	j.velocities.scatter()
}

func (j *joint) solve(pass pass) {
	j.pass = pass
	j.gatherVelocities()
	j.form.solve(j)
	j.velocities.scatter()
}

func (j *joint) relax() {
	j.form.update(&pose{joint: j, rotations: map[string]lang.Vec{}, deltas: map[string]motion{}})
	j.solve(relaxPass)
}

func (j *joint) gatherVelocities() {
	j.velocities = gatherPair(j.Program)
	if j.form.isHeldByWorld {
		j.velocities.a = j.stillness()
	}
}

// stillness returns the motion of what does not move.
func (j *joint) stillness() motion {
	zero := j.Constant(0)
	return motion{lang.Vec{X: zero, Y: zero}, zero}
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

// softness is a lanes.Softness. A nil bias rate is 0, and a nil mass scale is 1.
type softness struct{ biasRate, massScale *lang.Value }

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
func (s softness) biased(speed, positionError *lang.Value) *lang.Value {
	if s.biasRate == nil {
		return speed
	}
	return speed.Plus(positionError.Times(s.biasRate))
}

// scaled returns massScale·x.
func (s softness) scaled(x *lang.Value) *lang.Value {
	if s.massScale == nil {
		return x
	}
	return x.Times(s.massScale)
}
