package fluid

import (
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// This file makes the pressure isotropic, so that bodies sink and rise by their density.
//
// A liquid presses equally in all directions. Particles that only push straight away from each other do
// not: they press hardest where their neighbors crowd, so they jam like sand, and hold up a body that
// should sink. A particle's stress is its pressure times its fabric tensor F, so the directions of its
// pushes are corrected by a matrix that cancels the anisotropic part of F, to first order:
//
//	correction = −(2·F/trace(F) − I)
//
// A pair uses the mean of its two matrices, so its forces stay equal and opposite. This is a form of what
// SPH calls a kernel gradient correction. It is worked out in the first substep of each interval, from the
// state alone.
//
// The jamming is also what stills a tank that sloshes. So only the water around dynamic bodies is
// corrected, by a share that is called its fluidity. Particles with a behavior have none: powder and soft
// bodies must bear shear, and the strengths of the other behaviors count on it.

const (
	// Water has fluidity out to fluidityRange from a dynamic shape, which leaves it room to flow around the
	// shape. The fluidity is 1 out to the share fullFluidityShare of that distance.
	fluidityRange     = 24 // in radii
	fullFluidityShare = 0.7
	// The distance is measured from a box that reaches this far past the shape, in m.
	fluidityMargin = 0.1

	// correctedShare is how much of the anisotropy is canceled. What is left lets still water lock in
	// place. At 1 it keeps creeping, and above 1 it boils.
	correctedShare = 0.98
	// maxAnisotropy is the most that is corrected. A particle with one neighbor has an anisotropy of 1, and
	// would not push it at all if that were canceled.
	maxAnisotropy = 0.5

	// The correction adds a little energy, which the damping must take away. So it shrinks with a damping
	// strength below fullCorrectionDamping.
	fullCorrectionDamping = 0.6
	// It adds more under a high pressure, so it also fades out between two mean pressures. With the default
	// settings, those are about 3 m and 7 m deep.
	fadeBegins = 0.25
	fadeEnds   = 0.5

	// restTrace is the trace of the fabric tensor in the lattice at rest.
	restTrace = state.Sides * (1 - 1/smoothingRadius) / smoothingRadius * lanes.SmoothingRadius
)

// A shape stands in for the neighbors that it keeps away. These are shares of a particle's sums at rest,
// and were found by trial with the tests of sinking and of calm.
const (
	// floatingWeight keeps water from packing denser along a shape that floats. That dense skin would weigh
	// a small ball down, so that it hung under the surface. At 0.28, the water around floating boxes never
	// comes to rest.
	floatingWeight = 0.17
	// boundaryFabric is the shape's push, which the correction would otherwise take to be missing. At 0.28,
	// deep water stirs along its floor.
	boundaryFabric = 0.2
	// filmFabric is for the last two layers of particles between a dynamic body and another shape. Such a
	// film is too coarse to flow: it would hold a heavy body off the floor, and a light one that broke
	// through it would stick there. So this share is added beside a shape that sinks, which turns the
	// film's pressure sideways and drains it, and is taken away beside one that floats.
	filmFabric = 0.2

	// In a film of two layers, the far side is up to 3.25 radii from a particle's center. The film fades
	// out from there to filmRange.
	filmRange  = 3.5  // in radii
	filmFringe = 0.25 // in radii
)

// boundaryTerm is what the shapes near a particle add to its sums over its neighbors.
type boundaryTerm struct {
	weight   float32
	deviator geom.Vec // as in [lanes.Fabric]
}

// findFluidities sets the fluidities of a cluster's particles.
func (f *Solver) findFluidities(c cluster) {
	distance := float32(fluidityRange * f.coefficients.radius)
	box := c.aabb().Grow(float64(distance) + fluidityMargin)
	visit := func(index int32) {
		shape := f.state.Shapes.At(index)
		body := f.state.Bodies.At(shape.Body)
		if body.Type == state.Dynamic && !body.Disabled && !shape.Sensor && shape.FatAABB.Overlaps(box) {
			f.raiseFluidities(c, index, distance)
		}
	}
	for _, moving := range f.Trees[1:] {
		moving.Query(box, visit)
	}
}

// raiseFluidities raises the fluidities of a cluster's particles to what a shape gives them, which is
// nothing from a distance on. It measures from a box around the shape, which is quick, and near enough.
func (f *Solver) raiseFluidities(c cluster, index int32, distance float32) {
	shape := f.state.Shapes.At(index)
	pose := f.storedPose(shape.Body)
	box := f.Convexes[index].AABB(pose.Position, pose.Rotation).Grow(fluidityMargin)
	halfSize := box.Max.Sub(box.Min).Scale(0.5)
	center := box.Min.Add(halfSize)
	squaredDistance := float32(distance * distance)
	slope := 1 / float32(squaredDistance*(1-fullFluidityShare*fullFluidityShare))
	for place := c.first; place < c.end; place++ {
		if f.fluidities[place] == 1 || f.kinds[place] != 0 {
			continue
		}
		offset := f.positions[place].Sub(center)
		outside := geom.Vec{X: positive(geom.Abs(offset.X) - halfSize.X), Y: positive(geom.Abs(offset.Y) - halfSize.Y)}
		fluidity := float32((squaredDistance - outside.Dot(outside)) * slope)
		if fluidity > f.fluidities[place] && f.particle(place).Accepts(shape) {
			f.fluidities[place] = min(fluidity, 1)
		}
	}
}

// anyFluidity reports whether any of the places from first up to end has fluidity.
func (f *Solver) anyFluidity(first, end int) bool {
	return slices.ContainsFunc(f.fluidities[first:end], func(fluidity float32) bool { return fluidity > 0 })
}

// setBoundaryTerm works out a particle's boundary term from its contacts, which must be up to date.
func (f *Solver) setBoundaryTerm(contacts []contact) {
	place := contacts[0].place
	if f.fluidities[place] == 0 {
		return
	}
	var sum boundaryTerm
	for i := range contacts {
		c := &contacts[i]
		closeness := f.closeness(c)
		if closeness == 0 {
			continue
		}
		// Contacts that face the same way, as those with the segments of a bowl do, count as one in all.
		alignedCloseness := closeness
		for j := range contacts {
			if j != i {
				other := &contacts[j]
				alignedCloseness += float32(f.closeness(other) * positive(c.normal.Dot(other.normal)))
			}
		}
		amount := float32(f.fluidities[place]*closeness*closeness) / alignedCloseness
		fabric := boundaryFabric + float32(filmFabric*f.drainage(c, contacts))
		sum.deviator = sum.deviator.AddScaled(deviatorOf(c.normal), float32(amount*fabric*restTrace))
		if f.floats(c) {
			sum.weight += float32(amount * (floatingWeight * restWeight))
		}
	}
	f.boundaryTerms[place] = sum
}

// closeness returns how fully a contact's shape stands in for neighbors: 1 if the particle touches it, and
// 0 at contactRange.
func (f *Solver) closeness(c *contact) float32 {
	if c.massShare == 0 {
		return 0
	}
	return geom.Clamp((contactRange-c.distance/f.coefficients.radius)/(contactRange-1), 0, 1)
}

// drainage returns how a particle's pressure is turned if it is in a film between the shape of one of its
// contacts and another body: from 1, which drains the film, to −1, which keeps it filled.
func (f *Solver) drainage(c *contact, contacts []contact) float32 {
	sum := float32(0)
	for i := range contacts {
		other := &contacts[i]
		opposed := -c.normal.Dot(other.normal)
		if opposed <= 0 || other.massShare == 0 || other.body == c.body {
			continue
		}
		inFilm := geom.Clamp((filmRange-other.distance/f.coefficients.radius)/filmFringe, 0, 1)
		switch {
		case f.sinks(c) || f.sinks(other):
			sum += float32(opposed * inFilm)
		case f.floats(c) || f.floats(other):
			sum -= float32(opposed * inFilm)
		}
	}
	return geom.Clamp(sum, -1, 1)
}

// sinks reports whether a contact's shape is movable, and denser than the particles.
func (f *Solver) sinks(c *contact) bool {
	return f.isMovable(c.body) && f.state.Shapes.At(c.shape).Density > f.state.Fluid.Row.Density
}

// floats reports whether a contact's shape is movable, and no denser than the particles.
func (f *Solver) floats(c *contact) bool { return f.isMovable(c.body) && !f.sinks(c) }

// deviatorOf returns the deviator of the tensor u·uᵀ.
func deviatorOf(u geom.Vec) geom.Vec {
	return geom.Vec{X: float32(u.X*u.X) - float32(u.Y*u.Y), Y: float32(2 * u.X * u.Y)}
}

// sumWeightsAndCorrect sets the weights of a block's particles, and their corrections for the interval.
func (f *Solver) sumWeightsAndCorrect(block int) {
	first, end := f.places(block, block+1)
	if f.anyFluidity(first, end) {
		kernel.SumWeightsAndFabric(&f.arrays, f.windowsOf(block), first, end)
		f.setCorrections(first, end)
		return
	}
	kernel.SumWeights(&f.arrays, f.windowsOf(block), first, end)
	clear(f.arrays.CorrectionXX[first:end])
	clear(f.arrays.CorrectionXY[first:end])
}

// setCorrections turns the fabric tensors of some places into their halves of a pair's correction.
func (f *Solver) setCorrections(first, end int) {
	halfShare := float32(-0.5 * f.coefficients.correction)
	fluidities := f.fluidities[first:end]
	boundaryTerms := f.boundaryTerms[first:end]
	meanPressures := f.meanPressures[first:end]
	xx, xy := f.arrays.CorrectionXX[first:end], f.arrays.CorrectionXY[first:end]
	for i, fabric := range f.arrays.Fabric[first:end] {
		if fluidities[i] == 0 {
			xx[i], xy[i] = 0, 0
			continue
		}
		// The anisotropy is the deviator over the trace. One unit is far too little to matter, but a lone
		// particle has a trace of 0.
		deviator := fabric.Deviator.Add(boundaryTerms[i].deviator)
		divisor := fabric.Trace + 1
		maxLength := float32(maxAnisotropy * divisor)
		if deviator.Dot(deviator) > float32(maxLength*maxLength) {
			divisor = deviator.Len() / maxAnisotropy
		}
		fade := geom.Clamp(float32((fadeEnds-meanPressures[i])*(1/(fadeEnds-fadeBegins))), 0, 1)
		half := deviator.Scale(float32(halfShare*fade*fluidities[i]) / divisor)
		xx[i], xy[i] = half.X, half.Y
	}
}
