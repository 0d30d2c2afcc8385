// Package constraint is the scratch that ties objects together: who touches whom,
// and which colors each body's constraints have taken.
package constraint

import "iter"

// Edges lists, for each node, the edges that meet it. The order of a list
// depends on history, so nothing that affects a result may depend on it.
type Edges struct {
	nodes []node
	ends  []end // edge e has the ends 2e+2 and 2e+3; 0 is no end
}

type node struct{ first, degree int32 }

type end struct{ prev, next, node int32 }

// NewEdges returns a graph without edges.
func NewEdges(nodes, edges int) Edges {
	return Edges{make([]node, nodes), make([]end, 2*edges+2)}
}

// Add joins the nodes a and b by an edge.
func (g *Edges) Add(edge, a, b int32) {
	g.attach(2*edge+2, a)
	g.attach(2*edge+3, b)
}

func (g *Edges) attach(e, at int32) {
	n := &g.nodes[at]
	g.ends[e] = end{next: n.first, node: at}
	g.ends[n.first].prev = e
	n.first = e
	n.degree++
}

// Remove takes an edge away.
func (g *Edges) Remove(edge int32) {
	g.detach(2*edge + 2)
	g.detach(2*edge + 3)
}

func (g *Edges) detach(e int32) {
	gone := g.ends[e]
	n := &g.nodes[gone.node]
	if gone.prev == 0 {
		n.first = gone.next
	} else {
		g.ends[gone.prev].next = gone.next
	}
	g.ends[gone.next].prev = gone.prev
	n.degree--
}

// At visits each edge at a node, with the node at its other end. A loop is
// visited twice.
func (g *Edges) At(at int32) iter.Seq2[int32, int32] {
	return func(yield func(edge, other int32) bool) {
		for e := g.nodes[at].first; e != 0; e = g.ends[e].next {
			if !yield(e>>1-1, g.ends[e^1].node) {
				return
			}
		}
	}
}

// Between visits the edges that join a and b.
func (g *Edges) Between(a, b int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		if g.nodes[b].degree < g.nodes[a].degree {
			a, b = b, a
		}
		for e := g.nodes[a].first; e != 0; e = g.ends[e].next {
			if g.ends[e^1].node == b && !yield(e>>1-1) {
				return
			}
		}
	}
}
