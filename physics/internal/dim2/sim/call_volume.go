package sim

import (
	"cmp"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/audit"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// The calls on volumes.
var (
	CreateVolume  = declare[CreateVolumeArgs](110, "CreateVolume", engine.Defaulting("density", 1, ""))
	DestroyVolume = declare[DestroyVolumeArgs](111, "Volume.Destroy")
	SetSurface    = declare[SurfaceArgs](112, "Volume.SetSurface", engine.Setting("surface"))
	SetFlow       = declare[FlowArgs](113, "Volume.SetFlow", engine.Setting("flow"))
	SetVolumeData = declare[VolumeDataArgs](114, "Volume.SetUserData", engine.Setting("userData"))
)

// OnVolume is the first argument of a call on a volume.
type OnVolume struct {
	Volume pool.ID `ref:"volume"`
}

func (c *OnVolume) check(s *Sim) error { return engine.CheckLive(s.Volumes.Rows, c.Volume, "volume") }

func (c *OnVolume) row(s *Sim) *state.Volume { return s.Volumes.Edit(c.Volume.Index) }

// CreateVolumeArgs are the arguments of [CreateVolume].
type CreateVolumeArgs struct {
	ID pool.ID `ref:"volume"`
	state.VolumeSettings
}

func (c *CreateVolumeArgs) check(s *Sim) error {
	return cmp.Or(
		audit.CheckVolume(&c.VolumeSettings),
		engine.CheckCreate(s.Volumes.Rows, &s.FreeVolumes.Row, c.ID, "Volumes"),
	)
}

func (c *CreateVolumeArgs) apply(s *Sim) {
	volume := pool.Add(&s.Volumes, &s.FreeVolumes.Row, state.Volume{VolumeSettings: c.VolumeSettings})
	s.Buoyancy.WakeSubmerged(s.Volumes.At(volume))
}

// DestroyVolumeArgs are the arguments of [DestroyVolume].
type DestroyVolumeArgs struct{ OnVolume }

func (c *DestroyVolumeArgs) apply(s *Sim) {
	s.Buoyancy.WakeSubmerged(c.row(s))
	pool.Remove(&s.Volumes, &s.FreeVolumes.Row, c.Volume.Index)
}

// SurfaceArgs are the arguments of [SetSurface].
type SurfaceArgs struct {
	OnVolume
	Surface float64 `range:"finite" unit:"m"`
}

// apply wakes both what the water leaves and what it reaches.
func (c *SurfaceArgs) apply(s *Sim) {
	volume := c.row(s)
	if volume.Surface == c.Surface {
		return
	}
	s.Buoyancy.WakeSubmerged(volume)
	volume.Surface = c.Surface
	s.Buoyancy.WakeSubmerged(volume)
}

// FlowArgs are the arguments of [SetFlow].
type FlowArgs struct {
	OnVolume
	Flow geom.Vec `range:"speed" unit:"m/s"`
}

func (c *FlowArgs) apply(s *Sim) {
	volume := c.row(s)
	if volume.Flow == c.Flow {
		return
	}
	volume.Flow = c.Flow
	s.Buoyancy.WakeSubmerged(volume)
}

// VolumeDataArgs are the arguments of [SetVolumeData].
type VolumeDataArgs struct {
	OnVolume
	UserData uint64
}

func (c *VolumeDataArgs) apply(s *Sim) { c.row(s).UserData = c.UserData }
