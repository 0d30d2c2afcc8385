package mesh

import (
	"encoding/binary"
	"unsafe"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// The limits of a mesh's size.
const (
	MaxTriangles = 1 << 24
	MaxVertices  = 3 * MaxTriangles
)

// Def describes a mesh.
type Def struct {
	Vertices          []Vec
	Indices           []uint32 // three for each triangle
	Materials         []Material
	TriangleMaterials []uint8 // one for each triangle, or none if all are 0
}

// triangleMesh is the part of a surface that only a mesh has.
type triangleMesh struct {
	// These are parts of the canonical bytes.
	vertices  []byte
	indices   []byte
	materials []uint8 // by triangle, or empty

	flags    []uint8   // by triangle: its active edges, or sliverFlag
	standIns []standIn // in the order of their slivers
	nodes    []node    // the root is first
	order    []int32   // the triangles of each leaf in turn
}

// sliverFlag is the flags of a triangle that is too thin to have a direction.
const sliverFlag = 1 << 3

// New returns a mesh. Vertices that are at one place become one, and those that no triangle uses are dropped.
func New(def Def) (*Surface, error) {
	if err := def.check(); err != nil {
		return nil, err
	}
	vertices, ids := weld(def.Vertices, def.Indices)
	return openMesh(encodeMesh(&def, vertices, ids))
}

func (d *Def) check() error {
	return fault.Worst(
		d.checkIndices(),
		point.Check("vertex", d.Vertices),
		checkMaterials(d.Materials, d.TriangleMaterials, len(d.Indices)/3, "triangle"),
	)
}

func (d *Def) checkIndices() error {
	if len(d.Indices) == 0 || len(d.Indices)%3 != 0 {
		return fault.New(fault.ErrInvalid, "there are %d indices, and a mesh needs three for each of one or more triangles", len(d.Indices))
	}
	for i, index := range d.Indices {
		if int64(index) >= int64(len(d.Vertices)) {
			return fault.New(fault.ErrInvalid, "triangle %d has vertex %d, and there are only %d", i/3, index, len(d.Vertices))
		}
	}
	if len(d.Indices)/3 > MaxTriangles {
		return fault.New(fault.ErrLimit, "%d triangles are above the limit of %d", len(d.Indices)/3, MaxTriangles)
	}
	if len(d.Vertices) > MaxVertices {
		return fault.New(fault.ErrLimit, "%d vertices are above the limit of %d", len(d.Vertices), MaxVertices)
	}
	return nil
}

// openMesh derives all the rest of a mesh from bytes that are known to be canonical, and keeps them.
func openMesh(canonical []byte, header meshHeader) (*Surface, error) {
	table, m := header.split(canonical)
	m.flags = make([]uint8, header.triangles)
	solid := 0
	for t := range int32(header.triangles) {
		if vertices := m.corners(t); isSliver(&vertices) {
			m.flags[t] = sliverFlag
		} else {
			solid++
		}
	}
	if solid == 0 {
		return nil, fault.New(fault.ErrInvalid, "none of the %d triangles has an area", header.triangles)
	}
	edges := newEdgeIndex(m)
	edges.markActiveEdges()
	m.standIns = edges.findStandIns(int(header.triangles) - solid)
	bounds := m.buildTree(solid)
	return &Surface{
		Bounds:    bounds,
		Materials: decodeMaterials(table),
		mesh:      m,
		canonical: canonical,
		digest:    asset.DigestOf(canonical),
	}, nil
}

func (m *triangleMesh) derivedMemory() int64 {
	return int64(len(m.flags)) + 4*int64(len(m.order)) +
		int64(cap(m.standIns))*int64(unsafe.Sizeof(standIn{})) + int64(len(m.nodes))*int64(unsafe.Sizeof(node{}))
}

func (m *triangleMesh) isSliver(t int32) bool { return m.flags[t] == sliverFlag }

func (m *triangleMesh) vertexIDs(t int32) [3]uint32 {
	stored := (*[12]byte)(m.indices[12*int(t):])
	return [3]uint32{binary.LittleEndian.Uint32(stored[0:]), binary.LittleEndian.Uint32(stored[4:]), binary.LittleEndian.Uint32(stored[8:])}
}

func (m *triangleMesh) corners(t int32) [3]Vec {
	ids := m.vertexIDs(t)
	return [3]Vec{point.At(m.vertices, int(ids[0])), point.At(m.vertices, int(ids[1])), point.At(m.vertices, int(ids[2]))}
}

// normal returns a triangle's normal, of any length.
func (m *triangleMesh) normal(t int32) point.Wide {
	v := m.corners(t)
	return point.Normal(v[0], v[1], v[2])
}

// decode writes out a triangle that is no sliver. It goes field by field, since copying arrays of three stalls.
func (m *triangleMesh) decode(index int32, t *Triangle) {
	for k := range t.Vertices {
		id := wordAt(m.indices, 3*int(index)+k)
		t.VertexIDs[k] = id
		t.Vertices[k] = point.At(m.vertices, int(id))
	}
	t.Index = index
	t.Normal = point.Normal(t.Vertices[0], t.Vertices[1], t.Vertices[2]).Unit().Narrow()
	t.ActiveEdges = m.flags[index]
	t.Material = materialOf(m.materials, int(index))
}
