package scenes2d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

// Pyramid shows stacking and sleep. It is the default scene.
var Pyramid = kit.Scene{
	Name:  "pyramid",
	About: "210 boxes settle, and dim as they fall asleep. Knock them down, then rewind.",
	Keys: []kit.Key{
		{Keys: "B", Does: "fire a heavy ball at the pointer"},
	},
	Buttons:   kit.Fire,
	Settings:  []kit.Setting{kit2d.GravitySetting, kit2d.FrictionSetting, kit2d.BounceSetting, kit.SleepSetting},
	Inputs:    pyramidScript,
	NudgeGame: fault.ChangeGame(func(g *pyramidGame) { g.Shots++ }),
	Form: &kit2d.Form{
		View: calc.Bounds(-21, -3, 21, 23),
		Def: physics.WorldDef{
			Gravity:  geom.Vec{Y: -10},
			Capacity: physics.Capacity{Bodies: 256, Joints: 8, GameBytes: 256},
		},
		Build: func(b *kit2d.Builder) {
			b.Floor(60)
			b.Pyramid(20, geom.Pos{X: -9.5, Y: 0.5})
		},
		NewRule: pyramidRule,
	},

	ScreenshotStep: 125,
}

// pyramidGame is the pyramid's game block. A new ball replaces the oldest.
type pyramidGame struct {
	Balls [8]physics.BodyID
	Shots uint32
}

// idleSteps is how long the pyramid waits for a shot before it drops a ball on itself.
const idleSteps = 90

func pyramidRule(w *physics.World) (kit.Rule, error) {
	const speed = 45 // m/s
	muzzle := geom.Pos{X: -24, Y: 6}
	block, err := physics.GameOf[pyramidGame](w)
	return func(in kit.Input, _ float32) error {
		c := block.Get()
		b := kit2d.Builder{World: w}
		if c.Shots == 0 && w.StepCount() == idleSteps {
			c.Balls[len(c.Balls)-1] = b.Body(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: -3.2, Y: 23}},
				physics.ShapeDef{Restitution: 0.3, RollingResistance: 0.1, UserData: role.Ball}, geom.Circle{Radius: 0.7})
			block.Set(c)
		}
		if !in.Pressed.Has(kit.Fire) {
			return b.Err
		}
		slot := &c.Balls[c.Shots%uint32(len(c.Balls))]
		// Aiming high by what it will fall on the way takes the ball through the pointer.
		aim := in.Pointer.Sub(muzzle)
		flight := geom.Clamp(aim.Len()/speed, 0, 2)
		velocity := aim.Unit().Scale(speed).AddScaled(w.Gravity(), -flight/2)

		b.Destroy(*slot)
		*slot = b.Body(
			physics.BodyDef{Type: physics.Dynamic, Position: muzzle, Velocity: velocity, AngularDamping: 1},
			physics.ShapeDef{Density: physics.Some(6), Restitution: 0.2, UserData: role.Ball},
			geom.Circle{Radius: 1})
		c.Shots++
		block.Set(c)
		return b.Err
	}, err
}

// pyramidScript fires every four seconds, first when the boxes have had time to
// sleep, and drags whatever is at the foot of the pile in between.
func pyramidScript(seed, step uint64) kit.Input {
	const period, fire, grab, drop = 240, 80, 180, 220
	round := step / period
	phase := step % period
	switch {
	case phase == fire:
		return kit.Input{
			Pressed: kit.Fire,
			Held:    kit.Fire,
			Pointer: geom.Pos{}.Add(geom.Vec{Y: 6}.AddScaled(geom.Vec{Y: 6}, calc.Random(seed, round))),
		}
	case phase == grab:
		return kit.Input{Drag: kit.DragStart, Pointer: geom.Pos{X: -7.5, Y: 0.5}}
	case phase > grab && phase < drop:
		return kit.Input{Drag: kit.DragMove, Pointer: geom.Pos{X: -14, Y: 6}}
	case phase == drop:
		return kit.Input{Drag: kit.DragEnd}
	}
	return kit.Input{}
}
