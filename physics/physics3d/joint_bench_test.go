package physics3d_test

import (
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// hangNet makes a square net of balls that hangs from its top row. Join returns the joint between two
// neighbors, given the vector from the first to the point midway.
func hangNet(t testing.TB, side int, join func(a, b physics3d.BodyID, half geom3d.Vec) physics3d.JointDef) (testWorld, []physics3d.BodyID) {
	capacity := physics3d.Capacity{Bodies: side * side, Joints: 2 * side * side}
	w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, NoSleep: true, Capacity: capacity})
	var balls []physics3d.BodyID
	for column := range side {
		for row := range side {
			def := dynamicAt(float64(column), -float64(row), 0)
			if row == 0 {
				def.Type = physics3d.Static
			}
			ball := w.add(def, geom3d.Sphere{Radius: 0.4}, physics3d.ShapeDef{})
			if row > 0 {
				w.join(join(balls[len(balls)-1], ball, geom3d.Vec{Y: -0.5}))
			}
			if column > 0 {
				w.join(join(balls[len(balls)-side], ball, geom3d.Vec{X: 0.5}))
			}
			balls = append(balls, ball)
		}
	}
	return w, balls
}

func ballJoint(a, b physics3d.BodyID, half geom3d.Vec) physics3d.JointDef {
	return physics3d.SphericalDef{A: a, B: b, AnchorA: half, AnchorB: half.Neg()}
}

func TestANetAHundredBallsDeepBarelyStretches(t *testing.T) {
	w, balls := hangNet(t, 100, ballJoint)
	w.run(100)
	lowest := 0.0
	for _, ball := range balls {
		lowest = min(lowest, w.Body(ball).Position().Y)
	}
	near(t, "the lowest ball", lowest, -99.3, 0.3)
}

func BenchmarkJointNet(b *testing.B) {
	spring := physics3d.Spring{Hertz: 1, DampingRatio: 0.7}
	for _, c := range []struct {
		name string
		join func(a, b physics3d.BodyID, half geom3d.Vec) physics3d.JointDef
	}{
		{"bare", ballJoint},
		{"spherical", func(a, b physics3d.BodyID, half geom3d.Vec) physics3d.JointDef {
			return physics3d.SphericalDef{
				A: a, B: b, AnchorA: half, AnchorB: half.Neg(), Spring: spring, FrictionTorque: 5,
				ConeLimit: true, ConeAngle: 0.5, Limit: true, Lower: -0.5, Upper: 0.5,
			}
		}},
		{"revolute", func(a, b physics3d.BodyID, half geom3d.Vec) physics3d.JointDef {
			return physics3d.RevoluteDef{
				A: a, B: b, AnchorA: half, AnchorB: half.Neg(), Spring: spring, Motor: true, MaxTorque: 5, Limit: true, Lower: -0.5, Upper: 0.5,
			}
		}},
		{"weld", func(a, b physics3d.BodyID, half geom3d.Vec) physics3d.JointDef {
			return physics3d.WeldDef{A: a, B: b, AnchorA: half, AnchorB: half.Neg()}
		}},
		{"sixAxis", func(a, b physics3d.BodyID, half geom3d.Vec) physics3d.JointDef {
			return physics3d.SixAxisDef{A: a, B: b, AnchorA: half, AnchorB: half.Neg()}
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			w, _ := hangNet(b, 100, c.join)
			w.run(1)
			b.ReportAllocs()
			for b.Loop() {
				w.run(1)
			}
		})
	}
}
