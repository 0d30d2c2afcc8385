package checks

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/settings"
)

// firstRelease is the folder of 0.1.
const firstRelease = testdata + "release-0.1/"

// release is a folder of programs that were written against a minor version, and of files that it stored.
type release struct {
	version  string
	desyncs  []desync
	settings settings.Settings
}

// desync is two recordings, and where they part. The call site is the one that they store, so it
// names a path of that release.
type desync struct {
	a, b         string
	step         uint64
	site, object string
}

var releases = []release{
	{
		version: "0.1",
		desyncs: []desync{
			{"car", "car-fault", 310, "scenes/fault_kinds.go:40", "body 23"},
			{"lockstep-a", "lockstep-b", 100, "scenes/fault_kinds.go:40", "body 5"},
			{"match-host", "match-guest", 530, "testdata/release-0.1/game/match.go:51", "body 2"},
		},
		settings: settings.Settings{
			Width: 1500, Height: 950, SideBySide: true, InAppBrowser: true,
			Overlays: []string{"contacts", "joints", "labels"},
			Recent:   []string{"/games/match-host.rtr", "/games/car.rtr"},
		},
	},
	{
		version: "0.2",
		desyncs: []desync{
			{"match2d-host", "match2d-guest", 490, testdata + "release-0.2/game/match.go:56", "body 2"},
			{"match3d-host", "match3d-guest", 490, testdata + "release-0.2/game/match.go:66", "body 2"},
		},
		settings: settings.Settings{
			Width: 1500, Height: 950, SideBySide: true, InAppBrowser: true, HideWelcome: true, HideRateChart: true,
			Overlays: []string{"contacts", "joints", "labels"},
			Recent:   []string{"/games/match3d-host.rtr", "/games/calls2d.rtr"},
			Dividers: settings.Dividers{SidebarWidth: 240, InspectorWidth: 380, PlotHeight: 60, SourceHeight: 140, FieldsShare: 0.625},
		},
	},
}

func inEachRelease(t *testing.T, test func(*testing.T, release)) {
	for _, r := range releases {
		t.Run(r.version, func(t *testing.T) { test(t, r) })
	}
}

func (r release) path(name string) string { return testdata + "release-" + r.version + "/" + name }

func (r release) recordings(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob(r.path("*.rtr"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no recordings were found: %v", err)
	}
	return paths
}

func openRecording(t *testing.T, path string) *recording.Run {
	t.Helper()
	opened, err := recording.OpenFile(t.Context(), path, recording.ReadOptions{Engines: []physics.Engine{physics3d.Engine()}})
	must(t, err)
	t.Cleanup(func() { _ = opened.Close() })
	return opened
}

func (r release) expectTheGamesOutput(t *testing.T, got string) {
	t.Helper()
	if want := readFile(t, r.path("game.txt")); got != want {
		t.Errorf("the game prints:\n%s\nand in %s it printed:\n%s", got, r.version, want)
	}
}

func TestTheProgramOfEachReleaseRunsUnchanged(t *testing.T) {
	inEachRelease(t, func(t *testing.T, r release) {
		r.expectTheGamesOutput(t, run(t, ".", nil, "go", "run", "./"+r.path("game"), t.TempDir()))
	})
}

// A later release may add fields, and so lines. It may lose or change none.
func TestTheRecordingsOfEachReleaseOpenWhole(t *testing.T) {
	inEachRelease(t, func(t *testing.T, r release) {
		command := append([]string{"go", "run", "./" + r.path("contents")}, r.recordings(t)...)
		got := slices.Collect(strings.Lines(run(t, ".", nil, command...)))
		for line := range strings.Lines(readFile(t, r.path("contents.txt"))) {
			if !slices.Contains(got, line) {
				t.Errorf("this is lost or changed: %s", line)
			}
		}
	})
}

func TestTheRecordingsOfEachReleasePlayToTheirEnds(t *testing.T) {
	inEachRelease(t, func(t *testing.T, r release) {
		for _, path := range r.recordings(t) {
			opened := openRecording(t, path)
			cursor, err := opened.Cursor()
			must(t, err)
			for cursor.Next() {
				if err := cursor.AnyWorld().Validate(); err != nil {
					t.Fatalf("%s, step %d: %v", path, cursor.Step(), err)
				}
			}
			if cursor.Err() != nil || cursor.Step() != opened.Last() || !cursor.Exact() {
				t.Errorf("%s ends at step %d of %d: %v", path, cursor.Step(), opened.Last(), cursor.Err())
			}
			cursor.Close()
		}
	})
}

// presentInfo returns what a recording of each engine says of itself if it is made now.
func presentInfo(t *testing.T) map[physics.Engine]recording.Info {
	flat, err2D := physics.NewWorld(physics.WorldDef{})
	solid, err3D := physics3d.NewWorld(physics3d.WorldDef{})
	must(t, err2D, err3D)
	infos := map[physics.Engine]recording.Info{}
	for _, w := range []physics.AnyWorld{flat, solid} {
		recorder := recording.RecordAny(w, recording.Options{})
		infos[w.Engine()] = recorder.Run().Info()
		must(t, recorder.Close())
		w.Close()
	}
	return infos
}

// No patch release may raise the revision or the format, so it must replay those of its minor version.
func TestTheRecordingsOfEachReleaseReplayExactlyUntilTheSolverChanges(t *testing.T) {
	present := presentInfo(t)
	minorVersion := physics.Version[:strings.LastIndex(physics.Version, ".")]
	inEachRelease(t, func(t *testing.T, r release) {
		for _, path := range r.recordings(t) {
			opened := openRecording(t, path)
			theirs := opened.Info()
			ours := present[opened.Engine()]
			sameSolver := theirs.Revision == ours.Revision && theirs.Format == ours.Format
			want := physics.ErrVersion
			if sameSolver || r.version == minorVersion {
				want = nil
			}
			if err := opened.Verify(t.Context()); !errors.Is(err, want) {
				t.Errorf("verifying %s gives %v, want %v", path, err, want)
			}
		}
	})
}

func TestTheDesyncsOfEachReleaseAreFoundAtTheSameStepAndLine(t *testing.T) {
	inEachRelease(t, func(t *testing.T, r release) {
		for _, d := range r.desyncs {
			found, err := recording.Compare(t.Context(), openRecording(t, r.path(d.a+".rtr")), openRecording(t, r.path(d.b+".rtr")))
			must(t, err)
			if found.Step != d.step || found.Cause != recording.CauseCalls || found.CallA != nil || found.CallB == nil ||
				found.CallB.Site() != d.site || found.Objects[0].String() != d.object {
				t.Errorf("%s and %s part at step %d, at %s, in %s. The report is:\n%v", d.a, d.b, d.step, d.site, d.object, found)
			}
		}
	})
}

func TestTheSettingsOfEachReleaseOpenWhole(t *testing.T) {
	inEachRelease(t, func(t *testing.T, r release) {
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, "testbed.json"), []byte(readFile(t, r.path("testbed.json"))), 0o644))
		opened, err := settings.Load(dir)
		must(t, err)
		r.settings.Version = opened.Version
		got, errGot := json.Marshal(opened)
		want, errWant := json.Marshal(r.settings)
		must(t, errGot, errWant)
		if string(got) != string(want) {
			t.Errorf("they open as\n%s\nwant\n%s", got, want)
		}
	})
}
