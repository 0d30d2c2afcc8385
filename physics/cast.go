package physics

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/stage"
)

// CastHit is where a cast meets a shape. Casts pass through sensors and the backs of chains.
// Of two hits at one fraction, that on the shape in the lower slot is the first.
type CastHit struct {
	Shape    ShapeID
	Body     BodyID
	Point    geom.Pos // on the shape
	Normal   geom.Vec // out of the shape
	Fraction float32  // of the cast, from 0 to 1
}

func (w *World) hit(h stage.Hit) CastHit {
	shape := w.shapeAt(h.Shape)
	return CastHit{shape, w.Shape(shape).Body(), h.Point, h.Normal, h.Fraction}
}

// closest keeps the first of the hits that it is offered.
type closest struct {
	stage.Hit
	found bool
}

func (c *closest) offer(h stage.Hit) float32 {
	if !c.found || h.Before(&c.Hit) {
		c.Hit, c.found = h, true
	}
	return c.Fraction
}

func (c *closest) result(w *World) (CastHit, bool) {
	if !c.found {
		return CastHit{}, false
	}
	return w.hit(c.Hit), true
}

func sortHits(hits []CastHit) {
	slices.SortFunc(hits, func(a, b CastHit) int {
		return cmp.Or(cmp.Compare(a.Fraction, b.Fraction), a.Shape.Index()-b.Shape.Index())
	})
}

func inReach(by geom.Vec) bool { return geom.Abs(by.X) <= MaxReach && geom.Abs(by.Y) <= MaxReach }

func (w *World) castRay(from geom.Pos, by geom.Vec, filter Filter, visit func(stage.Hit) float32) {
	if surface := filter.query(); inReach(by) && finite(from) {
		w.sim.Queries.CastRay(from, by, &surface, visit)
	}
}

// CastRay returns the first shape that the ray from a place along a vector enters. It
// does not enter one that it starts in.
func (w *World) CastRay(from geom.Pos, by geom.Vec, filter Filter) (CastHit, bool) {
	var first closest
	w.castRay(from, by, filter, first.offer)
	return first.result(w)
}

// CastRayAll appends to dst where a ray enters each shape, nearest first.
func (w *World) CastRayAll(from geom.Pos, by geom.Vec, filter Filter, dst []CastHit) []CastHit {
	start := len(dst)
	w.castRay(from, by, filter, func(h stage.Hit) float32 { dst = append(dst, w.hit(h)); return 1 })
	sortHits(dst[start:])
	return dst
}

func (w *World) castShape(shape geom.Shape, from geom.Pose, by geom.Vec, filter Filter, visit func(stage.Hit)) {
	var hull collide.Convex
	if surface := filter.query(); inReach(by) && probe(&hull, shape, &from) {
		w.sim.Queries.CastConvex(&hull, from, by, &surface, visit)
	}
}

// CastShape moves a shape from a pose along a vector, and returns the first shape that it
// comes within 0.005 m of. What it starts that near to, it hits at 0 if it is moving
// toward it. It does not hit what it starts deep in: [World.OverlapShape] finds that.
func (w *World) CastShape(shape geom.Shape, from geom.Pose, by geom.Vec, filter Filter) (CastHit, bool) {
	var first closest
	w.castShape(shape, from, by, filter, func(h stage.Hit) { first.offer(h) })
	return first.result(w)
}

// CastShapeAll appends to dst every hit of a [World.CastShape], nearest first.
func (w *World) CastShapeAll(shape geom.Shape, from geom.Pose, by geom.Vec, filter Filter, dst []CastHit) []CastHit {
	start := len(dst)
	w.castShape(shape, from, by, filter, func(h stage.Hit) { dst = append(dst, w.hit(h)) })
	sortHits(dst[start:])
	return dst
}
