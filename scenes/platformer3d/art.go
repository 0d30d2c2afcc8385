package platformer3d

import (
	"image/color"
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render/draw3d"
	"github.com/retrace/retrace/render/render3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// Drawing only reads. Animations follow from the game's clock.

var (
	gold  = color.NRGBA{255, 208, 72, 255}
	white = color.NRGBA{250, 250, 255, 255}
	navy  = color.NRGBA{36, 42, 72, 255}
	mint  = color.NRGBA{104, 226, 186, 255}
)

// These shapes are in range, so making them cannot fail.
var (
	coinShape, _  = geom3d.NewCylinder(0.3, 0.04, 14)
	blobShape, _  = geom3d.NewCylinder(0.34, 0.01, 16)
	clothShape, _ = geom3d.NewHull([]geom3d.Vec{{Z: -0.02}, {Z: 0.02}, {Y: -0.7, Z: -0.02}, {Y: -0.7, Z: 0.02}, {X: 1.1, Y: -0.35}})
)

func tint(userData uint64) (color.NRGBA, bool) {
	switch userData {
	case role.Coin, role.Checkpoint, role.Goal: // Their sensors are dressed instead.
		return color.NRGBA{}, true
	case role.Turf:
		return color.NRGBA{70, 140, 92, 255}, true
	case role.Lift:
		return color.NRGBA{188, 148, 250, 255}, true
	case role.Ledge:
		return color.NRGBA{96, 200, 208, 255}, true
	case role.Belt:
		return color.NRGBA{62, 68, 92, 255}, true
	case role.Spikes:
		return color.NRGBA{244, 96, 88, 255}, true
	}
	return role.Tint(userData)
}

// painter adds the level's art to a list.
type painter struct {
	*render3d.List
	game game
}

func (p painter) fill(shape geom3d.Shape, pose geom3d.Pose, ink color.NRGBA) {
	p.Shape(shape, pose, render3d.Paint{Fill: ink}, 0)
}

func turned(place geom3d.Pos, angle float32) geom3d.Pose {
	return geom3d.Pose{Position: place, Rotation: geom3d.AxisAngle(kit3d.AxisY, angle)}
}

func dress(l *render3d.List, w *physics3d.World, blend draw3d.Blend) {
	g, ok := kit.GameIn[game](w)
	if !ok {
		return
	}
	p := painter{List: l, game: g}
	for id := range w.Shapes() {
		shape := w.Shape(id)
		place := w.Body(shape.Body()).Position()
		switch shape.UserData() {
		case role.Coin:
			onEdge := coinShape.At(geom3d.Vec{}, geom3d.AxisAngle(kit3d.AxisX, math.Pi/2))
			p.fill(onEdge, turned(place, calc.Phase(p.game.Clock, 2.5)+float32(0.4*place.Z)), gold)
		case role.Checkpoint:
			p.flag(geom3d.Pos{X: -5.3, Y: place.Y, Z: place.Z}, 2, place.Z >= g.Respawn.Z)
		case role.Goal:
			p.flag(place, 3.4, g.Finish > 0)
			p.confetti(place)
		case role.Belt:
			p.slats(shape.Bounds(), shape.ConveyorVelocity().Z)
		}
	}
	p.hero(w, blend)
	p.burst(g.LastCoin, gold)
	p.burst(g.LastSplash, white)
}

// hero gives the character's capsule a face, a cap and feet, and marks the ground under it, so that a jump can be judged.
func (p painter) hero(w *physics3d.World, blend draw3d.Blend) {
	hero := p.game.hero(w)
	if !hero.Enabled() {
		return
	}
	facing := p.game.Hero.Facing
	pose := turned(blend.Pose(w, hero.Body()).Position, geom.Atan2(facing.X, facing.Z))
	stride := float32(0.3 * min(hero.Velocity().Len()/6, 1) * geom.Sin(calc.Phase(p.game.Clock, 0.32)))
	if !hero.Grounded() {
		stride = 0.22
	}
	for _, side := range []float32{-1, 1} {
		p.fill(geom3d.Sphere{Center: vec(0.14*side, 0.9, 0.31), Radius: 0.1}, pose, white)
		p.fill(geom3d.Sphere{Center: vec(0.15*side, 0.9, 0.38), Radius: 0.05}, pose, navy)
		heel := vec(0.19*side, 0.11, stride*side)
		p.fill(geom3d.Capsule{A: heel, B: heel.Add(vec(0, 0, 0.14)), Radius: 0.12}, pose, white)
		p.fill(geom3d.Sphere{Center: vec(0.45*side, 0.55, -stride*side), Radius: 0.1}, pose, white)
	}
	p.fill(geom3d.Sphere{Center: vec(0, 1.09, -0.02), Radius: 0.32}, pose, navy)
	p.fill(geom3d.Box(0.2, 0.02, 0.16).At(vec(0, 1.1, 0.36), geom3d.NoRot()), pose, navy)

	below, found := w.CastRay(pose.Position.Add(vec(0, -0.05, 0)), vec(0, -12, 0), physics3d.Filter{})
	if found && !hero.Grounded() && below.Body != hero.Body() {
		onGround := geom3d.Pose{Position: below.Point.Add(below.Normal.Scale(0.03)), Rotation: geom3d.RotationBetween(kit3d.AxisY, below.Normal)}
		p.fill(blobShape, onGround, art.Faded(navy, 0.45))
	}
}

// flag draws a pole with a pennant, which changes color once the hero has come so far.
func (p painter) flag(foot geom3d.Pos, height float32, reached bool) {
	ink := white
	if reached {
		ink = mint
	}
	top := vec(0, height, 0)
	p.fill(geom3d.Capsule{B: top, Radius: 0.05}, kit3d.Upright(foot), white)
	p.fill(geom3d.Sphere{Center: top, Radius: 0.11}, kit3d.Upright(foot), gold)
	p.fill(clothShape, turned(foot.Add(vec(0, height-0.15, 0)), 0.3*geom.Sin(calc.Phase(p.game.Clock, 1.7))), ink)
}

// slats draws bars that run along a belt at its speed along z.
func (p painter) slats(belt geom3d.Bounds, speed float32) {
	const spacing = 0.75 // m
	half := belt.Max.Sub(belt.Min).Scale(0.5)
	first := belt.Min.Z + math.Mod(p.game.Clock*float64(speed), spacing)
	for z := first; z < belt.Max.Z; z += spacing {
		middle := geom3d.Pos{X: belt.Min.X + float64(half.X), Y: belt.Max.Y, Z: z}
		p.fill(geom3d.Box(half.X-0.1, 0.01, 0.04), kit3d.Upright(middle), gold)
	}
}

// burst draws a ring of drops that fly out from where something has just happened.
func (p painter) burst(m moment, ink color.NRGBA) {
	const lasts, drops = 0.45, 10 // s, and how many
	age := float32(p.game.Clock - m.Clock)
	if m.Clock == 0 || age >= lasts {
		return
	}
	for i := range drops {
		drop := geom3d.Sphere{Center: vec(float32(2.4*age)+0.2, age*(5-float32(10*age)), 0), Radius: 0.11 * (1 - age/lasts)}
		p.fill(drop, turned(m.At, 2*math.Pi*float32(i)/drops), ink)
	}
}

// confetti rains about the goal once that has been reached.
func (p painter) confetti(goal geom3d.Pos) {
	const pieces, lasts = 48, 1.6 // and s for each flight
	if p.game.Finish == 0 {
		return
	}
	for i := range uint64(pieces) {
		since := p.game.Clock - p.game.Finish - float64(lasts*calc.Random(1, i))
		if since < 0 {
			continue
		}
		age := float32(math.Mod(since, lasts))
		out := vec(age*calc.Lerp(0.6, 2.6, calc.Random(2, i)), 3.4+float32(age*(3.5-float32(3.5*age))), 0)
		piece := geom3d.Box(0.09, 0.01, 0.06).At(out, geom3d.AxisAngle(vec(1, 0, 1), 9*age))
		p.fill(piece, turned(goal, 2*math.Pi*calc.Random(3, i)), role.HueColors[i%role.HueCount])
	}
}
