package dim2

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
)

// rowSolver solves, one after another, the constraints that act in one row, and then applies their
// impulses together. It follows the row's speed as the momentum mass·Ċ, to which an impulse adds
// itself. So no velocity is needed between two constraints.
type rowSolver struct {
	*joint
	row      row
	momentum *lang.Value
	applied  *lang.Value // the sum of the impulses' changes so far, or nil
}

// solveRow solves a row for the constraints that a function states.
func (j *joint) solveRow(r row, constraints func(s *rowSolver)) {
	s := &rowSolver{joint: j, row: r}
	s.momentum = s.weighed(j.speed(r))
	constraints(s)
	j.apply(r, s.applied)
}

// weighed turns a speed of the row into a momentum.
func (s *rowSolver) weighed(speed *lang.Value) *lang.Value {
	return speed.Times(s.row.load(s.joint, "Mass"))
}

// add counts a change of impulse along the row.
func (s *rowSolver) add(change *lang.Value) {
	s.momentum = s.momentum.Plus(change)
	if s.applied == nil {
		s.applied = change
	} else {
		s.applied = s.applied.Plus(change)
	}
}

// replace stores an accumulated impulse, and returns by how much it changed.
func (j *joint) replace(field string, impulse *lang.Value) (change *lang.Value) {
	change = impulse.Minus(j.Load(field))
	j.Store(field, impulse)
	return change
}

// equality solves for C = 0, with an impulse that may push or pull. A nil bound is the range of impulses.
func (s *rowSolver) equality(field string, positionError *lang.Value, soft softness, bound *lang.Value) {
	momentumError := s.momentum
	if soft.biasRate != nil {
		momentumError = momentumError.Plus(s.weighed(positionError.Times(soft.biasRate)))
	}
	s.add(s.replace(field, within(soft.scaled(s.Load(field).Minus(momentumError)), bound)))
}

// within holds an impulse to ±bound, or to the range of impulses if that is nil.
func within(impulse, bound *lang.Value) *lang.Value {
	if bound == nil {
		return impulse.Clamp(limit.Impulse)
	}
	return impulse.AtLeast(bound.Negate()).AtMost(bound)
}

// limitImpulse returns the new impulse of a limit, which keeps a gap from going below 0 and only
// pushes. Opening is the momentum with which the gap opens. While the gap is open the limit is
// speculative: it allows the speed that just closes the gap within the substep.
func (s *rowSolver) limitImpulse(field string, gap, opening, bound *lang.Value) *lang.Value {
	zero := s.Constant(0)
	bias := gap.AtLeast(zero).Times(s.Param("InvH"))
	soft := s.rigid()
	if s.pass == solvePass {
		isOpen := zero.Below(gap)
		bias = gap.Times(isOpen.Choose(s.Param("InvH"), soft.biasRate))
		soft.massScale = isOpen.Choose(s.Constant(1), soft.massScale)
	}
	impulse := soft.scaled(s.Load(field).Minus(s.weighed(bias)).Minus(opening))
	return impulse.AtLeast(zero).AtMost(bound)
}

// limit solves for gap ≥ 0, where the gap grows along the row.
func (s *rowSolver) limit(field string, gap, bound *lang.Value) {
	s.add(s.replace(field, s.limitImpulse(field, gap, s.momentum, bound)))
}

// Several forms leave one row free to travel, and offer a motor, a spring and limits on it. With x
// the position along that row:
//
//	motor:   Ċ = motor speed, with a force of at most the joint's maximum
//	spring:  C = x − rest
//	limits:  x − lower ≥ 0  and  upper − x ≥ 0

var (
	springAndLimitImpulses = []string{"SpringImpulse", "LowerImpulse", "UpperImpulse"}
	travelImpulses         = append([]string{"MotorImpulse"}, springAndLimitImpulses...)
)

// motor solves the motor of a lanes.Travel.
func (s *rowSolver) motor() {
	wanted := s.Load("MotorImpulse").Plus(s.weighed(s.Load("MotorSpeed")))
	s.add(s.replace("MotorImpulse", within(wanted.Minus(s.momentum), s.Load("MaxMotorImpulse"))))
}

// springAndLimits solves the rest of a lanes.Travel. Stretch is the spring's C.
func (s *rowSolver) springAndLimits(stretch *lang.Value) {
	s.equality("SpringImpulse", stretch, s.spring("Spring"), nil)
	s.limit("LowerImpulse", s.row.position(s.joint).Minus(s.Load("Lower")), s.Load("MaxLimitImpulse"))
	upperGap := s.Load("Upper").Minus(s.row.position(s.joint))
	upper := s.limitImpulse("UpperImpulse", upperGap, s.momentum.Negate(), s.Load("MaxLimitImpulse"))
	s.add(s.replace("UpperImpulse", upper).Negate())
}
