package testbed

import (
	"image"
	"image/color"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/scenes/sceneview"
	"github.com/retrace/retrace/testbed/app"
)

// cameraAtTheWall returns the platformer's camera once the hero has run into the left wall.
func cameraAtTheWall(t *testing.T, size image.Point) render.Camera {
	scene, err := scenes.Find("platformer")
	check(t, err)
	play, err := kit2d.New(scene, 1)
	check(t, err)
	defer play.World.Close()
	for range 300 {
		check(t, play.Step(kit.Input{Held: kit.Left}, kit.Dt))
	}
	return sceneview.Frame(play.World, scene, render.Blend{}, image.Rectangle{Max: size})
}

// The wall is a place to come back to exactly, however slow the machine.
func TestRewindingThePlatformerPutsACoinBack(t *testing.T) {
	const playing = `platformer · step \d+ · 60 Hz$`
	d := newDesktop(t, app.MinSize)
	d.open(buildTestbed(t), "-scene", "platformer", "-size", "1024x640")
	d.do("key", "Tab")

	camera := cameraAtTheWall(t, d.size)
	shows := func(screen *image.RGBA, at geom.Pos, c color.Color) bool {
		p := camera.ToScreen(at)
		return count(screen, image.Rect(-12, -12, 12, 12).Add(image.Pt(int(p.X), int(p.Y))), c) > 20
	}
	atWall := func(screen *image.RGBA) bool {
		return shows(screen, geom.Pos{X: -6.6, Y: 0.8}, color.NRGBA{255, 122, 162, 255}) && // the hero
			shows(screen, geom.Pos{X: -1.6, Y: 0.85}, color.NRGBA{197, 140, 84, 255}) // the first sign
	}
	coin := func(screen *image.RGBA) bool {
		return shows(screen, geom.Pos{X: 3, Y: 0.8}, color.NRGBA{255, 215, 94, 255})
	}
	runToTheWall := func() *image.RGBA {
		d.do("keydown", "Left")
		d.await("the hero at the wall", func() bool { return atWall(d.screen()) })
		d.do("keyup", "Left")
		d.awaitStep(playing, d.awaitTitle(playing)+180, 1<<63)
		return d.screen()
	}
	score := image.Rect(20, 14, 90, 36) // "Score 0"

	before := runToTheWall()
	if !coin(before) {
		t.Fatal("there is no coin to collect")
	}
	d.do("keydown", "Right")
	d.await("a score", func() bool { return unlike(d.screen(), before, score) > 20 })
	d.do("keyup", "Right")
	if after := runToTheWall(); coin(after) || unlike(after, before, score) <= 20 {
		t.Fatal("the coin is still there, or the score is gone")
	}

	d.do("keydown", "r")
	d.await("the coin back and the score down", func() bool {
		screen := d.screen()
		return atWall(screen) && coin(screen) && unlike(screen, before, score) == 0
	})
	d.do("keyup", "r")
}
