package app

import (
	"errors"
	"fmt"
	"strings"

	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/ui"
)

// Clipboard is the system's clipboard, for text. Its errors give only the cause.
type Clipboard interface {
	Read() (string, error)
	Write(text string) error
}

var errNoClipboard = errors.New("this window has no clipboard")

// copyPaste carries text between the widgets and the system's clipboard.
type copyPaste struct {
	ui     *ui.Context
	toast  *panel.Toast
	system Clipboard // nil if the host has none
}

// pasted returns the text that the user pastes into a field in this frame, or "".
func (c *copyPaste) pasted(in ui.Input) string {
	if c.ui.Focused() == nil || !in.Control || !in.Struck("V") || in.TypedLast("V") {
		return ""
	}
	text, err := c.read()
	if err != nil {
		c.toast.Fail(fmt.Errorf("cannot paste: %w", err))
		return ""
	}
	return strings.ReplaceAll(strings.TrimSpace(text), "\n", " ")
}

func (c *copyPaste) read() (string, error) {
	const longest = 4096 // bytes; no path or number is longer
	if c.system == nil {
		return "", errNoClipboard
	}
	text, err := c.system.Read()
	if err == nil && len(text) > longest {
		return "", fmt.Errorf("the clipboard holds %d bytes, and a field takes %d", len(text), longest)
	}
	return text, err
}

// copyFromPanels serves a copy in a field, and a right click on a row. Call it once all is drawn.
func (c *copyPaste) copyFromPanels() {
	if text := c.ui.Copied(); text != "" {
		c.copy(text, "")
	}
	if c.ui.In.Right.Pressed && c.ui.PointedRow() != "" {
		c.copyRow()
	}
}

// copyRow copies the row under the pointer.
func (c *copyPaste) copyRow() {
	const mostQuoted = 60 // characters
	text := c.ui.PointedRow()
	if text == "" {
		c.toast.Say("Point at a row of any list to copy it.")
		return
	}
	quoted := []rune(strings.Join(strings.Fields(text), " "))
	if len(quoted) > mostQuoted {
		quoted = append(quoted[:mostQuoted], '…')
	}
	c.copy(text, fmt.Sprintf("Copied “%s”", string(quoted)))
}

// copy puts a text on the clipboard, and then shows a message unless that is "".
func (c *copyPaste) copy(text, message string) {
	err := errNoClipboard
	if c.system != nil {
		err = c.system.Write(text)
	}
	if err != nil {
		c.toast.Fail(fmt.Errorf("cannot copy: %w", err))
	} else if message != "" {
		c.toast.Say(message)
	}
}
