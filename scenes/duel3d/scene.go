// Package duel3d is the scene "netplay3d": a ball game for two, whose [Rules] also run in a
// rollback session.
package duel3d

import (
	"fmt"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/render/render3d"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// Scene is a ball game for two. As a scene it has one world, and a bot for the second
// player; package versus plays it in a rollback session.
var Scene = kit.Scene{
	Name:  "netplay3d",
	About: "Two peers play football over a bad link. Each guesses the other's keys, and rolls back when it was wrong.",
	Keys: []kit.Key{
		{Keys: "Arrows or W A S D", Does: "run"},
		{Keys: "Space", Does: "jump"},
	},
	Buttons:   kit.Left | kit.Right | kit.Away | kit.Down | kit.Hop,
	Settings:  []kit.Setting{kit3d.GravitySetting},
	NudgeGame: fault.ChangeGame(func(g *game) { g.Score[0]++ }),
	Inputs:    func(seed, step uint64) kit.Input { return kit.Input{Held: script(seed, int(step), 0)} },
	Versus: &kit.Versus{
		Attach: func(w physics.AnyWorld) (kit.Game, error) { return Attach(w.(*physics3d.World)) },
		Script: script,
	},
	Form: &kit3d.Form{
		View: kit3d.View{Bounds: kit3d.Bounds(-pitchHalf, 0, -pitchHalfWidth, pitchHalf, 3, pitchHalfWidth), Pitch: 0.7},
		Def: physics3d.WorldDef{
			Gravity:  geom3d.Vec{Y: -20},
			Capacity: physics3d.Capacity{Bodies: 16, Shapes: 64, Joints: 4, Particles: bannerColumns * bannerRows, SoftBodies: 1, Anchors: 1, GameBytes: 64},
		},
		Build: buildPitch,
		NewRule: func(w *physics3d.World) (kit.Rule, error) {
			r, err := Attach(w)
			return func(in kit.Input, _ float32) error {
				r.Play(&rollback.Frame[kit.Buttons]{Inputs: []kit.Buttons{in.Held, r.Bot(1)}})
				return nil
			}, err
		},
		StatusLine: kit.StatusOf(func(g game, _ *physics3d.World) string { return fmt.Sprintf("%d : %d", g.Score[0], g.Score[1]) }),
		Foreground: drawMarkings,
		Toys:       kit.Toys{Size: 0.8, Density: 0.5},
	},

	ScreenshotStep: 100,
}

// The pitch is long along x, and each goal is a recess in an end wall. These are in meters.
const (
	pitchHalf, pitchHalfWidth, cageHeight = 10, 5.5, 5
	goalLine, goalHalfWidth, goalHeight   = 8.5, 2.2, 2.4
	ballRadius                            = 0.55
)

var kickOff = geom3d.Pos{Y: 3}

// teams are the roles that color each player and its goal.
var teams = [2]uint64{role.Player, role.Goal}

// game is the game block. Player 0 defends the goal at −x.
type game struct {
	Score   [2]uint32
	Players [2]physics3d.BodyID
	Ball    physics3d.BodyID
}

// slab returns the box that has two corners.
func slab(a, b geom3d.Vec) geom3d.Cuboid {
	half := b.Sub(a).Scale(0.5)
	return geom3d.Box(geom.Abs(half.X), geom.Abs(half.Y), geom.Abs(half.Z)).At(a.Add(half), geom3d.NoRot())
}

func buildPitch(b *kit3d.Builder) {
	vec := kit3d.Vec
	b.Static(geom3d.Pos{Y: -1.3}, 0, geom3d.Box(100, 1, 100))
	pitch := b.Static(geom3d.Pos{}, role.Grass, slab(vec(-pitchHalf-0.3, -0.3, -pitchHalfWidth-0.3), vec(pitchHalf+0.3, 0, pitchHalfWidth+0.3)))
	buildCage(b, pitch)
	var g game
	for player, side := range []float32{-1, 1} {
		buildGoal(b, pitch, side, teams[player])
		g.Players[player] = b.Body(
			physics3d.BodyDef{
				Type: physics3d.Dynamic, Position: kit3d.Pos(side*4.5, 0.9, 0), FixedRotation: true, NoSleep: true, UserData: role.Protected,
			},
			physics3d.ShapeDef{Friction: physics.Some(0), UserData: teams[player]},
			geom3d.Capsule{A: geom3d.Vec{Y: -0.3}, B: geom3d.Vec{Y: 0.3}, Radius: 0.6})

		// A turnstile by each side keeps the ball moving, and gives the joints' hash something to hold.
		hub := vec(0, 0.5, side*(pitchHalfWidth-1.3))
		turnstile := b.Body(physics3d.BodyDef{Type: physics3d.Dynamic, Position: geom3d.Pos{}.Add(hub), UserData: role.Protected},
			physics3d.ShapeDef{UserData: role.Toy}, geom3d.Box(1.1, 0.3, 0.1), b.Cylinder(0.25, 0.45, 12))
		b.Joint(physics3d.RevoluteDef{A: pitch, B: turnstile, AnchorA: hub, Axis: kit3d.AxisY, Motor: true, MotorSpeed: 2, MaxTorque: 20})
	}
	g.Ball = b.Body(
		physics3d.BodyDef{
			Type: physics3d.Dynamic, Position: kickOff, Velocity: serve(0), LinearDamping: 0.3, AngularDamping: 0.3,
			GravityScale: physics.Some(0.6), NoSleep: true, UserData: role.Protected,
		},
		physics3d.ShapeDef{Density: physics.Some(0.2), Restitution: 0.7, UserData: role.Chalk}, geom3d.Sphere{Radius: ballRadius})
	// A puddle on the center spot slows the ball, and gives the volumes' hash something to hold.
	_, err := b.World.CreateVolume(physics3d.VolumeDef{Bounds: kit3d.Bounds(-1.2, 0, -1.2, 1.2, 0.05, 1.2)})
	b.Check(err)
	buildCart(b)
	hangBanner(b)
	b.Check(kit.SetGame(b.World, g))
}

// buildCart parks the groundsman's cart beside the pitch, so that there is a vehicle to plant a fault in.
func buildCart(b *kit3d.Builder) {
	def := physics3d.VehicleDef{Body: b.Body(
		physics3d.BodyDef{Type: physics3d.Dynamic, Position: kit3d.Pos(3, 0.2, -pitchHalfWidth-1.5), NoSleep: true, UserData: role.Protected},
		physics3d.ShapeDef{UserData: role.Wood}, geom3d.Box(0.8, 0.2, 0.4))}
	for _, at := range calc.Points(0.5, 0.5, 0.5, -0.5, -0.5, 0.5, -0.5, -0.5) {
		def.Wheels = append(def.Wheels, physics3d.WheelSettings{Position: kit3d.Vec(at.X, -0.25, at.Y), Radius: 0.25})
	}
	_, err := b.World.CreateVehicle(def)
	b.Check(err)
}

const bannerColumns, bannerRows = 7, 3

// hangBanner swings one behind the far side, which gives the particles' hash something to hold.
func hangBanner(b *kit3d.Builder) {
	vec := kit3d.Vec
	post := func(x float32) geom3d.Shape { return geom3d.Capsule{A: vec(x, 0, 0), B: vec(x, 2.2, 0), Radius: 0.05} }
	foot := kit3d.Pos(-2, 0, -pitchHalfWidth-1.5)
	b.Static(foot, role.Steel, post(-1.5), post(1.5))
	b.SoftBody(b.SoftMesh(geom3d.NewCloth(vec(-1.45, 2.1, 0), vec(2.9, 0, 0), vec(0, -0.7, 0.5), bannerColumns, bannerRows)),
		physics3d.SoftBodyDef{
			Position: foot, Velocity: vec(0, 0, -1), Pins: []int{0, bannerColumns - 1}, Damping: physics.Some(0), UserData: role.Chalk,
		})
}

// serve returns the ball's velocity at a kick-off, which is towards a player.
func serve(player int) geom3d.Vec { return kit3d.Vec(1.5, 0, 0.4).Scale(float32(2*player - 1)) }

// buildCage adds walls and a roof that are not drawn, and low boards that show where the walls are.
// The end walls slant towards the goals, so that there is no square corner to trap the ball.
func buildCage(b *kit3d.Builder, pitch physics3d.BodyID) {
	const cornerX = goalLine - 2
	vec := kit3d.Vec
	glass := physics3d.ShapeDef{Filter: kit3d.Glass, UserData: role.Hidden}
	// A wall stands to the left of the way from one point to the other, as seen from above.
	wall := func(from, to geom3d.Vec) {
		along := to.Sub(from)
		turn := geom3d.AxisAngle(kit3d.AxisY, geom.Atan2(-along.Z, along.X))
		box := func(halfHeight, halfThickness float32) geom3d.Cuboid {
			center := from.Lerp(to, 0.5).Add(turn.Apply(vec(0, halfHeight, -halfThickness)))
			return geom3d.Box(along.Len()/2, halfHeight, halfThickness).At(center, turn)
		}
		b.Shapes(pitch, physics3d.ShapeDef{UserData: role.Stone}, box(0.25, 0.12))
		b.Shapes(pitch, glass, box(cageHeight/2.0, 0.4))
	}
	half := []geom3d.Vec{
		vec(-cornerX, 0, -pitchHalfWidth), vec(cornerX, 0, -pitchHalfWidth), vec(goalLine, 0, -goalHalfWidth),
		vec(pitchHalf, 0, -goalHalfWidth), vec(pitchHalf, 0, goalHalfWidth), vec(goalLine, 0, goalHalfWidth), vec(cornerX, 0, pitchHalfWidth),
	}
	for _, side := range []float32{-1, 1} {
		for i := 1; i < len(half); i++ {
			wall(half[i-1].Scale(side), half[i].Scale(side))
		}
		b.Shapes(pitch, glass, slab(vec(side*goalLine, goalHeight, -goalHalfWidth), vec(side*pitchHalf, cageHeight, goalHalfWidth)))
	}
	b.Shapes(pitch, glass, slab(vec(-pitchHalf, cageHeight, -pitchHalfWidth), vec(pitchHalf, cageHeight+1, pitchHalfWidth)))
}

// buildGoal adds the posts and the crossbar at one end.
func buildGoal(b *kit3d.Builder, pitch physics3d.BodyID, side float32, team uint64) {
	corner := func(y, z float32) geom3d.Vec { return kit3d.Vec(side*goalLine, y, z) }
	bar := func(from, to geom3d.Vec) geom3d.Shape { return geom3d.Capsule{A: from, B: to, Radius: 0.12} }
	left, right := corner(goalHeight, -goalHalfWidth), corner(goalHeight, goalHalfWidth)
	b.Shapes(pitch, physics3d.ShapeDef{UserData: team},
		bar(corner(0, -goalHalfWidth), left), bar(left, right), bar(right, corner(0, goalHalfWidth)))
}

// drawMarkings draws the lines on the grass, and the nets.
func drawMarkings(l *render3d.List, _ *physics3d.World) {
	const lift, circleRadius, segments, meshes = 0.02, 1.8, 48, 10
	chalk := render3d.Paint{Edge: art.Faded(art.White, 0.8), Width: 2}
	net := render3d.Paint{Edge: art.Faded(art.White, 0.45), Width: 1}
	l.Line(kit3d.Pos(0, lift, -pitchHalfWidth), kit3d.Pos(0, lift, pitchHalfWidth), chalk)
	onCircle := func(i int) geom3d.Pos {
		turn := geom3d.AxisAngle(kit3d.AxisY, 2*math.Pi*float32(i)/segments)
		return geom3d.Pos{}.Add(turn.Apply(kit3d.Vec(circleRadius, lift, 0)))
	}
	for i := range segments {
		l.Line(onCircle(i), onCircle(i+1), chalk)
	}
	for _, side := range []float32{-1, 1} {
		front, back := side*goalLine, side*pitchHalf
		l.Line(kit3d.Pos(front, lift, -goalHalfWidth), kit3d.Pos(front, lift, goalHalfWidth), chalk)
		for i := range meshes + 1 {
			share := float32(i) / meshes
			z := calc.Lerp(-goalHalfWidth, goalHalfWidth, share)
			y := share * goalHeight
			l.Line(kit3d.Pos(front, goalHeight, z), kit3d.Pos(back, goalHeight, z), net)
			l.Line(kit3d.Pos(back, goalHeight, z), kit3d.Pos(back, 0, z), net)
			l.Line(kit3d.Pos(back, y, -goalHalfWidth), kit3d.Pos(back, y, goalHalfWidth), net)
		}
	}
}
