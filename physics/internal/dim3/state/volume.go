package state

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/pool"
)

// Volume is a region of still or flowing water.
type Volume struct {
	pool.Slot
	VolumeSettings
}

// VolumeSettings is what the game gives a volume.
type VolumeSettings struct {
	Bounds      geom3d.Bounds `range:"finite" unit:"m"`
	Surface     float64       `range:"finite" unit:"m"`
	Flow        geom3d.Vec    `range:"speed" unit:"m/s"`
	Density     float32       `range:"density" unit:"kg/m³"`
	LinearDrag  float32       `range:"rate" unit:"kg/(m³·s)"`
	AngularDrag float32       `range:"rate" unit:"kg/(m³·s)"`
	UserData    uint64
	Category    uint64 `default:"1"`
	Mask        uint64 `default:"all"`
	Group       int32
	_           uint32
}

// Submerged returns the part of the volume that is under its surface. If there is none,
// its Min lies past its Max.
func (v *Volume) Submerged() geom3d.Bounds {
	submerged := v.Bounds
	submerged.Max.Y = min(submerged.Max.Y, v.Surface)
	return submerged
}

// Accepts reports whether the volume's filter lets it act on something that has another.
func (v *Volume) Accepts(filter *Surface) bool {
	return filter.Accepts(&Surface{Category: v.Category, Mask: v.Mask, Group: v.Group})
}

// Water is what all the volumes at one place add up to. The zero value is none.
type Water struct {
	Density    float32    // kg/m³
	LinearDrag float32    // kg/(m³·s)
	Flow       geom3d.Vec // m/s: the mean of the volumes' flows, weighted by their drags
}

// WaterAt returns the water around a small thing with a filter, such as a particle. A volume counts for the
// share of the thing's height that is under its surface, so that the lift has no jump there. A radius of 0 is a point.
//
// It looks at every volume. So a caller with many places asks [State.HasWaterIn] first.
func (s *State) WaterAt(p geom3d.Pos, radius float32, filter *Surface) (water Water) {
	for i := range s.Volumes.Rows {
		volume := &s.Volumes.Rows[i]
		if !volume.Live() || !volume.Accepts(filter) {
			continue
		}
		share := volume.shareAt(p, radius)
		drag := float32(share * volume.LinearDrag)
		water.Density += float32(share * volume.Density)
		water.LinearDrag += drag
		if drag > 0 {
			water.Flow = water.Flow.Lerp(volume.Flow, drag/water.LinearDrag)
		}
	}
	return water
}

// shareAt returns the share of the height of a ball that is under the surface, or 0 if the ball is beside or below the volume.
func (v *Volume) shareAt(p geom3d.Pos, radius float32) float32 {
	submerged := v.Submerged()
	depth := submerged.Max.Sub(p).Y
	p.Y = min(p.Y, submerged.Max.Y)
	switch {
	case !submerged.ContainsPoint(p) || depth < -radius:
		return 0
	case depth >= radius:
		return 1
	}
	return (depth + radius) / (radius + radius)
}

// HasWaterIn reports whether some volume may act on something with a filter that lies within some bounds.
func (s *State) HasWaterIn(bounds geom3d.Bounds, filter *Surface) bool {
	for i := range s.Volumes.Rows {
		volume := &s.Volumes.Rows[i]
		if volume.Live() && volume.Accepts(filter) && volume.Submerged().Overlaps(bounds) {
			return true
		}
	}
	return false
}
