package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/panel"
)

func TestFilesOfOneNameAreToldApart(t *testing.T) {
	u := newUser(t)
	var paths []string
	for i, folder := range []string{"host/logs", "guest/logs"} {
		path := filepath.Join(u.picker.dir, folder, "run.rtr")
		check(t, os.MkdirAll(filepath.Dir(path), 0o777))
		check(t, os.Rename(game(t, 50+i, 1), path))
		paths = append(paths, path)
	}
	u.drop(paths...)
	u.expectTracks(filepath.FromSlash("host/logs/run.rtr"), filepath.FromSlash("guest/logs/run.rtr"))
	u.upload("run.rtr", paths...)
	u.expectTracks("run.rtr", "run (2).rtr")
}

func TestBadFilesLeaveWhatWasOpen(t *testing.T) {
	u := newUser(t)
	u.press("P")
	good := u.save("good.rtr")
	bad := filepath.Join(u.picker.dir, "bad.rtr")
	check(t, os.WriteFile(bad, []byte("not a recording at all"), 0o666))
	for want, paths := range map[string][]string{
		"bad.rtr": {good, bad},
		"missing": {filepath.Join(u.picker.dir, "missing")},
		"3 files": {good, good, good},
		"folder":  {u.picker.dir},
	} {
		u.drop(paths...)
		u.expectTitle("pyramid · step 30 · 60 Hz · paused")
		u.expectMessage(want, true)
	}
	u.save("no/such/folder.rtr")
	u.find("There is no folder")
}

func TestACutFileOpensAndSaysSo(t *testing.T) {
	path := game(t, 600, 1)
	info, err := os.Stat(path)
	check(t, err)
	check(t, os.Truncate(path, info.Size()*2/3))
	u := newUser(t)
	u.drop(path)
	if last := u.Session().Run().Last(); last == 0 || last >= 600 || !strings.Contains(u.Message().Text, "What comes before is shown") {
		t.Errorf("it has %d steps, and says %q", last, u.Message().Text)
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
	empty := physics.WorldDef{Capacity: physics.Capacity{Bodies: 1}}
	roomy := physics.WorldDef{YDown: true, Capacity: physics.Capacity{Bodies: 9, Particles: 4}}
	still := odd(empty, 10_002, 0)
	short := odd(empty, 10_000, 4)
	long := odd(roomy, 10_001, 9)
	u := newUser(t)
	for _, name := range []string{"trails", "contacts", "islands", "boxes"} {
		u.Settings.Toggle(name)
	}
	for _, paths := range [][]string{{still}, {short}, {long}, {still, long}, {short, long}, {still, still}} {
		u.drop(paths...)
		u.work.selection.Object = inspect.Object{Kind: "body"}
		u.work.plots.Toggle(inspect.Pin{Object: u.selected(), Field: "velocity.y"})
		for i, key := range strings.Fields("End C C , Shift+C J K Shift+F F V Home , Shift+C X N C . ; . ' L P V Shift+P R P Shift+. End Ctrl+W Home") {
			u.panels.sidebar.Tab = []string{panel.TabObjects, panel.TabRun, panel.TabStats, panel.TabDiff}[i%4]
			u.press(key)
			if s := u.Session(); u.Message().Error || !s.Tracks()[0].Holds(s.Step()) || s.World().StepCount() != s.Step() || s.Run().First() < 10_000 {
				t.Fatalf("after %s, %s shows step %d, and says %q", key, u.Title(), s.World().StepCount(), u.Message().Text)
			}
		}
	}
}
