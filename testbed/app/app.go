// Package app is the testbed without its window. Each frame it takes the state
// of the keyboard and the mouse, acts on a session, and fills display lists.
package app

import (
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/retrace/retrace/physics/recording/old"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/browser"
	"github.com/retrace/retrace/testbed/session"
)

// frameBudget is the time that a frame may spend on steps and seeking.
const frameBudget = 25 * time.Millisecond

// App is the state of the testbed.
type App struct {
	// Browser is the open file dialog, or nil. The window draws it.
	Browser *browser.Browser

	session *session.Session
	options recording.Options
	dir     string // where the browser opens
	loading *load

	in      Input
	layout  Layout
	view    viewport
	scrub   scrub
	repeat  repeat
	toast   toast
	menuTop int // the first scene in the menu

	hidePanels, showHelp, wantScreenshot bool

	world, panels, overlay canvas
	// clicked is what a widget asked for. It runs once the frame is drawn, so
	// that a panel never sees the session change under it.
	clicked func(*App)
}

// New returns an app that shows a session, and takes it over. Dir is the folder
// in which the file dialog starts.
func New(s *session.Session, options recording.Options, dir string) *App {
	a := &App{options: options, dir: dir}
	fonts := new(render.Fonts)
	for _, c := range []*canvas{&a.world, &a.panels, &a.overlay} {
		c.app, c.fonts = a, fonts
	}
	a.adopt(s)
	return a
}

// Close releases the session.
func (a *App) Close() { a.session.Close() }

// Session returns what is open.
func (a *App) Session() *session.Session { return a.session }

// Lists returns the last frame's picture, bottom layer first.
func (a *App) Lists() []*render.List {
	return []*render.List{&a.world.List, &a.panels.List, &a.overlay.List}
}

// Update runs one frame.
func (a *App) Update(in Input) {
	if a.Browser != nil { // the dialog has the keyboard and the mouse
		in = Input{Elapsed: in.Elapsed, Size: in.Size, Scale: in.Scale, Pointer: render.Point{X: -1, Y: -1}}
	}
	a.in = in
	a.pollLoad()
	a.drop(in.Dropped)
	a.helpInput()
	a.keys()
	before := a.layout.Sidebar
	if a.layout = NewLayout(in.Size, in.Scale, a.session.Diff() != nil, a.hidePanels); a.layout.Sidebar != before {
		a.revealScene()
	}
	a.scrubInput()
	a.session.Control(a.viewInput())
	if a.Browser == nil {
		a.session.Advance(in.Elapsed)
	}
	a.toast.left -= in.Elapsed
	if n := a.session.TakeNotice(); n.Text != "" {
		a.toast.show(n)
	}

	a.draw()
	if act := a.clicked; act != nil {
		a.clicked = nil
		act(a)
	}
}

func (a *App) draw() {
	whole := image.Rectangle{Max: a.in.Size}
	a.world.Reset(a.layout.World)
	a.panels.Reset(whole)
	a.overlay.Reset(whole)
	a.drawWorld()
	if !a.hidePanels {
		a.drawToolbar()
		a.drawSidebar()
		a.drawTransport()
		a.drawTimeline()
		a.drawStatus()
	}
	a.drawHelp()
	a.drawToast()
}

// Picture draws the app in software at a size in pixels, once any seek has arrived.
func (a *App) Picture(size image.Point) *image.RGBA {
	still := Input{Size: size, Scale: 1, Pointer: render.Point{X: -1, Y: -1}}
	for a.Update(still); a.session.Seeking(); {
		a.Update(still)
	}
	img := image.NewRGBA(image.Rectangle{Max: size})
	render.Rasterize(img, a.Lists()...)
	return img
}

// Title reads like "Retrace · pyramid · step 412 · 30 Hz blended · paused".
func (a *App) Title() string {
	s := a.session
	var names []string
	for _, t := range s.Tracks() {
		names = append(names, t.Name)
	}
	parts := []string{"Retrace", strings.Join(names, " vs "), fmt.Sprintf("step %d", s.Step())}
	if rate := a.rateName(); rate != "" {
		parts = append(parts, rate)
	}
	if s.Clock.Speed != 0 {
		parts = append(parts, s.Clock.Speed.String())
	}
	if state := a.state(); state != "live" {
		parts = append(parts, state)
	}
	if a.Browser != nil {
		parts = append(parts, a.Browser.Purpose.Title())
	}
	return strings.Join(parts, " · ")
}

// rateName is the chosen rate for a live scene, and the recorded one for a file.
func (a *App) rateName() string {
	s, run := a.session, a.session.Run()
	if s.Scene() != nil {
		return s.Rate.String()
	}
	if run.First() == run.Last() {
		return ""
	}
	name := fmt.Sprintf("%.4g Hz", 1/run.Dt(max(s.Step(), run.First()+1)))
	if !s.Rate.Blended() {
		name += " snapped"
	}
	return name
}

func (a *App) state() string {
	switch s := a.session; {
	case s.Seeking():
		return "seeking"
	case s.Rewinding():
		return "rewinding"
	case s.Paused():
		return "paused"
	case s.AtHead():
		return "live"
	}
	return "replaying"
}

// adopt replaces the session, keeping the rate and the speed.
func (a *App) adopt(s *session.Session) {
	if old := a.session; old != nil {
		s.Rate, s.Clock.Speed = old.Rate, old.Clock.Speed
		old.Close()
	}
	s.Budget = frameBudget
	a.session, a.scrub, a.view = s, scrub{}, viewport{}
}

func (a *App) startScene(scene *scenes.Scene) {
	s, err := session.Live(scene, a.options)
	if err != nil {
		a.Fail(err)
		return
	}
	a.adopt(s)
	a.toast = toast{}
	a.revealScene()
}
