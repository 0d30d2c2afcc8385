package audit

import (
	"errors"

	"github.com/retrace/retrace/physics/internal/core/consistency"
)

// checkGraph checks the constraint graph around the bodies that the earlier checks have noted. Besides the rules of
// [consistency.Graph], no edge may join a sleeping body to an awake one.
func (a *Auditor) checkGraph(first *consistency.FirstError) {
	s := a.state
	if first.Err != nil || a.graph.Recheck.Len() == 0 {
		return
	}
	a.graph.Reset(s.Bodies.Len())
	for i := range s.Shapes.Rows {
		a.graph.SetShape(int32(i), s.Shapes.Rows[i].Body)
	}
	first.Rows("Contacts", s.Contacts.Len(), a.checkContactInGraph)
	first.Rows("Joints", s.Joints.Len(), a.checkJointInGraph)
	first.Rows("Shapes", s.Shapes.Len(), a.graph.CheckPairsOf)
}

func (a *Auditor) checkContactInGraph(i int32) error {
	c := a.state.Contacts.At(i)
	if !c.Live() {
		return nil
	}
	bodyA, bodyB, recheck := a.graph.BodiesOf(c.ShapeA, c.ShapeB)
	if !recheck {
		return nil
	}
	if isLeader := c.Place == 0; isLeader {
		a.graph.AddPair(i, c.ShapeA, c.ShapeB)
	}
	if !a.isSolved(c) {
		return nil
	}
	return a.checkEdge(bodyA, bodyB, c.Color)
}

func (a *Auditor) checkJointInGraph(i int32) error {
	j := a.state.Joints.At(i)
	if j.Live() && (a.graph.Recheck.Has(j.BodyA) || a.graph.Recheck.Has(j.BodyB)) {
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
	return a.graph.TakeColor(a.state.DynamicOrFixed(indexA), a.state.DynamicOrFixed(indexB), color)
}
