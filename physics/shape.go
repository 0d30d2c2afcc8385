package physics

import (
	"cmp"
	"iter"
	"math"
	"reflect"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/fault"
	"github.com/retrace/retrace/physics/internal/pool"
	"github.com/retrace/retrace/physics/internal/sim"
	"github.com/retrace/retrace/physics/internal/state"
)

// Filter says which shapes collide. The zero value collides with everything.
type Filter struct {
	// Two shapes collide if each one's Category has a bit in the other's Mask.
	Category uint64 // default 1
	Mask     uint64 // default all bits
	// Group overrides that between shapes of one group: they always collide if it
	// is above 0, and never if it is below.
	Group int32
}

func (f Filter) surface(m state.Material, userData uint64) state.Surface {
	return state.Surface{
		Material: m, UserData: userData,
		Group: f.Group, Category: cmp.Or(f.Category, 1), Mask: cmp.Or(f.Mask, math.MaxUint64),
	}
}

const defaultFriction = 0.6

// ShapeDef describes a new shape. Two shapes in contact have the geometric mean
// of their frictions, and the larger of their restitutions.
type ShapeDef struct {
	Density     Optional // kg/m²; default 1, or 0 for a sensor
	Friction    Optional // default 0.6
	Restitution float32  // 0 to 1; impacts slower than 1 m/s do not bounce
	// Sensor makes a shape that only reports what overlaps it. It does not see
	// other sensors, and if it is static, nor does it see static shapes.
	Sensor   bool
	Filter   Filter
	UserData uint64
}

// CreateShape adds a shape to a body, and updates the body's mass.
func (w *World) CreateShape(body BodyID, shape geom.Shape, def ShapeDef) (ShapeID, error) {
	if isNil(reflect.ValueOf(shape)) {
		return ShapeID{}, w.sim.Refuse("CreateShape", fault.New(ErrInvalid, "the shape is nil"))
	}
	core := shape.Core()
	geometry := state.Geometry{Count: narrow(core.Count), Radius: core.Radius}
	copy(geometry.Points[:], core.Points[:max(0, min(core.Count, geom.MaxVertices))])
	material := state.Material{Density: def.Density.Or(1), Friction: def.Friction.Or(defaultFriction), Restitution: def.Restitution}
	if def.Sensor {
		material.Density = def.Density.Or(0)
	}
	id := pool.Next(w.sim.Shapes, &w.sim.FreeShapes.Row)
	return created[ShapeID](id, sim.CreateShape.Do(w.sim, sim.CreateShapeArgs{
		ID: id, OnBody: w.Body(body).on(), Geometry: geometry, Surface: def.Filter.surface(material, def.UserData), Sensor: def.Sensor,
	}))
}

func isNil(v reflect.Value) bool { return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() }

// Shapes visits the shapes, links of chains included, in the order of their
// slots. The loop may destroy any.
func (w *World) Shapes() iter.Seq[ShapeID] {
	return tenants[ShapeID](func() []state.Shape { return w.sim.Shapes })
}

// Shape is a shape's getters and setters.
type Shape struct {
	w  *World
	id pool.ID
}

// Shape returns the getters and setters of a shape.
func (w *World) Shape(id ShapeID) Shape { return Shape{w, id.id} }

var noShape state.Shape

func (s Shape) row() *state.Shape { return rowOr(s.w.sim.Shapes, s.id, &noShape) }

// Valid reports whether the shape exists.
func (s Shape) Valid() bool { return s.row() != &noShape }

// Destroy removes the shape, updates its body's mass, and wakes what it touched.
// A link can only be destroyed with its chain.
func (s Shape) Destroy() { _ = sim.DestroyShape.Do(s.w.sim, sim.DestroyShapeArgs{Shape: s.id}) }

// Body returns the body that carries the shape.
func (s Shape) Body() BodyID {
	if !s.Valid() {
		return BodyID{}
	}
	return s.w.bodyAt(s.row().Body)
}

func (w *World) bodyAt(slot int32) BodyID   { return BodyID{pool.IDAt(w.sim.Bodies, slot)} }
func (w *World) shapeAt(slot int32) ShapeID { return ShapeID{pool.IDAt(w.sim.Shapes, slot)} }

// Chain returns the chain that the shape is a link of, or none.
func (s Shape) Chain() ChainID {
	if chain := s.row().Chain; chain != 0 {
		return ChainID{pool.IDAt(s.w.sim.Chains, chain-1)}
	}
	return ChainID{}
}

// Geometry returns the shape in its body's frame.
func (s Shape) Geometry() geom.Core {
	row := s.row()
	core := geom.Core{Count: int(row.Count), Radius: row.Radius}
	copy(core.Points[:], row.Points[:row.Count])
	return core
}

// Bounds returns the smallest box around the shape.
func (s Shape) Bounds() geom.Bounds {
	if !s.Valid() {
		return geom.Bounds{}
	}
	return s.w.sim.Bounds(s.id.Index)
}

// Sensor reports whether the shape only reports overlaps.
func (s Shape) Sensor() bool { return s.row().Sensor }

// UserData returns the number that the game gave the shape.
func (s Shape) UserData() uint64 { return s.row().UserData }
