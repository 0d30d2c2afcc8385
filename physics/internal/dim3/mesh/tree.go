package mesh

import "slices"

// node is a box in a mesh's tree. The first child of a branch is the node after it.
type node struct {
	box   Box
	link  int32 // a branch's second child, or where a leaf's triangles start in the mesh's order
	count int32 // of a leaf's triangles, or 0 for a branch
}

const (
	maxLeafSize = 8
	// minLeafSize holds for all leaves but a root, and so bounds the number of nodes.
	minLeafSize = 4
	// From maxSpatialDepth on, a branch splits its list in half, so that no mesh makes a deep tree.
	maxSpatialDepth = 64
)

// treeItem is a triangle that is being sorted into the tree.
type treeItem struct {
	center   [3]float32 // twice that of its box
	triangle int32
}

// buildTree makes the tree of a mesh that has so many triangles besides its slivers. It splits the
// triangles at the middle of the longest side of the box around their centers.
func (m *triangleMesh) buildTree(solid int) {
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
	m.nodes = make([]node, 0, 1+2*len(items)/minLeafSize)
	m.addNode(items, 0)
	m.nodes = slices.Clone(m.nodes)
}

func (m *triangleMesh) itemOf(t int32) treeItem {
	v := m.corners(t)
	box := boxAround(&v)
	return treeItem{center: [3]float32{box.Min.X + box.Max.X, box.Min.Y + box.Max.Y, box.Min.Z + box.Max.Z}, triangle: t}
}

// addNode adds the node for some items and all below it, and returns its index.
func (m *triangleMesh) addNode(items []treeItem, depth int) int32 {
	index := int32(len(m.nodes))
	if len(items) <= maxLeafSize {
		m.nodes = append(m.nodes, m.newLeaf(items))
		return index
	}
	split := len(items) / 2
	if depth < maxSpatialDepth {
		split = min(max(partition(items), minLeafSize), len(items)-minLeafSize)
	}
	m.nodes = append(m.nodes, node{})
	first := m.addNode(items[:split], depth+1)
	second := m.addNode(items[split:], depth+1)
	m.nodes[index] = node{box: m.nodes[first].box.union(&m.nodes[second].box), link: second}
	return index
}

func (m *triangleMesh) newLeaf(items []treeItem) node {
	leaf := node{link: int32(len(m.order)), count: int32(len(items))}
	for i, item := range items {
		m.order = append(m.order, item.triangle)
		v := m.corners(item.triangle)
		box := boxAround(&v)
		if i > 0 {
			box = box.union(&leaf.box)
		}
		leaf.box = box
	}
	return leaf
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

func (m *triangleMesh) trianglesOf(leaf *node) []int32 {
	return m.order[leaf.link : leaf.link+leaf.count]
}

// query is [Surface.Query] for a node that overlaps the box. It returns false if visit has.
func (m *triangleMesh) query(index int32, box *Box, visit func(Triangle) bool) bool {
	n := &m.nodes[index]
	if n.count == 0 {
		for _, child := range [2]int32{index + 1, n.link} {
			if m.nodes[child].box.overlaps(box) && !m.query(child, box, visit) {
				return false
			}
		}
		return true
	}
	for _, t := range m.trianglesOf(n) {
		v := m.corners(t)
		around := boxAround(&v)
		if around.overlaps(box) && !m.isSliver(t) && !visit(m.triangle(t)) {
			return false
		}
	}
	return true
}

// along is [Surface.along] for a node that the path meets.
func (m *triangleMesh) along(p *path, index int32, visit func(candidate)) {
	n := &m.nodes[index]
	if n.count > 0 {
		for _, t := range m.trianglesOf(n) {
			v := m.corners(t)
			p.offer(t, &v, visit)
		}
		return
	}
	near, far := index+1, n.link
	nearSpan := p.span(&m.nodes[near].box)
	farSpan := p.span(&m.nodes[far].box)
	if farSpan.enter < nearSpan.enter {
		near, far = far, near
		nearSpan, farSpan = farSpan, nearSpan
	}
	if p.meets(nearSpan) {
		m.along(p, near, visit)
	}
	if p.meets(farSpan) {
		m.along(p, far, visit)
	}
}
