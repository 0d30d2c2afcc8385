package scenes2d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/random"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

// Ragdolls shows the limits of revolute joints.
var Ragdolls = kit.Scene{
	Name:  "ragdolls",
	About: "Limits keep knees and elbows from bending backward, however hard the fall. Switch them off to see.",
	Keys: []kit.Key{
		{Keys: "B", Does: "throw in another"},
	},
	Buttons: kit.Fire,
	Settings: []kit.Setting{
		kit.InGame(kit.Setting{Name: "Limits", Max: 1, Step: 1}, func(g *ragdollsGame) *float32 { return &g.Limits }),
		kit.InGame(kit.Setting{Name: "Joint friction", Unit: "N·m", Max: 5, Step: 0.1},
			func(g *ragdollsGame) *float32 { return &g.Friction }),
		kit2d.GravitySetting,
	},
	Inputs: kit2d.PressEvery(kit.Fire, 200, geom.Bounds{}),
	Form: &kit2d.Form{
		View: calc.Bounds(-7.4, -0.6, 7.4, 8),
		Def: physics.WorldDef{
			Gravity:  geom.Vec{Y: -10},
			Capacity: physics.Capacity{Bodies: 128, Joints: 128, GameBytes: 1024},
		},
		Build:   buildRagdolls,
		NewRule: ragdollsRule,
		Toys:    kit.Toys{Density: 20},
	},

	ScreenshotStep: 200,
}

// ragdollsGame is the ragdolls' game block. A new doll replaces the oldest.
type ragdollsGame struct {
	Dolls    [9][len(limbs)]physics.BodyID
	Thrown   uint32
	Wait     float32 // s until the next
	Limits   float32 // 1 if the joints' limits are on, or 0
	Friction float32 // N·m
	Dice     random.Source
}

// limbs are the parts of a doll that faces right, with its feet at the origin. Each hangs
// by its first end from an earlier one.
var limbs = [...]struct {
	parent       int
	from, to     float32 // heights
	radius       float32
	lower, upper float32 // rad
}{
	{from: 1.1, to: 0.95, radius: 0.15}, // hips
	{0, 1.18, 1.48, 0.16, -0.6, 0.25},   // chest
	{1, 1.76, 1.82, 0.16, -0.4, 0.4},    // head
	{0, 0.92, 0.52, 0.095, -0.4, 1.8},   // thigh
	{3, 0.52, 0.08, 0.075, -2.2, 0},     // shin
	{0, 0.92, 0.52, 0.095, -0.4, 1.8},   // thigh
	{5, 0.52, 0.08, 0.075, -2.2, 0},     // shin
	{1, 1.48, 1.15, 0.07, -1, 2.8},      // upper arm
	{7, 1.15, 0.82, 0.06, 0, 2.3},       // forearm
	{1, 1.48, 1.15, 0.07, -1, 2.8},      // upper arm
	{9, 1.15, 0.82, 0.06, 0, 2.3},       // forearm
}

func buildRagdolls(b *kit2d.Builder) {
	b.Floor(40)
	for i := range 7 {
		top := float32(7-i) * 0.3
		b.Body(physics.BodyDef{Position: calc.Offset(geom.Pos{X: -6.8}, float32(float32(i)*0.8), float32(top))},
			physics.ShapeDef{Friction: physics.Some(0.05)}, geom.Box(0.4, top))
	}
	// A kinematic paddle would crush whatever it caught. This one can stall.
	axle := geom.Pos{X: 1.2, Y: 1.7}
	paddle := b.Body(physics.BodyDef{Type: physics.Dynamic, Position: axle},
		physics.ShapeDef{Density: physics.Some(80), UserData: role.Steel},
		geom.Box(1.3, 0.05).Rounded(0.05), geom.Box(0.05, 1.3).Rounded(0.05))
	b.Joint(physics.RevoluteDef{A: b.Static(axle), B: paddle, Motor: true, MotorSpeed: -1.8, MaxTorque: 800})
	b.Static(geom.Pos{X: 7, Y: 2}, geom.Box(0.2, 2))
	g := ragdollsGame{Limits: 1, Friction: 0.2}
	for _, at := range [...]geom.Pos{{X: 2.5, Y: 4}, {X: -0.5, Y: 5}, {X: -3.5, Y: 5}} {
		g.throw(b, at)
	}
	b.Check(kit.SetGame(b.World, g))
}

// throw adds a doll at a place, with a random tilt and velocity.
func (g *ragdollsGame) throw(b *kit2d.Builder, at geom.Pos) {
	doll := &g.Dolls[g.Thrown%uint32(len(g.Dolls))]
	g.Thrown++
	pose := geom.Pose{Position: at, Rotation: geom.RotOf(g.Dice.Range(-1, 0.3))}
	velocity := geom.Vec{X: g.Dice.Range(2, 6.5), Y: g.Dice.Range(0, 3)}
	for i, limb := range limbs {
		b.Destroy(doll[i])
		// A doll's own parts pass through each other.
		material := physics.ShapeDef{
			Density:  physics.Some(40),
			Friction: physics.Some(0.3),
			Filter:   physics.Filter{Group: -int32(1 + g.Thrown%64)},
			UserData: role.Hue(5 * int(g.Thrown%role.HueCount)),
		}
		doll[i] = b.Body(physics.BodyDef{
			Type:     physics.Dynamic,
			Position: pose.ToWorld(geom.Vec{Y: limb.from}),
			Angle:    pose.Rotation.Angle(),
			Velocity: velocity,
			Spin:     g.Dice.Range(-9, 9),
		}, material, geom.Capsule{B: geom.Vec{Y: limb.to - limb.from}, Radius: limb.radius})
		if i > 0 {
			b.Joint(physics.RevoluteDef{
				A: doll[limb.parent], B: doll[i], AnchorA: geom.Vec{Y: limb.from - limbs[limb.parent].from},
				Spring:    physics.Spring{Hertz: 0.6, DampingRatio: 0.3},
				Limit:     g.Limits != 0,
				Lower:     limb.lower,
				Upper:     limb.upper,
				Motor:     true,
				MaxTorque: g.Friction,
				UserData:  role.Exhibit,
			})
		}
	}
}

func ragdollsRule(w *physics.World) (kit.Rule, error) {
	const period = 1.1 // s
	block, err := physics.GameOf[ragdollsGame](w)
	return func(in kit.Input, dt float32) error {
		g := block.Get()
		b := kit2d.Builder{World: w}
		g.Wait -= dt
		if g.Wait <= 0 || in.Pressed.Has(kit.Fire) {
			g.Wait = period
			g.throw(&b, geom.Pos{X: -6.6, Y: 4.8})
		}
		for id := range w.Joints() {
			if joint := w.Joint(id); in.Setting != 0 && joint.UserData() == role.Exhibit {
				_, lower, upper := joint.Limit()
				joint.SetLimit(g.Limits != 0, lower, upper)
				joint.SetMaxTorque(g.Friction)
			}
		}
		block.Set(g)
		return b.Err
	}, err
}
