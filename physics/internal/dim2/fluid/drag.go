package fluid

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// This file applies the drag of volumes of water to bodies.
//
// A body is dragged in each substep, once its contacts and joints have been warm started. So a body that
// they hold still feels no drag, and keeps all its lift. The drag is integrated by implicit Euler, at the
// velocity that the substep ends with, so however strong it is, the body cannot overshoot the flow.

// Drag is the drag of one volume on one body.
type Drag struct {
	Arm  geom.Vec // where it acts, from the center of mass
	Flow geom.Vec // the water's velocity
	// These are force over speed: against the flow, against moving along y, and against rotating.
	Linear, Heave, Angular float64
}

// dragSum is the sum of the drags on a body. With the axes x, y and angle (a), its force and torque are
//
//	         ⎡ xx  0   xa ⎤
//	atRest − ⎢ 0   yy  ya ⎥ · velocity
//	         ⎣ xa  ya  aa ⎦
type dragSum struct {
	xx, yy, aa float64
	xa, ya     float64
	atRest     [3]float64
}

// DragSolver is the scratch of the volumes' drag in one step.
type DragSolver struct {
	bodies bitset.Set
	sums   []dragSum // by body
}

// NewDragSolver returns a solver for up to so many bodies.
func NewDragSolver(bodies int) DragSolver {
	return DragSolver{bodies: bitset.New(bodies), sums: make([]dragSum, bodies)}
}

// Clear forgets every drag.
func (d *DragSolver) Clear() {
	if d.Any() {
		d.bodies.Clear()
	}
}

// Any reports whether some body is dragged.
func (d *DragSolver) Any() bool { return d.bodies.Len() > 0 }

// Add drags a body through the coming step.
func (d *DragSolver) Add(body int32, drag Drag) {
	sum := &d.sums[body]
	if !d.bodies.Has(body) {
		*sum = dragSum{}
		d.bodies.Add(body)
	}
	arm := drag.Arm
	sum.aa += drag.Angular

	linear := func(factor float32) float64 { return float64(drag.Linear * float64(factor)) }
	sum.xx += drag.Linear
	sum.yy += drag.Linear
	sum.aa += linear(arm.Dot(arm))
	sum.xa += linear(-arm.Y)
	sum.ya += linear(arm.X)
	sum.atRest[0] += linear(drag.Flow.X)
	sum.atRest[1] += linear(drag.Flow.Y)
	sum.atRest[2] += linear(arm.Cross(drag.Flow))

	heaveMoment := float64(drag.Heave * float64(arm.X))
	sum.yy += drag.Heave
	sum.ya += heaveMoment
	sum.aa += float64(heaveMoment * float64(arm.X))
}

// Substep applies a substep's drag to the bodies in the batches from lo up to hi. Several workers may
// call it at once.
func (d *DragSolver) Substep(e *lanes.Env, lo, hi int) {
	for batch := lo; batch < hi; batch++ {
		for _, body := range &e.BodyBatches[batch].Body {
			if body >= 0 && d.bodies.Has(body) {
				d.drag(e, body)
			}
		}
	}
}

// drag changes a body's velocity by a substep of its drag. With C the matrix of a [dragSum], it solves
// (M + h·C)·Δvelocity = h·force.
func (d *DragSolver) drag(e *lanes.Env, body int32) {
	h := float64(e.H)
	sum := &d.sums[body]
	matrix := [3][3]float64{
		{sum.xx, 0, sum.xa},
		{0, sum.yy, sum.ya},
		{sum.xa, sum.ya, sum.aa},
	}
	v := &e.Velocities[body]
	velocity := [3]float64{float64(v.Linear.X), float64(v.Linear.Y), float64(v.Angular)}

	system := newBodySystem(&e.SolverBodies[body], &e.Bodies[body])
	for i, row := range matrix {
		force := sum.atRest[i]
		rowScale := float64(system.scale[i] * h)
		for j, term := range row {
			force -= float64(term * velocity[j])
			system.matrix[i][j] = float64(term * rowScale * system.scale[j])
		}
		system.rhs[i] = float64(force * rowScale)
	}
	linear, angular := system.solve()
	addVelocity(v, linear, angular)
}
