package mesh

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"unsafe"

	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// Magic begins a mesh's bytes. After it come the fields of a [meshHeader], the table of materials, the vertices,
// three vertex ids for each triangle, and perhaps a material for each.
const Magic = "MSH1"

type meshHeader struct{ vertices, triangles, materials, flags uint32 }

const meshHeaderSize = 20

// These flags say which lists a surface's bytes have. A list of zeros is left out.
const (
	hasMaterialList = 1 << iota
	hasHoleList
)

// slack covers the small allocations of a reader, and the rounding up of its large ones.
const slack = 128 << 10

func (h meshHeader) size() int64 {
	size := meshHeaderSize + materialSize*int64(h.materials) + point.Size*int64(h.vertices) + 12*int64(h.triangles)
	if h.flags&hasMaterialList != 0 {
		size += int64(h.triangles)
	}
	return size
}

// split returns the parts of bytes that have the header's size.
func (h meshHeader) split(canonical []byte) (table []byte, m *triangleMesh) {
	m = new(triangleMesh)
	table, rest := cut(canonical[meshHeaderSize:], materialSize*int(h.materials))
	m.vertices, rest = cut(rest, point.Size*int(h.vertices))
	m.indices, m.materials = cut(rest, 12*int(h.triangles))
	return table, m
}

func cut(b []byte, size int) (first, rest []byte) { return b[:size], b[size:] }

func appendWords(b []byte, words ...uint32) []byte {
	for _, word := range words {
		b = binary.LittleEndian.AppendUint32(b, word)
	}
	return b
}

// wordAt returns the 32-bit number that has i others before it.
func wordAt(b []byte, i int) uint32 { return binary.LittleEndian.Uint32(b[4*i:]) }

// encodeMesh takes what [weld] returned for a def.
func encodeMesh(def *Def, vertices []Vec, ids []uint32) ([]byte, meshHeader) {
	h := meshHeader{vertices: uint32(len(vertices)), triangles: uint32(len(def.Indices) / 3), materials: uint32(len(def.Materials))}
	if !isAllZero(def.TriangleMaterials) {
		h.flags = hasMaterialList
	}
	b := make([]byte, 0, h.size())
	b = append(b, Magic...)
	b = appendWords(b, h.vertices, h.triangles, h.materials, h.flags)
	b = appendMaterials(b, def.Materials)
	for _, v := range vertices {
		b = point.Append(b, v)
	}
	for _, index := range def.Indices {
		b = binary.LittleEndian.AppendUint32(b, ids[index])
	}
	if h.flags&hasMaterialList != 0 {
		b = append(b, def.TriangleMaterials...)
	}
	return b, h
}

func readMeshHeader(canonical []byte) (meshHeader, error) {
	if len(canonical) < meshHeaderSize || !bytes.HasPrefix(canonical, []byte(Magic)) {
		return meshHeader{}, errors.New("the header is cut short, or is not a mesh's")
	}
	h := meshHeader{
		vertices:  wordAt(canonical, 1),
		triangles: wordAt(canonical, 2),
		materials: wordAt(canonical, 3),
		flags:     wordAt(canonical, 4),
	}
	switch {
	case h.triangles < 1 || h.triangles > MaxTriangles:
		return h, fmt.Errorf("the count of %d triangles is outside 1 to %d", h.triangles, MaxTriangles)
	case h.vertices < 3 || h.vertices > 3*h.triangles:
		return h, fmt.Errorf("the count of %d vertices is outside 3 to %d", h.vertices, 3*h.triangles)
	}
	return h, checkHeader(canonical, h.materials, h.flags&^hasMaterialList, h.size())
}

// checkHeader checks what the headers of both kinds of surface have.
func checkHeader(canonical []byte, materials, unknownFlags uint32, size int64) error {
	switch {
	case materials > MaxMaterials:
		return fmt.Errorf("%d materials are above the limit of %d", materials, MaxMaterials)
	case unknownFlags != 0:
		return fmt.Errorf("the flags %#x are unknown", unknownFlags)
	case int64(len(canonical)) != size:
		return fmt.Errorf("there are %d bytes, and the header calls for %d", len(canonical), size)
	}
	return nil
}

// MemoryToRead returns the most that [Read] allocates for some bytes, or why their header is wrong.
func MemoryToRead(canonical []byte) (int64, error) {
	h, err := readMeshHeader(canonical)
	if err != nil {
		return 0, err
	}
	const (
		flags       = 1
		edges       = 3 * int64(unsafe.Sizeof(halfEdge(0)))
		tree        = int64(unsafe.Sizeof(treeItem{})) + 4
		standIns    = int64(unsafe.Sizeof(standIn{}))
		perTriangle = flags + edges + tree + standIns
		perVertex   = point.Size + 4 // in the set that finds repeats, and in the index of edges
	)
	slots := 4 * int64(slotsFor(int(h.vertices)))
	// The nodes are made with room to spare, and then copied.
	nodes := 2 * int64(maxNodes(int(h.triangles))) * int64(unsafe.Sizeof(node{}))
	return slack + h.size() + nodes + perTriangle*int64(h.triangles) + perVertex*int64(h.vertices) + slots, nil
}

// Read returns the mesh that wrote some untrusted bytes, which it copies. It accepts just those that [New] can write.
func Read(canonical []byte) (*Surface, error) {
	h, err := readMeshHeader(canonical)
	if err != nil {
		return nil, err
	}
	canonical = bytes.Clone(canonical)
	table, m := h.split(canonical)
	if err := checkStoredMaterials(table, m.materials, "triangle"); err != nil {
		return nil, err
	}
	if err := checkStoredIndices(m.indices, h.vertices); err != nil {
		return nil, err
	}
	if err := checkStoredVertices(m.vertices); err != nil {
		return nil, err
	}
	return openMesh(canonical, h)
}

// checkStoredIndices checks that the vertices are all used, and are numbered in the order of their first use.
func checkStoredIndices(indices []byte, vertices uint32) error {
	var used uint32
	for i := range len(indices) / 4 {
		switch id := wordAt(indices, i); {
		case id >= vertices:
			return fmt.Errorf("triangle %d has vertex %d, and there are only %d", i/3, id, vertices)
		case id > used:
			return fmt.Errorf("triangle %d has vertex %d, before any has had vertex %d", i/3, id, used)
		case id == used:
			used++
		}
	}
	if used < vertices {
		return fmt.Errorf("no triangle has vertex %d", used)
	}
	return nil
}

func checkStoredVertices(vertices []byte) error {
	count := len(vertices) / point.Size
	set := newVertexSet(count)
	for i := range count {
		v := point.At(vertices, i)
		if err := point.CheckStored(v); err != nil {
			return fmt.Errorf("vertex %d: %w", i, err)
		}
		if first := set.add(v); int(first) != i {
			return fmt.Errorf("vertex %d repeats vertex %d", i, first)
		}
	}
	return nil
}
