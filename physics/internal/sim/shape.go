package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/collide"
	"github.com/retrace/retrace/physics/internal/fault"
	"github.com/retrace/retrace/physics/internal/limit"
	"github.com/retrace/retrace/physics/internal/pool"
	"github.com/retrace/retrace/physics/internal/state"
	"github.com/retrace/retrace/physics/internal/tree"
)

// The calls on shapes.
var (
	CreateShape  = declare[CreateShapeArgs](30, "CreateShape")
	DestroyShape = declare[DestroyShapeArgs](31, "DestroyShape")
)

// CreateShapeArgs are the arguments of [CreateShape].
type CreateShapeArgs struct {
	ID pool.ID
	OnBody
	state.Geometry
	state.Surface
	Sensor bool
	_      [7]uint8
}

func (c *CreateShapeArgs) check(s *Sim) error {
	return worse(worse(c.OnBody.check(s), collide.Check(&c.Geometry, false)), fresh(s.Shapes, &s.FreeShapes.Row, c.ID, "Shapes"))
}

func (c *CreateShapeArgs) apply(s *Sim) {
	s.addShape(state.Shape{Form: state.Form{Body: c.Body.Index, Geometry: c.Geometry, Surface: c.Surface}, Sensor: c.Sensor})
	s.reshaped(c.Body.Index)
}

// DestroyShapeArgs are the arguments of [DestroyShape].
type DestroyShapeArgs struct{ Shape pool.ID }

func (c *DestroyShapeArgs) check(s *Sim) error {
	if shape := pool.Find(s.Shapes, c.Shape); shape != nil && shape.Chain != 0 {
		return fault.New(fault.ErrInvalid, "shape %d is a link of chain %d: destroy the chain", c.Shape.Index, shape.Chain-1)
	}
	return live(s.Shapes, c.Shape, "shape")
}

func (c *DestroyShapeArgs) apply(s *Sim) {
	body := s.Shapes[c.Shape.Index].Body
	s.removeShape(c.Shape.Index)
	s.reshaped(body)
}

func (s *Sim) addShape(shape state.Shape) {
	i := pool.Add(&s.Shapes, &s.FreeShapes.Row, shape)
	s.shapesOf.Add(shape.Body, i)
	s.setHull(i)
	s.placeShape(i)
}

func (s *Sim) removeShape(i int32) {
	for c := range s.contactsOf.At(i) {
		s.doomed.Add(c)
	}
	s.drainDoomed(s.breakContact)
	s.dropShape(i)
	pool.Remove(s.Shapes, &s.FreeShapes.Row, i)
}

// dropShape takes a shape that has no contacts out of the scratch.
func (s *Sim) dropShape(i int32) {
	s.treeOf(i).Remove(i)
	s.broad.unpaired.Remove(i)
	s.shapesOf.Remove(s.Shapes[i].Body, i)
}

func (s *Sim) treeOf(shape int32) *tree.Tree {
	if s.Bodies[s.Shapes[shape].Body].Type == state.Static {
		return s.broad.static
	}
	return s.broad.moving
}

func (s *Sim) setHull(i int32) {
	shape := &s.Shapes[i]
	s.hulls[i].Set(&shape.Geometry, shape.Chain != 0, s.Bodies[shape.Body].Center)
}

// halo is each shape's half of the distance at which two shapes touch. A shape's
// box always holds it.
const halo = limit.Speculative / 2

// placeShape gives a shape that a call has added or moved a new box.
func (s *Sim) placeShape(i int32) {
	shape, margin := &s.Shapes[i], float64(limit.Margin)
	if s.Bodies[shape.Body].Type == state.Static {
		margin = halo
	}
	shape.Fat = s.Bounds(i).Grow(margin)
	s.treeOf(i).Put(i, shape.Fat)
	s.unpair(i)
}

// Bounds returns the smallest box around a live shape.
func (s *Sim) Bounds(shape int32) geom.Bounds {
	body := &s.Bodies[s.Shapes[shape].Body]
	return s.hulls[shape].Bounds(body.WorldCenter(), body.Rotation)
}
