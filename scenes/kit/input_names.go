package kit

import (
	"strconv"
	"strings"
)

// buttonNames is in the order of the buttons' bits.
var buttonNames = []string{"Left", "Right", "Jump", "Fire", "Down", "Drop", "Shoot", "Explode", "Delete", "Away", "Hop"}

// String reads like "Left|Jump". Recordings store it, for their reports.
func (b Buttons) String() string {
	if b == 0 {
		return "none"
	}
	var names []string
	for bit, name := range buttonNames {
		if b.Has(1 << bit) {
			names = append(names, name)
		}
	}
	if unnamed := b &^ (1<<len(buttonNames) - 1); unnamed != 0 {
		names = append(names, strconv.Itoa(int(unnamed)))
	}
	return strings.Join(names, "|")
}

var dragNames = []string{DragNone: "DragNone", DragStart: "DragStart", DragMove: "DragMove", DragEnd: "DragEnd"}

// String returns the name of the stage's constant.
func (d Drag) String() string {
	if int(d) < len(dragNames) {
		return dragNames[d]
	}
	return strconv.Itoa(int(d))
}
