package kit3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
)

// Settings that suit many scenes.
var (
	// GravitySetting subtracts from 0, since negating 0 would give −0.
	GravitySetting = kit.Bound(kit.Gravity,
		func(w *physics3d.World) float32 { return 0 - w.Gravity().Y },
		func(w *physics3d.World, g float32) { w.SetGravity(geom3d.Vec{Y: 0 - g}) })
	// MotorSetting is the speed of the world's first joint.
	MotorSetting = kit.Bound(kit.Motor,
		func(w *physics3d.World) float32 { return firstJoint(w).MotorSpeed() },
		func(w *physics3d.World, speed float32) { firstJoint(w).SetMotorSpeed(speed) })
	FrictionSetting = ofShapes(kit.Friction, physics3d.Shape.Friction, physics3d.Shape.SetFriction)
	BounceSetting   = ofShapes(kit.Bounce, physics3d.Shape.Restitution, physics3d.Shape.SetRestitution)
)

// firstJoint returns the first joint of a world, which is not valid if there is none.
func firstJoint(w *physics3d.World) physics3d.Joint {
	for id := range w.Joints() {
		return w.Joint(id)
	}
	return w.Joint(physics3d.JointID{})
}

// ofShapes makes a setting of one property of all shapes. It reads as that of the first.
func ofShapes(s kit.Setting, get func(physics3d.Shape) float32, set func(physics3d.Shape, float32)) kit.Setting {
	getFirst := func(w *physics3d.World) float32 {
		for id := range w.Shapes() {
			return get(w.Shape(id))
		}
		return 0
	}
	setAll := func(w *physics3d.World, value float32) {
		for id := range w.Shapes() {
			set(w.Shape(id), value)
		}
	}
	return kit.Bound(s, getFirst, setAll)
}
