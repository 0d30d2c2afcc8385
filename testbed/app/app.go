// Package app is the testbed without its window. Each frame it takes the state of the
// keyboard and the mouse, acts on a session, and fills display lists.
//
// [App] is only the frame: it docks the panels, routes input, and joins the parts. The panels
// are in package panel and the viewport in package view. Each other job, such as opening,
// comparing or exporting, is a type in a file of its name, and is handed what it needs in wire.go.
package app

import (
	"cmp"
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/browser"
	"github.com/retrace/retrace/testbed/pace"
	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/settings"
	"github.com/retrace/retrace/testbed/storage"
	"github.com/retrace/retrace/testbed/ui"
)

// Config is how an app starts, and what its host can do for it.
type Config struct {
	Scene *kit.Scene // nil for the first
	Rate  pace.Rate

	Workers   int
	MaxMemory int64              // as in [recording.ReadOptions]
	Settings  *settings.Settings // nil for defaults that are not kept
	Dir       string             // where file dialogs start, and source is looked for
	SourceDir string             // if set, where source is looked for instead

	Picker browser.Picker // nil if the system has no file dialog
	// Download, if set, takes the files that the user saves: the host has no folders.
	Download func(name string, data []byte)
	// Upload, if set, opens the host's own file chooser. What the user chooses arrives
	// as [Input.Dropped].
	Upload func()

	Clipboard Clipboard // nil if the host has none
}

// Input is all that the window has to say in one frame.
type Input struct {
	ui.Input
	Pad     kit.Buttons // held on gamepads
	Dropped []session.Source
	// OverPanel says that the pointer is on a panel that the host draws over the world.
	OverPanel bool
}

// App is the state of the testbed.
type App struct {
	Settings *settings.Settings

	// What is open, and what has been.
	work    workspace
	match   match
	earlier earlierRuns

	// What is on the screen.
	ui     ui.Context
	dock   dock
	panels panels
	world  worldPane
	toast  panel.Toast

	// What the user can ask for.
	commands  commands
	menus     menus
	time      timeControls
	scenes    sceneStarter
	opener    opener
	follower  follower
	finder    finder
	comparer  comparer
	exporter  exporter
	clipboard copyPaste

	// What those share.
	jobs    jobs
	picker  filePicker
	prefs   preferences
	rescuer storage.Rescuer
}

// New returns an app that plays a scene.
func New(c Config) (*App, error) {
	s, err := session.Live(cmp.Or(c.Scene, scenes.All()[0]), c.Workers)
	if err != nil {
		return nil, err
	}
	s.Rate = c.Rate
	a := &App{Settings: cmp.Or(c.Settings, settings.Defaults())}
	a.wire(c)
	a.adopt(s)
	return a, nil
}

// adopt puts a session in the place of the one that is open.
func (a *App) adopt(s *session.Session) {
	a.toast.Clear()
	a.work.replace(s)
	a.world.drag = drag{}
	a.panels.reset(s)
	a.match.restartFor(s)
	if s.Diff() != nil {
		a.comparer.ToDivergence()
	}
}

// Close stops any work, and releases the session.
func (a *App) Close() {
	a.jobs.abandon()
	a.match.end()
	a.work.close()
}

// Session returns what is open.
func (a *App) Session() *session.Session { return a.work.session }

// Layout returns where the panels were in the last frame.
func (a *App) Layout() Layout { return a.dock.layout }

// Lists returns the last frame's picture, bottom layer first.
func (a *App) Lists() []*render.List { return a.ui.Lists() }

// Cursor returns the shape that the pointer should have after the last frame.
func (a *App) Cursor() ui.Cursor { return a.ui.Cursor }

// Message returns the message on show, whose text is empty if there is none.
func (a *App) Message() session.Notice { return a.toast.Notice() }

// Fail shows an error.
func (a *App) Fail(err error) { a.toast.Fail(err) }

// Welcome says what Retrace is for above the world, unless the user has closed that before.
// It stays until something else is opened.
func (a *App) Welcome() { a.panels.welcome.Open = !a.Settings.HideWelcome }

// Open starts to read a file, or two to compare, to show them at a step if that is not
// nil. See [App.Wait]. If it fails, what was open stays.
func (a *App) Open(sources []session.Source, step *uint64) { a.opener.openAt(sources, step) }

// Follow starts to read a file, or two to compare, as they grow. It waits for those that are not there
// yet. See [App.Wait].
func (a *App) Follow(paths []string) { a.follower.start(paths) }

// Plant starts to run a scene twice, once with a fault of a kind, to compare the two.
// See [App.Wait].
func (a *App) Plant(scene *kit.Scene, kind string) { a.opener.plant(scene, kind) }

// Wait gives any long work a time to end in, or with 0 all that it needs, and returns
// its error. Work that takes longer goes on, and the frames show its progress.
func (a *App) Wait(patience time.Duration) error { return a.jobs.wait(patience) }

// GoTo pauses at a step. A live scene that has not come so far gets there on its
// script, the last of the way frame by frame, so that the picture is that of play.
func (a *App) GoTo(step uint64) error {
	if a.match.playing() {
		a.match.stepBy(step)
		return nil
	}
	return a.work.goTo(step)
}

// WantsScreenshot reports whether the window should call SaveScreenshot.
func (a *App) WantsScreenshot() bool { return a.exporter.wantsScreenshot }

// SaveScreenshot writes the window's picture under a new name, in the folder of
// the last file used.
func (a *App) SaveScreenshot(img image.Image) { a.exporter.saveScreenshot(img) }

// Title reads like "Retrace · pyramid · step 412 · 30 Hz blended · paused".
func (a *App) Title() string {
	s := a.work.session
	var names []string
	for _, t := range s.Tracks() {
		names = append(names, t.Name)
	}
	step := s.Step()
	if a.match.playing() {
		step = a.match.peers.Frame()
	}
	parts := []string{"Retrace", strings.Join(names, " vs "), fmt.Sprintf("step %d", step)}
	if rate := rateName(s); rate != "" {
		parts = append(parts, rate)
	}
	if s.Speed != 0 {
		parts = append(parts, s.Speed.String())
	}
	if activity := a.work.activity(); activity != "live" {
		parts = append(parts, activity)
	}
	if a.picker.asking() {
		parts = append(parts, a.picker.question.Title)
	}
	if a.jobs.running() {
		parts = append(parts, a.jobs.current.title)
	}
	return strings.Join(parts, " · ")
}
