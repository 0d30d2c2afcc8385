package session

import (
	"reflect"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
)

// State is a run's world at one moment, as far as it can be read without knowing its engine.
// It is all that the panels see of a world.
type State struct {
	recording.View
	Run *recording.Run

	world physics.AnyWorld
}

// StateOf returns the state of a world that belongs to a run, or nil for a nil world.
func StateOf(run *recording.Run, w physics.AnyWorld) *State {
	if w == nil {
		return nil
	}
	return &State{View: recording.InspectAny(w), Run: run, world: w}
}

// Hash returns the world's hash.
func (s *State) Hash() uint64 { return s.world.Hash() }

// Label returns the game's name for an object, or "".
func (s *State) Label(o recording.Object) string { return s.Run.LabelIn(s.View, o) }

// Counts is how much a world holds.
type Counts struct {
	Bodies, AwakeBodies int
	Touching            int // contacts whose shapes touch
	Pools               []Pool
}

// Pool is how many slots a world has for a kind of object, and how many are in use.
type Pool struct {
	Name           string
	Used, Capacity int
}

// Counts counts what the world holds, which takes a pass over its objects.
func (s *State) Counts() Counts {
	switch w := s.world.(type) {
	case *physics.World:
		return counts2D(w)
	case *physics3d.World:
		return counts3D(w)
	}
	return Counts{}
}

// pools pairs the fields of an engine's capacity with its counters of the same names. It takes the
// structs apart by reflection, so that a new pool shows by itself.
func pools[Capacity, Counters any](capacities Capacity, counters Counters) (all []Pool) {
	for field, capacity := range reflect.ValueOf(capacities).Fields() {
		used := reflect.ValueOf(counters).FieldByName(field.Name)
		if used.IsValid() && capacity.Int() > 0 {
			all = append(all, Pool{Name: field.Name, Used: int(used.Int()), Capacity: int(capacity.Int())})
		}
	}
	return all
}

// StageTime is how long one stage of a step took.
type StageTime struct {
	Name string
	Time time.Duration
}

// StageTimes returns the times of the last step that the world simulated.
func (s *State) StageTimes() []StageTime {
	switch w := s.world.(type) {
	case *physics.World:
		return stageTimes(w.Timings())
	case *physics3d.World:
		return stageTimes(w.Timings())
	}
	return nil
}

func stageTimes[Timings any](timings Timings) (times []StageTime) {
	for field, stage := range reflect.ValueOf(timings).Fields() {
		times = append(times, StageTime{Name: field.Name, Time: time.Duration(stage.Int())})
	}
	return times
}

// Touch is a contact in which a body touches another.
type Touch struct {
	Contact recording.Object
	Other   recording.Object // the other body
	Points  int
}

// Touches returns the contacts in which a body touches others, or nil for any other object.
func (s *State) Touches(body recording.Object) (touches []Touch) {
	if body.Kind != "body" || !s.Has(body) {
		return nil
	}
	var byShapes map[shapePair]Touch
	switch w := s.world.(type) {
	case *physics.World:
		byShapes = touches2D(w, body)
	case *physics3d.World:
		byShapes = touches3D(w, body)
	}
	// The public API gives a contact's shapes but not its slot, so the slots are searched for those.
	for slot := range s.Objects("contact") {
		if len(byShapes) == 0 {
			break
		}
		shapeA, _ := s.Field(slot, "shapeA")
		shapeB, _ := s.Field(slot, "shapeB")
		pair := unordered(int(shapeA.Bits), int(shapeB.Bits))
		if touch, found := byShapes[pair]; found {
			touch.Contact = slot
			touches = append(touches, touch)
			delete(byShapes, pair)
		}
	}
	return touches
}

// shapePair is the indices of two shapes, the lower first.
type shapePair [2]int

func unordered(a, b int) shapePair { return shapePair{min(a, b), max(a, b)} }
