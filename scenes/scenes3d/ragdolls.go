package scenes3d

import (
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// Ragdolls shows the limits of joints.
var Ragdolls = kit.Scene{
	Name:    "ragdolls3d",
	About:   "Dolls tumble down a flight of stairs. Their shoulders and hips keep to cones, and their knees bend one way.",
	Keys:    []kit.Key{{Keys: "B", Does: "push another doll off the landing"}},
	Buttons: kit.Fire,
	Settings: []kit.Setting{
		kit3d.GravitySetting,
		kit.InGame(kit.Setting{Name: "Every", Unit: "s", Min: 0.5, Max: 5, Step: 0.1}, func(g *ragdollsGame) *float32 { return &g.Period }),
	},
	Inputs:    ragdollsScript,
	NudgeGame: fault.ChangeGame(func(g *ragdollsGame) { g.Made++ }),
	Form: &kit3d.Form{
		View: ragdollsView,
		Def: physics3d.WorldDef{
			Gravity:  geom3d.Vec{Y: -10},
			Capacity: physics3d.Capacity{Bodies: 128, Shapes: 192, Joints: 128, GameBytes: 1024},
		},
		Build:   buildStairs,
		NewRule: ragdollsRule,
		Toys:    kit.Toys{Size: 0.45, Density: 500},
	},

	ScreenshotStep: 250,
}

var ragdollsView = kit3d.View{Bounds: kit3d.Bounds(-7.5, 0, -2.4, 1.5, 7, 2.4), Yaw: -0.8, Pitch: 0.33}

// The stairs go down along −x, into the light, from the edge of the landing at x = 0.
const (
	stairCount     = 16
	stairRise      = 0.3  // m
	stairRun       = 0.34 // m
	stairHalfWidth = 2.4  // m
	landingHeight  = stairCount * stairRise
)

// ragdollsGame is the game block. A new doll replaces the oldest.
type ragdollsGame struct {
	Dolls  [10]doll
	Made   uint32
	Wait   float32 // s until the next doll
	Period float32 // s between dolls
}

func buildStairs(b *kit3d.Builder) {
	b.Ground(100)
	upright := geom3d.NoRot()
	stairs := []geom3d.Shape{geom3d.Box(1, landingHeight/2, stairHalfWidth).At(vec(1, landingHeight/2, 0), upright)}
	for i := 1; i < stairCount; i++ {
		half := float32(stairCount-i) * stairRise / 2
		stairs = append(stairs, geom3d.Box(stairRun/2, half, stairHalfWidth).At(vec((0.5-float32(i))*stairRun, half, 0), upright))
	}
	b.Body(physics3d.BodyDef{}, physics3d.ShapeDef{Friction: physics.Some(0.15), UserData: role.Stone}, stairs...)
	b.Check(kit.SetGame(b.World, ragdollsGame{Period: 0.8}))
}

func ragdollsRule(w *physics3d.World) (kit.Rule, error) {
	block, err := physics3d.GameOf[ragdollsGame](w)
	return func(in kit.Input, dt float32) error {
		game := block.Get()
		b := kit3d.Builder{World: w}
		game.Wait -= dt
		if game.Wait <= 0 || in.Pressed.Has(kit.Fire) {
			slot := &game.Dolls[game.Made%uint32(len(game.Dolls))]
			for _, part := range slot {
				b.Destroy(part)
			}
			*slot = pushDoll(&b, uint64(game.Made))
			game.Made++
			game.Wait = game.Period
		}
		block.Set(game)
		return b.Err
	}, err
}

// pushDoll stands the nth doll on the edge of the landing, and shoves it head first down the stairs.
func pushDoll(b *kit3d.Builder, n uint64) doll {
	lane := float32(int(n*2%3)-1) * 1.3
	facing := math.Pi + calc.Lerp(-1.2, 1.2, calc.Random(1, n))
	feet := geom3d.Pose{Position: kit3d.Pos(0.2, landingHeight, lane), Rotation: geom3d.AxisAngle(kit3d.AxisY, facing)}
	d := buildDoll(b, feet, role.Hue(int(n*5%role.HueCount)))
	spin := vec(0, 0, calc.Lerp(1.2, 2.2, calc.Random(2, n)))
	for _, id := range d {
		part := b.World.Body(id)
		part.SetVelocity(vec(-1, 0, 0).Add(spin.Cross(part.Center().Sub(feet.Position))))
		part.SetSpin(spin)
	}
	return d
}

// ragdollsScript fires a ball at the stairs every four seconds.
func ragdollsScript(seed, step uint64) kit.Input {
	const period, fire = 240, 130
	if step%period != fire {
		return kit.Input{}
	}
	return ragdollsView.Press(kit.Shoot, kit3d.RandomIn(kit3d.Bounds(-3, 2.5, -1.5, -2, 3, 1.5), seed, step/period))
}
