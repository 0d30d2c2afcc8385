package audit

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/geometry"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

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
	if a.isCharacterShape(s) {
		if err := a.checkCharacterShape(s); err != nil {
			return err
		}
	}
	if s.Kind == state.Voxels {
		return a.checkGridShape(i)
	}
	if a.shapeMatchesBaseline(i) {
		return a.checkShapeInItsBox(i, &a.baseline.Colliders[i])
	}

	a.changedShapes.Add(i)
	data := a.assets.Find(s.Digest)
	if err := geometry.Check(&s.Geometry, data); err != nil {
		return err
	}
	body := a.state.Bodies.At(s.Body)
	if body.Type == state.Dynamic && !s.Kind.IsConvex() {
		return errors.New("it has no volume, and its body is dynamic")
	}
	var collider collide.Shape
	collider.Set(&s.Geometry, data, body.Center)
	return a.checkShapeInItsBox(i, &collider)
}

func (a *Auditor) checkShapeInItsBox(i int32, collider *collide.Shape) error {
	s := a.state.Shapes.At(i)
	body := a.state.Bodies.At(s.Body)
	if !s.FatAABB.Contains(collider.AABB(body.WorldCenter(), body.Rotation)) {
		return errors.New("it reaches out of its broad-phase box")
	}
	return nil
}

func (a *Auditor) isRoutineShape(i int) bool {
	s := &a.state.Shapes.Rows[i]
	if !s.Live() || s.Kind == state.Voxels || !pool.LiveAt(a.state.Bodies.Rows, s.Body) || a.isCharacterShape(s) || !a.shapeMatchesBaseline(int32(i)) {
		return false
	}
	return a.checkShapeInItsBox(int32(i), &a.baseline.Colliders[i]) == nil
}

// shapeMatchesBaseline reports whether a shape and its body are, bit for bit, the baseline's in all that
// the collider is derived from.
func (a *Auditor) shapeMatchesBaseline(i int32) bool {
	old := a.baseline.State.Shapes.Rows
	shape := a.state.Shapes.At(i)
	if int(i) >= len(old) || a.changedBodies.Has(shape.Body) {
		return false
	}
	// Most shapes are the same in every byte, which is quicker to see.
	return schema.SameBits(&old[i], shape) || state.ShapeBasis.Same(&old[i], shape)
}

// eachDigest visits the digests that the shapes and the soft bodies name.
func (a *Auditor) eachDigest(yield func(asset.Digest) bool) {
	for i := range a.state.Shapes.Rows {
		if shape := &a.state.Shapes.Rows[i]; shape.Kind >= state.Hull && shape.Kind != state.Voxels && !yield(shape.Digest) {
			return
		}
	}
	a.eachSoftDigest(yield)
}
