package app

import (
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/ui"
)

func TestAComparisonLandsOnTheObjectFieldAndCall(t *testing.T) {
	u := newUser(t)
	u.size.Y = 1000
	u.drop(game(t, 100, 3.1), game(t, 100, 3.1000001))
	if u.Session().Step() != 40 || !u.camera().Visible().Contains(geom.Bounds{Min: geom.Pos{X: 499.5}, Max: geom.Pos{X: 500.5}}) {
		t.Fatalf("at step %d, looking at %v", u.Session().Step(), u.camera().Visible())
	}
	if a, b := u.beside("velocity.x"), u.beside("1 ulp"); a[0].Text != "3.1" || b[0].Text != "3.1000001" {
		t.Errorf("the inspector shows %v and %v", a, b)
	}
	for _, text := range []string{
		`body 2 "player 2"`, "player 2", "The runs part at step 40, in bodies.", "The games made different calls.",
		"testbed/app/fixtures_test.go:", "be ef", "kick-off", "health", "aiming",
	} {
		u.find(text)
	}
	if !u.work.differences.Bodies[2] || len(u.work.differences.Bodies) != 1 {
		t.Errorf("the highlighted bodies are %v", u.work.differences.Bodies)
	}
	early, _ := u.work.plots.Gap.At(45)
	if late, _ := u.work.plots.Gap.At(100); !(early > 0 && late > 5*early) {
		t.Errorf("the gap goes from %v to %v m", early, late)
	}

	u.click("At the call")
	if d := u.work.differences.Objects; u.Session().Step() != 39 || len(d) != 1 || len(d[0].Fields) != 1 {
		t.Errorf("just after the call, at step %d, these differ: %v", u.Session().Step(), d)
	}

	u.press("V", "Escape")
	_, second := u.world.panes()
	beside := u.camera()
	beside.View = second
	at := beside.ToScreen(geom.Pos{X: 500})
	u.frames(1, ui.Input{Pointer: at, Wheel: 3})
	u.clickAt(render.Point{X: at.X + 1, Y: at.Y})
	if u.selected().String() != "body 2" {
		t.Errorf("after zooming in B's pane, a click there selects %v", u.selected())
	}
}

func TestSwappingGivesTheTimelineToRunB(t *testing.T) {
	u := newUser(t)
	u.drop(game(t, 50, 1), game(t, 100, 2))
	u.press("X")
	if a := u.beside("velocity.x"); a[0].Text != "2" || u.Session().Step() != 40 {
		t.Errorf("at step %d, A has %v", u.Session().Step(), a)
	}
	u.press("End")
	if u.Session().Step() != 100 {
		t.Errorf("the timeline ends at step %d", u.Session().Step())
	}
}

func TestTheMenuPlantsAFaultWithNoFiles(t *testing.T) {
	u := newUser(t)
	u.click("Compare", "A body's velocity")
	u.expectTitle("pyramid vs pyramid with a fault · step 90 · 60 Hz · paused")
	if call := u.Session().Diff().CallB; call.Objects()[0] != u.selected() || !strings.HasPrefix(u.panels.inspector.Lines()[0].Name, "velocity.") {
		t.Errorf("%v is selected, with %s first, for %v", u.selected(), u.panels.inspector.Lines()[0].Name, call)
	}
}

func TestARollbackOpensBesideItsCorrection(t *testing.T) {
	u := newUser(t)
	u.drop(game(t, 100, 1))
	u.find("arena")
	u.click("Rollback from 21 to 19")
	u.find("The guess went wrong at step 20")
	if _, second := u.world.panes(); second.Empty() || u.beside("spin")[0].Text != "0" || u.panels.inspector.Lines()[1].String() != "9" {
		t.Errorf("the guess is drawn in %v, with %v", second, u.panels.inspector.Lines()[:2])
	}
}

func TestSnapshotsOfDifferentStepsCompare(t *testing.T) {
	u := newUser(t)
	u.press("P")
	late := u.export("Export a snapshot", "late.snap")
	u.press("Home")
	u.drop(u.export("Export a snapshot", "early.snap"), late)
	u.expectTitle("early.snap vs late.snap · step 0 · paused")
	u.press("P", ".", ",", "R", "C", "Shift+C", "L", "P", "Ctrl+F")
	u.enter("world")
	if lines := u.panels.inspector.Lines(); lines[0].Name != "step" || lines[1].Pair.Ulps() != 30 {
		t.Errorf("the world's first lines are %v", lines[:2])
	}
}

func TestAtTheCallShowsOnlyWhatAnExtraCallChanged(t *testing.T) {
	u := newUser(t)
	for _, c := range [][2][]int{{{}, {1}}, {{0}, {0, 1}}, {{0, 2}, {1, 0, 2}}, {{1}, {1, 1}}, {{0, 1, 2}, {0, 1, 1, 2}}} {
		u.drop(pushes(t, c[0]...), pushes(t, c[1]...))
		for _, extra := range []string{"B", "A"} {
			u.click("At the call")
			if d := u.work.differences.Objects; u.Session().Step() != 2 || len(d) != 1 || d[0].Index != 1 || d[0].Gap != 0 {
				t.Errorf("%v, with the extra call in %s: at step %d, %d objects differ", c, extra, u.Session().Step(), len(d))
			}
			u.press(",")
			if u.Session().Step() != 2 || len(u.work.differences.Objects) != 0 {
				t.Errorf("%v, with the extra call in %s: a step back goes to %d, where %d objects differ", c, extra, u.Session().Step(), len(u.work.differences.Objects))
			}
			u.press("X")
		}
	}
}
