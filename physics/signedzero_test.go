package physics_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// A mirrored sprite has coordinates of −0, which equal 0 and are other bits.
func TestTheSignOfAZeroCannotPartAWorldFromItsCopy(t *testing.T) {
	minusZero := float32(math.Copysign(0, -1))
	slick := func(friction float32) physics.ShapeDef { return physics.ShapeDef{Friction: physics.Some(friction)} }
	for name, build := range map[string]func(testWorld){
		"a mirrored circle": func(w testWorld) {
			w.floor()
			w.add(dynamicAt(0, 0), geom.Circle{Center: geom.Vec{Y: -0.5}.Neg(), Radius: 0.5}, physics.ShapeDef{})
		},
		"a mirrored center of mass": func(w testWorld) {
			w.floor()
			body := w.Body(w.add(dynamicAt(0, 0), geom.Circle{Center: geom.Vec{Y: -0.5}.Neg(), Radius: 0.5}, physics.ShapeDef{}))
			body.SetMassData(physics.MassData{Mass: 1, Inertia: 1, Center: geom.Vec{X: minusZero, Y: 0.5}})
		},
		"a friction of −0 set on one of 0": func(w testWorld) {
			w.floor()
			body := w.Body(w.add(dynamicAt(0, 0.5), geom.Box(0.5, 0.5), slick(0)))
			body.SetVelocity(geom.Vec{X: 1})
			w.run(2)
			for shape := range body.Shapes() {
				w.Shape(shape).SetFriction(minusZero)
			}
		},
		"frictions of 0 and −0 that touch": func(w testWorld) {
			w.Body(w.add(dynamicAt(0, 0.5), geom.Circle{Radius: 0.5}, slick(minusZero))).SetVelocity(geom.Vec{X: 1})
			w.add(staticAt(0, -1), geom.Box(100, 1), slick(0))
			w.run(2)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := onEarth(t)
			build(w)
			w.checkStepsLikeACopy(30)
		})
	}
}
