package model

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// Surface is a mesh or a height field, as a tree. Each node stands for all that is under it with a
// patch of a few hundred triangles, so what is far away takes few, and what is out of view takes none.
// The method is that of Thatcher Ulrich, "Rendering Massive Terrains using Chunked Level of Detail
// Control", 2002.
type Surface struct {
	Nodes []Node // The root is the last.
	// Closed says that the surface has no rim, so that the backs of its triangles need not be drawn.
	Closed bool
	// Materials is one more than the highest material of its triangles.
	Materials int

	field *field // nil for a mesh
}

// Node is a part of a surface.
type Node struct {
	Center, HalfSize space.Vec // the box around it
	Children         []int32   // none for a leaf, whose patch is exact
	// Error is about the farthest that the patch is from the true surface, in meters. It is infinite
	// if there is no patch.
	Error float64
	// Spacing is the usual length of the patch's edges.
	Spacing float64
	// Steepness is, for a height field, the sine of its steepest slope.
	Steepness float64

	patch Patch // of a mesh
	cells cellRange
}

// Patch is some triangles.
type Patch struct {
	Vertices  []geom3d.Vec
	Triangles []Triangle
}

// Triangle is a part of a patch. Its front is where its corners run counter-clockwise.
type Triangle struct {
	Normals [3]Normal
	Corners [3]uint16
	// Creases has bit i set if the edge from corner i to the next is a rim or a sharp fold. It may also have [Skirt].
	Creases  uint8
	Material uint8
}

// MaxPatchVertices is the most vertices that a patch has.
const MaxPatchVertices = 3 * maxPatchFacets

// Skirt marks a triangle that is no part of the surface. It hangs from the side of a patch, to hide
// the cracks beside a patch of another level.
const Skirt = 1 << 3

// Normal is a unit vector, with each component in ten bits.
type Normal uint32

const normalScale = 511

func packNormal(direction space.Vec) Normal {
	v := direction.Unit().Scale(normalScale)
	pack := func(c float64) Normal { return Normal(int32(c + normalScale + 0.5)) }
	return pack(v.X) | pack(v.Y)<<10 | pack(v.Z)<<20
}

// Vec returns the unit vector.
func (n Normal) Vec() space.Vec {
	unpack := func(bits Normal) float64 { return float64(int32(bits&1023)-normalScale) * (1.0 / normalScale) }
	return space.Vec{X: unpack(n), Y: unpack(n >> 10), Z: unpack(n >> 20)}
}

// Root returns the index of the node that holds all the others.
func (s *Surface) Root() int32 { return int32(len(s.Nodes) - 1) }

// IsField reports whether the surface is a height field.
func (s *Surface) IsField() bool { return s.field != nil }

// Patch returns a node's triangles. A height field's are made in the scratch space, with skirts of a
// depth in meters unless that is 0.
func (s *Surface) Patch(node int32, skirt float64, scratch *Scratch) Patch {
	if s.field != nil {
		return s.field.patch(s.Nodes[node].cells, skirt, scratch)
	}
	return s.Nodes[node].patch
}

func (s *Surface) add(n *Node) int32 {
	s.Nodes = append(s.Nodes, *n)
	return s.Root()
}

// box is a box along the axes.
type box struct{ low, high space.Vec }

func emptyBox() box {
	far := space.Vec{X: 1, Y: 1, Z: 1}.Scale(math.MaxFloat64)
	return box{low: far, high: far.Scale(-1)}
}

func (b *box) add(v space.Vec) {
	b.low = b.low.Min(v)
	b.high = b.high.Max(v)
}

func (b *box) addNode(n *Node) {
	b.add(n.Center.Sub(n.HalfSize))
	b.add(n.Center.Add(n.HalfSize))
}

func (b *box) center() space.Vec   { return b.low.Lerp(b.high, 0.5) }
func (b *box) halfSize() space.Vec { return b.high.Sub(b.low).Scale(0.5) }
