package scenes2d

import (
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

// Curtain shows cloth made of distance joints, in the wind.
var Curtain = kit.Scene{
	Name:  "curtain",
	About: "Cloth is knots and threads. Gusts travel through it, and it tears if you pull hard enough.",
	Settings: []kit.Setting{
		windSetting(kit.Setting{Name: "Wind", Unit: "m/s", Min: -15, Max: 15, Step: 0.5}, func(wind *physics.Wind) *float32 {
			return &wind.Velocity.X
		}),
		windSetting(kit.Setting{Name: "Gusts", Max: 1, Step: 0.05}, func(wind *physics.Wind) *float32 { return &wind.Gust }),
		kit2d.GravitySetting,
	},
	Inputs: kit2d.PressEvery(kit.Shoot, 480, calc.Bounds(-3, 4, 0, 8)),
	Form: &kit2d.Form{
		View: calc.Bounds(-9, -0.7, 11, 12.3),
		Def: physics.WorldDef{
			Gravity:  geom.Vec{Y: -10},
			Capacity: physics.Capacity{Bodies: knots + 8, Joints: 2*knots + 8},
			NoSleep:  true,
		},
		Build:      buildCurtain,
		Foreground: paintCloth,
	},

	ScreenshotStep: 200,
}

const (
	clothColumns, clothRows = 25, 18
	knots                   = clothColumns * clothRows
	threadLength            = 0.5 // m
	threadStrength          = 120 // N
)

// knotAt returns where a knot starts. The cloth is gathered, so that it hangs in folds.
func knotAt(column, row int) geom.Pos {
	return calc.Offset(geom.Pos{X: -6.5, Y: 11}, float32(0.85*threadLength*float32(column)), float32(-threadLength*float32(row)))
}

// buildCurtain hangs the cloth from a rail.
// The user data of a knot is role.Cloth plus its number, and that of a thread the same
// for the knot at its lower or right end.
func buildCurtain(b *kit2d.Builder) {
	b.Floor(60)
	b.World.SetWind(physics.Wind{Velocity: geom.Vec{X: 4}, Drag: 0.14, Gust: 0.9, GustHertz: 0.45})
	cloth := physics.Filter{Group: -1}
	onRail := func(column int) geom.Vec { return calc.Offset(knotAt(column, 0), 0, 0.4).Sub(geom.Pos{}) }
	rail := b.Body(physics.BodyDef{}, physics.ShapeDef{Filter: cloth, UserData: role.Wood},
		geom.Capsule{A: onRail(-1), B: onRail(clothColumns), Radius: 0.1})
	var ids [knots]physics.BodyID
	for n := range knots {
		column := n % clothColumns
		row := n / clothColumns
		data := role.Cloth + uint64(n)
		ids[n] = b.Body(physics.BodyDef{Type: physics.Dynamic, Position: knotAt(column, row), FixedRotation: true, UserData: data},
			physics.ShapeDef{Density: physics.Some(0.4), Filter: cloth, UserData: role.Cloth}, geom.Circle{Radius: 0.2})
		// A thread only has a greatest length: it cannot push.
		thread := func(to int) {
			b.Joint(physics.DistanceDef{
				A:          ids[to],
				B:          ids[n],
				Limit:      true,
				Upper:      threadLength,
				BreakForce: threadStrength,
				UserData:   data,
			})
		}
		if column > 0 {
			thread(n - 1)
		}
		if row > 0 {
			thread(n - clothColumns)
		} else if column%3 == 0 {
			b.Joint(physics.DistanceDef{A: rail, B: ids[n], AnchorA: onRail(column)})
		}
	}
}

// windSetting makes a setting of one field of the world's wind.
func windSetting(s kit.Setting, field func(*physics.Wind) *float32) kit.Setting {
	get := func(w *physics.World) float32 {
		wind := w.Wind()
		return *field(&wind)
	}
	set := func(w *physics.World, value float32) {
		wind := w.Wind()
		*field(&wind) = value
		w.SetWind(wind)
	}
	return kit.Bound(s, get, set)
}

// paintCloth fills each square whose threads hold, darker where it is folded.
func paintCloth(c *art.Canvas) {
	var at [knots]render.Point
	var left, up [knots]bool // whether the thread from a knot to that neighbor holds
	for id := range c.World.Bodies() {
		if n := c.World.Body(id).UserData() - role.Cloth; n < knots {
			at[n] = c.Camera.ToScreen(c.Pose(id).Position)
		}
	}
	for id := range c.World.Joints() {
		if n := c.World.Joint(id).UserData() - role.Cloth; n < knots {
			if other, _ := c.World.Joint(id).Bodies(); c.World.Body(other).UserData()-role.Cloth == n-1 {
				left[n] = true
			} else {
				up[n] = true
			}
		}
	}
	stripes := [...]color.NRGBA{{255, 122, 162, 215}, {255, 226, 204, 215}}
	flat := float32(threadLength * c.Camera.Zoom)
	for n := clothColumns; n < knots; n++ {
		above := n - clothColumns
		if left[n] && up[n] && left[above] && up[n-1] {
			shade := func(n int) color.NRGBA {
				spread := geom.Vec(at[n]).Sub(geom.Vec(at[n-1])).Len() / flat
				return render.Mix(color.NRGBA{70, 24, 60, 215}, stripes[(n%clothColumns-1)/3%2], geom.Clamp(spread, 0.35, 1))
			}
			c.ScreenQuad([4]render.Point{at[above-1], at[above], at[n], at[n-1]}, shade(above), shade(n))
		}
	}
}
