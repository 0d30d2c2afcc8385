package physics

import (
	"cmp"
	"iter"
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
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

// surface returns the engine's form of a filter, with the defaults filled in, and of what is stored with it.
func (f Filter) surface(material state.Material, userData uint64) state.Surface {
	return state.Surface{
		Material: material,
		Category: cmp.Or(f.Category, 1),
		Mask:     cmp.Or(f.Mask, math.MaxUint64),
		Group:    f.Group,
		UserData: userData,
	}
}

const defaultFriction = 0.6

// ShapeDef describes a new shape. Two shapes in contact have the geometric mean
// of their frictions, and the larger of their restitutions.
type ShapeDef struct {
	Density     Optional // kg/m²; default 1, or 0 for a sensor
	Friction    Optional // default 0.6
	Restitution float32  // 0 to 1; impacts slower than 1 m/s do not bounce
	// RollingResistance brakes rolling with a torque of at most this, times the larger
	// radius, times the force between two shapes. They have the larger of theirs.
	RollingResistance float32
	// ConveyorSpeed makes the surface run around the shape, in m/s. Above 0, it carries
	// what is on top toward +x.
	ConveyorSpeed float32
	// OneWay makes a shape that holds up what comes from above, and lets the rest through.
	OneWay   bool
	NoEvents bool // leaves the shape's begins, ends and hits out of the events
	// Sensor makes a shape that only reports what overlaps it. It does not see
	// other sensors, and if it is static, nor does it see static shapes.
	Sensor bool
	Filter Filter
	// Owner is a character that the shape passes through, sensors and all, as a shot does its shooter.
	Owner    CharacterID
	UserData uint64
}

// CreateShape adds a shape to a body, and updates the body's mass. That goes through all of the
// body's shapes. So to give a dynamic body thousands, call [Body.SetMassData] before the first
// and [Body.ResetMassData] after the last.
func (w *World) CreateShape(body BodyID, shape geom.Shape, def ShapeDef) (ShapeID, error) {
	geometry, err := geometryOf(shape)
	if err != nil {
		return ShapeID{}, w.sim.Refuse(sim.CreateShape.Name, err)
	}
	material := state.Material{
		Density:           def.Density.Or(1),
		Friction:          def.Friction.Or(defaultFriction),
		Restitution:       def.Restitution,
		RollingResistance: def.RollingResistance,
		ConveyorSpeed:     def.ConveyorSpeed,
	}
	if def.Sensor {
		material.Density = def.Density.Or(0)
	}
	args := sim.CreateShapeArgs{
		ID:         pool.Next(w.sim.Shapes.Rows, &w.sim.FreeShapes.Row),
		OnBody:     w.Body(body).on(),
		Geometry:   geometry,
		Surface:    def.Filter.surface(material, def.UserData),
		ShapeFlags: state.ShapeFlags{Sensor: def.Sensor, OneWay: def.OneWay, NoEvents: def.NoEvents},
		Owner:      def.Owner.id,
	}
	err = sim.CreateShape.Do(w.sim, args)
	return created[ShapeID](args.ID, err)
}

// geometryOf converts a shape, which is yet to be checked.
func geometryOf(shape geom.Shape) (state.Geometry, error) {
	var core geom.Core
	// Calling a method of the interface would move the caller's shape to the heap.
	switch s := shape.(type) {
	case geom.Circle:
		core = s.Core()
	case geom.Capsule:
		core = s.Core()
	case geom.Segment:
		core = s.Core()
	case geom.Polygon:
		core = s.Core()
	case geom.Core:
		core = s
	default:
		return state.Geometry{}, fault.New(ErrInvalid, "the shape is nil, or is not a value of one of package geom's types")
	}
	// A count that is out of range must stay so as an int32, for the check to refuse it.
	count := max(math.MinInt32, min(core.Count, math.MaxInt32))
	geometry := state.Geometry{Count: int32(count), Radius: core.Radius}
	usedPoints := max(0, min(count, geom.MaxVertices))
	copy(geometry.Points[:], core.Points[:usedPoints])
	return geometry, nil
}

// Shapes visits the shapes, links of chains included, in the order of their
// slots. The loop may destroy any.
func (w *World) Shapes() iter.Seq[ShapeID] {
	return liveIDs[ShapeID](func() []state.Shape { return w.sim.Shapes.Rows })
}

// Shape is a shape's getters and setters.
type Shape struct {
	w  *World
	id pool.ID
}

// Shape returns the getters and setters of a shape.
func (w *World) Shape(id ShapeID) Shape { return Shape{w, id.id} }

var noShape state.Shape

func (s Shape) row() *state.Shape { return rowOr(s.w.sim.Shapes.Rows, s.id, &noShape) }

// Valid reports whether the shape exists. It is the one method that the zero Shape has.
func (s Shape) Valid() bool { return s.w != nil && s.row() != &noShape }

// Destroy removes the shape, updates its body's mass, and wakes what it touched.
// A link can only be destroyed with its chain.
func (s Shape) Destroy() {
	_ = sim.DestroyShape.Do(s.w.sim, sim.DestroyShapeArgs{OnShape: sim.OnShape{Shape: s.id}})
}

// Body returns the body that carries the shape.
func (s Shape) Body() BodyID {
	if !s.Valid() {
		return BodyID{}
	}
	return s.w.bodyAt(s.row().Body)
}

func (w *World) bodyAt(slot int32) BodyID   { return BodyID{pool.IDAt(w.sim.Bodies.Rows, slot)} }
func (w *World) shapeAt(slot int32) ShapeID { return ShapeID{pool.IDAt(w.sim.Shapes.Rows, slot)} }

// Chain returns the chain that the shape is a link of, or none.
func (s Shape) Chain() ChainID {
	if chain := s.row().Chain; chain != 0 {
		return ChainID{pool.IDAt(s.w.sim.Chains.Rows, chain-1)}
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
	return s.w.sim.Queries.AABB(s.id.Index)
}

// SetGeometry changes the shape in place, and updates its body's mass. Its contacts go on
// for as long as they still touch. A link of a chain cannot be changed.
func (s Shape) SetGeometry(shape geom.Shape) {
	geometry, err := geometryOf(shape)
	if err != nil {
		_ = s.w.sim.Refuse(sim.SetGeometry.Name, err)
		return
	}
	_ = sim.SetGeometry.Do(s.w.sim, sim.GeometryArgs{OnShape: sim.OnShape{Shape: s.id}, Geometry: geometry})
}
