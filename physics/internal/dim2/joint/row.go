package joint

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// row is one equation on the bodies' velocities:
//
//	speed = alongB·vB + armB·wB − alongA·vA − armA·wA
//	1/mass = |alongA|²/mA + armA²/IA + |alongB|²/mB + armB²/IB
type row struct {
	alongA, alongB geom.Vec
	armA, armB     float32
}

// turning is the row of B's spin less A's.
var turning = row{armA: 1, armB: 1}

// along returns the row of the speed at which the ends of two arms part in a direction.
func along(direction, armA, armB geom.Vec) row {
	return row{direction, direction, armA.Cross(direction), armB.Cross(direction)}
}

func (s *solving) speed(r row) float32 {
	return r.alongB.Dot(s.b.Linear) - r.alongA.Dot(s.a.Linear) + float32(r.armB*s.b.Angular) - float32(r.armA*s.a.Angular)
}

// coupling returns the speed that a unit impulse in one row gives to another.
func (s *solving) coupling(r, q row) float64 {
	term := func(inverse, x, y float32) float64 { return float64(float64(inverse) * float64(x) * float64(y)) }
	return term(s.a.InvMass, r.alongA.Dot(q.alongA), 1) + term(s.a.InvInertia, r.armA, q.armA) +
		term(s.b.InvMass, r.alongB.Dot(q.alongB), 1) + term(s.b.InvInertia, r.armB, q.armB)
}

func (s *solving) apply(r row, impulse float32) {
	s.a.kick(r.alongA.Scale(-impulse), float32(r.armA*-impulse))
	s.b.kick(r.alongB.Scale(impulse), float32(r.armB*impulse))
	s.pushed = s.pushed.AddScaled(r.alongB, impulse)
	if r.alongB == (geom.Vec{}) {
		s.twisted += float32(r.armB * impulse)
	}
}

// settle makes a row's summed impulse the given one.
func (s *solving) settle(r row, sum *float32, impulse float32) {
	s.apply(r, impulse-*sum)
	*sum = impulse
}

// excess returns the speed that a row has to lose. An error is held to four reaches.
func excess(speed float32, err float64, soft lanes.Softness) float64 {
	return float64(speed) + float64(float64(soft.BiasRate)*hold(err, 4*limit.Reach))
}

// goal is what a row is after.
type goal struct {
	speed       float32 // to reach
	err         float64 // to remove
	soft        lanes.Softness
	least, most float32 // of the summed impulse
}

// pursue does this pass over a row.
func (s *solving) pursue(r row, sum *float32, g goal) {
	if s.pass == WarmStart {
		s.apply(r, *sum)
		return
	}
	impulse := 0.0
	if k := s.coupling(r, r); k > 0 {
		impulse = float64(g.soft.MassScale) * (float64(*sum) - excess(s.speed(r)-g.speed, g.err, g.soft)/k)
	}
	s.settle(r, sum, geom.Clamp(saturate(impulse), g.least, g.most))
}

// keep holds a row's error at 0.
func (s *solving) keep(r row, sum *float32, err float64, soft lanes.Softness) {
	s.pursue(r, sum, goal{err: err, soft: soft, least: -limit.Impulse, most: limit.Impulse})
}

// stop keeps a gap from going below 0, and only pushes. A gap that is still open may
// close within the substep.
func (s *solving) stop(r row, sum *float32, gap float64) {
	soft := s.rigid()
	if gap > 0 {
		soft = lanes.Softness{BiasRate: s.InvH, MassScale: 1}
	}
	s.pursue(r, sum, goal{err: gap, soft: soft, most: limit.Impulse})
}

func (r row) reversed() row { return row{r.alongA.Neg(), r.alongB.Neg(), -r.armA, -r.armB} }

// motor drives a row at the joint's motor speed, if it has its motor on.
func (s *solving) motor(r row, force float32) {
	if most := s.budget(force); s.Motor {
		s.pursue(r, &s.MotorImpulse, goal{speed: s.MotorSpeed, soft: lanes.Softness{MassScale: 1}, least: -most, most: most})
	}
}

// travel does the spring and the limits of a row that is free to move.
func (s *solving) travel(r row, position, rest float64) {
	if s.Spring.Hertz > 0 {
		s.keep(r, &s.SpringImpulse, position-rest, s.soft(s.Spring))
	}
	if s.Limit {
		s.stop(r, &s.LowerImpulse, position-float64(s.Lower))
		s.stop(r.reversed(), &s.UpperImpulse, float64(s.Upper)-position)
	}
}
