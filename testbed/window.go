package testbed

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"os"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/ebitenrender"
	"github.com/retrace/retrace/testbed/app"
)

var errNoDisplay = errors.New("no display to open a window on")

// shortestFrame keeps a display without vertical sync from taking a whole CPU.
const shortestFrame = time.Second / 360

// window is the ebiten.Game.
type window struct {
	app      *app.App
	renderer ebitenrender.Renderer
	dialog   dialog

	size       image.Point // pixels
	scale      float64
	lastFrame  time.Time // zero until the first
	title      string
	screenshot string
	exit       error // what the next Update returns
}

func runWindow(a *app.App, c Config) error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		return fmt.Errorf("%w (DISPLAY is not set)", errNoDisplay)
	}
	ebiten.SetWindowTitle("Retrace")
	ebiten.SetWindowSize(c.Size.X, c.Size.Y)
	ebiten.SetWindowSizeLimits(app.MinSize.X, app.MinSize.Y, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false) // the app paints every pixel

	w := &window{app: a, screenshot: c.Screenshot}
	err := ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "Retrace", X11InstanceName: "retrace"})
	if err != nil && w.lastFrame.IsZero() {
		return fmt.Errorf("%w (%w)", errNoDisplay, err)
	}
	return err
}

func (w *window) Layout(width, height int) (int, int) {
	w.scale = ebiten.Monitor().DeviceScaleFactor()
	w.size = image.Pt(max(int(math.Ceil(float64(width)*w.scale)), 1), max(int(math.Ceil(float64(height)*w.scale)), 1))
	return w.size.X, w.size.Y
}

func (w *window) Update() error {
	if w.exit != nil {
		return w.exit
	}
	time.Sleep(shortestFrame - time.Since(w.lastFrame))
	in := app.Input{Size: w.size, Scale: w.scale}
	now := time.Now()
	if w.screenshot != "" { // nothing may move or light up
		in.Pointer = render.Point{X: -1, Y: -1}
	} else if !w.lastFrame.IsZero() {
		in.Elapsed = now.Sub(w.lastFrame)
		readInput(&in)
	}
	w.lastFrame = now

	wasBrowsing := w.app.Browser != nil
	w.app.Update(in)
	if err := w.dialog.update(w.app, in, wasBrowsing); err != nil {
		w.app.Browser = nil
		w.app.Fail(err)
	}
	if title := w.app.Title(); title != w.title {
		w.title = title
		ebiten.SetWindowTitle(title)
	}
	return nil
}

func (w *window) Draw(screen *ebiten.Image) {
	w.renderer.Draw(screen, w.app.Lists()...)
	w.dialog.draw(screen)
	switch {
	case w.app.WantsScreenshot():
		w.app.SaveScreenshot(capture(screen))
	case w.screenshot != "" && w.exit == nil && !w.lastFrame.IsZero() && !w.app.Session().Seeking():
		if w.exit = render.SavePNG(w.screenshot, capture(screen)); w.exit == nil {
			w.exit = ebiten.Termination
		}
	}
}

func capture(screen *ebiten.Image) image.Image {
	img := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(img.Pix)
	return img
}

func readInput(in *app.Input) {
	x, y := ebiten.CursorPosition()
	in.Pointer = render.Point{X: float32(x), Y: float32(y)}
	in.Left, in.Right = button(ebiten.MouseButtonLeft), button(ebiten.MouseButtonRight)
	_, in.Wheel = ebiten.Wheel()
	in.Held, in.Pressed = keys(inpututil.AppendPressedKeys(nil)), keys(inpututil.AppendJustPressedKeys(nil))
	in.Shift = ebiten.IsKeyPressed(ebiten.KeyShift)
	in.Control = ebiten.IsKeyPressed(ebiten.KeyControl) || runtime.GOOS == "darwin" && ebiten.IsKeyPressed(ebiten.KeyMeta)
	in.Dropped = droppedPaths(ebiten.DroppedFiles())
}

func button(b ebiten.MouseButton) app.Button {
	return app.Button{Held: ebiten.IsMouseButtonPressed(b), Pressed: inpututil.IsMouseButtonJustPressed(b)}
}

func keys(from []ebiten.Key) (names []app.Key) {
	for _, k := range from {
		names = append(names, app.Key(k.String()))
	}
	return names
}

func droppedPaths(files fs.FS) (paths []string) {
	if files == nil {
		return nil
	}
	entries, _ := fs.ReadDir(files, ".") // on an error, it still returns what it read
	for _, e := range entries {
		if file, ok := e.(ebiten.AbsPather); ok {
			paths = append(paths, file.AbsPath())
		}
	}
	return paths
}
