package testbed

import (
	"io/fs"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

// readInput fills in the user's hands. The error is from reading dropped files.
func readInput(in *app.Input) (err error) {
	in.Pointer = ui.Pt(ebiten.CursorPosition())
	in.Left, in.Right = button(ebiten.MouseButtonLeft), button(ebiten.MouseButtonRight)
	if _, in.Wheel = ebiten.Wheel(); runtime.GOOS == "js" {
		in.Wheel /= 100 // browsers count pixels
	}
	in.Held, in.Pressed = keys(inpututil.AppendPressedKeys(nil)), keys(inpututil.AppendJustPressedKeys(nil))
	in.Shift = ebiten.IsKeyPressed(ebiten.KeyShift)
	in.Control = ebiten.IsKeyPressed(ebiten.KeyControl) || runtime.GOOS != "windows" && runtime.GOOS != "linux" && ebiten.IsKeyPressed(ebiten.KeyMeta)
	in.Typed = string(ebiten.AppendInputChars(nil))
	in.Pad = gamepads()
	in.Dropped, err = dropped(ebiten.DroppedFiles())
	return err
}

func button(b ebiten.MouseButton) ui.Button {
	return ui.Button{Held: ebiten.IsMouseButtonPressed(b), Pressed: inpututil.IsMouseButtonJustPressed(b)}
}

func keys(from []ebiten.Key) (names []ui.Key) {
	for _, k := range from {
		names = append(names, ui.Key(k.String()))
	}
	return names
}

func gamepads() (held scenes.Buttons) {
	for _, id := range ebiten.AppendGamepadIDs(nil) {
		down := func(b ebiten.StandardGamepadButton) bool { return ebiten.IsStandardGamepadButtonPressed(id, b) }
		held |= scenes.Gamepad{
			X:    ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickHorizontal),
			Y:    ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickVertical),
			Left: down(ebiten.StandardGamepadButtonLeftLeft), Right: down(ebiten.StandardGamepadButtonLeftRight),
			Down:  down(ebiten.StandardGamepadButtonLeftBottom),
			South: down(ebiten.StandardGamepadButtonRightBottom), West: down(ebiten.StandardGamepadButtonRightLeft),
		}.Buttons()
	}
	return held
}

// dropped returns the dropped files by their paths, or where they have none, as in a
// browser, by their bytes.
func dropped(files fs.FS) (sources []session.Source, err error) {
	if files == nil {
		return nil, nil
	}
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		if file, ok := e.(ebiten.AbsPather); ok {
			sources = append(sources, session.Source{Path: file.AbsPath()})
			continue
		}
		data, err := fs.ReadFile(files, e.Name())
		if err != nil {
			return nil, err
		}
		sources = append(sources, session.Source{Path: e.Name(), Data: append([]byte{}, data...)})
	}
	return sources, nil
}
