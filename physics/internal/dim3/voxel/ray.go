package voxel

import "math"

// Ray is the points from Origin to Origin + Translation in a grid's frame, with a cell's side as the unit.
type Ray struct{ Origin, Translation [3]float64 }

// RayHit is where a ray enters a solid cell.
type RayHit struct {
	Cell     Cell
	Fraction float64
	Axis     int // across which it enters
}

// Within returns the fractions between which the ray is in a box whose sides have been moved out by a margin each.
// The first is the greater if it never is. Axis is that across which it enters, or −1 if it starts inside.
func (r *Ray) Within(box Box, margin [3]float64) (enter, leave float64, axis int) {
	leave = 1
	axis = -1
	for i, way := range r.Translation {
		low, high := float64(box.Min[i])-margin[i]-r.Origin[i], float64(box.End[i])+margin[i]-r.Origin[i]
		if way == 0 {
			if low > 0 || high < 0 {
				return 1, 0, -1
			}
			continue
		}
		if way < 0 {
			low, high = high, low
		}
		if at := low / way; at > enter {
			enter, axis = at, i
		}
		leave = min(leave, high/way)
	}
	return enter, leave, axis
}

func (r *Ray) cellAt(fraction float64) (cell Cell) {
	for axis := range cell {
		cell[axis] = Floor(r.Origin[axis] + float64(fraction*r.Translation[axis]))
	}
	return cell
}

// RayCast returns where a ray first passes from an empty cell into a solid one. It steps from cell to cell, across one side
// at a time, so it cannot slip between two. The method is that of Amanatides and Woo, "A Fast Voxel Traversal Algorithm
// for Ray Tracing", 1987. A missing chunk is crossed in one step.
func (c *Cells) RayCast(r *Ray) (hit RayHit, found bool) {
	enter, leave, axis := r.Within(c.Bounds, [3]float64{})
	if c.Bounds.Empty() || enter > leave {
		return hit, false
	}
	hit = RayHit{Cell: c.Bounds.Nearest(r.cellAt(enter)), Fraction: enter, Axis: axis}
	outside := axis >= 0
	corner := hit.Cell.corner()
	chunk := c.chunkOf(corner)
	for hit.Fraction <= 1 && c.Bounds.Has(hit.Cell) {
		if hit.Cell.corner() != corner {
			corner = hit.Cell.corner()
			chunk = c.chunkOf(corner)
		}
		if chunk == nil {
			outside = true
			r.leave(chunkAt(corner), &hit)
			continue
		}
		word, bit := placeOf(hit.Cell)
		solid := chunk.Solid[word]>>bit&1 != 0
		if solid && outside {
			return hit, true
		}
		outside = !solid
		r.leave(hit.Cell.Box(), &hit)
	}
	return RayHit{}, false
}

// leave moves a place on the ray, which is in a box, to the first cell beyond that.
func (r *Ray) leave(box Box, at *RayHit) {
	// ahead is the part of the box that the ray can still come to, so rounding never takes it back.
	ahead := at.Cell.Box()
	first := math.MaxFloat64
	var beyond int32
	for axis, way := range r.Translation {
		var side, next int32
		switch {
		case way > 0:
			ahead.End[axis] = box.End[axis]
			side, next = box.End[axis], box.End[axis]
		case way < 0:
			ahead.Min[axis] = box.Min[axis]
			side, next = box.Min[axis], box.Min[axis]-1
		default:
			continue
		}
		if fraction := (float64(side) - r.Origin[axis]) / way; fraction < first {
			first, beyond = fraction, next
			at.Axis = axis
		}
	}
	at.Fraction = max(at.Fraction, first)
	if first <= 1 {
		at.Cell = ahead.Nearest(r.cellAt(first))
		at.Cell[at.Axis] = beyond
	}
}
