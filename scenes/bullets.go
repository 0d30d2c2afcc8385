package scenes

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/random"
)

var bullets = Scene{
	Name:    "bullets",
	About:   "No body passes a static wall, however fast. Only a bullet is sure to hit what moves.",
	Keys:    []Key{{"B", "fire in both lanes"}, {"−", "slow down to watch"}},
	Buttons: Fire,
	View:    view(-12.7, -1.2, 12.7, 15.4),
	Settings: []Setting{
		inGame(Setting{Name: "Shot speed", Unit: "m/s", Min: 30, Max: 370, Step: 10}, func(g *shootingRange) *float32 { return &g.Speed }),
		inGame(Setting{Name: "Keep firing", Max: 1, Step: 1}, func(g *shootingRange) *float32 { return &g.Automatic }),
	},
	def: physics.WorldDef{
		Gravity:  geom.Vec{Y: -10},
		Capacity: physics.Capacity{Bodies: 64, Joints: 16, GameBytes: 256},
	},
	tint:    hideAll,
	scenery: paintRange,
	build:   buildRange,
	rule:    rangeRule,
	script:  pressEvery(Fire, 120, geom.Bounds{}),
}

// The rooms of the scene, from the bottom: a lane for plain shots, one for bullets,
// and the cage of balls.
var rangeRooms = [3]geom.Bounds{view(-12, 0, 12, 3), view(-12, 5, 12, 8), view(-12, 10, 12, 13)}

const (
	bulletLane = 1
	cagedSpeed = 200 // m/s
	reloadTime = 2.5 // s
)

// muzzleOf returns where a lane's shots start.
func muzzleOf(lane int) geom.Pos { return off(rangeRooms[lane].Min, 0.5, 1.3) }

// shootingRange is the bullets' game block. A new shot replaces its lane's oldest.
type shootingRange struct {
	Shots            [2][6]physics.BodyID
	Fired            uint32
	Speed, Automatic float32
	Wait             float32 // s until it fires by itself
	Dice             random.Source
}

func buildRange(b *builder) {
	begin(b, shootingRange{Speed: 120, Automatic: 1, Wait: 0.7})
	for _, room := range rangeRooms {
		b.room(room, 0.1, physics.ShapeDef{})
	}
	for _, lane := range rangeRooms[:2] {
		for x := 0; x <= 8; x += 4 {
			hinge := geom.Pos{X: float64(x), Y: lane.Max.Y - 0.2}
			plate := b.body(physics.BodyDef{Type: physics.Dynamic, Position: hinge, AngularDamping: 2},
				physics.ShapeDef{Density: physics.Some(30), UserData: roleWood}, geom.Box(0.05, 1.2).At(geom.Vec{Y: -1.2}, 0))
			b.joint(physics.RevoluteDef{A: b.fixed(hinge), B: plate})
		}
	}
	for i := range 8 {
		b.body(physics.BodyDef{
			Type: physics.Dynamic, Position: off(rangeRooms[2].Min, float32(3*i+1), 1.5), GravityScale: physics.Some(0),
			Velocity: geom.RotOf(float32(3*i+1) / 11).Apply(geom.Vec{X: cagedSpeed}),
		}, physics.ShapeDef{Friction: physics.Some(0), Restitution: 1, Filter: physics.Filter{Group: -1}}, geom.Circle{Radius: 0.12})
	}
}

func rangeRule(w *physics.World) (rule, error) {
	block, err := physics.GameOf[shootingRange](w)
	return func(in Input, dt float32) error {
		g, b := block.Get(), builder{world: w}
		g.Wait = max(g.Wait-dt, 0)
		if !in.Pressed.Has(Fire) && (g.Wait > 0 || g.Automatic == 0) {
			block.Set(g)
			return nil
		}
		g.Wait = reloadTime
		velocity := geom.Vec{X: g.Speed + g.Dice.Range(-20, 20), Y: g.Dice.Range(-2, 2)}
		for lane := range g.Shots {
			slot := &g.Shots[lane][g.Fired%uint32(len(g.Shots[lane]))]
			b.discard(*slot)
			*slot = b.body(
				physics.BodyDef{Type: physics.Dynamic, Position: muzzleOf(lane), Velocity: velocity, Bullet: lane == bulletLane},
				physics.ShapeDef{Density: physics.Some(2), RollingResistance: 0.2, UserData: roleBall}, geom.Circle{Radius: 0.12})
		}
		g.Fired++
		block.Set(g)
		return b.err
	}, err
}
