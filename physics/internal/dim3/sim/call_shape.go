package sim

import (
	"cmp"
	"errors"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim3/geometry"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// The calls that make, reshape and end shapes.
var (
	CreateShape  = declare[CreateShapeArgs](30, "CreateShape", engine.Defaulting("density", 1, "sensor"), engine.WithAsset())
	DestroyShape = declare[DestroyShapeArgs](31, "DestroyShape")
	SetGeometry  = declare[GeometryArgs](34, "SetGeometry", engine.WithAsset())
	SetOwner     = declare[OwnerArgs](47, "SetOwner")
)

// The calls on a shape's settings. Each carries them all, and names those that it sets.
var (
	SetDensity           = declare[ShapeArgs](70, "SetDensity", engine.Setting("density"))
	SetFriction          = declare[ShapeArgs](71, "SetFriction", engine.Setting("friction"))
	SetRestitution       = declare[ShapeArgs](72, "SetRestitution", engine.Setting("restitution"))
	SetRollingResistance = declare[ShapeArgs](73, "SetRollingResistance", engine.Setting("rollingResistance"))
	SetConveyorVelocity  = declare[ShapeArgs](74, "SetConveyorVelocity", engine.Setting("conveyorVelocity"))
	SetFilter            = declare[ShapeArgs](75, "SetFilter", engine.Setting("category", "mask", "group"), engine.AsStruct())
	SetSensor            = declare[ShapeArgs](76, "SetSensor", engine.Setting("sensor"))
	SetOneWay            = declare[ShapeArgs](77, "SetOneWay", engine.Setting("oneWay"))
	SetNoEvents          = declare[ShapeArgs](78, "SetNoEvents", engine.Setting("noEvents"))
	SetShapeData         = declare[ShapeArgs](79, "Shape.SetUserData", engine.Setting("userData"))
)

var geometryLayout = schema.Of[state.Geometry](state.Vocabulary)

// CheckGeometry verifies that a geometry's fields are in range, and that it is a shape.
func CheckGeometry(g *state.Geometry, data asset.Asset) error {
	err := geometryLayout.Check(schema.BytesOf(g))
	if errors.Is(err, fault.ErrInvalid) {
		return err
	}
	return fault.Worst(err, geometry.Check(g, data))
}

// checkGeometryOn verifies that a body can have a geometry, in the place of one with some digest.
func checkGeometryOn(s *Sim, body *state.Body, g *state.Geometry, replaced asset.Digest) error {
	data, err := s.FindAsset(g.Digest)
	if err != nil {
		return err
	}
	err = geometry.Check(g, data)
	if !errors.Is(err, fault.ErrInvalid) && body != nil && body.Type == state.Dynamic && !g.Kind.HasVolume() {
		return cannotBeDynamic(g.Kind)
	}
	return fault.Worst(err, s.CheckAssetRoom(g.Digest, replaced))
}

// OnShape is the first argument of a call that changes what a shape is.
type OnShape struct {
	Shape pool.ID `ref:"shape"`
}

func (c *OnShape) check(s *Sim) error {
	return cmp.Or(engine.CheckLive(s.Shapes.Rows, c.Shape, "shape"), checkNotCharacterShape(s, c.Shape))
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
		checkGeometryOn(s, pool.Find(s.Bodies.Rows, c.Body), &c.Geometry, asset.Digest{}),
		engine.CheckCreate(s.Shapes.Rows, &s.FreeShapes.Row, c.ID, "Shapes"),
	)
}

func (c *CreateShapeArgs) apply(s *Sim) {
	s.addShape(state.Shape{Body: c.Body.Index, Geometry: c.Geometry, Surface: c.Surface, ShapeFlags: c.ShapeFlags})
	s.setOwner(c.ID.Index, c.Owner)
	s.updateMass(c.Body.Index)
}

// OwnerArgs are the arguments of [SetOwner].
type OwnerArgs struct {
	OnShape
	Owner pool.ID `ref:"character"`
}

func (c *OwnerArgs) check(s *Sim) error { return cmp.Or(c.OnShape.check(s), checkOwner(s, c.Owner)) }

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
	if err := c.OnShape.check(s); err != nil {
		return err
	}
	row := s.Shapes.At(c.Shape.Index)
	if row.Kind == state.Voxels {
		return fault.New(fault.ErrInvalid, "shape %d is a grid of voxels: change its cells, or destroy it", c.Shape.Index)
	}
	return checkGeometryOn(s, s.Bodies.At(row.Body), &c.Geometry, row.Digest)
}

func (c *GeometryArgs) apply(s *Sim) { s.reshape(c.Shape.Index, c.Geometry) }

// ShapeArgs are the arguments of the calls on a shape's settings.
type ShapeArgs struct {
	OnShape
	state.Surface
	state.ShapeFlags
	_ [5]uint8
}

// check lets a shape of a character have any settings, but not change whether it is a sensor.
func (c *ShapeArgs) check(s *Sim) error {
	return cmp.Or(engine.CheckLive(s.Shapes.Rows, c.Shape, "shape"), checkSensorFlag(s, c.Shape, c.Sensor))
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
