package debugpanel

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/ebitengine/debugui"
)

// Rows adds rows to a window, from the top down. It is good only during the call that it is
// passed to. A control is known from frame to frame by its label and its section.
type Rows struct {
	ctx   *debugui.Context
	folds folds
	err   error

	section     string
	seen        map[string]int // how many controls have had each name in this frame
	afterSwitch bool           // the last row added was a switch, so the next one may go beside it
}

// The widths of columns, as shares of the row.
var (
	oneColumn    = []int{-1}
	twoColumns   = []int{-1, -1}
	nameAndValue = []int{-1, -2}
)

func (r *Rows) startRow(widths []int) {
	r.afterSwitch = false
	r.ctx.SetGridLayout(widths, nil)
}

// nextID returns the id of the control that is about to be added. Left alone, debugui would
// know a control by the line that adds it, which is the same for all of one kind here.
func (r *Rows) nextID(label string) string {
	if r.seen == nil {
		r.seen = map[string]int{}
	}
	name := r.section + "/" + label
	r.seen[name]++
	return name + "/" + strconv.Itoa(r.seen[name])
}

// Section adds a heading that folds, and under it the rows that a function adds.
func (r *Rows) Section(title string, openAtFirst bool, add func()) {
	id := r.nextID(title)
	if wasOpen, known := r.folds.atFirst[id]; known {
		openAtFirst = wasOpen
	}
	open := false
	r.startRow(oneColumn)
	r.ctx.IDScope(id, func() { r.ctx.Header(title, openAtFirst, func() { open = true }) })
	r.folds.now[id] = open
	if !open {
		return
	}
	outer := r.section
	r.section += "/" + title
	add()
	r.section = outer
	r.afterSwitch = false
}

// Text adds a text, in as many lines as it needs.
func (r *Rows) Text(text string) {
	r.startRow(oneColumn)
	r.ctx.Text(text)
}

// Value adds a name with a value beside it.
func (r *Rows) Value(name, value string) {
	r.startRow(nameAndValue)
	r.ctx.Text(name)
	r.ctx.Text(value)
}

// Button adds a button, and reports whether it was clicked.
func (r *Rows) Button(label string) (clicked bool) {
	r.startRow(oneColumn)
	r.ctx.IDScope(r.nextID(label), func() { r.ctx.Button(label).On(func() { clicked = true }) })
	return clicked
}

// Switch adds a tick box, and reports whether the user changed it. Switches go two to a row.
func (r *Rows) Switch(label string, on *bool) (changed bool) {
	if !r.afterSwitch {
		r.startRow(twoColumns)
	}
	r.afterSwitch = true
	r.ctx.IDScope(r.nextID(label), func() { r.ctx.Checkbox(on, label).On(func() { changed = true }) })
	return changed
}

// Slider adds a number from low to high, in notches of a step, or with a step of 0 in none.
// It reports whether the user changed it, and otherwise leaves even a value out of range alone.
func (r *Rows) Slider(label string, value *float64, low, high, step float64) (changed bool) {
	if !(low <= high && step >= 0) || math.IsInf(high-low+step, 0) {
		r.err = fmt.Errorf("debugpanel: the slider %q cannot go from %g to %g in steps of %g", label, low, high, step)
		return false
	}
	shown := min(max(*value, low), high)
	if math.IsNaN(shown) {
		shown = low
	}
	r.startRow(twoColumns)
	r.ctx.Text(label)
	r.ctx.IDScope(r.nextID(label), func() {
		r.ctx.SliderF(&shown, low, high, step, decimals(step)).On(func() { changed = !math.IsNaN(shown) }) // "NaN" can be typed.
	})
	if changed {
		*value = shown
	}
	return changed
}

// decimals returns how many digits after the point tell the notches of a step apart.
func decimals(step float64) int {
	if step == 0 {
		return 2
	}
	_, fraction, _ := strings.Cut(strconv.FormatFloat(step, 'f', -1, 32), ".")
	return len(fraction)
}
