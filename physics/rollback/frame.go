package rollback

// Frame is what [Config.Step] works from. It is good until Step returns.
type Frame[I any] struct {
	Number int // from 1
	Inputs []I // by player

	slot    *frameSlot
	effects *[]Effect
}

// Dropped reports whether a player has been dropped by this frame. All peers agree
// on that once the frame is confirmed. A dropped player's input is zero.
func (f *Frame[I]) Dropped(player int) bool { return f.slot != nil && f.slot.dropped.has(player) }

// End makes this frame the session's last, as at the end of a level. Like all that
// a frame does, it is taken back if it came of a wrong guess. See [Session.Ended].
func (f *Frame[I]) End() {
	if f.slot != nil {
		f.slot.ends = true
	}
}

// Emit asks for a sound, a spark or anything else that must not happen again when
// the frame is repeated. It comes out of [Session.Effects].
func (f *Frame[I]) Emit(e Effect) {
	if f.slot == nil {
		return
	}
	e.Frame = f.Number
	e.MovedFrom = 0
	fresh := f.slot.effects.emit(e)
	if fresh {
		e.Stage = Fresh
		*f.effects = append(*f.effects, e)
	}
}
