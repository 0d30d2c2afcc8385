package physics_test

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestWhatIsDrivenSlowlyKeepsMoving(t *testing.T) {
	travel := func(b physics.Body) float64 { return b.Position().X }
	turn := func(b physics.Body) float64 { return float64(b.Angle()) }
	for name, c := range map[string]struct {
		drive   func(l lab, ground, body physics.BodyID, speed float32)
		measure func(physics.Body) float64
	}{
		"a slider": {func(l lab, ground, body physics.BodyID, speed float32) {
			l.joint(physics.PrismaticDef{A: ground, B: body, Motor: true, MotorSpeed: speed, MaxForce: 100})
		}, travel},
		"a hinge": {func(l lab, ground, body physics.BodyID, speed float32) {
			l.joint(physics.RevoluteDef{A: ground, B: body, Motor: true, MotorSpeed: speed, MaxTorque: 100})
		}, turn},
		"a wheel": {func(l lab, ground, body physics.BodyID, speed float32) {
			l.joint(physics.WheelDef{A: ground, B: body, Spring: physics.Spring{Hertz: 5, DampingRatio: 1}, Motor: true, MotorSpeed: speed, MaxTorque: 100})
		}, turn},
		"a conveyor": {func(l lab, _, _ physics.BodyID, speed float32) {
			l.add(staticAt(0, -1.5), geom.Box(9, 1), physics.ShapeDef{ConveyorSpeed: speed})
		}, travel},
		"a current": {func(l lab, _, _ physics.BodyID, speed float32) {
			l.volume(physics.VolumeDef{Bounds: box(-9, -9, 9, 9), Flow: geom.Vec{X: speed}})
		}, travel},
	} {
		for _, speed := range []float32{0.05, 0.03, -0.004} {
			l := onEarth(t)
			ground, body := l.add(physics.BodyDef{}, nil, physics.ShapeDef{}), l.crate(0, 0)
			c.drive(l, ground, body, speed)
			l.run(600)
			near(t, name+": the share of its way", c.measure(l.Body(body))/float64(10*speed), 1, 0.06)
		}
	}
}

func TestAStalledMotorSleeps(t *testing.T) {
	l := onEarth(t)
	ground, body := l.add(physics.BodyDef{}, nil, physics.ShapeDef{}), l.crate(0, 0)
	l.joint(physics.PrismaticDef{A: ground, B: body, Motor: true, MotorSpeed: 0.03, MaxForce: 10, Limit: true, Upper: 0.06})
	l.run(240)
	near(t, "where it stopped", l.Body(body).Position().X, 0.06, 0.005)
	if l.Body(body).Awake() {
		t.Error("it is still awake")
	}
}
