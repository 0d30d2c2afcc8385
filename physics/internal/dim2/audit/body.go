package audit

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

func (a *Auditor) body(i int32) error {
	b := &a.st.Bodies[i]
	if old := a.known.State.Bodies; int(i) < len(old) {
		if !bodyBasis.Same(&old[i], b) {
			a.alteredBodies.Add(i)
			a.suspects.Add(i)
		} else if old[i].Asleep != b.Asleep {
			a.suspects.Add(i)
		}
	}
	if b.Character {
		a.puppets.Add(i)
	}
	var zero geom.Vec
	switch dynamic := b.Type == state.Dynamic; {
	case !b.Live():
	case !isUnit(b.Rotation.Cos, b.Rotation.Sin):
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

// character takes its body off the list of those that claim to have one.
func (a *Auditor) character(i int32) error {
	c := &a.st.Characters[i]
	if !c.Live() {
		return nil
	}
	if int(c.Body) >= len(a.st.Bodies) || !a.puppets.Has(c.Body) {
		return fmt.Errorf("body %d is not its own", c.Body)
	}
	a.puppets.Remove(c.Body)
	if b := &a.st.Bodies[c.Body]; b.Type != state.Kinematic || !b.Awake() || !b.NoSleep || b.Rotation != geom.NoRot() || b.Spin != 0 {
		return fmt.Errorf("its body, %d, is not kinematic, upright and ever awake", c.Body)
	}
	if c.Ground != (pool.ID{}) && !issued(c.Ground, len(a.st.Shapes)) {
		return errNeverWas
	}
	return nil
}

func (a *Auditor) clothed(i int32) error {
	if c := &a.st.Characters[i]; c.Live() && !a.puppets.Has(c.Body) {
		return fmt.Errorf("body %d has no shape", c.Body)
	}
	return nil
}

func (a *Auditor) chain(i int32) error {
	if c := &a.st.Chains[i]; c.Live() && !pool.LiveAt(a.st.Bodies, c.Body) {
		return fmt.Errorf("its body, %d, is not live", c.Body)
	}
	return nil
}

func (a *Auditor) shape(i int32) error {
	s := &a.st.Shapes[i]
	switch {
	case !s.Live():
		if pool.LiveAt(a.known.State.Shapes, i) {
			a.ChangedShapes.Add(i)
		}
		return nil
	case !pool.LiveAt(a.st.Bodies, s.Body):
		return fmt.Errorf("its body, %d, is not live", s.Body)
	case s.Chain != 0 && (!pool.LiveAt(a.st.Chains, s.Chain-1) || a.st.Chains[s.Chain-1].Body != s.Body || s.Sensor):
		return fmt.Errorf("it cannot be a link of chain %d", s.Chain-1)
	}
	body := &a.st.Bodies[s.Body]
	if body.Character {
		if a.puppets.Has(s.Body) || !a.isCapsule(s) {
			return errors.New("it is a character's, and is a second shape or is not a solid capsule that stands on its origin")
		}
		a.puppets.Add(s.Body)
	}
	var bounds geom.Bounds
	if a.isKnown(i) {
		bounds = a.known.Convexes[i].AABB(body.WorldCenter(), body.Rotation)
	} else {
		if err := collide.CheckGeometry(&s.Geometry, s.Chain != 0); err != nil {
			return err
		}
		var hull collide.Convex
		hull.Set(&s.Geometry, s.Chain != 0, body.Center)
		bounds = hull.AABB(body.WorldCenter(), body.Rotation)
		a.ChangedShapes.Add(i)
	}
	if !s.FatAABB.Contains(bounds) {
		return errors.New("it reaches out of its broad-phase box")
	}
	return nil
}

func (a *Auditor) isCapsule(s *state.Shape) bool {
	up := a.st.World.Row.Up()
	upright := s.Count == 1 || s.Count == 2 && s.Points[1].X == 0 && s.Points[1].Dot(up) > s.Radius
	sized := s.Radius >= limit.MinRadius && s.Radius <= limit.LocalLength/2
	return upright && sized && s.Points[0] == up.Scale(s.Radius) && !s.Sensor && s.Chain == 0
}

// What a shape's scratch is derived from, in itself and in its body.
var (
	shapeBasis = schema.BasisOf[state.Shape](state.Vocabulary)
	bodyBasis  = schema.BasisOf[state.Body](state.Vocabulary)
)

// isKnown reports whether a shape is, bit for bit, the known one on a like body.
func (a *Auditor) isKnown(i int32) bool {
	old, shape := a.known.State.Shapes, &a.st.Shapes[i]
	return int(i) < len(old) && shapeBasis.Same(&old[i], shape) && !a.alteredBodies.Has(shape.Body)
}
