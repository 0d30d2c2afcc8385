package softmesh

import (
	"cmp"
	"slices"
)

// minPatchSize is the most faces of a patch, unless a mesh has very many faces for its particles.
const minPatchSize = 16

// Tree sorts a mesh's faces into patches that lie close together at rest, and so stay close however it is bent.
// It has no boxes: a step fits its own. It has no more nodes than the mesh has particles.
type Tree struct {
	// Nodes begins with the root. A branch's first child comes right after it.
	Nodes []Node

	faces     []int32
	particles []uint16
	edges     [][2]uint16
}

// Node is a branch of a [Tree], or else a patch.
type Node struct {
	Second int32 // the branch's second child, or 0 in a patch

	firstFace, endFace                    int32
	firstParticle, endOwned, endParticles int32
	firstEdge, endEdge                    int32
}

// FacesOf returns the numbers of a patch's faces.
func (t *Tree) FacesOf(patch *Node) []int32 { return t.faces[patch.firstFace:patch.endFace] }

// CornersOf returns the corners of a patch's faces, once each.
func (t *Tree) CornersOf(patch *Node) []uint16 {
	return t.particles[patch.firstParticle:patch.endParticles]
}

// OwnedBy returns the corners that no earlier patch has.
func (t *Tree) OwnedBy(patch *Node) []uint16 { return t.particles[patch.firstParticle:patch.endOwned] }

// EdgesOf returns the edges of a patch's faces that no earlier patch has.
func (t *Tree) EdgesOf(patch *Node) [][2]uint16 { return t.edges[patch.firstEdge:patch.endEdge] }

// treeBuilder splits faces in halves, across the longest side of the box around their centers.
type treeBuilder struct {
	Tree
	all       []Face
	centers   [][3]float32 // by face, times three
	patchSize int32
	lastPatch []int32 // by particle: the last node that has it plus 1, or 0
	hasEdge   map[[2]uint16]bool
}

func newTree(points []Vec, faces []Face) Tree {
	b := treeBuilder{
		all:       faces,
		centers:   make([][3]float32, len(faces)),
		patchSize: int32(max(minPatchSize, 4*(len(faces)/len(points)+1))),
		lastPatch: make([]int32, len(points)),
		hasEdge:   make(map[[2]uint16]bool, 3*len(faces)/2),
	}
	b.Nodes = make([]Node, 0, len(points))
	b.faces = make([]int32, len(faces))
	b.edges = make([][2]uint16, 0, 3*len(faces))
	b.particles = make([]uint16, 0, 3*len(faces))
	for i, face := range faces {
		b.faces[i] = int32(i)
		p, q, r := points[face[0]], points[face[1]], points[face[2]]
		b.centers[i] = [3]float32{p.X + q.X + r.X, p.Y + q.Y + r.Y, p.Z + q.Z + r.Z}
	}
	b.add(0, int32(len(faces)))
	return Tree{Nodes: slices.Clone(b.Nodes), faces: b.faces, particles: slices.Clone(b.particles), edges: slices.Clone(b.edges)}
}

// add appends the node of a range of faces, and all below it.
func (b *treeBuilder) add(first, end int32) {
	node := len(b.Nodes)
	b.Nodes = append(b.Nodes, Node{firstFace: first, endFace: end})
	if end-first <= b.patchSize {
		b.listCorners(int32(node))
		b.listEdges(&b.Nodes[node])
		return
	}
	axis := b.longestAxis(b.faces[first:end])
	slices.SortFunc(b.faces[first:end], func(f, g int32) int {
		return cmp.Or(cmp.Compare(b.centers[f][axis], b.centers[g][axis]), int(f-g))
	})
	middle := (first + end) / 2
	b.add(first, middle)
	b.Nodes[node].Second = int32(len(b.Nodes))
	b.add(middle, end)
}

func (b *treeBuilder) longestAxis(faces []int32) (longest int) {
	var size float32
	for axis := range 3 {
		low := b.centers[faces[0]][axis]
		high := low
		for _, face := range faces {
			low = min(low, b.centers[face][axis])
			high = max(high, b.centers[face][axis])
		}
		if high-low > size {
			size = high - low
			longest = axis
		}
	}
	return longest
}

func (b *treeBuilder) listEdges(patch *Node) {
	patch.firstEdge = int32(len(b.edges))
	for _, number := range b.FacesOf(patch) {
		face := b.all[number]
		for i, from := range face {
			to := face[(i+1)%len(face)]
			if edge := [2]uint16{min(from, to), max(from, to)}; from != to && !b.hasEdge[edge] {
				b.hasEdge[edge] = true
				b.edges = append(b.edges, edge)
			}
		}
	}
	patch.endEdge = int32(len(b.edges))
}

// listCorners lists first the corners that are new to the tree, and then the patch's others.
func (b *treeBuilder) listCorners(node int32) {
	patch := &b.Nodes[node]
	list := func(wanted func(lastPatch int32) bool) int32 {
		for _, face := range b.FacesOf(patch) {
			for _, corner := range b.all[face] {
				if wanted(b.lastPatch[corner]) {
					b.lastPatch[corner] = node + 1
					b.particles = append(b.particles, corner)
				}
			}
		}
		return int32(len(b.particles))
	}
	patch.firstParticle = int32(len(b.particles))
	patch.endOwned = list(func(last int32) bool { return last == 0 })
	patch.endParticles = list(func(last int32) bool { return last != node+1 })
}
