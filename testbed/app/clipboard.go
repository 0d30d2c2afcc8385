package app

import (
	"errors"
	"fmt"
	"strings"

	"github.com/retrace/retrace/testbed/ui"
)

// Clipboard is the system's clipboard, for text. Its errors give only the cause.
type Clipboard interface {
	Read() (string, error)
	Write(text string) error
}

var errNoClipboard = errors.New("this window has no clipboard")

// pasted returns the text that the user pastes into a field in this frame, or "".
func (a *App) pasted(in ui.Input) string {
	const longest = 4096 // bytes; no path or number is longer
	if a.ui.Focused() == nil || !in.Control || !in.Struck("V") {
		return ""
	}
	text, err := "", errNoClipboard
	if a.Clipboard != nil {
		text, err = a.Clipboard.Read()
	}
	if err == nil && len(text) > longest {
		err = fmt.Errorf("the clipboard holds %d bytes, and a field takes %d", len(text), longest)
	}
	if err != nil {
		a.Fail(fmt.Errorf("cannot paste: %w", err))
		return ""
	}
	return strings.ReplaceAll(strings.TrimSpace(text), "\n", " ")
}

// copyFromPanels serves a copy in a field, and a right click on a row. Call it once all is drawn.
func (a *App) copyFromPanels() {
	if text := a.ui.Copied(); text != "" {
		a.writeClipboard(text)
	}
	if a.ui.In.Right.Pressed && a.ui.PointedRow() != "" {
		a.copyRow()
	}
}

// copyRow copies the row under the pointer.
func (a *App) copyRow() {
	const quoted = 60 // characters
	text := a.ui.PointedRow()
	if text == "" {
		a.say("Point at a row of any list to copy it.")
		return
	}
	shown := []rune(strings.Join(strings.Fields(text), " "))
	if len(shown) > quoted {
		shown = append(shown[:quoted], '…')
	}
	if a.writeClipboard(text) {
		a.say(fmt.Sprintf("Copied “%s”", string(shown)))
	}
}

// copyReport copies what retrace diff would print of the comparison.
func (a *App) copyReport() {
	tracks := a.session.Tracks()
	report := fmt.Sprintf("A: %s\nB: %s\n%s", tracks[0].Name, tracks[1].Name, a.session.Diff().Comparison)
	if a.writeClipboard(report) {
		a.say("Copied the report.")
	}
}

func (a *App) writeClipboard(text string) (ok bool) {
	err := errNoClipboard
	if a.Clipboard != nil {
		err = a.Clipboard.Write(text)
	}
	if err != nil {
		a.Fail(fmt.Errorf("cannot copy: %w", err))
	}
	return err == nil
}
