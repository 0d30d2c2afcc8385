package scenes2d

import (
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

// Water shows water made of particles.
var Water = kit.Scene{
	Name:  "water",
	About: "A dam breaks, and a spout turns a wheel. What is lighter than the water rides it, and the stone stays down.",
	Keys: []kit.Key{
		{Keys: "B", Does: "drop a ball of water at the pointer"},
	},
	Buttons: kit.Fire,
	Settings: []kit.Setting{
		kit.InGame(kit.Setting{Name: "Spout", Unit: "m/s", Max: 6, Step: 0.5}, func(s *spout) *float32 { return &s.Speed }),
		kit2d.GravitySetting,
	},
	Inputs: kit2d.PressEvery(kit.Fire, 400, calc.Bounds(-6, 6, 0, 7)),
	Form: &kit2d.Form{
		View: calc.Bounds(-8.4, -0.5, 8.4, 9.7),
		Def: physics.WorldDef{
			Gravity:  geom.Vec{Y: -10},
			Capacity: physics.Capacity{Bodies: 32, Particles: 4000, GameBytes: 64},
		},
		Build:      buildWater,
		NewRule:    waterRule,
		StatusLine: func(w *physics.World) string { return fmt.Sprintf("%d particles", w.Counters().Particles) },
		Toys:       kit.Toys{Size: 0.7, Density: 0.5},
	},

	ScreenshotStep: 70,
}

// spout is a source of particles, as it is kept in a game block.
type spout struct {
	Speed float32 // m/s
	Lead  float32 // m that the last particle has travelled
	Next  uint8   // of the places across the mouth
}

// pour adds particles across a mouth, about as far apart as they lie at rest. The places,
// an odd number, take turns, so that the stream does not fall apart into rows. When the
// world is full, it pauses.
func (s *spout) pour(b *kit2d.Builder, def physics.ParticleDef, way geom.Vec, across uint8, dt float32) {
	w := b.World
	spacing := float32(2.15 * w.ParticleRadius())
	mouth := def.Position
	interval := spacing / float32(across)
	def.Velocity = way.Scale(s.Speed)
	s.Lead += float32(s.Speed * dt)
	for s.Lead >= interval {
		s.Lead -= interval
		s.Next = (s.Next + 2) % across
		if w.Counters().Particles < w.Capacity().Particles {
			sideways := float32(spacing * (float32(s.Next) - float32(across/2)))
			def.Position = mouth.Add(way.Scale(s.Lead).AddScaled(way.Left(), sideways))
			_, err := w.CreateParticle(def)
			b.Check(err)
		}
	}
}

var tankInside = calc.Bounds(-8, 0, 8, 8.6)

func buildWater(b *kit2d.Builder) {
	b.Room(tankInside, 0.3, physics.ShapeDef{})
	b.FillParticles(geom.Box(2.2, 2.3), physics.ParticleDef{Position: geom.Pos{X: -5.8, Y: 2.3}})

	addBody := func(x, y float64, density float32, userData uint64, shape geom.Shape) {
		b.Body(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: x, Y: y}},
			physics.ShapeDef{Density: physics.Some(density), UserData: userData}, shape)
	}
	addBody(-6, 5, 0.4, role.Wood, geom.Box(0.9, 0.15))
	addBody(-1, 0.4, 0.15, role.Ball, geom.Circle{Radius: 0.4})
	addBody(0.5, 0.35, 0.5, role.Wood, geom.Box(0.35, 0.35))
	addBody(2, 0.4, 4, role.Steel, calc.RegularPolygon(6, 0.45))

	hub := geom.Pos{X: 4.6, Y: 4.6}
	wheel := b.Body(physics.BodyDef{Type: physics.Dynamic, Position: hub, AngularDamping: 0.5},
		physics.ShapeDef{UserData: role.Wood}, geom.Circle{Radius: 0.5})
	for i := range 4 {
		b.Shapes(wheel, physics.ShapeDef{UserData: role.Wood}, geom.Box(1.4, 0.06).At(geom.Vec{}, float32(0.7854*float32(i))))
	}
	b.Joint(physics.RevoluteDef{A: b.Static(hub), B: wheel})
	b.Static(geom.Pos{X: 7.2, Y: 7.4}, geom.Box(0.8, 0.05).At(geom.Vec{Y: 0.22}, 0), geom.Box(0.8, 0.05).At(geom.Vec{Y: -0.22}, 0))
	b.Check(kit.SetGame(b.World, spout{Speed: 2}))
}

func waterRule(w *physics.World) (kit.Rule, error) {
	block, err := physics.GameOf[spout](w)
	return func(in kit.Input, dt float32) error {
		// What is added drains away after a while, so that the tank never fills.
		const lifetime = 14 // s
		s := block.Get()
		b := kit2d.Builder{World: w}
		s.pour(&b, physics.ParticleDef{Position: geom.Pos{X: 6.5, Y: 7.4}, Lifetime: lifetime}, geom.Vec{X: -1}, 3, dt)
		b.Splash(in, tankInside.Grow(-0.7), geom.Circle{Radius: 0.7}, physics.ParticleDef{Lifetime: lifetime})
		block.Set(s)
		return b.Err
	}, err
}
