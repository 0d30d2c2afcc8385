package scenes

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

var pyramid = Scene{
	Name:     "pyramid",
	About:    "210 boxes settle, and dim as they fall asleep. Knock them down, then rewind.",
	Keys:     []Key{{"B", "fire a heavy ball at the pointer"}},
	Buttons:  Fire,
	View:     view(-21, -3, 21, 23),
	Settings: []Setting{gravitySetting, frictionSetting, bounceSetting, sleepSetting},
	def: physics.WorldDef{
		Gravity:  geom.Vec{Y: -10},
		Capacity: physics.Capacity{Bodies: 256, Joints: 8, GameBytes: 256},
	},
	build: func(b *builder) {
		b.floor(60)
		b.pyramid(20, geom.Pos{X: -9.5, Y: 0.5})
	},
	rule:   cannonRule,
	script: cannonScript,
}

// cannon is the pyramid's game block. A new ball replaces the oldest.
type cannon struct {
	Balls [8]physics.BodyID
	Shots uint32
}

// idleSteps is how long the pyramid waits for a shot before it drops a ball on itself.
const idleSteps = 90

func cannonRule(w *physics.World) (rule, error) {
	const speed = 45 // m/s
	muzzle := geom.Pos{X: -24, Y: 6}
	block, err := physics.GameOf[cannon](w)
	return func(in Input, _ float32) error {
		c, b := block.Get(), builder{world: w}
		if c.Shots == 0 && w.StepCount() == idleSteps {
			c.Balls[len(c.Balls)-1] = b.body(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: -3.2, Y: 23}},
				physics.ShapeDef{Restitution: 0.3, RollingResistance: 0.1, UserData: roleBall}, geom.Circle{Radius: 0.7})
			block.Set(c)
		}
		if !in.Pressed.Has(Fire) {
			return b.err
		}
		slot := &c.Balls[c.Shots%uint32(len(c.Balls))]
		// Aiming high by what it will fall on the way takes the ball through the pointer.
		aim := in.Pointer.Sub(muzzle)
		flight := geom.Clamp(aim.Len()/speed, 0, 2)
		velocity := aim.Unit().Scale(speed).AddScaled(w.Gravity(), -flight/2)

		b.discard(*slot)
		*slot = b.body(
			physics.BodyDef{Type: physics.Dynamic, Position: muzzle, Velocity: velocity, AngularDamping: 1},
			physics.ShapeDef{Density: physics.Some(6), Restitution: 0.2, UserData: roleBall},
			geom.Circle{Radius: 1})
		c.Shots++
		block.Set(c)
		return b.err
	}, err
}

// cannonScript fires every four seconds, first when the boxes have had time to
// sleep, and drags whatever is at the foot of the pile in between.
func cannonScript(seed, step uint64) Input {
	const period, fire, grab, drop = 240, 80, 180, 220
	round, phase := step/period, step%period
	switch {
	case phase == fire:
		return Input{Pressed: Fire, Held: Fire, Pointer: geom.Pos{}.Add(geom.Vec{Y: 6}.AddScaled(geom.Vec{Y: 6}, roll(seed, round)))}
	case phase == grab:
		return Input{Drag: DragStart, Pointer: geom.Pos{X: -7.5, Y: 0.5}}
	case phase > grab && phase < drop:
		return Input{Drag: DragMove, Pointer: geom.Pos{X: -14, Y: 6}}
	case phase == drop:
		return Input{Drag: DragEnd}
	}
	return Input{}
}
