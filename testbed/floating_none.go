//go:build !debugui

package testbed

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/retrace/retrace/testbed/app"
)

// floatingPanel is nothing without the build tag debugui: the play view has only the world.
type floatingPanel struct{}

func (*floatingPanel) update(*app.App, *app.Input) error { return nil }
func (*floatingPanel) draw(*app.App, *ebiten.Image)      {}
