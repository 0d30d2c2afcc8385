package testbed

import (
	"image"
	"image/color"
	"testing"
)

var (
	arenaSize  = image.Pt(1280, 720)
	arenaCoral = color.RGBA{255, 108, 116, 255}
)

func openArena(t *testing.T, args ...string) *desktop {
	t.Helper()
	d := newDesktop(t, arenaSize)
	d.start(d.command(buildProgram(t, "../examples/arena"), args...))
	d.awaitWindowNamed("Arena")
	return d
}

func TestTheArenaTakesKeysAndShowsItsPanel(t *testing.T) {
	d := openArena(t, "-seats", "me,me")
	ledges := [2]image.Rectangle{image.Rect(40, 130, 170, 200), image.Rect(1110, 130, 1240, 200)}
	onLedge := func(side int) bool { return count(d.screen(), ledges[side], arenaCoral) > 200 }
	d.await("the first archer", func() bool { return onLedge(0) || onLedge(1) })
	side := 0
	if onLedge(1) {
		side = 1
	}

	// Keys do nothing until the round begins, so this taps until they do. The arrows stick in the ceiling.
	ceiling := image.Rect(ledges[side].Min.X, 62, ledges[side].Max.X, 125)
	feathers := color.RGBA{255, 172, 64, 255}
	d.do("keydown", "w")
	d.await("an arrow overhead", func() bool {
		d.do("key", "f")
		return count(d.screen(), ceiling, feathers) > 10
	})
	d.do("keyup", "w", "keydown", [2]string{"d", "a"}[side])
	d.await("the archer to run off the ledge", func() bool { return !onLedge(side) })

	panel := panelRows{d, image.Pt(d.size.X-12, 12+40)}
	d.do("key", "F1")
	d.await("the panel", panel.shows)
}

func TestTheArenaShowsAKillCamAndThenTheScore(t *testing.T) {
	d := openArena(t, "-seats", "bot,bot", "-lag", "100ms", "-seed", "5")
	recordingLight := image.Rect(30, 22, 42, 34)
	killCam := func() bool { return count(d.screen(), recordingLight, color.RGBA{255, 72, 72, 255}) > 100 }
	d.await("the kill-cam", killCam)

	firstDots := [2]image.Rectangle{image.Rect(516, 26, 522, 32), image.Rect(786, 26, 792, 32)}
	d.await("a round on the scoreboard", func() bool {
		screen := d.screen()
		return count(screen, firstDots[0], arenaCoral)+count(screen, firstDots[1], color.RGBA{92, 184, 255, 255}) >= 36
	})
}
