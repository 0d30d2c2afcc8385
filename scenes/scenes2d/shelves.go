package scenes2d

import (
	"fmt"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/scenes/platformer"
)

// Shelves shows a character among one-way platforms and sensors.
var Shelves = kit.Scene{
	Name:  "shelves",
	About: "A character among one-way shelves. Events keep the score, so it rewinds too.",
	Keys: []kit.Key{
		{Keys: "← →", Does: "run (or A and D)"},
		{Keys: "Space", Does: "jump up through"},
		{Keys: "↓", Does: "drop down (or S)"},
	},
	Buttons: kit.Left | kit.Right | kit.Jump | kit.Down,
	Settings: []kit.Setting{
		kit.InGame(kit.Setting{Name: "Jump height", Unit: "m", Min: 1, Max: 7, Step: 0.1}, func(g *shelvesGame) *float32 {
			return &g.Player.JumpHeight
		}),
		kit.InGame(kit.Setting{Name: "Lift speed", Unit: "rad/s", Max: 3, Step: 0.1},
			func(g *shelvesGame) *float32 { return &g.LiftRate }),
	},
	Inputs: shelvesScript,
	Form: &kit2d.Form{
		View: calc.Bounds(-11.7, -0.8, 11.7, 12.6),
		Toys: kit.Toys{Density: 10},
		Def: physics.WorldDef{
			Gravity:  geom.Vec{Y: -25},
			Capacity: physics.Capacity{Bodies: 64, Joints: 4, GameBytes: 256},
			NoSleep:  true,
		},
		Tint:       art.HideAll,
		Background: paintPantry,
		Build:      buildShelves,
		NewRule:    shelvesRule,
		StatusLine: kit.StatusOf(shelvesGame.status),
	},

	ScreenshotStep: 170,
}

var pantryInside = calc.Bounds(-11, 0, 11, 11)

// coinPlaces are in reach from the shelves and the lift.
var coinPlaces = [...]geom.Pos{{Y: 2.8}, {X: -3, Y: 5}, {X: 2, Y: 6.8}, {X: -8, Y: 8.8}, {X: 8.5, Y: 9}}

// shelvesGame is the shelves' game block.
type shelvesGame struct {
	Player    platformer.Runner
	Lift      physics.BodyID
	Phase     float32 // of the lift, in rad
	LiftRate  float32 // rad/s
	Collected uint32
	Hits      uint32
	InZone    int32
}

func liftAt(phase float32) geom.Pos {
	return calc.Offset(geom.Pos{X: 8.5, Y: 4.5}, 0, -3*geom.Cos(phase))
}

func buildShelves(b *kit2d.Builder) {
	b.Room(pantryInside, 0.4, physics.ShapeDef{})
	for _, shelf := range []physics.ChainDef{
		{Points: calc.Points(-3, 2, 5, 2)},
		{Points: calc.Points(-7, 4.6, -5, 4.15, -3, 4, 1, 4, 3, 4.3)},
		{Points: calc.Points(-4, 6, 5, 6), ConveyorSpeed: -2},
		{Points: calc.Points(-10, 8, -5, 8)},
	} {
		shelf.OneWay = true
		b.Chain(shelf)
	}
	b.Body(physics.BodyDef{Position: geom.Pos{X: -8, Y: 1}}, physics.ShapeDef{Sensor: true, UserData: role.Zone}, geom.Box(2, 1))
	for _, at := range []geom.Pos{{X: 2, Y: 7.5}, {X: -0.5, Y: 9}, {X: 3.5, Y: 2.4}, {X: -4, Y: 0.4}} {
		b.Body(physics.BodyDef{Type: physics.Dynamic, Position: at},
			physics.ShapeDef{Density: physics.Some(10), UserData: role.Wood}, geom.Box(0.4, 0.4))
	}

	g := shelvesGame{LiftRate: 0.8}
	g.Lift = b.Body(physics.BodyDef{Type: physics.Kinematic, Position: liftAt(0)},
		physics.ShapeDef{OneWay: true}, geom.Box(1.5, 0.15))
	for _, at := range coinPlaces {
		b.Body(physics.BodyDef{Position: at}, physics.ShapeDef{Sensor: true, UserData: role.Coin}, geom.Circle{Radius: 0.25})
	}
	g.Player = platformer.NewRunner(b, geom.Pos{}, 20)
	b.Check(kit.SetGame(b.World, g))
}

func shelvesRule(w *physics.World) (kit.Rule, error) {
	block, err := physics.GameOf[shelvesGame](w)
	return func(in kit.Input, dt float32) error {
		g := block.Get()
		g.tally(w)
		g.Phase += float32(g.LiftRate * dt)
		if g.Phase >= 2*math.Pi {
			g.Phase -= 2 * math.Pi
		}
		w.Body(g.Lift).SetTargetPose(liftAt(g.Phase), 0, dt)
		g.Player.Move(w, in, dt)
		block.Set(g)
		return nil
	}, err
}

// tally acts on the events of the last step.
func (g *shelvesGame) tally(w *physics.World) {
	for touch := range w.SensorBegins() {
		switch {
		case touch.ShapeDataA == role.Zone:
			g.InZone++
		case touch.BodyB == w.Character(g.Player.Character).Body():
			w.Body(touch.BodyA).SetEnabled(false)
			g.Collected++
		}
	}
	for touch := range w.SensorEnds() {
		if touch.ShapeDataA == role.Zone {
			g.InZone--
		}
	}
	for range w.ContactHits() {
		g.Hits++
	}
}

func (g shelvesGame) status(*physics.World) string {
	return fmt.Sprintf("Coins %d / %d  ·  In the sensor %d  ·  Hits %d", g.Collected, len(coinPlaces), g.InZone, g.Hits)
}

// shelvesScript jumps up three shelves and drops down one, and then wanders at random.
func shelvesScript(seed, step uint64) kit.Input {
	const beat = 50 // steps
	n := step / beat
	var in kit.Input
	press := [...]kit.Buttons{0, kit.Jump, kit.Jump, kit.Jump, kit.Down}[min(n, 4)]
	if n > 4 {
		in.Held = [...]kit.Buttons{kit.Left, kit.Right}[int(2*calc.Random(seed, 2*n))]
		press = [...]kit.Buttons{kit.Jump, kit.Jump, kit.Down}[int(3*calc.Random(seed, 2*n+1))]
	}
	if step%beat == 0 {
		in.Pressed = press
	}
	if step%beat < beat/2 {
		in.Held |= press
	}
	return in
}
