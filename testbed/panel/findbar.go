package panel

import (
	"image"

	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/ui"
)

// What the two switches of the [FindBar] do.
const (
	PausesHint  = "Play stops where the condition begins to hold: in a scene, a file, or a game that is followed."
	FiltersHint = "The lane of calls marks only the steps at which the condition holds, and the list has only the calls that it names."
)

const conditionForms = `body 17 velocity.y < -5
"player 2" speed > 20
game Score >= 3
value health < 10
input 1 Held = Jump
ball touches body 3
joint 4 exists
call SetVelocity on ball at player.go:88
refused call
note goal
Join them with and, or and not.`

// FindBar is where the user types a condition, to find its steps, pause at them or filter by them.
type FindBar struct {
	Open   bool
	Watch  *inspect.Watch
	Finder Finder

	text ui.Field
}

// Finder is what the user can do with the condition that they have typed.
type Finder interface {
	// Submit does what Enter stands for, and Find goes to the next match or the one before.
	Submit()
	Find(backwards bool)
	TogglePausing()
	ToggleFiltering()
	Close()
}

// Text returns what has been typed.
func (b *FindBar) Text() string { return b.text.Text }

// Ask opens the bar, and gives it the keyboard with its text selected.
func (b *FindBar) Ask(x *ui.Context) {
	b.Open = true
	b.text.Set(b.text.Text)
	x.Focus(&b.text)
}

// Resume gives the keyboard back to the bar, with the caret where it was.
func (b *FindBar) Resume(x *ui.Context) { x.Focus(&b.text) }

// Draw draws the bar.
func (b *FindBar) Draw(c *ui.Canvas, area image.Rectangle) {
	row := barRow(c, area, ui.CutBottom)
	c.Left(&row, ui.Strong, "Find a step", 10)
	if c.Glyph(ui.CutRight(&row, c.Px(18)), ui.IconCross, ui.Faint, "Close this, and neither pause nor filter") {
		c.Later(b.Finder.Close)
	}
	ui.CutRight(&row, c.Px(4))
	chip := func(label string, chosen bool, hint string, do func()) {
		if c.Chip(&row, label, chosen, hint) {
			c.Later(do)
		}
	}
	chip("Filter the calls", b.Watch.Filters, FiltersHint, b.Finder.ToggleFiltering)
	chip("Pause at a match", b.Watch.Pauses, PausesHint, b.Finder.TogglePausing)
	chip("Next", false, "The next step at which it begins to hold (F3)", func() { b.Finder.Find(false) })
	chip("Previous", false, "The one before (Shift+F3)", func() { b.Finder.Find(true) })

	const help = "Examples"
	ui.CutRight(&row, c.Px(8))
	examples := ui.CutRight(&row, c.Width(ui.Data, help))
	c.Label(examples, ui.Data.In(ui.Accent), help)
	c.Hint(examples, conditionForms)
	ui.CutRight(&row, c.Px(10))

	givenUp := c.Focused() == &b.text && c.In.Struck("Escape") && !b.Watch.Pausing() && !b.Watch.Filtering()
	entered := c.Field(row, &b.text, "body 3 speed > 20;  ball touches body 0;  call SetVelocity;  note goal")
	if entered {
		c.Later(b.Finder.Submit)
	} else if givenUp {
		c.Later(b.Finder.Close)
	}
}
