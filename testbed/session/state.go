package session

import (
	"time"

	"github.com/retrace/retrace/physics"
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
	if w, ok := s.world.(*physics.World); ok {
		return counts2D(w)
	}
	return Counts{}
}

// StageTime is how long one stage of a step took.
type StageTime struct {
	Name string
	Time time.Duration
}

// StageTimes returns the times of the last step that the world simulated.
func (s *State) StageTimes() []StageTime {
	if w, ok := s.world.(*physics.World); ok {
		return stageTimes2D(w)
	}
	return nil
}

// Touch is a contact in which a body touches another.
type Touch struct {
	Contact recording.Object
	Other   recording.Object // the other body
	Points  int
}

// Touches returns the contacts in which a body touches others, or nil for any other object.
func (s *State) Touches(body recording.Object) []Touch {
	if w, ok := s.world.(*physics.World); ok && body.Kind == "body" {
		return touches2D(w, body)
	}
	return nil
}
