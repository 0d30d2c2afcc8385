package app

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/settings"
	"github.com/retrace/retrace/testbed/timeline"
	"github.com/retrace/retrace/testbed/ui"
)

// These tests work each kind of widget through the whole app as a hand does: a press that
// lasts for frames, moves while it lasts, and a release.

func TestASliderFollowsADragUntilItIsReleased(t *testing.T) {
	for _, state := range []string{"playing", "paused"} {
		u := newUser(t)
		u.session.SetPaused(state == "paused")
		left, length := u.slider("Gravity")
		at := left
		u.hold(at)
		for _, want := range []float32{15, 30, 6} {
			to := shifted(left, length*want/30, -150) // a drag may leave the slider
			u.pull(at, to)
			at = to
			if got := -u.session.World().Gravity().Y; got != want {
				t.Errorf("%s: gravity is %v, want %v", state, got, want)
			}
		}
		u.release(at)
		u.frames(3, ui.Input{Pointer: shifted(left, length, 0)})
		if got := u.session.World().Gravity().Y; got != -6 || u.session.Scene().Name != "pyramid" {
			t.Errorf("%s: after the release gravity is %v in %s", state, got, u.session.Scene().Name)
		}
	}
}

func TestASliderOfAMatchFollowsADrag(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "netplay")})
	left, length := u.slider("Loss")
	u.drag(left, shifted(left, length+50, 0))
	if got := u.beside("Loss")[0].Text; got != "80%" {
		t.Errorf("the loss is %s", got)
	}
	u.press("Backspace")
	if got := u.beside("Loss")[0].Text; got != "80%" || u.match.Frame() > 2 {
		t.Errorf("after a restart the loss is %s at frame %d", got, u.match.Frame())
	}
}

func TestTheListOfScenesKeepsItsPlaceWhenAMatchOpens(t *testing.T) {
	u := newUser(t)
	before := u.on("netplay")
	u.slowClick(before)
	if after := u.on("netplay"); u.match == nil || after != before {
		t.Errorf("the row moved from %v to %v", before, after)
	}
}

func TestAMatchOffersOnlyWhatWorksInIt(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "netplay")})
	for _, text := range u.textsIn(u.layout.Toolbar) {
		if text == "Fit" || text == "Save" || text == "60 Hz" {
			t.Errorf("the toolbar has %s", text)
		}
	}
	u.click("Overlays", "Contacts", "Trails")
	if !u.Settings.Shows("contacts") || u.Settings.Shows("trails") {
		t.Errorf("the overlays are %q", u.Settings.Overlays)
	}
	for _, item := range u.overlayMenu() {
		if item.Ticked != (item.Label == "Contacts") {
			t.Errorf("%s is ticked: %v", item.Label, item.Ticked)
		}
	}
}

func TestAnInputOfOneValueReadsAsThatValue(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "netplay")})
	u.frames(40, ui.Input{Held: []ui.Key{"ArrowRight"}})
	u.click("Compare the recordings")
	u.goTo("50")
	if got := u.beside("input 0")[0].Text; got != "Right" {
		t.Errorf("the input reads %q", got)
	}
}

func TestADragThatBeganElsewhereMovesNoSlider(t *testing.T) {
	u := newUser(t)
	left, _ := u.slider("Gravity")
	u.drag(ui.Center(u.layout.Status), left)
	u.click("Help")
	u.drag(shifted(left, 30, 0), left) // its press closes the help
	if got := u.session.World().Gravity().Y; got != -10 || u.showHelp {
		t.Errorf("gravity is %v, and the help shows: %v", got, u.showHelp)
	}
}

func TestAScrollBarFollowsADragWithoutAJump(t *testing.T) {
	u := newUser(t)
	u.press("P", "Ctrl+F")
	u.idle(1)
	u.frames(1, ui.Input{Typed: "body"})
	u.press("Escape")
	rows := func() []string { return u.textsIn(u.layout.Sidebar) }
	atTop := rows()
	thumb := ui.Pt(u.layout.Sidebar.Max.X-12, int(u.find("bodies").At.Y)+6) // near its lower end

	u.hold(thumb)
	if !slices.Equal(rows(), atTop) {
		t.Errorf("a press on the thumb scrolled to %q", rows())
	}
	middle, below := shifted(thumb, -90, 190), shifted(thumb, 300, 500)
	u.pull(thumb, middle)
	if !slices.Contains(rows(), "body 110") {
		t.Errorf("half way down, the list has %q", rows())
	}
	u.pull(middle, below)
	u.release(below)
	if !slices.Contains(rows(), "body 210") || u.selected != (inspect.Object{}) {
		t.Errorf("at the end the list has %q, and %v is selected", rows(), u.selected)
	}
}

func TestTheOverviewBarFollowsADragWithoutAJump(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "car")})
	check(t, u.GoTo(600))
	u.idle(2)
	u.press("Home")
	u.frames(1, ui.Input{Pointer: ui.Pt(u.layout.Bar.Min.X, u.layout.Bar.Min.Y), Wheel: 5})
	bar := u.layout.Overview
	from := ui.Pt(bar.Min.X+bar.Dx()/6, bar.Min.Y+3)
	u.hold(from)
	if first, _ := u.timeline.axis.Visible(); first > 1 {
		t.Errorf("a press on the thumb moved the view to step %d", first)
	}
	to := shifted(from, float32(bar.Dx())/2, 40)
	u.pull(from, to)
	u.release(to)
	if first, _ := u.timeline.axis.Visible(); first < 298 || first > 302 || u.session.Step() != 0 {
		t.Errorf("the view starts at step %d, with the playhead at %d", first, u.session.Step())
	}
}

func TestTheTimelineScrubsAndPicksARangeWithADrag(t *testing.T) {
	u := newUser(t)
	u.idle(70)
	u.press("P")
	over := func(step uint64) render.Point { return ui.Pt(u.timeline.axis.Pixel(step), u.layout.Bar.Min.Y+4) }
	u.hold(over(80))
	u.pull(over(80), over(20))
	u.expectTitle("pyramid · step 20 · 60 Hz · paused")
	u.release(over(20))

	u.frames(1, ui.Input{Pointer: over(30), Shift: true, Left: ui.Button{Held: true, Pressed: true}})
	u.pull(over(30), over(60))
	u.release(over(60))
	if r := u.session.Range; r == nil || *r != (timeline.Span{First: 30, Last: 60}) || u.session.Step() != 20 {
		t.Errorf("the range is %v, at step %d", r, u.session.Step())
	}
}

func TestASlowPressActsOnce(t *testing.T) {
	u := newUser(t)
	u.press("P")
	s := u.session
	stepOn := ui.Pt(u.layout.Transport.Min.X+ui.Margin+4*35+16, u.layout.Transport.Min.Y+18)
	onText := func(text string) func() render.Point { return func() render.Point { return u.on(text) } }
	for _, c := range []struct {
		widget string
		at     func() render.Point
		acted  func() bool
	}{
		{"icon button", func() render.Point { return stepOn }, func() bool { return s.Step() == 31 }},
		{"chip", onText("+"), func() bool { return s.Speed == 1 }},
		{"tick box", onText("Sleep"), func() bool { return s.World().NoSleep() }},
		{"menu title", onText("Overlays"), func() bool { return u.menus.Open() }},
		{"menu switch", onText("Colliders"), func() bool { return u.Settings.Shows("colliders") && u.menus.Open() }},
		{"open menu's title", onText("Overlays"), func() bool { return !u.menus.Open() }},
		{"another menu", onText("60 Hz"), func() bool { return u.menus.Open() }},
		{"menu item", onText("30 Hz blended"), func() bool { return s.Rate.String() == "30 Hz blended" && !u.menus.Open() }},
		{"tab", onText("Objects"), func() bool { return u.sidebar.tab == tabObjects }},
		{"folding row", onText("bodies"), func() bool { return u.shows("body 3") }},
		{"row", onText("body 3"), func() bool { return u.selected.String() == "body 3" }},
		{"glyph", func() render.Point { return shifted(u.on("speed"), -12, 0) }, func() bool { return len(u.plots.Pinned) == 1 }},
		{"value", func() render.Point { return u.beside("position.x")[0].At }, func() bool { return u.ui.Focused() == &u.inspector.typed }},
		{"button", onText("Help"), func() bool { return u.showHelp }},
		{"dialog's button", onText(desyncLabel), func() bool { return u.session.Diff() != nil && !u.showHelp }},
	} {
		u.slowClick(c.at())
		if !c.acted() {
			t.Fatalf("a slow press on a %s did not act once; the title is %q", c.widget, u.Title())
		}
	}
}

func TestADragInAFieldSelectsText(t *testing.T) {
	u := newUser(t)
	u.press("P", "Ctrl+F")
	u.frames(2, ui.Input{})
	u.frames(1, ui.Input{Typed: "body 17"})
	start := u.on("body 17") // the field's, which is drawn before the list
	u.drag(shifted(start, float32(u.ui.Width(ui.Data, "body"))-2, 0), shifted(start, -200, 30))
	u.frames(1, ui.Input{Typed: "shape"})
	if got := u.sidebar.outliner.query.Text; got != "shape 17" {
		t.Errorf("the field has %q", got)
	}
}

func TestDividersFollowADragAndAreRemembered(t *testing.T) {
	dir := t.TempDir()
	open := func() *user {
		kept, err := settings.Load(dir)
		check(t, err)
		u := userOf(t, Config{Settings: kept})
		u.size = image.Pt(1280, 800)
		u.press("P")
		u.selectObject("body 3")
		u.plots.Toggle(inspect.Pin{Object: u.selected, Field: "spin"})
		u.idle(1)
		return u
	}
	u := open()
	usual := u.layout
	for i, by := range []image.Point{{X: 60}, {X: -70}, {Y: -80}, {Y: -50}} {
		before, rows := u.edges()[i].strip, u.textsIn(u.layout.Sidebar)
		from := ui.Center(before)
		u.drag(from, shifted(from, float32(by.X), float32(by.Y)))
		moved := u.edges()[i].strip.Min.Sub(before.Min)
		if by.X != 0 && moved.X != by.X || by.Y != 0 && moved.Y != by.Y {
			t.Errorf("divider %d moved by %v, want %v", i, moved, by)
		}
		if i == 0 && !slices.Equal(rows, u.textsIn(u.layout.Sidebar)) {
			t.Error("the drag also worked the sidebar")
		}
		expectTiled(t, u.layout, u.size)
	}
	if again := open(); again.layout != u.layout {
		t.Errorf("the next start has %+v, want %+v", again.layout, u.layout)
	}

	for i := range u.edges() {
		at := ui.Center(u.edges()[i].strip)
		u.clickAt(at)
		u.clickAt(at)
	}
	if u.layout != usual || open().layout != usual {
		t.Errorf("after double clicks the layout is %+v, want %+v", u.layout, usual)
	}
}

func TestADividerDraggedPastItsLimitStaysWhereItStopped(t *testing.T) {
	for i, by := range []image.Point{{X: 700}, {X: -650}, {Y: 400}, {Y: -450}} {
		u := newUser(t)
		u.press("P")
		u.plots.Toggle(inspect.Pin{Object: inspect.Object{Kind: "body", Index: 3}, Field: "spin"})
		u.idle(1)
		from := ui.Center(u.edges()[i].strip)
		u.drag(from, shifted(from, float32(by.X), float32(by.Y)))
		before := u.layout

		u.size = image.Pt(1500, 900)
		u.idle(1)
		after := u.layout
		if after.World.Dx() <= before.World.Dx() || after.World.Dy() <= before.World.Dy()+200 || after.Tape.Dy() <= before.Tape.Dy() {
			t.Errorf("divider %d: in a larger window the world went from %v to %v, and the calls from %v to %v",
				i, before.World.Size(), after.World.Size(), before.Tape.Size(), after.Tape.Size())
		}
		if i == 0 && after.Sidebar.Dx() != before.Sidebar.Dx() || i == 1 && after.Tape.Dx() != before.Tape.Dx() {
			t.Errorf("divider %d moved with the window's size", i)
		}
	}
}

func TestTheCursorShowsWhichWayADividerMoves(t *testing.T) {
	u := newUser(t)
	expect := func(when string, want ui.Cursor) {
		t.Helper()
		if got := u.Cursor(); got != want {
			t.Errorf("%s, the cursor is %v, want %v", when, got, want)
		}
	}
	u.frames(1, ui.Input{Pointer: ui.Center(u.edges()[2].strip)})
	expect("between the fields and the calls", ui.CursorUpDown)

	edge := ui.Center(u.edges()[0].strip)
	beyond := shifted(edge, -200, 0)
	u.hold(edge)
	u.pull(edge, beyond)
	expect("in a drag past the sidebar's least width", ui.CursorLeftRight)
	u.frames(1, ui.Input{Pointer: beyond})
	expect("after the drag", ui.CursorArrow)
}

func TestNoDividerCanHideAPanel(t *testing.T) {
	for _, d := range []settings.Dividers{
		{SidebarWidth: 1, InspectorWidth: 1, PlotHeight: 1, FieldsShare: 1e-9},
		{SidebarWidth: 1 << 30, InspectorWidth: 1 << 30, PlotHeight: 1 << 30, FieldsShare: 1e300},
		{SidebarWidth: -5, InspectorWidth: -5, PlotHeight: -5, FieldsShare: -5},
	} {
		for _, r := range []Arrangement{{Plots: 1, Dividers: d}, {Comparing: true, Lanes: 0x7f, Plots: 4, Dividers: d}} {
			l := NewLayout(MinSize, 1, r)
			expectTiled(t, l, MinSize)
			for _, panel := range []image.Rectangle{l.Sidebar, l.World, l.Inspector, l.Tape, l.Timeline} {
				if panel.Dx() < leastSidebar || panel.Dy() < leastHalf {
					t.Errorf("%+v leaves a panel of %v", r, panel.Size())
				}
			}
		}
	}
}

func TestThePlayViewWorksTheSceneWithThePanelsHidden(t *testing.T) {
	u := newUser(t)
	if _, ok := u.PlayView(); ok {
		t.Error("there is a play view beside the docked panels")
	}
	u.press("Tab")
	view, ok := u.PlayView()
	if !ok || u.layout.World.Size() != u.size {
		t.Fatalf("the world has %v, and there is a play view: %v", u.layout.World, ok)
	}
	view.Sliders[0].Set(20.1)
	view.Switches[0].Press()
	view.Rates[1].Press()
	view.Overlays[0].Press()
	u.idle(6)
	view, _ = u.PlayView()
	if u.session.World().Gravity().Y != -20 || view.Sliders[0].Text != "20 m/s²" || view.Switches[0].On || !view.Rates[1].On || !view.Overlays[0].On {
		t.Errorf("the view is now %+v", view)
	}

	press := ui.Input{Size: u.size, Pointer: u.view.camera.ToScreen(topBox), Left: ui.Button{Pressed: true}}
	for _, overPanel := range []bool{true, false} {
		u.Update(Input{Input: press, OverPanel: overPanel})
		if selected := u.selected.Kind == "body"; selected == overPanel {
			t.Errorf("with the pointer on the host's panel %v, a press selects %v", overPanel, u.selected)
		}
	}
	view.ShowPanels()
	u.idle(1)
	if u.layout.Sidebar.Empty() || u.Message().Text != "" {
		t.Errorf("the sidebar is %v, with the message %q", u.layout.Sidebar, u.Message().Text)
	}
}

func TestAMessageLeavesThePlatformersHintInView(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "platformer")})
	hint := u.textsIn(ui.CutBottom(new(u.layout.World), 50))[0]
	for _, message := range []string{"One line.", strings.Repeat("Several lines. ", 12)} {
		u.say(message)
		u.idle(2)
		if at := u.find(hint).At; int(at.Y) >= u.toast.at.Min.Y {
			t.Errorf("%q is at %v, and the message at %v", hint, at, u.toast.at)
		}
	}
}

func TestTheEndsOfAPlotsScaleReadDifferently(t *testing.T) {
	u := newUser(t)
	u.press("P")
	u.selectObject("body 210") // The top box settles by a few centimetres, from about 20 m.
	u.togglePlot(inspect.Pin{Object: u.selected, Field: "position.y"})
	u.goTo("30")
	u.timeline.axis.Zoom(float32(u.timeline.axis.Pixel(28)), 100)
	u.idle(3)
	scale := image.Rect(u.layout.Plots.Max.X, u.layout.Plots.Min.Y, u.size.X, u.layout.Timeline.Max.Y)
	if ends := u.textsIn(scale); len(ends) != 2 || ends[0] == ends[1] {
		t.Errorf("the scale reads %q", ends)
	}
}

func TestThePlayViewsPanelOpensBelowTheRateChart(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "platformer")})
	u.press("Tab")
	caption := u.find("Distance as drawn").At
	if view, _ := u.PlayView(); view.Top < int(caption.Y) {
		t.Errorf("the panel starts at %d, and the chart's caption is at %v", view.Top, caption)
	}
}
