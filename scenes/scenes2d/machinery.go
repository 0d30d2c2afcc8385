package scenes2d

import (
	"fmt"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

// Machinery shows gears, a ratchet, conveyors and a pulley in one machine.
var Machinery = kit.Scene{
	Name:  "machinery",
	About: "Gears turn a wheel that lifts balls to a belt, and a skip on a pulley lets them down. Cut the power: the ratchet holds the load.",
	Keys: []kit.Key{
		{Keys: "B", Does: "hold to cut the power"},
	},
	Buttons: kit.Fire,
	Settings: []kit.Setting{
		kit.InGame(kit.Setting{Name: "Wheel", Unit: "rad/s", Max: 0.8, Step: 0.05},
			func(g *machineryGame) *float32 { return &g.WheelSpeed }),
		kit.InGame(kit.Setting{Name: "Belts", Unit: "m/s", Max: 5, Step: 0.25},
			func(g *machineryGame) *float32 { return &g.BeltSpeed }),
	},
	Inputs: machineryScript,
	Form: &kit2d.Form{
		View: calc.Bounds(-13.5, -2, 13.5, 12),
		Labels: []kit2d.Label{
			{At: geom.Pos{X: -9.2, Y: 6.2}, Text: "gears"},
			{At: geom.Pos{X: -7, Y: 3.1}, Text: "ratchet"},
			{At: geom.Pos{X: 2, Y: 4.1}, Text: "conveyors"},
			{At: geom.Pos{X: 9.3, Y: 10.5}, Text: "pulley"},
		},
		Def: physics.WorldDef{
			Gravity:  geom.Vec{Y: -10},
			Capacity: physics.Capacity{Bodies: 64, Shapes: 256, Joints: 16, GameBytes: 128},
			NoSleep:  true,
		},
		Build:      buildMachinery,
		NewRule:    machineryRule,
		StatusLine: kit.StatusOf(func(g machineryGame, _ *physics.World) string { return fmt.Sprintf("Delivered %d", g.Delivered) }),
		Toys:       kit.Toys{Size: 0.55},
	},

	ScreenshotStep: 620,
}

// machineryGame is the machinery's game block.
type machineryGame struct {
	Motor, Axle           physics.JointID
	Belts                 [2]physics.ShapeID // the upper, which runs right, and the lower
	WheelSpeed, BeltSpeed float32
	Delivered             uint32
}

const (
	millBalls            = 26
	ratchetPitch         = 2 * math.Pi / 36
	hubTeeth, motorTeeth = 10, 6
)

var (
	millHub = geom.Pos{X: -7, Y: 5}
	// collidesWithNothing is the filter of parts that only joints act on.
	collidesWithNothing = physics.Filter{Category: 2, Mask: 4}
)

func buildMachinery(b *kit2d.Builder) {
	g := machineryGame{WheelSpeed: 0.5, BeltSpeed: 2.5}
	g.buildWheel(b)
	for i, belt := range [...]struct {
		from   geom.Pos
		length float32
	}{{geom.Pos{X: -1.7, Y: 5.1}, 7.6}, {geom.Pos{X: -7, Y: -0.3}, 15.6}} {
		var err error
		g.Belts[i], err = b.World.CreateShape(b.Static(belt.from),
			geom.Capsule{B: geom.Vec{X: belt.length}, Radius: 0.3}, physics.ShapeDef{})
		b.Check(err)
	}
	buildSkip(b)
	b.Body(physics.BodyDef{Position: geom.Pos{X: 4, Y: 0.6}},
		physics.ShapeDef{Sensor: true, UserData: role.Zone}, geom.Box(0.1, 0.55))
	for i := range millBalls {
		at := geom.Pos{X: float64(3*i-32) / 5, Y: 0.3}
		if i >= 20 {
			at = geom.Pos{X: float64(i - 21), Y: 5.7}
		}
		b.Body(physics.BodyDef{Type: physics.Dynamic, Position: at},
			physics.ShapeDef{RollingResistance: 0.1, UserData: role.Hue(i)}, geom.Circle{Radius: 0.28})
	}
	b.Check(kit.SetGame(b.World, g))
}

// buildWheel makes the wheel of scoops in its casing, and the gears that turn it.
func (g *machineryGame) buildWheel(b *kit2d.Builder) {
	const scoops = 12
	var casing []geom.Vec
	for degrees := 120; degrees <= 270; degrees += 6 {
		casing = append(casing, millHub.Sub(geom.Pos{}).Add(geom.RotOf(float32(degrees)*(math.Pi/180)).Apply(geom.Vec{X: 5.02})))
	}
	b.Chain(physics.ChainDef{Points: casing, Friction: physics.Some(0)})

	shapes := []geom.Shape{geom.Circle{Radius: 4}}
	for i := range scoops {
		turn := geom.RotOf(float32(i) * (2 * math.Pi / scoops))
		shapes = append(shapes, geom.Capsule{A: turn.Apply(geom.Vec{X: 4}), B: turn.Apply(geom.Vec{X: 4.8, Y: -0.6}), Radius: 0.07})
	}
	wheel := b.Body(physics.BodyDef{Type: physics.Dynamic, Position: millHub, UserData: role.Protected},
		physics.ShapeDef{Density: physics.Some(0.1), Friction: physics.Some(0), UserData: role.Steel}, shapes...)
	b.Shapes(wheel, physics.ShapeDef{Filter: collidesWithNothing, UserData: role.Wood}, cog(hubTeeth, 0)...)
	post := b.Static(millHub)
	g.Axle = b.Joint(physics.RevoluteDef{A: post, B: wheel})
	b.Joint(physics.RatchetDef{A: post, B: wheel, Pitch: -ratchetPitch})

	driven := wheel
	teeth := hubTeeth
	at := millHub
	for i, n := range [...]int{8, motorTeeth} {
		at = calc.Offset(at, -float32(teeth+n)/10, 0)
		gear := b.Body(physics.BodyDef{Type: physics.Dynamic, Position: at, UserData: role.Protected},
			physics.ShapeDef{Density: physics.Some(60), Filter: collidesWithNothing, UserData: role.Wood},
			cog(n, float32(1-i)/2)...)
		g.Motor = b.Joint(physics.RevoluteDef{A: b.Static(at), B: gear, MaxTorque: 400})
		b.Joint(physics.GearDef{A: gear, B: driven, Ratio: -float32(n) / float32(teeth)})
		driven = gear
		teeth = n
	}
}

// cog returns a gear with 0.1 m of radius for each tooth, turned by a share of a tooth.
func cog(teeth int, phase float32) (shapes []geom.Shape) {
	radius := float32(teeth) / 10
	for i := range teeth {
		angle := (float32(i) + phase) / float32(teeth) * (2 * math.Pi)
		shapes = append(shapes, geom.Box(0.16, 0.11).At(geom.RotOf(angle).Apply(geom.Vec{X: radius - 0.03}), angle))
	}
	return append(shapes, geom.Circle{Radius: radius - 0.14})
}

// buildSkip makes a tray that tilts against a wall, so that its load can only roll out
// at the bottom. Its counterweight is about four balls heavier.
func buildSkip(b *kit2d.Builder) {
	const travel = 3.3 // m
	slick := physics.ShapeDef{Friction: physics.Some(0)}
	b.Body(physics.BodyDef{}, slick,
		geom.Capsule{A: geom.Vec{X: 6.1, Y: 2.3}, B: geom.Vec{X: 6.1, Y: 5}, Radius: 0.1},
		geom.Box(0.1, 4).At(geom.Vec{X: 8.8, Y: 4}, 0))
	hang := func(at geom.Pos, mass, lower, upper float32, shape geom.Shape) physics.BodyID {
		body := b.Body(physics.BodyDef{Type: physics.Dynamic, Position: at, LinearDamping: 0.3, UserData: role.Protected},
			physics.ShapeDef{Friction: physics.Some(0), UserData: role.Wood}, shape)
		b.World.Body(body).SetMassData(physics.MassData{Mass: mass, Inertia: mass})
		b.Joint(physics.PrismaticDef{A: b.Static(at), B: body, Axis: geom.Vec{Y: 1}, Limit: true, Lower: lower, Upper: upper})
		return body
	}
	tray := hang(geom.Pos{X: 7.45, Y: 3.8}, 1, -travel, 0,
		geom.Capsule{A: geom.Vec{X: -1.1, Y: -0.35}, B: geom.Vec{X: 1.1, Y: 0.35}, Radius: 0.1})
	weight := hang(geom.Pos{X: 11.2, Y: 3.8}, 1.9, -0.1, travel+0.1, geom.Box(0.6, 0.8))
	b.Joint(physics.PulleyDef{A: tray, B: weight, GroundA: geom.Pos{X: 7.45, Y: 10}, GroundB: geom.Pos{X: 11.2, Y: 10}})
}

func machineryRule(w *physics.World) (kit.Rule, error) {
	block, err := physics.GameOf[machineryGame](w)
	return func(in kit.Input, _ float32) error {
		g := block.Get()
		for range w.SensorBegins() {
			g.Delivered++
		}
		motor := w.Joint(g.Motor)
		powered := !in.Held.Has(kit.Fire)
		beltSpeed := g.BeltSpeed
		if speed := -g.WheelSpeed * hubTeeth / motorTeeth; motor.Motor() != powered || motor.MotorSpeed() != speed {
			motor.SetMotor(powered)
			motor.SetMotorSpeed(speed)
		}
		if !powered {
			beltSpeed = 0
		}
		if upper := w.Shape(g.Belts[0]); upper.ConveyorSpeed() != beltSpeed {
			upper.SetConveyorSpeed(beltSpeed)
			w.Shape(g.Belts[1]).SetConveyorSpeed(-beltSpeed)
		}
		block.Set(g)
		return nil
	}, err
}

// machineryScript cuts the power for a second or two in every ten.
func machineryScript(seed, step uint64) kit.Input {
	const period = 600
	if step%period > 480+uint64(60*calc.Random(seed, step/period)) {
		return kit.Input{Held: kit.Fire}
	}
	return kit.Input{}
}
