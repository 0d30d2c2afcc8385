package geom3d

import (
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/posed"
)

const (
	// MaxHeightFieldSamples is the most samples that a [HeightField] has along a side.
	MaxHeightFieldSamples = 4097
	// MinHeightFieldCellSize is the least distance, in meters, between the samples of a [HeightField].
	MinHeightFieldCellSize = 0.001
)

// HeightField is ground whose height is sampled on a square grid, and which is solid from above only. It can be
// only on a static or a kinematic body. [NewHeightField] makes one, and the zero value is empty.
//
// Cells lie between the samples, so there is one fewer each way. Both are numbered row by row. Cell i has
// triangle 2i at its least x and z, and triangle 2i + 1 at its greatest.
//
// Its data never changes and its copies share it. Its vertices are in its own frame, which [HeightField.Offset]
// and [HeightField.Rotation] place in the body's.
type HeightField posed.Shape[mesh.Surface]

// HeightFieldDef describes a height field with materials or holes.
type HeightFieldDef struct {
	Heights  []float32 // row by row
	Columns  int       // the samples in a row
	CellSize float32
	// Materials is what the cells are made of. Without any, they are made of what their shape is.
	Materials []Material
	// CellMaterials has each cell's number in Materials; default 0. If there are no Materials, the numbers
	// are only labels, which hits report.
	CellMaterials []uint8
	// Holes is true for each cell that has no ground; default none.
	Holes []bool
}

// NewHeightField returns a height field whose heights are given row by row. Sample c of row r is at
// x = c·cellSize and z = r·cellSize. It copies its input.
//
// The error is a physics.ErrInvalid if a number is not finite, the cell size is not above 0, or the heights are not
// a whole grid of 2 × 2 or more. It is a physics.ErrLimit for more than [MaxHeightFieldSamples] a side,
// cells smaller than [MinHeightFieldCellSize], or a coordinate past physics.MaxLocalLength.
func NewHeightField(heights []float32, columns int, cellSize float32) (HeightField, error) {
	return newHeightField("NewHeightField", HeightFieldDef{Heights: heights, Columns: columns, CellSize: cellSize})
}

// NewHeightFieldFrom is [NewHeightField] with materials and holes.
func NewHeightFieldFrom(def HeightFieldDef) (HeightField, error) {
	return newHeightField("NewHeightFieldFrom", def)
}

func newHeightField(constructor string, def HeightFieldDef) (HeightField, error) {
	shape, err := construct(constructor, func() (*mesh.Surface, error) {
		return mesh.NewHeightField(mesh.HeightFieldDef{
			Heights:       def.Heights,
			Columns:       def.Columns,
			CellSize:      def.CellSize,
			Materials:     materialsOf(def.Materials),
			CellMaterials: def.CellMaterials,
			Holes:         def.Holes,
		})
	})
	return HeightField(shape), err
}

func (f HeightField) shape() posed.Shape[mesh.Surface] { return posed.Shape[mesh.Surface](f) }
func (f HeightField) surface() surface                 { return surface{f.shape().Data()} }

// At returns the height field turned about the origin, and then moved. The two share their data.
func (f HeightField) At(offset Vec, rotation Quat) HeightField {
	return HeightField(moved(f.shape(), offset, rotation))
}

// Offset returns where the height field's own origin is in its body's frame.
func (f HeightField) Offset() Vec { return offsetOf(f.shape()) }

// Rotation returns how the height field is turned in its body's frame.
func (f HeightField) Rotation() Quat { return rotationOf(f.shape()) }

// Digest identifies the height field's data.
func (f HeightField) Digest() Digest { return f.surface().digest() }

// Bounds returns the box around the height field, in its own frame.
func (f HeightField) Bounds() Bounds { return f.surface().bounds() }

// MaterialCount returns how many materials the height field was given.
func (f HeightField) MaterialCount() int { return f.surface().materialCount() }

// Material returns material i, or zero if there is none.
func (f HeightField) Material(i int) Material { return f.surface().material(i) }

// Grid returns how many samples there are along x and along z, and how far apart they are.
func (f HeightField) Grid() (columns, rows int, cellSize float32) { return f.surface().grid() }

// Height returns the height of a sample, or zero if there is none.
func (f HeightField) Height(column, row int) float32 {
	columns, rows, _ := f.Grid()
	if column < 0 || column >= columns || row < 0 || row >= rows {
		return 0
	}
	return f.Vertex(row*columns + column).Y
}

// VertexCount returns how many samples there are.
func (f HeightField) VertexCount() int { return f.surface().vertexCount() }

// Vertex returns the place of sample i, or zero if there is none.
func (f HeightField) Vertex(i int) Vec { return f.surface().vertex(i) }

// TriangleCount returns twice the number of cells, holes included.
func (f HeightField) TriangleCount() int { return f.surface().triangleCount() }

// Triangle returns triangle i, or false if it is in a hole or there is none.
func (f HeightField) Triangle(i int) (Triangle, bool) { return f.surface().triangle(i) }
