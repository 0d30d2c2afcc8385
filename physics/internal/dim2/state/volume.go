package state

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/pool"
)

// Volume is a region of still or flowing water.
type Volume struct {
	pool.Slot
	VolumeSettings
}

// VolumeSettings is what the game gives a volume.
type VolumeSettings struct {
	Bounds      geom.Bounds `range:"finite" unit:"m"`
	Surface     float64     `range:"finite" unit:"m"`
	Flow        geom.Vec    `range:"speed" unit:"m/s"`
	UserData    uint64
	Category    uint64 `default:"1"`
	Mask        uint64 `default:"all"`
	Group       int32
	Density     float32 `range:"density" unit:"kg/m²"`
	LinearDrag  float32 `range:"rate" unit:"kg/(m²·s)"`
	AngularDrag float32 `range:"rate" unit:"kg/(m²·s)"`
}

// Submerged returns the part of the volume that is under its surface. If there is none,
// its Min lies past its Max.
func (v *Volume) Submerged(yDown bool) geom.Bounds {
	submerged := v.Bounds
	if yDown {
		submerged.Min.Y = max(submerged.Min.Y, v.Surface)
	} else {
		submerged.Max.Y = min(submerged.Max.Y, v.Surface)
	}
	return submerged
}

// Accepts reports whether the volume's filter lets it act on a shape.
func (v *Volume) Accepts(s *Shape) bool {
	return s.Accepts(&Surface{Category: v.Category, Mask: v.Mask, Group: v.Group})
}
