package rollback

import "github.com/retrace/retrace/physics/geom"

// Effect is something for the player to hear or see. Two effects of a frame are the
// same if they have one Kind and Key, so a repeat may move an effect without making
// it new. A frame that emits the same effect twice has two of it. With a
// [Config.EffectLeeway], a repeat may also move it to another frame.
type Effect struct {
	Kind int    // the game's own: which sound
	Key  uint64 // the game's own: whose, such as a body's user data

	Position  geom.Pos
	Direction geom.Vec
	Strength  float32

	// A 3D game uses these in place of Position and Direction. A geom3d.Pos and a geom3d.Vec can be
	// assigned to them and from them. Their types have no names so that a 2D game need not link geom3d.
	Position3D  struct{ X, Y, Z float64 }
	Direction3D struct{ X, Y, Z float32 }

	Frame     int   // set by the session
	Stage     Stage // set by the session
	MovedFrom int   // set by the session: at the stage Moved, the Frame that it had before; else 0
}

// sameAs reports whether two effects differ only in where, when and how strong they are.
func (e *Effect) sameAs(other *Effect) bool { return e.Kind == other.Kind && e.Key == other.Key }

// Stage is the news of an effect. Each effect is handed over once as Fresh, and once more,
// when its frame is confirmed, as Confirmed or Cancelled. Between the two it may come as Moved,
// but only in a session with a [Config.EffectLeeway].
type Stage uint8

// The stages.
const (
	Fresh     Stage = iota // it is new, and may rest on a guess: start it
	Confirmed              // it really happened, with these values
	Cancelled              // it came of a wrong guess: fade it out
	Moved                  // it has been started, and a rollback has put it in another frame: let it go on
)

// String returns the stage's name in lower case.
func (s Stage) String() string { return nameOf(int(s), "fresh", "confirmed", "cancelled", "moved") }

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
	for i < len(l.list) && !l.list[i].sameAs(&e) {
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
