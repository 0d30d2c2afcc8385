package testbed

import (
	"fmt"
	"image"

	"github.com/ebitengine/debugui"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/browser"
)

// mostRows keeps a huge folder from stalling the window: debugui lays out every
// row in every frame.
const mostRows = 500

// dialog shows the app's file browser as a debugui window.
type dialog struct {
	ui      *debugui.DebugUI // nil while closed
	editing bool             // debugui's text field has the keyboard
}

// update runs one frame. The frame that opened the browser only lays it out:
// the keys and the click in that frame were meant for the app.
func (d *dialog) update(a *app.App, in app.Input, wasOpen bool) error {
	b := a.Browser
	if b == nil {
		*d = dialog{}
		return nil
	}
	if !wasOpen {
		*d = dialog{ui: new(debugui.DebugUI)}
	}
	var confirm, cancel bool
	if wasOpen {
		confirm, cancel = d.keys(b)
	}
	state, err := d.ui.Update(func(ctx *debugui.Context) error {
		scale := int(app.NewLayout(in.Size, in.Scale, false, false).Scale + 0.25)
		ctx.SetScale(scale)
		middle, half := in.Size.Div(2*scale), image.Pt(270, 200)
		ctx.Window(b.Purpose.Title(), image.Rectangle{Min: middle.Sub(half), Max: middle.Add(half)}, func(debugui.ContainerLayout) {
			ctx.SetGridLayout(nil, []int{0, -1, 0, 34, 24})
			ctx.Text(tail(b.Dir, 84))
			ctx.IDScope(b.Dir, func() { // a new folder starts at its top
				ctx.Panel(func(debugui.ContainerLayout) { confirm = listing(ctx, b) || confirm })
			})
			ctx.GridCell(func(image.Rectangle) {
				ctx.SetGridLayout([]int{40, -1}, nil)
				ctx.Text("Name")
				ctx.TextField(&b.Name)
			})
			ctx.Text(prompt(b))
			ctx.GridCell(func(image.Rectangle) {
				ctx.SetGridLayout([]int{-1, 90, 90, 16}, []int{-1})
				ctx.Text("")
				ctx.Button("Cancel").On(func() { cancel = true })
				ctx.Button(b.Purpose.Verb()).On(func() { confirm = true })
			})
		})
		return nil
	})
	d.editing = state&debugui.InputCapturingStateFocus != 0
	switch {
	case cancel:
		a.Browser = nil
	case confirm:
		a.Confirm()
	}
	return err
}

// keys types into the name while the field lacks the focus, which debugui gives
// it only on a click.
func (d *dialog) keys(b *browser.Browser) (confirm, cancel bool) {
	if !d.editing {
		b.Type(string(ebiten.AppendInputChars(nil)))
		if inpututil.IsKeyJustPressed(ebiten.KeyBackspace) {
			b.Erase()
		}
	}
	confirm = inpututil.IsKeyJustPressed(ebiten.KeyEnter) || inpututil.IsKeyJustPressed(ebiten.KeyNumpadEnter)
	return confirm, inpututil.IsKeyJustPressed(ebiten.KeyEscape)
}

func listing(ctx *debugui.Context, b *browser.Browser) (confirm bool) {
	entries := b.Entries // a click on a folder replaces b.Entries
	ctx.SetGridLayout([]int{-1, -1}, []int{20})
	ctx.Loop(min(len(entries), mostRows), func(i int) {
		label := tail(entries[i].Name, 38)
		if entries[i].Folder {
			label += "/"
		}
		ctx.Button(label).On(func() { confirm = b.Pick(entries[i]) })
	})
	if more := len(entries) - mostRows; more > 0 {
		ctx.Text(fmt.Sprintf("%d more: type the name", more))
	}
	return confirm
}

func prompt(b *browser.Browser) string {
	if b.Problem != "" {
		return "! " + b.Problem
	}
	return "Click a file, or type a name or a path. Enter confirms; Escape cancels."
}

// tail shortens text to its last characters.
func tail(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return "..." + string(runes[len(runes)-most+3:])
	}
	return text
}

func (d *dialog) draw(screen *ebiten.Image) {
	if d.ui != nil {
		d.ui.Draw(screen)
	}
}
