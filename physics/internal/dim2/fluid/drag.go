package fluid

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// Volumes drag a body in each substep, once its contacts and joints have pushed as they
// did in the last. So a body that they hold still feels no drag, and keeps all its lift.
// The drag is taken at the substep's end, so none can make a body overshoot the flow.

// Drag is the drag of one volume on one body.
type Drag struct {
	Arm, Flow geom.Vec // where it acts, from the center of mass, and the water's velocity
	// Force over speed: against the flow, against moving along y, and against turning.
	Linear, Heave, Angular float64
}

// pulls is the sum of a body's: its force and torque are load − matrix · motion.
type pulls struct {
	alongX, alongY, turning float64 // the matrix's diagonal
	xTurning, yTurning      float64
	load                    [3]float64
}

// DragSolver is the scratch of the volumes' drag in one step.
type DragSolver struct {
	bodies bitset.Set
	sums   []pulls // by body
}

// NewDragSolver returns the scratch for so many bodies.
func NewDragSolver(bodies int) DragSolver {
	return DragSolver{bitset.New(bodies), make([]pulls, bodies)}
}

// Clear forgets every pull.
func (d *DragSolver) Clear() {
	if d.Any() {
		d.bodies.Clear()
	}
}

// Any reports whether some body is pulled.
func (d *DragSolver) Any() bool { return d.bodies.Len() > 0 }

// Add pulls a body through the coming step.
func (d *DragSolver) Add(body int32, p Drag) {
	s := &d.sums[body]
	if !d.bodies.Has(body) {
		*s = pulls{}
		d.bodies.Add(body)
	}
	add := func(sum *float64, x float32) { *sum += float64(p.Linear * float64(x)) }
	s.alongX, s.alongY, s.turning = s.alongX+p.Linear, s.alongY+p.Linear+p.Heave, s.turning+p.Angular
	add(&s.turning, p.Arm.Dot(p.Arm))
	add(&s.xTurning, -p.Arm.Y)
	add(&s.yTurning, p.Arm.X)
	lever := float64(p.Heave * float64(p.Arm.X))
	s.yTurning, s.turning = s.yTurning+lever, s.turning+float64(lever*float64(p.Arm.X))
	add(&s.load[0], p.Flow.X)
	add(&s.load[1], p.Flow.Y)
	add(&s.load[2], p.Arm.Cross(p.Flow))
}

// Substep changes the bodies' motions by a substep of their drag.
func (d *DragSolver) Substep(e *lanes.Env) {
	h := float64(e.H)
	for body := range d.bodies.All() {
		p, motion, s := &d.sums[body], &e.Velocities[body], systemOf(&e.SolverBodies[body], &e.Bodies[body])
		now := [3]float64{float64(motion.Linear.X), float64(motion.Linear.Y), float64(motion.Angular)}
		for i, row := range [3][3]float64{{p.alongX, 0, p.xTurning}, {0, p.alongY, p.yTurning}, {p.xTurning, p.yTurning, p.turning}} {
			force, scale := p.load[i], float64(s.scale[i]*h)
			for j, x := range row {
				force -= float64(x * now[j])
				s.matrix[i][j] = float64(x * scale * s.scale[j])
			}
			s.load[i] = float64(force * scale)
		}
		velocity, spin := s.solve()
		nudge(motion, velocity, spin)
	}
}
