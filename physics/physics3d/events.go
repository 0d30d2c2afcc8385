package physics3d

import (
	"iter"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// The loops here read their table's length in each round, since the caller's loop may change the world.

// TouchEvent says that two shapes began or ceased to touch. Every begin gets
// exactly one end, by which time the shapes may have been destroyed.
//
// A is the sensor, if there is one, and otherwise the shape in the lower slot.
type TouchEvent struct {
	ShapeA, ShapeB         ShapeID
	BodyA, BodyB           BodyID
	ShapeDataA, ShapeDataB uint64 // the user data of the shapes
	BodyDataA, BodyDataB   uint64 // and of the bodies
}

// Other returns what a body touched, whichever of A and B it is, or false if it is neither.
func (e TouchEvent) Other(body BodyID) (other BodyID, ok bool) {
	switch body {
	case e.BodyA:
		return e.BodyB, true
	case e.BodyB:
		return e.BodyA, true
	}
	return BodyID{}, false
}

func touchEvent(p *state.Pair) TouchEvent {
	return TouchEvent{
		ShapeA: ShapeID{p.ShapeA}, ShapeB: ShapeID{p.ShapeB},
		BodyA: BodyID{p.BodyA}, BodyB: BodyID{p.BodyB},
		ShapeDataA: p.UserDataA, ShapeDataB: p.UserDataB,
		BodyDataA: p.BodyDataA, BodyDataB: p.BodyDataB,
	}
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
		for i := 0; i < w.sim.Events.Len(); i++ {
			e := &w.sim.Events.Rows[i]
			if e.Kind == kind && !yield(touchEvent(&e.Pair)) {
				return
			}
		}
	}
}

// HitEvent says that two shapes struck each other.
type HitEvent struct {
	TouchEvent
	Point  geom3d.Pos
	Normal geom3d.Vec // from A to B
	Speed  float32    // m/s at which they were closing
	// Triangle is the number of the triangle that was struck, or −1 if neither shape is a mesh or a height field.
	Triangle int
	Material int // of that triangle
	// These are the cells that struck, of the shapes that are grids.
	VoxelA, VoxelB Voxel
}

// ContactHits visits the last step's impacts that were faster than 1 m/s, in the order
// of their contacts' slots.
func (w *World) ContactHits() iter.Seq[HitEvent] {
	return func(yield func(HitEvent) bool) {
		for i := 0; i < w.sim.Hits.Len(); i++ {
			e := &w.sim.Hits.Rows[i]
			event := HitEvent{
				TouchEvent: touchEvent(&e.Pair), Point: e.Point, Normal: e.Normal, Speed: e.Speed,
				Triangle: int(e.Triangle) - 1, Material: int(e.Material),
				VoxelA: struckVoxel(e.CellA), VoxelB: struckVoxel(e.CellB),
			}
			if !yield(event) {
				return
			}
		}
	}
}

// BreakEvent says that a joint broke, and is gone.
type BreakEvent struct {
	Joint        JointID
	BodyA, BodyB BodyID // the same, for a mouse joint
	UserData     uint64
	Force        geom3d.Vec // N: the reaction that broke it
	Torque       geom3d.Vec // N·m
}

// JointBreaks visits the joints that broke in the last step, in the order of their slots.
func (w *World) JointBreaks() iter.Seq[BreakEvent] {
	return func(yield func(BreakEvent) bool) {
		for i := 0; i < w.sim.Breaks.Len(); i++ {
			e := &w.sim.Breaks.Rows[i]
			event := BreakEvent{
				Joint:    JointID{e.Joint},
				BodyA:    BodyID{e.BodyA},
				BodyB:    BodyID{e.BodyB},
				UserData: e.UserData,
				Force:    e.Force,
				Torque:   e.Torque,
			}
			if !yield(event) {
				return
			}
		}
	}
}

// MoveEvent says that a body was awake in a step.
type MoveEvent struct {
	Body       BodyID
	UserData   uint64
	Pose       geom3d.Pose
	FellAsleep bool
}

// BodyMoves visits the bodies that the last step moved and that still exist, in the
// order of their slots. A game need not update the others' models.
func (w *World) BodyMoves() iter.Seq[MoveEvent] {
	return func(yield func(MoveEvent) bool) {
		for i := int32(0); int(i) < w.sim.Bodies.Len(); i++ {
			b := w.sim.Bodies.At(i)
			if !b.Moved {
				continue
			}
			event := MoveEvent{Body: w.bodyAt(i), UserData: b.UserData, Pose: b.Pose(), FellAsleep: b.Asleep}
			if !yield(event) {
				return
			}
		}
	}
}
