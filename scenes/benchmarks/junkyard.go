package benchmarks

import (
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

// Junkyard is one large heap of irregular polygons that is never left to settle.
var Junkyard = kit.Scene{
	Name:     "junkyard",
	About:    "A blade ploughs through a heap of 8,000 five-sided rocks. None should be pushed through the floor.",
	Settings: []kit.Setting{kit2d.GravitySetting, kit2d.BounceSetting},
	Form: &kit2d.Form{
		View: calc.Bounds(-84, -4, 84, 58),
		Def: physics.WorldDef{
			Gravity:  geom.Vec{Y: -10},
			Capacity: physics.Capacity{Bodies: 8008, Shapes: 8272, Contacts: 100_000, Joints: 8, GameBytes: 16},
		},
		Build: func(b *kit2d.Builder) {
			addBin(b, 80, 50)
			var corners [5]geom.Vec
			for i := range corners {
				corners[i] = geom.RotOf(float32(i) * (2 * math.Pi / math.Phi)).Apply(geom.Vec{X: 0.25})
			}
			rock := hullOf(b, corners[:]...)
			for column := range 200 {
				for row := range 40 {
					b.Dynamic(geom.Pos{X: float64(75*(column-100)+10*zigzag(row)) / 100, Y: float64(15 + row)}, rock)
				}
			}
			blade := b.Body(physics.BodyDef{Type: physics.Kinematic, UserData: role.Protected},
				physics.ShapeDef{UserData: role.Steel}, geom.Box(2, 4).At(geom.Vec{Y: 4}, 0))
			b.Check(kit.SetGame(b.World, junkyardGame{Blade: blade}))
		},
		NewRule: junkyardRule,
	},
}

type junkyardGame struct {
	Blade physics.BodyID
	Phase float32 // of its swing, in rad
}

// junkyardRule swings the blade 60 m to each side, at 0.2 rad/s.
func junkyardRule(w *physics.World) (kit.Rule, error) {
	block, err := physics.GameOf[junkyardGame](w)
	return func(_ kit.Input, dt float32) error {
		g := block.Get()
		w.Body(g.Blade).SetTargetPose(geom.Pos{X: float64(60 * geom.Sin(g.Phase))}, 0, dt)
		g.Phase += float32(0.2 * dt)
		if g.Phase > math.Pi {
			g.Phase -= 2 * math.Pi
		}
		block.Set(g)
		return nil
	}, err
}
