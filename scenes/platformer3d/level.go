package platformer3d

import (
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// The level is a row of islands that leads away from the camera, along −z. All lengths are in meters.
const (
	terraceHeight = 2
	poolSurface   = 1.55
	summitHeight  = 8
	bedrock       = -3 // where the islands end below

	crateDensity = 40 // kg/m³
	waterDensity = 100
)

// spring is the user data of a shape that throws the hero up.
const spring = role.Zone

var vec, at = kit3d.Vec, kit3d.Pos

// level builds the level, and fills in the game block.
type level struct {
	*kit3d.Builder
	game   game
	land   physics3d.BodyID
	crates int
}

func buildLevel(b *kit3d.Builder) {
	start := at(0, 0.05, 2)
	l := level{Builder: b}
	l.game.Camera = b.Camera(start.Add(cameraLead), 0)
	l.game.Hero = newRunner(b, start)
	l.game.Respawn = start
	l.land = b.Static(geom3d.Pos{}, 0)
	l.meadow()
	l.terrace()
	l.chasm()
	l.pool()
	l.yard()
	l.summit()
	b.Check(kit.SetGame(b.World, l.game))
}

// between returns the box between two corners.
func between(low, high geom3d.Vec) geom3d.Cuboid {
	return geom3d.Cuboid{HalfSize: high.Sub(low).Scale(0.5), Center: low.Lerp(high, 0.5)}
}

func (l *level) add(what uint64, shapes ...geom3d.Shape) {
	l.Shapes(l.land, physics3d.ShapeDef{UserData: what}, shapes...)
}

// island adds a block of soil under a layer of something, from x0 to x1 and from z0 on to z1.
func (l *level) island(x0, x1, z0, z1, top float32, layer uint64) {
	const thickness = 0.3
	l.add(layer, between(vec(x0, top-thickness, z1), vec(x1, top, z0)))
	l.add(role.Clay, between(vec(x0, bedrock, z1), vec(x1, top-thickness, z0)))
}

// ramp adds a wedge from x0 to x1 that rises from one height at z0 to another at z1.
func (l *level) ramp(x0, x1, z0, z1, bottom, top float32) {
	l.add(role.Stone, l.Hull(vec(x0, bottom, z0), vec(x1, bottom, z0), vec(x0, bottom, z1), vec(x1, bottom, z1), vec(x0, top, z1), vec(x1, top, z1)))
}

func (l *level) pillar(foot geom3d.Vec, radius, height float32, what uint64) {
	half := float32(0.5 * height)
	l.add(what, l.Cylinder(radius, half, 16).At(foot.Add(vec(0, half, 0)), geom3d.NoRot()))
}

func (l *level) tree(foot geom3d.Vec) {
	l.pillar(foot, 0.2, 1.8, role.Wood)
	l.add(role.Turf, geom3d.Sphere{Center: foot.Add(vec(0, 2.4, 0)), Radius: 1}, geom3d.Sphere{Center: foot.Add(vec(0.5, 3, 0.2)), Radius: 0.65})
}

func (l *level) sensor(place geom3d.Pos, what uint64, shape geom3d.Shape) {
	l.Body(physics3d.BodyDef{Position: place}, physics3d.ShapeDef{Sensor: true, UserData: what}, shape)
}

// coins adds a row of coins.
func (l *level) coins(count int, first geom3d.Pos, step geom3d.Vec) {
	for i := range count {
		l.sensor(first.Add(step.Scale(float32(i))), role.Coin, geom3d.Sphere{Radius: 0.45})
		l.game.CoinCount++
	}
}

// checkpoint adds a place to come back to, which counts for all the width of the level.
func (l *level) checkpoint(foot geom3d.Pos) {
	l.sensor(foot, role.Checkpoint, between(vec(-12, 0, -0.2), vec(12, 6, 0.2)))
}

func (l *level) crate(home geom3d.Pos, what uint64, shape geom3d.Shape) {
	def := physics3d.ShapeDef{Density: physics.Some(crateDensity), UserData: what}
	l.game.Crates[l.crates] = crate{l.Body(physics3d.BodyDef{Type: physics3d.Dynamic, Position: home}, def, shape), home}
	l.crates++
}

func (l *level) lift(which int, top geom3d.Pos, travel geom3d.Vec, period float32) {
	def := physics3d.BodyDef{Type: physics3d.Kinematic, Position: top}
	body := l.Body(def, physics3d.ShapeDef{UserData: role.Lift}, between(vec(-1.5, -0.35, -1.4), vec(1.5, 0, 1.4)))
	l.game.Lifts[which] = lift{Body: body, From: top, Travel: travel, Period: period}
}

// spinner adds a kinematic body that turns about y for good.
func (l *level) spinner(place geom3d.Pos, spin float32, what uint64, shape geom3d.Shape) {
	l.Body(physics3d.BodyDef{Type: physics3d.Kinematic, Position: place, Spin: vec(0, spin, 0)}, physics3d.ShapeDef{UserData: what}, shape)
}

// meadowHeight is the height of the meadow's hills, which are level with its edges.
func meadowHeight(x, z float32) float32 {
	hill := func(middleX, middleZ, radius, height float32) float32 {
		distance := min(vec(x-middleX, 0, z-middleZ).Len()/radius, 1)
		return float32(0.5 * height * (1 + geom.Cos(float32(math.Pi*distance))))
	}
	return hill(-0.5, -6, 5, 1.3) + hill(4, -1, 3, 0.6) + hill(4, -10.5, 3, 0.8)
}

// meadow is a height field, from z = 5 to −14.
func (l *level) meadow() {
	const cell, columns, rows = 0.5, 29, 39
	var heights []float32
	for i := range columns * rows {
		heights = append(heights, meadowHeight(float32(float32(i%columns)*cell)-7, float32(float32(i/columns)*cell)-14))
	}
	field, err := geom3d.NewHeightField(heights, columns, cell)
	l.Check(err)
	l.add(role.Grass, field.At(vec(-7, 0, -14), geom3d.NoRot()))
	l.island(-7, 7, 5, -14, -0.02, role.Grass)
	for _, foot := range []geom3d.Vec{vec(-5.5, 0, 0), vec(-5.8, 0, -10.5), vec(5.8, 0, -5.5)} {
		l.tree(foot)
	}
	for _, z := range []float32{-2, -4, -6, -8, -10} {
		l.coins(1, at(0, meadowHeight(0, z)+0.8, z), geom3d.Vec{})
	}
	l.coins(1, at(4, 3.2, -10.5), geom3d.Vec{})
}

// terrace has stairs and a slope that lead up to it, and crates to push under a high coin. It ends at z = −30.
func (l *level) terrace() {
	const stairs, rise, run = 8, 0.25, 0.5
	l.island(-7, 7, -14, -20, 0, role.Grass)
	for i := range stairs {
		front := -16 - float32(run*float32(i))
		l.add(role.Chalk, between(vec(-4, 0, front-run), vec(-0.5, rise*float32(i+1), front)))
	}
	l.ramp(0.5, 4, -15, -20, 0, terraceHeight)
	l.coins(3, at(-2, 1.3, -16.8), vec(0, 0.7, -1.4))
	l.coins(3, at(2.2, 1.3, -16.2), vec(0, 0.65, -1.6))

	l.island(-7, 7, -20, -30, terraceHeight, role.Grass)
	l.checkpoint(at(0, terraceHeight, -21))
	for _, home := range []geom3d.Pos{at(1.5, 2.5, -24), at(2.6, 2.5, -24), at(2.05, 3.5, -24), at(-2, 2.5, -23.5)} {
		l.crate(home, role.Crate, geom3d.Box(0.5, 0.5, 0.5))
	}
	l.pillar(vec(5.2, terraceHeight, -27.5), 1, 2.8, role.Stone)
	l.coins(2, at(5.2, 5.6, -27.5), vec(0, 1.3, 0))
	l.tree(vec(-5.7, terraceHeight, -28))
}

// chasm is crossed by a ferry, or by two turntables. It ends with an island at z = −44.
func (l *level) chasm() {
	l.lift(ferry, at(0, terraceHeight, -31.6), vec(0, 0, -5.8), 6)
	l.coins(2, at(0, 2.9, -33.5), vec(0, 0, -2))
	for i, place := range []geom3d.Pos{at(5.3, 1.8, -32.7), at(4.6, 1.8, -36.6)} {
		l.spinner(place, float32(3*i)-1.5, role.Hue(3*i), l.Cylinder(1.4, 0.2, 8))
		l.coins(1, place.Add(vec(0, 1.1, 0)), geom3d.Vec{})
	}
	l.island(-6, 6, -39, -44, terraceHeight, role.Grass)
	l.checkpoint(at(0, terraceHeight, -40.5))
}

// pool has rafts to hop over, and coins to dive for. A slope leads out of it, at z = −56.
func (l *level) pool() {
	const floor = -1.5
	l.island(-5, 5, -44, -56, floor, role.Chalk)
	l.island(-6, -5, -44, -56, terraceHeight, role.Stone)
	l.island(5, 6, -44, -56, terraceHeight, role.Stone)
	l.ramp(1.5, 5, -50, -56, floor, terraceHeight)
	id, err := l.World.CreateVolume(physics3d.VolumeDef{
		Bounds: kit3d.Bounds(-5, floor, -56, 5, poolSurface, -44), Density: physics.Some(waterDensity), LinearDrag: physics.Some(500),
	})
	l.Check(err)
	l.game.Pool = id
	for _, home := range []geom3d.Pos{at(-2.5, 1.6, -46.5), at(-0.8, 1.6, -50), at(-3, 1.6, -53.3)} {
		l.crate(home, role.Plank, geom3d.Box(1.1, 0.25, 1.1))
		l.coins(1, home.Add(vec(0, 1.4, 0)), geom3d.Vec{})
	}
	l.crate(at(0.5, 1.6, -45.5), role.Hue(5), geom3d.Sphere{Radius: 0.45})
	l.coins(3, at(3.2, -0.6, -47), vec(-1.5, 0, -0.8))
}

// yard has a sweeper to jump over, a belt that runs the wrong way, and a spring. It ends at z = −70.
func (l *level) yard() {
	l.island(-6, 6, -56, -70, terraceHeight, role.Grass)
	l.checkpoint(at(3.5, terraceHeight, -57.2))
	l.pillar(vec(-1.5, terraceHeight, -61.5), 0.35, 1.1, role.Steel)
	l.spinner(at(-1.5, 2.6, -61.5), 1.6, role.Spikes, geom3d.Capsule{A: vec(-3, 0, 0), B: vec(3, 0, 0), Radius: 0.18})
	l.coins(2, at(-3.3, 3.4, -61.5), vec(3.6, 0, 0))
	belt := physics3d.ShapeDef{ConveyorVelocity: vec(0, 0, 3), UserData: role.Belt}
	l.Shapes(l.land, belt, between(vec(2.5, terraceHeight, -65), vec(4.5, 2.15, -59)))
	l.coins(3, at(3.5, 3, -60), vec(0, 0, -2))
	l.pillar(vec(0.3, terraceHeight, -68), 0.8, 0.25, spring)
	l.coins(2, at(0.3, 6, -68), vec(0, 2, 0))
}

// summit is reached by the elevator, by one-way ledges, or from the spring. It has the goal.
func (l *level) summit() {
	l.lift(elevator, at(3.5, terraceHeight, -71.5), vec(0, summitHeight-terraceHeight, 0), 6)
	for _, top := range []float32{3.5, 5, 6.5} {
		ledge := physics3d.ShapeDef{OneWay: true, UserData: role.Ledge}
		l.Shapes(l.land, ledge, between(vec(-5, top-0.15, -73), vec(-2, top, -70.2)))
		l.coins(1, at(-3.5, top+0.7, -71), geom3d.Vec{})
	}
	l.island(-6, 1.8, -70, -73, terraceHeight, role.Grass)
	l.island(-6, 6, -73, -81, summitHeight, role.Grass)
	l.tree(vec(-4.5, summitHeight, -79))
	l.tree(vec(4.8, summitHeight, -79.5))
	l.pillar(vec(0, summitHeight, -77.5), 1.4, 0.25, role.Chalk)
	l.sensor(at(0, summitHeight+0.25, -77.5), role.Goal, geom3d.Capsule{B: vec(0, 3, 0), Radius: 0.7})
}
