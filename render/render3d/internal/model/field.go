package model

import (
	"math"
	"slices"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// patchCells is the cells along a side of a height field's patch.
const patchCells = 16

// field is a height field. Its samples are read as they are needed, and never copied.
type field struct {
	shape         geom3d.HeightField
	columns, rows int // of samples
	cellSize      float32
	holes         []uint64 // a bit for each cell, or nil if there are none
	materials     []uint8  // by cell, or nil if all are 0
}

func readField(shape geom3d.HeightField) *field {
	f := &field{shape: shape}
	f.columns, f.rows, f.cellSize = shape.Grid()
	cells := shape.TriangleCount() / 2
	for cell := range cells {
		if t, solid := shape.Triangle(2 * cell); solid {
			f.setMaterial(cell, uint8(t.Material))
			continue
		}
		if f.holes == nil {
			f.holes = make([]uint64, cells/64+1)
		}
		f.holes[cell/64] |= 1 << (cell % 64)
	}
	return f
}

func (f *field) setMaterial(cell int, material uint8) {
	if material == 0 {
		return
	}
	if f.materials == nil {
		f.materials = make([]uint8, (f.columns-1)*(f.rows-1))
	}
	f.materials[cell] = material
}

// isHole reports whether the cell that begins at a sample is left out.
func (f *field) isHole(column, row int) bool {
	cell := uint(row*(f.columns-1) + column)
	return f.holes != nil && f.holes[cell/64]>>(cell%64)&1 != 0
}

// cellRange is the cells of one patch. Each is stride of the field's cells wide, but for those that
// the field's far sides cut short.
type cellRange struct {
	column, row, stride int
	holes               bool // some of the field's cells in it are holes
}

// Scratch is room for one patch of a height field.
type Scratch struct {
	samples   samples
	normals   [patchCells + 1][patchCells + 1]Normal
	vertices  [(patchCells+1)*(patchCells+1) + 8*patchCells]geom3d.Vec
	triangles [2*patchCells*patchCells + 8*patchCells]Triangle
}

// samples is the heights at the corners of a patch's cells, and a ring of those around it.
type samples struct {
	across, down  int // cells
	columns, rows [patchCells + 3]int
	heights       [patchCells + 3][patchCells + 3]float32 // by row; the patch begins at index 1
}

func (f *field) sample(cells cellRange, s *samples) {
	s.across = min(patchCells, (f.columns-2-cells.column)/cells.stride+1)
	s.down = min(patchCells, (f.rows-2-cells.row)/cells.stride+1)
	for i := range s.columns {
		s.columns[i] = min(max(cells.column+(i-1)*cells.stride, 0), f.columns-1)
		s.rows[i] = min(max(cells.row+(i-1)*cells.stride, 0), f.rows-1)
	}
	for j, row := range s.rows[:s.down+3] {
		for i, column := range s.columns[:s.across+3] {
			s.heights[j][i] = f.shape.Vertex(row*f.columns + column).Y
		}
	}
}

// NewField returns the surface of a height field, or nil if that is empty.
func NewField(shape geom3d.HeightField) *Surface {
	if shape.TriangleCount() == 0 {
		return nil
	}
	f := readField(shape)
	s := &Surface{field: f, Materials: 1}
	if f.materials != nil {
		s.Materials += int(slices.Max(f.materials))
	}
	stride := 1
	for stride*patchCells < max(f.columns, f.rows)-1 {
		stride *= 2
	}
	s.addFieldNode(cellRange{stride: stride}, new(samples))
	return s
}

func (s *Surface) addFieldNode(cells cellRange, scratch *samples) int32 {
	f := s.field
	n := Node{cells: cells, Spacing: float64(cells.stride) * float64(f.cellSize)}
	if cells.stride == 1 {
		f.measureLeaf(&n, scratch)
		return s.add(&n)
	}
	bounds := emptyBox()
	half := cells.stride / 2
	for quarter := range 4 {
		part := cellRange{column: cells.column + quarter%2*half*patchCells, row: cells.row + quarter/2*half*patchCells, stride: half}
		if part.column >= f.columns-1 || part.row >= f.rows-1 {
			continue
		}
		index := s.addFieldNode(part, scratch)
		child := &s.Nodes[index]
		n.Children = append(n.Children, index)
		n.Error = max(n.Error, child.Error, f.coarseningError(part, scratch))
		n.Steepness = max(n.Steepness, child.Steepness)
		n.cells.holes = n.cells.holes || child.cells.holes
		bounds.addNode(child)
	}
	if n.cells.holes {
		n.Error = max(n.Error, n.Spacing/4) // The outline of a hole moves by a part of a cell.
	}
	n.Center = bounds.center()
	n.HalfSize = bounds.halfSize()
	return s.add(&n)
}

// measureLeaf finds a leaf's box, its steepness, and whether it has holes.
func (f *field) measureLeaf(n *Node, s *samples) {
	f.sample(n.cells, s)
	low, high := s.heights[1][1], s.heights[1][1]
	var riseX, riseZ float32
	for j := 1; j <= s.down+1; j++ {
		for i := 1; i <= s.across+1; i++ {
			height := s.heights[j][i]
			low = min(low, height)
			high = max(high, height)
			riseX = max(riseX, height-s.heights[j][i-1], s.heights[j][i-1]-height)
			riseZ = max(riseZ, height-s.heights[j-1][i], s.heights[j-1][i]-height)
			if i <= s.across && j <= s.down && f.isHole(s.columns[i], s.rows[j]) {
				n.cells.holes = true
			}
		}
	}
	size := float64(f.cellSize)
	bounds := box{
		low:  space.Vec{X: float64(s.columns[1]) * size, Y: float64(low), Z: float64(s.rows[1]) * size},
		high: space.Vec{X: float64(s.columns[s.across+1]) * size, Y: float64(high), Z: float64(s.rows[s.down+1]) * size},
	}
	n.Center = bounds.center()
	n.HalfSize = bounds.halfSize()
	rise := math.Hypot(float64(riseX), float64(riseZ))
	n.Steepness = rise / math.Hypot(rise, size)
}

// coarseningError returns the most that a patch's heights change if every other row and column is left out.
func (f *field) coarseningError(cells cellRange, s *samples) float64 {
	f.sample(cells, s)
	var worst float32
	for j := 1; j <= s.down+1; j++ {
		for i := 1; i <= s.across+1; i++ {
			// A sample that is left out lies midway along a coarse edge or diagonal.
			di, dj := (i-1)%2, (j-1)%2
			change := (s.heights[j+dj][i-di]+s.heights[j-dj][i+di])/2 - s.heights[j][i]
			worst = max(worst, change, -change)
		}
	}
	return float64(worst)
}

// patchBuilder makes one patch. Its i and j count the patch's own columns and rows of samples, from 0.
type patchBuilder struct {
	*Scratch
	Patch
	material uint8 // of the cell at hand
}

func (f *field) patch(cells cellRange, skirt float64, scratch *Scratch) Patch {
	b := patchBuilder{Scratch: scratch, Patch: Patch{scratch.vertices[:0], scratch.triangles[:0]}}
	s := &scratch.samples
	f.sample(cells, s)
	for j := range s.down + 1 {
		for i := range s.across + 1 {
			b.addSample(i, j, f.cellSize)
		}
	}
	for j := range s.down {
		for i := range s.across {
			middleColumn := (s.columns[i+1] + s.columns[i+2]) / 2
			middleRow := (s.rows[j+1] + s.rows[j+2]) / 2
			if f.materials != nil {
				b.material = f.materials[middleRow*(f.columns-1)+middleColumn]
			}
			if !cells.holes || !f.isHole(middleColumn, middleRow) {
				b.addCell(i, j, f.rims(cells, s, i, j), float32(skirt))
			}
		}
	}
	return b.Patch
}

// sides says something of each side of a cell.
type sides struct{ lowX, highX, lowZ, highZ bool }

// rims returns the sides of a cell beyond which the field has no surface.
func (f *field) rims(cells cellRange, s *samples, i, j int) sides {
	column, row := s.columns[i+1], s.rows[j+1]
	rims := sides{column == 0, s.columns[i+2] == f.columns-1, row == 0, s.rows[j+2] == f.rows-1}
	if cells.stride == 1 && f.holes != nil {
		rims.lowX = rims.lowX || f.isHole(column-1, row)
		rims.highX = rims.highX || f.isHole(column+1, row)
		rims.lowZ = rims.lowZ || f.isHole(column, row-1)
		rims.highZ = rims.highZ || f.isHole(column, row+1)
	}
	return rims
}

func (b *patchBuilder) addSample(i, j int, cellSize float32) {
	s := &b.samples
	b.Vertices = append(b.Vertices, geom3d.Vec{
		X: float32(s.columns[i+1]) * cellSize, Y: s.heights[j+1][i+1], Z: float32(s.rows[j+1]) * cellSize,
	})
	runX, runZ := float64(s.columns[i+2]-s.columns[i]), float64(s.rows[j+2]-s.rows[j])
	b.normals[j][i] = packNormal(space.Vec{
		X: float64(s.heights[j+1][i]-s.heights[j+1][i+2]) * runZ,
		Y: float64(cellSize) * runX * runZ,
		Z: float64(s.heights[j][i+1]-s.heights[j+2][i+1]) * runX,
	})
}

// corner is a vertex of a patch, with its normal.
type corner struct {
	vertex uint16
	normal Normal
}

func (b *patchBuilder) corner(i, j int) corner {
	return corner{uint16(j*(b.samples.across+1) + i), b.normals[j][i]}
}

func (b *patchBuilder) addTriangle(p, q, r corner, creases uint8) {
	b.Triangles = b.Triangles[:len(b.Triangles)+1]
	t := &b.Triangles[len(b.Triangles)-1]
	t.Corners[0], t.Corners[1], t.Corners[2] = p.vertex, q.vertex, r.vertex
	t.Normals[0], t.Normals[1], t.Normals[2] = p.normal, q.normal, r.normal
	t.Creases = creases
	t.Material = b.material
}

// outerCreases returns the creases of a triangle whose middle edge is a cell's diagonal.
func outerCreases(first, last bool) (creases uint8) {
	if first {
		creases |= 1 << 0
	}
	if last {
		creases |= 1 << 2
	}
	return creases
}

// addCell adds two triangles, which meet along the diagonal from +x to +z as the engine's do.
func (b *patchBuilder) addCell(i, j int, rims sides, skirt float32) {
	origin, alongX, alongZ, far := b.corner(i, j), b.corner(i+1, j), b.corner(i, j+1), b.corner(i+1, j+1)
	b.addTriangle(origin, alongZ, alongX, outerCreases(rims.lowX, rims.lowZ))
	b.addTriangle(far, alongX, alongZ, outerCreases(rims.highX, rims.highZ))
	if skirt == 0 {
		return
	}
	if i == 0 && !rims.lowX {
		b.addSkirt(alongZ, origin, skirt)
	}
	if i == b.samples.across-1 && !rims.highX {
		b.addSkirt(alongX, far, skirt)
	}
	if j == 0 && !rims.lowZ {
		b.addSkirt(origin, alongX, skirt)
	}
	if j == b.samples.down-1 && !rims.highZ {
		b.addSkirt(far, alongZ, skirt)
	}
}

// addSkirt hangs a wall from an edge, with its front outward.
func (b *patchBuilder) addSkirt(from, to corner, depth float32) {
	drop := geom3d.Vec{Y: -depth}
	belowFrom := corner{uint16(len(b.Vertices)), from.normal}
	belowTo := corner{belowFrom.vertex + 1, to.normal}
	b.Vertices = append(b.Vertices, b.Vertices[from.vertex].Add(drop), b.Vertices[to.vertex].Add(drop))
	b.addTriangle(from, to, belowTo, Skirt)
	b.addTriangle(from, belowTo, belowFrom, Skirt)
}
