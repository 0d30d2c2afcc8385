package benchmarks3d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit3d"
)

const gridSide = 100 // balls

// JointGrid is one large island of bare ball joints.
var JointGrid = kit.Scene{
	Name:     "joint_grid3d",
	About:    "A net of 10,000 balls and 19,800 ball joints hangs from its top row. It should hardly stretch.",
	Settings: []kit.Setting{kit3d.GravitySetting, kit.SleepSetting},
	Form: &kit3d.Form{
		View: kit3d.View{Bounds: kit3d.Bounds(-1, -100, -1, 100, 1, 1), Yaw: 0.4, Pitch: 0.2},
		Def: physics3d.WorldDef{
			Gravity:  gravity,
			Capacity: physics3d.Capacity{Bodies: gridSide * gridSide, Shapes: gridSide * gridSide, Contacts: 4096, Joints: 2 * gridSide * gridSide},
			NoSleep:  true,
		},
		Build: buildJointGrid,
		Toys:  kit.Toys{Size: 3, Density: density},
	},
}

func buildJointGrid(b *kit3d.Builder) {
	material := physics3d.ShapeDef{Density: physics.Some(density), Filter: physics3d.Filter{Category: 2, Mask: ^uint64(2)}}
	join := func(from, to physics3d.BodyID, halfway geom3d.Vec) {
		b.Joint(physics3d.SphericalDef{A: from, B: to, AnchorA: halfway, AnchorB: halfway.Neg()})
	}
	var balls [gridSide][gridSide]physics3d.BodyID
	for column := range gridSide {
		for row := range gridSide {
			def := physics3d.BodyDef{Type: physics3d.Dynamic, Position: kit3d.Pos(float32(column), float32(-row), 0)}
			if row == 0 {
				def.Type = physics3d.Static
			}
			ball := b.Body(def, material, geom3d.Sphere{Radius: 0.4})
			balls[column][row] = ball
			if row > 0 {
				join(balls[column][row-1], ball, geom3d.Vec{Y: -0.5})
			}
			if column > 0 {
				join(balls[column-1][row], ball, geom3d.Vec{X: 0.5})
			}
		}
	}
}
