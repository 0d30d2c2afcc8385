package benchmarks3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit3d"
)

// ConvexPile is one large heap of hulls with many corners.
var ConvexPile = kit.Scene{
	Name:     "convex_pile3d",
	About:    "A tower of 5,120 boulders with 32 corners each collapses into a heap. None should sink into the ground.",
	Settings: []kit.Setting{kit3d.GravitySetting, kit3d.BounceSetting},
	Form: &kit3d.Form{
		View: kit3d.View{Bounds: kit3d.Bounds(-70, 0, -70, 70, 110, 70), Yaw: 0.5, Pitch: 0.3},
		Def: physics3d.WorldDef{
			Gravity:  gravity,
			Capacity: physics3d.Capacity{Bodies: 5128, Shapes: 5128, Contacts: 100_000, Joints: 8},
		},
		Build: buildConvexPile,
		Toys:  kit.Toys{Size: 6, Density: density},
	},
}

func buildConvexPile(b *kit3d.Builder) {
	const seed = 42
	b.Ground(250)
	var corners [32]geom3d.Vec
	for i := range uint64(len(corners)) {
		corners[i] = onSphere(2, calc.Lerp(-1, 1, calc.Random(seed, 2*i)), calc.Lerp(-180, 180, calc.Random(seed, 2*i+1)))
	}
	boulder := b.Hull(corners[:]...)
	for layer := range 80 {
		for row := range 8 {
			for column := range 8 {
				addLoose(b, kit3d.Pos(float32(4*column-16), float32(2+4*layer), float32(4*row-16)), boulder, layer/8)
			}
		}
	}
}
