package stage

import "github.com/retrace/retrace/physics/geom3d"

// Most fast bodies are in open air, or in the hollow of a mesh, and the test here is all that they cost.

// emptySpace is a box in which a worker has found nothing static. Bodies that come one after the other tend to be
// neighbors, such as the limbs of a falling doll, so one search does for several. It changes no result.
type emptySpace struct {
	bounds geom3d.Bounds
	margin float64 // of the next search; it grows for as long as the searches find nothing
}

// holds reports whether the space holds a sphere that moves from a place.
func (e *emptySpace) holds(from *geom3d.Pos, by *geom3d.Vec, radius float32) bool {
	reach := float64(by.Len() + radius)
	b := &e.bounds
	return b.Min.Y <= from.Y-reach && from.Y+reach <= b.Max.Y &&
		b.Min.X <= from.X-reach && from.X+reach <= b.Max.X &&
		b.Min.Z <= from.Z-reach && from.Z+reach <= b.Max.Z
}

// isInTheOpen reports whether nothing static is near the way of a body, however that turns.
func (cc *Continuous) isInTheOpen(body int32, space *emptySpace) bool {
	const (
		maxMargin = 100
		// padding is more than rounding can move a box that is taken into the frame of the largest surface. So each
		// body that the space holds would have passed a search of its own.
		padding = 0.25
	)
	center, translation := &cc.env.SolverBodies[body].Center, &cc.env.DeltaPositions[body].Linear
	radius := cc.bodies.extents[body].outer
	if space.holds(center, translation, radius) {
		return true
	}
	swept := boundsAlong(*center, *translation, radius)
	if space.margin > 0 && cc.isEmpty(swept.Grow(space.margin+padding)) {
		space.bounds = swept.Grow(space.margin)
		space.margin = min(space.margin+space.margin, maxMargin)
		return true
	}
	space.margin = 0
	if !cc.isEmpty(swept) {
		return false
	}
	space.margin = min(float64(radius+radius), maxMargin)
	return true
}

// isEmpty reports whether no static shape may be in some bounds.
func (cc *Continuous) isEmpty(bounds geom3d.Bounds) bool {
	isEmpty := true
	cc.broadPhase.static.Query(bounds, func(shape int32) { isEmpty = isEmpty && !cc.mayBeIn(shape, &bounds) })
	return isEmpty
}

// mayBeIn reports whether a static shape may be in some bounds. A surface is judged by its triangles, and a grid by its cells.
func (cc *Continuous) mayBeIn(shape int32, bounds *geom3d.Bounds) bool {
	if !cc.state.Shapes.At(shape).FatAABB.Overlaps(*bounds) {
		return false
	}
	collider := cc.shapes.Collider(shape)
	if !collider.IsSurface() && collider.Voxels() == nil {
		return true
	}
	half := bounds.Max.Sub(bounds.Min).Scale(0.5)
	box, _ := cc.shapes.PoseToLocal(shape, geom3d.Pose{Position: bounds.Min.Add(half), Rotation: geom3d.NoRot()})
	if collider.Voxels() != nil {
		return collider.HasCellsNear(box, half)
	}
	return collider.HasTrianglesNear(box, half)
}
