package audit

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/consistency"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

func (a *Auditor) checkBody(i int32) error {
	b := a.state.Bodies.At(i)
	if old := a.baseline.State.Bodies.Rows; int(i) < len(old) {
		if !state.BodyBasis.Same(&old[i], b) {
			a.changedBodies.Add(i)
			a.graph.Recheck.Add(i)
		} else if old[i].Asleep != b.Asleep {
			a.graph.Recheck.Add(i)
		}
	}
	if b.Character && b.Live() {
		a.characters.MarkBody(i)
	}
	return checkBodyAlone(b)
}

func (a *Auditor) isRoutineBody(i int) bool {
	b := &a.state.Bodies.Rows[i]
	old := a.baseline.State.Bodies.Rows
	return i < len(old) && !b.Character && state.BodyBasis.Same(&old[i], b) && old[i].Asleep == b.Asleep && checkBodyAlone(b) == nil
}

func checkBodyAlone(b *state.Body) error {
	if !b.Live() {
		return nil
	}

	var zero geom3d.Vec
	freeLinear, freeAngular := b.FreeAxes()
	dynamic := b.Type == state.Dynamic
	switch {
	case !consistency.IsUnit(b.Rotation.Dot(b.Rotation)):
		return fmt.Errorf("its rotation, %v, is not of unit length", b.Rotation)
	case dynamic && b.Mass < limit.MinMass:
		return fmt.Errorf("mass %v is below the limit of %v", b.Mass, limit.MinMass)
	case !dynamic && (b.Mass != 0 || b.Inertia != (state.Inertia{}) || b.Center != zero || b.Force != zero || b.Torque != zero):
		return errors.New("it is not dynamic, and has mass or a load")
	case b.Velocity.Mul(freeLinear) != b.Velocity || b.Spin.Mul(freeAngular) != b.Spin:
		return errors.New("it moves along or about an axis that is locked")
	case b.Asleep && (b.Type == state.Static || b.Disabled):
		return errors.New("it is asleep, and static or disabled")
	case !b.Awake() && (b.Velocity != zero || b.Spin != zero || b.Force != zero || b.Torque != zero):
		return errors.New("it is static or asleep, and has a velocity or a load")
	}
	return nil
}
