package mesh

import (
	"slices"

	"github.com/retrace/retrace/physics/internal/dim3/meshlanes"
	"github.com/retrace/retrace/physics/internal/simd"
)

// This file builds a mesh's tree. It is eight wide, so one kernel tests all the children of a node. A twig is a
// node of a few dozen triangles at most, and its children are leaves. Those of any other node are nodes.

type node struct {
	boxes meshlanes.Boxes
	// Child i is the node starts[i]. In a twig it is the triangles of the mesh's order from there up to starts[i+1].
	starts [simd.Width + 1]int32
	used   uint8 // a bit for each child
	isTwig bool
	_      [2]byte
}

const (
	maxTwigSize = 32
	// minTwigSize holds for all twigs but a root, and so bounds the number of nodes.
	minTwigSize = maxTwigSize / 2
	// minLeafSize keeps the halves of a grid's cell together, since they have much the same box.
	minLeafSize = 2
	// From maxSpatialDepth on, a node splits its list evenly, so that no mesh makes a deep tree.
	maxSpatialDepth = 16
)

// maxNodes returns the most nodes of a tree. One that is no twig has eight children, or else two twigs at least.
func maxNodes(triangles int) int {
	twigs := 1 + triangles/minTwigSize
	return twigs + twigs/2 + twigs/14 + 1
}

// treeItem is a triangle that is being sorted into the tree.
type treeItem struct {
	center   [3]float32 // twice that of its box
	triangle int32
}

// buildTree makes the tree of a mesh that has so many triangles besides its slivers, and returns its box.
func (m *triangleMesh) buildTree(solid int) Box {
	items := make([]treeItem, 0, solid+len(m.standIns))
	for t := range int32(len(m.flags)) {
		if !m.isSliver(t) {
			items = append(items, m.itemOf(t))
		}
	}
	for _, s := range m.standIns {
		items = append(items, m.itemOf(s.sliver))
	}
	m.order = make([]int32, 0, len(items))
	m.nodes = make([]node, 0, maxNodes(len(items)))
	bounds := m.addNode(items, 0)
	m.nodes = slices.Clone(m.nodes)
	return bounds
}

func (m *triangleMesh) itemOf(t int32) treeItem {
	v := m.corners(t)
	box := boxAround(&v)
	return treeItem{center: [3]float32{box.Min.X + box.Max.X, box.Min.Y + box.Max.Y, box.Min.Z + box.Max.Z}, triangle: t}
}

// addNode adds the node for some items and all below it, and returns their box.
func (m *triangleMesh) addNode(items []treeItem, depth int) (bounds Box) {
	index := len(m.nodes)
	m.nodes = append(m.nodes, node{})
	n := node{isTwig: len(items) <= maxTwigSize}
	var buffer [simd.Width][]treeItem
	var parts [][]treeItem
	if n.isTwig {
		parts = divide(&buffer, items, minLeafSize, 2*minLeafSize-1, true)
	} else {
		parts = divide(&buffer, items, minTwigSize, maxTwigSize, depth < maxSpatialDepth)
	}
	for lane, part := range parts {
		var box Box
		if n.isTwig {
			n.starts[lane] = int32(len(m.order))
			box = m.addLeaf(part)
			n.starts[lane+1] = int32(len(m.order))
		} else {
			n.starts[lane] = int32(len(m.nodes))
			box = m.addNode(part, depth+1)
		}
		n.boxes.Min.Set(lane, box.Min)
		n.boxes.Max.Set(lane, box.Max)
		n.used |= 1 << lane
		if lane > 0 {
			box = box.union(&bounds)
		}
		bounds = box
	}
	m.nodes[index] = n
	return bounds
}

// addLeaf adds some items to the mesh's order, and returns their box.
func (m *triangleMesh) addLeaf(items []treeItem) (bounds Box) {
	for i, item := range items {
		m.order = append(m.order, item.triangle)
		v := m.corners(item.triangle)
		box := boxAround(&v)
		if i > 0 {
			box = box.union(&bounds)
		}
		bounds = box
	}
	return bounds
}

// divide splits the largest part of some items again and again, until there are eight or none is above a size. It
// splits in space, or else evenly, and makes no part smaller than the least size.
func divide(buffer *[simd.Width][]treeItem, items []treeItem, leastSize, smallEnough int, inSpace bool) [][]treeItem {
	buffer[0] = items
	parts := buffer[:1]
	for len(parts) < len(buffer) {
		largest := 0
		for i := range parts {
			if len(parts[i]) > len(parts[largest]) {
				largest = i
			}
		}
		part := parts[largest]
		if len(part) <= smallEnough {
			break
		}
		split := len(part) / 2
		if inSpace {
			split = min(max(partition(part), leastSize), len(part)-leastSize)
		}
		parts[largest] = part[:split]
		parts = slices.Insert(parts, largest+1, part[split:])
	}
	return parts
}

// partition moves the items that are below the middle of their longest extent to the front, and returns their
// number. If that parts none from the rest, it returns half of all.
func partition(items []treeItem) int {
	low := Vec{X: items[0].center[0], Y: items[0].center[1], Z: items[0].center[2]}
	high := low
	for i := range items {
		center := Vec{X: items[i].center[0], Y: items[i].center[1], Z: items[i].center[2]}
		low = low.Min(center)
		high = high.Max(center)
	}
	extent := low.To(high)
	axis, middle := 0, low.X+high.X
	switch longest := extent.Largest(); {
	case extent.X == longest:
	case extent.Z == longest:
		axis, middle = 2, low.Z+high.Z
	default:
		axis, middle = 1, low.Y+high.Y
	}
	middle *= 0.5

	below := 0
	for i := range items {
		if items[i].center[axis] < middle {
			items[i], items[below] = items[below], items[i]
			below++
		}
	}
	if below == 0 {
		return len(items) / 2
	}
	return below
}
