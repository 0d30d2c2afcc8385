package sim

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// fragmenter is what the making of fragments needs for as long as one call or step runs.
type fragmenter struct {
	splitter *voxel.Splitter
	struck   bitset.Set // the shapes near one carving
	// shortage is the first capacity that had no room for a fragment, or has no name.
	shortage fault.Capacity
}

// followCells ends each change of some of a grid's cells.
func (s *Sim) followCells(cells *voxel.Cells, edited voxel.Box) {
	if edited.Empty() {
		return
	}
	shape := cells.Row().Shape
	body := s.Shapes.At(shape).Body
	if s.Bodies.At(body).Type == state.Dynamic {
		s.islands.Wake(body)
	}
	s.SoftStage.WakeNearCells(shape, edited)
	s.voxels.Follow(shape, edited)
	s.updateMass(body)
}

// removeIfSpent removes a fragment that has lost its last cell, and its body unless the game has given that other shapes.
func (s *Sim) removeIfSpent(cells *voxel.Cells) {
	if cells.Count() > 0 || !cells.Row().IsFragment() {
		return
	}
	body := s.Shapes.At(cells.Row().Shape).Body
	s.removeShape(cells.Row().Shape)
	for range s.shapeCache.Of(body) {
		s.updateMass(body)
		return
	}
	s.removeBody(body)
}

// splitGrids makes fragments of what edits have cut loose. A piece for which there is no room stays as it is, and is
// tried again the next time.
func (s *Sim) splitGrids() {
	s.fragmenter.shortage = fault.Capacity{}
	splitter := s.fragmenter.splitter
	splitter.EachUnchecked(func(cells *voxel.Cells) {
		take := func() bool { return s.makeFragment(cells, true) }
		switch shape := s.Shapes.At(cells.Row().Shape); {
		case shape.Sensor || cells.Row().NoFragments:
			splitter.Excuse(cells)
		case s.Bodies.At(shape.Body).Type == state.Dynamic:
			splitter.SplitAllButLargest(cells, take)
		default:
			splitter.SplitUnsupported(cells, take)
		}
		s.removeIfSpent(cells)
	})
}

// breakOffLumps makes fragments of the lumps in a ball, as far as there is room. A lump that moves freely already stays as it is.
func (s *Sim) breakOffLumps(cells *voxel.Cells, ball *voxel.Ball, side int32, spared uint16) {
	splitter := s.fragmenter.splitter
	isFree := s.Bodies.At(s.Shapes.At(cells.Row().Shape).Body).Type == state.Dynamic
	splitter.SplitLumps(cells, ball, side, spared, func() bool {
		if isFree && splitter.IsAllOf(cells) {
			return false
		}
		return s.makeFragment(cells, false)
	})
}

// makeFragment moves the splitter's piece to a dynamic body of its own, and reports whether there was room. The body has
// the settings and the motion of the source's, and its origin in the middle of the piece.
func (s *Sim) makeFragment(from *voxel.Cells, joined bool) (made bool) {
	splitter := s.fragmenter.splitter
	fits := hasRoom(s, s.Bodies.Rows, &s.FreeBodies.Row, 1, "Capacity.Bodies") &&
		hasRoom(s, s.Shapes.Rows, &s.FreeShapes.Row, 1, "Capacity.Shapes") &&
		hasRoom(s, s.Grids.Rows, &s.FreeGrids.Row, 1, "Capacity.Chunks") &&
		hasRoom(s, s.Chunks.Rows, &s.FreeChunks.Row, splitter.ChunksToMove(), "Capacity.Chunks")
	if !fits {
		return false
	}
	source := from.Row().Shape
	shape := *s.Shapes.At(source)
	parent := s.Bodies.At(shape.Body)
	bounds := splitter.Bounds()
	twice := bounds.Min.Add(bounds.End)
	middle := shape.Rotation.Apply(geom3d.Vec{X: float32(twice[0]), Y: float32(twice[1]), Z: float32(twice[2])}.Scale(float32(0.5 * from.Size)))
	origin := shape.Offset.Add(middle)

	body := state.Body{
		Position:     parent.Position.Add(parent.Rotation.Apply(origin)),
		Rotation:     parent.Rotation,
		Velocity:     state.Saturate(parent.Velocity.Add(parent.Spin.Cross(parent.Rotation.Apply(origin.Sub(parent.Center)))), limit.Speed),
		Spin:         parent.Spin,
		Mass:         1, // until its cells have been weighed
		BodySettings: parent.BodySettings,
	}
	body.Type = state.Dynamic
	body.ConstrainMotion()
	shape.Body = s.bodyCache.Add(body)
	shape.Offset = middle.Neg()

	to := s.shapeCache.Voxels().Add(voxel.Grid{
		Shape: pool.Next(s.Shapes.Rows, &s.FreeShapes.Row).Index, Settings: from.Row().Settings,
		Source: pool.IDAt(s.Shapes.Rows, source), Unreported: true,
	})
	splitter.MoveTo(from, to, joined)
	s.followCells(from, bounds)
	s.addShape(shape)
	s.SetOwner(to.Row().Shape, s.OwnerOf(source))
	s.updateMass(shape.Body)
	return true
}

// hasRoom reports whether a table has so many more slots, and notes the shortage if not. It allocates nothing.
func hasRoom[T pool.Record](s *Sim, rows []T, free *pool.FreeList, more int, capacity string) bool {
	need := pool.Count(rows, free) + more
	if shortage := &s.fragmenter.shortage; need > cap(rows) && shortage.Name == "" {
		*shortage = fault.Capacity{Name: capacity, Have: cap(rows), Need: need}
	}
	return need <= cap(rows)
}

// overflow returns an ErrCapacity if the last split left a piece in place.
func (f *fragmenter) overflow() error {
	if f.shortage.Name == "" {
		return nil
	}
	return new(f.shortage)
}
