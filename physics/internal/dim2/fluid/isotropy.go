package fluid

import (
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A liquid presses equally in all directions. Particles that only push straight away from
// each other do not: they press hardest where their neighbours crowd, so they jam like
// sand, and hold up a body that should sink. A particle's stress is its pressure times its
// fabric tensor F, so the directions of its pushes are corrected by a matrix that cancels
// the uneven part of F, to first order:
//
//	correction = −(2·F/trace(F) − I)
//
// A pair uses the mean of its two matrices, so its forces stay equal and opposite. This is
// a form of what smoothed-particle hydrodynamics calls a kernel gradient correction. It is
// worked out in the first substep of each leg, from the state alone.
//
// The jamming is also what stills a tank that sloshes. So only the water around dynamic bodies
// is corrected, by a share that is called its fluidity. The other kinds have none: powder and
// soft bodies must bear shear, and the strengths of the rest count on it.

const (
	// Water has fluidity out to fluidRange from a dynamic shape, which leaves it room to flow
	// around the shape. The fluidity is 1 out to the share fullFluidity of that distance.
	fluidRange   = 24 // radii
	fullFluidity = 0.7

	// correctedShare is how much of the unevenness is cancelled. What is left lets still
	// water lock in place. At 1 it keeps creeping, and above 1 it boils.
	correctedShare = 0.98
	// mostUnevenness is the most that is corrected. A particle with one neighbour has an
	// unevenness of 1, and would not push it at all if that were cancelled.
	mostUnevenness = 0.5

	// The correction adds a little energy, which the damping must take away. So it shrinks
	// with a damping strength below leastDamping. It adds more under a high pressure, so it
	// also fades out between two squeezes. With the defaults, those are about 3 m and 7 m deep.
	leastDamping = 0.6
	fadeBegins   = 0.25
	fadeEnds     = 0.5

	// restTrace is the trace of the fabric tensor in the lattice at rest.
	restTrace = state.Sides * (1 - 1/pressureRange) / pressureRange * lanes.SmoothingRadius
)

// A shape stands in for the neighbours that it keeps away. These shares are of a
// particle's sums at rest, and were found by trial with the tests of sinking and of calm.
const (
	// floatWeight keeps water from packing denser along a shape that floats. That dense skin
	// would weigh a small ball down, so that it hung under the surface. At 0.28, the water
	// around floating boxes never comes to rest.
	floatWeight = 0.17
	// coverFabric is the shape's push, which the correction would otherwise take to be
	// missing. At 0.28, deep water stirs along its floor.
	coverFabric = 0.2
	// filmFabric is for the last two layers of particles between a dynamic body and another
	// shape. Such a film is too coarse to flow: it would hold a heavy body off the floor, and
	// a light one that broke through it would stick there. So this share is added beside a
	// shape that sinks, which turns the film's pressure sideways and drains it, and is taken
	// away beside one that floats.
	filmFabric = 0.2

	// In a film of two layers, the far side is up to 3.25 radii from a particle's center. The
	// film fades out from there to filmRange.
	filmRange  = 3.5  // radii
	filmFringe = 0.25 // radii
)

// cover is what the shapes near a particle add to its sums over its neighbours.
type cover struct {
	weight   float32
	deviator geom.Vec // as in lanes.Fabric
}

// findFluidity sets the fluidity of a cluster's particles.
func (f *Solver) findFluidity(c cluster) {
	reach := float32(fluidRange * f.coefficients.radius)
	box := c.bounds().Grow(float64(reach))
	visit := func(i int32) {
		shape := &f.state.Shapes[i]
		body := &f.state.Bodies[shape.Body]
		if body.Type == state.Dynamic && !body.Disabled && !shape.Sensor && shape.FatAABB.Overlaps(box) {
			f.fluidize(c, shape, reach)
		}
	}
	for _, moving := range f.Trees[1:] {
		moving.Query(box, visit)
	}
}

// fluidize raises the fluidity of a cluster's particles to what a shape gives them.
// It measures from the shape's bounding box, which is quick, and near enough.
func (f *Solver) fluidize(c cluster, shape *state.Shape, reach float32) {
	half := shape.FatAABB.Max.Sub(shape.FatAABB.Min).Scale(0.5)
	center := shape.FatAABB.Min.Add(half)
	outer := float32(reach * reach)
	slope := 1 / float32(outer*(1-fullFluidity*fullFluidity))
	for place := c.first; place < c.end; place++ {
		if f.fluidity[place] == 1 || f.kind[place] != 0 {
			continue
		}
		from := f.at[place].Sub(center)
		outside := geom.Vec{X: positive(geom.Abs(from.X) - half.X), Y: positive(geom.Abs(from.Y) - half.Y)}
		fluidity := float32((outer - outside.Dot(outside)) * slope)
		if fluidity > f.fluidity[place] && f.state.Particles[f.slots[place]].Accepts(shape) {
			f.fluidity[place] = min(fluidity, 1)
		}
	}
}

// anyFluidity reports whether any of some places has fluidity.
func (f *Solver) anyFluidity(first, end int) bool {
	return slices.ContainsFunc(f.fluidity[first:end], func(fluidity float32) bool { return fluidity > 0 })
}

// noteCover works out a particle's cover from its walls, which must have been located.
func (f *Solver) noteCover(walls []wall) {
	place := walls[0].place
	if f.fluidity[place] == 0 {
		return
	}
	var sum cover
	for i := range walls {
		w := &walls[i]
		closeness := f.closeness(w)
		if closeness == 0 {
			continue
		}
		// Walls that face the same way, as the segments of a bowl do, count as one in all.
		alike := closeness
		for j := range walls {
			if j != i {
				alike += float32(f.closeness(&walls[j]) * positive(w.normal.Dot(walls[j].normal)))
			}
		}
		amount := float32(f.fluidity[place]*closeness*closeness) / alike
		fabric := coverFabric + float32(filmFabric*f.drainage(w, walls))
		sum.deviator = sum.deviator.AddScaled(deviatorOf(w.normal), float32(amount*fabric*restTrace))
		if f.floats(w) {
			sum.weight += float32(amount * (floatWeight * restWeight))
		}
	}
	f.covers[place] = sum
}

// closeness returns how fully a wall covers its particle: 1 if they touch, and 0 at wallRange.
func (f *Solver) closeness(w *wall) float32 {
	if w.share == 0 {
		return 0
	}
	return geom.Clamp((wallRange-w.gap/f.coefficients.radius)/(wallRange-1), 0, 1)
}

// drainage returns how a particle's pressure is turned if it is in a film between one of its
// walls and another body: from 1, which drains the film, to −1, which keeps it filled.
func (f *Solver) drainage(w *wall, walls []wall) float32 {
	sum := float32(0)
	for i := range walls {
		other := &walls[i]
		opposed := -w.normal.Dot(other.normal)
		if opposed <= 0 || other.share == 0 || other.body == w.body {
			continue
		}
		within := geom.Clamp((filmRange-other.gap/f.coefficients.radius)/filmFringe, 0, 1)
		switch {
		case f.sinks(w) || f.sinks(other):
			sum += float32(opposed * within)
		case f.floats(w) || f.floats(other):
			sum -= float32(opposed * within)
		}
	}
	return geom.Clamp(sum, -1, 1)
}

// sinks reports whether a wall's shape gives way, and is denser than the particles.
func (f *Solver) sinks(w *wall) bool {
	return f.yields(w.body) && f.state.Shapes[w.shape].Density > f.state.Fluid.Row.Density
}

// floats reports whether a wall's shape gives way, and is no denser than the particles.
func (f *Solver) floats(w *wall) bool { return f.yields(w.body) && !f.sinks(w) }

// deviatorOf returns the deviator of the tensor u·uᵀ.
func deviatorOf(u geom.Vec) geom.Vec {
	return geom.Vec{X: float32(u.X*u.X) - float32(u.Y*u.Y), Y: float32(2 * u.X * u.Y)}
}

// weighAndCorrect sets the weights of a block's particles, and their corrections for the leg.
func (f *Solver) weighAndCorrect(block int) {
	s := &f.spray
	first, end := f.places(block, block+1)
	if f.anyFluidity(first, end) {
		kernel.SumWeightsAndFabric(s, f.windowsOf(block), first, end)
		f.setCorrections(first, end)
		return
	}
	kernel.SumWeights(s, f.windowsOf(block), first, end)
	clear(s.CorrectionXX[first:end])
	clear(s.CorrectionXY[first:end])
}

// setCorrections turns the fabric tensors of some places into their halves of a pair's correction.
func (f *Solver) setCorrections(first, end int) {
	s := &f.spray
	share := float32(-0.5 * f.coefficients.correction)
	fluidity, covers, squeeze := f.fluidity[first:end], f.covers[first:end], f.squeeze[first:end]
	xx, xy := s.CorrectionXX[first:end], s.CorrectionXY[first:end]
	for i, fabric := range s.Fabric[first:end] {
		if fluidity[i] == 0 {
			xx[i], xy[i] = 0, 0
			continue
		}
		deviator := fabric.Deviator.Add(covers[i].deviator)
		// One unit is far too little to matter, but a lone particle has a trace of 0.
		divisor := fabric.Trace + 1
		if most := float32(mostUnevenness * divisor); deviator.Dot(deviator) > float32(most*most) {
			divisor = deviator.Len() / mostUnevenness
		}
		fade := geom.Clamp(float32((fadeEnds-squeeze[i])*(1/(fadeEnds-fadeBegins))), 0, 1)
		half := deviator.Scale(float32(share*fade*fluidity[i]) / divisor)
		xx[i], xy[i] = half.X, half.Y
	}
}
