package collide

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// A grid of voxels answers each question by covering the cells that matter with blocks, and asking it of those as
// boxes. The files voxels_*.go do that for contacts, queries and sweeps. A grid's own frame has the least corner of cell
// 0, 0, 0 as its origin.
//
// Nothing that is asked of a block may lead back to these files. The compiler would put the blocks on the heap.

// SetVoxels is [Shape.Set] for a grid. It must be called again when the bounds of the cells change.
func (s *Shape) SetVoxels(g *state.Geometry, cells *voxel.Cells, center Vec) {
	s.Set(g, nil, center)
	s.voxels = cells
	middle, half := s.placeOf(cells.Bounds)
	s.extent = half
	s.spread = half.Len()
	s.Centroid = s.toBody(middle)
	s.MaxExtent = s.Centroid.Len() + s.spread
	s.Inradius = float32(0.5 * cells.Size)
}

// Voxels returns the cells of a grid, or nil for any other shape.
func (s *Shape) Voxels() *voxel.Cells { return s.voxels }

// placeOf returns where a box of a grid's cells is in its own frame.
func (s *Shape) placeOf(box voxel.Box) (middle, half Vec) {
	scaled := func(c voxel.Cell) Vec {
		return Vec{X: float32(c[0]), Y: float32(c[1]), Z: float32(c[2])}.Scale(float32(0.5 * s.voxels.Size))
	}
	return scaled(box.Min.Add(box.End)), scaled(box.Size())
}

// MiddleOf returns the middle of a box of a grid's cells, in the frame of the center of mass.
func (s *Shape) MiddleOf(box voxel.Box) Vec {
	middle, _ := s.placeOf(box)
	return s.toBody(middle)
}

// Part returns a box of a grid's cells as a shape on the same body.
func (s *Shape) Part(box voxel.Box) Shape {
	middle, half := s.placeOf(box)
	origin := s.toBody(middle)
	spread := half.Len()
	return Shape{
		Kind: state.Box, rotated: s.rotated, rotation: s.rotation, origin: origin, extent: half,
		Centroid: origin, spread: spread, MaxExtent: origin.Len() + spread, Inradius: scalar.Min(half.X, scalar.Min(half.Y, half.Z)),
	}
}

// InCells takes a point from the frame of the center of mass to a grid's own, with a cell's side as the unit.
func (s *Shape) InCells(p Vec) [3]float64 { return s.overCellSize(s.toOwn(p)) }

func (s *Shape) overCellSize(v Vec) [3]float64 {
	size := float64(s.voxels.Size)
	return [3]float64{float64(v.X) / size, float64(v.Y) / size, float64(v.Z) / size}
}

// cellAt returns the cell that holds a point of a grid's own frame.
func (s *Shape) cellAt(p Vec) voxel.Cell {
	at := s.overCellSize(p)
	return voxel.Cell{voxel.Floor(at[0]), voxel.Floor(at[1]), voxel.Floor(at[2])}
}

// cellsIn returns the cells that a box of a grid's own frame reaches into.
func (s *Shape) cellsIn(box mesh.Box) voxel.Box {
	return voxel.Box{Min: s.cellAt(Vec(box.Min)), End: s.cellAt(Vec(box.Max)).Add(voxel.Cell{1, 1, 1})}
}

// eachBlockAround covers the solid cells in a box of a grid's own frame with blocks, for a shape that is within the box.
//
// A side of a block that the box has cut off is no way out for that shape, so it is moved far off. A shape that is buried
// is left the way up. Cells is the block without that.
func (s *Shape) eachBlockAround(box mesh.Box, visit func(block voxel.Block, cells voxel.Box)) {
	region := s.cellsIn(box).Intersect(s.voxels.Bounds)
	s.voxels.EachBlock(region, func(block voxel.Block) {
		cells := block.Box
		if block.Covered == voxel.AllCovered && block.End[1] == region.End[1] {
			block.Covered &^= voxel.Facing(1, true)
		}
		for axis := range 3 {
			if side := voxel.Facing(axis, false); block.Covered&side != 0 && block.Min[axis] == region.Min[axis] {
				block.Min[axis] -= region.Longest()
			}
			if side := voxel.Facing(axis, true); block.Covered&side != 0 && block.End[axis] == region.End[axis] {
				block.End[axis] += region.Longest()
			}
		}
		visit(block, cells)
	})
}

// leansOnCover reports whether a normal out of a block, in its grid's own frame, comes from a side that is covered.
// The block beyond that side then has the true contact.
func leansOnCover(covered uint8, normal Vec) bool {
	for axis, along := range components(normal) {
		if geom.Abs(along) > sliverAlignment && covered&voxel.Facing(axis, along > 0) != 0 {
			return true
		}
	}
	return false
}

// mayBeIn reports whether any of the shape may be in a box of its own frame.
func (s *Shape) mayBeIn(box mesh.Box) (may bool) {
	lower, upper := Vec(box.Min), Vec(box.Max)
	switch {
	case s.voxels != nil:
		return s.voxels.Any(s.cellsIn(box))
	case s.surface != nil:
		s.surface.Query(box, func(mesh.Triangle) bool {
			may = true
			return false
		})
		return may
	case s.Kind == state.Plane:
		return s.extent.Dot(lower.Add(upper)) <= absolute(s.extent).Dot(upper.Sub(lower))
	}
	ownLower, ownUpper := s.boxAround(&frame{x: unitAxes[0], y: unitAxes[1], z: unitAxes[2]})
	return boxGap(lower, upper, ownLower, ownUpper) == 0
}

// boxNear returns a box of the shape's own frame that holds all within a margin of another, at a pose in its frame.
func (s *Shape) boxNear(other *Shape, pose Transform, margin float32) mesh.Box {
	var f frame
	f.setRelative(s, other, pose)
	lower, upper := other.boxAround(&f)
	return grownBox(lower, upper, margin)
}

// HasCellsNear is [Shape.HasTrianglesNear] for a grid.
func (s *Shape) HasCellsNear(pose Transform, half Vec) bool {
	return s.mayBeIn(s.boxNear(&Shape{Kind: state.Box, extent: half}, pose, 0))
}

// eachBlockNear covers with blocks the solid cells of a grid, at a pose in another shape's frame, that may be within a
// margin of that shape.
func (s *Shape) eachBlockNear(other *Shape, pose Transform, margin float32, visit func(voxel.Block)) {
	// A triangle lets go of a block whose middle is behind it, so blocks are not cut down to a surface's box.
	region := voxel.Everywhere
	if other.Kind.HasVolume() {
		region = s.cellsIn(s.boxNear(other, pose.Inverse(), margin))
	}
	s.voxels.EachWindow(region, func(window voxel.Box) {
		if around := s.Part(window); other.mayBeIn(other.boxNear(&around, pose, margin)) {
			s.voxels.EachBlockOf(window, visit)
		}
	})
}

// projectedAreaOfCells estimates the area of a grid's shadow along a unit direction of its own frame. It is exact
// for a full box.
func (s *Shape) projectedAreaOfCells(direction Vec) float32 {
	if s.voxels.Count() == 0 {
		return 0
	}
	half := s.extent
	quarterFaces := Vec{X: half.Y * half.Z, Y: half.Z * half.X, Z: half.X * half.Y}
	filled := float32(float64(s.voxels.Count()) / float64(s.voxels.Bounds.Count()))
	return float32(float32(4*quarterFaces.Dot(absolute(direction))) * geom.Sqrt(filled))
}

// MassOfCells is [MassOf] for a grid.
func MassOfCells(g *state.Geometry, cells *voxel.Cells, density float32) MassData {
	volume, center, inertia := cells.MassData()
	m := MassData{Mass: volume, Center: geom3d.Pos{X: center[0], Y: center[1], Z: center[2]}, Inertia: inertia}
	return m.placed(g).withDensity(density)
}

// submergedCells is [Shape.Submerged] for a grid. It goes through the cells only if the water cuts the box around them.
func (s *Shape) submergedCells(rotation geom3d.Quat, lower, upper Vec) (sum Displacement) {
	around, water := s.AABB(geom3d.Pos{}, rotation), geom3d.Bounds{Min: lower.Pos(), Max: upper.Pos()}
	switch {
	case water.Contains(around):
		volume, center, _ := s.voxels.MassData()
		centroid := rotation.Apply(s.toBody(narrow(vec64{X: center[0], Y: center[1], Z: center[2]})))
		sum = Displacement{volume, widen(centroid).Scale(volume)}
	case water.Overlaps(around):
		s.voxels.EachPart(func(box voxel.Box) {
			part := s.Part(box)
			sum = sum.Add(part.submergedConvex(rotation, lower, upper))
		})
	}
	return sum
}
