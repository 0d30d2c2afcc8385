package collide

import (
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// This file answers the queries on a grid.

// containsCell reports whether a point of a grid's own frame is in a solid cell, or on its side.
func (s *Shape) containsCell(p Vec) bool {
	var touched voxel.Box
	for axis, x := range s.overCellSize(p) {
		touched.Min[axis] = -voxel.Floor(-x) - 1
		touched.End[axis] = voxel.Floor(x) + 1
	}
	return s.voxels.Any(touched)
}

// rayCastCells takes a ray in a grid's own frame. One that starts in a solid cell may hit after it has come out.
func (s *Shape) rayCastCells(origin, translation Vec) (Hit, bool) {
	ray := voxel.Ray{Origin: s.overCellSize(origin), Translation: s.overCellSize(translation)}
	entry, found := s.voxels.RayCast(&ray)
	if !found {
		return Hit{}, false
	}
	normal := unitAxes[entry.Axis]
	if ray.Translation[entry.Axis] > 0 {
		normal = Vec{}.Sub(normal)
	}
	return Hit{
		Point:    s.toBody(narrow(widen(origin).AddScaled(widen(translation), entry.Fraction))),
		Normal:   s.directionToBody(normal),
		Fraction: float32(entry.Fraction),
		Triangle: -1,
		Cell:     entry.Cell,
	}, true
}

// nameCell gives a hit on some of a grid's cells the one that it is on, or that the other shape is deepest in.
func (s *Shape) nameCell(hit *Hit, cells voxel.Box) {
	point := hit.Point.AddScaled(hit.Normal, scalar.Min(hit.Separation, 0))
	hit.Cell = cells.Nearest(s.cellAt(s.toOwn(point)))
}

// closestWithVoxels is [Shape.ClosestTo] for two shapes of which one or both are grids. If they overlap, the normal
// is the way out of the deepest block alone.
func (s *Shape) closestWithVoxels(other *Shape, pose Transform, within float32) (Hit, bool) {
	switch {
	case other.voxels != nil:
		return s.closestToBlocks(other, pose, within)
	case other.Kind.IsConvex():
		return s.closestOnCells(other, pose, within)
	}
	hit, found := other.closestToBlocks(s, pose.Inverse(), within)
	return hit.flipped(pose), found
}

// closestToBlocks returns where any shape is nearest to a grid.
func (s *Shape) closestToBlocks(grid *Shape, pose Transform, within float32) (best Hit, found bool) {
	grid.eachBlockNear(s, pose, scalar.Max(within, 0)+tolerance, func(block voxel.Block) {
		part := grid.Part(block.Box)
		var hit Hit
		var isNear bool
		if s.voxels != nil {
			hit, isNear = s.closestOnCells(&part, pose, within)
		} else {
			hit, isNear = s.closestToWhole(&part, pose, within)
		}
		if isNear && (!found || hit.Separation < within) {
			best, found = hit, true
			within = hit.Separation
		}
	})
	return best, found
}

// closestOnCells returns where a grid is nearest to a convex shape. It looks near that shape first, and then farther
// until it has found a cell and seen all that could be nearer.
func (s *Shape) closestOnCells(other *Shape, pose Transform, within float32) (best Hit, found bool) {
	around := s.boxNear(other, pose, 0)
	lower, upper := Vec(around.Min), Vec(around.Max)
	gapTo := func(cells voxel.Box) float32 {
		middle, half := s.placeOf(cells)
		return boxGap(lower, upper, middle.Sub(half), middle.Add(half))
	}
	toBounds := gapTo(s.voxels.Bounds)
	if s.voxels.Count() == 0 || toBounds > scalar.Max(within, 0)+tolerance {
		return Hit{}, false
	}
	for beyond := scalar.Max(clearGap, s.voxels.Size); !found; beyond *= 2 {
		margin := scalar.Min(within, toBounds+beyond)
		wanted := margin
		s.eachBlockAround(grownBox(lower, upper, scalar.Max(margin, 0)+tolerance), func(block voxel.Block, cells voxel.Box) {
			if gapTo(cells) > scalar.Max(wanted, 0)+tolerance {
				return
			}
			part := s.Part(block.Box)
			if hit, isNear := part.closestToWhole(other, pose, wanted); isNear && (!found || hit.Separation < wanted) {
				s.nameCell(&hit, cells)
				best, found = hit, true
				wanted = hit.Separation
			}
		})
		if margin == within || beyond > far {
			break
		}
	}
	return best, found
}

// againstCells casts the shape at a grid, a stretch of its way at a time, and ends after the first stretch that has a hit.
func (c *cast) againstCells(s, moving *Shape) (best Hit, found bool) {
	lower, upper := moving.boxAround(&c.start)
	margin := c.target - moving.Radius + 2*tolerance
	half := upper.Sub(lower).Scale(0.5)
	way := voxel.Ray{Origin: s.overCellSize(lower.Add(half)), Translation: s.overCellSize(c.translation)}
	enter, leave, _ := way.Within(s.voxels.Bounds, s.overCellSize(half.Add(Vec{X: margin, Y: margin, Z: margin})))
	if enter > leave {
		return Hit{}, false
	}

	limit := float32(1)
	try := func(block voxel.Block) {
		middle, extent := s.placeOf(block.Box)
		if c.skims(lower.Sub(middle), upper.Sub(middle), extent) {
			return
		}
		var buffer coreBuffer
		part := s.Part(block.Box)
		still := part.solid(&buffer)
		fromBlock := *c
		fromBlock.start.origin = c.start.origin.Sub(middle)
		var gap coreGap
		fraction, hits := fromBlock.against(&still, limit, &gap)
		if !hits || found && fraction == limit && gap.distance-moving.Radius >= best.Separation || !c.uncover(&gap, block.Covered) {
			return
		}
		best = part.hitAt(&gap, moving)
		best.Fraction = fraction
		s.nameCell(&best, block.Box)
		limit = fraction
		found = true
	}

	const stretchCells = voxel.Side / 2
	_, longest := greatestComponent(absolute(c.translation))
	_, widest := greatestComponent(half)
	stretch := scalar.Max(float32(stretchCells*s.voxels.Size), widest)
	stretches := 1 + int(float64(float64(longest)*(leave-enter))/float64(stretch))
	shift := func(i int) (fraction float64, by Vec) {
		fraction = enter + float64((leave-enter)*float64(i))/float64(stretches)
		return fraction, narrow(widen(c.translation).Scale(fraction))
	}
	for i := range stretches {
		start, from := shift(i)
		if float32(start) > limit {
			break
		}
		_, to := shift(i + 1)
		s.voxels.EachBlock(s.cellsIn(sweptBox(lower.Add(from), upper.Add(from), to.Sub(from), margin)), try)
	}
	return best, found
}

// skims reports whether the shape, which starts between two corners, stays out of a box about the origin by passing along one
// of its sides. One that skims a floor, nearer than the target, must not hit the edge of each next block.
func (c *cast) skims(lower, upper, half Vec) bool {
	above, below := components(lower.Sub(half)), components(upper.Add(half).Neg())
	for axis, way := range components(c.translation) {
		if way >= -c.minClosing && above[axis]+scalar.Min(way, 0) > -tolerance || way <= c.minClosing && below[axis]-scalar.Max(way, 0) > -tolerance {
			return true
		}
	}
	return false
}

// uncover takes from the normal of a hit on a block what it has from covered sides. It reports whether the shape still
// closes on what is left.
func (c *cast) uncover(gap *coreGap, covered uint8) (closes bool) {
	normal := components(gap.normal)
	changed := false
	for axis, along := range normal {
		if along != 0 && covered&voxel.Facing(axis, along > 0) != 0 {
			normal[axis] = 0
			changed = true
		}
	}
	if !changed {
		return true
	}
	open := vecOf(&normal)
	gap.normal = open.Unit()
	return open.Len() > sliverAlignment && -gap.normal.Dot(c.translation) > c.minClosing
}
