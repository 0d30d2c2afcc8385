package ui

import "image"

// Divider is the edge of a panel, which the user can drag. Call Drag before the panels are
// laid out and take their input, and Draw after they are drawn.
type Divider struct {
	held bool
	grip int // pixels from the edge to where the pointer holds it
}

// DividerAction is what the user did to a divider in one frame.
type DividerAction uint8

// The actions.
const (
	DividerIdle     DividerAction = iota
	DividerMoved                  // it is being dragged
	DividerReleased               // the drag ends in this frame
	DividerReset                  // it was double-clicked
)

// Drag works a divider that lies along the longer side of a strip. It returns how many
// pixels to the right or down the user wants it.
func (d *Divider) Drag(c *Canvas, strip image.Rectangle) (by int, action DividerAction) {
	pointer := int(c.In.Pointer.Y) - strip.Min.Y
	if strip.Dy() > strip.Dx() {
		pointer = int(c.In.Pointer.X) - strip.Min.X
	}
	if c.DoubleClicked(strip) {
		c.TakePress()
		return 0, DividerReset
	}
	if c.Clicked(strip) {
		c.TakePress()
		d.held = true
		d.grip = pointer
	}
	switch {
	case !d.held:
		return 0, DividerIdle
	case c.muted || strip.Empty() || c.In.Left.Pressed:
		d.held = false
		return 0, DividerReleased
	case !c.In.Left.Held:
		d.held = false
		return pointer - d.grip, DividerReleased
	}
	return pointer - d.grip, DividerMoved
}

// Draw marks the middle of the strip. While it is pointed at or held, all of it is lit, and
// the cursor shows which way it moves.
func (d *Divider) Draw(c *Canvas, strip image.Rectangle) {
	mark := Middle(strip, c.Px(24), c.Px(2))
	cursor := CursorUpDown
	if strip.Dy() > strip.Dx() {
		mark = Middle(strip, c.Px(2), c.Px(24))
		cursor = CursorLeftRight
	}
	if d.held || c.Hovered(strip) {
		c.Rect(strip, Chosen)
		c.Cursor = cursor
	}
	c.Rect(mark, Off)
	c.Hint(strip, "Drag to resize. A double click puts it back.")
}
