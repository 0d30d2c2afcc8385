package audit

import (
	"errors"
	"fmt"
)

// This file checks the constraint graph, whose nodes are bodies and whose edges are the solved contacts and
// the joints. The solver relies on three things:
//
//   - No edge joins a sleeping body to an awake one.
//   - No two edges of one dynamic body have the same color, since a color's edges are solved at once.
//   - No two shapes have more than one leading contact.
//
// Edges that the baseline has too cannot clash with each other. So the checks are made only around
// bodiesToRecheck: the bodies that have changed, have a new edge, or have woken or fallen asleep.

// shapeNode is what these checks need of a shape.
type shapeNode struct {
	body    int32
	recheck bool
	// firstContactPlus1 heads the list of its contacts with higher shapes, and is 0 if there are none.
	firstContactPlus1 int32
	// lastPartnerPlus1 is the last lower shape that was found to have a contact with it.
	lastPartnerPlus1 int32
}

// contactEdge is a contact in the list of its lower shape.
type contactEdge struct{ nextPlus1, higherShape int32 }

func (a *Auditor) resetGraph() {
	clear(a.colorMasks[:a.state.Bodies.Len()])
	for i := range a.state.Shapes.Rows {
		body := a.state.Shapes.Rows[i].Body
		a.shapeNodes[i] = shapeNode{body: body, recheck: a.bodiesToRecheck.Has(body)}
	}
}

// checkContactInGraph also adds a leader to its lower shape's list.
func (a *Auditor) checkContactInGraph(i int32) error {
	c := a.state.Contacts.At(i)
	if !c.Live() {
		return nil
	}
	higherShape := max(c.ShapeA, c.ShapeB)
	lower, higher := &a.shapeNodes[min(c.ShapeA, c.ShapeB)], &a.shapeNodes[higherShape]
	if !lower.recheck && !higher.recheck {
		return nil
	}
	if c.Place == 0 {
		a.contactEdges[i] = contactEdge{nextPlus1: lower.firstContactPlus1, higherShape: higherShape}
		lower.firstContactPlus1 = i + 1
	}
	if !a.isSolved(c) {
		return nil
	}
	return a.checkEdge(lower.body, higher.body, c.Color)
}

func (a *Auditor) checkJointInGraph(i int32) error {
	j := a.state.Joints.At(i)
	if j.Live() && (a.bodiesToRecheck.Has(j.BodyA) || a.bodiesToRecheck.Has(j.BodyB)) {
		return a.checkEdge(j.BodyA, j.BodyB, j.Color)
	}
	return nil
}

// checkEdge also takes the edge's color on both of its bodies.
func (a *Auditor) checkEdge(indexA, indexB int32, color uint8) error {
	bodyA, bodyB := a.state.Bodies.At(indexA), a.state.Bodies.At(indexB)
	if bodyA.Asleep && bodyB.Awake() || bodyB.Asleep && bodyA.Awake() {
		return errors.New("it joins a sleeping body to an awake one")
	}
	wasFree := a.colorMasks.Take(a.state.DynamicOrFixed(indexA), a.state.DynamicOrFixed(indexB), color)
	if !wasFree {
		return fmt.Errorf("color %d is used twice on one body", color)
	}
	return nil
}

// checkNoDuplicateContacts checks that a shape has at most one contact with each higher shape.
func (a *Auditor) checkNoDuplicateContacts(shape int32) error {
	for contactPlus1 := a.shapeNodes[shape].firstContactPlus1; contactPlus1 != 0; {
		edge := a.contactEdges[contactPlus1-1]
		higher := &a.shapeNodes[edge.higherShape]
		if higher.lastPartnerPlus1 == shape+1 {
			return fmt.Errorf("it has two contacts with shape %d", edge.higherShape)
		}
		higher.lastPartnerPlus1 = shape + 1
		contactPlus1 = edge.nextPlus1
	}
	return nil
}
