package app

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
	"github.com/retrace/retrace/testbed/view/view2d"
)

// user works an app with no window, one step to a frame.
type user struct {
	*App
	t     testing.TB
	size  image.Point
	scale float64
}

// fakeClipboard stands in for the system's.
type fakeClipboard struct {
	text string
	err  error
}

func (c *fakeClipboard) Read() (string, error) { return c.text, c.err }

func (c *fakeClipboard) Write(text string) error {
	if c.err == nil {
		c.text = text
	}
	return c.err
}

func (u *user) systemClipboard() *fakeClipboard { return u.clipboard.system.(*fakeClipboard) }

// newUser has played the pyramid for 30 steps.
func newUser(t testing.TB) *user { return userOf(t, Config{}) }

func userOf(t testing.TB, c Config) *user {
	t.Helper()
	c.Dir = t.TempDir()
	c.Clipboard = &fakeClipboard{}
	a, err := New(c)
	check(t, err)
	t.Cleanup(a.Close)
	a.work.budget = 0
	u := &user{App: a, t: t, size: MinSize, scale: 1}
	u.idle(30)
	return u
}

func (u *user) viewport() *view2d.Viewport { return u.work.viewport.(*view2d.Viewport) }

func (u *user) camera() render.Camera { return u.viewport().Projection() }

func (u *user) selected() inspect.Object { return u.work.selection.Object }

// frames runs some frames, and lets each job end before the next.
func (u *user) frames(n int, in ui.Input) {
	in.Elapsed = time.Second/60 + time.Microsecond
	in.Size = u.size
	in.Scale = u.scale
	for range n {
		u.Update(Input{Input: in})
		for u.jobs.running() {
			<-u.jobs.current.done
			u.Update(Input{Input: in.Idle()})
		}
	}
}

func (u *user) idle(n int) { u.frames(n, ui.Input{}.Idle()) }

// paintBitmaps asks for the pixels of the last frame, as a back end does.
func (u *user) paintBitmaps() {
	for _, list := range u.Lists() {
		if list.Bitmap != nil {
			list.Bitmap.Pixels()
		}
	}
}

// press strikes keys as the menus spell them, such as "Ctrl+S".
func (u *user) press(chords ...string) {
	for _, keys := range chords {
		k := parseChord(keys)
		in := ui.Input{}.Idle()
		in.Held = []ui.Key{k.key}
		in.Pressed = in.Held
		in.Control = k.control
		in.Shift = k.shift
		u.frames(1, in)
	}
}

// enter types into the field that has the keyboard.
func (u *user) enter(text string) {
	u.frames(1, ui.Input{Typed: text})
	u.press("Enter")
	u.idle(1)
}

func (u *user) clickAt(p render.Point) {
	u.frames(1, ui.Input{Pointer: p, Left: ui.Button{Pressed: true}})
	u.idle(1)
}

// hold presses the left button at a place, and keeps it still for some frames.
func (u *user) hold(at render.Point) {
	u.frames(1, ui.Input{Pointer: at})
	u.frames(1, ui.Input{Pointer: at, Left: ui.Button{Held: true, Pressed: true}})
	u.frames(3, ui.Input{Pointer: at, Left: ui.Button{Held: true}})
}

// pull moves the pointer, with the left button held, over several frames.
func (u *user) pull(from, to render.Point) {
	const moves = 6
	for i := range moves {
		share := float32(i+1) / moves
		at := render.Point{X: from.X + (to.X-from.X)*share, Y: from.Y + (to.Y-from.Y)*share}
		u.frames(2, ui.Input{Pointer: at, Left: ui.Button{Held: true}})
	}
}

// release lets go at a place, and waits until another press would be no double click.
func (u *user) release(at render.Point) {
	u.frames(2, ui.Input{Pointer: at})
	u.idle(25)
}

func (u *user) drag(from, to render.Point) {
	u.hold(from)
	u.pull(from, to)
	u.release(to)
}

// slowClick is a press that lasts for several frames, as a hand's does.
func (u *user) slowClick(at render.Point) {
	u.hold(at)
	u.release(at)
}

// on returns a point on a text in view.
func (u *user) on(text string) render.Point {
	u.t.Helper()
	return shifted(u.find(text).At, 2, -3)
}

func shifted(p render.Point, x, y float32) render.Point { return render.Point{X: p.X + x, Y: p.Y + y} }

// shows reports whether any text in view has some words in it.
func (u *user) shows(words string) bool {
	return slices.ContainsFunc(u.labels(), func(l render.Label) bool { return strings.Contains(l.Text, words) })
}

// textsIn returns the texts in a part of the window, in the order in which they were drawn.
func (u *user) textsIn(r image.Rectangle) (texts []string) {
	for _, label := range u.labels() {
		if image.Pt(int(label.At.X), int(label.At.Y)).In(r) {
			texts = append(texts, label.Text)
		}
	}
	return texts
}

// slider returns the left end of the track of a slider in the sidebar, and its length.
func (u *user) slider(name string) (left render.Point, length float32) {
	u.t.Helper()
	return shifted(u.find(name).At, 6, 14), float32(u.Layout().Sidebar.Dx() - 37)
}

// setField types a value into a field of the inspector.
func (u *user) setField(name, text string) {
	u.t.Helper()
	u.clickAt(u.beside(name)[0].At)
	u.enter(text)
}

func (u *user) goTo(step string) {
	u.press("G")
	u.enter(step)
}

func (u *user) selectObject(name string) {
	u.press("Ctrl+F")
	u.enter(name)
}

func (u *user) clickWorld(p geom.Pos) { u.clickAt(u.camera().ToScreen(p)) }

// labels returns the texts in view, the topmost layer's first.
func (u *user) labels() (all []render.Label) {
	for _, list := range slices.Backward(u.Lists()) {
		all = append(all, list.Labels...)
	}
	return all
}

// find returns the first text in view that starts with some words.
func (u *user) find(text string) render.Label {
	u.t.Helper()
	var seen []string
	for _, exact := range []bool{true, false} {
		for _, label := range u.labels() {
			seen = append(seen, label.Text)
			if label.Text == text || !exact && strings.HasPrefix(label.Text, text) {
				return label
			}
		}
	}
	u.t.Fatalf("nothing says %q in %q", text, seen[:len(seen)/2])
	return render.Label{}
}

// click clicks each of some texts in turn.
func (u *user) click(texts ...string) {
	u.t.Helper()
	for _, text := range texts {
		u.clickAt(u.on(text))
	}
}

// beside returns the texts on the row of a name in the inspector, from left to right.
func (u *user) beside(name string) (row []render.Label) {
	u.t.Helper()
	from := u.find(name).At
	for _, label := range u.labels() {
		if label.At.X > from.X && max(label.At.Y-from.Y, from.Y-label.At.Y) < 3 {
			row = append(row, label)
		}
	}
	slices.SortFunc(row, func(a, b render.Label) int { return int(a.At.X - b.At.X) })
	return row
}

func (u *user) drop(paths ...string) {
	in := Input{Input: ui.Input{Size: u.size}.Idle()}
	for _, path := range paths {
		in.Dropped = append(in.Dropped, session.Source{Path: path})
	}
	u.Update(in)
	u.idle(2)
}

// export picks an item of the File menu, and names the file.
func (u *user) export(item, name string) string {
	u.t.Helper()
	u.click("File", item)
	u.enter(name)
	return filepath.Join(u.picker.dir, name)
}

func (u *user) save(name string) string { return u.export("Save the run", name) }

func (u *user) read(path string) *recording.Run {
	u.t.Helper()
	run, err := recording.OpenFile(u.t.Context(), path, recording.ReadOptions{})
	check(u.t, err)
	u.t.Cleanup(func() { check(u.t, run.Close()) })
	return run
}

func (u *user) expectTitle(want string) {
	u.t.Helper()
	if got := u.Title(); got != "Retrace · "+want {
		u.t.Fatalf("the title is %q, want %q; message %q", got, want, u.Message().Text)
	}
}

func (u *user) expectMessage(part string, isError bool) {
	u.t.Helper()
	if m := u.Message(); m.Error != isError || !strings.Contains(m.Text, part) {
		u.t.Fatalf("the message is %+v, want one with %q", m, part)
	}
}

// webPage is a host that has no folders, as a web page has none.
type webPage struct {
	choosers  int
	downloads []string
}

func userOfAPage(t *testing.T) (*user, *webPage) {
	p := &webPage{}
	return userOf(t, Config{
		Upload:   func() { p.choosers++ },
		Download: func(name string, _ []byte) { p.downloads = append(p.downloads, name) },
	}), p
}

// upload hands over files as a page does: by their names and bytes.
func (u *user) upload(name string, paths ...string) {
	in := Input{Input: ui.Input{Size: u.size}.Idle()}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		check(u.t, err)
		in.Dropped = append(in.Dropped, session.Source{Path: name, Data: data})
	}
	u.Update(in)
	u.idle(2)
}

func (u *user) expectTracks(want ...string) {
	u.t.Helper()
	tracks := u.Session().Tracks()
	for i, name := range want {
		if len(tracks) != len(want) || tracks[i].Name != name {
			u.t.Fatalf("the title is %q, want the runs %q; message %q", u.Title(), want, u.Message().Text)
		}
	}
}

// wander plays some steps with the pointer moving over the world, and nothing pressed.
func (u *user) wander(steps int) {
	for i := range steps {
		u.frames(1, ui.Input{Pointer: shifted(ui.Center(u.Layout().World), float32(i), -100)})
	}
}

// edit2D makes calls on the world of a 2D scene.
func (u *user) edit2D(change func(*physics.World)) error {
	return u.Session().Edit(func(w physics.AnyWorld) { change(w.(*physics.World)) })
}
