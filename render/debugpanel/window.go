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

// Window is a floating window of rows. It opens at the top right of the screen, as tall as
// its rows, and the user can move, resize and fold it. The zero value is ready.
type Window struct {
	Title string // "Retrace" by default
	Scale int    // 1 by default; 2 suits a screen of twice the usual density
	Top   int    // pixels to leave free above the window when it opens

	screen   image.Point // its size at the last Draw
	placed   placement
	bounds   image.Rectangle
	ui       *debugui.DebugUI
	captured debugui.InputCapturingState
}

// placement is what the window's first place depends on. When that changes the window opens
// afresh, because debugui cannot be told to move it, and it might be left off the screen.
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
	if now != w.placed {
		height, err := measure(add)
		if err != nil {
			return err
		}
		w.open(now, height)
	}
	var err error
	w.captured, err = w.ui.Update(func(ctx *debugui.Context) error {
		rows := Rows{ctx: ctx}
		ctx.SetScale(w.placed.scale)
		ctx.Window(w.placed.title, w.bounds, func(debugui.ContainerLayout) { add(&rows) })
		return rows.err
	})
	return err
}

func (w *Window) open(at placement, rowsHeight int) {
	room := at.screen.Div(at.scale)
	left := max(room.X-margin-windowWidth, 0)
	top := margin + at.top/at.scale
	height := max(min(titleHeight+rowsHeight+2*padding, room.Y-top-margin), titleHeight)
	w.placed = at
	w.bounds = image.Rect(left, top, min(left+windowWidth, room.X), top+height)
	w.ui = new(debugui.DebugUI)
}

// measure returns the height of some rows, by laying them out where the pointer cannot reach.
func measure(add func(*Rows)) (height int, err error) {
	const far = 1 << 20
	var scratch debugui.DebugUI
	for range 2 { // debugui tells the size that the rows had in the update before.
		_, err = scratch.Update(func(ctx *debugui.Context) error {
			ctx.Window("", image.Rect(far, far, far+windowWidth, 2*far), func(layout debugui.ContainerLayout) {
				height = layout.ContentSize.Y
				add(&Rows{ctx: ctx})
			})
			return nil
		})
	}
	return height, err
}

// Draw paints the window as the last Update laid it out.
func (w *Window) Draw(screen *ebiten.Image) {
	w.screen = screen.Bounds().Size()
	if w.ui != nil {
		w.ui.Draw(screen)
	}
}

// HasPointer reports whether the pointer is on the window, or is dragging a part of it.
func (w *Window) HasPointer() bool {
	hovers := w.captured&debugui.InputCapturingStateHover != 0
	return hovers || w.focused() && ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
}

// HasKeyboard reports whether the user is typing a slider's number, after Shift and a click on it.
func (w *Window) HasKeyboard() bool {
	return w.focused() && !ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
}

func (w *Window) focused() bool { return w.captured&debugui.InputCapturingStateFocus != 0 }
