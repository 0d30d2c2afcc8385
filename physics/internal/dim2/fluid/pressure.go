package fluid

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// This file works out the pressure, and the forces between particles, in two passes over the neighbors.
//
// A particle's weight is its density in the sense of SPH: the sum of (1 − distance/smoothing radius)² over
// its neighbors. Its pressure, which pushes those neighbors away, is
//
//	pressure = max(0, 1 − rest weight / weight)
//
// That is bounded, and the damping is divided by the weight, so crowding makes neither too stiff for the
// substep. Each pair's forces are equal and opposite. Package kernel has the sums.

// findPressures is the first pass. It sets the weights and the pressures of some blocks.
func (f *Solver) findPressures(lo, hi int) {
	c, arrays := &f.coefficients, &f.arrays
	for block := lo; block < hi; block++ {
		first, end := f.places(block, block+1)
		if f.intervalBegins {
			f.sumWeightsAndCorrect(block)
		} else {
			kernel.SumWeights(arrays, f.windowsOf(block), first, end)
		}

		boundaryTerms := f.boundaryTerms[first:end]
		meanPressures := f.meanPressures[first:end]
		pressures := arrays.Pressure[first:end]
		invWeights := arrays.InvWeight[first:end]
		for i, weight := range arrays.Weight[first:end] {
			// The kernel counts the particle itself as 1. This is 1/max(weight−1, restWeight), written with
			// min because that is quicker.
			weight += boundaryTerms[i].weight
			invWeights[i] = -1 / min(1-weight, -restWeight)
			pressure := 1 - float32(restWeight*invWeights[i])

			// The small term ends a fading mean before it is denormal, and slow.
			mean := meanPressures[i]
			meanPressures[i] = positive(mean + float32(c.meanWeight*(pressure-mean)) - 1e-9)
			pressures[i] = float32(c.pressure * positive(pressure+float32(overshoot*(pressure-mean))))
		}

		if f.allKinds&(state.Powder|state.Elastic) != 0 {
			f.prepareBehaviors(first, end)
		}
	}
}

// applyForces is the second pass. It sets the next velocities of some blocks, as they would be if there
// were no shapes.
func (f *Solver) applyForces(lo, hi int) {
	arrays := &f.arrays
	gravity := f.coefficients.gravity
	for block := lo; block < hi; block++ {
		first, end := f.places(block, block+1)
		kernel.SumPressure(arrays, f.windowsOf(block), first, end)
		next := f.nextVelocities[first:end]
		vx, vy := arrays.VX[first:end], arrays.VY[first:end]
		for i, loss := range arrays.VelocityLoss[first:end] {
			next[i] = geom.Vec{X: vx[i], Y: vy[i]}.Add(gravity.Sub(loss))
		}
		if f.allKinds != 0 {
			f.applyBehaviors(block)
		}
	}
}

// positive is max(x, 0), and quicker.
func positive(x float32) float32 { return float32(0.5 * (x + geom.Abs(x))) }
