package kit2d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
)

// Settings that suit many scenes.
var (
	// GravitySetting subtracts from 0, since negating 0 would give −0.
	GravitySetting = kit.Bound(kit.Gravity,
		func(w *physics.World) float32 { return 0 - w.Gravity().Y },
		func(w *physics.World, g float32) { w.SetGravity(geom.Vec{Y: 0 - g}) })
	// MotorSetting is the speed of the world's first joint.
	MotorSetting = kit.Bound(kit.Motor,
		func(w *physics.World) float32 { return FirstJoint(w).MotorSpeed() },
		func(w *physics.World, speed float32) { FirstJoint(w).SetMotorSpeed(speed) })
	FrictionSetting = ofShapes(kit.Friction, physics.Shape.Friction, physics.Shape.SetFriction)
	BounceSetting   = ofShapes(kit.Bounce, physics.Shape.Restitution, physics.Shape.SetRestitution)
)

// ofShapes makes a setting of one property of all shapes. It reads as that of the first.
func ofShapes(s kit.Setting, get func(physics.Shape) float32, set func(physics.Shape, float32)) kit.Setting {
	getFirst := func(w *physics.World) float32 {
		for id := range w.Shapes() {
			return get(w.Shape(id))
		}
		return 0
	}
	setAll := func(w *physics.World, value float32) {
		for id := range w.Shapes() {
			set(w.Shape(id), value)
		}
	}
	return kit.Bound(s, getFirst, setAll)
}

// FirstJoint returns the first joint of a world, which is not valid if there is none.
func FirstJoint(w *physics.World) physics.Joint {
	for id := range w.Joints() {
		return w.Joint(id)
	}
	return w.Joint(physics.JointID{})
}
