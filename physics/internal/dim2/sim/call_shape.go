package sim

import (
	"errors"

	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// The calls that make, reshape and end shapes.
var (
	CreateShape  = declare[CreateShapeArgs](30, "CreateShape", engine.Defaulting("density", 1, "sensor"))
	DestroyShape = declare[DestroyShapeArgs](31, "DestroyShape")
	SetGeometry  = declare[GeometryArgs](34, "SetGeometry")
	SetOwner     = declare[OwnerArgs](59, "SetOwner")
)

// The calls on a shape's settings. Each carries them all, and names those that it sets.
var (
	SetDensity           = declare[ShapeArgs](70, "SetDensity", engine.Setting("density"))
	SetFriction          = declare[ShapeArgs](71, "SetFriction", engine.Setting("friction"))
	SetRestitution       = declare[ShapeArgs](72, "SetRestitution", engine.Setting("restitution"))
	SetRollingResistance = declare[ShapeArgs](73, "SetRollingResistance", engine.Setting("rollingResistance"))
	SetConveyorSpeed     = declare[ShapeArgs](74, "SetConveyorSpeed", engine.Setting("conveyorSpeed"))
	SetFilter            = declare[ShapeArgs](75, "SetFilter", engine.Setting("category", "mask", "group"), engine.AsStruct())
	SetSensor            = declare[ShapeArgs](76, "SetSensor", engine.Setting("sensor"))
	SetOneWay            = declare[ShapeArgs](77, "SetOneWay", engine.Setting("oneWay"))
	SetNoEvents          = declare[ShapeArgs](78, "SetNoEvents", engine.Setting("noEvents"))
	SetShapeData         = declare[ShapeArgs](79, "Shape.SetUserData", engine.Setting("userData"))
)

var geometryLayout = schema.Of[state.Geometry](state.Vocabulary)

// CheckGeometry verifies that a geometry's fields are in range, and that it is a shape.
func CheckGeometry(g *state.Geometry) error {
	err := geometryLayout.Check(schema.BytesOf(g))
	if errors.Is(err, fault.ErrInvalid) {
		return err
	}
	return fault.Worst(err, collide.CheckGeometry(g, false))
}

// OnShape is the first argument of a call that changes what a shape is.
type OnShape struct {
	Shape pool.ID `ref:"shape"`
}

func (c *OnShape) check(s *Sim) error { return checkPlainShape(s, c.Shape) }

// checkPlainShape refuses a shape that does not exist, or that is part of a chain or is a character's solid shape.
func checkPlainShape(s *Sim, id pool.ID) error {
	row := pool.Find(s.Shapes.Rows, id)
	switch {
	case row == nil:
		return engine.CheckLive(s.Shapes.Rows, id, "shape")
	case row.Chain != 0:
		return fault.New(fault.ErrInvalid, "shape %d is a link of chain %d: destroy the chain", id.Index, row.Chain-1)
	case s.Bodies.At(row.Body).Character && !row.Sensor:
		return fault.New(fault.ErrInvalid, "shape %d is a character's capsule or box", id.Index)
	}
	return nil
}

// CreateShapeArgs are the arguments of [CreateShape].
type CreateShapeArgs struct {
	ID pool.ID `ref:"shape"`
	OnBody
	state.Geometry
	state.Surface
	state.ShapeFlags
	_     [5]uint8
	Owner pool.ID `ref:"character"`
}

func (c *CreateShapeArgs) check(s *Sim) error {
	return fault.Worst(
		checkCarrier(s, c.Body, c.Sensor),
		checkOwner(s, c.Owner),
		collide.CheckGeometry(&c.Geometry, false),
		engine.CheckCreate(s.Shapes.Rows, &s.FreeShapes.Row, c.ID, "Shapes"),
	)
}

func (c *CreateShapeArgs) apply(s *Sim) {
	s.addShape(state.ShapeSettings{Body: c.Body.Index, Geometry: c.Geometry, Surface: c.Surface}, c.ShapeFlags)
	s.Shapes.Edit(c.ID.Index).Owner = s.ownerField(c.Owner)
	s.updateMass(c.Body.Index)
}

// OwnerArgs are the arguments of [SetOwner].
type OwnerArgs struct {
	Shape pool.ID `ref:"shape"`
	Owner pool.ID `ref:"character"`
}

func (c *OwnerArgs) check(s *Sim) error {
	return fault.Worst(checkPlainShape(s, c.Shape), checkOwner(s, c.Owner))
}

func (c *OwnerArgs) apply(s *Sim) { s.setOwner(c.Shape.Index, c.Owner) }

// DestroyShapeArgs are the arguments of [DestroyShape].
type DestroyShapeArgs struct{ OnShape }

func (c *DestroyShapeArgs) apply(s *Sim) {
	body := s.Shapes.At(c.Shape.Index).Body
	s.removeShape(c.Shape.Index)
	s.updateMass(body)
}

// GeometryArgs are the arguments of [SetGeometry].
type GeometryArgs struct {
	OnShape
	state.Geometry
}

func (c *GeometryArgs) check(s *Sim) error {
	return fault.Worst(checkPlainShape(s, c.Shape), collide.CheckGeometry(&c.Geometry, false))
}

func (c *GeometryArgs) apply(s *Sim) { s.reshape(c.Shape.Index, c.Geometry) }

// ShapeArgs are the arguments of the calls on a shape's settings.
type ShapeArgs struct {
	Shape pool.ID `ref:"shape"`
	state.Surface
	state.ShapeFlags
	_ [5]uint8
}

// check lets a link of a chain or a shape of a character have any settings, but not change whether it is a sensor.
func (c *ShapeArgs) check(s *Sim) error {
	if c.Sensor {
		return checkPlainShape(s, c.Shape)
	}
	if row := pool.Find(s.Shapes.Rows, c.Shape); row != nil && row.Sensor {
		return checkCarrier(s, pool.IDAt(s.Bodies.Rows, row.Body), c.Sensor)
	}
	return engine.CheckLive(s.Shapes.Rows, c.Shape, "shape")
}

func (c *ShapeArgs) apply(s *Sim) {
	shape := c.Shape.Index
	row := s.Shapes.Edit(shape)
	row.UserData = c.UserData // before any end is reported, as the event carries it
	changesFilter := row.Group != c.Group || row.Category != c.Category || row.Mask != c.Mask
	if changesFilter || row.ShapeFlags != c.ShapeFlags {
		s.touches.DestroyContactsOf(shape)
		s.broadPhase.MarkUnpaired(shape)
		s.islands.Wake(row.Body)
	}
	oldMaterial := row.Material
	row.Surface = c.Surface
	row.ShapeFlags = c.ShapeFlags
	s.shapeCache.UpdateSensor(shape)
	if !schema.SameBits(&oldMaterial, &c.Material) {
		s.touches.Refresh(shape)
	}
	if oldMaterial.Density != c.Density {
		s.updateMass(row.Body)
	}
}
