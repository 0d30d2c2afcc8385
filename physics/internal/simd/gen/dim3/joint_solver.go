package dim3

import "github.com/retrace/retrace/physics/internal/core/limit"

// rowSolver solves, one after another, the constraints that act in one row, and then applies their
// impulses together. It follows the row's speed as the momentum mass·Ċ, to which an impulse adds
// itself. So no velocity is needed between two constraints.
type rowSolver struct {
	*joint
	row      row
	momentum value
	applied  value // the sum of the impulses' changes so far, or nil
}

// solveRow solves a row for the constraints that a function states.
func (j *joint) solveRow(r row, constraints func(s *rowSolver)) {
	s := &rowSolver{joint: j, row: r}
	s.momentum = s.weighed(j.speed(r))
	constraints(s)
	j.apply(r.jacobian(j).times(s.applied))
}

// weighed turns a speed of the row into a momentum.
func (s *rowSolver) weighed(speed value) value { return speed.Times(s.Load(s.row.path("Mass"))) }

// set replaces an accumulated impulse, and counts its change.
func (s *rowSolver) set(field string, impulse value) {
	change := s.replace(field, impulse)
	s.momentum = s.momentum.Plus(change)
	s.applied = sparsePlus(s.applied, change)
}

// replace stores an accumulated impulse, and returns by how much it changed.
func (j *joint) replace(field string, impulse value) (change value) {
	change = impulse.Minus(j.Load(field))
	j.Store(field, impulse)
	return change
}

// equality solves for C = 0, with an impulse that may push or pull, up to a bound.
func (s *rowSolver) equality(field string, positionError value, soft softness, bound value) {
	momentumError := s.momentum
	if soft.biasRate != nil {
		momentumError = momentumError.Plus(s.weighed(positionError.Times(soft.biasRate)))
	}
	s.set(field, within(soft.scaled(s.Load(field).Minus(momentumError)), bound))
}

// stop returns the impulse that keeps a gap from going below 0, and only pushes. Unopposed is the
// impulse that would hold the gap still. While the gap is open the limit is speculative: it allows the
// speed that just closes the gap within the substep.
func (s *rowSolver) stop(gap, unopposed, bound value) value {
	zero := s.Constant(0)
	bias := gap.AtLeast(zero).Times(s.Param("InvH"))
	soft := s.rigid()
	if s.pass == solvePass {
		isOpen := zero.Below(gap)
		bias = gap.Times(isOpen.Choose(s.Param("InvH"), soft.biasRate))
		soft.massScale = isOpen.Choose(s.Constant(1), soft.massScale)
	}
	return soft.scaled(unopposed.Minus(s.weighed(bias))).AtLeast(zero).AtMost(bound)
}

// Several forms leave one row free to travel, and offer a motor, a spring and limits on it. With x
// the position along that row:
//
//	motor:   Ċ = motor speed, with a force of at most the joint's maximum
//	spring:  C = x − rest
//	limits:  x − lower ≥ 0  and  upper − x ≥ 0

// limits solves a lanes.Limits. At most one of the two pushes, so they share an impulse.
func (s *rowSolver) limits(path string) {
	position, bound := s.row.position(s.joint), s.Load(path+".MaxLimitImpulse")
	unopposed := s.Load(path + ".LimitImpulse").Minus(s.momentum)
	lower := s.stop(position.Minus(s.Load(path+".Lower")), unopposed, bound)
	upper := s.stop(s.Load(path+".Upper").Minus(position), unopposed.Negate(), bound)
	s.set(path+".LimitImpulse", lower.Minus(upper))
}

// motor solves the motor of a lanes.Travel.
func (s *rowSolver) motor(path string) {
	wanted := s.Load(path + ".MotorImpulse").Plus(s.weighed(s.Load(path + ".MotorSpeed")))
	s.set(path+".MotorImpulse", within(wanted.Minus(s.momentum), s.Load(path+".MaxMotorImpulse")))
}

// springAndLimits solves the rest of a lanes.Travel. Stretch is the spring's C.
func (s *rowSolver) springAndLimits(path string, stretch value) {
	s.equality(path+".SpringImpulse", stretch, s.spring(path+".Spring"), s.Constant(limit.Impulse))
	s.limits(path)
}

// solveTravel solves a row for all of a lanes.Travel. Rest is the spring's, or nil for 0.
func (j *joint) solveTravel(r row, path string, rest value) {
	j.solveRow(r, func(s *rowSolver) {
		stretch := r.position(j)
		if rest != nil {
			stretch = stretch.Minus(rest)
		}
		s.motor(path)
		s.springAndLimits(path, stretch)
	})
}
