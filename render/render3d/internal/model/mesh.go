package model

import (
	"math"
	"math/bits"
	"slices"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

const (
	leafFacets = 256
	// maxPatchFacets bounds the patch of a node whose parts will not simplify.
	maxPatchFacets = 8192
	// roughness overstates a patch's error. Merging leaves uneven triangles, which show far more than
	// a height field's even ones that are as far off.
	roughness = 4
)

// meshBuilder makes the tree of a mesh.
type meshBuilder struct {
	*facetMesh
	surface *Surface
	codes   []uint32 // of each facet's place along a Morton curve, in order
	uses    []vertexUse

	// These are scratch space. Entries of targets and slots are −1 between uses.
	targets  []int32 // by vertex, the one that it is merged into
	slots    []int32 // by vertex, its index in a patch
	clusters map[[3]int32]int32
}

// vertexUse says which facets have a vertex.
type vertexUse struct {
	first, last int32
	onCrease    bool
	normal      Normal // the only one, unless it is on a crease
}

// NewMesh returns the surface of a mesh, or nil if that is empty.
func NewMesh(mesh geom3d.Mesh) *Surface {
	m := readMesh(mesh)
	if len(m.facets) == 0 {
		return nil
	}
	m.findCreases()
	b := meshBuilder{
		facetMesh: m,
		surface:   &Surface{Closed: m.closed, Materials: m.materials},
		targets:   slices.Repeat([]int32{-1}, len(m.vertices)),
		slots:     slices.Repeat([]int32{-1}, len(m.vertices)),
		clusters:  map[[3]int32]int32{},
	}
	b.sortFacets()
	b.findUses()
	b.addNode(0, len(m.facets))
	return b.surface
}

// sortFacets puts the facets in the order of a Morton curve, on which neighbors in space are mostly close.
func (b *meshBuilder) sortFacets() {
	const cells = 1 << 10
	bounds := emptyBox()
	for _, v := range b.vertices {
		bounds.add(space.Widen(v))
	}
	size := bounds.high.Sub(bounds.low)
	scale := cells / max(size.X, size.Y, size.Z)
	spread := func(coordinate float64) uint64 {
		v := uint64(space.Clamp(coordinate*scale, 0, cells-1))
		v = (v | v<<16) & 0x030000ff
		v = (v | v<<8) & 0x0300f00f
		v = (v | v<<4) & 0x030c30c3
		return (v | v<<2) & 0x09249249
	}
	keys := make([]uint64, len(b.facets))
	for i, f := range b.facets {
		sum := b.place(f.vertices[0]).Add(b.place(f.vertices[1])).Add(b.place(f.vertices[2]))
		center := sum.Scale(1.0 / 3).Sub(bounds.low)
		code := spread(center.X)<<2 | spread(center.Z)<<1 | spread(center.Y)
		keys[i] = code<<32 | uint64(i)
	}
	slices.Sort(keys)
	sorted := make([]facet, len(keys))
	b.codes = make([]uint32, len(keys))
	for i, key := range keys {
		sorted[i] = b.facets[uint32(key)]
		b.codes[i] = uint32(key >> 32)
	}
	b.facets = sorted
}

func (b *meshBuilder) findUses() {
	b.uses = slices.Repeat([]vertexUse{{first: math.MaxInt32}}, len(b.vertices))
	for i, f := range b.facets {
		for k, v := range f.vertices {
			use := &b.uses[v]
			use.first = min(use.first, int32(i))
			use.last = int32(i)
			use.onCrease = use.onCrease || f.creases&(1<<k|1<<((k+2)%3)) != 0
			use.normal = f.normals[k]
		}
	}
}

// split returns where to cut a range of facets: at the side of a cube of the Morton curve, if they are in several.
func (b *meshBuilder) split(first, end int) int {
	differing := bits.Len32(b.codes[first] ^ b.codes[end-1])
	if differing == 0 {
		return (first + end) / 2
	}
	offset, _ := slices.BinarySearch(b.codes[first:end], b.codes[end-1]>>(differing-1)<<(differing-1))
	return first + offset
}

// addNode adds the subtree of a range of facets. It returns its root, and the facets of the root's patch.
func (b *meshBuilder) addNode(first, end int) (node int32, facets []facet) {
	var n Node
	bounds := emptyBox()
	if end-first <= leafFacets {
		facets = b.facets[first:end]
		for _, f := range facets {
			for _, v := range f.vertices {
				bounds.add(b.place(v))
			}
		}
	} else {
		middle := b.split(first, end)
		for _, part := range [2][2]int{{first, middle}, {middle, end}} {
			index, childFacets := b.addNode(part[0], part[1])
			n.Children = append(n.Children, index)
			n.Error = max(n.Error, b.surface.Nodes[index].Error)
			bounds.addNode(&b.surface.Nodes[index])
			facets = append(facets, childFacets...)
		}
		var moved float64
		facets, moved = b.simplify(facets, int32(first), int32(end))
		// The moves of different levels seldom line up, so they are added as if at right angles.
		n.Error = math.Hypot(n.Error, roughness*moved)
	}
	if len(facets) > maxPatchFacets || math.IsInf(n.Error, 0) {
		n.Error = math.Inf(1)
		facets = nil
	}
	n.Center = bounds.center()
	n.HalfSize = bounds.halfSize()
	n.Spacing = math.Sqrt(2 * b.area(facets) / float64(max(len(facets), 1)))
	n.patch = b.makePatch(facets)
	return b.surface.add(&n), facets
}

func (b *meshBuilder) area(facets []facet) (area float64) {
	for i := range facets {
		area += b.areaNormal(&facets[i]).Len() / 2
	}
	return area
}

// simplify merges the vertices in each cell of a lattice (Rossignac and Borrel, "Multi-resolution 3D
// Approximations for Rendering Complex Scenes", 1993), and returns how far that moved the surface.
// The facets stand for the mesh's own from first up to end. A vertex that any other facet has stays
// where it is, so the patch fits its neighbors at every level.
func (b *meshBuilder) simplify(facets []facet, first, end int32) (kept []facet, moved float64) {
	perMeter := math.Sqrt(leafFacets / 2 / (b.area(facets) + 1e-30))
	clear(b.clusters)
	var seen []int32
	// Vertices on creases choose first, so that the others move onto them.
	for _, onCrease := range [2]bool{true, false} {
		for _, f := range facets {
			for _, v := range f.vertices {
				use := &b.uses[v]
				if b.targets[v] >= 0 || use.onCrease != onCrease {
					continue
				}
				seen = append(seen, v)
				b.targets[v] = v
				if use.first >= first && use.last < end {
					b.targets[v] = b.cluster(v, perMeter)
				}
			}
		}
	}
	kept = facets[:0]
	for _, f := range facets {
		moved = max(moved, b.merge(&f))
		if v := f.vertices; v[0] != v[1] && v[1] != v[2] && v[2] != v[0] {
			kept = append(kept, f)
		}
	}
	for _, v := range seen {
		b.targets[v] = -1
	}
	return kept, moved
}

// cluster returns the first vertex that was met in a vertex's cell.
func (b *meshBuilder) cluster(vertex int32, perMeter float64) int32 {
	at := b.place(vertex).Scale(perMeter)
	floor := func(v float64) int32 { return int32(math.Floor(space.Clamp(v, math.MinInt32, math.MaxInt32))) }
	cell := [3]int32{floor(at.X), floor(at.Y), floor(at.Z)}
	target, found := b.clusters[cell]
	if !found {
		b.clusters[cell] = vertex
		return vertex
	}
	return target
}

// merge moves a facet's corners to their targets, and returns how far that moves the surface.
func (b *meshBuilder) merge(f *facet) (moved float64) {
	for k, v := range f.vertices {
		target := b.targets[v]
		if target == v {
			continue
		}
		f.vertices[k] = target
		// Sliding along a smooth surface changes nothing that shows.
		move := b.place(target).Sub(b.place(v))
		if b.uses[v].onCrease {
			moved = max(moved, move.Len()/2)
		}
		moved = max(moved, math.Abs(move.Dot(f.normals[k].Vec())))
		if !b.uses[target].onCrease {
			f.normals[k] = b.uses[target].normal
		}
	}
	return moved
}

func (b *meshBuilder) makePatch(facets []facet) Patch {
	patch := Patch{Triangles: make([]Triangle, len(facets))}
	for i, f := range facets {
		patch.Triangles[i] = Triangle{Normals: f.normals, Creases: f.creases, Material: f.material}
		for k, v := range f.vertices {
			if b.slots[v] < 0 {
				b.slots[v] = int32(len(patch.Vertices))
				patch.Vertices = append(patch.Vertices, b.vertices[v])
			}
			patch.Triangles[i].Corners[k] = uint16(b.slots[v])
		}
	}
	for _, f := range facets {
		for _, v := range f.vertices {
			b.slots[v] = -1
		}
	}
	return patch
}
