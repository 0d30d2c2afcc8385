package scenes2d

import (
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/art"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

// Dominoes shows bodies that sleep until they are struck.
var Dominoes = kit.Scene{
	Name:     "dominoes",
	About:    "Each domino sleeps, and costs nothing, until the one before strikes it. Watch the brightness travel.",
	Settings: []kit.Setting{kit2d.GravitySetting, kit.SleepSetting},
	Inputs:   kit2d.PressEvery(kit.Drop, 900, calc.Bounds(12.5, 1, 13.5, 3)), // out of their way
	Form: &kit2d.Form{
		View: calc.Bounds(-14, -0.8, 14, 16.4),
		Def: physics.WorldDef{
			Gravity:  geom.Vec{Y: -10},
			Capacity: physics.Capacity{Bodies: 96, Joints: 8},
		},
		Tint:       art.HideAll,
		Background: paintDominoes,
		Build:      buildDominoes,
		StatusLine: func(w *physics.World) string {
			fallen, all := countFallen(w)
			return fmt.Sprintf("Fallen %d / %d  ·  Awake %d", fallen, all, w.Counters().AwakeBodies)
		},
	},

	ScreenshotStep: 470,
}

func buildDominoes(b *kit2d.Builder) {
	const height, gap = 1.5, 0.9 // m
	const perShelf = 23
	b.Floor(60)
	count := 0
	stand := func(foot geom.Pos, height float32) {
		b.Body(physics.BodyDef{
			Type:     physics.Dynamic,
			Position: calc.Offset(foot, 0, float32(height/2)),
			Asleep:   true,
			UserData: role.Domino,
		},
			physics.ShapeDef{Friction: physics.Some(0.25), UserData: role.Hue(count / 3)}, geom.Box(height/14, height/2))
		count++
	}
	// A lever at the end of each shelf turns the fall back along the next.
	for shelf, way := range [...]float32{1, -1} {
		middle := geom.Pos{Y: 10 - float64(3*shelf)}
		b.Body(physics.BodyDef{Position: calc.Offset(middle, 0, -0.1)},
			physics.ShapeDef{Friction: physics.Some(2)}, geom.Box(10.4, 0.1))
		for i := range perShelf {
			stand(calc.Offset(middle, way*gap*float32(i-perShelf/2), 0), height)
		}
		reach := [...]float32{1.6, 3.5}[shelf]
		pivot := calc.Offset(middle, way*10.85, 0.9-reach)
		lever := b.Body(physics.BodyDef{Type: physics.Dynamic, Position: pivot, Asleep: true, AngularDamping: 0.3},
			physics.ShapeDef{Density: physics.Some(0.3), Friction: physics.Some(0), UserData: role.Wood}, geom.Box(0.06, reach))
		b.Joint(physics.RevoluteDef{A: b.Static(pivot), B: lever})
	}
	// On the floor, each is a little taller than the last.
	foot := geom.Pos{X: -10.3}
	tall := float32(height)
	for foot.X < 7 {
		stand(foot, tall)
		foot = calc.Offset(foot, float32(0.55*tall), 0)
		tall = float32(tall * 1.12)
	}
	b.Static(geom.Pos{X: -12.2, Y: 11.5}, geom.Box(1.4, 0.1).At(geom.Vec{}, -0.35))
	b.Body(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: -13.1, Y: 12.4}},
		physics.ShapeDef{UserData: role.Ball}, geom.Circle{Radius: 0.35})
}

func countFallen(w *physics.World) (fallen, all int) {
	for id := range w.Bodies() {
		if body := w.Body(id); body.UserData() == role.Domino {
			all++
			if geom.Abs(body.Angle()) > 0.5 {
				fallen++
			}
		}
	}
	return fallen, all
}
