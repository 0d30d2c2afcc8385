package app

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/ui"
)

// busyGame records a ball that gets many calls in step 3, with the given ones among the last.
func busyGame(t *testing.T, calls func(*physics.World, physics.Body)) string {
	t.Helper()
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 4}})
	check(t, err)
	id, err := w.CreateBody(physics.BodyDef{Type: physics.Dynamic})
	check(t, err)
	_, err = w.CreateShape(id, geom.Circle{Radius: 0.5}, physics.ShapeDef{})
	check(t, err)
	path := filepath.Join(t.TempDir(), "busy.rtr")
	rec, err := recording.Create(path, w, recording.Options{CallSites: true})
	check(t, err)
	for step := 1; step <= 5; step++ {
		if step == 3 {
			for i := range 30 {
				w.Body(id).SetSpin(float32(i))
			}
			calls(w, w.Body(id))
		}
		check(t, w.Step(1.0/60, 4))
	}
	check(t, rec.Close())
	return path
}

func TestADifferenceReadsAsBothValuesAndTheirGap(t *testing.T) {
	u := newUser(t)
	u.drop(game(t, 50, 7), game(t, 50, 6))
	u.find(`First: body 2 "player 2", velocity.x: 7 against 6, 1 m/s apart`)
	if b := u.beside("1 m/s apart"); b[0].Text != "6" || u.shows("ulps") {
		t.Errorf("the inspector shows %q", u.textsIn(u.layout.Inspector))
	}
}

func TestTheAnswerIsInViewInSmallWindows(t *testing.T) {
	plain := busyGame(t, func(*physics.World, physics.Body) {})
	extra := busyGame(t, func(w *physics.World, _ physics.Body) {
		const third = 1.0 / 3 // for a call that is longer than the window is wide
		_, err := w.CreateBody(physics.BodyDef{
			Type: physics.Dynamic, Position: geom.Pos{X: third, Y: third}, Angle: third, Velocity: geom.Vec{X: third, Y: third},
			Spin: third, LinearDamping: third, AngularDamping: third, Bullet: true, UserData: 1 << 60,
		})
		check(t, err)
	})
	for _, size := range []image.Point{MinSize, {1280, 800}} {
		u := newUser(t)
		u.size = size
		u.drop(plain, extra)
		site := u.session.Diff().CallB.Site()
		banner, calls := u.textsIn(u.layout.Banner), u.textsIn(u.layout.Tape)
		isCall := func(text string) bool { return strings.HasPrefix(text, "CreateBody(") }
		for _, texts := range [][]string{banner, calls} {
			if !slices.Contains(texts, site) || !slices.ContainsFunc(texts, isCall) {
				t.Errorf("%v: the call and %s are not both in %q", size, site, texts)
			}
		}
		if !u.shows("Dynamic") {
			t.Errorf("%v: the body's type is not named in %q", size, calls)
		}
		if !slices.Contains(banner, "First: body 1, only in B") || !slices.Contains(u.textsIn(u.layout.Inspector), "only in B") {
			t.Errorf("%v: the banner has %q", size, banner)
		}
		if lines := (u.layout.Tape.Dy() - 29) / 18; lines < 11 {
			t.Errorf("%v: there is room for %d lines of calls", size, lines)
		}
		rows := u.textsIn(u.layout.Timeline)
		for part := range physics.PartCount {
			if want := part <= physics.PartContacts; slices.Contains(rows, part.String()) != want {
				t.Errorf("%v: the timeline has %q", size, rows)
			}
		}
		u.find("largest gap (log scale)")
		u.click("What next?")
		u.expectMessage(u.session.Diff().Advice, false)
	}
}

func TestWhatFollowsADifferenceIsListedInOrderOfSteps(t *testing.T) {
	u := newUser(t)
	u.click("Compare", "A body's velocity")
	want := "Then " + u.session.Diff().Then() + "."
	if got := strings.Join(u.textsIn(u.layout.Sidebar), " "); !strings.Contains(got, want) || !strings.Contains(want, "1 mm") {
		t.Errorf("the sidebar has %q, want %q", got, want)
	}
}

func TestDifferentScenesCompareInWords(t *testing.T) {
	u := newUser(t)
	pyramid := u.save("pyramid.rtr")
	u.startScene(scene(t, "car"))
	u.idle(5)
	u.drop(pyramid, u.save("car.rtr"))
	if !u.shows("scene differs") || u.shows("{Bodies") {
		t.Errorf("the sidebar has %q", u.textsIn(u.layout.Sidebar))
	}
}

func TestAnInputReadsAsItsKeys(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "platformer")})
	u.frames(3, ui.Input{Held: []ui.Key{"ArrowRight"}})
	u.find("Held Right")
}

func TestASnapshotOffersNoPlay(t *testing.T) {
	u := newUser(t)
	u.drop(u.export("Export a snapshot", "one.snap"))
	if u.shows("play or pause") || u.shows("Loop") {
		t.Errorf("it offers %q", u.textsIn(u.layout.Inspector))
	}
	for _, key := range []string{"P", "Space", "Shift+P", "."} {
		u.toast = toast{}
		u.press(key)
		u.expectMessage("no steps to play", false)
	}
}

func TestTheRateChartClosesAndIsNeverExported(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "platformer"), Settings: kept(t)})
	u.press("P")
	export := func(name string) []byte {
		data, err := os.ReadFile(u.export("Export a PNG", name))
		check(t, err)
		return data
	}
	const caption = "Distance as drawn"
	u.find(caption)
	withChart := export("open.png")
	u.slowClick(ui.Center(u.rateChartCross()))
	if u.shows(caption) || !u.Settings.HideRateChart {
		t.Error("the cross did not close the chart")
	}
	if !slices.Equal(withChart, export("closed.png")) {
		t.Error("the chart is in the exported picture")
	}
	u.click("View", "The platformer's rate chart")
	u.find(caption)
}

func TestTheInspectorSaysWhenTheRunsHaveTwoObjectsInOneSlot(t *testing.T) {
	u := newUser(t)
	u.Plant(scene(t, "demolition"), "input") // Run B destroys a charge, and a shard takes its slot.
	u.idle(3)
	for _, want := range []string{"slot reused in B", "slot reused in A"} {
		if got := u.textsIn(u.layout.Inspector); !slices.Contains(got, want) || slices.Contains(got, "2 apart") {
			t.Errorf("the inspector has %q, want %q", got, want)
		}
		i := slices.IndexFunc(u.diffs.objects, func(d recording.ObjectDiff) bool { return d.Object == u.selected })
		if got := measure(u.diffs.objects[i]); got != want {
			t.Errorf("the list of differences says %q, want %q", got, want)
		}
		u.press("X")
		u.idle(2)
	}
}

func TestTheWelcomeIsWholeAtAnyWidth(t *testing.T) {
	u := newUser(t)
	u.Welcome()
	for sidebar := leastSidebar; sidebar < 480; sidebar += 20 {
		u.Settings.SidebarWidth = sidebar
		u.idle(1)
		expectTiled(t, u.layout, u.size)
		got := strings.Join(u.textsIn(u.layout.Welcome), " ")
		if !strings.Contains(got, welcomeTitle+" "+welcomeText+" "+desyncLabel) || strings.Contains(got, "…") {
			t.Errorf("at a width of %d the welcome says %q", u.layout.Welcome.Dx(), got)
		}
	}
}

func TestTheWelcomeShowsADesyncAndCanBeClosedForGood(t *testing.T) {
	u := userOf(t, Config{Settings: kept(t)})
	u.Welcome()
	for _, u.size = range []image.Point{{1280, 800}, {1200, 700}, MinSize} {
		u.idle(1)
		expectTiled(t, u.layout, u.size)
		if got := strings.Join(u.textsIn(u.layout.Welcome), " "); !strings.Contains(got, welcomeTitle+" "+welcomeText) {
			t.Errorf("%v: the welcome says %q", u.size, got)
		}
	}
	u.click(desyncLabel)
	u.find("The runs part at step 90")

	u.startScene(scene(t, "car"))
	u.Welcome()
	u.idle(1)
	u.clickAt(ui.Pt(u.layout.Welcome.Max.X-21, u.layout.Welcome.Min.Y+20))
	u.Welcome()
	u.idle(1)
	if u.shows(welcomeTitle) {
		t.Error("the welcome came back after it was closed")
	}
}
