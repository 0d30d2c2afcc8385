package testbed

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/ebitenrender"
	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/system"
	"github.com/retrace/retrace/testbed/ui"
)

var errNoDisplay = errors.New("no display to open a window on")

const (
	// shortestFrame keeps a display without vertical sync from taking a whole CPU.
	shortestFrame = time.Second / 360
	// A paused window that has been left alone for a while looks at its input less often,
	// and seldom draws.
	idleAfter = time.Second
	idleTick  = time.Second / 60
	idleFrame = time.Second
)

var cursorShapes = map[ui.Cursor]ebiten.CursorShapeType{
	ui.CursorArrow:     ebiten.CursorShapeDefault,
	ui.CursorLeftRight: ebiten.CursorShapeEWResize,
	ui.CursorUpDown:    ebiten.CursorShapeNSResize,
}

// window is the ebiten.Game.
type window struct {
	app         *app.App
	host        *host
	panel       floatingPanel
	renderer    ebitenrender.Renderer
	interrupted func() error

	size         image.Point // pixels
	scale        float64
	keyboard     ui.Keyboard
	lastFrame    time.Time // zero until the first
	lastInput    ui.Input
	lastActivity time.Time // when the user or the app last did anything
	fresh        bool      // the app has a picture that is not yet drawn
	title        string
	screenshot   string
	settled      bool  // in the frame before
	exit         error // what the next Update returns
}

func runWindow(a *app.App, h *host, c Config, log io.Writer) error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		return fmt.Errorf("%w (DISPLAY is not set)", errNoDisplay)
	}
	ebiten.SetWindowTitle("Retrace")
	sizeWindow(c.Size, image.Pt(a.Settings.Width, a.Settings.Height))
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false) // The app paints every pixel.

	// The first interrupt closes the window as its button would, and a second kills.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	defer stop()
	// A terminal that closes may hang up twice, so a second hangup does not kill.
	for _, hangup := range hangups {
		if !signal.Ignored(hangup) { // Under nohup it is ignored.
			ctx, stop = signal.NotifyContext(ctx, hangup)
			defer stop()
		}
	}

	h.watch(a)
	w := &window{app: a, host: h, screenshot: c.Screenshot, interrupted: ctx.Err}
	err := ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "Retrace", X11InstanceName: "retrace"})
	switch {
	case err == nil:
		return a.Quit(log)
	case w.lastFrame.IsZero():
		return fmt.Errorf("%w (%w)%s", errNoDisplay, err, system.Advice())
	case w.exit == nil: // Ebiten itself has failed.
		return a.Rescue(err)
	default:
		return err
	}
}

// sizeWindow gives the window the size that was asked for, or else the remembered one as far
// as the screen has room for it.
func sizeWindow(asked, remembered image.Point) {
	var m monitor
	if current := ebiten.Monitor(); current != nil {
		m = monitor{size: image.Pt(current.Size()), scale: current.DeviceScaleFactor()}
	}
	if m.size.X <= 0 || m.size.Y <= 0 { // With no screen to measure, nothing is cut down.
		m = monitor{size: image.Pt(app.MaxSide, app.MaxSide), scale: 1}
	}
	size := cmp.Or(asked, m.openingSize(remembered))
	ebiten.SetWindowSizeLimits(m.smallestWindow().X, m.smallestWindow().Y, -1, -1)
	ebiten.SetWindowSize(size.X, size.Y)
}

func (w *window) Layout(width, height int) (int, int) {
	if !ebiten.IsWindowMaximized() && !ebiten.IsFullscreen() {
		w.app.Settings.Width = width
		w.app.Settings.Height = height
	}
	w.scale = ebiten.Monitor().DeviceScaleFactor()
	pixels := func(points int) int { return max(int(math.Ceil(float64(points)*w.scale)), 1) }
	w.size = image.Pt(pixels(width), pixels(height))
	return w.size.X, w.size.Y
}

func (w *window) Update() error {
	if w.exit == nil && w.interrupted() != nil {
		w.exit = ebiten.Termination
	}
	if w.exit == nil {
		w.frame()
	}
	return w.exit
}

func (w *window) frame() {
	defer w.app.Recover(&w.exit)
	time.Sleep(shortestFrame - time.Since(w.lastFrame))
	if w.lastFrame.IsZero() {
		w.keyboard = w.readKeyboard()
	}
	in := app.Input{Input: ui.Input{Size: w.size, Scale: w.scale, Keyboard: w.keyboard}.Idle()}
	now := time.Now()
	if w.screenshot == "" && !w.lastFrame.IsZero() { // In a screenshot, nothing may move or light up.
		in.Elapsed = now.Sub(w.lastFrame)
		if err := w.readInput(&in); err != nil {
			w.app.Fail(err)
		}
	}
	w.noteActivity(in, now)
	idle := now.Sub(w.lastActivity) > idleAfter
	if idle && now.Sub(w.lastFrame) < idleFrame {
		time.Sleep(idleTick)
		return
	}
	w.lastFrame = now
	w.settled = w.app.Settled()
	w.fresh = true
	if err := w.panel.update(w.app, &in); err != nil {
		w.app.Fail(err)
	}
	w.app.Update(in)
	ebiten.SetCursorShape(cursorShapes[w.app.Cursor()])
	if title := w.app.Title(); title != w.title {
		w.title = title
		w.host.setTitle(title)
	}
}

// noteActivity remembers the time if the user or the app is doing anything.
func (w *window) noteActivity(in app.Input, now time.Time) {
	moved := in.Pointer != w.lastInput.Pointer || in.Size != w.lastInput.Size
	mouse := in.Left != ui.Button{} || in.Right != ui.Button{} || in.Wheel != 0 || in.WheelX != 0
	keys := in.Pad != 0 || len(in.Held)+len(in.Pressed)+len(in.Typed) > 0
	w.lastInput = in.Input
	if moved || mouse || keys || len(in.Dropped) > 0 || !w.app.Resting() {
		w.lastActivity = now
	}
}

func (w *window) Draw(screen *ebiten.Image) {
	if w.exit != nil || !w.fresh {
		return
	}
	w.fresh = false
	defer w.app.Recover(&w.exit)
	w.renderer.Draw(screen, w.app.Lists()...)
	w.panel.draw(w.app, screen)
	if w.app.WantsScreenshot() {
		w.app.SaveScreenshot(capture(screen))
	}
	if !w.settled || !w.app.Settled() {
		return
	}
	w.host.shown(w.app)
	if w.screenshot != "" {
		w.exit = cmp.Or(render.SavePNG(w.screenshot, capture(screen)), ebiten.Termination)
	}
}

func capture(screen *ebiten.Image) image.Image {
	img := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(img.Pix)
	return img
}
