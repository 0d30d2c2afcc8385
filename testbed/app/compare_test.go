package app

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/ui"
)

// game records three balls, far apart, as a game with rollback would. It pushes the
// last of them at step 40.
func game(t testing.TB, steps int, push float32) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.rtr")
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 8}})
	check(t, err)
	rec, err := recording.Create(path, w, recording.Options{CallSites: true, Facts: map[string]string{"map": "arena"}})
	check(t, err)
	var ball physics.BodyID
	for _, x := range []float64{0, 2, 500} {
		ball, err = w.CreateBody(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: x}})
		check(t, err)
		_, err = w.CreateShape(ball, geom.Circle{Radius: 0.5}, physics.ShapeDef{})
		check(t, err)
	}
	rec.Label(ball, "player 2")
	before := make([]byte, w.MaxSnapshotSize())
	for step := 1; step <= steps; step++ {
		switch step {
		case 20:
			n, err := w.Snapshot(before)
			check(t, err)
			w.Body(ball).SetSpin(9)
			check(t, w.Step(1.0/60, 4))
			check(t, w.Step(1.0/60, 4))
			check(t, w.Restore(before[:n]))
		case 40:
			rec.Input(1, []byte{0xbe, 0xef})
			w.Body(ball).SetVelocity(geom.Vec{X: push})
		}
		check(t, w.Step(1.0/60, 4))
		if step == 40 {
			rec.Note("kick-off")
			rec.Value("health", 75)
			rec.Draw(recording.Figure{Shape: recording.Text, A: geom.Pos{X: 500, Y: -2}, Text: "aiming"})
		}
	}
	check(t, rec.Close())
	return path
}

func TestAComparisonLandsOnTheObjectFieldAndCall(t *testing.T) {
	u := newUser(t)
	u.size.Y = 1000
	u.drop(game(t, 100, 3.1), game(t, 100, 3.1000001))
	if u.session.Step() != 40 || !u.view.camera.Visible().Contains(geom.Bounds{Min: geom.Pos{X: 499.5}, Max: geom.Pos{X: 500.5}}) {
		t.Fatalf("at step %d, looking at %v", u.session.Step(), u.view.camera.Visible())
	}
	if a, b := u.beside("velocity.x"), u.beside("1 ulp"); a[0].Text != "3.1" || b[0].Text != "3.1000001" {
		t.Errorf("the inspector shows %v and %v", a, b)
	}
	for _, text := range []string{
		`body 2 "player 2"`, "player 2", "The runs part at step 40, in bodies.", "The games made different calls.",
		"testbed/app/compare_test.go:", "be ef", "kick-off", "health", "aiming",
	} {
		u.find(text)
	}
	if !u.diffs.bodies[2] || len(u.diffs.bodies) != 1 {
		t.Errorf("the highlighted bodies are %v", u.diffs.bodies)
	}
	early, _ := u.plots.Gap.At(45)
	if late, _ := u.plots.Gap.At(100); !(early > 0 && late > 5*early) {
		t.Errorf("the gap goes from %v to %v m", early, late)
	}

	u.click("At the call")
	if d := u.diffs.objects; u.session.Step() != 39 || len(d) != 1 || len(d[0].Fields) != 1 {
		t.Errorf("just after the call, at step %d, these differ: %v", u.session.Step(), d)
	}

	u.press("V", "Escape")
	_, second := u.panes()
	beside := u.view.camera
	beside.View = second
	at := beside.ToScreen(geom.Pos{X: 500})
	u.frames(1, ui.Input{Pointer: at, Wheel: 3})
	u.clickAt(render.Point{X: at.X + 1, Y: at.Y})
	if u.selected.String() != "body 2" {
		t.Errorf("after zooming in B's pane, a click there selects %v", u.selected)
	}
}

func TestSwappingGivesTheTimelineToRunB(t *testing.T) {
	u := newUser(t)
	u.drop(game(t, 50, 1), game(t, 100, 2))
	u.press("X")
	if a := u.beside("velocity.x"); a[0].Text != "2" || u.session.Step() != 40 {
		t.Errorf("at step %d, A has %v", u.session.Step(), a)
	}
	u.press("End")
	if u.session.Step() != 100 {
		t.Errorf("the timeline ends at step %d", u.session.Step())
	}
}

func TestTheMenuPlantsAFaultWithNoFiles(t *testing.T) {
	u := newUser(t)
	u.click("Compare", "A body's velocity")
	u.expectTitle("pyramid vs pyramid with a fault · step 90 · 60 Hz · paused")
	if call := u.session.Diff().CallB; call.Objects()[0] != u.selected || !strings.HasPrefix(u.inspector.lines[0].Name, "velocity.") {
		t.Errorf("%v is selected, with %s first, for %v", u.selected, u.inspector.lines[0].Name, call)
	}
}

func TestARollbackOpensBesideItsCorrection(t *testing.T) {
	u := newUser(t)
	u.drop(game(t, 100, 1))
	u.find("arena")
	u.click("Rollback from 21 to 19")
	u.find("The guess went wrong at step 20")
	if _, second := u.panes(); second.Empty() || u.beside("spin")[0].Text != "0" || u.inspector.lines[1].String() != "9" {
		t.Errorf("the guess is drawn in %v, with %v", second, u.inspector.lines[:2])
	}
}

func TestADesyncInAMatchOpensTheComparison(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "netplay")})
	want := u.match.Frame() + 50
	check(t, u.GoTo(50))
	if u.match.Frame() != want {
		t.Errorf("at frame %d, want %d", u.match.Frame(), want)
	}
	u.press("Home")
	u.expectMessage("no timeline", false)
	u.press("P")
	u.click("Plant a desync")
	for n := 0; u.match != nil && n < 600; n++ {
		u.idle(1)
	}
	u.find("The runs part at step")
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
	if lines := u.inspector.lines; lines[0].Name != "step" || lines[1].Pair.Ulps() != 30 {
		t.Errorf("the world's first lines are %v", lines[:2])
	}
}
