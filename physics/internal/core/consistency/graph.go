package consistency

import (
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/core/constraint"
)

// Graph checks the constraint graph, whose nodes are bodies and whose edges are the solved contacts and the joints.
// The solver relies on two things of it:
//
//   - No two edges of one dynamic body have the same color, since a color's edges are solved at once.
//   - No two shapes are listed as a pair twice.
//
// Edges that a sound state has too cannot clash with each other, so only those at the bodies in Recheck are checked.
// An audit fills that set, calls [Graph.Reset], and sets each shape. It then gives the graph its pairs and edges.
type Graph struct {
	// Recheck is the bodies that have changed, have a new edge, or have woken or fallen asleep.
	Recheck bitset.Set

	colors constraint.ColorMasks
	shapes []shapeNode // by shape
	pairs  []pair      // by contact
}

// shapeNode is what the checks need of a shape.
type shapeNode struct {
	body    int32
	recheck bool
	// firstContactPlus1 heads the list of its contacts with higher shapes, and is 0 if there are none.
	firstContactPlus1 int32
	// lastPartnerPlus1 is the last lower shape that was found to have a contact with it.
	lastPartnerPlus1 int32
}

// pair is a contact in the list of its lower shape.
type pair struct{ nextPlus1, higherShape int32 }

// NewGraph returns the checks for states with at most so many rows.
func NewGraph(bodies, shapes, contacts int) Graph {
	return Graph{
		Recheck: bitset.New(bodies),
		colors:  make(constraint.ColorMasks, bodies),
		shapes:  make([]shapeNode, shapes),
		pairs:   make([]pair, contacts),
	}
}

// Reset frees the colors of a state's bodies, of which there are so many.
func (g *Graph) Reset(bodies int) { clear(g.colors[:bodies]) }

// SetShape says which body a shape is on, and forgets its pairs.
func (g *Graph) SetShape(shape, body int32) {
	g.shapes[shape] = shapeNode{body: body, recheck: g.Recheck.Has(body)}
}

// BodiesOf returns the bodies of two shapes, and whether either is to be checked.
func (g *Graph) BodiesOf(shapeA, shapeB int32) (a, b int32, recheck bool) {
	nodeA, nodeB := &g.shapes[shapeA], &g.shapes[shapeB]
	return nodeA.body, nodeB.body, nodeA.recheck || nodeB.recheck
}

// AddPair lists the contact that stands for two shapes.
func (g *Graph) AddPair(contact, shapeA, shapeB int32) {
	lower := &g.shapes[min(shapeA, shapeB)]
	g.pairs[contact] = pair{nextPlus1: lower.firstContactPlus1, higherShape: max(shapeA, shapeB)}
	lower.firstContactPlus1 = contact + 1
}

// TakeColor takes an edge's color on both of its bodies, each of which is dynamic or is [constraint.Fixed].
func (g *Graph) TakeColor(a, b int32, color uint8) error {
	wasFree := g.colors.Take(a, b, color)
	if !wasFree {
		return fmt.Errorf("color %d is used twice on one body", color)
	}
	return nil
}

// CheckPairsOf checks that a shape has at most one contact with each higher shape. All pairs must have been added.
func (g *Graph) CheckPairsOf(shape int32) error {
	for contactPlus1 := g.shapes[shape].firstContactPlus1; contactPlus1 != 0; {
		p := g.pairs[contactPlus1-1]
		higher := &g.shapes[p.higherShape]
		if higher.lastPartnerPlus1 == shape+1 {
			return fmt.Errorf("it has two contacts with shape %d", p.higherShape)
		}
		higher.lastPartnerPlus1 = shape + 1
		contactPlus1 = p.nextPlus1
	}
	return nil
}
