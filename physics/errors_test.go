package physics_test

import (
	"errors"
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestABadCallIsRefusedWithItsKindAndReason(t *testing.T) {
	w := sampleWorld(t)
	id := nth(w.Bodies(), 1)
	gone := w.crate(0, 9)
	w.Body(gone).Destroy()
	body := w.Body(id)
	rod := w.Joint(nth(w.Joints(), 0))
	game, err := physics.GameOf[walkState](w.World)
	w.check(err)
	shape := func(s geom.Shape, def physics.ShapeDef) func() error {
		return func() error { return errorOf(w.CreateShape(id, s, def)) }
	}
	joint := func(def physics.JointDef) func() error { return func() error { return errorOf(w.CreateJoint(def)) } }
	chain := func(points ...geom.Vec) func() error {
		return func() error { return errorOf(w.CreateChain(id, physics.ChainDef{Points: points})) }
	}
	// A call that returns nothing leaves its error in LastMisuse.
	misuseOf := func(call func()) func() error {
		return func() error {
			call()
			return w.LastMisuse()
		}
	}
	box := geom.Box(1, 1)

	for kind, cases := range map[error]map[string]func() error{
		physics.ErrLimit: {
			"CreateShape: density 2e+07 is above the limit of 1e+06": shape(box, physics.ShapeDef{Density: physics.Some(2e7)}),
			"radius 0.004 is below the limit of 0.005":               shape(geom.Circle{Radius: 0.004}, physics.ShapeDef{}),
			"points[0].x -200000 is below the limit of -100000":      shape(geom.Box(2e5, 1), physics.ShapeDef{}),
			"SetVelocity: velocity.y 100001 is above":                misuseOf(func() { body.SetVelocity(geom.Vec{Y: 100001}) }),
			"Step: dt 11 is above the limit of 10":                   func() error { return w.Step(11, 4) },
			"SetMassData: mass 0 is below":                           misuseOf(func() { body.SetMassData(physics.MassData{}) }),
			"pitch 0 is below":                                       joint(physics.RatchetDef{A: id, B: nth(w.Bodies(), 2)}),
			"substeps 0 is below the limit of 1":                     func() error { return w.Step(dt, 0) },
			"CreateChain: point 1: x 1e+06":                          chain(geom.Vec{}, geom.Vec{X: 1e6}),
		},
		physics.ErrInvalid: {
			"restitution 1.5 is outside 0 to 1":       shape(box, physics.ShapeDef{Restitution: 1.5}),
			"friction -1 is outside":                  shape(box, physics.ShapeDef{Density: physics.Some(2e7), Friction: physics.Some(-1)}),
			"not convex":                              shape(geom.Box(-1, 1), physics.ShapeDef{}),
			"count 9 is outside 0 to 8":               shape(geom.Polygon{Count: 9}, physics.ShapeDef{}),
			"has no length":                           shape(geom.Segment{}, physics.ShapeDef{}),
			"the shape is nil":                        shape((*geom.Circle)(nil), physics.ShapeDef{}),
			"the def is nil":                          joint(nil),
			"the body id is not set":                  joint(physics.RevoluteDef{A: id}),
			"both ends are on body 1":                 joint(physics.DistanceDef{A: id, B: id}),
			"lower 2 is above upper 1":                joint(physics.RevoluteDef{A: id, B: nth(w.Bodies(), 2), Lower: 2, Upper: 1}),
			"is a character's":                        misuseOf(func() { w.Body(w.Character(nth(w.Characters(), 0)).Body()).SetSpin(1) }),
			"less than twice the radius":              func() error { return errorOf(w.CreateCharacter(physics.CharacterDef{Height: 0.5})) },
			"1 points are too few":                    chain(geom.Vec{}),
			"type 3 is outside":                       func() error { return errorOf(w.CreateBody(physics.BodyDef{Type: 3})) },
			"Step: dt NaN is not a finite":            func() error { return w.Step(nan, 4) },
			"ApplyForce: force.x +Inf":                misuseOf(func() { body.ApplyForce(geom.Vec{X: inf}) }),
			"SetSpin: body 6 (generation 3)":          misuseOf(func() { w.Body(gone).SetSpin(1e9) }),
			"SetTarget: a distance joint has no such": misuseOf(func() { rod.SetTarget(geom.Pos{}) }),
			"destroy the chain":                       misuseOf(func() { w.Shape(nth(w.Shapes(), 5)).Destroy() }),
			"walkState.Trail[1].Y is NaN":             misuseOf(func() { game.Set(walkState{Trail: [3]geom.Vec{1: {Y: nan}}}) }),
		},
	} {
		for reason, call := range cases {
			mentions(t, w.refuses(reason, kind, 1, call), reason)
		}
	}
	long := make([]geom.Vec, 20)
	for i := range long {
		long[i].X = float32(i)
	}
	mentions(t, w.refuses("a long chain", physics.ErrCapacity, 0, chain(long...)), "Capacity.Shapes is 16, and 29 is needed")
	// The world still takes calls at the ends of their ranges.
	w.check(w.Step(physics.MinTimeStep, physics.MaxSubsteps))
	w.check(errorOf(w.CreateShape(id, geom.Circle{Radius: physics.MinRadius}, physics.ShapeDef{})))
}

func TestABadWorldDefIsRefused(t *testing.T) {
	for reason, c := range map[string]struct {
		def  physics.WorldDef
		kind error
	}{
		"gravity.y NaN":               {physics.WorldDef{Gravity: geom.Vec{Y: nan}}, physics.ErrInvalid},
		"gravity.x 2e+06":             {physics.WorldDef{Gravity: geom.Vec{X: 2e6}}, physics.ErrLimit},
		"Workers -1":                  {physics.WorldDef{Workers: -1}, physics.ErrInvalid},
		"Capacity.Joints -1":          {physics.WorldDef{Capacity: physics.Capacity{Joints: -1}}, physics.ErrInvalid},
		"Capacity.Bodies 2147483647 ": {physics.WorldDef{Capacity: physics.Capacity{Bodies: math.MaxInt32}}, physics.ErrCapacity},
	} {
		_, err := physics.NewWorld(c.def)
		mentions(t, err, "NewWorld: "+reason)
		if !errors.Is(err, c.kind) {
			t.Errorf("%v is not %v", err, c.kind)
		}
	}
}
