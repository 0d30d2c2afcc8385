package scenes2d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

// Goo shows powder, viscous and elastic particles.
var Goo = kit.Scene{
	Name:  "goo",
	About: "Three kinds of particle. Powder heaps up, honey clings and creeps, and jelly wobbles back into shape.",
	Keys: []kit.Key{
		{Keys: "B", Does: "drop a jelly at the pointer"},
	},
	Buttons: kit.Fire,
	Settings: []kit.Setting{
		kit.InGame(kit.Setting{Name: "Honey", Unit: "m/s", Max: 3, Step: 0.25}, func(s *spout) *float32 { return &s.Speed }),
		kit2d.GravitySetting,
	},
	Inputs: kit2d.PressEvery(kit.Fire, 300, calc.Bounds(3.6, 7.4, 7, 7.8)),
	Form: &kit2d.Form{
		View: calc.Bounds(-8.4, -0.5, 8.4, 9.6),
		Labels: []kit2d.Label{
			{At: geom.Pos{X: -5.3, Y: 9.05}, Text: "powder"},
			{At: geom.Pos{Y: 9.05}, Text: "honey"},
			{At: geom.Pos{X: 5.3, Y: 9.05}, Text: "jelly"},
		},
		Def: physics.WorldDef{
			Gravity:   geom.Vec{Y: -10},
			Capacity:  physics.Capacity{Bodies: 32, Particles: 3000, GameBytes: 64},
			Particles: physics.ParticleSettings{Viscosity: physics.Some(1.6)},
		},
		Build:   buildGoo,
		NewRule: gooRule,
		Toys:    kit.Toys{Size: 0.6, Density: 1.5},
	},

	ScreenshotStep: 200,
}

func buildGoo(b *kit2d.Builder) {
	b.Room(tankInside, 0.3, physics.ShapeDef{Friction: physics.Some(1)})
	for _, x := range [...]float64{-2.65, 2.65} {
		b.Static(geom.Pos{X: x, Y: 4.3}, geom.Box(0.08, 4.3))
	}
	plank := func(x0, y0, x1, y1, friction float32) {
		b.Body(physics.BodyDef{}, physics.ShapeDef{Friction: physics.Some(friction)},
			geom.Capsule{A: geom.Vec{X: x0, Y: y0}, B: geom.Vec{X: x1, Y: y1}, Radius: 0.07})
	}

	plank(-7.9, 7, -5.68, 2.2, 0.1)
	plank(-2.8, 7, -5.02, 2.2, 0.1)
	b.FillParticles(geom.Box(1.35, 1), physics.ParticleDef{Kind: physics.PowderParticle, Position: geom.Pos{X: -5.35, Y: 5.6}})

	plank(-2.55, 7, 0, 6.1, 0.6)
	plank(2.55, 5, -0.5, 3.9, 0.6)
	b.Static(geom.Pos{X: -0.7, Y: 2.3}, geom.Circle{Radius: 0.6})
	b.FillParticles(geom.Circle{Radius: 0.7},
		physics.ParticleDef{Kind: physics.ViscousParticle, Position: geom.Pos{X: 1.3, Y: 5.55}})
	b.Static(geom.Pos{X: -1.2, Y: 8.3}, geom.Box(0.05, 0.3).At(geom.Vec{X: 0.3}, 0), geom.Box(0.05, 0.3).At(geom.Vec{X: -0.3}, 0))
	b.Check(kit.SetGame(b.World, spout{Speed: 2}))

	b.Static(geom.Pos{X: 4.3, Y: 3.6}, geom.Circle{Radius: 0.25})
	b.Static(geom.Pos{X: 6.6, Y: 4.6}, geom.Circle{Radius: 0.25})
	for i, jelly := range [...]struct {
		x, y  float64
		shape geom.Shape
	}{
		{3.9, 1.2, geom.Box(0.75, 0.75)}, {6.6, 2, geom.Circle{Radius: 0.8}},
		{4.8, 5.6, geom.Capsule{A: geom.Vec{X: -0.6}, B: geom.Vec{X: 0.6}, Radius: 0.42}}, {6.2, 7.4, calc.RegularPolygon(3, 0.95)},
	} {
		b.FillParticles(jelly.shape,
			physics.ParticleDef{
				Kind:     physics.ElasticParticle,
				Position: geom.Pos{X: jelly.x, Y: jelly.y},
				UserData: role.Hue(3 * i),
			})
	}
}

func gooRule(w *physics.World) (kit.Rule, error) {
	block, err := physics.GameOf[spout](w)
	return func(in kit.Input, dt float32) error {
		const lifetime = 18 // s
		s := block.Get()
		b := kit2d.Builder{World: w}
		s.pour(&b, physics.ParticleDef{
			Kind:     physics.ViscousParticle,
			Position: geom.Pos{X: -1.2, Y: 8},
			Lifetime: lifetime,
		}, geom.Vec{Y: -1}, 3, dt)
		b.Splash(in, tankInside.Grow(-0.55), geom.Circle{Radius: 0.55},
			physics.ParticleDef{
				Kind:     physics.ElasticParticle,
				Lifetime: lifetime,
				UserData: role.Hue(int(w.StepCount() % role.HueCount)),
			})
		block.Set(s)
		return b.Err
	}, err
}
