package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// The calls on a body's mass.
var (
	SetMassData   = declare[MassArgs](13, "SetMassData").Setting("mass", "inertia", "center").AsStruct()
	ResetMassData = declare[ResetMassArgs](14, "ResetMassData")
)

// MassArgs are the arguments of [SetMassData].
type MassArgs struct {
	OnBody
	Mass    float32  `range:"mass" unit:"kg"`
	Inertia float32  `range:"inertia" unit:"kg·m²"`
	Center  geom.Vec `range:"local" unit:"m"`
}

func (c *MassArgs) check(s *Sim) error {
	switch err := c.checkDynamic(s); {
	case err != nil:
		return err
	case c.Mass < limit.MinMass:
		return fault.New(fault.ErrLimit, "mass %v is below the limit of %v", c.Mass, limit.MinMass)
	case c.Inertia != 0 && c.Inertia < limit.MinInertia:
		return fault.New(fault.ErrLimit, "inertia %v is below the limit of %v", c.Inertia, limit.MinInertia)
	}
	return nil
}

func (c *MassArgs) apply(s *Sim) {
	b := &s.Bodies[c.Body.Index]
	was := b.Center
	b.Mass, b.Inertia, b.Center, b.CustomMass = c.Mass, c.Inertia, c.Center, true
	s.wake(c.Body.Index)
	s.reweighed(c.Body.Index, was)
}

// ResetMassArgs are the arguments of [ResetMassData].
type ResetMassArgs struct{ OnBody }

func (c *ResetMassArgs) apply(s *Sim) {
	s.Bodies[c.Body.Index].CustomMass = false
	s.wake(c.Body.Index)
	s.reshaped(c.Body.Index)
}

// bareMass is what a dynamic body weighs when its shapes weigh nothing.
const bareMass = 1

// reshaped brings a body up to date after its shapes or its type have changed.
func (s *Sim) reshaped(i int32) {
	b := &s.Bodies[i]
	was := b.Center
	if b.Type != state.Dynamic {
		b.Mass, b.Inertia, b.Center, b.CustomMass = 0, 0, geom.Vec{}, false
	} else if !b.CustomMass {
		s.weigh(i)
	}
	s.reweighed(i, was)
}

func (s *Sim) weigh(i int32) {
	var total collide.MassData
	for shape := range s.shapesOf.Of(i) {
		total = total.Add(collide.MassOf(&s.Shapes[shape].Geometry, s.Shapes[shape].Density))
	}
	b := &s.Bodies[i]
	b.Mass, b.Inertia, b.Center = bareMass, 0, geom.Vec{}
	if total.Mass > 0 {
		b.Mass = float32(max(limit.MinMass, min(total.Mass, limit.Mass)))
		b.Inertia = float32(max(limit.MinInertia, min(total.Inertia, limit.Inertia)))
		if center := saturate(total.Center.Sub(geom.Pos{}), limit.LocalLength); center.Len() > 1e-7 {
			b.Center = center
		}
	}
}

// reweighed redoes all that is measured from a body's center of mass, if that has
// moved from where it was.
func (s *Sim) reweighed(body int32, was geom.Vec) {
	if b := &s.Bodies[body]; !schema.SameBits(&b.Center, &was) {
		// The body moves as before, but its velocity is now that of another point.
		b.Velocity = saturate(b.Velocity.AddScaled(b.Rotation.Apply(b.Center.Sub(was)).Left(), b.Spin), limit.Speed)
		for shape := range s.shapesOf.Of(body) {
			s.reform(shape)
		}
	}
	if s.Bodies[body].Asleep { // it stays so only while it is being built
		tied := false
		s.eachNeighbour(body, func(int32) { tied = true })
		if tied {
			s.wake(body)
		}
	}
	s.adoptBody(body)
	s.commitTrees()
}
