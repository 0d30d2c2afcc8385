package benchmarks

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

// limb is a capsule that hangs by its first end from an earlier one.
type limb struct {
	parent       int
	from, to     float32 // heights above the doll's feet, in m
	radius       float32
	lower, upper float32 // rad
	hasFoot      bool
}

// limbs are the parts of a doll that faces right.
var limbs = [...]limb{
	{from: 0.98, to: 0.93, radius: 0.095},                                                     // hips
	{parent: 0, from: 1.04, to: 1.33, radius: 0.09, lower: -0.8},                              // chest
	{parent: 1, from: 1.43, to: 1.52, radius: 0.075, lower: -0.9, upper: 0.3},                 // head
	{parent: 0, from: 0.9, to: 0.64, radius: 0.06, lower: -0.2, upper: 1.3},                   // thigh
	{parent: 3, from: 0.62, to: 0.32, radius: 0.045, lower: -1.6, upper: -0.1, hasFoot: true}, // shin
	{parent: 0, from: 0.9, to: 0.64, radius: 0.06, lower: -0.2, upper: 1.3},                   // thigh
	{parent: 5, from: 0.62, to: 0.32, radius: 0.045, lower: -1.6, upper: -0.1, hasFoot: true}, // shin
	{parent: 1, from: 1.35, to: 1.1, radius: 0.035, lower: -0.3, upper: 2.5},                  // upper arm
	{parent: 7, from: 1.1, to: 0.85, radius: 0.03, lower: 0.15, upper: 1.7},                   // forearm
	{parent: 1, from: 1.35, to: 1.1, radius: 0.035, lower: -0.3, upper: 2.5},                  // upper arm
	{parent: 9, from: 1.1, to: 0.85, radius: 0.03, lower: 0.15, upper: 1.7},                   // forearm
}

// The floors have the default category, 1.
const (
	floorCategory = 1
	dollCategory  = 2
)

// addDoll creates a ragdoll whose joints all have limits, friction and a spring. The parts of dolls
// that share a number pass through each other, and feet meet only the floors.
func addDoll(b *kit2d.Builder, feet geom.Pos, number int, bodyData uint64) {
	skin := physics.ShapeDef{
		Friction: physics.Some(0.2),
		Filter:   physics.Filter{Group: -int32(1 + number), Category: dollCategory, Mask: floorCategory | dollCategory},
		UserData: role.Hue(2 * number),
	}
	sole := skin
	sole.Friction = physics.Some(0.05)
	sole.Filter.Mask = floorCategory

	var bodies [len(limbs)]physics.BodyID
	for i, l := range limbs {
		end := geom.Vec{Y: l.to - l.from}
		def := physics.BodyDef{Type: physics.Dynamic, Position: calc.Offset(feet, 0, l.from), UserData: bodyData}
		bodies[i] = b.Body(def, skin, geom.Capsule{B: end, Radius: l.radius})
		if l.hasFoot {
			b.Shapes(bodies[i], sole, geom.Box(0.07, 0.02).Rounded(0.015).At(end.Add(geom.Vec{X: 0.04, Y: -0.01}), 0))
		}
		if i == 0 {
			continue
		}
		b.Joint(physics.RevoluteDef{
			A:         bodies[l.parent],
			B:         bodies[i],
			AnchorA:   geom.Vec{Y: l.from - limbs[l.parent].from},
			Spring:    physics.Spring{Hertz: 5, DampingRatio: 0.5},
			Limit:     true,
			Lower:     l.lower,
			Upper:     l.upper,
			Motor:     true,
			MaxTorque: 0.025,
		})
	}
}
