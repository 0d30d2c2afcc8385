package collide

import (
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// This file sweeps two shapes of which one or both are grids, part by part.

// sweptBox returns the box that holds all within a margin of another as that moves.
func sweptBox(lower, upper, by Vec, margin float32) mesh.Box {
	back := Vec{X: scalar.Min(by.X, 0), Y: scalar.Min(by.Y, 0), Z: scalar.Min(by.Z, 0)}
	return grownBox(lower.Add(back), upper.Add(by.Sub(back)), margin)
}

// boxNearSweep returns a box of the shape's own frame that holds all that a convex shape may touch in a sweep.
func (s *Shape) boxNearSweep(moving *Shape, sweep *Sweep) mesh.Box {
	var buffer coreBuffer
	swept := sweeper{shape: moving, moving: moving.solid(&buffer)}
	swept.prepare(s, sweep)
	lower, upper := swept.boxAround()
	return sweptBox(lower, upper, swept.sweep.Translation, tuning.SpeculativeDistance+tuning.LinearSlop)
}

// eachSweptPair visits the pairs of parts that may meet in a sweep. The moving shape has a volume.
func eachSweptPair(still, moving *Shape, sweep *Sweep, visit func(still, moving Shape)) {
	if staysClear(still, moving, sweep) {
		return
	}
	if moving.voxels == nil {
		still.eachPartInSweep(moving, sweep, visit)
		return
	}
	moving.voxels.EachWindow(voxel.Everywhere, func(window voxel.Box) {
		if around := moving.Part(window); !still.mayBeIn(still.boxNearSweep(&around, sweep)) {
			return
		}
		moving.voxels.EachBlockOf(window, func(block voxel.Block) {
			part := moving.Part(block.Box)
			still.eachPartInSweep(&part, sweep, visit)
		})
	})
}

// eachPartInSweep is [eachSweptPair] for a moving shape that is convex.
func (s *Shape) eachPartInSweep(moving *Shape, sweep *Sweep, visit func(still, moving Shape)) {
	if s.voxels == nil {
		visit(*s, *moving)
		return
	}
	s.eachBlockAround(s.boxNearSweep(moving, sweep), func(block voxel.Block, _ voxel.Box) { visit(s.Part(block.Box), *moving) })
}

// firstImpactOfParts returns the first impact that a search for a moving shape finds on any pair of parts.
func firstImpactOfParts(still, moving *Shape, sweep *Sweep, search func(moving Shape) impactSearch) (first float32, normal Vec) {
	first = 1
	if !moving.Kind.HasVolume() {
		return first, normal
	}
	eachSweptPair(still, moving, sweep, func(still, moving Shape) {
		if fraction, found := firstImpact(search(moving), &still, &moving, sweep); fraction < first {
			first, normal = fraction, found
		}
	})
	return first, normal
}

// anyOverlapsDuring is [overlapsDuring] for any moving shape that has a volume.
func anyOverlapsDuring(still, moving *Shape, sweep *Sweep) (overlaps bool) {
	if still.voxels == nil && moving.voxels == nil {
		return overlapsDuring(still, moving, sweep)
	}
	eachSweptPair(still, moving, sweep, func(still, moving Shape) { overlaps = overlaps || overlapsDuring(&still, &moving, sweep) })
	return overlaps
}
