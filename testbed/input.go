package testbed

import (
	"runtime"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/ui"
)

// readInput reads the mouse, the keyboard and the gamepads. The error is from reading dropped files.
func (w *window) readInput(in *app.Input) (err error) {
	in.Pointer = ui.Pt(ebiten.CursorPosition())
	in.Left = button(ebiten.MouseButtonLeft)
	in.Right = button(ebiten.MouseButtonRight)
	wheelX, wheelY := ebiten.Wheel()
	in.WheelX = notches(wheelX, runtime.GOOS)
	in.Wheel = notches(wheelY, runtime.GOOS)

	pressed := inpututil.AppendJustPressedKeys(nil)
	if len(pressed) > 0 || in.Left.Pressed { // The user may have changed the layout since.
		w.keyboard = w.readKeyboard()
	}
	in.Keyboard = w.keyboard
	in.Pressed = translate(w.keyboard, pressed)
	stillDown := slices.DeleteFunc(pressed, func(k ebiten.Key) bool { return inpututil.KeyPressDuration(k) == 0 })
	in.Last = ui.LastOf(translate(w.keyboard, stillDown))
	in.Held = translate(w.keyboard, inpututil.AppendPressedKeys(nil))
	in.Shift = ebiten.IsKeyPressed(ebiten.KeyShift)
	in.Control = holdsControl(in.Input, runtime.GOOS)
	in.Typed = w.host.takeTyped()
	in.Pad = gamepads()
	in.Dropped, err = w.host.takeFiles()
	return err
}

func button(b ebiten.MouseButton) ui.Button {
	return ui.Button{Held: ebiten.IsMouseButtonPressed(b), Pressed: inpututil.IsMouseButtonJustPressed(b)}
}

// notches converts an amount of scrolling from the unit of an operating system.
func notches(amount float64, goos string) float64 {
	const pixelsPerNotch, linesPerNotch = 100, 3
	switch goos {
	case "js":
		return amount / pixelsPerNotch
	case "darwin":
		return amount / linesPerNotch
	}
	return amount
}

// holdsControl reports whether the keys that are down ask for the shortcuts with Ctrl.
func holdsControl(in ui.Input, goos string) bool {
	down := func(k ui.Key) bool { return in.Down(k) || in.Struck(k) }
	switch {
	case down("AltRight"): // Windows reports AltGr, which types characters, as Ctrl with the right Alt.
		return false
	case in.Keyboard.Browser && down("AltLeft") && down("W"):
		return true
	case down("MetaLeft") || down("MetaRight"):
		return goos == "darwin" || goos == "js"
	}
	return down("ControlLeft") || down("ControlRight")
}

func (w *window) readKeyboard() ui.Keyboard {
	keyboard := ui.NewKeyboard(func(place ui.Key) string {
		var key ebiten.Key
		if err := key.UnmarshalText([]byte(place)); err != nil {
			return ""
		}
		return w.host.typedBy(key)
	})
	keyboard.Mac = runtime.GOOS == "darwin"
	keyboard.Browser = runtime.GOOS == "js"
	return keyboard
}

func translate(keyboard ui.Keyboard, places []ebiten.Key) (keys []ui.Key) {
	for _, place := range places {
		keys = append(keys, keyboard.At(ui.Key(place.String())))
	}
	return keys
}

func gamepads() (held kit.Buttons) {
	for _, id := range ebiten.AppendGamepadIDs(nil) {
		down := func(b ebiten.StandardGamepadButton) bool { return ebiten.IsStandardGamepadButtonPressed(id, b) }
		held |= kit.Gamepad{
			X:    ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickHorizontal),
			Y:    ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickVertical),
			Left: down(ebiten.StandardGamepadButtonLeftLeft), Right: down(ebiten.StandardGamepadButtonLeftRight),
			Up: down(ebiten.StandardGamepadButtonLeftTop), Down: down(ebiten.StandardGamepadButtonLeftBottom),
			South: down(ebiten.StandardGamepadButtonRightBottom), West: down(ebiten.StandardGamepadButtonRightLeft),
		}.Buttons()
	}
	return held
}
