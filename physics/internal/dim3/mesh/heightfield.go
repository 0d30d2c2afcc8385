package mesh

import (
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// The limits of a height field's size.
const (
	MaxSamples  = 4097 // along each side
	MinCellSize = 0.001
)

// HeightFieldDef describes a height field. Samples and cells are listed row by row.
type HeightFieldDef struct {
	Heights       []float32
	Columns       int // the samples in a row
	CellSize      float32
	Materials     []Material
	CellMaterials []uint8 // one for each cell, or none if all are 0
	Holes         []bool  // one for each cell, or none
}

// heightField is the part of a surface that only a height field has. Cell i has triangles 2i and 2i + 1, whose
// vertices run as below, seen from above. A vertex's id is the index of its sample.
//
//	0───2      1    → x
//	│ ╱      ╱ │
//	1      2───0    ↓ z
type heightField struct {
	columns, rows int // of samples
	cellSize      float32

	// These are parts of the canonical bytes.
	heights   []byte
	materials []uint8 // by cell, or empty
	holes     []byte  // a bit for each cell, or empty

	levels []level // the finest first; the last has one block
}

// NewHeightField returns a height field.
func NewHeightField(def HeightFieldDef) (*Surface, error) {
	if err := def.check(); err != nil {
		return nil, err
	}
	return openHeightField(encodeHeightField(&def)), nil
}

func (d *HeightFieldDef) check() error {
	if d.Columns < 2 || len(d.Heights)/d.Columns < 2 || len(d.Heights)%d.Columns != 0 {
		return fault.New(fault.ErrInvalid, "%d heights in %d columns are not a whole grid of 2 × 2 or more", len(d.Heights), d.Columns)
	}
	rows := len(d.Heights) / d.Columns
	cells := (d.Columns - 1) * (rows - 1)
	if len(d.Holes) != 0 && len(d.Holes) != cells {
		return fault.New(fault.ErrInvalid, "there are %d cells, and the list of holes has %d", cells, len(d.Holes))
	}
	return fault.Worst(
		checkGrid(d.Columns, rows, d.CellSize),
		checkHeights(d.Heights),
		checkMaterials(d.Materials, d.CellMaterials, cells, "cell"),
	)
}

func checkGrid(columns, rows int, cellSize float32) error {
	longest := max(columns, rows)
	switch {
	case !point.IsFinite(cellSize) || cellSize <= 0:
		return fault.New(fault.ErrInvalid, "cell size %v is not a finite number above 0", cellSize)
	case cellSize < MinCellSize:
		return fault.New(fault.ErrLimit, "cell size %v is below the limit of %v", cellSize, MinCellSize)
	case longest > MaxSamples:
		return fault.New(fault.ErrLimit, "%d × %d samples are above the limit of %d a side", columns, rows, MaxSamples)
	case cellSize > limit.LocalLength || float32(float32(longest-1)*cellSize) > limit.LocalLength:
		return fault.New(fault.ErrLimit, "%d cells of size %v reach past the limit of %v", longest-1, cellSize, limit.LocalLength)
	}
	return nil
}

func checkHeights(heights []float32) error {
	var overLimit error
	for i, height := range heights {
		switch {
		case !point.IsFinite(height):
			return fault.New(fault.ErrInvalid, "height %d, %v, is not finite", i, height)
		case overLimit == nil && !point.InRange(height):
			overLimit = fault.New(fault.ErrLimit, "height %d, %v, is past the limit of ±%v", i, height, limit.LocalLength)
		}
	}
	return overLimit
}

// openHeightField derives all the rest of a height field from bytes that are known to be canonical, and keeps them.
func openHeightField(canonical []byte, header fieldHeader) *Surface {
	table, f := header.split(canonical)
	f.buildLevels()
	return &Surface{
		Bounds:    f.blockBox(len(f.levels)-1, 0, 0),
		Materials: decodeMaterials(table),
		field:     f,
		canonical: canonical,
		digest:    asset.DigestOf(canonical),
	}
}

func (f *heightField) cellCount() int { return (f.columns - 1) * (f.rows - 1) }

// cellAt returns the index of the cell that has a sample as its least corner.
func (f *heightField) cellAt(column, row int) int { return row*(f.columns-1) + column }

func (f *heightField) isHole(cell int) bool {
	return len(f.holes) > 0 && f.holes[cell>>3]&(1<<(cell&7)) != 0
}

// hasCell reports whether there is ground at a place, which may be off the grid.
func (f *heightField) hasCell(column, row int) bool {
	return column >= 0 && column < f.columns-1 && row >= 0 && row < f.rows-1 && !f.isHole(f.cellAt(column, row))
}

// coordinate returns the x of a column, or the z of a row.
func (f *heightField) coordinate(i int) float32 { return float32(float32(i) * f.cellSize) }

func (f *heightField) height(column, row int) float32 {
	return point.FloatAt(f.heights, row*f.columns+column)
}

func (f *heightField) sample(column, row int) Vec {
	return Vec{X: f.coordinate(column), Y: f.height(column, row), Z: f.coordinate(row)}
}

// cellCorners returns the vertices of a cell's two triangles.
func (f *heightField) cellCorners(column, row int) [2][3]Vec {
	alongX := f.sample(column+1, row)
	alongZ := f.sample(column, row+1)
	return [2][3]Vec{{f.sample(column, row), alongZ, alongX}, {f.sample(column+1, row+1), alongX, alongZ}}
}

// triangleAt returns a triangle that is in no hole.
func (f *heightField) triangleAt(index int32) Triangle {
	cell := int(index / 2)
	column := cell % (f.columns - 1)
	row := cell / (f.columns - 1)
	corners := f.cellCorners(column, row)
	return f.triangle(column, row, int(index%2), &corners)
}

// triangle returns half 0 or 1 of a cell, given the cell's corners.
func (f *heightField) triangle(column, row, half int, corners *[2][3]Vec) Triangle {
	// The second half is the first turned about, so one rule serves both: from the square corner, step
	// along z, and then along x.
	step := 1 - 2*half
	c := column + half
	r := row + half
	v := &corners[half]
	normal := point.Normal(v[0], v[1], v[2])
	ridgeWith := func(edge int, tip Vec) bool {
		from := v[edge]
		to := v[(edge+1)%3]
		return isRidge(from.To(to), normal, point.Normal(to, from, tip))
	}
	var active uint8
	if !f.hasCell(column-step, row) || ridgeWith(0, f.sample(c-step, r+step)) {
		active |= 1 << 0
	}
	if ridgeWith(1, corners[1-half][0]) {
		active |= 1 << 1
	}
	if !f.hasCell(column, row-step) || ridgeWith(2, f.sample(c+step, r-step)) {
		active |= 1 << 2
	}
	cell := f.cellAt(column, row)
	id := r*f.columns + c
	return Triangle{
		Index:       int32(2*cell + half),
		Vertices:    *v,
		Normal:      normal.Unit().Narrow(),
		VertexIDs:   [3]uint32{uint32(id), uint32(id + step*f.columns), uint32(id + step)},
		ActiveEdges: active,
		Material:    materialOf(f.materials, cell),
	}
}
