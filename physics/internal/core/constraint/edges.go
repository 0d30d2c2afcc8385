// Package constraint is what the solvers of all engines share. It has the constraint graph: which
// contacts and joints meet each object, which shapes each body has, and which colors each body's
// constraints have taken. And it has the plan, which sorts a step's work into groups and batches.
//
// It works on indices alone, touches no state, and allocates only in its constructors.
package constraint

import "iter"

// Edges is a graph that lists, for each node, the edges that meet it. The order of a list depends
// on history, so nothing that affects a result may depend on it.
type Edges struct {
	nodes []node
	// Edge e has the ends 2e+2 and 2e+3, so an end's partner differs from it in the lowest bit.
	ends []edgeEnd
}

// noEnd ends a list. Its entry may be written, which saves a branch, and is never read.
const noEnd = 0

type node struct{ first, degree int32 }

// edgeEnd is one end of an edge, in the doubly linked list of its node.
type edgeEnd struct{ prev, next, node int32 }

func firstEndOf(edge int32) int32 { return 2*edge + 2 }
func edgeOf(end int32) int32      { return end>>1 - 1 }
func partnerOf(end int32) int32   { return end ^ 1 }

// NewEdges returns a graph without edges, with room for so many.
func NewEdges(nodes, edges int) Edges {
	return Edges{nodes: make([]node, nodes), ends: make([]edgeEnd, 2*edges+2)}
}

// Add joins the nodes a and b by an edge.
func (g *Edges) Add(edge, a, b int32) {
	g.attach(firstEndOf(edge), a)
	g.attach(firstEndOf(edge)+1, b)
}

func (g *Edges) attach(end, at int32) {
	n := &g.nodes[at]
	g.ends[end] = edgeEnd{prev: noEnd, next: n.first, node: at}
	g.ends[n.first].prev = end
	n.first = end
	n.degree++
}

// Remove takes an edge away.
func (g *Edges) Remove(edge int32) {
	g.detach(firstEndOf(edge))
	g.detach(firstEndOf(edge) + 1)
}

func (g *Edges) detach(end int32) {
	gone := g.ends[end]
	n := &g.nodes[gone.node]
	if gone.prev == noEnd {
		n.first = gone.next
	} else {
		g.ends[gone.prev].next = gone.next
	}
	g.ends[gone.next].prev = gone.prev
	n.degree--
}

// At visits each edge at a node, with the node at its other end. An edge from the node to itself is
// visited twice.
func (g *Edges) At(at int32) iter.Seq2[int32, int32] {
	return func(yield func(edge, other int32) bool) {
		for end := g.nodes[at].first; end != noEnd; end = g.ends[end].next {
			if !yield(edgeOf(end), g.ends[partnerOf(end)].node) {
				return
			}
		}
	}
}

// Between visits the edges that join a and b. It walks the shorter of their two lists.
func (g *Edges) Between(a, b int32) iter.Seq[int32] {
	if g.nodes[b].degree < g.nodes[a].degree {
		a, b = b, a
	}
	return func(yield func(int32) bool) {
		for end := g.nodes[a].first; end != noEnd; end = g.ends[end].next {
			if g.ends[partnerOf(end)].node == b && !yield(edgeOf(end)) {
				return
			}
		}
	}
}
