package vehicle

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
)

// leastResponse stands in for that of a row which locks keep from moving anything.
const leastResponse = 1e-3 / limit.Mass

// motion is a body's velocity, or its delta position.
type motion struct{ linear, angular vec }

func (m *motion) load(from *lanes.Motion) {
	m.linear = widen(from.Linear)
	m.angular = widen(from.Angular)
}

func (m *motion) store(to *lanes.Motion) {
	to.Linear = narrow(m.linear, limit.Speed)
	to.Angular = narrow(m.angular, limit.Speed)
}

// add adds a multiple of another motion.
func (m *motion) add(other *motion, scale float64) {
	m.linear = m.linear.Add(other.linear.Scale(scale))
	m.angular = m.angular.Add(other.angular.Scale(scale))
}

func (m *motion) dot(other *motion) float64 {
	return m.linear.Dot(other.linear) + m.angular.Dot(other.angular)
}

// spinFrom returns the spin that an angular impulse gives to a body.
func spinFrom(mass *lanes.Mass, impulse vec) vec {
	xy, xz, yz := float64(mass.XY), float64(mass.XZ), float64(mass.YZ)
	return vec{
		X: impulse.Dot(vec{X: float64(mass.XX), Y: xy, Z: xz}),
		Y: impulse.Dot(vec{X: xy, Y: float64(mass.YY), Z: yz}),
		Z: impulse.Dot(vec{X: xz, Y: yz, Z: float64(mass.ZZ)}),
	}
}

// rowEnd is what a row does with one of its two bodies.
type rowEnd struct {
	jacobian motion // turns the body's velocity into the row's speed
	response motion // the velocity that a unit impulse gives to the body
}

// set describes an impulse along an axis, whose speed is measured at the end of one arm and which acts at the end of
// another. It returns the speed that a unit impulse gives to the row.
func (e *rowEnd) set(mass *lanes.Mass, axis, measuredAt, actsAt vec) float64 {
	e.jacobian = motion{axis, measuredAt.Cross(axis)}
	linear := widen(mass.Linear)
	e.response.linear = vec{X: times(axis.X, linear.X), Y: times(axis.Y, linear.Y), Z: times(axis.Z, linear.Z)}
	e.response.angular = spinFrom(mass, actsAt.Cross(axis))
	return axis.Dot(e.response.linear) + atLeast(e.jacobian.angular.Dot(e.response.angular), 0)
}

// row is one direction in which a wheel pushes the vehicle, and the ground the other way.
type row struct {
	response float64 // the speed that a unit impulse gives to it
	conveyor float64 // the speed at which the ground's surface runs along it
	chassis  rowEnd
	ground   rowEnd // set only if the ground can move
}

// speed returns how fast the vehicle moves over a wheel's ground along a row.
func (r *Rig) speed(w *wheel, along *row) float64 {
	speed := along.chassis.jacobian.dot(&r.velocity) - along.conveyor
	if w.support != nil {
		speed += along.ground.jacobian.dot(&w.support.velocity)
	}
	return speed
}

// apply applies an impulse along a row.
func (r *Rig) apply(w *wheel, along *row, impulse float64) {
	r.velocity.add(&along.chassis.response, impulse)
	if w.support != nil {
		w.support.velocity.add(&along.ground.response, impulse)
	}
}
