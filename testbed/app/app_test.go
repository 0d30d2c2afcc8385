package app

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording/old"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/session"
)

// user works an app with no window, one step to a frame.
type user struct {
	*App
	t    *testing.T
	size image.Point
}

func newUser(t *testing.T) *user {
	t.Helper()
	s, err := session.Live(scenes.All()[0], recording.Options{})
	if err != nil {
		t.Fatal(err)
	}
	u := &user{New(s, recording.Options{}, t.TempDir()), t, MinSize}
	t.Cleanup(u.Close)
	u.frames(30, Input{})
	return u
}

func (u *user) frames(n int, in Input) {
	in.Elapsed, in.Size, in.Scale = time.Second/60+time.Microsecond, u.size, 1
	for range n {
		u.session.Budget = 0
		u.Update(in)
	}
}

func (u *user) press(keys ...Key) {
	for _, k := range keys {
		u.frames(1, Input{Held: []Key{k}, Pressed: []Key{k}})
	}
}

// click clicks the widget that has a label.
func (u *user) click(text string) {
	u.t.Helper()
	for _, label := range u.panels.Labels {
		if label.Text == text {
			u.frames(1, Input{Pointer: label.At, Left: Button{Pressed: true}})
			u.frames(1, Input{})
			return
		}
	}
	u.t.Fatalf("nothing says %q", text)
}

func (u *user) drop(paths ...string) {
	u.frames(1, Input{Dropped: paths})
	if u.loading != nil {
		<-u.loading.done
	}
	u.frames(1, Input{})
}

func (u *user) save(name string) string {
	u.click("Save")
	u.Browser.Type(name)
	u.Confirm()
	return filepath.Join(u.dir, name)
}

func (u *user) expectTitle(want string) {
	u.t.Helper()
	if got := u.Title(); got != "Retrace · "+want {
		u.t.Fatalf("the title is %q, want %q; message %q", got, want, u.Message().Text)
	}
}

func TestKeysMoveThroughTimeAndScenes(t *testing.T) {
	u := newUser(t)
	u.press("Space", "F5", "Comma", "Comma", "Period")
	u.expectTitle("pyramid · step 29 · 60 Hz · paused")
	u.frames(1, Input{Shift: true, Pressed: []Key{"Period"}})
	u.expectTitle("pyramid · step 39 · 60 Hz · paused")
	u.frames(5, Input{Held: []Key{"R"}})
	u.expectTitle("pyramid · step 34 · 60 Hz · rewinding")
	u.press("Home", "I", "Minus")
	u.expectTitle("pyramid · step 0 · 30 Hz snapped · 1/2× · paused")
	u.press("F9", "I", "Equal")
	u.expectTitle("pyramid · step 30 · 30 Hz blended · paused")
	u.press("End")
	u.expectTitle("pyramid · step 39 · 30 Hz blended · paused")
	u.press("BracketRight", "Space")
	u.expectTitle("platformer · step 1 · 30 Hz blended")
	u.press("Backspace")
	u.expectTitle("platformer · step 0 · 30 Hz blended")
	u.click("pyramid")
	u.expectTitle("pyramid · step 0 · 30 Hz blended")
}

func TestTheMenuOpensOnTheSceneAndScrollsToTheOthers(t *testing.T) {
	all := scenes.All()
	last := all[len(all)-1]
	s, err := session.Live(last, recording.Options{})
	if err != nil {
		t.Fatal(err)
	}
	s.SetPaused(true)
	u := &user{New(s, recording.Options{}, t.TempDir()), t, MinSize}
	t.Cleanup(u.Close)
	u.frames(1, Input{})
	u.click(last.Name)
	u.press("P")
	u.frames(len(all), Input{Pointer: point(100, 100), Wheel: 1})
	if u.click(all[0].Name); u.session.Scene() != all[0] {
		t.Errorf("%s is open", u.session.Scene().Name)
	}
}

func TestAHeldStepKeyRepeatsAfterADelay(t *testing.T) {
	u := newUser(t)
	u.press("Period")
	held := Input{Held: []Key{"Period"}}
	u.frames(15, held)
	u.expectTitle("pyramid · step 31 · 60 Hz · paused")
	if u.frames(60, held); u.session.Step() < 45 {
		t.Errorf("at step %d after a second more", u.session.Step())
	}
}

func TestAClickOnAPanelNeverReachesTheWorld(t *testing.T) {
	u := newUser(t)
	u.frames(1, Input{Pointer: u.view.camera.ToScreen(geom.Pos{Y: 8}), Wheel: 10})
	u.frames(1, Input{Pointer: u.view.camera.ToScreen(geom.Pos{Y: 8}), Wheel: 5})
	edge := u.layout.Sidebar.Max
	for _, c := range []struct{ x, joints int }{{edge.X - 2, 0}, {edge.X + 2, 1}} {
		at := point(c.x, edge.Y-20)
		if _, hit := scenes.Draggable(u.session.World(), u.view.camera.ToWorld(at)); !hit {
			t.Fatalf("no box lies under %v", at)
		}
		u.frames(1, Input{Pointer: at, Left: Button{Held: true, Pressed: true}})
		if got := u.session.World().Counters().Joints; got != c.joints {
			t.Errorf("a press at %v made %d joints, want %d", at, got, c.joints)
		}
	}
}

func TestBadFilesLeaveWhatWasOpen(t *testing.T) {
	u := newUser(t)
	u.press("P")
	good, bad := u.save("good.tape"), filepath.Join(u.dir, "bad.tape")
	data, err := os.ReadFile(good)
	if err == nil {
		err = os.WriteFile(bad, data[:len(data)-5], 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	for want, paths := range map[string][]string{
		"bad.tape":           {good, bad},
		"missing":            {filepath.Join(u.dir, "missing")},
		"3 files":            {good, good, good},
		filepath.Base(u.dir): {u.dir},
	} {
		u.drop(paths...)
		u.expectTitle("pyramid · step 30 · 60 Hz · paused")
		if m := u.Message(); !m.Error || !strings.Contains(m.Text, want) {
			t.Errorf("the message %+v does not mention %q", m, want)
		}
	}
	if u.save("no/such/folder.tape"); u.Browser == nil || u.Browser.Problem == "" {
		t.Error("a failed save should keep the dialog open, and say why")
	}
}

func TestDroppedFilesOpenAndCompare(t *testing.T) {
	u := newUser(t)
	u.frames(20, Input{})
	u.press("P")
	a := u.save("a.tape")
	u.press("Comma", "Comma", "B", "Period", "Period", "Period")
	b := u.save("b.tape")

	snapshot := make([]byte, u.session.World().SnapshotSize())
	_, err := u.session.World().Snapshot(snapshot)
	if err == nil {
		err = os.WriteFile(filepath.Join(u.dir, "c.snapshot"), snapshot, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}

	u.drop(a)
	u.expectTitle("a.tape · step 0 · 60 Hz · paused")
	u.drop(a, b)
	u.expectTitle("a.tape vs b.tape · step 49 · 60 Hz · paused")
	u.press("Home", "N")
	u.expectTitle("a.tape vs b.tape · step 49 · 60 Hz · paused")
	u.drop(filepath.Join(u.dir, "c.snapshot"))
	u.press("P", "Period", "Comma", "R")
	u.frames(1, Input{})
	u.expectTitle("c.snapshot · step 51 · paused")
}

func TestPanelsTileTheWindowAndTheirTextIsWhole(t *testing.T) {
	u := newUser(t)
	tape := u.save("a.tape")
	inspect := func() {
		for _, u.size = range []image.Point{MinSize, {1920, 1080}, {3840, 2160}} {
			u.frames(1, Input{})
			expectTiled(t, u.layout, u.size)
			expectLegible(t, &u.panels)
			expectLegible(t, &u.overlay)
		}
	}
	for _, scene := range scenes.All() {
		u.startScene(scene)
		inspect()
	}
	u.drop(tape, tape)
	u.press("F1")
	inspect()
}

func expectTiled(t *testing.T, l Layout, size image.Point) {
	t.Helper()
	var area int
	var all image.Rectangle
	for _, r := range []image.Rectangle{l.Toolbar, l.Sidebar, l.World, l.Transport, l.Timeline, l.Status} {
		area, all = area+r.Dx()*r.Dy(), all.Union(r)
	}
	if area != size.X*size.Y || all.Size() != size {
		t.Errorf("%+v does not tile %v", l, size)
	}
}

func expectLegible(t *testing.T, c *canvas) {
	t.Helper()
	box := func(l render.Label) image.Rectangle {
		x, y := int(l.At.X), int(l.At.Y)
		return image.Rect(x, y-l.Font.Size*3/4, x+c.fonts.Width(l.Font, l.Text), y+l.Font.Size/5)
	}
	for i, label := range c.Labels {
		if strings.HasSuffix(label.Text, "…") || !box(label).In(c.Clip) {
			t.Errorf("%q is cut short in %v", label.Text, c.Clip)
		}
		for _, other := range c.Labels[:i] {
			if box(label).Overlaps(box(other)) {
				t.Errorf("%q overlaps %q in %v", label.Text, other.Text, c.Clip)
			}
		}
	}
}
