// Package app is the testbed without its window. Each frame it takes the state
// of the keyboard and the mouse, acts on a session, and fills display lists.
package app

import (
	"image"
	"time"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/browser"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/netplay"
	"github.com/retrace/retrace/testbed/pace"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/settings"
	"github.com/retrace/retrace/testbed/ui"
)

// frameBudget is the time that a frame may spend on steps and seeking.
const frameBudget = 25 * time.Millisecond

// Config is how an app starts, and what its host can do for it.
type Config struct {
	Scene *kit.Scene // nil for the first
	Rate  pace.Rate

	Workers   int
	MaxMemory int64              // as in [recording.ReadOptions]
	Settings  *settings.Settings // nil for defaults that are not kept
	Dir       string             // where file dialogs start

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
	Config
	session *session.Session
	match   *netplay.Panel // nil unless the scene is netplay
	shelf   shelf
	job     *job
	meter   meter
	picking *picking
	budget  time.Duration
	arrival *uint64 // see GoTo

	ui       ui.Context
	layout   Layout
	dividers dividers
	commands commands
	menus    ui.MenuBar
	toast    toast
	pending  []func()

	selected inspect.Object
	tenancy  tenancy
	past     inspect.Past
	plots    inspect.Plots
	epoch    int
	filled   bool // the past and the plots lack nothing

	view      viewport
	sidebar   sidebar
	inspector inspector
	tape      tape
	diffs     diffs
	timeline  timelinePanel
	status    status

	hidePanels, showHelp, showWelcome, wantScreenshot bool
}

// New returns an app that plays a scene.
func New(c Config) (*App, error) {
	if c.Settings == nil {
		c.Settings = settings.Defaults()
	}
	if c.Scene == nil {
		c.Scene = scenes.All()[0]
	}
	s, err := session.Live(c.Scene, c.Workers)
	if err != nil {
		return nil, err
	}
	s.Rate = c.Rate
	a := &App{Config: c, budget: frameBudget}
	a.commands = a.newCommands()
	a.adopt(s)
	return a, nil
}

// Close stops any work, and releases the session.
func (a *App) Close() {
	a.abandonJob()
	a.endMatch()
	a.forgetSteps()
	a.session.Close()
}

// Session returns what is open.
func (a *App) Session() *session.Session { return a.session }

// Layout returns where the panels were in the last frame.
func (a *App) Layout() Layout { return a.layout }

// Lists returns the last frame's picture, bottom layer first.
func (a *App) Lists() []*render.List { return a.ui.Lists() }

// Cursor returns the shape that the pointer should have after the last frame.
func (a *App) Cursor() ui.Cursor { return a.ui.Cursor }

// Settled reports whether the last frame showed all that was asked for.
func (a *App) Settled() bool {
	return a.job == nil && a.arrival == nil && !a.session.Seeking() && a.filled && !a.view.revealing
}

// Resting reports whether the picture will stay as it is until the user acts.
func (a *App) Resting() bool {
	return a.Settled() && a.session.Paused() && (a.toast.left <= 0 || a.toastWaits()) && a.picking == nil
}

// Update runs one frame.
func (a *App) Update(in Input) {
	in.Typed += a.pasted(in.Input)
	a.ui.Begin(in.Input, ScaleFor(in.Size, in.Scale))
	a.pollJob()
	a.pollPicker()
	if len(in.Dropped) > 0 {
		a.drop(in.Dropped)
	}
	// While a job or a file dialog has the runs, they must not change.
	frozen := a.job != nil || a.picking != nil
	covered := frozen || a.showHelp || a.menus.Open()
	helpOpen := a.showHelp
	a.ui.Mute(covered)
	a.keys()
	panels := a.ui.Layer(image.Rectangle{Max: in.Size})
	a.layOut(panels)
	switch {
	case frozen || a.job != nil || a.picking != nil:
	case a.match != nil:
		a.playMatch(in)
	default:
		a.timelineInput(panels)
		a.control(a.viewInput(in.Pad, in.OverPanel))
		a.advance(in.Elapsed)
	}

	if a.match != nil {
		a.drawMatch(panels)
	} else {
		a.drawWorlds()
		a.drawPanels(panels)
	}
	a.drawDividers(panels)
	a.drawToast()
	a.ui.Mute(false)
	switch {
	case !covered:
	case a.job != nil:
		a.drawJob()
	case a.picking != nil:
		a.drawPicker()
	case helpOpen:
		a.drawHelp()
	}
	a.later(a.menus.Drop(&a.ui))
	a.copyFromPanels()
	a.ui.End()

	for _, act := range a.pending {
		if a.job == nil { // one that began in this frame has the runs
			act()
		}
	}
	a.pending = a.pending[:0]
}

// later runs an action once the frame is drawn, so that no panel sees the session
// change under it.
func (a *App) later(act func()) {
	if act != nil {
		a.pending = append(a.pending, act)
	}
}

func (a *App) drawPanels(c *ui.Canvas) {
	if a.hidePanels {
		return
	}
	a.drawToolbar(c)
	a.drawWelcome(c)
	a.drawBanner(c)
	a.drawSidebar(c)
	a.drawInspector(c)
	a.drawTape(c)
	a.drawTransport(c)
	a.drawTimeline(c)
	a.drawStatus(c)
}

// Picture draws the app in software at a size in pixels, once it has settled.
func (a *App) Picture(size image.Point) *image.RGBA {
	still := Input{Input: ui.Input{Size: size, Scale: 1}.Idle()}
	for a.Update(still); !a.Settled(); {
		a.Update(still)
	}
	a.Update(still)
	img := image.NewRGBA(image.Rectangle{Max: size})
	render.Rasterize(img, a.Lists()...)
	return img
}

func (a *App) readOptions() recording.ReadOptions {
	return recording.ReadOptions{MaxMemory: a.MaxMemory, Workers: a.Workers, Progress: a.meter.set}
}
