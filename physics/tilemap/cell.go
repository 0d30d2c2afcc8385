package tilemap

import "slices"

// Cell is what fills a square of the grid: one of the cells below, or a kind of the game's own.
type Cell uint8

// The built-in cells. Each is named for the part of its square that it fills, as the level is seen.
const (
	Empty Cell = iota
	Solid
	OneWay // a ledge in the top quarter of the cell, which stops only what lands on it

	HalfBottom
	HalfTop
	HalfLeft
	HalfRight

	// A slope of 45° fills a corner.

	SlopeBottomLeft  // ◣ a floor that falls to the right
	SlopeBottomRight // ◢ a floor that rises to the right
	SlopeTopLeft     // ◤ a ceiling that rises to the right
	SlopeTopRight    // ◥ a ceiling that falls to the right

	// A gentle slope fills a corner of two cells side by side. The thick one is at that corner, and
	// the thin one has the tip. So a floor that rises to the right is GentleBottomRightThin and then
	// GentleBottomRightThick.

	GentleBottomLeftThick
	GentleBottomLeftThin
	GentleBottomRightThick
	GentleBottomRightThin
	GentleTopLeftThick
	GentleTopLeftThin
	GentleTopRightThick
	GentleTopRightThin
)

// Custom is the first of the cells that a game may define in its [Kinds].
const Custom Cell = 64

// quarters is how many parts a cell's side is measured in. Every corner is at a whole number of them.
const quarters = 4

// corner is a point in quarters of a cell, rightward and downward.
type corner struct{ x, y int }

// form is the outline of a built-in cell.
type form struct {
	corners []corner // counter-clockwise, as the level is seen
	// These say whether cells side by side, or one above another, make one convex shape.
	mergesAcross, mergesDown bool
}

var forms = [...]form{
	Solid:      {corners: []corner{{0, 4}, {4, 4}, {4, 0}, {0, 0}}, mergesAcross: true, mergesDown: true},
	OneWay:     {corners: []corner{{0, 1}, {4, 1}, {4, 0}, {0, 0}}, mergesAcross: true},
	HalfBottom: {corners: []corner{{0, 4}, {4, 4}, {4, 2}, {0, 2}}, mergesAcross: true},
	HalfTop:    {corners: []corner{{0, 2}, {4, 2}, {4, 0}, {0, 0}}, mergesAcross: true},
	HalfLeft:   {corners: []corner{{0, 4}, {2, 4}, {2, 0}, {0, 0}}, mergesDown: true},
	HalfRight:  {corners: []corner{{2, 4}, {4, 4}, {4, 0}, {2, 0}}, mergesDown: true},

	SlopeBottomLeft:  {corners: []corner{{0, 4}, {4, 4}, {0, 0}}},
	SlopeBottomRight: {corners: []corner{{0, 4}, {4, 4}, {4, 0}}},
	SlopeTopLeft:     {corners: []corner{{0, 4}, {4, 0}, {0, 0}}},
	SlopeTopRight:    {corners: []corner{{4, 4}, {4, 0}, {0, 0}}},

	GentleBottomLeftThick:  {corners: []corner{{0, 4}, {4, 4}, {4, 2}, {0, 0}}},
	GentleBottomLeftThin:   {corners: []corner{{0, 4}, {4, 4}, {0, 2}}},
	GentleBottomRightThick: {corners: []corner{{0, 4}, {4, 4}, {4, 0}, {0, 2}}},
	GentleBottomRightThin:  {corners: []corner{{0, 4}, {4, 4}, {4, 2}}},
	GentleTopLeftThick:     {corners: []corner{{0, 4}, {4, 2}, {4, 0}, {0, 0}}},
	GentleTopLeftThin:      {corners: []corner{{0, 2}, {4, 0}, {0, 0}}},
	GentleTopRightThick:    {corners: []corner{{0, 2}, {4, 4}, {4, 0}, {0, 0}}},
	GentleTopRightThin:     {corners: []corner{{4, 2}, {4, 0}, {0, 0}}},
}

func (c Cell) builtIn() bool { return int(c) < len(forms) }

// stretch returns where a corner of a form is in the grid, when the form covers a box.
func (b box) stretch(c corner) corner {
	if c.x == quarters {
		c.x *= b.right - b.left
	}
	if c.y == quarters {
		c.y *= b.bottom - b.top
	}
	return corner{quarters*b.left + c.x, quarters*b.top + c.y}
}

// formOf returns the built-in cell that has some corners when it covers a box, or [Empty].
func (b box) formOf(corners []corner) Cell {
	for cell, f := range forms {
		if slices.EqualFunc(f.corners, corners, func(own, given corner) bool { return b.stretch(own) == given }) {
			return Cell(cell)
		}
	}
	return Empty
}
