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

// Harbor shows buoyancy and flow in a volume of water.
var Harbor = kit.Scene{
	Name:  "harbour",
	About: "The tide lifts the boat and the jetty, and its current swings them on their moorings. Each crate floats as deep as it is dense.",
	Keys: []kit.Key{
		{Keys: "B", Does: "drop a crate at the pointer"},
	},
	Buttons: kit.Fire,
	Settings: []kit.Setting{
		kit.InGame(kit.Setting{Name: "Tide", Unit: "m", Max: 2, Step: 0.1}, func(t *harborGame) *float32 { return &t.Range }),
		kit.InGame(kit.Setting{Name: "Current", Unit: "m/s", Max: 4, Step: 0.1},
			func(t *harborGame) *float32 { return &t.Current }),
	},
	Inputs: kit2d.PressEvery(kit.Fire, 240, calc.Bounds(-6, 7, 12, 9)),
	Form: &kit2d.Form{
		View: calc.Bounds(-18, -8.5, 18, 11),
		Def: physics.WorldDef{
			Gravity:  geom.Vec{Y: -10},
			Capacity: physics.Capacity{Bodies: 64, GameBytes: 128},
		},
		Build:   buildHarbor,
		NewRule: harborRule,
		StatusLine: kit.StatusOf(func(t harborGame, w *physics.World) string {
			sea := w.Volume(t.Sea)
			return fmt.Sprintf("Tide %+.1f m  ·  Current %+.1f m/s", sea.Surface(), sea.Flow().X)
		}),
		Toys: kit.Toys{Density: 0.5},
	},

	ScreenshotStep: 300,
}

// harborGame is the harbor's game block.
type harborGame struct {
	Sea     physics.VolumeID
	Phase   float32           // rad
	Range   float32           // m from the mean level to high water
	Current float32           // m/s at its fastest
	Cargo   [8]physics.BodyID // a new crate replaces the oldest
	Dropped uint32
}

func buildHarbor(b *kit2d.Builder) {
	bed := b.Static(geom.Pos{}, geom.Box(18, 1).At(geom.Vec{Y: -8}, 0), geom.Box(2.5, 4.75).At(geom.Vec{X: -15.5, Y: -2.25}, 0),
		geom.Box(0.75, 5).At(geom.Vec{X: 17.25, Y: -2}, 0))
	sea, err := b.World.CreateVolume(physics.VolumeDef{Bounds: calc.Bounds(-13, -7, 16.5, 2.4)})
	b.Check(err)
	b.World.Volume(sea).SetSurface(0)
	b.Check(kit.SetGame(b.World, harborGame{Sea: sea, Range: 1.2, Current: 1}))

	material := func(density float32, userData uint64) physics.ShapeDef {
		return physics.ShapeDef{Density: physics.Some(density), UserData: userData}
	}
	afloat := func(x, y float64) physics.BodyDef {
		return physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: x, Y: y}}
	}
	outline := func(xy ...float32) geom.Polygon {
		polygon, err := geom.Hull(calc.Points(xy...))
		b.Check(err)
		return polygon
	}
	moor := func(body physics.BodyID, anchor geom.Vec, x, length float32) {
		b.Joint(physics.DistanceDef{
			A:                bed,
			B:                body,
			AnchorA:          geom.Vec{X: x, Y: -7},
			AnchorB:          anchor,
			Limit:            true,
			Upper:            length,
			CollideConnected: true,
		})
	}

	// A jetty of pontoons, on a gangway from the quay.
	gangway := b.Body(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: -11, Y: 1.45}, Angle: -0.4636},
		material(0.3, role.Wood), geom.Box(2.2, 0.08))
	b.Joint(physics.RevoluteDef{A: bed, B: gangway, AnchorA: geom.Vec{X: -13, Y: 2.45}, AnchorB: geom.Vec{X: -2.236}})
	last := gangway
	end := geom.Vec{X: 2.236}
	for i := range 3 {
		pontoon := b.Body(afloat(float64(2*i-8), 0.15), material(0.25, role.Wood), geom.Box(0.9, 0.3))
		b.Joint(physics.RevoluteDef{
			A:       last,
			B:       pontoon,
			AnchorA: end,
			AnchorB: geom.Vec{X: -1, Y: 0.3},
			Limit:   i > 0,
			Lower:   -0.15,
			Upper:   0.15,
		})
		last = pontoon
		end = geom.Vec{X: 1, Y: 0.3}
	}

	// A heavy keel rights the boat, which starts heeled over.
	heeled := afloat(3, 0.6)
	heeled.Angle = 0.5
	boat := b.Body(heeled, material(0.3, role.Ball), outline(-3, 0.6, -2.4, -0.7, 2, -0.7, 3.4, 0.6))
	b.Shapes(boat, material(2.5, role.Steel), outline(-0.6, -0.7, -0.4, -1.9, 0.3, -1.9, 0.8, -0.7))
	b.Shapes(boat, material(0.1, role.Wood), geom.Box(0.06, 3).At(geom.Vec{X: 0.4, Y: 3.6}, 0))
	b.Shapes(boat, material(0.005, role.Hue(5)), outline(0.25, 1.2, 0.25, 6.4, -2.6, 1.2), outline(0.55, 1.1, 3, 1.1, 0.55, 5.6))
	moor(boat, geom.Vec{X: 2.4, Y: -0.3}, 5.5, 8.3)

	buoy := b.Body(afloat(14, 0), material(0.2, role.Hue(7)), geom.Circle{Radius: 0.7}, outline(-0.4, 0.5, 0.4, 0.5, 0, 1.7))
	b.Shapes(buoy, material(4, role.Steel), geom.Circle{Center: geom.Vec{Y: -0.9}, Radius: 0.22})
	moor(buoy, geom.Vec{Y: -1.1}, 13.5, 7)

	for i, density := range [...]float32{0.2, 0.5, 0.8, 1.3} {
		b.Body(afloat(8+float64(1.3*float64(i)), float64(2+i)), material(density, role.Wood), geom.Box(0.55, 0.4))
	}
}

func harborRule(w *physics.World) (kit.Rule, error) {
	const period = 16 // s
	block, err := physics.GameOf[harborGame](w)
	return func(in kit.Input, dt float32) error {
		t := block.Get()
		b := kit2d.Builder{World: w}
		t.Phase += float32(2 * math.Pi / period * dt)
		if t.Phase > math.Pi {
			t.Phase -= 2 * math.Pi
		}
		// The current runs in toward the quay while the water rises.
		sin, cos := geom.SinCos(t.Phase)
		w.Volume(t.Sea).SetSurface(float64(float32(t.Range * sin)))
		w.Volume(t.Sea).SetFlow(geom.Vec{X: -float32(t.Current * cos)})
		if in.Pressed.Has(kit.Fire) {
			slot := &t.Cargo[t.Dropped%uint32(len(t.Cargo))]
			b.Destroy(*slot)
			*slot = b.Body(physics.BodyDef{Type: physics.Dynamic, Position: in.Pointer, Spin: 1},
				physics.ShapeDef{
					Density:  physics.Some(0.2 + calc.Random(0, uint64(t.Dropped))),
					UserData: role.Wood,
				}, geom.Box(0.55, 0.4))
			t.Dropped++
		}
		block.Set(t)
		return b.Err
	}, err
}
