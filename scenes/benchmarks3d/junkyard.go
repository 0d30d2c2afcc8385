package benchmarks3d

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// Junkyard is one large heap of hulls with few corners, which is never left to settle.
var Junkyard = kit.Scene{
	Name:     "junkyard3d",
	About:    "10,584 rocks fall into a yard, and a post ploughs round it. None should be pushed through the floor.",
	Settings: []kit.Setting{kit3d.GravitySetting, kit3d.BounceSetting},
	Form: &kit3d.Form{
		View: kit3d.View{Bounds: kit3d.Bounds(-51, 0, -51, 51, 40, 51), Yaw: 0.5, Pitch: 0.6},
		Def: physics3d.WorldDef{
			Gravity:  gravity,
			Capacity: physics3d.Capacity{Bodies: 10_592, Shapes: 10_592, Contacts: 200_000, Joints: 8, GameBytes: 16},
		},
		Build:   buildJunkyard,
		NewRule: junkyardRule,
		Toys:    kit.Toys{Size: 4, Density: density},
	},
}

const postOrbit = 35 // m

type junkyardGame struct {
	Post    physics3d.BodyID
	Degrees float32 // how far round the post is
}

func buildJunkyard(b *kit3d.Builder) {
	ground := b.Ground(120)
	for _, side := range []float32{-50, 50} {
		b.Shapes(ground, physics3d.ShapeDef{UserData: role.Stone},
			geom3d.Box(1, 8, 50).At(geom3d.Vec{X: side, Y: 8}, geom3d.NoRot()),
			geom3d.Box(50, 8, 1).At(geom3d.Vec{Y: 8, Z: side}, geom3d.NoRot()))
	}

	// The corners are on a spiral that turns by the golden angle, which spreads them evenly.
	var corners [10]geom3d.Vec
	for i := range corners {
		corners[i] = onSphere(1.5, 1-float32(2*i+1)/10, float32(i)*(360/math.Phi))
	}
	rock := b.Hull(corners[:]...)
	for layer := range 24 {
		for column := range 21 {
			for row := range 21 {
				addLoose(b, kit3d.Pos(float32(4*column-40), float32(25+4*layer), float32(4*row-40)), rock, layer/4)
			}
		}
	}

	post := b.Body(physics3d.BodyDef{Type: physics3d.Kinematic, Position: geom3d.Pos{X: postOrbit}, UserData: role.Protected},
		physics3d.ShapeDef{UserData: role.Steel}, b.Cylinder(4, 12, 16).At(geom3d.Vec{Y: 12}, geom3d.NoRot()))
	b.Check(kit.SetGame(b.World, junkyardGame{Post: post}))
}

// junkyardRule moves the post round the yard at 6° a second.
func junkyardRule(w *physics3d.World) (kit.Rule, error) {
	block, err := physics3d.GameOf[junkyardGame](w)
	return func(_ kit.Input, dt float32) error {
		game := block.Get()
		game.Degrees -= float32(6 * dt)
		if game.Degrees < -180 {
			game.Degrees += 360
		}
		place := onCircle(postOrbit, game.Degrees, 0)
		w.Body(game.Post).SetTargetPose(kit3d.Pos(place.X, 0, place.Y), geom3d.NoRot(), dt)
		block.Set(game)
		return nil
	}, err
}
