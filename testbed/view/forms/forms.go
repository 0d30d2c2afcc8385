// Package forms gives a world the viewport of its engine. It is the only package that
// knows every form of [view.Viewport].
package forms

import (
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/testbed/view"
	"github.com/retrace/retrace/testbed/view/view2d"
)

// Engines returns the engines that have a viewport, and so whose files can be shown.
func Engines() []physics.Engine { return []physics.Engine{physics.Engine2D()} }

// For returns a new viewport for worlds like w, which is of one of the [Engines].
func For(w physics.AnyWorld) view.Viewport {
	if w.Engine() == physics.Engine2D() {
		return new(view2d.Viewport)
	}
	panic(fmt.Sprintf("there is no viewport for the engine %v", w.Engine()))
}
