package physics3d

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/stage"
)

// CastHit is where a cast meets a shape. Casts pass through sensors and the backs of triangles.
// Of two hits at one fraction, that on the shape in the lower slot is the first.
type CastHit struct {
	Shape    ShapeID
	Body     BodyID
	Point    geom3d.Pos // on the shape
	Normal   geom3d.Vec // out of the shape
	Fraction float32    // of the cast, from 0 to 1
	// Triangle is the number of the triangle that was hit, or −1 if the shape is not a mesh or a height field.
	Triangle int
	Material int   // of that triangle
	Voxel    Voxel // that was hit, if the shape is a grid
}

func (w *World) castHit(h stage.Hit) CastHit {
	shape := w.shapeAt(h.Shape)
	return CastHit{
		Shape: shape, Body: w.Shape(shape).Body(),
		Point: h.Point, Normal: h.Normal, Fraction: h.Fraction,
		Triangle: int(h.Triangle), Material: int(h.Material), Voxel: w.voxelOf(h.Shape, h.Cell),
	}
}

// closestHit keeps the nearest of the hits that it is offered, in whatever order they come.
type closestHit struct {
	hit   stage.Hit
	found bool
}

// offer returns the fraction of the nearest hit so far, past which a cast need not go on.
func (c *closestHit) offer(h stage.Hit) float32 {
	if !c.found || h.Before(&c.hit) {
		c.hit = h
		c.found = true
	}
	return c.hit.Fraction
}

func (c *closestHit) result(w *World) (CastHit, bool) {
	if !c.found {
		return CastHit{}, false
	}
	return w.castHit(c.hit), true
}

func sortHits(hits []CastHit) {
	slices.SortFunc(hits, func(a, b CastHit) int {
		return cmp.Or(cmp.Compare(a.Fraction, b.Fraction), a.Shape.Index()-b.Shape.Index())
	})
}

// isInReach reports whether a cast is short enough. One that is not a number is not.
func isInReach(by geom3d.Vec) bool {
	return geom.Abs(by.X) <= physics.MaxReach && geom.Abs(by.Y) <= physics.MaxReach && geom.Abs(by.Z) <= physics.MaxReach
}

// castRay visits a ray's hits in no fixed order. The visitor returns the fraction past which it wants no more.
func (w *World) castRay(from geom3d.Pos, by geom3d.Vec, filter Filter, visit func(stage.Hit) float32) {
	if !isInReach(by) || !isFinitePos(from) {
		return
	}
	surface := querySurface(filter)
	w.sim.Queries.CastRay(from, by, &surface, visit)
}

// CastRay returns the first shape that the ray from a place along a vector enters. It
// does not enter one that it starts in, but for a grid of voxels that it first comes out of.
func (w *World) CastRay(from geom3d.Pos, by geom3d.Vec, filter Filter) (CastHit, bool) {
	var first closestHit
	w.castRay(from, by, filter, first.offer)
	return first.result(w)
}

// CastRayAll appends to dst where a ray first enters each shape, nearest first. So a mesh or a height
// field has one hit, however often the ray crosses it.
func (w *World) CastRayAll(from geom3d.Pos, by geom3d.Vec, filter Filter, dst []CastHit) []CastHit {
	start := len(dst)
	w.castRay(from, by, filter, func(h stage.Hit) float32 {
		dst = append(dst, w.castHit(h))
		return 1
	})
	sortHits(dst[start:])
	return dst
}

// castShape visits a shape's hits in no fixed order. The visitor returns what that of [World.castRay] does.
func (w *World) castShape(shape geom3d.Shape, from geom3d.Pose, by geom3d.Vec, filter Filter, visit func(stage.Hit) float32) {
	if !isInReach(by) {
		return
	}
	var query queryShape
	valid := query.set(shape, from)
	if !valid {
		return
	}
	surface := querySurface(filter)
	w.sim.Queries.CastConvex(&query.convex, query.pose, by, &surface, visit)
}

// CastShape moves a sphere, a capsule, a box or a hull from a pose along a vector, and returns the first shape
// that it comes within 0.005 m of. A shape that is that near from the start is hit at 0, if the cast
// moves toward it. One that the cast starts deep in is not hit: [World.OverlapShape] finds that.
func (w *World) CastShape(shape geom3d.Shape, from geom3d.Pose, by geom3d.Vec, filter Filter) (CastHit, bool) {
	var first closestHit
	w.castShape(shape, from, by, filter, first.offer)
	return first.result(w)
}

// CastShapeAll appends to dst every hit of a [World.CastShape], nearest first: one for each shape.
func (w *World) CastShapeAll(shape geom3d.Shape, from geom3d.Pose, by geom3d.Vec, filter Filter, dst []CastHit) []CastHit {
	start := len(dst)
	w.castShape(shape, from, by, filter, func(h stage.Hit) float32 {
		dst = append(dst, w.castHit(h))
		return 1
	})
	sortHits(dst[start:])
	return dst
}
