package audit

import (
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/joint"
)

func (a *Auditor) checkJoint(i int32) error {
	j := a.state.Joints.At(i)
	if !j.Live() {
		return nil
	}
	if !pool.LiveAt(a.state.Bodies.Rows, j.BodyA) || !pool.LiveAt(a.state.Bodies.Rows, j.BodyB) {
		return fmt.Errorf("its bodies, %d and %d, are not both live", j.BodyA, j.BodyB)
	}
	old := a.baseline.State.Joints.Rows
	sameEdge := pool.LiveAt(old, i) && old[i].BodyA == j.BodyA && old[i].BodyB == j.BodyB && old[i].Color == j.Color
	if !sameEdge {
		a.graph.Recheck.Add(j.BodyA)
		a.graph.Recheck.Add(j.BodyB)
	}
	return joint.Check(&j.JointSettings, j.BodyA, j.BodyB)
}
