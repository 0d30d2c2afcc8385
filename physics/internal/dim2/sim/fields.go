package sim

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/fluid"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// The calls on what pushes many bodies at once.
var (
	SetWind = declare[WindArgs](6, "SetWind").Setting("velocity", "drag", "gust", "gustHertz").Inside("wind").AsStruct()
	Explode = declare[ExplodeArgs](7, "Explode")
)

// WindArgs are the arguments of [SetWind].
type WindArgs struct{ state.Wind }

func (*WindArgs) check(*Sim) error { return nil }

func (c *WindArgs) apply(s *Sim) {
	if c.Wind != s.World.Row.Wind {
		s.wakeAll()
	}
	s.World.Row.Wind = c.Wind
}

// WindAt returns the air's velocity at a place. Gusts are two waves that travel
// downwind, whose periods never line up.
func (s *Sim) WindAt(p geom.Pos) geom.Vec {
	world := &s.World.Row
	wind := &world.Wind
	if wind.Gust == 0 {
		return wind.Velocity
	}
	delay := float64(p.Sub(geom.Pos{}).Dot(wind.Velocity)) / float64(max(wind.Velocity.Dot(wind.Velocity), 1))
	wave := func(rate float64) float32 {
		turns := float64((max(-1e12, min(world.Time, 1e12)) - delay) * float64(wind.GustHertz) * rate)
		return geom.Sin(float32(2 * math.Pi * (turns - math.Floor(turns))))
	}
	gust := float32(0.6*wave(1)) + float32(0.4*wave(math.Phi+1))
	return saturate(wind.Velocity.Scale(1+float32(wind.Gust*gust)), limit.Speed)
}

// blow adds the wind's force to each awake body: drag × width × relative speed. It is
// taken at the step's end, so that no drag can make a body overshoot the wind.
func (s *Sim) blow() {
	drag := s.World.Row.Wind.Drag
	if drag == 0 {
		return
	}
	for i := range s.awake.All() {
		b := &s.Bodies[i]
		if b.Type != state.Dynamic {
			continue
		}
		relative := s.WindAt(s.env.SolverBodies[i].Center).Sub(b.Velocity)
		direction, width := b.Rotation.Undo(relative.Unit()), float32(0)
		for shape := range s.shapesOf.Of(i) {
			if !s.Shapes[shape].Sensor {
				width += s.hulls[shape].Width(direction)
			}
		}
		pull := float32(drag * min(width, 4*limit.LocalLength))
		b.Force = saturate(b.Force.AddScaled(relative, pull/(1+float32(pull*s.dt)/b.Mass)), limit.Force)
	}
}

// ExplodeArgs are the arguments of [Explode].
type ExplodeArgs struct {
	Position geom.Pos `range:"finite" unit:"m"`
	Mask     uint64   `default:"all"`
	Radius   float32  `range:"radius" unit:"m"`
	Falloff  float32  `range:"radius" unit:"m"`
	Impulse  float32  `range:"impulse" unit:"N·s/m"`
	_        uint32
}

func (*ExplodeArgs) check(*Sim) error { return nil }

func (c *ExplodeArgs) apply(s *Sim) {
	reach, struck := c.Radius+c.Falloff, &s.broad.partners
	struck.Clear()
	s.EachNear(geom.Bounds{Min: c.Position, Max: c.Position}.Grow(float64(reach)), &state.Surface{Category: math.MaxUint64, Mask: c.Mask}, struck.Add)
	for i := range struck.All() {
		shape, hull := &s.Shapes[i], &s.hulls[i]
		center, rotation := s.local(i, c.Position)
		near := hull.ClosestToPoint(center)
		if shape.Sensor || near.Separation > reach {
			continue
		}
		if near.Separation <= 0 {
			near.Point, near.Normal = hull.Centroid, center.Sub(hull.Centroid).Unit()
		}
		strength := c.strength(hull.Width(near.Normal), near.Separation)
		impulse := saturate(rotation.Apply(near.Normal).Scale(-strength), limit.Impulse)
		s.strike(shape.Body, impulse, rotation.Apply(near.Point))
	}
	radius, mass := s.Fluid.Row.Radius, fluid.ParticleMass(&s.Fluid.Row)
	for i := range s.Particles {
		p := &s.Particles[i]
		if away := p.Position.Sub(c.Position); p.Category&c.Mask != 0 && away.Len()-radius <= reach {
			p.Velocity = saturate(p.Velocity.AddScaled(away.Unit(), c.strength(2*radius, away.Len()-radius)/mass), limit.Speed)
		}
	}
}

// strength returns the impulse on something of a width, at a distance within reach.
func (c *ExplodeArgs) strength(width, distance float32) float32 {
	strength, reach := float32(c.Impulse*width), c.Radius+c.Falloff
	if distance > c.Radius {
		return float32(strength * ((reach - distance) / (reach - c.Radius)))
	}
	return strength
}
