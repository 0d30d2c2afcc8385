package physics3d

import (
	"cmp"
	"math"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/geometry"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// querySurface returns the engine's form of a query's filter, with the defaults filled in.
func querySurface(f Filter) state.Surface {
	f.Category = cmp.Or(f.Category, math.MaxUint64)
	return surfaceOf(f, state.Material{}, 0)
}

func isFinitePos(p geom3d.Pos) bool {
	return math.Abs(p.X) <= math.MaxFloat64 && math.Abs(p.Y) <= math.MaxFloat64 && math.Abs(p.Z) <= math.MaxFloat64
}

// OverlapBounds appends to dst the shapes whose [Shape.Bounds] overlap a box, in
// the order of their slots. The zero filter finds all, sensors too.
func (w *World) OverlapBounds(box geom3d.Bounds, filter Filter, dst []ShapeID) []ShapeID {
	return w.overlap(box, filter, dst, func(int32) bool { return true })
}

// OverlapPoint appends to dst the shapes that contain a place, in the order of their slots. The zero
// filter finds all, sensors too. A mesh or a height field has no inside, so it contains no place.
func (w *World) OverlapPoint(p geom3d.Pos, filter Filter, dst []ShapeID) []ShapeID {
	contains := func(shape int32) bool { return w.sim.Queries.Contains(shape, p) }
	return w.overlap(geom3d.Bounds{Min: p, Max: p}, filter, dst, contains)
}

// overlap appends to dst the shapes whose bounds overlap a box and that pass a test, in the order of their slots.
func (w *World) overlap(box geom3d.Bounds, filter Filter, dst []ShapeID, keep func(shape int32) bool) []ShapeID {
	if !isFinitePos(box.Min) || !isFinitePos(box.Max) {
		return dst
	}
	start := len(dst)
	surface := querySurface(filter)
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
	convex collide.Shape
	pose   geom3d.Pose
}

// set takes a caller's shape and pose, and reports whether both are valid.
func (q *queryShape) set(shape geom3d.Shape, pose geom3d.Pose) (valid bool) {
	stored, data, err := geometry.Of(shape)
	if err != nil || !stored.Kind.IsConvex() || sim.CheckGeometry(&stored, data) != nil {
		return false
	}
	// A rotation need not be of unit length. This refuses one that is far too long, or is not a number.
	rotationInRange := pose.Rotation.Dot(pose.Rotation) < 4
	if !rotationInRange || !isFinitePos(pose.Position) {
		return false
	}
	q.convex.Set(&stored, data, geom3d.Vec{})
	q.pose = geom3d.Pose{Position: pose.Position, Rotation: pose.Rotation.Unit()}
	return true
}

// OverlapShape appends to dst the shapes that overlap a sphere, a capsule, a box or a hull at a pose, in the
// order of their slots. A pose's zero rotation means none. The zero filter finds all, sensors too.
// A mesh or a height field is found if the shape meets one of its triangles, from either side.
func (w *World) OverlapShape(shape geom3d.Shape, at geom3d.Pose, filter Filter, dst []ShapeID) []ShapeID {
	var query queryShape
	valid := query.set(shape, at)
	if !valid {
		return dst
	}
	overlaps := func(other int32) bool { return w.sim.Queries.Overlaps(other, &query.convex, query.pose) }
	return w.overlap(query.convex.AABB(query.pose.Position, query.pose.Rotation), filter, dst, overlaps)
}

// Nearest is the point of a shape that is nearest to a place.
type Nearest struct {
	Shape    ShapeID
	Body     BodyID
	Point    geom3d.Pos // the place itself, if that is inside
	Distance float32    // m; 0 inside
	// Triangle is the number of the triangle that has the point, or −1 if the shape is not a mesh or a height field.
	Triangle int
	Material int   // of that triangle
	Voxel    Voxel // that has the point, if the shape is a grid
}

// ClosestPoint returns the nearest point of any solid shape within so many meters of a place.
// A tie goes to the lowest slot, and then to the lowest triangle.
func (w *World) ClosestPoint(p geom3d.Pos, within float32, filter Filter) (Nearest, bool) {
	if !isFinitePos(p) || !(within >= 0) {
		return Nearest{}, false
	}
	point := collide.Shape{Kind: state.Sphere}
	pose := geom3d.Pose{Position: p, Rotation: geom3d.NoRot()}
	box := geom3d.Bounds{Min: p, Max: p}.Grow(float64(min(within, physics.MaxReach)))
	surface := querySurface(filter)

	// The fraction of these hits is their distance.
	var closest closestHit
	w.sim.Queries.EachNear(box, &surface, func(shape int32) {
		if w.sim.Shapes.At(shape).Sensor {
			return
		}
		hit, isNear := w.sim.Queries.Closest(shape, &point, pose, within)
		if !isNear {
			return
		}
		hit.Fraction = hit.Separation
		if hit.Separation <= 0 {
			hit.Point = p
			hit.Fraction = 0
		}
		closest.offer(hit)
	})
	hit, found := closest.result(w)
	return Nearest{Shape: hit.Shape, Body: hit.Body, Point: hit.Point, Distance: hit.Fraction, Triangle: hit.Triangle, Material: hit.Material, Voxel: hit.Voxel}, found
}
