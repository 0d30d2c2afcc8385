package checkpoint

import "github.com/retrace/retrace/physics/internal/core/bitset"

// A branch has fanOut children, so each fanOutBits of a page's number choose one on the way down.
const (
	fanOutBits = 4
	fanOut     = 1 << fanOutBits
)

// node is a branch or a leaf of a tree of pages. Nil stands for a tree whose pages are all empty.
//
// Trees share their nodes, and a node that has more than one holder is never changed. To change a page,
// the nodes on the path to it are copied (Driscoll and others, "Making Data Structures Persistent", 1989).
type node struct {
	holders  int32          // the branches, checkpoints and tables that point to it
	children *[fanOut]*node // of a branch
	data     []byte         // of a leaf: the rows of its page
	hash     uint64         // of a leaf
}

// emptyLeaf is found where a tree has no leaf.
var emptyLeaf node

// forest is all the trees of one table. It reuses the nodes that none of them holds any longer.
type forest struct {
	height   int // the levels of branches above the leaves
	pageSize int // in bytes

	branches, leaves nodePool
}

func newForest(pages, pageSize int) forest {
	f := forest{pageSize: pageSize}
	for covered := 1; covered < pages; covered *= fanOut {
		f.height++
	}
	return f
}

// childIndex returns which child leads to a page, from a branch at some height.
func childIndex(page int32, height int) int32 {
	return page >> (fanOutBits * (height - 1)) & (fanOut - 1)
}

// find returns the leaf of a page, to be read only.
func (f *forest) find(root *node, page int32) *node {
	n := root
	for height := f.height; height > 0 && n != nil; height-- {
		n = n.children[childIndex(page, height)]
	}
	if n == nil {
		return &emptyLeaf
	}
	return n
}

// put makes a new leaf that of a page, in this tree alone. It may replace the root.
func (f *forest) put(root **node, page int32, leaf *node) {
	link := root
	for height := f.height; height > 0; height-- {
		if isShared(*link) {
			*link = f.copyBranch(*link)
		}
		link = &(*link).children[childIndex(page, height)]
	}
	f.release(*link)
	*link = leaf
}

func isShared(n *node) bool { return n == nil || n.holders > 1 }

// copyBranch takes one holder from a shared branch, and gives it a copy.
func (f *forest) copyBranch(shared *node) *node {
	branch := f.newBranch()
	if shared == nil {
		return branch
	}
	shared.holders--
	*branch.children = *shared.children
	for _, child := range branch.children {
		f.hold(child)
	}
	return branch
}

func (f *forest) newBranch() *node {
	return f.branches.take(func(slab *[slabSize]node) {
		children := new([slabSize][fanOut]*node)
		for i := range slab {
			slab[i].children = &children[i]
		}
	})
}

func (f *forest) newLeaf() *node {
	return f.leaves.take(func(slab *[slabSize]node) {
		data := make([]byte, slabSize*f.pageSize)
		for i := range slab {
			slab[i].data = data[i*f.pageSize:][:0:f.pageSize]
		}
	})
}

// slabSize is how many nodes are allocated together. It is small, since one node in use keeps its whole slab alive.
const slabSize = 4

// nodePool is the branches or the leaves of a forest.
type nodePool struct {
	free  []*node
	total int
}

// take returns a free node, with one holder. A pool that has none grows by half, so that a world whose
// changes vary from frame to frame soon stops allocating. Fill gives new nodes their memory.
func (p *nodePool) take(fill func(slab *[slabSize]node)) *node {
	if len(p.free) == 0 {
		slabs := p.total/2/slabSize + 1
		p.total += slabs * slabSize
		p.free = make([]*node, 0, p.total)
		for range slabs {
			slab := new([slabSize]node)
			fill(slab)
			for i := range slab {
				p.free = append(p.free, &slab[i])
			}
		}
	}
	last := len(p.free) - 1
	n := p.free[last]
	p.free = p.free[:last]
	n.holders = 1
	return n
}

// dropSpares leaves the free nodes to the garbage collector.
func (f *forest) dropSpares() {
	for _, p := range [...]*nodePool{&f.branches, &f.leaves} {
		p.total -= len(p.free)
		p.free = nil
	}
}

// hold counts one more holder of a tree, and returns the tree.
func (f *forest) hold(n *node) *node {
	if n != nil {
		n.holders++
	}
	return n
}

// release undoes hold, and frees what then has no holder.
func (f *forest) release(n *node) {
	if n == nil {
		return
	}
	n.holders--
	switch {
	case n.holders > 0:
	case n.children == nil:
		f.leaves.free = append(f.leaves.free, n)
	default:
		for _, child := range n.children {
			f.release(child)
		}
		clear(n.children[:]) // so that a spare branch keeps no spare leaf alive
		f.branches.free = append(f.branches.free, n)
	}
}

// forget leaves the free nodes to the garbage collector.
func (f *forest) forget() {
	f.branches = nodePool{}
	f.leaves = nodePool{}
}

// addDifferences adds to a set the pages whose leaves two trees do not share.
func (f *forest) addDifferences(pages *bitset.Set, a, b *node) {
	addDifferences(pages, a, b, f.height, 0)
}

// addDifferences compares two nodes that have a height, and a number among the nodes of that height.
func addDifferences(pages *bitset.Set, a, b *node, height int, number int32) {
	switch {
	case a == b:
	case height == 0:
		pages.Add(number)
	default:
		for i := range int32(fanOut) {
			addDifferences(pages, childOf(a, i), childOf(b, i), height-1, number*fanOut+i)
		}
	}
}

func childOf(branch *node, i int32) *node {
	if branch == nil {
		return nil
	}
	return branch.children[i]
}
