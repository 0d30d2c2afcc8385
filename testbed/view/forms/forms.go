// Package forms gives a world the viewport of its engine. It is the only package that
// knows every form of [view.Viewport].
package forms

import (
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/testbed/view"
	"github.com/retrace/retrace/testbed/view/view2d"
	"github.com/retrace/retrace/testbed/view/view3d"
)

// Engines returns the engines that have a viewport, and so whose files can be shown.
func Engines() []physics.Engine { return []physics.Engine{physics.Engine2D(), physics3d.Engine()} }

// For returns a new viewport for worlds like w, which is of one of the [Engines].
func For(w physics.AnyWorld) view.Viewport {
	switch w.Engine() {
	case physics.Engine2D():
		return new(view2d.Viewport)
	case physics3d.Engine():
		return new(view3d.Viewport)
	}
	panic(fmt.Sprintf("there is no viewport for the engine %v", w.Engine()))
}
