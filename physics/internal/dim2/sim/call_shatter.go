package sim

import (
	"fmt"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Shatter replaces a body by pieces.
var Shatter = declare[ShatterArgs](16, "Shatter", engine.WithTail(geometryLayout))

// ShatterTail returns the tail of a [Shatter].
func ShatterTail(pieces []state.Geometry) []byte { return schema.Encode(geometryLayout, pieces) }

// pieceList reads the tail of a [Shatter].
type pieceList []byte

func (l pieceList) count() int { return len(l) / geometryLayout.Size }

func (l pieceList) at(i int) state.Geometry {
	return schema.Decode[state.Geometry](geometryLayout, l, i)
}

// ShatterArgs are the arguments of [Shatter]. Its tail is the pieces.
type ShatterArgs struct {
	OnBody
	Speed float32 `range:"speed" unit:"m/s"`
}

// firstSolidShape returns the shape whose settings the pieces get, or nil.
func (c *ShatterArgs) firstSolidShape(s *Sim) *state.Shape {
	for shape := range s.shapeCache.Of(c.Body.Index) {
		if row := s.Shapes.At(shape); !row.Sensor {
			return row
		}
	}
	return nil
}

func (c *ShatterArgs) check(s *Sim) error {
	pieces := pieceList(s.Tail())
	err := checkDynamicBody(s, c.Body)
	switch {
	case err != nil:
		return err
	case c.firstSolidShape(s) == nil:
		return fault.New(fault.ErrInvalid, "body %d has no solid shape", c.Body.Index)
	case pieces.count() == 0 || len(pieces)%geometryLayout.Size != 0:
		return fault.New(fault.ErrInvalid, "there are no pieces")
	}
	for i := range pieces.count() {
		piece := pieces.at(i)
		if problem := CheckGeometry(&piece); problem != nil {
			err = fault.Worst(err, fmt.Errorf("piece %d: %w", i, problem))
		}
	}

	// The pieces may use the slots that the body and its shapes leave.
	moreBodies := pieces.count() - 1
	moreShapes := pieces.count()
	for range s.shapeCache.Of(c.Body.Index) {
		moreShapes--
	}
	return fault.Worst(
		err,
		engine.CheckRoom(s.Bodies.Rows, &s.FreeBodies.Row, moreBodies, "Bodies"),
		engine.CheckRoom(s.Shapes.Rows, &s.FreeShapes.Row, moreShapes, "Shapes"),
	)
}

// apply makes each piece a copy of the body, which flies from the body's center at the call's speed.
func (c *ShatterArgs) apply(s *Sim) {
	s.islands.Wake(c.Body.Index)
	model := *c.firstSolidShape(s)
	whole := s.Bodies.Rows[c.Body.Index]
	whole.CustomMass = false
	whole.Moved = false
	whole.Force = geom.Vec{}
	whole.Torque = 0
	s.removeBody(c.Body.Index)

	pieces := pieceList(s.Tail())
	s.Pieces = s.Pieces[:0]
	for i := range pieces.count() {
		body := s.bodyCache.Add(whole)
		s.addShape(state.ShapeSettings{Body: body, Geometry: pieces.at(i), Surface: model.Surface}, model.ShapeFlags)
		s.updateMass(body)
		row := s.Bodies.Edit(body)
		outward := row.Rotation.Apply(row.Center.Sub(whole.Center)).Unit()
		row.Velocity = state.Saturate(row.Velocity.AddScaled(outward, c.Speed), limit.Speed)
		row.ConstrainMotion()
		s.Pieces = append(s.Pieces, pool.IDAt(s.Bodies.Rows, body))
	}
}
