package softbody

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/dim3/softlanes"
	"github.com/retrace/retrace/physics/internal/dim3/softmesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// Add has the running step move a soft body. They are added in slot order, and island is the lowest slot of those that
// this one may touch, through others too. [Solver.AddShape] follows for each shape that it may touch.
func (s *Solver) Add(slot int32, mesh *softmesh.Mesh, island int32) {
	row := s.state.SoftBodies.At(slot)
	first, end := row.First, row.First+row.Count
	b := &s.bodies[slot]
	*b = body{
		Runner: b.Runner, loop: b.loop, state: s.state,
		slot: slot, row: row, mesh: mesh, origin: originOf(row.Bounds),
		invMass: float32(row.Count) / row.Mass,
		notes:   s.notes[first:end], near: s.near[first:first:end], boxes: s.boxes[first:end], touches: s.touches[first:end],
		neighbors: s.neighbors[len(s.neighbors):], island: &s.bodies[island], mustSearch: true,
	}
	b.isCompact = row.Bounds.Max.Sub(row.Bounds.Min).Len() < softlanes.MaxOffset
	if b.island != b {
		b.island.last.next = b
	}
	b.island.last = b
	s.active = append(s.active, b)

	used := len(s.batches)
	s.batches = s.batches[:used+constraint.BatchesFor(int(row.Count))]
	b.Env = softlanes.Env{
		Params: softlanes.Params{H: s.h, InvH: 1 / s.h, Decay: 1 / (1 + float32(s.h*row.LinearDamping)), Lookahead: s.h + s.h},
		Points: s.points[first:end], Starts: s.starts[first:end], Particles: s.batches[used:],
		Edges: mesh.Edges, Hinges: mesh.Hinges, Tetrahedra: mesh.Tetrahedra,
	}
	b.stretch = scalar.Max(b.softness(row.Stiffness), b.leastSoftness())
	b.shear = b.stretch
	if row.Shear > 0 {
		b.shear = scalar.Max(b.softness(row.Shear), b.leastSoftness())
	}
	b.bending = b.softness(row.Bending)

	b.shareBatches((*body).load)
	b.damp(s.dt)
	s.addForces(b)
	b.refit(s.dt)
}

// originOf returns a whole number of meters near the middle of some bounds. A float32 from there converts to a
// place in the world and back with no rounding.
func originOf(b geom3d.Bounds) geom3d.Pos {
	middle := func(low, high float64) float64 { return math.Floor(float64(low*0.5) + float64(high*0.5)) }
	return geom3d.Pos{X: middle(b.Min.X, b.Max.X), Y: middle(b.Min.Y, b.Max.Y), Z: middle(b.Min.Z, b.Max.Z)}
}

// local returns the way from the soft body's origin to a place.
func (b *body) local(p geom3d.Pos) Vec { return state.Saturate(p.Sub(b.origin), softlanes.MaxOffset) }

// localOf is a quicker [body.local] for one of its own particles.
func (b *body) localOf(p *state.Particle) Vec {
	if !b.isCompact {
		return b.local(p.Position)
	}
	return Vec{X: float32(p.Position.X - b.origin.X), Y: float32(p.Position.Y - b.origin.Y), Z: float32(p.Position.Z - b.origin.Z)}
}

// softness returns [softlanes.Params.Softness] for a stiffness, of which 0 is rigid.
func (b *body) softness(stiffness float32) float32 {
	if stiffness == 0 {
		return 0
	}
	perSecond := float64(b.Env.InvH)
	return float32(min(perSecond*perSecond/(float64(b.invMass)*float64(stiffness)), softlanes.MaxSoftness))
}

// laneOf returns where a particle's motion is.
func (b *body) laneOf(particle int32) (*softlanes.ParticleBatch, uint) {
	return &b.Env.Particles[uint(particle)/softlanes.Width], uint(particle) % softlanes.Width
}

func (b *body) position(particle int32) Vec { return Vec(b.Env.Points[particle].Position) }

// start returns where a particle was as the running substep began.
func (b *body) start(particle int32) Vec { return Vec(b.Env.Starts[particle].Position) }

func (b *body) velocity(particle int32) Vec {
	batch, lane := b.laneOf(particle)
	return Vec(batch.Velocity.At(lane))
}

// invMassOf returns a particle's inverse mass in 1/kg.
func (b *body) invMassOf(particle int32) float32 {
	return float32(b.Env.Points[particle].InvMass * b.invMass)
}

// push moves a particle by its inverse mass times an impulse times the substep.
func (b *body) push(particle int32, shove Vec) {
	p := &b.Env.Points[particle]
	p.Position = point.Vec(Vec(p.Position).AddScaled(shove, float32(p.InvMass*b.invMass)))
}

// load copies the particles of some batches from the state, and gives them their weight.
func (b *body) load(lo, hi int) {
	clear(b.Env.Particles[lo:hi])
	gain := point.Vec(b.state.World.Row.Gravity.Scale(b.row.GravityScale).Scale(b.Env.H))
	particles := b.state.ParticlesOf(b.row)
	first, end := b.particlesIn(lo, hi)
	for i := first; i < end; i++ {
		p := &particles[i]
		batch, lane := b.laneOf(i)
		batch.Particle[lane] = i
		batch.Velocity.Set(lane, point.Vec(state.Saturate(p.Velocity, tuning.MaxSpeed)))
		b.Env.Points[i] = softlanes.Point{Position: point.Vec(b.localOf(p)), InvMass: b.mesh.InvMasses[i]}
		b.notes[i] = note{holder: nobody}
		if p.Pinned {
			b.Env.Points[i].InvMass = 0
			b.notes[i].holder = theWorld
		}
		if b.Env.Points[i].InvMass > 0 {
			batch.Gain.Set(lane, gain)
		}
	}
	if used := int(end % softlanes.Width); used != 0 {
		b.Env.Particles[hi-1].Particle.Pad(used)
	}
}

// Store writes the step's results to the state.
func (s *Solver) Store() {
	for _, b := range s.active {
		row := s.state.SoftBodies.Edit(b.slot)
		farthest := b.store(row, s.state.EditParticlesOf(row))
		row.Moving = farthest > float32(row.SleepSpeed*s.dt)
	}
	// A link has summed its shoves, each of which is a force times the square of the substep.
	toForce := 1 / float64(s.h) / float64(s.dt)
	for i := range s.links {
		l := &s.links[i]
		force := point.Vec(l.shove).Wide().Scale(toForce)
		force = force.Scale(limit.Force / max(force.Abs().Largest(), limit.Force))
		s.state.Anchors.Edit(l.slot).Force = state.Saturate(Vec(force.Narrow()), limit.Force)
	}
}

// store writes the particles and their bounds, and returns how far the one that has moved most has gone.
func (b *body) store(row *state.SoftBody, particles []state.Particle) (farthest float32) {
	free, pinned := emptyBox, geom3d.Bounds{}
	pins := 0
	for i := range particles {
		p := &particles[i]
		if p.Pinned {
			at := geom3d.Bounds{Min: p.Position, Max: p.Position}
			if pins > 0 {
				at = at.Union(pinned)
			}
			pinned = at
			pins++
			continue
		}
		position := state.Saturate(b.position(int32(i)), softlanes.MaxOffset)
		moved := position.Sub(b.localOf(p))
		farthest = scalar.Max(farthest, moved.Dot(moved))
		free.include(position)
		p.Position = b.origin.Add(position)
		p.Velocity = b.velocity(int32(i))
	}
	row.Bounds = pinned
	if pins < len(particles) {
		row.Bounds = geom3d.Bounds{Min: b.origin.Add(free.low), Max: b.origin.Add(free.high)}
	}
	if pins > 0 {
		row.Bounds = row.Bounds.Union(pinned)
	}
	return float32(math.Sqrt(float64(farthest)))
}
