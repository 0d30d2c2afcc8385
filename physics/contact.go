package physics

import (
	"cmp"
	"iter"
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/state"
)

// TouchEvent says that two shapes began or ceased to touch. Every begin gets
// exactly one end, by which time the shapes may have been destroyed.
//
// A is the sensor, if there is one, and otherwise the shape in the lower slot.
type TouchEvent struct {
	ShapeA, ShapeB       ShapeID
	BodyA, BodyB         BodyID
	UserDataA, UserDataB uint64 // of the shapes
}

// ContactBegins visits the pairs of solid shapes that came within 0.02 m of each
// other in the last step. Events come in the order of their contacts' slots, which
// is the same in every world with this state.
func (w *World) ContactBegins() iter.Seq[TouchEvent] { return w.events(state.ContactBegin) }

// ContactEnds visits the contacts that calls ended before the last step, and then
// those that the step ended.
func (w *World) ContactEnds() iter.Seq[TouchEvent] { return w.events(state.ContactEnd) }

// SensorBegins visits the shapes that the last step found newly in a sensor.
func (w *World) SensorBegins() iter.Seq[TouchEvent] { return w.events(state.SensorBegin) }

// SensorEnds visits the shapes that have left a sensor, in the order of
// [World.ContactEnds].
func (w *World) SensorEnds() iter.Seq[TouchEvent] { return w.events(state.SensorEnd) }

func (w *World) events(kind state.EventKind) iter.Seq[TouchEvent] {
	return func(yield func(TouchEvent) bool) {
		for i := 0; i < len(w.sim.Events); i++ {
			e := &w.sim.Events[i]
			if e.Kind == kind && !yield(TouchEvent{
				ShapeID{e.ShapeA}, ShapeID{e.ShapeB}, BodyID{e.BodyA}, BodyID{e.BodyB}, e.UserDataA, e.UserDataB,
			}) {
				return
			}
		}
	}
}

// Contact is where two solid shapes touch.
type Contact struct {
	ShapeA, ShapeB ShapeID
	BodyA, BodyB   BodyID
	Normal         geom.Vec // from A to B
	Count          int      // of points: 1 or 2
	Points         [2]ContactPoint
}

// ContactPoint is one point of a [Contact].
type ContactPoint struct {
	Position   geom.Pos
	Separation float32 // m; below 0 for an overlap
	// The impulses on B in the last substep, in N·s. The tangent is the normal's
	// [geom.Vec.Right].
	NormalImpulse, TangentImpulse float32
}

// Contacts appends the body's touching contacts to dst, in the order of their
// shapes' slots. Which shapes touch is found at the start of a step, so a contact
// outlasts a jump by one step; its Separation is that of now.
func (b Body) Contacts(dst []Contact) []Contact {
	if !b.Valid() {
		return dst
	}
	start := len(dst)
	b.w.sim.EachTouch(b.id.Index, func(c *state.Contact) { dst = append(dst, b.w.contact(c)) })
	slices.SortFunc(dst[start:], func(c, d Contact) int {
		return cmp.Or(cmp.Compare(c.ShapeA.Index(), d.ShapeA.Index()), cmp.Compare(c.ShapeB.Index(), d.ShapeB.Index()))
	})
	return dst
}

func (w *World) contact(c *state.Contact) Contact {
	shapeA, shapeB := &w.sim.Shapes[c.ShapeA], &w.sim.Shapes[c.ShapeB]
	a, b := &w.sim.Bodies[shapeA.Body], &w.sim.Bodies[shapeB.Body]
	out := Contact{
		ShapeA: w.shapeAt(c.ShapeA), ShapeB: w.shapeAt(c.ShapeB), BodyA: w.bodyAt(shapeA.Body), BodyB: w.bodyAt(shapeB.Body),
		Normal: a.Rotation.Apply(c.Normal), Count: int(c.Count),
	}
	for i := range c.Count {
		surface := b.WorldCenter().Add(b.Rotation.Apply(c.Points[i]).AddScaled(out.Normal, -shapeB.Radius))
		gap := surface.Sub(a.WorldCenter()).Dot(out.Normal) - c.Plane
		out.Points[i] = ContactPoint{surface.Add(out.Normal.Scale(-0.5 * gap)), gap, c.Impulses[i].Normal, c.Impulses[i].Tangent}
	}
	return out
}
