package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// The calls on shapes.
var (
	CreateShape  = declare[CreateShapeArgs](30, "CreateShape").Defaulting("density", 1, "sensor")
	DestroyShape = declare[DestroyShapeArgs](31, "DestroyShape")
	SetGeometry  = declare[GeometryArgs](34, "SetGeometry")

	// Each of these carries all of a shape's settings, and differs only in its name.
	SetDensity           = declare[ShapeArgs](70, "SetDensity").Setting("density")
	SetFriction          = declare[ShapeArgs](71, "SetFriction").Setting("friction")
	SetRestitution       = declare[ShapeArgs](72, "SetRestitution").Setting("restitution")
	SetRollingResistance = declare[ShapeArgs](73, "SetRollingResistance").Setting("rollingResistance")
	SetConveyorSpeed     = declare[ShapeArgs](74, "SetConveyorSpeed").Setting("conveyorSpeed")
	SetFilter            = declare[ShapeArgs](75, "SetFilter").Setting("category", "mask", "group").AsStruct()
	SetSensor            = declare[ShapeArgs](76, "SetSensor").Setting("sensor")
	SetOneWay            = declare[ShapeArgs](77, "SetOneWay").Setting("oneWay")
	SetNoEvents          = declare[ShapeArgs](78, "SetNoEvents").Setting("noEvents")
	SetShapeData         = declare[ShapeArgs](79, "Shape.SetUserData").Setting("userData")
)

// CreateShapeArgs are the arguments of [CreateShape].
type CreateShapeArgs struct {
	ID pool.ID `ref:"shape"`
	OnBody
	state.Geometry
	state.Surface
	state.ShapeFlags
	_ [5]uint8
}

func (c *CreateShapeArgs) check(s *Sim) error {
	return fault.Worst(fault.Worst(c.OnBody.check(s), collide.CheckGeometry(&c.Geometry, false)), engine.CheckCreate(s.Shapes, &s.FreeShapes.Row, c.ID, "Shapes"))
}

func (c *CreateShapeArgs) apply(s *Sim) {
	s.addShape(state.Shape{ShapeSettings: state.ShapeSettings{Body: c.Body.Index, Geometry: c.Geometry, Surface: c.Surface}, ShapeFlags: c.ShapeFlags})
	s.reshaped(c.Body.Index)
}

// OnShape is the first argument of a call that changes what a shape is.
type OnShape struct {
	Shape pool.ID `ref:"shape"`
}

func (c *OnShape) check(s *Sim) error {
	switch shape := pool.Find(s.Shapes, c.Shape); {
	case shape == nil:
	case shape.Chain != 0:
		return fault.New(fault.ErrInvalid, "shape %d is a link of chain %d: destroy the chain", c.Shape.Index, shape.Chain-1)
	case s.Bodies[shape.Body].Character:
		return fault.New(fault.ErrInvalid, "shape %d is a character's capsule", c.Shape.Index)
	}
	return engine.CheckLive(s.Shapes, c.Shape, "shape")
}

// GeometryArgs are the arguments of [SetGeometry].
type GeometryArgs struct {
	OnShape
	state.Geometry
}

func (c *GeometryArgs) check(s *Sim) error {
	return fault.Worst(c.OnShape.check(s), collide.CheckGeometry(&c.Geometry, false))
}

func (c *GeometryArgs) apply(s *Sim) {
	shape := &s.Shapes[c.Shape.Index]
	s.wake(shape.Body)
	shape.Geometry = c.Geometry
	s.reform(c.Shape.Index)
	s.reshaped(shape.Body)
	s.wakeNear(shape.Body)
}

// ShapeArgs are the arguments of the calls on a shape's settings.
type ShapeArgs struct {
	Shape pool.ID `ref:"shape"`
	state.Surface
	state.ShapeFlags
	_ [5]uint8
}

func (c *ShapeArgs) check(s *Sim) error {
	if c.Sensor {
		return (&OnShape{c.Shape}).check(s)
	}
	return engine.CheckLive(s.Shapes, c.Shape, "shape")
}

func (c *ShapeArgs) apply(s *Sim) {
	i, shape := c.Shape.Index, &s.Shapes[c.Shape.Index]
	shape.UserData = c.UserData
	if shape.ShapeFlags != c.ShapeFlags || shape.Group != c.Group || shape.Category != c.Category || shape.Mask != c.Mask {
		s.breakContacts(i)
		s.unpair(i)
		s.wake(shape.Body)
	}
	was := shape.Material
	shape.Surface, shape.ShapeFlags = c.Surface, c.ShapeFlags
	s.sensors.Put(i, shape.Sensor)
	if !schema.SameBits(&was, &c.Material) {
		s.relinkContacts(i)
	}
	if was.Density != c.Density {
		s.reshaped(shape.Body)
	}
}

// DestroyShapeArgs are the arguments of [DestroyShape].
type DestroyShapeArgs struct{ OnShape }

func (c *DestroyShapeArgs) apply(s *Sim) {
	body := s.Shapes[c.Shape.Index].Body
	s.removeShape(c.Shape.Index)
	s.reshaped(body)
}

func (s *Sim) addShape(shape state.Shape) {
	i := pool.Add(&s.Shapes, &s.FreeShapes.Row, shape)
	s.adoptShape(i)
	s.placeShape(i)
}

// adoptShape derives a shape's scratch from its state, but for its place in a tree.
func (s *Sim) adoptShape(i int32) {
	s.shapesOf.Add(s.Shapes[i].Body, i)
	s.sensors.Put(i, s.Shapes[i].Sensor)
	s.setHull(i)
}

// reform redoes a shape's hull and box, and has its manifolds made afresh.
func (s *Sim) reform(shape int32) {
	s.setHull(shape)
	s.placeShape(shape)
	for c := range s.contactsOf.At(shape) {
		s.Contacts[c].Slack = 0
	}
	s.relinkContacts(shape)
}

// relinkContacts tells a shape's contacts that it has changed, and wakes what it touches.
func (s *Sim) relinkContacts(shape int32) {
	for c := range s.contactsOf.At(shape) {
		s.doomed.Add(c)
	}
	s.drainDoomed(func(c int32) {
		s.wakeBond(c)
		s.dropContact(c)
		s.adoptContact(c)
	})
}

func (s *Sim) breakContacts(shape int32) {
	for c := range s.contactsOf.At(shape) {
		s.doomed.Add(c)
	}
	s.drainDoomed(s.breakContact)
}

func (s *Sim) removeShape(i int32) {
	s.breakContacts(i)
	s.dropShape(i)
	pool.Remove(s.Shapes, &s.FreeShapes.Row, i)
}

// dropShape takes a shape that has no contacts out of the scratch.
func (s *Sim) dropShape(i int32) {
	s.treeOf(i).Remove(i)
	s.broad.unpaired.Remove(i)
	s.sensors.Remove(i)
	s.shapesOf.Remove(s.Shapes[i].Body, i)
}

func (s *Sim) setHull(i int32) {
	shape := &s.Shapes[i]
	s.hulls[i].Set(&shape.Geometry, shape.Chain != 0, s.Bodies[shape.Body].Center)
}

// halo is each shape's half of the distance at which two shapes touch. A shape's
// box always holds it.
const halo = tuning.SpeculativeDistance / 2

// placeShape gives a shape that a call has added or moved a new box.
func (s *Sim) placeShape(i int32) {
	shape, margin := &s.Shapes[i], float64(tuning.AABBMargin)
	if s.Bodies[shape.Body].Type == state.Static {
		margin = halo
	}
	shape.FatAABB = s.Bounds(i).Grow(margin)
	s.treeOf(i).Put(i, shape.FatAABB)
	s.unpair(i)
}

// Bounds returns the smallest box around a live shape.
func (s *Sim) Bounds(shape int32) geom.Bounds {
	body := &s.Bodies[s.Shapes[shape].Body]
	return s.hulls[shape].AABB(body.WorldCenter(), body.Rotation)
}
