package ui

import (
	"cmp"
	"image"
	"slices"
	"strings"
)

// copying gathers, in one frame, the text that the user could copy.
type copying struct {
	row     image.Rectangle // the row under the pointer
	cells   []cell          // the texts that were written on it
	offered string          // what to copy in place of those
	copied  string          // what a field has put on the clipboard
}

// cell is a whole text on a row, even if it was drawn cut short.
type cell struct {
	left int
	text string
}

// Copyable makes r a row that can be copied. Call it before writing on the row.
func (c *Canvas) Copyable(r image.Rectangle) {
	if c.In.Over(r) {
		c.copying = copying{row: r, copied: c.copying.copied}
	}
}

// CopyableAs is like Copyable, and gives the text to copy.
func (c *Canvas) CopyableAs(r image.Rectangle, text string) {
	if c.In.Over(r) {
		c.copying = copying{row: r, offered: text, copied: c.copying.copied}
	}
}

func (c *copying) note(r image.Rectangle, text string) {
	if !c.row.Empty() && r.In(c.row) {
		c.cells = append(c.cells, cell{r.Min.X, strings.TrimSpace(text)})
	}
}

// PointedRow returns the text of the copyable row under the pointer, or "".
func (x *Context) PointedRow() string {
	if x.copying.offered != "" {
		return x.copying.offered
	}
	slices.SortStableFunc(x.copying.cells, func(a, b cell) int { return cmp.Compare(a.left, b.left) })
	var texts []string
	for _, cell := range x.copying.cells {
		if cell.text != "" {
			texts = append(texts, cell.text)
		}
	}
	return strings.Join(texts, " ")
}

// Copied returns the text that the user copied or cut in a field in this frame, or "".
func (x *Context) Copied() string { return x.copying.copied }
