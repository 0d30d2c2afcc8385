package kit3d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
)

// drag does nothing until the engine has a mouse joint.
func (*Form) drag(*physics3d.World, kit.Input) error { return nil }

// Dragging reports whether a drag holds a body.
func (*Form) Dragging(physics.AnyWorld) bool { return false }
