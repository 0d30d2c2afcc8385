package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A query finds the shapes that would collide with a shape of its filter, except that
// its default category is all bits. It finds nothing if an argument is not finite or is
// not a valid shape, or if it is a cast that is longer than [MaxReach] on an axis.

// querySurface returns the engine's form of a query's filter, with the defaults filled in.
func (f Filter) querySurface() state.Surface {
	f.Category = cmp.Or(f.Category, math.MaxUint64)
	return f.surface(state.Material{}, 0)
}

func isFinitePos(p geom.Pos) bool {
	return math.Abs(p.X) <= math.MaxFloat64 && math.Abs(p.Y) <= math.MaxFloat64
}

// OverlapBounds appends to dst the shapes whose [Shape.Bounds] overlap a box, in
// the order of their slots. The zero filter finds all, sensors too.
func (w *World) OverlapBounds(box geom.Bounds, filter Filter, dst []ShapeID) []ShapeID {
	return w.overlap(box, filter, dst, func(int32) bool { return true })
}

// OverlapPoint appends to dst the shapes that contain a place, in the order of
// their slots. The zero filter finds all, sensors too.
func (w *World) OverlapPoint(p geom.Pos, filter Filter, dst []ShapeID) []ShapeID {
	contains := func(shape int32) bool { return w.sim.Queries.Contains(shape, p) }
	return w.overlap(geom.Bounds{Min: p, Max: p}, filter, dst, contains)
}

// overlap appends to dst the shapes whose bounds overlap a box and that pass a test, in the order of their slots.
func (w *World) overlap(box geom.Bounds, filter Filter, dst []ShapeID, keep func(shape int32) bool) []ShapeID {
	if !isFinitePos(box.Min) || !isFinitePos(box.Max) {
		return dst
	}
	start := len(dst)
	surface := filter.querySurface()
	w.sim.Queries.EachNear(box, &surface, func(shape int32) {
		if keep(shape) {
			dst = append(dst, w.shapeAt(shape))
		}
	})
	slices.SortFunc(dst[start:], func(a, b ShapeID) int { return cmp.Compare(a.id.Index, b.id.Index) })
	return dst
}

// queryShape is the shape that a query is made with, ready for collision.
type queryShape struct {
	convex collide.Convex
	pose   geom.Pose
}

// set takes a caller's shape and pose, and reports whether both are valid.
func (q *queryShape) set(shape geom.Shape, pose geom.Pose) (valid bool) {
	geometry, err := geometryOf(shape)
	if err != nil || sim.CheckGeometry(&geometry) != nil {
		return false
	}
	// A rotation need not be of unit length. This refuses one that is far too long, or is not a number.
	rotationInRange := geom.Abs(pose.Rotation.Cos)+geom.Abs(pose.Rotation.Sin) < 2
	if !rotationInRange || !isFinitePos(pose.Position) {
		return false
	}
	q.convex.Set(&geometry, false, geom.Vec{})
	q.pose = geom.Pose{Position: pose.Position, Rotation: pose.Rotation.Unit()}
	return true
}

// OverlapShape appends to dst the shapes that overlap a shape at a pose, in the order of
// their slots. A pose's zero rotation means none. The zero filter finds all, sensors too.
func (w *World) OverlapShape(shape geom.Shape, at geom.Pose, filter Filter, dst []ShapeID) []ShapeID {
	var query queryShape
	valid := query.set(shape, at)
	if !valid {
		return dst
	}
	overlaps := func(other int32) bool {
		closest := w.sim.Queries.Closest(other, &query.convex, query.pose)
		return closest.Separation() <= 0
	}
	return w.overlap(query.convex.AABB(query.pose.Position, query.pose.Rotation), filter, dst, overlaps)
}

// Nearest is the point of a shape that is nearest to a place.
type Nearest struct {
	Shape    ShapeID
	Body     BodyID
	Point    geom.Pos // the place itself, if that is inside
	Distance float32  // m; 0 inside
}

// ClosestPoint returns the nearest point of any solid shape within so many meters of a place.
// A tie goes to the lowest slot.
func (w *World) ClosestPoint(p geom.Pos, within float32, filter Filter) (Nearest, bool) {
	if valid := isFinitePos(p) && within >= 0; !valid {
		return Nearest{}, false
	}
	point := collide.Convex{Count: 1}
	pose := geom.Pose{Position: p, Rotation: geom.NoRot()}
	box := geom.Bounds{Min: p, Max: p}.Grow(float64(min(within, MaxReach)))
	surface := filter.querySurface()

	// The fraction of these hits is their distance.
	var closest closestHit
	w.sim.Queries.EachNear(box, &surface, func(shape int32) {
		if w.sim.Shapes.At(shape).Sensor {
			return
		}
		hit := w.sim.Queries.Closest(shape, &point, pose)
		if inside := hit.Separation() <= 0; inside {
			hit.Point = p
			hit.Fraction = 0
		}
		if hit.Separation() <= within {
			closest.offer(hit)
		}
	})
	hit, found := closest.result(w)
	return Nearest{Shape: hit.Shape, Body: hit.Body, Point: hit.Point, Distance: hit.Fraction}, found
}
