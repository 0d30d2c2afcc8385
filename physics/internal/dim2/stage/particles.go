package stage

import (
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim2/fluid"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Particles makes and ends particles, and runs package fluid on them.
type Particles struct {
	state   *state.State
	islands *Islands

	solver *fluid.Solver
}

// NewParticles returns the particles of a world.
func NewParticles(st *state.State, env *lanes.Env, team *workers.Pool, shapes *ShapeCache, bodies *BodyCache, broadPhase *BroadPhase, islands *Islands) *Particles {
	colliders := fluid.Colliders{
		Env:      env,
		Convexes: shapes.Convexes(),
		Awake:    &bodies.awake,
		Trees:    broadPhase.trees(),
		Extent: func(body int32) (outer, thinnest float32) {
			return bodies.extents[body].outer, bodies.extents[body].thinnest
		},
	}
	return &Particles{
		state:   st,
		islands: islands,
		solver:  fluid.New(int(st.Capacity.Particles), int(st.Capacity.Bodies), team, colliders),
	}
}

// Any reports whether there are particles.
func (p *Particles) Any() bool {
	return pool.Count(p.state.Particles.Rows, &p.state.FreeParticles.Row) > 0
}

// BeginStep finds what each particle may meet, and wakes that.
func (p *Particles) BeginStep(dt float32, substeps int32) {
	if p.Any() {
		p.solver.Begin(p.state, dt/float32(substeps), int(substeps), p.islands.Wake)
	}
}

// Reached returns the bodies that the substeps may read or push, or nil for all.
func (p *Particles) Reached() *bitset.Set { return p.solver.Reached() }

// Substep moves the particles, of which there must be some, and pushes the bodies in their way.
func (p *Particles) Substep() { p.solver.Substep() }

// EndStep runs once the bodies have moved, and removes the particles whose time is up.
func (p *Particles) EndStep(dt float32) {
	if !p.Any() {
		return
	}
	anyHasLifetime := p.solver.End(p.islands.Wake)
	if !anyHasLifetime {
		return
	}
	for i := range int32(p.state.Particles.Len()) {
		row := p.state.Particles.Edit(i)
		if row.Lifetime > dt {
			row.Lifetime -= dt
		} else if row.Lifetime > 0 {
			p.Remove(i)
		}
	}
}

// Add stores a particle, and returns its slot.
func (p *Particles) Add(settings state.ParticleSettings) int32 {
	return pool.Add(&p.state.Particles, &p.state.FreeParticles.Row, state.Particle{ParticleSettings: settings})
}

// Remove frees a particle's slot, and takes it out of its soft body.
func (p *Particles) Remove(particle int32) {
	for side, neighbor := range p.state.Particles.At(particle).Neighbors {
		if neighbor != 0 {
			p.state.Particles.Edit(neighbor - 1).Neighbors[state.Opposite(side)] = 0
		}
	}
	pool.Remove(&p.state.Particles, &p.state.FreeParticles.Row, particle)
}

// The sides on which a particle of a lattice has the neighbors that are made after it.
const (
	sideRight = iota
	sideUpRight
	sideUpLeft
)

// filledSite is a site of a lattice and the particle on it.
type filledSite struct {
	fluid.Site
	particle int32
}

// noSite is in a row that is next to none.
var noSite = filledSite{Site: fluid.Site{Row: -2}, particle: -1}

// Fill puts a particle on each site of a lattice, which is measured from the position in the settings.
// In a soft body, each is joined to the one before it in its row, and to two in the row below.
// Sites that are side by side are two columns apart.
func (p *Particles) Fill(lattice *fluid.Lattice, settings state.ParticleSettings) {
	origin := settings.Position
	previous, rowStart, below := noSite, noSite, noSite
	for site := range lattice.Sites() {
		settings.Position = origin.Add(site.Offset)
		current := filledSite{Site: site, particle: p.Add(settings)}
		if settings.Kind&state.SoftBody == 0 {
			continue
		}
		if current.Row != previous.Row {
			below = rowStart
			rowStart = current
		} else if current.Column == previous.Column+2 {
			p.join(previous, current, sideRight)
		}
		below = p.joinToRowBelow(current, below)
		previous = current
	}
}

// joinToRowBelow walks right along the row below a site, and joins the particles on either side of
// it. It returns where the walk for the next site starts.
func (p *Particles) joinToRowBelow(current, below filledSite) filledSite {
	for below.Row == current.Row-1 && below.Column <= current.Column+1 {
		if below.Column == current.Column+1 {
			p.join(below, current, sideUpLeft)
			break
		}
		if below.Column == current.Column-1 {
			p.join(below, current, sideUpRight)
		}
		below.Column += 2
		below.particle = p.state.Particles.At(below.particle).Neighbors[sideRight] - 1
		if below.particle < 0 {
			return noSite
		}
	}
	return below
}

// join makes b the neighbor of a on one side, and a that of b on the opposite side.
func (p *Particles) join(a, b filledSite, side int) {
	p.state.Particles.Edit(a.particle).Neighbors[side] = b.particle + 1
	p.state.Particles.Edit(b.particle).Neighbors[state.Opposite(side)] = a.particle + 1
}
