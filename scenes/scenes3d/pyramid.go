package scenes3d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// Pyramid shows stacking and sleep.
var Pyramid = kit.Scene{
	Name:      "pyramid3d",
	About:     "385 cubes settle, and dim as they fall asleep. Knock them down, then rewind.",
	Keys:      []kit.Key{{Keys: "B", Does: "fire a heavy ball at the pointer"}},
	Buttons:   kit.Fire,
	Settings:  []kit.Setting{kit3d.GravitySetting, kit3d.FrictionSetting, kit3d.BounceSetting, kit.SleepSetting},
	Inputs:    pyramidScript,
	NudgeGame: fault.ChangeGame(func(g *pyramidGame) { g.Shots++ }),
	Form: &kit3d.Form{
		View: pyramidView,
		Def: physics3d.WorldDef{
			Gravity:  geom3d.Vec{Y: -10},
			Capacity: physics3d.Capacity{Bodies: 400, Contacts: 6000, Joints: 8, GameBytes: 256},
		},
		Build:   buildPyramid,
		NewRule: pyramidRule,
		Toys:    kit.Toys{Size: 1},
	},

	ScreenshotStep: 122,
}

var pyramidView = kit3d.View{Bounds: kit3d.Bounds(-6, 0, -7, 10, 12, 7), Yaw: 0.55, Pitch: 0.3}

const pyramidLayers = 10

// pyramidGame is the pyramid's game block. A new ball replaces the oldest.
type pyramidGame struct {
	Balls [8]physics3d.BodyID
	Shots uint32
}

func buildPyramid(b *kit3d.Builder) {
	const spacing = 1.125 // m, which leaves a gap between neighbors
	b.Ground(100)
	for layer := range pyramidLayers {
		side := pyramidLayers - layer
		for row := range side {
			for column := range side {
				x := float32(2*column+1-side) * spacing / 2
				z := float32(2*row+1-side) * spacing / 2
				b.Dynamic(kit3d.Pos(x, float32(layer)+0.5, z), role.Hue(layer), geom3d.Box(0.5, 0.5, 0.5))
			}
		}
	}
}

func pyramidRule(w *physics3d.World) (kit.Rule, error) {
	const distance, speed = 18, 45 // m, m/s
	block, err := physics3d.GameOf[pyramidGame](w)
	return func(in kit.Input, _ float32) error {
		if !in.Pressed.Has(kit.Fire) {
			return nil
		}
		target, aimed := pyramidView.Target(w, in.Ray)
		if !aimed {
			return nil
		}
		game := block.Get()
		slot := &game.Balls[game.Shots%uint32(len(game.Balls))]
		b := kit3d.Builder{World: w}
		b.Destroy(*slot)
		*slot = b.Body(kit3d.Throw(w, in.Ray.Origin, target, distance, speed),
			physics3d.ShapeDef{Density: physics.Some(8), Restitution: 0.2, RollingResistance: 0.1, UserData: role.Ball},
			geom3d.Sphere{Radius: 1.1})
		game.Shots++
		block.Set(game)
		return b.Err
	}, err
}

// pyramidScript fires every four seconds, first when the cubes have had time to
// sleep, and drags whatever is at the near corner of the pile in between.
func pyramidScript(seed, step uint64) kit.Input {
	const period, fire, grab, drop = 240, 80, 180, 220
	if step%period == fire {
		// The shot comes from the side, so that the cubes fly across the view.
		target := kit3d.RandomIn(kit3d.Bounds(0, 4.5, -1, 0, 6.5, 1), seed, step/period)
		return kit.Input{Held: kit.Fire, Pressed: kit.Fire, Ray: kit.RayThrough(kit3d.Pos(-30, 7, 12), target)}
	}
	return pyramidView.DragAlong(step%period, grab, drop, kit3d.Pos(5, 0.5, 5), kit3d.Pos(9, 5, 3))
}
