package mesh

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// HeightFieldMagic begins a height field's bytes. After it come the fields of a [fieldHeader], the table of
// materials, the heights, perhaps a material for each cell, and perhaps a bit for each that is set for a hole.
const HeightFieldMagic = "HGT1"

type fieldHeader struct {
	columns, rows    uint32
	cellSize         float32
	materials, flags uint32
}

const fieldHeaderSize = 24

// listSizes returns the bytes of the heights, the cells' materials and the holes.
func (h fieldHeader) listSizes() (heights, materials, holes int) {
	cells := int((h.columns - 1) * (h.rows - 1))
	if h.flags&hasMaterialList != 0 {
		materials = cells
	}
	if h.flags&hasHoleList != 0 {
		holes = (cells + 7) / 8
	}
	return 4 * int(h.columns*h.rows), materials, holes
}

func (h fieldHeader) size() int64 {
	heights, materials, holes := h.listSizes()
	return fieldHeaderSize + materialSize*int64(h.materials) + int64(heights+materials+holes)
}

// split returns the parts of bytes that have the header's size.
func (h fieldHeader) split(canonical []byte) (table []byte, f *heightField) {
	heights, materials, _ := h.listSizes()
	f = &heightField{columns: int(h.columns), rows: int(h.rows), cellSize: h.cellSize}
	table, rest := cut(canonical[fieldHeaderSize:], materialSize*int(h.materials))
	f.heights, rest = cut(rest, heights)
	f.materials, f.holes = cut(rest, materials)
	return table, f
}

func encodeHeightField(def *HeightFieldDef) ([]byte, fieldHeader) {
	h := fieldHeader{
		columns:   uint32(def.Columns),
		rows:      uint32(len(def.Heights) / def.Columns),
		cellSize:  def.CellSize,
		materials: uint32(len(def.Materials)),
	}
	if !isAllZero(def.CellMaterials) {
		h.flags |= hasMaterialList
	}
	if slices.Contains(def.Holes, true) {
		h.flags |= hasHoleList
	}
	b := make([]byte, 0, h.size())
	b = append(b, HeightFieldMagic...)
	b = appendWords(b, h.columns, h.rows, math.Float32bits(h.cellSize), h.materials, h.flags)
	b = appendMaterials(b, def.Materials)
	for _, height := range def.Heights {
		b = point.AppendFloat(b, height)
	}
	if h.flags&hasMaterialList != 0 {
		b = append(b, def.CellMaterials...)
	}
	holes := b[len(b):cap(b)]
	for cell, isHole := range def.Holes {
		if isHole {
			holes[cell/8] |= 1 << (cell % 8)
		}
	}
	return b[:cap(b)], h
}

func readFieldHeader(canonical []byte) (fieldHeader, error) {
	if len(canonical) < fieldHeaderSize || !bytes.HasPrefix(canonical, []byte(HeightFieldMagic)) {
		return fieldHeader{}, errors.New("the header is cut short, or is not a height field's")
	}
	h := fieldHeader{
		columns:   wordAt(canonical, 1),
		rows:      wordAt(canonical, 2),
		cellSize:  point.FloatAt(canonical, 3),
		materials: wordAt(canonical, 4),
		flags:     wordAt(canonical, 5),
	}
	if min(h.columns, h.rows) < 2 || max(h.columns, h.rows) > MaxSamples {
		return h, fmt.Errorf("%d × %d samples are outside 2 to %d a side", h.columns, h.rows, MaxSamples)
	}
	if err := checkGrid(int(h.columns), int(h.rows), h.cellSize); err != nil {
		return h, err
	}
	return h, checkHeader(canonical, h.materials, h.flags&^(hasMaterialList|hasHoleList), h.size())
}

// MemoryToReadHeightField returns the most that [ReadHeightField] allocates for some bytes, or why their header is wrong.
func MemoryToReadHeightField(canonical []byte) (int64, error) {
	h, err := readFieldHeader(canonical)
	if err != nil {
		return 0, err
	}
	return slack + h.size() + memoryOf(emptyLevels(int(h.columns), int(h.rows))), nil
}

// ReadHeightField returns the height field that wrote some untrusted bytes, which it copies. It accepts
// just those that [NewHeightField] can write.
func ReadHeightField(canonical []byte) (*Surface, error) {
	h, err := readFieldHeader(canonical)
	if err != nil {
		return nil, err
	}
	canonical = bytes.Clone(canonical)
	table, f := h.split(canonical)
	if err := checkStoredMaterials(table, f.materials, "cell"); err != nil {
		return nil, err
	}
	for i := range f.columns * f.rows {
		switch height := point.FloatAt(f.heights, i); {
		case !point.InRange(height):
			return nil, fmt.Errorf("height %d, %v, is not within ±%v", i, height, limit.LocalLength)
		case point.IsNegativeZero(height):
			return nil, fmt.Errorf("height %d is a negative zero", i)
		}
	}
	if err := checkStoredHoles(f.holes, f.cellCount()); err != nil {
		return nil, err
	}
	return openHeightField(canonical, h), nil
}

func checkStoredHoles(holes []byte, cells int) error {
	switch {
	case len(holes) == 0:
		return nil
	case isAllZero(holes):
		return errors.New("a list of holes is stored, though there are none")
	case cells%8 != 0 && holes[len(holes)-1]>>(cells%8) != 0:
		return errors.New("there is a hole past the last cell")
	}
	return nil
}
