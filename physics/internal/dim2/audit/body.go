package audit

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/consistency"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/state"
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
	if b.Character {
		a.characters.MarkBody(i)
	}
	if !b.Live() {
		return nil
	}

	var zero geom.Vec
	dynamic := b.Type == state.Dynamic
	switch {
	case !consistency.IsUnit(float32(b.Rotation.Cos*b.Rotation.Cos) + float32(b.Rotation.Sin*b.Rotation.Sin)):
		return fmt.Errorf("its rotation, %v, is not of unit length", b.Rotation)
	case dynamic && b.Mass < limit.MinMass:
		return fmt.Errorf("mass %v is below the limit of %v", b.Mass, limit.MinMass)
	case b.Inertia != 0 && b.Inertia < limit.MinInertia:
		return fmt.Errorf("inertia %v is below the limit of %v", b.Inertia, limit.MinInertia)
	case !dynamic && (b.Mass != 0 || b.Inertia != 0 || b.Center != zero || b.Force != zero || b.Torque != 0):
		return errors.New("it is not dynamic, and has mass or a load")
	case b.FixedRotation && b.Spin != 0:
		return errors.New("its rotation is fixed, and it has spin")
	case b.Asleep && (b.Type == state.Static || b.Disabled):
		return errors.New("it is asleep, and static or disabled")
	case !b.Awake() && (b.Velocity != zero || b.Spin != 0 || b.Force != zero || b.Torque != 0):
		return errors.New("it is static or asleep, and has a velocity or a load")
	}
	return nil
}
