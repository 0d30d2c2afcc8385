package state

import (
	"github.com/retrace/retrace/physics/geom3d"
)

// World is the settings and the clock.
type World struct {
	Step      uint64
	Time      float64    `range:"finite" unit:"s"`
	Gravity   geom3d.Vec `range:"acceleration" unit:"m/s²"`
	Substep   float32    `range:"duration" unit:"s"` // of the last step: what stored impulses were gathered over
	Wind      Wind
	GustPhase float64 `range:"finite"` // how many gusts have passed the origin
	NoSleep   bool
	// SoftSubsteps is how many substeps soft bodies take in each of the rigid bodies', or 0 for the default.
	SoftSubsteps uint8 `max:"16"`
	_            [6]uint8
}
