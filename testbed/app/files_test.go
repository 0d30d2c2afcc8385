package app

import (
	"context"
	"errors"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/browser"
	"github.com/retrace/retrace/testbed/settings"
	"github.com/retrace/retrace/testbed/ui"
)

func TestBadFilesLeaveWhatWasOpen(t *testing.T) {
	u := newUser(t)
	u.press("P")
	good, bad := u.save("good.rtr"), filepath.Join(u.Dir, "bad.rtr")
	check(t, os.WriteFile(bad, []byte("not a recording at all"), 0o666))
	for want, paths := range map[string][]string{
		"bad.rtr": {good, bad},
		"missing": {filepath.Join(u.Dir, "missing")},
		"3 files": {good, good, good},
		"folder":  {u.Dir},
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
	if last := u.session.Run().Last(); last == 0 || last >= 600 || !strings.Contains(u.Message().Text, "What comes before is shown") {
		t.Errorf("it has %d steps, and says %q", last, u.Message().Text)
	}
}

func TestEachWayToSaveWritesItsStepsAndKind(t *testing.T) {
	u := newUser(t)
	u.press("P", "Shift+,", "'", "Shift+,", ";", ".")
	for _, c := range []struct {
		item        string
		kind        recording.Kind
		first, last uint64
	}{
		{"Save the run", recording.Recording, 0, 30}, {"Save the range", recording.Recording, 10, 20}, {"Save this step", recording.Recording, 11, 11},
		{"Export a tape", recording.Tape, 10, 20}, {"Export a snapshot", recording.Snapshot, 11, 11},
	} {
		run := u.read(u.export(c.item, c.item) + extensions[c.kind])
		got, _ := run.HashParts(c.last)
		if want, _ := u.session.Run().HashParts(c.last); run.Info().Kind != c.kind || run.First() != c.first || run.Last() != c.last || got != want {
			t.Errorf("%s writes a %s of steps %d to %d", c.item, run.Info().Kind, run.First(), run.Last())
		}
	}
	u.click("File", "Save the range.rtr")
	u.expectTitle("Save the range.rtr · step 10 · 60 Hz · paused")
}

func TestPicturesShowTheWorld(t *testing.T) {
	u := newUser(t)
	u.frames(1, ui.Input{Pointer: u.view.camera.ToScreen(topBox), Pressed: []ui.Key{"Digit3"}})
	u.idle(29)
	u.press("P", "Shift+,", "Shift+,", "Shift+,", ";")
	file, err := os.Open(u.export("Export a GIF", "blast.gif"))
	check(t, err)
	film, err := gif.DecodeAll(file)
	check(t, errors.Join(err, file.Close()))
	var hundredths int
	for _, delay := range film.Delay {
		hundredths += delay
	}
	// The top box is there in the first frame, and blown away in the last.
	at := u.view.camera.ToScreen(topBox)
	x, y := int(at.X)-u.layout.World.Min.X, int(at.Y)-u.layout.World.Min.Y
	blue := func(frame int) bool {
		_, _, b, _ := film.Image[frame].At(x, y).RGBA()
		return b>>8 > 60
	}
	if len(film.Image) != 16 || hundredths != 53 || !blue(0) || blue(15) {
		t.Errorf("%d frames, of %d/100 s in all; the box is there at first: %v", len(film.Image), hundredths, blue(0))
	}

	file, err = os.Open(u.export("Export a PNG", "still.png"))
	check(t, err)
	still, err := png.Decode(file)
	check(t, errors.Join(err, file.Close()))
	if _, _, b, _ := still.At(x, y).RGBA(); still.Bounds().Size() != u.layout.World.Size() || b>>8 <= 60 {
		t.Errorf("the PNG is %v, with %v at the box", still.Bounds(), still.At(x, y))
	}
}

func TestLongWorkShowsProgressAndCanBeCancelled(t *testing.T) {
	u := newUser(t)
	started := make(chan struct{})
	u.start("Opening slowly", func(ctx context.Context) (func() error, error) {
		u.readOptions().Progress(1, 4)
		close(started)
		<-ctx.Done()
		return nil, ctx.Err()
	})
	<-started
	u.Update(Input{Input: ui.Input{Size: MinSize, Elapsed: time.Second}})
	u.find("25%")
	u.expectTitle("pyramid · step 30 · 60 Hz · Opening slowly")
	u.click("Cancel")
	u.expectMessage("Cancelled", false)
}

func TestAnUnsavedRunOutlivesWhatReplacesIt(t *testing.T) {
	u := newUser(t)
	u.press("B", "P")
	hash := u.session.World().Hash()
	u.drop(game(t, 50, 1))
	u.expectMessage("Earlier runs", false)
	for range 2 * shelfRuns { // runs that were only watched make way first
		u.startScene(scene(t, "car"))
		u.idle(1)
	}
	u.click("File", "pyramid, to step 31")
	u.press("End")
	if u.session.World().Hash() != hash {
		t.Fatalf("it came back as %s", u.Title())
	}
}

func TestAPlayedRunThatTheShelfHasNoRoomForGoesToAFile(t *testing.T) {
	u := userOf(t, Config{Settings: kept(t)})
	for range shelfRuns + 1 {
		u.press("B", "Backspace")
	}
	u.expectMessage(u.Settings.Recent[0], false)
	if run := u.read(u.Settings.Recent[0]); run.Last() != 31 {
		t.Errorf("it has %d steps, so it is not the oldest", run.Last())
	}
}

func TestASavedBranchKeepsTheOldFutureAsARollback(t *testing.T) {
	u := newUser(t)
	old, _ := u.session.Run().HashParts(30)
	u.press("Shift+,", "B", ".")
	u.drop(u.save("branch.rtr"))
	u.click("Branch at 20 of 30")
	if got, _ := u.session.Tracks()[1].Run.HashParts(30); got != old || u.session.Run().Last() != 21 {
		t.Errorf("%s: the old step 30 differs in %v", u.Title(), got.Diff(old))
	}
}

func kept(t *testing.T) *settings.Settings {
	s, err := settings.Load(t.TempDir())
	check(t, err)
	return s
}

func TestACrashSavesTheHistoryAndSaysWhere(t *testing.T) {
	for name, harm := range map[string]func(*user){
		"a frame": func(u *user) { u.later(func() { panic("broken") }) },
		"a job":   func(u *user) { u.start("", func(context.Context) (func() error, error) { panic("broken") }) },
	} {
		u := userOf(t, Config{Settings: kept(t)})
		u.press("P")
		err := func() (err error) {
			defer u.Recover(&err)
			harm(u)
			u.idle(1)
			return nil
		}()
		if err == nil {
			t.Fatalf("%s: no error", name)
		}
		where := regexp.MustCompile(`(?s)crashed: broken.*files_test.go.*saved in (.*\.rtr)`).FindStringSubmatch(err.Error())
		if where == nil {
			t.Fatalf("%s: %v", name, err)
		}
		next, err := settings.Load(u.Settings.Dir())
		check(t, err)
		if got, _ := u.read(where[1]).HashParts(30); got != u.session.World().HashParts() || next.Recent[0] != where[1] {
			t.Errorf("%s: the file lacks the last step, or is not among %v", name, next.Recent)
		}
	}
}

func TestQuittingKeepsTheOverlaysAndWhatWasPlayed(t *testing.T) {
	u := userOf(t, Config{Settings: kept(t)})
	u.click("Overlays", "Trails", "Labels")
	u.press("Escape", "B", "]")
	var log strings.Builder
	check(t, u.Quit(&log))
	next, err := settings.Load(u.Settings.Dir())
	check(t, err)
	if !next.Shows("trails") || next.Shows("labels") || len(next.Recent) != 1 || !strings.Contains(log.String(), next.Recent[0]) {
		t.Fatalf("the next run has %+v, after %q", next, &log)
	}
	if run := u.read(next.Recent[0]); run.Info().Facts["scene"] != "pyramid" || run.Last() != 38 {
		t.Errorf("it kept %d steps of %v", run.Last(), run.Info().Facts)
	}
}

func TestTheSystemsDialogNeverReplacesAFileUnasked(t *testing.T) {
	answers := make(chan answer, 1)
	u := userOf(t, Config{Picker: func(browser.Request) (string, error) {
		a := <-answers
		return a.path, a.err
	}})
	ask := func(a answer) {
		answers <- a
		for u.press("Ctrl+S"); u.picking != nil && u.picking.browser == nil; {
			u.idle(1)
		}
		u.idle(1)
	}
	ask(answer{path: filepath.Join(u.Dir, "run")})
	u.expectMessage("as run.rtr", false)
	ask(answer{path: filepath.Join(u.Dir, "run")})
	u.find("run.rtr exists")
	u.press("Escape")
	ask(answer{err: errors.New("no dialog today")})
	u.find("no dialog today")
}
