package benchmarks

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit2d"
)

// JointGrid is many joints and no contacts.
var JointGrid = kit.Scene{
	Name:     "joint_grid",
	About:    "A net of 10,000 discs and 19,800 hinges, hung by seven of them. It hardly stretches. Pull on a corner.",
	Settings: []kit.Setting{kit2d.GravitySetting, kit.SleepSetting},
	Form: &kit2d.Form{
		View: calc.Bounds(-10, -112, 110, 6),
		Def: physics.WorldDef{
			Gravity:  geom.Vec{Y: -10},
			Capacity: physics.Capacity{Bodies: 10_000, Shapes: 10_000, Contacts: 64, Joints: 19_808},
			NoSleep:  true,
		},
		Build: func(b *kit2d.Builder) {
			const side = 100
			hinge := func(from, to physics.BodyID, anchor geom.Vec) {
				b.Joint(physics.RevoluteDef{A: from, B: to, AnchorA: anchor, AnchorB: anchor.Neg()})
			}
			var column [side]physics.BodyID
			for k := range side {
				for i := range side {
					def := physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: float64(k), Y: float64(-i)}}
					if i == 0 && k >= 47 && k <= 53 {
						def.Type = physics.Static
					}
					disc := b.Body(def,
						physics.ShapeDef{Filter: physics.Filter{Category: 2, Mask: ^uint64(2)}}, geom.Circle{Radius: 0.4})
					if i > 0 {
						hinge(column[i-1], disc, geom.Vec{Y: -0.5})
					}
					if k > 0 {
						hinge(column[i], disc, geom.Vec{X: 0.5})
					}
					column[i] = disc
				}
			}
		},
	},
}
