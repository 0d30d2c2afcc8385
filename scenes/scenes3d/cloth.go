package scenes3d

import (
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// Cloth shows soft bodies.
var Cloth = kit.Scene{
	Name:    "cloth3d",
	About:   "Flags, washing and a balloon in gusts, a tablecloth, a swing, and jelly on a trampoline. Drag any of them.",
	Keys:    []kit.Key{{Keys: "B", Does: "drop a jelly, a beach ball or a sheet at the pointer"}},
	Buttons: kit.Fire,
	Settings: []kit.Setting{
		kit.InGame(kit.Setting{Name: "Wind", Unit: "m/s", Max: 25, Step: 0.5}, func(g *clothGame) *float32 { return &g.Wind }),
		kit.InGame(kit.Setting{Name: "Next jelly", Unit: "Pa", Min: 200, Max: 5000, Step: 100}, func(g *clothGame) *float32 { return &g.Firmness }),
		kit3d.GravitySetting,
	},
	Inputs:    clothScript,
	NudgeGame: fault.ChangeGame(func(g *clothGame) { g.Drops++ }),
	Form: &kit3d.Form{
		View: clothView,
		Def: physics3d.WorldDef{
			Gravity: geom3d.Vec{Y: -10},
			// A quarter of the particles would hold the soft bodies. The rest is room for their contacts in a blast.
			Capacity: physics3d.Capacity{Bodies: 32, Shapes: 64, Joints: 4, Particles: 16_800, Anchors: 16, GameBytes: 128},
		},
		Build:   buildCloth,
		NewRule: clothRule,
		StatusLine: kit.StatusOf(func(_ clothGame, w *physics3d.World) string {
			return fmt.Sprintf("Wind %.0f m/s  ·  %d particles", w.WindAt(geom3d.Pos{}).Len(), w.Counters().Particles)
		}),
		Toys: kit.Toys{Size: 0.5, Density: 8},
	},

	ScreenshotStep: 200,
}

var clothView = kit3d.View{Bounds: kit3d.Bounds(-6.5, 0, -4, 7.5, 5.5, 4), Yaw: 0.25, Pitch: 0.32}

// clothGame is the scene's game block. What is dropped replaces the oldest.
type clothGame struct {
	Dropped        [6]physics3d.SoftBodyID
	Drops          uint32
	Wind, Firmness float32
}

var (
	trampolineAt = kit3d.Pos(0, 1, 1.8)
	tableAt      = kit3d.Pos(-4.2, 0, 2)
	swingAt      = kit3d.Pos(4.6, 0, 1.4)
)

func buildCloth(b *kit3d.Builder) {
	b.Ground(60)
	for i := range 3 {
		buildFlag(b, kit3d.Pos(float32(5*i-13)/2, 0, -3.5), 5.4-float32(float32(i)/2), role.Hue(8-3*i))
	}
	buildWashing(b, kit3d.Pos(1.5, 0, -3))
	buildTrampoline(b)
	buildTable(b)
	buildSwing(b)
	buildBalloon(b, kit3d.Pos(6.3, 0, 3.4))
	game := clothGame{Wind: 8, Firmness: 1200}
	game.drop(b, trampolineAt.Add(vec(0.2, 1.5, 0)))
	b.Check(kit.SetGame(b.World, game))
}

// pole returns a round post that stands on the ground.
func pole(x, height float32) geom3d.Shape {
	return geom3d.Capsule{A: vec(x, 0, 0), B: vec(x, height, 0), Radius: 0.05}
}

// numbers returns count numbers from the first on, a stride apart.
func numbers(first, stride, count int) (all []int) {
	for i := range count {
		all = append(all, first+i*stride)
	}
	return all
}

// lightCloth returns the def of a light cloth of some area, which drapes.
func lightCloth(at geom3d.Pos, area float32, color uint64) physics3d.SoftBodyDef {
	return physics3d.SoftBodyDef{Position: at, Mass: physics.Some(0.25 * area), Shear: 15, Bending: 2e-4, UserData: color}
}

func buildFlag(b *kit3d.Builder, foot geom3d.Pos, height float32, color uint64) {
	const columns, rows = 20, 13
	b.Static(foot, role.Steel, pole(0, height), geom3d.Sphere{Center: vec(0, height, 0), Radius: 0.1})
	def := lightCloth(foot.Add(vec(0.06, height-0.15, 0)), 2.4, color)
	def.Pins = numbers(0, columns, rows)
	def.Damping = physics.Some(0.3)
	b.SoftBody(b.SoftMesh(geom3d.NewCloth(geom3d.Vec{}, vec(1.9, 0, 0.2), vec(0, -1.25, 0), columns, rows)), def)
}

// buildWashing hangs two sheets from a rail. They are heavy with water.
func buildWashing(b *kit3d.Builder, foot geom3d.Pos) {
	const length, height, columns, rows = 4.8, 3.2, 15, 15
	b.Static(foot, role.Steel, pole(0, height), pole(length, height),
		geom3d.Capsule{A: vec(0, height, 0), B: vec(length, height, 0), Radius: 0.03})
	// The pegs are nearer than the sheet is wide, which gives it folds.
	mesh := b.SoftMesh(geom3d.NewCloth(geom3d.Vec{}, vec(2, 0, 0), vec(0, -2, 0), columns, rows))
	for i, color := range []uint64{role.Chalk, role.Hue(0)} {
		def := lightCloth(foot.Add(vec(0.3+float32(2.2*float32(i)), height-0.06, 0)), 32, color)
		def.Pins = numbers(0, columns/2, 3)
		sheet := b.World.SoftBody(b.SoftBody(mesh, def))
		for peg, particle := range def.Pins {
			sheet.Particle(particle).SetPosition(def.Position.Add(vec(0.12+float32(0.88*float32(peg)), 0, 0)))
		}
	}
}

func buildTrampoline(b *kit3d.Builder) {
	const half, side = 1.6, 17
	corners := [...]geom3d.Vec{{X: -half, Z: -half}, {X: half, Z: -half}, {X: half, Z: half}, {X: -half, Z: half}}
	var frame []geom3d.Shape
	for i, corner := range corners {
		frame = append(frame, geom3d.Capsule{A: corner, B: corners[(i+1)%len(corners)], Radius: 0.08},
			geom3d.Capsule{A: corner, B: corner.Sub(kit3d.AxisY), Radius: 0.06})
	}
	b.Static(trampolineAt, role.Steel, frame...)
	rim := append(numbers(0, 1, side), numbers(side*(side-1), 1, side)...)
	rim = append(append(rim, numbers(0, side, side)...), numbers(side-1, side, side)...)
	b.SoftBody(b.SoftMesh(geom3d.NewCloth(corners[0], vec(2*half, 0, 0), vec(0, 0, 2*half), side, side)), physics3d.SoftBodyDef{
		Position: trampolineAt, Pins: rim, Mass: physics.Some(6), Stiffness: 2500, DragScale: physics.Some(0.1), UserData: role.Hue(11),
	})
}

// buildTable lets a cloth fall over a round table, with a crate to weigh it down.
func buildTable(b *kit3d.Builder) {
	const height, size, side = 1.2, 3, 25
	b.Static(tableAt, role.Wood, b.Cylinder(1, 0.04, 16).At(vec(0, height-0.04, 0), geom3d.Quat{}), pole(0, height-0.15))
	def := lightCloth(tableAt.Add(vec(0, height+0.1, 0)), 2*size*size, role.Hue(7))
	def.DragScale = physics.Some(0.3)
	b.SoftBody(b.SoftMesh(geom3d.NewCloth(vec(-size/2.0, 0, -size/2.0), vec(size, 0, 0), vec(0, 0, size), side, side)), def)
	b.Body(physics3d.BodyDef{Type: physics3d.Dynamic, Position: tableAt.Add(vec(0, height+0.5, 0))},
		physics3d.ShapeDef{Density: physics.Some(60), UserData: role.Crate}, geom3d.Box(0.25, 0.25, 0.25))
}

// buildSwing hangs a seat from four ropes, with a jelly on it.
func buildSwing(b *kit3d.Builder) {
	const height, seatHeight, knots = 3.6, 0.8, 20
	b.Static(swingAt, role.Steel, pole(-1.2, height), pole(1.2, height),
		geom3d.Capsule{A: vec(-1.2, height, 0), B: vec(1.2, height, 0), Radius: 0.05})
	seat := b.Body(physics3d.BodyDef{Type: physics3d.Dynamic, Position: swingAt.Add(vec(0, seatHeight, 0)), Velocity: vec(0, 0, 1.8)},
		physics3d.ShapeDef{Density: physics.Some(150), UserData: role.Plank}, geom3d.Box(0.7, 0.04, 0.45))
	for _, x := range []float32{-0.65, 0.65} {
		for _, z := range []float32{-0.4, 0.4} {
			mesh := b.SoftMesh(geom3d.NewRope(vec(x, height-0.05, z/10), vec(x, seatHeight+0.04, z), knots))
			rope := b.SoftBody(mesh, physics3d.SoftBodyDef{Position: swingAt, Pins: []int{0}, Mass: physics.Some(0.6), UserData: role.Wood})
			b.Anchor(rope, seat, knots-1)
		}
	}
	b.SoftBody(b.SoftMesh(geom3d.NewLattice(vec(0.4, 0.22, 0.3), 6, 4, 5)), physics3d.SoftBodyDef{
		Position: swingAt.Add(vec(0, seatHeight+0.285, 0)), Velocity: vec(0, 0, 1.8),
		Mass: physics.Some(5), Stiffness: 500, Friction: physics.Some(2), DragScale: physics.Some(0.3), UserData: role.Hue(4),
	})
}

// buildBalloon ties a balloon to a weight. A bead joins the string to it, since an anchor needs a body.
func buildBalloon(b *kit3d.Builder, foot geom3d.Pos) {
	const length, radius, knots = 2.4, 0.45, 16
	weight := b.Body(physics3d.BodyDef{Type: physics3d.Dynamic, Position: foot.Add(vec(0, 0.12, 0))},
		physics3d.ShapeDef{Density: physics.Some(300), UserData: role.Stone}, geom3d.Box(0.15, 0.12, 0.15))
	apart := physics3d.Filter{Group: -1}
	bead := b.Body(physics3d.BodyDef{Type: physics3d.Dynamic, Position: foot.Add(vec(0, length, 0)), AngularDamping: 5},
		physics3d.ShapeDef{Density: physics.Some(150), Filter: apart, UserData: role.Hue(8)}, geom3d.Sphere{Radius: 0.05})
	line := b.SoftBody(b.SoftMesh(geom3d.NewRope(vec(0, 0.24, 0), vec(0, length, 0), knots)), physics3d.SoftBodyDef{
		Position: foot, Mass: physics.Some(0.1), Radius: physics.Some(0.012), Filter: apart, UserData: role.Chalk,
	})
	b.Anchor(line, weight, 0)
	b.Anchor(line, bead, knots-1)
	skin := b.SoftMesh(geom3d.NewSoftBall(radius, 4))
	balloon := b.SoftBody(skin, physics3d.SoftBodyDef{
		Position: foot.Add(vec(0, length+radius, 0)), Pressure: 1.1, Stiffness: 300, Mass: physics.Some(0.8),
		GravityScale: physics.Some(-2), DragScale: physics.Some(0.5), Filter: apart, UserData: role.Hue(8),
	})
	b.Anchor(balloon, bead, skin.Nearest(vec(0, -radius, 0)))
}

// drop adds the next of three things at a place.
func (g *clothGame) drop(b *kit3d.Builder, at geom3d.Pos) {
	slot := &g.Dropped[g.Drops%uint32(len(g.Dropped))]
	if old := b.World.SoftBody(*slot); old.Valid() {
		old.Destroy()
	}
	def := physics3d.SoftBodyDef{Position: at, DragScale: physics.Some(0.3), UserData: role.Hue(3 + 7*int(g.Drops%role.HueCount))}
	var mesh geom3d.SoftMesh
	switch g.Drops % 3 {
	case 0:
		mesh = b.SoftMesh(geom3d.NewLattice(vec(0.45, 0.45, 0.45), 7, 7, 7))
		def.Rotation = geom3d.AxisAngle(vec(1, 0, 1), 0.5)
		def.Mass = physics.Some(15)
		def.Stiffness = g.Firmness
	case 1:
		mesh = b.SoftMesh(geom3d.NewSoftBall(0.45, 4))
		def.Mass = physics.Some(2)
		def.Pressure = 1.1
		def.Stiffness = 400
	default:
		mesh = b.SoftMesh(geom3d.NewCloth(vec(-0.8, 0, -0.8), vec(1.6, 0, 0), vec(0, 0, 1.6), 13, 13))
		def = lightCloth(at, 4, def.UserData)
		def.DragScale = physics.Some(0.3)
	}
	*slot = b.SoftBody(mesh, def)
	g.Drops++
}

func clothRule(w *physics3d.World) (kit.Rule, error) {
	block, err := physics3d.GameOf[clothGame](w)
	return func(in kit.Input, _ float32) error {
		game := block.Get()
		// The wind veers a little each second, since a steady one would hold the flags flat. A change wakes everything.
		if second := w.StepCount() / 20; w.StepCount()%20 == 0 {
			veer := calc.Random(1, second) - 0.3
			way := geom3d.AxisAngle(kit3d.AxisY, -0.6*veer).Apply(kit3d.AxisX)
			w.SetWind(physics3d.Wind{Velocity: way.Scale(game.Wind), Drag: 3, Gust: 0.4, GustHertz: 0.4})
		}
		if !in.Pressed.Has(kit.Fire) {
			return nil
		}
		target, aimed := clothView.Target(w, in.Ray)
		if !aimed {
			return nil
		}
		b := kit3d.Builder{World: w}
		game.drop(&b, target.Add(vec(0, 2.5, 0)))
		block.Set(game)
		return b.Err
	}, err
}

// clothScript takes turns: it drops something on the trampoline, shoots at a flag, and tugs at the tablecloth.
func clothScript(seed, step uint64) kit.Input {
	const period, drop, shoot, grab, release = 300, 130, 170, 220, 270
	switch step % period {
	case drop:
		return clothView.Press(kit.Fire, kit3d.RandomIn(geom3d.Bounds{Min: trampolineAt, Max: trampolineAt}.Grow(0.5), seed, step/period))
	case shoot:
		return clothView.Press(kit.Shoot, kit3d.RandomIn(kit3d.Bounds(-3.5, 3.8, -3.4, -3, 4.2, -3.4), seed, step/period))
	}
	return clothView.DragAlong(step%period, grab, release, tableAt.Add(vec(-0.5, 1.2, 0.6)), tableAt.Add(vec(-1, 2.1, 0.7)))
}
