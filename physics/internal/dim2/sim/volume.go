package sim

import (
	"cmp"
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/audit"
	"github.com/retrace/retrace/physics/internal/dim2/fluid"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// The calls on volumes.
var (
	CreateVolume  = declare[CreateVolumeArgs](110, "CreateVolume").Defaulting("density", 1, "")
	DestroyVolume = declare[DestroyVolumeArgs](111, "Volume.Destroy")
	SetSurface    = declare[SurfaceArgs](112, "Volume.SetSurface").Setting("surface")
	SetFlow       = declare[FlowArgs](113, "Volume.SetFlow").Setting("flow")
	SetVolumeData = declare[VolumeDataArgs](114, "Volume.SetUserData")
)

// OnVolume is the first argument of a call on a volume.
type OnVolume struct {
	Volume pool.ID `ref:"volume"`
}

func (c *OnVolume) check(s *Sim) error { return engine.CheckLive(s.Volumes, c.Volume, "volume") }

// CreateVolumeArgs are the arguments of [CreateVolume].
type CreateVolumeArgs struct {
	ID pool.ID `ref:"volume"`
	state.VolumeSettings
}

func (c *CreateVolumeArgs) check(s *Sim) error {
	return cmp.Or(audit.CheckVolume(&c.VolumeSettings), engine.CheckCreate(s.Volumes, &s.FreeVolumes.Row, c.ID, "Volumes"))
}

func (c *CreateVolumeArgs) apply(s *Sim) {
	s.wakeSoaked(&s.Volumes[pool.Add(&s.Volumes, &s.FreeVolumes.Row, state.Volume{VolumeSettings: c.VolumeSettings})])
}

// DestroyVolumeArgs are the arguments of [DestroyVolume].
type DestroyVolumeArgs struct{ OnVolume }

func (c *DestroyVolumeArgs) apply(s *Sim) {
	s.wakeSoaked(&s.Volumes[c.Volume.Index])
	pool.Remove(s.Volumes, &s.FreeVolumes.Row, c.Volume.Index)
}

// SurfaceArgs are the arguments of [SetSurface].
type SurfaceArgs struct {
	OnVolume
	Surface float64 `range:"finite" unit:"m"`
}

func (c *SurfaceArgs) apply(s *Sim) {
	if v := &s.Volumes[c.Volume.Index]; v.Surface != c.Surface {
		s.wakeSoaked(v)
		v.Surface = c.Surface
		s.wakeSoaked(v)
	}
}

// FlowArgs are the arguments of [SetFlow].
type FlowArgs struct {
	OnVolume
	Flow geom.Vec `range:"speed" unit:"m/s"`
}

func (c *FlowArgs) apply(s *Sim) {
	if v := &s.Volumes[c.Volume.Index]; v.Flow != c.Flow {
		v.Flow = c.Flow
		s.wakeSoaked(v)
	}
}

// VolumeDataArgs are the arguments of [SetVolumeData].
type VolumeDataArgs struct {
	OnVolume
	UserData uint64
}

func (c *VolumeDataArgs) apply(s *Sim) { s.Volumes[c.Volume.Index].UserData = c.UserData }

// findSoaked fills s.soaked with the dynamic bodies that a volume may act on.
func (s *Sim) findSoaked(v *state.Volume) (wet geom.Bounds) {
	s.soaked.Clear()
	wet = v.Submerged(s.World.Row.YDown)
	if wet.Min.Y < wet.Max.Y {
		s.broad.moving.Query(wet, func(i int32) {
			if shape := &s.Shapes[i]; s.Bodies[shape.Body].Type == state.Dynamic && soaks(v, wet, shape) {
				s.soaked.Add(shape.Body)
			}
		})
	}
	return wet
}

func soaks(v *state.Volume, wet geom.Bounds, shape *state.Shape) bool {
	return !shape.Sensor && shape.FatAABB.Overlaps(wet) && v.Accepts(shape)
}

func (s *Sim) wakeSoaked(v *state.Volume) {
	s.findSoaked(v)
	for body := range s.soaked.All() {
		s.wake(body)
	}
}

// buoy adds each volume's forces to the awake bodies in it.
func (s *Sim) buoy(substeps int32) {
	// A force that is held through several substeps adds no energy if it is taken this
	// far into the step.
	lead := float32(s.dt * float32(substeps-1) / float32(2*substeps))
	s.fluid.Drags.Clear()
	for i := 0; i < len(s.Volumes) && s.awake.Len() > 0; i++ {
		v := &s.Volumes[i]
		if !v.Live() {
			continue
		}
		wet := s.findSoaked(v)
		for body := range s.soaked.All() {
			if !s.awake.Has(body) {
				continue
			}
			if area, arm := s.submerged(body, v, wet, lead); area > 0 {
				pull := s.float(body, v, area, arm)
				s.calm(&pull, body, v, wet, lead, area)
				s.fluid.Drags.Add(body, pull)
				s.keepDriftingAwake(body, v.Flow)
			}
		}
	}
}

// submerged returns the area that a body will have under water in a moment, and that
// area's centroid from its center of mass.
func (s *Sim) submerged(body int32, v *state.Volume, wet geom.Bounds, lead float32) (area float32, arm geom.Vec) {
	b, frame := &s.Bodies[body], &s.env.SolverBodies[body]
	center := frame.Center.Add(saturate(b.Velocity, tuning.MaxSpeed).Scale(lead))
	rotation := frame.Rotation.Add(geom.RotOf(float32(b.Spin * lead)))
	for i := range s.shapesOf.Of(body) {
		if !soaks(v, wet, &s.Shapes[i]) {
			continue
		}
		if part, centroid := s.hulls[i].SubmergedArea(rotation, wet.Min.Sub(center), wet.Max.Sub(center)); part > 0 {
			area += part
			arm = arm.Lerp(centroid, part/area)
		}
	}
	return min(area, 4*limit.LocalLength*limit.LocalLength), saturate(arm, 4*limit.LocalLength)
}

// float lifts a body at the centroid of its submerged area, and returns the drag there.
func (s *Sim) float(body int32, v *state.Volume, area float32, arm geom.Vec) fluid.Drag {
	b := &s.Bodies[body]
	lift := saturate(s.World.Row.Gravity.Scale(b.GravityScale).Scale(-float32(v.Density*area)), limit.Force)
	b.Force = saturate(b.Force.Add(lift), limit.Force)
	b.Torque = geom.Clamp(b.Torque+arm.Cross(lift), -limit.Force, limit.Force)

	gyration := float64(min(b.Inertia/b.Mass, 4*limit.LocalLength*limit.LocalLength)) // squared
	return fluid.Drag{
		Arm: arm, Flow: v.Flow, Linear: float64(float32(v.LinearDrag * area)),
		Angular: float64(float64(float32(v.AngularDrag*area)) * gyration),
	}
}

// calm adds to the drag on a body at the surface that is light enough to bob or rock within
// a few steps. Its lift is a spring that is held through the step, and would throw it.
func (s *Sim) calm(pull *fluid.Drag, body int32, v *state.Volume, wet geom.Bounds, lead, area float32) {
	const stiffest = 0.25 // the square of the radians of a swing that one step can follow
	b, dt, outer := &s.Bodies[body], float64(s.dt), float64(s.extents[body].outer)
	damper := func(spring float64, inertia float32) float64 {
		return float64(2 * max(float64(spring*dt)-float64(stiffest*float64(inertia))/dt, 0))
	}
	y, reach := s.env.SolverBodies[body].Center.Y, outer+float64(math.Abs(float64(b.Velocity.Y))*dt)
	if y-reach > wet.Min.Y && y+reach < wet.Max.Y {
		return
	}
	fall := math.Abs(float64(s.World.Row.Gravity.Y) * float64(b.GravityScale))
	weight := float64(float64(v.Density) * fall) // of a square metre
	pull.Heave = damper(float64(weight*2*outer), b.Mass)
	if pull.Heave == 0 {
		return
	}
	// Rocking goes by the true waterline, so that a body on its corner still topples.
	dip := tuning.LinearSlop + float64(math.Abs(float64(b.Spin))*outer*dt)
	wet.Min.Y, wet.Max.Y = wet.Min.Y-dip, wet.Max.Y+dip
	deeper, _ := s.submerged(body, v, wet, lead)
	line := max(0, min(float64(deeper-area)/dip, float64(2*outer)))
	pull.Angular += damper(float64(weight*line*line*line)/12, b.Inertia)
}
