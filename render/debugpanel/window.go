package debugpanel

import (
	"cmp"
	"image"

	"github.com/ebitengine/debugui"
	"github.com/hajimehoshi/ebiten/v2"
)

// Sizes in debugui's pixels, which are [Window.Scale] of the screen's.
const (
	windowWidth = 300
	margin      = 12
	titleHeight = 24
	padding     = 5
)

// Window is a floating window of rows. It opens at the top right of the screen, and the user
// can move, resize and fold it. Until it is resized, it stays as tall as its rows. The zero
// value is ready.
type Window struct {
	Title string // "Retrace" by default
	Scale int    // 1 by default; 2 suits a screen of twice the usual density
	Top   int    // pixels to leave free above the window when it opens

	screen image.Point // its size at the last Draw
	placed placement
	shown  *uiWindow // nil until the first Update after a Draw
}

// placement is what the window's first place depends on. When that changes the window opens
// afresh, because it might be left off the screen.
type placement struct {
	title  string
	scale  int
	top    int
	screen image.Point
}

// Update takes the user's input, and lays out the rows that a function adds. It may call
// that function more than once. Call it once in the game's Update.
func (w *Window) Update(add func(*Rows)) error {
	if w.screen == (image.Point{}) {
		return nil
	}
	now := placement{title: cmp.Or(w.Title, "Retrace"), scale: max(w.Scale, 1), top: max(w.Top, 0), screen: w.screen}
	var err error
	if now != w.placed {
		w.placed = now
		err = w.openInCorner(add)
	} else {
		err = w.fitRows()
	}
	if err != nil {
		return err
	}
	return w.shown.update(add)
}

// openInCorner opens the window afresh at the top right of the screen.
func (w *Window) openInCorner(add func(*Rows)) error {
	rowsHeight, err := w.measure(add)
	screenWidth := w.placed.screen.X / w.placed.scale
	left := max(screenWidth-margin-windowWidth, 0)
	top := margin + w.placed.top/w.placed.scale
	bounds := w.fitHeight(image.Rect(left, top, min(left+windowWidth, screenWidth), top), rowsHeight)
	return cmp.Or(err, w.reopen(bounds))
}

// fitRows opens the window afresh where it is, if its rows have grown or shrunk. It waits
// while the user holds a control, because the new window would drop it.
func (w *Window) fitRows() error {
	layout := w.shown.layout
	resizedByUser := layout.Bounds.Size() != w.shown.firstBounds.Size()
	inUse := w.focused() || ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	if layout.ContentSize.Y <= 0 || resizedByUser || inUse {
		return nil
	}
	fitting := w.fitHeight(layout.Bounds, layout.ContentSize.Y)
	if fitting == layout.Bounds {
		return nil
	}
	return w.reopen(fitting)
}

// fitHeight moves the bottom of some bounds to below the rows, as far as the screen has room.
func (w *Window) fitHeight(bounds image.Rectangle, rowsHeight int) image.Rectangle {
	room := w.placed.screen.Y/w.placed.scale - margin - bounds.Min.Y
	bounds.Max.Y = bounds.Min.Y + max(min(titleHeight+rowsHeight+2*padding, room), titleHeight)
	return bounds
}

func (w *Window) reopen(bounds image.Rectangle) (err error) {
	w.shown, err = open(w.placed, bounds, w.shown)
	return err
}

// measure returns the height of some rows, by laying them out where the pointer cannot reach.
func (w *Window) measure(add func(*Rows)) (height int, err error) {
	const offScreen = 1 << 20
	scratch, err := open(w.placed, image.Rect(offScreen, offScreen, offScreen+windowWidth, 2*offScreen), w.shown)
	for range 2 { // debugui tells the size that the rows had in the update before.
		err = cmp.Or(err, scratch.update(add))
	}
	return scratch.layout.ContentSize.Y, err
}

// Draw paints the window as the last Update laid it out.
func (w *Window) Draw(screen *ebiten.Image) {
	w.screen = screen.Bounds().Size()
	if w.shown != nil {
		w.shown.ui.Draw(screen)
	}
}

// HasPointer reports whether the pointer is on the window, or is dragging a part of it.
func (w *Window) HasPointer() bool {
	hovers := w.captures(debugui.InputCapturingStateHover)
	return hovers || w.focused() && ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
}

// HasKeyboard reports whether the user is typing a slider's number, after Shift and a click on it.
func (w *Window) HasKeyboard() bool {
	return w.focused() && !ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
}

func (w *Window) focused() bool { return w.captures(debugui.InputCapturingStateFocus) }

func (w *Window) captures(input debugui.InputCapturingState) bool {
	return w.shown != nil && w.shown.captured&input != 0
}
