package softbody

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// motion is a linear and an angular velocity.
type motion struct{ linear, angular Vec }

func (m motion) plus(n motion, times float32) motion {
	return motion{m.linear.AddScaled(n.linear, times), m.angular.AddScaled(n.angular, times)}
}

// at returns the velocity at the end of an arm from the center.
func (m *motion) at(arm Vec) Vec { return m.linear.Add(m.angular.Cross(arm)) }

// proxy takes a rigid body through the soft substeps.
//
// The rigid solver adds a whole substep's gravity and warm start at once. The proxy gains those evenly instead, so
// that a body which a soft body holds still is still in every soft substep.
type proxy struct {
	body     int32
	moves    bool // it is awake
	pushable bool // it is also dynamic
	// isCharacter says that the rigid solver does not move it, so it keeps the velocity that it began with.
	isCharacter bool
	pushed      bool // in the running substep of the rigid solver

	// These are how it has moved since the step began.
	shift Vec
	turn  geom3d.Quat

	motion
	gain motion // what each soft substep adds
	sum  motion // of its motions in the soft substeps so far
	mass lanes.Mass
}

// proxyFor returns the number of a body's proxy, which it makes if there is none.
func (s *Solver) proxyFor(body int32) int32 {
	if !s.coupled.Has(body) {
		row := s.state.Bodies.At(body)
		velocity := motion{s.velocityOf(body), row.Spin}
		s.coupled.Add(body)
		s.proxyOf[body] = int32(len(s.proxies))
		s.proxies = append(s.proxies, proxy{body: body, turn: geom3d.NoRot(), motion: velocity})
	}
	return s.proxyOf[body]
}

func (s *Solver) motionOf(body int32) motion {
	return motion{s.env.Velocities[body].Linear, s.env.Velocities[body].Angular}
}

func (s *Solver) setMotion(body int32, m motion) {
	s.env.Velocities[body].Linear = state.Saturate(m.linear, limit.Speed)
	s.env.Velocities[body].Angular = state.Saturate(m.angular, limit.Speed)
}

func (p *proxy) begin(s *Solver) {
	row := s.state.Bodies.At(p.body)
	p.moves = row.Awake()
	p.isCharacter = row.Character
	if !p.moves || p.isCharacter {
		return
	}
	p.pushable = row.Type == state.Dynamic
	p.pushed = false
	p.shift = s.env.DeltaPositions[p.body].Linear
	p.turn = s.env.DeltaRotations[p.body].Rotation
	p.motion = s.motionOf(p.body)
	p.sum = motion{}
	p.mass = s.env.Masses[p.body]
}

func (p *proxy) aim(s *Solver) {
	if p.moves && !p.isCharacter {
		p.gain = motion{}.plus(s.motionOf(p.body).plus(p.motion, -1), 1/float32(s.inner))
	}
}

func (p *proxy) accelerate() {
	if p.moves {
		p.motion = p.plus(p.gain, 1)
	}
}

// advance moves the proxy at the end of a soft substep.
func (p *proxy) advance(h float32) {
	if !p.moves {
		return
	}
	p.sum = p.sum.plus(p.motion, 1)
	p.shift = p.shift.AddScaled(state.Saturate(p.linear, tuning.MaxSpeed), h)
	half := p.angular.Scale(0.5 * h)
	p.turn = geom3d.Quat{X: half.X, Y: half.Y, Z: half.Z, W: 1}.Mul(p.turn).Unit()
}

func (p *proxy) mean(s *Solver) motion { return motion{}.plus(p.sum, 1/float32(s.inner)) }

func (p *proxy) giveMeanVelocity(s *Solver) {
	if p.pushed {
		s.setMotion(p.body, p.mean(s))
	}
}

func (p *proxy) giveLastVelocity(s *Solver) {
	if p.pushed {
		s.setMotion(p.body, s.motionOf(p.body).plus(p.plus(p.mean(s), -1), 1))
	}
}

// spinFrom returns the inverse inertia times an angular impulse.
func (p *proxy) spinFrom(v Vec) Vec {
	m := &p.mass
	return Vec{X: Vec{X: m.XX, Y: m.XY, Z: m.XZ}.Dot(v), Y: Vec{X: m.XY, Y: m.YY, Z: m.YZ}.Dot(v), Z: Vec{X: m.XZ, Y: m.YZ, Z: m.ZZ}.Dot(v)}
}

// invMassAlong returns the inverse of the mass that the end of an arm has in a unit direction.
func (p *proxy) invMassAlong(arm, direction Vec) float32 {
	if !p.pushable {
		return 0
	}
	lever := arm.Cross(direction)
	return direction.Mul(p.mass.Linear).Dot(direction) + scalar.Max(0, p.spinFrom(lever).Dot(lever))
}

// push applies a shove, which is an impulse times the soft substep, at the end of an arm.
func (p *proxy) push(arm, shove Vec, h float32) {
	if !p.pushable {
		return
	}
	impulse := state.Saturate(shove, float32(limit.Impulse*h)).Scale(1 / h)
	p.linear = state.Saturate(p.linear.Add(impulse.Mul(p.mass.Linear)), limit.Speed)
	p.angular = state.Saturate(p.angular.Add(p.spinFrom(arm.Cross(impulse))), limit.Speed)
	p.pushed = true
}

// shoveFor returns the shove that moves something with an inverse mass by a distance. It is 0 if nothing can move.
func shoveFor(distance, invMass float32) float32 {
	const (
		leastInvMass = 1e-3 / limit.Mass
		most         = limit.Impulse * limit.TimeStep
	)
	if invMass < leastInvMass {
		return 0
	}
	return scalar.Min(distance/invMass, most)
}
