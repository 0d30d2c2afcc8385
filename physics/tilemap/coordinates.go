package tilemap

import (
	"math"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// ledgeDepth is the part of its cell that a ledge fills.
const ledgeDepth = 0.25

// Center returns the middle of a cell in the world. The cell may be outside the grid.
func (m Map) Center(column, row int) geom.Pos {
	if m.w == nil {
		return geom.Pos{}
	}
	return m.w.Body(m.body).Pose().ToWorld(m.local(float32(column)+0.5, float32(row)+0.5))
}

// Locate returns the cell that a place is in, or false if it is outside the grid.
func (m Map) Locate(p geom.Pos) (column, row int, ok bool) {
	if m.checkBody() != nil {
		return 0, 0, false
	}
	x, y := m.inCells(m.w.Body(m.body).Pose().ToLocal(p))
	ok = x >= 0 && x < float64(m.def.Columns) && y >= 0 && y < float64(m.def.Rows)
	if !ok {
		return 0, 0, false
	}
	return int(x), int(y), true
}

// local returns a point of the grid in the body's frame. Neighbors get their common
// corner from the same numbers, so they abut exactly.
func (m Map) local(column, row float32) geom.Vec {
	return geom.Vec{X: column, Y: -m.w.Up().Y * row}.Scale(m.def.CellSize)
}

// inCells is the inverse of local.
func (m Map) inCells(v geom.Vec) (column, row float64) {
	return float64(v.X) / float64(m.def.CellSize), float64(-m.w.Up().Y*v.Y) / float64(m.def.CellSize)
}

func (m Map) polygonOf(b box) geom.Polygon {
	bottom := float32(b.bottom)
	if b.cell == OneWay {
		bottom = float32(b.top) + ledgeDepth
	}
	p, q := m.local(float32(b.left), float32(b.top)), m.local(float32(b.right), bottom)
	lo, hi := min(p.Y, q.Y), max(p.Y, q.Y)
	return geom.Polygon{
		Count:    4,
		Vertices: [geom.MaxVertices]geom.Vec{{X: p.X, Y: lo}, {X: q.X, Y: lo}, {X: q.X, Y: hi}, {X: p.X, Y: hi}},
	}
}

// boxOf is the inverse of polygonOf.
func (m Map) boxOf(id physics.ShapeID) box {
	shape := m.w.Shape(id)
	core := shape.Geometry()
	left, y0 := m.inCells(core.Points[0])
	right, y1 := m.inCells(core.Points[2])
	line := func(x float64) int { return int(math.Round(min(max(x, 0), MaxSide))) }
	b := box{line(left), line(min(y0, y1)), line(right), line(max(y0, y1)), Solid}
	if shape.OneWay() {
		b.bottom = b.top + 1
		b.cell = OneWay
	}
	return b
}

// shapesNear returns, in the order of their slots, the map's shapes that meet a box, and
// perhaps others of the map's. It fills buffer if that has room.
func (m Map) shapesNear(b box, buffer []physics.ShapeID) []physics.ShapeID {
	body := m.w.Body(m.body)
	// Queries do not find the shapes of a disabled body.
	if !body.Enabled() {
		return slices.Collect(body.Shapes())
	}
	pose := body.Pose()
	corners := m.polygonOf(b).Vertices
	first := pose.ToWorld(corners[0])
	bounds := geom.Bounds{Min: first, Max: first}
	for _, corner := range corners[1:4] {
		at := pose.ToWorld(corner)
		bounds = bounds.Union(geom.Bounds{Min: at, Max: at})
	}
	return slices.DeleteFunc(m.w.OverlapBounds(bounds, physics.Filter{}, buffer),
		func(id physics.ShapeID) bool { return m.w.Shape(id).Body() != m.body })
}
