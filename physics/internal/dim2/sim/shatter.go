package sim

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Shatter replaces a body by pieces.
var Shatter = declare[ShatterArgs](16, "Shatter").WithTail(pieceLayout)

var pieceLayout = schema.Of[state.Geometry](state.Vocabulary)

// ShatterTail returns the tail of a [Shatter].
func ShatterTail(pieces []state.Geometry) []byte { return schema.Encode(pieceLayout, pieces) }

// ShatterArgs are the arguments of [Shatter]. Its tail is the pieces.
type ShatterArgs struct {
	OnBody
	Speed float32 `range:"speed" unit:"m/s"`
}

func (s *Sim) piece(i int) state.Geometry {
	return schema.Decode[state.Geometry](pieceLayout, s.Tail(), i)
}

// stuffOf returns a body's first solid shape, which its pieces take after.
func (s *Sim) stuffOf(body int32) *state.Shape {
	for i := range s.shapesOf.Of(body) {
		if !s.Shapes[i].Sensor {
			return &s.Shapes[i]
		}
	}
	return nil
}

func (c *ShatterArgs) check(s *Sim) error {
	count := len(s.Tail()) / pieceLayout.Size
	err := c.checkDynamic(s)
	switch {
	case err != nil:
		return err
	case s.stuffOf(c.Body.Index) == nil:
		return fault.New(fault.ErrInvalid, "body %d has no solid shape", c.Body.Index)
	case count == 0 || len(s.Tail())%pieceLayout.Size != 0:
		return fault.New(fault.ErrInvalid, "there are no pieces")
	}
	for i := range count {
		g := s.piece(i)
		if problem := CheckGeometry(&g); problem != nil {
			err = fault.Worst(err, fmt.Errorf("piece %d: %w", i, problem))
		}
	}
	shapes := 0
	for range s.shapesOf.Of(c.Body.Index) {
		shapes++
	}
	return fault.Worst(err, fault.Worst(engine.CheckRoom(s.Bodies, &s.FreeBodies.Row, count-1, "Bodies"), engine.CheckRoom(s.Shapes, &s.FreeShapes.Row, count-shapes, "Shapes")))
}

// CheckGeometry verifies that a geometry is in range, and is a shape.
func CheckGeometry(g *state.Geometry) error {
	fields := pieceLayout.Check(schema.BytesOf(g))
	if errors.Is(fields, fault.ErrInvalid) {
		return fields
	}
	return fault.Worst(fields, collide.CheckGeometry(g, false))
}

func (c *ShatterArgs) apply(s *Sim) {
	s.wake(c.Body.Index)
	whole, stuff := s.Bodies[c.Body.Index], *s.stuffOf(c.Body.Index)
	whole.CustomMass, whole.Moved, whole.Force, whole.Torque = false, false, geom.Vec{}, 0
	s.removeBody(c.Body.Index)
	s.Pieces = s.Pieces[:0]
	for i := range len(s.Tail()) / pieceLayout.Size {
		body := s.addBody(whole)
		s.addShape(state.Shape{ShapeSettings: state.ShapeSettings{Body: body, Geometry: s.piece(i), Surface: stuff.Surface}, ShapeFlags: stuff.ShapeFlags})
		s.reshaped(body)
		b := &s.Bodies[body]
		b.Velocity = saturate(b.Velocity.AddScaled(b.Rotation.Apply(b.Center.Sub(whole.Center)).Unit(), c.Speed), limit.Speed)
		constrain(b)
		s.Pieces = append(s.Pieces, pool.IDAt(s.Bodies, body))
	}
}
