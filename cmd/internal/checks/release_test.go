package checks

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/settings"
)

// firstRelease holds programs that were written against 0.1.0, and files that it stored.
const firstRelease = testdata + "release-0.1/"

func releasedRecordings(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob(firstRelease + "*.rtr")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no recordings were found: %v", err)
	}
	return paths
}

func openRecording(t *testing.T, path string) *recording.Run {
	t.Helper()
	opened, err := recording.OpenFile(t.Context(), path, recording.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = opened.Close() })
	return opened
}

func TestAProgramOfTheFirstReleaseRunsUnchanged(t *testing.T) {
	got := run(t, ".", nil, "go", "run", "./"+firstRelease+"game", t.TempDir())
	if want := readFile(t, firstRelease+"game.txt"); got != want {
		t.Errorf("it prints:\n%s\nand in that release it printed:\n%s", got, want)
	}
}

// A later release may add fields, and so lines. It may lose or change none.
func TestTheRecordingsOfTheFirstReleaseOpenWhole(t *testing.T) {
	command := append([]string{"go", "run", "./" + firstRelease + "contents"}, releasedRecordings(t)...)
	got := slices.Collect(strings.Lines(run(t, ".", nil, command...)))
	for line := range strings.Lines(readFile(t, firstRelease+"contents.txt")) {
		if !slices.Contains(got, line) {
			t.Errorf("this is lost or changed: %s", line)
		}
	}
}

func TestTheRecordingsOfTheFirstReleasePlayToTheirEnds(t *testing.T) {
	for _, path := range releasedRecordings(t) {
		opened := openRecording(t, path)
		cursor, err := opened.Cursor()
		if err != nil {
			t.Fatal(err)
		}
		for cursor.Next() {
			if err := cursor.World().Validate(); err != nil {
				t.Fatalf("%s, step %d: %v", path, cursor.Step(), err)
			}
		}
		if cursor.Err() != nil || cursor.Step() != opened.Last() || !cursor.Exact() {
			t.Errorf("%s ends at step %d of %d: %v", path, cursor.Step(), opened.Last(), cursor.Err())
		}
	}
}

// The call sites are those that the files store, so they name the paths of that release.
func TestTheDesyncsOfTheFirstReleaseAreFoundAtTheSameStepAndLine(t *testing.T) {
	for _, c := range []struct {
		a, b         string
		step         uint64
		site, object string
	}{
		{"car", "car-fault", 310, "scenes/fault_kinds.go:40", "body 23"},
		{"lockstep-a", "lockstep-b", 100, "scenes/fault_kinds.go:40", "body 5"},
		{"match-host", "match-guest", 530, "testdata/release-0.1/game/match.go:51", "body 2"},
	} {
		found, err := recording.Compare(t.Context(), openRecording(t, firstRelease+c.a+".rtr"),
			openRecording(t, firstRelease+c.b+".rtr"))
		if err != nil {
			t.Fatal(err)
		}
		first := found.Objects[0].Object
		if found.Step != c.step || found.Cause != recording.CauseCalls || found.CallA != nil || found.CallB == nil ||
			found.CallB.Site() != c.site || first.String() != c.object {
			t.Errorf("%s and %s part at step %d, at %s, in %s. The report is:\n%v", c.a, c.b, c.step, c.site, c.object, found)
		}
	}
}

func TestTheSettingsOfTheFirstReleaseOpenWhole(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "testbed.json"), []byte(readFile(t, firstRelease+"testbed.json")), 0o644); err != nil {
		t.Fatal(err)
	}
	s, err := settings.Load(dir)
	if err != nil || s.Width != 1500 || s.Height != 950 || !s.SideBySide || !s.InAppBrowser ||
		!slices.Equal(s.Overlays, []string{"contacts", "joints", "labels"}) ||
		!slices.Equal(s.Recent, []string{"/games/match-host.rtr", "/games/car.rtr"}) {
		t.Errorf("they open as %+v: %v", s, err)
	}
}
