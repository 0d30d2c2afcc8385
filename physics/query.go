package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/state"
)

// A query finds the shapes that would collide with a shape of its filter, but that
// the default category is all bits. With an argument that is not finite it finds
// nothing.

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
	return w.overlap(geom.Bounds{Min: p, Max: p}, filter, dst, func(shape int32) bool { return w.sim.Contains(shape, p) })
}

func (w *World) overlap(box geom.Bounds, filter Filter, dst []ShapeID, keep func(shape int32) bool) []ShapeID {
	if !finite(box.Min) || !finite(box.Max) {
		return dst
	}
	start, surface := len(dst), filter.query()
	w.sim.EachNear(box, &surface, func(shape int32) {
		if keep(shape) {
			dst = append(dst, w.shapeAt(shape))
		}
	})
	slices.SortFunc(dst[start:], func(a, b ShapeID) int { return cmp.Compare(a.id.Index, b.id.Index) })
	return dst
}

// Hit is where a ray enters a shape.
type Hit struct {
	Shape    ShapeID
	Body     BodyID
	Point    geom.Pos
	Normal   geom.Vec // out of the shape
	Fraction float32  // of the ray, from 0 to 1
}

// CastRay returns the first shape that the ray from a place along a vector enters.
// It passes through sensors, the backs of chains, and shapes that it starts in. A
// ray longer than [MaxReach] on an axis finds nothing.
func (w *World) CastRay(from geom.Pos, by geom.Vec, filter Filter) (Hit, bool) {
	if inReach := geom.Abs(by.X) <= MaxReach && geom.Abs(by.Y) <= MaxReach; !inReach || !finite(from) {
		return Hit{}, false
	}
	surface := filter.query()
	hit, found := w.sim.CastRay(from, by, &surface)
	if !found {
		return Hit{}, false
	}
	shape := w.shapeAt(hit.Shape)
	return Hit{shape, w.Shape(shape).Body(), from.Add(by.Scale(hit.Fraction)), hit.Normal, hit.Fraction}, true
}
