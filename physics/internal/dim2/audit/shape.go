package audit

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

func (a *Auditor) checkChain(i int32) error {
	c := a.state.Chains.At(i)
	if c.Live() && !pool.LiveAt(a.state.Bodies.Rows, c.Body) {
		return fmt.Errorf("its body, %d, is not live", c.Body)
	}
	return nil
}

func (a *Auditor) checkShape(i int32) error {
	s := a.state.Shapes.At(i)
	if !s.Live() {
		if pool.LiveAt(a.baseline.State.Shapes.Rows, i) {
			a.changedShapes.Add(i)
		}
		return nil
	}
	if !pool.LiveAt(a.state.Bodies.Rows, s.Body) {
		return fmt.Errorf("its body, %d, is not live", s.Body)
	}
	chainSegment := s.Chain != 0
	if chainSegment {
		chain := s.Chain - 1
		if !pool.LiveAt(a.state.Chains.Rows, chain) || a.state.Chains.At(chain).Body != s.Body || s.Sensor {
			return fmt.Errorf("it cannot be a link of chain %d", chain)
		}
	}
	if owner := s.Owner - 1; s.Owner != 0 && (!pool.LiveAt(a.state.Bodies.Rows, owner) || !a.state.Bodies.At(owner).Character) {
		return fmt.Errorf("its owner, body %d, is not a character's", owner)
	}
	body := a.state.Bodies.At(s.Body)
	if body.Character {
		if err := a.checkCharacterShape(s); err != nil {
			return err
		}
	}

	var aabb geom.Bounds
	if a.shapeMatchesBaseline(i) {
		aabb = a.baseline.Convexes[i].AABB(body.WorldCenter(), body.Rotation)
	} else {
		a.changedShapes.Add(i)
		if err := collide.CheckGeometry(&s.Geometry, chainSegment); err != nil {
			return err
		}
		var convex collide.Convex
		convex.Set(&s.Geometry, chainSegment, body.Center)
		aabb = convex.AABB(body.WorldCenter(), body.Rotation)
	}
	if !s.FatAABB.Contains(aabb) {
		return errors.New("it reaches out of its broad-phase box")
	}
	return nil
}

// shapeMatchesBaseline reports whether a shape and its body are, bit for bit, the baseline's in all that
// the convex shape is derived from.
func (a *Auditor) shapeMatchesBaseline(i int32) bool {
	old := a.baseline.State.Shapes.Rows
	shape := a.state.Shapes.At(i)
	if int(i) >= len(old) || a.changedBodies.Has(shape.Body) {
		return false
	}
	// Most shapes are the same in every byte, which is quicker to see.
	return schema.SameBits(&old[i], shape) || state.ShapeBasis.Same(&old[i], shape)
}
