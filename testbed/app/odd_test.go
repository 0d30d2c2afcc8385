package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// pushes records three balls for five steps, and pushes some of them before the third.
func pushes(t *testing.T, balls ...int) string {
	t.Helper()
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 3}})
	check(t, err)
	var ids []physics.BodyID
	for i := range 3 {
		id, err := w.CreateBody(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: float64(2 * i)}})
		check(t, err)
		_, err = w.CreateShape(id, geom.Circle{Radius: 0.5}, physics.ShapeDef{})
		check(t, err)
		ids = append(ids, id)
	}
	path := filepath.Join(t.TempDir(), "pushes.rtr")
	rec, err := recording.Create(path, w, recording.Options{})
	check(t, err)
	for step := 1; step <= 5; step++ {
		for i := 0; step == 3 && i < len(balls); i++ {
			w.Body(ids[balls[i]]).ApplyImpulse(geom.Vec{X: 1})
		}
		check(t, w.Step(1.0/60, 4))
	}
	check(t, rec.Close())
	return path
}

func TestAtTheCallShowsOnlyWhatAnExtraCallChanged(t *testing.T) {
	u := newUser(t)
	for _, c := range [][2][]int{{{}, {1}}, {{0}, {0, 1}}, {{0, 2}, {1, 0, 2}}, {{1}, {1, 1}}, {{0, 1, 2}, {0, 1, 1, 2}}} {
		u.drop(pushes(t, c[0]...), pushes(t, c[1]...))
		for _, extra := range []string{"B", "A"} {
			u.click("At the call")
			if d := u.diffs.objects; u.session.Step() != 2 || len(d) != 1 || d[0].Index != 1 || d[0].Gap != 0 {
				t.Errorf("%v, with the extra call in %s: at step %d, %d objects differ", c, extra, u.session.Step(), len(d))
			}
			u.press(",")
			if u.session.Step() != 2 || len(u.diffs.objects) != 0 {
				t.Errorf("%v, with the extra call in %s: a step back goes to %d, where %d objects differ", c, extra, u.session.Step(), len(u.diffs.objects))
			}
			u.press("X")
		}
	}
}

func TestOddRunsCanBeOpenedComparedAndWorked(t *testing.T) {
	odd := func(def physics.WorldDef, start, steps int) string {
		w, err := physics.NewWorld(def)
		check(t, err)
		for range start {
			check(t, w.Step(1.0/60, 1))
		}
		path := filepath.Join(t.TempDir(), "odd.rtr")
		rec, err := recording.Create(path, w, recording.Options{})
		check(t, err)
		var body physics.BodyID
		for step := range steps {
			switch {
			case def.Capacity.Bodies < 2:
			case step%2 == 0:
				body, err = w.CreateBody(physics.BodyDef{Type: physics.Dynamic})
				check(t, err)
			default:
				w.Body(body).Destroy()
			}
			check(t, w.Step(1.0/60, 1))
		}
		check(t, rec.Close())
		return path
	}
	empty, roomy := physics.WorldDef{Capacity: physics.Capacity{Bodies: 1}}, physics.WorldDef{YDown: true, Capacity: physics.Capacity{Bodies: 9, Particles: 4}}
	still, short, long := odd(empty, 10_002, 0), odd(empty, 10_000, 4), odd(roomy, 10_001, 9)
	u := newUser(t)
	for _, name := range []string{"trails", "contacts", "islands", "boxes"} {
		u.Settings.Toggle(name)
	}
	for _, paths := range [][]string{{still}, {short}, {long}, {still, long}, {short, long}, {still, still}} {
		u.drop(paths...)
		u.selected = inspect.Object{Kind: "body"}
		u.plots.Toggle(inspect.Pin{Object: u.selected, Field: "velocity.y"})
		for i, key := range strings.Fields("End C C , Shift+C J K Shift+F F V Home , Shift+C X N C . ; . ' L P V Shift+P R P Shift+. End Ctrl+W Home") {
			u.sidebar.tab = []string{tabObjects, tabRun, tabStats, tabDiff}[i%4]
			u.press(key)
			if s := u.session; u.Message().Error || !s.Tracks()[0].Holds(s.Step()) || s.World().StepCount() != s.Step() || s.Run().First() < 10_000 {
				t.Fatalf("after %s, %s shows step %d, and says %q", key, u.Title(), s.World().StepCount(), u.Message().Text)
			}
		}
	}
}

func TestAStepBackCountsAfterGoingToAnEdit(t *testing.T) {
	u := newUser(t)
	u.press("P")
	check(t, u.session.Edit(func(w *physics.World) { w.SetGravity(geom.Vec{Y: -1}) }))
	u.session.SeekCall(31, 0)
	u.press(".", ",")
	u.expectTitle("pyramid · step 30 · 60 Hz · paused")
}

func TestAMenuCannotBeUsedWhileADroppedFileIsRead(t *testing.T) {
	u := newUser(t)
	u.click("View")
	u.Update(Input{Input: ui.Input{Size: u.size}.Idle(), Dropped: []session.Source{{Path: game(t, 5, 1)}}})
	if u.menus.Open() {
		t.Error("the menu is open while the job has the runs")
	}
	u.idle(1)
}

func TestQuittingKeepsAPlayedRunWhenItsFolderCannotBeMade(t *testing.T) {
	u := userOf(t, Config{Settings: kept(t)})
	spare := t.TempDir()
	t.Setenv("TMPDIR", spare)
	t.Setenv("TMP", spare)
	check(t, os.WriteFile(u.unsavedDir(), nil, 0o666))
	u.press("B")
	var log strings.Builder
	check(t, u.Quit(&log))
	if path := u.Settings.Recent[0]; !strings.Contains(log.String(), path) || u.read(path).Last() != 31 {
		t.Errorf("it says %q", &log)
	}
}
