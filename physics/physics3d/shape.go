package physics3d

import (
	"cmp"
	"iter"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/geometry"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Filter says which shapes collide. The zero value collides with everything.
type Filter = physics.Filter

// surfaceOf returns the engine's form of a filter, with the defaults filled in, and of what is stored with it.
func surfaceOf(f Filter, material state.Material, userData uint64) state.Surface {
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
	Density     physics.Optional // kg/m³; default 1, or 0 for a sensor
	Friction    physics.Optional // default 0.6
	Restitution float32          // 0 to 1; impacts slower than 1 m/s do not bounce
	// RollingResistance brakes rolling with a torque of at most this, times the larger
	// radius, times the force between two shapes. They have the larger of theirs. If neither
	// is round, the radius is that of the largest ball that fits in both.
	RollingResistance float32
	// ConveyorVelocity makes the surface run, in m/s and in the body's frame. It carries what it touches by
	// the part of that velocity which lies along the surface there.
	ConveyorVelocity geom3d.Vec

	// OneWay makes a shape that holds up what comes from above, which is +y, and lets the rest through.
	OneWay   bool
	NoEvents bool // leaves the shape's begins, ends and hits out of the events
	// Sensor makes a shape that only reports what overlaps it. It does not see
	// other sensors, and if it is static, nor does it see static shapes.
	Sensor bool
	// Owner is a character that the shape passes through, sensors and all, as a shot does its shooter.
	Owner    CharacterID
	Filter   Filter
	UserData uint64
}

// surface returns the engine's form of a def, with the defaults filled in.
func (def *ShapeDef) surface() state.Surface {
	material := state.Material{
		Density:           def.Density.Or(1),
		Friction:          def.Friction.Or(defaultFriction),
		Restitution:       def.Restitution,
		RollingResistance: def.RollingResistance,
		ConveyorVelocity:  def.ConveyorVelocity,
	}
	if def.Sensor {
		material.Density = def.Density.Or(0)
	}
	return surfaceOf(def.Filter, material, def.UserData)
}

func (def *ShapeDef) flags() state.ShapeFlags {
	return state.ShapeFlags{Sensor: def.Sensor, OneWay: def.OneWay, NoEvents: def.NoEvents}
}

// CreateShape adds a shape to a body, and updates the body's mass. That goes through all of the
// body's shapes. So to give a dynamic body thousands, call [Body.SetMassData] before the first
// and [Body.ResetMassData] after the last.
//
// A plane, a mesh or a height field can be only on a static or a kinematic body. Any number of shapes and
// worlds may share one hull, mesh or height field.
func (w *World) CreateShape(body BodyID, shape geom3d.Shape, def ShapeDef) (ShapeID, error) {
	stored, data, err := geometry.Of(shape)
	if err != nil {
		return ShapeID{}, w.sim.Refuse(sim.CreateShape.Name, err)
	}
	args := sim.CreateShapeArgs{
		ID:         pool.Next(w.sim.Shapes.Rows, &w.sim.FreeShapes.Row),
		OnBody:     w.Body(body).on(),
		Geometry:   stored,
		Surface:    def.surface(),
		ShapeFlags: def.flags(),
		Owner:      def.Owner.id,
	}
	err = sim.CreateShape.DoWithAsset(w.sim, args, data)
	return created[ShapeID](args.ID, err)
}

// Shapes visits the shapes in the order of their slots. The loop may destroy any.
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

// Geometry returns the shape in its body's frame, as one of package geom3d's types. It returns nil
// if the shape does not exist.
func (s Shape) Geometry() geom3d.Shape {
	if !s.Valid() {
		return nil
	}
	row := s.row()
	if row.Kind == state.Voxels {
		return Voxels{s}.Geometry()
	}
	return geometry.ShapeOf(&row.Geometry, s.w.sim.Asset(row.Digest))
}

// Bounds returns the smallest box around the shape.
func (s Shape) Bounds() geom3d.Bounds {
	if !s.Valid() {
		return geom3d.Bounds{}
	}
	return s.w.sim.Queries.AABB(s.id.Index)
}

// SetGeometry changes the shape in place, and updates its body's mass. Its contacts go on for as long as they
// still touch. But a change between a convex shape and a plane, a mesh or a height field ends them, and they begin again.
// It refuses a grid of voxels.
func (s Shape) SetGeometry(shape geom3d.Shape) {
	stored, data, err := geometry.Of(shape)
	if err != nil {
		_ = s.w.sim.Refuse(sim.SetGeometry.Name, err)
		return
	}
	_ = sim.SetGeometry.DoWithAsset(s.w.sim, sim.GeometryArgs{OnShape: sim.OnShape{Shape: s.id}, Geometry: stored}, data)
}
