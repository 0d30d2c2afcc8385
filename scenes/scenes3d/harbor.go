package scenes3d

import (
	"fmt"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// Harbor shows buoyancy, flow and wind.
var Harbor = kit.Scene{
	Name:  "harbour3d",
	About: "A current carries boats round the lighthouse, gusts heel their sails, and the tide lifts the jetty. Each crate floats as deep as it is dense.",
	Keys: []kit.Key{
		{Keys: "Arrows or W A S D", Does: "drive the tug"},
		{Keys: "B", Does: "drop a crate at the pointer"},
	},
	Buttons: kit.Left | kit.Right | kit.Away | kit.Down | kit.Fire,
	Settings: []kit.Setting{
		kit.InGame(kit.Setting{Name: "Tide", Unit: "m", Max: 1, Step: 0.1}, func(g *harborGame) *float32 { return &g.Range }),
		kit.InGame(kit.Setting{Name: "Current", Unit: "m/s", Max: 4, Step: 0.1}, func(g *harborGame) *float32 { return &g.Current }),
		kit.Bound(kit.Setting{Name: "Wind", Unit: "m/s", Max: 25, Step: 0.5},
			func(w *physics3d.World) float32 { return 0 - w.Wind().Velocity.Z },
			func(w *physics3d.World, speed float32) { w.SetWind(harborWind(speed)) }),
	},
	NudgeGame: fault.ChangeGame(func(g *harborGame) { g.Dropped++ }),
	Form: &kit3d.Form{
		View: harborView,
		Def: physics3d.WorldDef{
			Gravity:  geom3d.Vec{Y: -10},
			Capacity: physics3d.Capacity{Bodies: 64, Shapes: 160, Joints: 16, GameBytes: 256},
		},
		Build:   buildHarbor,
		NewRule: harborRule,
		Pilot:   harborPilot,
		Hero: func(w *physics3d.World) physics3d.BodyID {
			game, _ := kit.GameIn[harborGame](w)
			return game.Tug
		},
		StatusLine: kit.StatusOf(func(g harborGame, w *physics3d.World) string {
			return fmt.Sprintf("Tide %+.1f m  ·  Wind %.0f m/s  ·  Tug %.1f m/s",
				w.Volume(g.Waters[0]).Surface(), w.WindAt(geom3d.Pos{}).Len(), w.Body(g.Tug).Velocity().Len())
		}),
		Toys: kit.Toys{Size: 1.1, Density: 450},
	},

	ScreenshotStep: 240,
}

var harborView = kit3d.View{Bounds: kit3d.Bounds(-basinHalfLength-0.5, -2, -basinHalfWidth, basinHalfLength+0.5, 3, basinHalfWidth), Yaw: 0.2, Pitch: 0.5}

// The basin is about the origin, and its mean level is y = 0. All are in meters.
const (
	basinHalfLength = 20 // along x
	basinHalfWidth  = 13
	basinDepth      = 4
	lagoonHalfSide  = 5 // of the still water about the lighthouse
	quayHeight      = 1.6
)

// harborWaters is the volumes: four that each flow into the next, and the lagoon within them.
var harborWaters = [...]struct {
	x0, z0, x1, z1 float32
	way            geom3d.Vec
}{
	{-basinHalfLength, lagoonHalfSide, 2 * lagoonHalfSide, basinHalfWidth, vec(1, 0, 0.05)},
	{2 * lagoonHalfSide, -lagoonHalfSide, basinHalfLength, basinHalfWidth, vec(0.05, 0, -1)},
	{-2 * lagoonHalfSide, -basinHalfWidth, basinHalfLength, -lagoonHalfSide, vec(-1, 0, 0.05)},
	{-basinHalfLength, -basinHalfWidth, -2 * lagoonHalfSide, lagoonHalfSide, vec(-0.05, 0, 1)},
	{-2 * lagoonHalfSide, -lagoonHalfSide, 2 * lagoonHalfSide, lagoonHalfSide, vec(0, 0, 0)},
}

// harborWind blows onto the quay.
func harborWind(speed float32) physics3d.Wind {
	return physics3d.Wind{Velocity: vec(0, 0, 0-speed), Drag: 8, Gust: 0.8, GustHertz: 0.2}
}

// harborGame is the game block. A new crate replaces the oldest.
type harborGame struct {
	Waters  [len(harborWaters)]physics3d.VolumeID
	Tug     physics3d.BodyID
	Cargo   [8]physics3d.BodyID
	Dropped uint32
	Phase   float32 // rad
	Range   float32 // m from the mean level to high water
	Current float32 // m/s
}

func buildHarbor(b *kit3d.Builder) {
	game := harborGame{Range: 0.5, Current: 1.5}
	for i, water := range harborWaters {
		id, err := b.World.CreateVolume(physics3d.VolumeDef{
			Bounds:  kit3d.Bounds(water.x0, -basinDepth, water.z0, water.x1, quayHeight, water.z1),
			Density: physics.Some(1000), LinearDrag: physics.Some(1200), Flow: water.way.Scale(game.Current),
		})
		b.Check(err)
		b.World.Volume(id).SetSurface(0)
		game.Waters[i] = id
	}
	b.World.SetWind(harborWind(6))

	land := buildBasin(b)
	buildLighthouse(b)
	buildJetty(b, land)
	game.Tug = buildTug(b, afloat(-6, 9, 0))
	buildSloop(b, afloat(4, 7.5, 0), role.Hue(6))
	buildSloop(b, afloat(-2, -7.5, math.Pi), role.Hue(3))
	moor(b, land, buildSloop(b, afloat(17, -11, math.Pi), role.Hue(10)), vec(-1.9, 0, 0), 5.8)
	moor(b, land, buildBuoy(b, afloat(17, 10.5, 0), role.Hue(7)), vec(0, -1.2, 0), 3.7)
	moor(b, land, buildBuoy(b, afloat(-17.5, -9.5, 0), role.Hue(3)), vec(0, -1.2, 0), 3.7)
	buildBarge(b, afloat(-12.5, -1, -math.Pi/2))
	buildFlotsam(b)
	b.Check(kit.SetGame(b.World, game))
}

func harborRule(w *physics3d.World) (kit.Rule, error) {
	const period = 30 // s
	block, err := physics3d.GameOf[harborGame](w)
	return func(in kit.Input, dt float32) error {
		game := block.Get()
		game.Phase += float32(2 * math.Pi / period * dt)
		if game.Phase > math.Pi {
			game.Phase -= 2 * math.Pi
		}
		for i, id := range game.Waters {
			w.Volume(id).SetSurface(float64(float32(game.Range * geom.Sin(game.Phase))))
			w.Volume(id).SetFlow(harborWaters[i].way.Scale(game.Current))
		}
		driveTug(w, &game, in.Held)
		b := kit3d.Builder{World: w}
		if in.Pressed.Has(kit.Fire) {
			dropCrate(&b, &game, in.Ray)
		}
		block.Set(game)
		return b.Err
	}, err
}

// driveTug pushes the tug at its propeller, while that is under water. A keel resists its sliding sideways.
// Thrusters turn it on the spot, so that it gets off a wall.
func driveTug(w *physics3d.World, game *harborGame, held kit.Buttons) {
	const (
		thrust    = 6   // m/s²
		keel      = 2.5 // 1/s
		turnRate  = 1.2 // rad/s
		stalled   = 0.7 // rad/s by which a turn is too slow, when the thrusters take all the power
		thrusters = 20  // N·m for each kg, and for each rad/s that the turn is too slow
	)
	tug := w.Body(game.Tug)
	propeller := tug.Pose().ToWorld(vec(-1.9, -0.3, 0))
	helm := -held.Steer()
	shortfall := float32(turnRate*helm) - tug.Spin().Y
	// The thrusters have first call on the engine, or the propeller would wedge the bow in a corner.
	throttle := held.Ahead() * geom.Clamp(1-float32(helm*shortfall)/stalled, 0, 1)
	for _, id := range game.Waters {
		if water := w.Volume(id); water.Contains(propeller) {
			tug.ApplyForceAt(tug.Rotation().Apply(vec(thrust*throttle*tug.Mass(), 0, 0)), propeller)
			if helm != 0 {
				tug.ApplyTorque(vec(0, thrusters*shortfall*tug.Mass(), 0))
			}
			beam := tug.Rotation().Apply(kit3d.AxisZ)
			leeway := tug.Velocity().Sub(water.Flow()).Dot(beam)
			tug.ApplyForce(beam.Scale(-keel * leeway * tug.Mass()))
			return
		}
	}
}

func dropCrate(b *kit3d.Builder, game *harborGame, ray kit.Ray) {
	target, aimed := harborView.Target(b.World, ray)
	if !aimed {
		return
	}
	// The pointer passes through water, so the crate is aimed at where it entered.
	if fall := ray.Origin.Sub(target); target.Y < 0 && ray.Origin.Y > 0 {
		target = target.Add(fall.Scale(-float32(target.Y) / fall.Y))
	}
	slot := &game.Cargo[game.Dropped%uint32(len(game.Cargo))]
	b.Destroy(*slot)
	density := calc.Lerp(150, 1100, calc.Random(0, uint64(game.Dropped)))
	def := physics3d.BodyDef{Type: physics3d.Dynamic, Position: target.Add(vec(0, 5, 0)), Spin: vec(1, 0.5, 2)}
	*slot = b.Body(def, madeOf(role.Crate, density), harborCrate)
	game.Dropped++
}

// harborPilot takes the tug round the lighthouse with the current, and drops a crate every five seconds.
func harborPilot(w *physics3d.World, seed uint64) (in kit.Input) {
	const period, drop = 300, 200
	step := w.StepCount() + 1
	if step%period == drop {
		in = harborView.Press(kit.Fire, kit3d.RandomIn(kit3d.Bounds(-9, 0, 6, 9, 0, 10), seed, step/period))
	}
	game, _ := kit.GameIn[harborGame](w)
	tug := w.Body(game.Tug)
	// It makes for a point that is a little farther round an ellipse.
	radii := vec(13.5, 0, 9)
	at := tug.Position().Vec()
	ahead := geom3d.AxisAngle(kit3d.AxisY, 0.7).Apply(vec(at.X/radii.X, 0, at.Z/radii.Z).Unit()).Mul(radii)
	bearing := tug.Rotation().Undo(ahead.Sub(at)).Unit()
	switch {
	case bearing.Z < -0.1:
		in.Held |= kit.Left
	case bearing.Z > 0.1 || bearing.X < 0:
		in.Held |= kit.Right
	}
	if bearing.X > 0.6 {
		in.Held |= kit.Away
	}
	return in
}
