package testbed

import (
	"image"
	"image/color"
	"path/filepath"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/app"
)

// panelRows finds the rows of a floating panel whose top right corner is at a place.
type panelRows struct {
	*desktop
	corner image.Point
}

// cell returns the left or the right half of a row, counted from 0 under the title.
func (p panelRows) cell(row, half int) image.Rectangle {
	const width, title, padding, pitch = 300, 24, 5, 22
	at := p.corner.Add(image.Pt(-width+padding+half*147, title+padding+row*pitch))
	return image.Rectangle{Min: at, Max: at.Add(image.Pt(143, 18))}
}

// shows reports whether the first row, which is a heading, is on the screen.
func (p panelRows) shows() bool { return p.hasHeading(0) }

func (p panelRows) hasHeading(row int) bool {
	heading := p.cell(row, 1)
	screen := p.screen()
	return countWhere(heading, func(x, y int) bool { return screen.RGBAAt(x, y) == color.RGBA{75, 75, 75, 255} }) > 2000
}

func (p panelRows) clickCell(row, half int) {
	p.point(p.cell(row, half).Min.Add(image.Pt(8, 8)))
	p.do("click", "1")
}

func TestDraggingASliderOfTheFloatingPanelChangesTheWorld(t *testing.T) {
	const playing = `curtain · step \d+ · 60 Hz$`
	d := newDesktop(t, app.MinSize)
	d.open(buildTestbed(t), "-scene", "curtain", "-size", "1024x640")
	panel := panelRows{d, image.Pt(d.size.X-12, 12+34)}
	d.do("key", "Tab")
	d.await("the panel", panel.shows)

	playOn := func() { d.awaitStep(playing, d.awaitTitle(playing)+20, 1<<63) }
	wind := panel.cell(1, 1)
	d.point(wind.Min.Add(image.Pt(1, 8)))
	d.do("mousedown", "1")
	playOn()
	d.point(wind.Min.Add(image.Pt(4+66, 8)))
	playOn()
	d.point(image.Pt(d.size.X-1, 500)) // A drag may leave the panel.
	playOn()
	d.do("mouseup", "1")
	playOn()

	// The scene's sliders are followed by the heading Rate.
	curtain, err := scenes.Find("curtain")
	check(t, err)
	panel.clickCell(len(curtain.Settings)+2, 1)
	d.awaitTitle("30 Hz snapped$")
	d.do("key", "Tab", "p")
	d.await("the panel to go", func() bool { return !panel.shows() })

	v := &tour{desktop: d}
	v.pick("ctrl+s", "Save the run", "windy.rtr")
	var winds []float32
	for cursor := v.cursor("windy.rtr"); cursor.Next(); {
		winds = append(winds, cursor.World().Wind().Velocity.X)
	}
	if got := slices.Compact(winds)[1:]; !slices.Equal(got, []float32{-15, 0, 15}) {
		t.Errorf("under the drag the wind was %v", got)
	}
}

func TestAGameShowsItsPanelOnAKeyAndSavesTheFlightRecorder(t *testing.T) {
	d := newDesktop(t, image.Pt(1120, 630))
	d.start(d.command(buildProgram(t, "../examples/volley")))
	d.awaitWindowNamed("Volley")
	beach := image.Rect(0, 540, 800, 575)
	sand := color.RGBA{236, 198, 144, 255}
	d.await("the beach", func() bool { return count(d.screen(), beach, sand) > 10000 })
	panel := panelRows{d, image.Pt(d.size.X-12, 12)}
	if panel.shows() {
		t.Fatal("the panel shows unasked")
	}
	d.do("key", "F1")
	d.await("the panel", panel.shows)

	// The left player stands still, so only an overlay can change the picture there.
	const saveRow, boundsRow = 3, 8
	player := image.Rect(180, 500, 310, 575)
	before := d.screen()
	panel.clickCell(boundsRow, 0)
	d.await("the bounding boxes", func() bool { return unlike(d.screen(), before, player) > 100 })

	// The counters push the last heading below where the panel ended.
	const countersRow, rowsAtFirst = 12, 18
	panel.clickCell(countersRow, 0)
	d.await("the panel to grow", func() bool { return panel.hasHeading(rowsAtFirst) || panel.hasHeading(rowsAtFirst+1) })

	panel.clickCell(saveRow, 0)
	var saved []string
	d.await("the recording", func() bool {
		saved, _ = filepath.Glob(filepath.Join(d.dir, "run-*.rtr")) // The pattern is well formed.
		return len(saved) > 0
	})
	run := (&tour{desktop: d}).load(filepath.Base(saved[0]))
	check(t, run.Verify(t.Context()))
	if run.Last() == 0 || run.Info().Engine != physics.Version {
		t.Errorf("the recording has %d steps of engine %q", run.Last(), run.Info().Engine)
	}

	d.do("key", "F1")
	d.await("the panel to go", func() bool { return !panel.shows() })
}

func TestAGameLeavesTheKeysToItsPanelWhileANumberIsTyped(t *testing.T) {
	d := newDesktop(t, image.Pt(1120, 630))
	d.start(d.command(buildProgram(t, "../examples/volley")))
	d.awaitWindowNamed("Volley")
	beach := image.Rect(0, 540, 800, 575)
	sand := color.RGBA{236, 198, 144, 255}
	d.await("the beach", func() bool { return count(d.screen(), beach, sand) > 10000 })
	panel := panelRows{d, image.Pt(d.size.X-12, 12)}
	d.do("key", "F1")
	d.await("the panel", panel.shows)

	// As a field, the slider has its number at the right end, which was bare.
	slider := panel.cell(2, 1)
	number := image.Rect(slider.Max.X-40, slider.Min.Y, slider.Max.X, slider.Max.Y)
	ink := func() int { return count(d.screen(), number, color.RGBA{230, 230, 230, 255}) }
	d.point(slider.Min.Add(image.Pt(8, 8)))
	d.do("keydown", "shift")
	d.await("the field", func() bool { // debugui must have seen the pointer there a frame before the click.
		d.do("click", "1", "sleep", "0.2")
		return ink() > 0
	})
	d.do("keyup", "shift")
	before := ink()
	d.do("key", "8")
	d.await("a digit", func() bool { return ink() > before })

	before = ink()
	d.do("keydown", "Escape", "sleep", "0.5", "keyup", "Escape", "key", "8")
	d.await("another digit after Escape, which otherwise quits", func() bool { return ink() > before })
}
