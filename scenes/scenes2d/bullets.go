package scenes2d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/random"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

// Bullets shows continuous collision: fast bodies against static walls, and bullets against moving
// plates.
var Bullets = kit.Scene{
	Name:  "bullets",
	About: "No body passes a static wall, however fast. Only a bullet is sure to hit what moves.",
	Keys: []kit.Key{
		{Keys: "B", Does: "fire in both lanes"},
		{Keys: "−", Does: "slow down to watch"},
	},
	Buttons: kit.Fire,
	Settings: []kit.Setting{
		kit.InGame(kit.Setting{Name: "Shot speed", Unit: "m/s", Min: 30, Max: 370, Step: 10},
			func(g *bulletsGame) *float32 { return &g.Speed }),
		kit.InGame(kit.Setting{Name: "Keep firing", Max: 1, Step: 1}, func(g *bulletsGame) *float32 { return &g.Automatic }),
	},
	Inputs: kit2d.PressEvery(kit.Fire, 120, geom.Bounds{}),
	Form: &kit2d.Form{
		View: calc.Bounds(-12.7, -1.2, 12.7, 15.4),
		Def: physics.WorldDef{
			Gravity:  geom.Vec{Y: -10},
			Capacity: physics.Capacity{Bodies: 64, Joints: 16, GameBytes: 256},
		},
		Tint:       art.HideAll,
		Background: paintBullets,
		Build:      buildBullets,
		NewRule:    bulletsRule,
	},

	ScreenshotStep: 52,
}

// bulletRooms are the rooms of the scene, from the bottom: a lane for plain shots, one for bullets,
// and the cage of balls.
var bulletRooms = [3]geom.Bounds{calc.Bounds(-12, 0, 12, 3), calc.Bounds(-12, 5, 12, 8), calc.Bounds(-12, 10, 12, 13)}

const (
	bulletLane = 1
	cagedSpeed = 200 // m/s
	reloadTime = 2.5 // s
)

// muzzleOf returns where a lane's shots start.
func muzzleOf(lane int) geom.Pos { return calc.Offset(bulletRooms[lane].Min, 0.5, 1.3) }

// bulletsGame is the scene's game block. A new shot replaces its lane's oldest.
type bulletsGame struct {
	Shots     [2][6]physics.BodyID
	Fired     uint32
	Speed     float32 // m/s
	Automatic float32 // 1 if it keeps firing by itself, or 0
	Wait      float32 // s until it fires by itself
	Dice      random.Source
}

func buildBullets(b *kit2d.Builder) {
	b.Check(kit.SetGame(b.World, bulletsGame{Speed: 120, Automatic: 1, Wait: 0.7}))
	for _, room := range bulletRooms {
		b.Room(room, 0.1, physics.ShapeDef{})
	}
	for _, lane := range bulletRooms[:2] {
		for x := 0; x <= 8; x += 4 {
			hinge := geom.Pos{X: float64(x), Y: lane.Max.Y - 0.2}
			plate := b.Body(physics.BodyDef{Type: physics.Dynamic, Position: hinge, AngularDamping: 2},
				physics.ShapeDef{Density: physics.Some(30), UserData: role.Wood}, geom.Box(0.05, 1.2).At(geom.Vec{Y: -1.2}, 0))
			b.Joint(physics.RevoluteDef{A: b.Static(hinge), B: plate})
		}
	}
	for i := range 8 {
		b.Body(physics.BodyDef{
			Type: physics.Dynamic, Position: calc.Offset(bulletRooms[2].Min, float32(3*i+1), 1.5), GravityScale: physics.Some(0),
			Velocity: geom.RotOf(float32(3*i+1) / 11).Apply(geom.Vec{X: cagedSpeed}),
		}, physics.ShapeDef{Friction: physics.Some(0), Restitution: 1, Filter: physics.Filter{Group: -1}},
			geom.Circle{Radius: 0.12})
	}
}

func bulletsRule(w *physics.World) (kit.Rule, error) {
	block, err := physics.GameOf[bulletsGame](w)
	return func(in kit.Input, dt float32) error {
		g := block.Get()
		b := kit2d.Builder{World: w}
		g.Wait = max(g.Wait-dt, 0)
		fires := in.Pressed.Has(kit.Fire) || g.Wait == 0 && g.Automatic != 0
		if !fires {
			block.Set(g)
			return nil
		}
		g.Wait = reloadTime
		velocity := geom.Vec{X: g.Speed + g.Dice.Range(-20, 20), Y: g.Dice.Range(-2, 2)}
		for lane := range g.Shots {
			slot := &g.Shots[lane][g.Fired%uint32(len(g.Shots[lane]))]
			b.Destroy(*slot)
			*slot = b.Body(
				physics.BodyDef{Type: physics.Dynamic, Position: muzzleOf(lane), Velocity: velocity, Bullet: lane == bulletLane},
				physics.ShapeDef{Density: physics.Some(2), RollingResistance: 0.2, UserData: role.Ball}, geom.Circle{Radius: 0.12})
		}
		g.Fired++
		block.Set(g)
		return b.Err
	}, err
}
