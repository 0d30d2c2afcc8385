package geom3d

import (
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/posed"
)

// MaxMeshTriangles is the most triangles that a [Mesh] has. It may be given three times as many vertices.
const MaxMeshTriangles = 1 << 24

// Mesh is a surface of triangles, which are solid from the front only. It can be only on a static or a
// kinematic body. [NewMesh] makes one, and the zero value is empty.
//
// Its data never changes and its copies share it, so it is cheap to give one mesh to many bodies, worlds and
// goroutines. Its vertices are in its own frame, which [Mesh.Offset] and [Mesh.Rotation] place in the body's.
type Mesh posed.Shape[mesh.Surface]

// MeshDef describes a mesh with materials.
type MeshDef struct {
	Vertices []Vec
	// Indices has three vertices for each triangle, counter-clockwise from outside.
	Indices []uint32
	// Materials is what the triangles are made of. Without any, they are made of what their shape is.
	Materials []Material
	// TriangleMaterials has each triangle's number in Materials; default 0. If there are no Materials, the
	// numbers are only labels, which hits report.
	TriangleMaterials []uint8
}

// NewMesh returns a mesh with three indices for each triangle, counter-clockwise from outside. It copies its input.
//
// Vertices that are at just the same place become one, so bodies slide over the edges between their triangles.
// A sliver, which is no wider than 0.01 mm or than the rounding of its coordinates, is accepted, and no contact or
// query reports it. Triangles keep their numbers.
//
// The error is a physics.ErrInvalid if a vertex is not finite, an index names none, or all triangles are slivers.
// It is a physics.ErrLimit for a coordinate past physics.MaxLocalLength, or more than [MaxMeshTriangles].
func NewMesh(vertices []Vec, indices []uint32) (Mesh, error) {
	return newMesh("NewMesh", MeshDef{Vertices: vertices, Indices: indices})
}

// NewMeshFrom is [NewMesh] with materials.
func NewMeshFrom(def MeshDef) (Mesh, error) { return newMesh("NewMeshFrom", def) }

func newMesh(constructor string, def MeshDef) (Mesh, error) {
	shape, err := construct(constructor, func() (*mesh.Surface, error) {
		return mesh.New(mesh.Def{
			Vertices:          pointsOf(def.Vertices),
			Indices:           def.Indices,
			Materials:         materialsOf(def.Materials),
			TriangleMaterials: def.TriangleMaterials,
		})
	})
	return Mesh(shape), err
}

func (m Mesh) shape() posed.Shape[mesh.Surface] { return posed.Shape[mesh.Surface](m) }
func (m Mesh) surface() surface                 { return surface{m.shape().Data()} }

// At returns the mesh turned about the origin, and then moved. The two share their data.
func (m Mesh) At(offset Vec, rotation Quat) Mesh { return Mesh(moved(m.shape(), offset, rotation)) }

// Offset returns where the mesh's own origin is in its body's frame.
func (m Mesh) Offset() Vec { return offsetOf(m.shape()) }

// Rotation returns how the mesh is turned in its body's frame.
func (m Mesh) Rotation() Quat { return rotationOf(m.shape()) }

// Digest identifies the mesh's data.
func (m Mesh) Digest() Digest { return m.surface().digest() }

// Bounds returns the box around the mesh, in its own frame.
func (m Mesh) Bounds() Bounds { return m.surface().bounds() }

// MaterialCount returns how many materials the mesh was given.
func (m Mesh) MaterialCount() int { return m.surface().materialCount() }

// Material returns material i, or zero if there is none.
func (m Mesh) Material(i int) Material { return m.surface().material(i) }

// VertexCount returns how many distinct vertices the triangles have.
func (m Mesh) VertexCount() int { return m.surface().vertexCount() }

// Vertex returns vertex i, or zero if there is none. Vertices are numbered in the order in which triangles first
// use them, which need not be the order in which they were given.
func (m Mesh) Vertex(i int) Vec { return m.surface().vertex(i) }

// TriangleCount returns how many triangles the mesh was given.
func (m Mesh) TriangleCount() int { return m.surface().triangleCount() }

// Triangle returns triangle i, or false if it is a sliver or there is none.
func (m Mesh) Triangle(i int) (Triangle, bool) { return m.surface().triangle(i) }
