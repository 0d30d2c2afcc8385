package rollback

import "github.com/retrace/retrace/physics/geom"

// Effect is something for the player to hear or see. Two effects of a frame are the
// same if they have one Kind and Key, so a repeat may move an effect without making
// it new. A frame that emits the same effect twice has two of it.
type Effect struct {
	Kind int    // the game's own: which sound
	Key  uint64 // the game's own: whose, such as a body's user data

	Position  geom.Pos
	Direction geom.Vec
	Strength  float32

	Frame int   // set by the session
	Stage Stage // set by the session
}

// Stage is the news of an effect. Each effect is handed over exactly twice: as
// Fresh, and then, when its frame is confirmed, as Confirmed or Cancelled.
type Stage uint8

// The stages.
const (
	Fresh     Stage = iota // it is new, and may rest on a guess: start it
	Confirmed              // it really happened, with these values
	Cancelled              // it came of a wrong guess: fade it out
)

// String returns the stage's name in lower case.
func (s Stage) String() string { return nameOf(int(s), "fresh", "confirmed", "cancelled") }

// effectLog is the effects that any run of one frame has emitted. Each has the stage
// that it would end in if the latest run were the last.
type effectLog struct {
	list    []Effect
	matched int // how many at the front the latest run has emitted
}

// beginRun prepares for another run of the frame. Each effect is canceled until that run emits it.
func (l *effectLog) beginRun() {
	l.matched = 0
	for i := range l.list {
		l.list[i].Stage = Cancelled
	}
}

// emit reports whether the effect is one that no earlier run has emitted. Effects
// stay in the order of the latest run, so a faithful repeat finds each at once.
func (l *effectLog) emit(e Effect) (fresh bool) {
	i := l.matched
	for i < len(l.list) && (l.list[i].Kind != e.Kind || l.list[i].Key != e.Key) {
		i++
	}
	fresh = i == len(l.list)
	if fresh {
		l.list = append(l.list, e)
	}
	e.Stage = Confirmed
	l.list[i] = l.list[l.matched]
	l.list[l.matched] = e
	l.matched++
	return fresh
}

// drain appends the effects in their last stages to dst, and empties the log.
func (l *effectLog) drain(dst []Effect) []Effect {
	dst = append(dst, l.list...)
	l.list = l.list[:0]
	l.matched = 0
	return dst
}
