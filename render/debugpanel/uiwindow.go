package debugpanel

import (
	"image"
	"maps"

	"github.com/ebitengine/debugui"
)

// uiWindow is one of debugui's windows. Only the user can move or resize that, so a [Window]
// that needs other bounds replaces it with another.
type uiWindow struct {
	ui          debugui.DebugUI
	placed      placement
	firstBounds image.Rectangle
	folds       folds

	// These are as the last update left them. The layout is zero while the window is folded.
	layout   debugui.ContainerLayout
	captured debugui.InputCapturingState
}

// folds says whether each section is open, by its id.
type folds struct {
	now     map[string]bool
	atFirst map[string]bool // debugui counts the user's clicks from these
}

// open returns a window whose sections are folded as those of the one before, which may be nil.
func open(placed placement, bounds image.Rectangle, before *uiWindow) (*uiWindow, error) {
	o := &uiWindow{placed: placed, firstBounds: bounds, folds: folds{now: map[string]bool{}}}
	if before != nil {
		o.folds.atFirst = before.folds.now
		maps.Copy(o.folds.now, before.folds.now)
	}
	// In its first update debugui leaves room for scroll bars, which would wrap some rows.
	return o, o.update(func(*Rows) {})
}

func (o *uiWindow) update(add func(*Rows)) (err error) {
	o.layout = debugui.ContainerLayout{}
	o.captured, err = o.ui.Update(func(ctx *debugui.Context) error {
		rows := Rows{ctx: ctx, folds: o.folds}
		ctx.SetScale(o.placed.scale)
		ctx.Window(o.placed.title, o.firstBounds, func(layout debugui.ContainerLayout) {
			o.layout = layout
			add(&rows)
		})
		return rows.err
	})
	return err
}
