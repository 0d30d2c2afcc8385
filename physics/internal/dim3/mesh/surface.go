// Package mesh holds triangle meshes and height fields, and finds their triangles. It knows nothing of
// the engine, so that package geom3d can use it.
//
// A surface reads its vertices straight from its canonical bytes, so it holds them only once. All else that it
// has follows from those bytes. Functions that make a surface need the default floating-point mode.
package mesh

import (
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/dim3/meshlanes"
	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// Vec converts to a geom3d.Vec at no cost.
type Vec = point.Vec

// Box is a box along the axes, in a surface's own frame.
type Box struct{ Min, Max Vec }

// overlaps reports whether two boxes share a point.
func (b *Box) overlaps(c *Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X &&
		b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z &&
		b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// isValid reports whether a box has no NaN, and is not inside out.
func (b *Box) isValid() bool { return b.Min.X <= b.Max.X && b.Min.Y <= b.Max.Y && b.Min.Z <= b.Max.Z }

func (b *Box) union(c *Box) Box { return Box{b.Min.Min(c.Min), b.Max.Max(c.Max)} }

func boxAround(v *[3]Vec) Box { return Box{v[0].Min(v[1]).Min(v[2]), v[0].Max(v[1]).Max(v[2])} }

// Triangle is one triangle of a surface. Its front is where its vertices run counter-clockwise.
type Triangle struct {
	Index    int32 // its number in the game's own data
	Vertices [3]Vec
	Normal   Vec // of unit length, to the front
	// VertexIDs are equal for the corners of two triangles that are at one place.
	VertexIDs [3]uint32
	// ActiveEdges has bit i set if the edge from vertex i to the next can be struck: it is the rim of the
	// surface, or a ridge that bends by more than 5°. An edge in a flat or a hollow part is not active.
	ActiveEdges uint8
	Material    uint8
}

// Surface is a mesh or a height field. It never changes, and its methods allocate nothing.
type Surface struct {
	Bounds Box
	// Materials is by a triangle's Material. Without any, the triangles are made of what their shape is.
	Materials []Material

	// Just one of these is set.
	mesh  *triangleMesh
	field *heightField

	canonical []byte
	digest    asset.Digest
}

// Digest returns the hash of the surface's bytes.
func (s *Surface) Digest() asset.Digest { return s.digest }

// Bytes returns the surface's canonical bytes, to be read only.
func (s *Surface) Bytes() []byte { return s.canonical }

// Memory returns about how many bytes the surface takes. It is the same on every target.
func (s *Surface) Memory() int64 {
	const headers = 384 // the structs themselves, on a 64-bit target
	shared := headers + int64(len(s.canonical)) + materialSize*int64(len(s.Materials))
	if s.field != nil {
		return shared + memoryOf(s.field.levels)
	}
	return shared + s.mesh.derivedMemory()
}

// IsHeightField reports whether the surface is a height field, and not a mesh.
func (s *Surface) IsHeightField() bool { return s.field != nil }

// Grid returns how many samples a height field has along x and z, and their spacing. A mesh has none.
func (s *Surface) Grid() (columns, rows int, cellSize float32) {
	if s.field == nil {
		return 0, 0, 0
	}
	return s.field.columns, s.field.rows, s.field.cellSize
}

// VertexCount returns how many distinct vertices there are. Their ids count up from 0.
func (s *Surface) VertexCount() int {
	if s.field != nil {
		return s.field.columns * s.field.rows
	}
	return len(s.mesh.vertices) / point.Size
}

// Vertex returns the vertex with an id below [Surface.VertexCount].
func (s *Surface) Vertex(id uint32) Vec {
	if s.field != nil {
		return s.field.sample(int(id)%s.field.columns, int(id)/s.field.columns)
	}
	return point.At(s.mesh.vertices, int(id))
}

// TriangleCount returns the number that every triangle's index is below. It counts slivers and holes.
func (s *Surface) TriangleCount() int {
	if s.field != nil {
		return 2 * s.field.cellCount()
	}
	return len(s.mesh.flags)
}

// Triangle returns the triangle with an index. There is none for a sliver, a hole, or an index out of range.
func (s *Surface) Triangle(index int32) (t Triangle, ok bool) {
	ok = s.Decode(index, &t)
	return t, ok
}

// Decode is [Surface.Triangle] without the copying. If there is no such triangle, it leaves t as it was.
func (s *Surface) Decode(index int32, t *Triangle) bool {
	switch {
	case index < 0 || int(index) >= s.TriangleCount():
		return false
	case s.field != nil && !s.field.isHole(int(index/2)):
		*t = s.field.triangleAt(index)
		return true
	case s.mesh != nil && !s.mesh.isSliver(index):
		s.mesh.decode(index, t)
		return true
	}
	return false
}

// MaterialOf returns the material of a triangle that [Surface.Gather] has given. There is none for a sliver.
func (s *Surface) MaterialOf(index int32) (material uint8, exists bool) {
	if s.field != nil {
		return materialOf(s.field.materials, int(index/2)), true
	}
	return materialOf(s.mesh.materials, int(index)), !s.mesh.isSliver(index)
}

// Query visits each triangle whose box shares a point with a box, until visit returns false. Two triangles come
// in the same order in every query, and that order follows from the surface's bytes. In a height field it is
// the order of their indices.
func (s *Surface) Query(box Box, visit func(Triangle) bool) {
	switch {
	case !box.isValid() || !box.overlaps(&s.Bounds):
	case s.field != nil:
		s.field.query(&box, visit)
	default:
		s.mesh.query(&box, visit)
	}
}

// Gather is a quicker and coarser [Surface.Query], for kernels to sift. It fills a batch with the triangles that
// share a point with a region, in the order of a query, and calls visit each time. Among them are some of their
// neighbors, and slivers, for which [Surface.Triangle] has none. The region must be finite.
func (s *Surface) Gather(region *meshlanes.Region, batch *meshlanes.Triangles, visit func()) {
	box := (*Box)(&region.Box)
	batch.Count = 0
	switch {
	case !box.isValid() || !box.overlaps(&s.Bounds):
	case s.field != nil:
		s.field.gather(box, batch, visit)
	default:
		s.mesh.gather(region, batch, visit)
	}
	if batch.Count > 0 {
		visit()
	}
}

// Sweep visits each triangle whose box is met by a box that moves by a translation. Those that are met early
// tend to come first, in an order that follows from the arguments and the surface's bytes.
//
// Visit returns the fraction of the translation that is still of interest: 1 for all of it, that of the
// nearest hit so far, or a negative number to stop. Triangles whose boxes are met only later are then skipped.
func (s *Surface) Sweep(box Box, translation Vec, visit func(Triangle) (limit float32)) {
	if !box.Min.IsFinite() || !box.Max.IsFinite() || !translation.IsFinite() || !box.isValid() {
		return
	}
	p := newPath(box, translation)
	s.along(&p, func(c candidate) {
		if t, ok := s.Triangle(c.index); ok {
			p.shorten(visit(t))
		}
	})
}

// along visits the triangles whose boxes a path meets within its limit, which visit may shorten. It includes
// the slivers that have a stand-in.
func (s *Surface) along(p *path, visit func(candidate)) {
	switch {
	case !p.meets(p.span(&s.Bounds)):
	case s.field != nil:
		s.field.along(p, len(s.field.levels)-1, 0, 0, visit)
	default:
		s.mesh.along(p, visit)
	}
}
