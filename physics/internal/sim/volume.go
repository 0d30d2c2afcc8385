package sim

import (
	"cmp"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/audit"
	"github.com/retrace/retrace/physics/internal/limit"
	"github.com/retrace/retrace/physics/internal/pool"
	"github.com/retrace/retrace/physics/internal/state"
)

// The calls on volumes.
var (
	CreateVolume  = declare[CreateVolumeArgs](110, "CreateVolume")
	DestroyVolume = declare[DestroyVolumeArgs](111, "Volume.Destroy")
	SetSurface    = declare[SurfaceArgs](112, "Volume.SetSurface")
	SetFlow       = declare[FlowArgs](113, "Volume.SetFlow")
	SetVolumeData = declare[VolumeDataArgs](114, "Volume.SetUserData")
)

// OnVolume is the first argument of a call on a volume.
type OnVolume struct{ Volume pool.ID }

func (c *OnVolume) check(s *Sim) error { return live(s.Volumes, c.Volume, "volume") }

// CreateVolumeArgs are the arguments of [CreateVolume].
type CreateVolumeArgs struct {
	ID pool.ID
	state.VolumeSettings
}

func (c *CreateVolumeArgs) check(s *Sim) error {
	return cmp.Or(audit.Volume(&c.VolumeSettings), fresh(s.Volumes, &s.FreeVolumes.Row, c.ID, "Volumes"))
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
	if wet = v.Wet(s.World.Row.YDown); wet.Min.Y < wet.Max.Y {
		s.broad.moving.Query(wet, func(i int32) {
			if shape := &s.Shapes[i]; s.Bodies[shape.Body].Type == state.Dynamic && soaks(v, wet, shape) {
				s.soaked.Add(shape.Body)
			}
		})
	}
	return wet
}

func soaks(v *state.Volume, wet geom.Bounds, shape *state.Shape) bool {
	return !shape.Sensor && shape.Fat.Overlaps(wet) && v.Meets(shape)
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
				s.float(body, v, area, arm)
			}
		}
	}
}

// submerged returns the area that a body will have under water in a moment, and that
// area's centroid from its centre of mass.
func (s *Sim) submerged(body int32, v *state.Volume, wet geom.Bounds, lead float32) (area float32, arm geom.Vec) {
	b, frame := &s.Bodies[body], &s.env.Frames[body]
	center := frame.Center.Add(saturate(b.Velocity, limit.SpeedCap).Scale(lead))
	rotation := frame.Rotation.Add(geom.RotOf(float32(b.Spin * lead)))
	for i := range s.shapesOf.Of(body) {
		if !soaks(v, wet, &s.Shapes[i]) {
			continue
		}
		if part, centroid := s.hulls[i].Submerged(rotation, wet.Min.Sub(center), wet.Max.Sub(center)); part > 0 {
			area += part
			arm = arm.Lerp(centroid, part/area)
		}
	}
	return min(area, 4*limit.LocalLength*limit.LocalLength), saturate(arm, 4*limit.LocalLength)
}

// float applies buoyancy and drag at the centroid of a body's submerged area. The drag is
// taken at the step's end, so that none can make a body overshoot the flow.
func (s *Sim) float(body int32, v *state.Volume, area float32, arm geom.Vec) {
	b, frame := &s.Bodies[body], &s.env.Frames[body]
	push := func(force geom.Vec) {
		force = saturate(force, limit.Force)
		b.Force = saturate(b.Force.Add(force), limit.Force)
		b.Torque = geom.Clamp(b.Torque+arm.Cross(force), -limit.Force, limit.Force)
	}
	endSpin := func() float32 {
		return geom.Clamp(b.Spin+float32(b.Torque*frame.InvInertia*s.dt), -limit.Speed, limit.Speed)
	}
	// resist returns force over speed, for a drag on something of an inverse mass.
	resist := func(drag, inverse float32) float32 {
		return float32(float64(drag) / (1 + float64(float64(drag)*float64(inverse)*float64(s.dt))))
	}

	gravity := s.World.Row.Gravity.Scale(b.GravityScale)
	push(gravity.Scale(-float32(v.Density * area)))

	velocity := b.Velocity.AddScaled(gravity.AddScaled(b.Force, frame.InvMass), s.dt).AddScaled(arm.Left(), endSpin())
	// Along the arm, only the mass gives way; across it, the body turns too.
	relative, along, drag := saturate(v.Flow.Sub(velocity), 2*limit.Speed), arm.Unit(), float32(v.LinearDrag*area)
	across := along.Left().Scale(along.Cross(relative))
	push(relative.Sub(across).Scale(resist(drag, frame.InvMass)).AddScaled(across, resist(drag, frame.InvMass+float32(frame.InvInertia*arm.Dot(arm)))))

	gyration := min(b.Inertia/b.Mass, 4*limit.LocalLength*limit.LocalLength) // squared
	b.Torque = geom.Clamp(b.Torque-float32(endSpin()*resist(float32(v.AngularDrag*area*gyration), frame.InvInertia)), -limit.Force, limit.Force)
}
