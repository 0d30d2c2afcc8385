// Package debugpanel is a floating panel that a game adds to its own Ebiten window. It
// switches overlays on and off, shows a world's counters and timings and a session's
// figures, and saves the flight recorder. It only reads the world.
//
//	panel := &debugpanel.Panel{World: world, Session: session}
//	err := panel.Update()      // in the game's Update
//	panel.Draw(screen, camera) // at the end of the game's Draw
//
// A [Window] is the same panel with only the game's own rows. Both are drawn by
// github.com/ebitengine/debugui, of which no type shows here.
package debugpanel

import (
	"cmp"
	"errors"
	"reflect"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/ebitenrender"
)

// Session is what the panel reads of a [rollback.Session], whatever its type of input. It is not for games to
// implement, and later releases may add other methods of a session.
type Session interface {
	Stats() rollback.Stats
	Player(player int) rollback.Player
	Recorder() *recording.Recorder
	LastOutsideChange() *rollback.OutsideChangeError
}

// Panel is the panel for one world. Only World must be set, and any field may change
// between frames. Call its methods on the goroutine that steps the world.
type Panel struct {
	// World is a *physics.World or a *physics3d.World.
	World   physics.AnyWorld
	Session Session
	// Tick is the time between two calls of the session's Advance; 1/60 s by default.
	Tick time.Duration
	// Recorder has the run to save and the figures to draw. By default it is the session's.
	Recorder *recording.Recorder
	// Folder is where runs are saved; the working folder by default.
	Folder string
	// Rows, if set, adds the game's own rows at the top. It may be called more than once in a frame.
	Rows func(*Rows)

	// Hidden takes the panel and the overlays off the screen.
	Hidden bool
	// Overlays and Figures are the switches. The figures are those of [recording.Recorder.Draw].
	Overlays render.Overlay
	Figures  bool
	// Style is how the overlays of a 2D world are drawn. Give it the blend that the game draws with.
	Style render.Style
	// Window has the panel's title, scale and place.
	Window Window

	saved    string // what came of the last press of the button that saves
	list     render.List
	renderer ebitenrender.Renderer
}

// Update takes the user's input, and reads the world. Call it once in the game's Update.
func (p *Panel) Update() error {
	if isNil(p.World) {
		return errors.New("debugpanel: Panel.World is nil")
	}
	if p.Hidden {
		return nil
	}
	return p.Window.Update(p.addRows)
}

// Draw paints the overlays of a 2D world as a camera sees them, and the panel over those.
//
// For a 3D world it paints only the panel, and ignores the camera. Overlays there must be hidden by what is in front
// of them, so the game adds them to its own picture: it gives the panel's Overlays to draw3d.Overlays.
func (p *Panel) Draw(screen *ebiten.Image, camera render.Camera) {
	if p.Hidden || isNil(p.World) {
		return
	}
	if w, is2D := p.World.(*physics.World); is2D {
		p.drawOverlays(screen, w, camera)
	}
	p.Window.Draw(screen)
}

func (p *Panel) drawOverlays(screen *ebiten.Image, w *physics.World, camera render.Camera) {
	p.list.Reset(camera.View)
	p.list.Overlays(w, camera, p.Style, p.Overlays)
	if run := p.recorder().Run(); p.Figures && run != nil {
		figures, _ := run.Figures(w.StepCount()) // A step that the run lacks has none.
		p.list.Figures(camera, p.Style, figures...)
	}
	p.renderer.Draw(screen, &p.list)
}

// HasPointer reports whether the game should ignore the mouse: see [Window.HasPointer].
func (p *Panel) HasPointer() bool { return !p.Hidden && p.Window.HasPointer() }

// HasKeyboard reports whether the game should ignore the keys: see [Window.HasKeyboard].
func (p *Panel) HasKeyboard() bool { return !p.Hidden && p.Window.HasKeyboard() }

// hasSession is false for a nil pointer too, which is what a game has until it goes online.
func (p *Panel) hasSession() bool { return !isNil(p.Session) }

// isNil reports whether an interface holds nothing, or a nil pointer.
func isNil(held any) bool {
	value := reflect.ValueOf(held)
	return held == nil || value.Kind() == reflect.Pointer && value.IsNil()
}

func (p *Panel) recorder() *recording.Recorder {
	if !p.hasSession() {
		return p.Recorder
	}
	return cmp.Or(p.Recorder, p.Session.Recorder())
}

func (p *Panel) addRows(r *Rows) {
	if p.Rows != nil {
		r.Section("Game", true, func() { p.Rows(r) })
	}
	// These come early, where their messages show without scrolling.
	if p.recorder() != nil && r.Button("Save the flight recorder") {
		p.saved = save(p.recorder(), p.Folder, time.Now())
	}
	if p.saved != "" {
		r.Text(p.saved)
	}
	r.Text(lastMisuse(p.World))
	if p.hasSession() && p.Session.LastOutsideChange() != nil {
		r.Text(p.Session.LastOutsideChange().Error())
	}
	r.Section("Overlays", true, func() { p.addOverlays(r) })
	r.Section("Counters", false, func() { addReadings(r, counters(p.World)) })
	r.Section("Timings", false, func() { addReadings(r, timings(timingsOf(p.World))) })
	if p.hasSession() {
		r.Section("Session", true, func() { addReadings(r, sessionReadings(p.Session, cmp.Or(p.Tick, time.Second/60))) })
	}
}

func (p *Panel) addOverlays(r *Rows) {
	for _, overlay := range render.AllOverlays() {
		on := p.Overlays.Has(overlay)
		if r.Switch(overlay.String(), &on) {
			p.Overlays ^= overlay
		}
	}
	if p.recorder().Run() != nil {
		r.Switch("The game's figures", &p.Figures)
	}
}

func addReadings(r *Rows, readings []reading) {
	for _, one := range readings {
		r.Value(one.name, one.value)
	}
}
