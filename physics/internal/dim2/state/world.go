package state

import "github.com/retrace/retrace/physics/geom"

// World is the settings and the clock.
type World struct {
	Step    uint64
	Time    float64  `range:"finite" unit:"s"`
	Gravity geom.Vec `range:"acceleration" unit:"m/s²"`
	Wind    Wind
	Substep float32 `range:"duration" unit:"s"` // of the last step: what stored impulses were gathered over
	NoSleep bool
	YDown   bool
	_       [6]uint8
}

// Up returns the direction that is up.
func (w *World) Up() geom.Vec {
	if w.YDown {
		return geom.Vec{Y: -1}
	}
	return geom.Vec{Y: 1}
}
