package physics

import (
	"iter"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// VolumeDef describes a new volume: a box of water that lifts and drags the dynamic bodies
// in it, at the centroid of the area that they have under its surface. Volumes that overlap
// add up. Characters and particles ignore them.
type VolumeDef struct {
	// Bounds is the box. It starts full: [Volume.SetSurface] lowers the water in it.
	Bounds geom.Bounds
	// Density is in kg/m², and defaults to 1. A body of less floats. With 0, the volume
	// only drags, as wind does.
	Density Optional
	// LinearDrag is the force for each m² under water and each m/s against the flow, and
	// AngularDrag slows turning in the same measure. Both are in kg/(m²·s), and default
	// to twice the density, or to 2 where that is 0.
	LinearDrag, AngularDrag Optional
	Flow                    geom.Vec // m/s
	Filter                  Filter   // which shapes it acts on
	UserData                uint64
}

// CreateVolume adds a volume, and wakes the bodies in it.
func (w *World) CreateVolume(def VolumeDef) (VolumeID, error) {
	density := def.Density.Or(1)
	defaultDrag := float32(2)
	if density > 0 {
		// The default is held in range, so that it is not refused in place of the density.
		defaultDrag = min(2*min(density, MaxDensity), MaxRate)
	}
	top := def.Bounds.Max.Y
	if w.sim.World.Row.YDown {
		top = def.Bounds.Min.Y
	}
	filter := def.Filter.surface(state.Material{}, 0)
	settings := state.VolumeSettings{
		Bounds:      def.Bounds,
		Surface:     top,
		Flow:        def.Flow,
		UserData:    def.UserData,
		Density:     density,
		LinearDrag:  def.LinearDrag.Or(defaultDrag),
		AngularDrag: def.AngularDrag.Or(defaultDrag),
		Category:    filter.Category,
		Mask:        filter.Mask,
		Group:       filter.Group,
	}
	id := pool.Next(w.sim.Volumes.Rows, &w.sim.FreeVolumes.Row)
	err := sim.CreateVolume.Do(w.sim, sim.CreateVolumeArgs{ID: id, VolumeSettings: settings})
	return created[VolumeID](id, err)
}

// Volumes visits the volumes in the order of their slots. The loop may destroy any.
func (w *World) Volumes() iter.Seq[VolumeID] {
	return liveIDs[VolumeID](func() []state.Volume { return w.sim.Volumes.Rows })
}

// Volume is a volume's getters and setters.
type Volume struct {
	w  *World
	id pool.ID
}

// Volume returns the getters and setters of a volume.
func (w *World) Volume(id VolumeID) Volume { return Volume{w, id.id} }

var noVolume state.Volume

func (v Volume) row() *state.Volume { return rowOr(v.w.sim.Volumes.Rows, v.id, &noVolume) }
func (v Volume) on() sim.OnVolume   { return sim.OnVolume{Volume: v.id} }

// Valid reports whether the volume exists.
func (v Volume) Valid() bool { return v.w != nil && v.row() != &noVolume }

// Destroy removes the volume, and wakes the bodies in it.
func (v Volume) Destroy() { _ = sim.DestroyVolume.Do(v.w.sim, sim.DestroyVolumeArgs{OnVolume: v.on()}) }

// Bounds returns the volume's box, of which the part under its surface is water.
func (v Volume) Bounds() geom.Bounds { return v.row().Bounds }

// Contains reports whether a place is in the volume's box and under its surface.
func (v Volume) Contains(p geom.Pos) bool {
	return v.Valid() && v.row().Submerged(v.w.sim.World.Row.YDown).ContainsPoint(p)
}

// Displacement returns how many m² of a dynamic body are in the volume's water, and the centroid of those, where the lift
// acts. It leaves out the shapes that the volume does not act on. For a body that is dry, it returns zeros.
func (v Volume) Displacement(id BodyID) (area float32, centroid geom.Pos) {
	if body := v.w.Body(id); !v.Valid() || body.Type() != Dynamic || !body.Enabled() {
		return 0, geom.Pos{}
	}
	return v.w.sim.Buoyancy.Displacement(id.id.Index, v.row())
}

// Surface returns the y of the volume's surface, in m.
func (v Volume) Surface() float64 { return v.row().Surface }

// SetSurface sets the y of the volume's surface, in m. A change wakes the bodies in it.
func (v Volume) SetSurface(y float64) {
	_ = sim.SetSurface.Do(v.w.sim, sim.SurfaceArgs{OnVolume: v.on(), Surface: y})
}

// Flow returns the velocity of the volume's water, in m/s.
func (v Volume) Flow() geom.Vec { return v.row().Flow }

// SetFlow sets the velocity of the volume's water, in m/s. A change wakes the bodies in it.
func (v Volume) SetFlow(flow geom.Vec) {
	_ = sim.SetFlow.Do(v.w.sim, sim.FlowArgs{OnVolume: v.on(), Flow: flow})
}

// Density returns the volume's density, in kg/m².
func (v Volume) Density() float32 { return v.row().Density }

// Drag returns the volume's linear and angular drag, in kg/(m²·s).
func (v Volume) Drag() (linear, angular float32) { return v.row().LinearDrag, v.row().AngularDrag }

// Filter returns which shapes the volume acts on, with the defaults filled in.
func (v Volume) Filter() Filter {
	row := v.row()
	return Filter{Category: row.Category, Mask: row.Mask, Group: row.Group}
}

// UserData returns the number that the game gave the volume.
func (v Volume) UserData() uint64 { return v.row().UserData }

// SetUserData gives the volume a number of the game's.
func (v Volume) SetUserData(data uint64) {
	_ = sim.SetVolumeData.Do(v.w.sim, sim.VolumeDataArgs{OnVolume: v.on(), UserData: data})
}
