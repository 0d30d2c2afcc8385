package bench

import (
	"errors"
	"fmt"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

const (
	gridSide  = 50
	gridSteps = 200
)

// link is two neighbors in a grid of discs that are 1 m apart.
type link struct {
	a, b     physics.BodyID
	atA, atB geom.Pos
	toMiddle geom.Vec // from A
}

// jointGrid is a grid whose top row is static, and in which one kind of joint ties each disc to the one
// above and the one on the left. The joint has every limit, motor and spring that its kind offers.
type jointGrid struct {
	name  string
	joint func(l link) physics.JointDef
	// isWeightless is for a kind that holds nothing up. Its discs spin instead of falling.
	isWeightless bool
}

var gridSpring = physics.Spring{Hertz: 5, DampingRatio: 0.7}

// The first grid is the one that the others are held against.
var jointGrids = []jointGrid{
	{name: "bare hinge", joint: func(l link) physics.JointDef {
		return physics.RevoluteDef{A: l.a, B: l.b, AnchorA: l.toMiddle, AnchorB: l.toMiddle.Neg()}
	}},
	{name: "revolute", joint: func(l link) physics.JointDef {
		return physics.RevoluteDef{
			A: l.a, B: l.b, AnchorA: l.toMiddle, AnchorB: l.toMiddle.Neg(),
			Spring: gridSpring, Limit: true, Lower: -0.2, Upper: 0.2, Motor: true, MotorSpeed: 1, MaxTorque: 1,
		}
	}},
	{name: "distance", joint: func(l link) physics.JointDef {
		return physics.DistanceDef{
			A: l.a, B: l.b, Spring: gridSpring, Limit: true, Lower: 0.98, Upper: 1.02, Motor: true, MotorSpeed: 1, MaxForce: 1,
		}
	}},
	{name: "mouse", joint: func(l link) physics.JointDef {
		return physics.MouseDef{Body: l.b, Anchor: l.toMiddle.Neg(), Target: l.atA.Add(l.toMiddle), Spring: gridSpring}
	}},
	{name: "prismatic", joint: func(l link) physics.JointDef {
		return physics.PrismaticDef{
			A: l.a, B: l.b, AnchorA: l.toMiddle, AnchorB: l.toMiddle.Neg(), Axis: l.toMiddle.Unit(),
			Spring: gridSpring, Limit: true, Lower: -0.02, Upper: 0.02, Motor: true, MotorSpeed: 1, MaxForce: 1,
		}
	}},
	{name: "wheel", joint: func(l link) physics.JointDef {
		return physics.WheelDef{
			A: l.a, B: l.b, AnchorA: l.toMiddle, AnchorB: l.toMiddle.Neg(), Axis: l.toMiddle.Unit(),
			Spring: gridSpring, Limit: true, Lower: -0.02, Upper: 0.02, Motor: true, MotorSpeed: 1, MaxTorque: 1,
		}
	}},
	{name: "rigid weld", joint: func(l link) physics.JointDef {
		return physics.WeldDef{A: l.a, B: l.b, AnchorA: l.toMiddle, AnchorB: l.toMiddle.Neg()}
	}},
	{name: "soft weld", joint: func(l link) physics.JointDef {
		stiff := physics.Spring{Hertz: 30, DampingRatio: 1}
		return physics.WeldDef{A: l.a, B: l.b, AnchorA: l.toMiddle, AnchorB: l.toMiddle.Neg(), Spring: stiff, AngularSpring: gridSpring}
	}},
	{name: "motor", joint: func(l link) physics.JointDef {
		stiff := physics.Spring{Hertz: 30, DampingRatio: 1}
		return physics.MotorDef{A: l.a, B: l.b, Offset: l.atB.Sub(l.atA), MaxForce: 1e4, MaxTorque: 1e4, Spring: stiff}
	}},
	{name: "pulley", joint: func(l link) physics.JointDef {
		up := geom.Vec{Y: 1}
		return physics.PulleyDef{A: l.a, B: l.b, GroundA: l.atA.Add(up), GroundB: l.atB.Add(up), Ratio: 2}
	}},
	{name: "gear", isWeightless: true, joint: func(l link) physics.JointDef { return physics.GearDef{A: l.a, B: l.b, Ratio: -1} }},
	{name: "ratchet", isWeightless: true, joint: func(l link) physics.JointDef { return physics.RatchetDef{A: l.a, B: l.b, Pitch: 0.1} }},
	{name: "filter", isWeightless: true, joint: func(l link) physics.JointDef { return physics.FilterDef{A: l.a, B: l.b} }},
}

func (g jointGrid) build(workers, side int) (*physics.World, error) {
	def := physics.WorldDef{NoSleep: true, Workers: workers, Capacity: physics.Capacity{Bodies: side * side, Contacts: 64, Joints: 2 * side * side}}
	if !g.isWeightless {
		def.Gravity = geom.Vec{Y: -10}
	}
	w, failed := physics.NewWorld(def)
	if failed != nil {
		return nil, failed
	}
	place := func(row, column int) geom.Pos { return geom.Pos{X: float64(column), Y: float64(-row)} }
	discs := make([]physics.BodyID, side*side)
	tie := func(from, to int) {
		l := link{a: discs[from], b: discs[to], atA: place(from/side, from%side), atB: place(to/side, to%side)}
		l.toMiddle = l.atB.Sub(l.atA).Scale(0.5)
		_, err := w.CreateJoint(g.joint(l))
		failed = errors.Join(failed, err)
	}
	for i := range discs {
		row, column := i/side, i%side
		body := physics.BodyDef{Position: place(row, column)}
		if row > 0 {
			body.Type = physics.Dynamic
			body.Spin = float32(i%5 - 2)
		}
		var bodyErr error
		discs[i], bodyErr = w.CreateBody(body)
		_, shapeErr := w.CreateShape(discs[i], geom.Circle{Radius: 0.4}, physics.ShapeDef{Filter: physics.Filter{Category: 2, Mask: ^uint64(2)}})
		failed = errors.Join(failed, bodyErr, shapeErr)
		if row > 0 {
			tie(i-side, i)
		}
		if row > 0 && column > 0 {
			tie(i-1, i)
		}
	}
	return w, errors.Join(failed, step(w))
}

// time returns the milliseconds of a step of a grid, having checked that it hangs together.
func (g jointGrid) time(w *physics.World) (float64, error) {
	start, _, _ := heights(w)
	took, err := stepTime(w, 1, gridSteps)
	if lowest, _, _ := heights(w); err == nil && math.Abs(lowest-start) > -start/10 {
		err = fmt.Errorf("%w: the %s grid's lowest disc has gone from y %.2f to %.2f", ErrWrongEnd, g.name, start, lowest)
	}
	return took, err
}

// measureJoints times a grid of each kind of joint, against one of bare hinges.
func measureJoints(o Options) ([]Result, error) {
	results := make([]Result, len(jointGrids))
	for run := range o.Runs {
		for i, grid := range jointGrids {
			w, err := grid.build(o.Workers, gridSide)
			if err != nil {
				return nil, err
			}
			took, err := grid.time(w)
			if run == 0 || took < results[i].Ms {
				results[i] = Result{Scene: grid.name, Steps: gridSteps, Ms: took, Hash: hex(w.Hash())}
			}
			w.Close()
			if err != nil {
				return nil, err
			}
		}
	}
	for i := range results {
		r := &results[i]
		r.Ratio = new(r.Ms / results[0].Ms)
		r.Note = fmt.Sprintf("a step of a %d × %d grid: %.2f× that of bare hinges", gridSide, gridSide, *r.Ratio)
	}
	return results, nil
}
