package session

import (
	"reflect"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

// This file reads from a 2D world what its stored fields do not say. It takes the engine's
// structs apart by reflection, so that a new stage or pool shows by itself.

func counts2D(w *physics.World) Counts {
	counters := w.Counters()
	counts := Counts{Bodies: counters.Bodies, AwakeBodies: counters.AwakeBodies, Touching: counters.Touching}
	for field, capacity := range reflect.ValueOf(w.Capacity()).Fields() {
		used := reflect.ValueOf(counters).FieldByName(field.Name)
		if used.IsValid() && capacity.Int() > 0 {
			counts.Pools = append(counts.Pools, Pool{Name: field.Name, Used: int(used.Int()), Capacity: int(capacity.Int())})
		}
	}
	return counts
}

func stageTimes2D(w *physics.World) (times []StageTime) {
	for field, stage := range reflect.ValueOf(w.Timings()).Fields() {
		times = append(times, StageTime{Name: field.Name, Time: time.Duration(stage.Int())})
	}
	return times
}

func touches2D(w *physics.World, body recording.Object) (touches []Touch) {
	view := recording.Inspect(w)
	id, ok := view.Body(body)
	if !ok {
		return nil
	}
	contacts := w.Body(id).Contacts(nil)
	if len(contacts) == 0 {
		return nil
	}
	// The public API gives a contact's shapes but not its slot, so the slots are searched for those.
	byShapes := map[[2]int]physics.Contact{}
	for _, c := range contacts {
		byShapes[unordered(c.ShapeA.Index(), c.ShapeB.Index())] = c
	}
	for slot := range view.Objects("contact") {
		shapeA, _ := view.Field(slot, "shapeA")
		shapeB, _ := view.Field(slot, "shapeB")
		c, found := byShapes[unordered(int(shapeA.Bits), int(shapeB.Bits))]
		if !found {
			continue
		}
		other := c.BodyA
		if other == id {
			other = c.BodyB
		}
		touches = append(touches, Touch{Contact: slot, Other: recording.ObjectOf(other), Points: c.Count})
	}
	return touches
}

func unordered(a, b int) [2]int { return [2]int{min(a, b), max(a, b)} }
