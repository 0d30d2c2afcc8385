package tilemap

import (
	"math"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// Center returns the middle of a cell in the world. The cell may be outside the grid.
func (m Map) Center(column, row int) geom.Pos {
	return m.Position(float32(column)+0.5, float32(row)+0.5)
}

// Position returns a point of the grid in the world. Whole numbers give a cell's top left
// corner, so an editor's pixels, divided by the size of its tiles, can be passed as they are.
func (m Map) Position(column, row float32) geom.Pos {
	if m.w == nil {
		return geom.Pos{}
	}
	return m.w.Body(m.body).Pose().ToWorld(m.Offset(column, row))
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

// Offset returns the way across some columns and down some rows, in meters, in the frame of the
// map's body. Use it for the corners of an editor's polygon.
func (m Map) Offset(columns, rows float32) geom.Vec {
	if m.w == nil {
		return geom.Vec{}
	}
	return geom.Vec{X: columns, Y: -m.w.Up().Y * rows}.Scale(m.def.CellSize)
}

// inCells is the inverse of Offset.
func (m Map) inCells(v geom.Vec) (column, row float64) {
	return float64(v.X) / float64(m.def.CellSize), float64(-m.w.Up().Y*v.Y) / float64(m.def.CellSize)
}

// polygonOf returns the shape of a box. Neighbors get their common corner from the same numbers,
// so they abut exactly.
func (m Map) polygonOf(b box) geom.Polygon {
	corners := forms[m.Kind(b.cell).Form].corners
	polygon := geom.Polygon{Count: len(corners)}
	for i, c := range corners {
		c = b.stretch(c)
		polygon.Vertices[i] = m.Offset(float32(c.x)/quarters, float32(c.y)/quarters)
	}
	if m.w.Up().Y < 0 {
		slices.Reverse(polygon.Vertices[:polygon.Count])
	}
	return polygon
}

// boxOf is the inverse of polygonOf.
func (m Map) boxOf(id physics.ShapeID) box {
	shape := m.w.Shape(id)
	core := shape.Geometry()
	inQuarters := func(cells float64) int { return int(math.Round(float64(quarters * min(max(cells, 0), MaxSide)))) }
	var buffer [geom.MaxVertices]corner
	corners := buffer[:core.Count]
	b := box{left: MaxSide, top: MaxSide}
	for i := range corners {
		x, y := m.inCells(core.Points[i])
		c := corner{inQuarters(x), inQuarters(y)}
		corners[i] = c
		b.left = min(b.left, c.x/quarters)
		b.top = min(b.top, c.y/quarters)
		b.right = max(b.right, (c.x+quarters-1)/quarters)
		b.bottom = max(b.bottom, (c.y+quarters-1)/quarters)
	}
	if m.w.Up().Y < 0 {
		slices.Reverse(corners)
	}
	b.cell = m.cellOf(b.formOf(corners), shape)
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
