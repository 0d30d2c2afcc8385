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

// A query finds the shapes that would collide with a shape of its filter, but that
// the default category is all bits. With an argument that is not finite or not a
// shape, or a cast longer than [MaxReach] on an axis, it finds nothing.

func (f Filter) query() state.Surface {
	f.Category = cmp.Or(f.Category, math.MaxUint64)
	return f.surface(state.Material{}, 0)
}

func finite(p geom.Pos) bool {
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
	return w.overlap(geom.Bounds{Min: p, Max: p}, filter, dst, func(shape int32) bool { return w.sim.Queries.Contains(shape, p) })
}

func (w *World) overlap(box geom.Bounds, filter Filter, dst []ShapeID, keep func(shape int32) bool) []ShapeID {
	if !finite(box.Min) || !finite(box.Max) {
		return dst
	}
	start, surface := len(dst), filter.query()
	w.sim.Queries.EachNear(box, &surface, func(shape int32) {
		if keep(shape) {
			dst = append(dst, w.shapeAt(shape))
		}
	})
	slices.SortFunc(dst[start:], func(a, b ShapeID) int { return cmp.Compare(a.id.Index, b.id.Index) })
	return dst
}

// probe makes hull that of a query's shape, and reports whether shape and pose are sound.
func probe(hull *collide.Convex, shape geom.Shape, pose *geom.Pose) bool {
	g, err := geometryOf(shape)
	if err != nil || sim.CheckGeometry(&g) != nil || !finite(pose.Position) || !(geom.Abs(pose.Rotation.Cos)+geom.Abs(pose.Rotation.Sin) < 2) {
		return false
	}
	pose.Rotation = pose.Rotation.Unit()
	hull.Set(&g, false, geom.Vec{})
	return true
}

// OverlapShape appends to dst the shapes that overlap a shape at a pose, in the order of
// their slots. A pose's zero rotation means none. The zero filter finds all, sensors too.
func (w *World) OverlapShape(shape geom.Shape, at geom.Pose, filter Filter, dst []ShapeID) []ShapeID {
	var hull collide.Convex
	if !probe(&hull, shape, &at) {
		return dst
	}
	return w.overlap(hull.AABB(at.Position, at.Rotation), filter, dst, func(i int32) bool { return w.sim.Queries.Closest(i, &hull, at).Fraction <= 0 })
}

// Nearest is the point of a shape that is nearest to a place.
type Nearest struct {
	Shape    ShapeID
	Body     BodyID
	Point    geom.Pos // the place itself, if that is inside
	Distance float32  // m; 0 inside
}

// ClosestPoint returns the nearest point of any solid shape within so many metres of a place.
// A tie goes to the lowest slot.
func (w *World) ClosestPoint(p geom.Pos, within float32, filter Filter) (Nearest, bool) {
	var best closest
	surface, point := filter.query(), collide.Convex{Count: 1}
	if finite(p) && within >= 0 {
		w.sim.Queries.EachNear(geom.Bounds{Min: p, Max: p}.Grow(float64(min(within, MaxReach))), &surface, func(i int32) {
			hit := w.sim.Queries.Closest(i, &point, geom.Pose{Position: p, Rotation: geom.NoRot()})
			if hit.Fraction <= 0 {
				hit.Point, hit.Fraction = p, 0
			}
			if hit.Fraction <= within && !w.sim.Shapes[i].Sensor {
				best.offer(hit)
			}
		})
	}
	hit, found := best.result(w)
	return Nearest{hit.Shape, hit.Body, hit.Point, hit.Fraction}, found
}
