package recording

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// What a game adds to its run. None of it touches the hashes.

// ready reports whether the recorder is running, and prepares it for an addition.
func (r *Recorder) ready() bool {
	if r.active() {
		r.markSnapshot()
	}
	return r.active()
}

// Fact says something of the whole run, such as its "build", "map" or "player". A
// comparison lists the facts that differ, the player aside.
func (r *Recorder) Fact(key, value string) {
	if r.active() {
		r.setFact(key, value)
	}
}

func (r *Recorder) setFact(key, value string) {
	r.line.Facts[schema.Printable(key)] = schema.Printable(value)
}

// Input records what a player did. Call it before the calls that follow from it, and
// again when the frame is repeated after a rollback.
func (r *Recorder) Input(player int, data []byte) {
	if r.ready() {
		r.addSymbols(data)
		r.addAction(history.Input, history.HasInputs, binary.AppendUvarint(r.entryHead[:0], uint64(uint32(player))), data)
	}
}

// NameInputs says that each input is a value of a type, packed little-endian, so that a
// report can name its fields. The type is one that [physics.GameOf] accepts.
//
// If a field is a whole number whose type has a String method, reports show what that
// returns, such as the names of keys. It is called once for each value.
func (r *Recorder) NameInputs(t reflect.Type) error {
	const room = 1 << 16
	if t == nil {
		return fault.New(physics.ErrInvalid, "NameInputs: the type is nil")
	}
	codec, err := gameblock.For(t, room)
	if err != nil {
		return fmt.Errorf("NameInputs: %w", err)
	}
	if r.active() {
		r.line.InputNames = codec.Names
		r.namedFields, _ = namedFieldsOf(t, gameblock.Parse(codec.Names), 0)
	}
	return nil
}

// Frame says that a frame of the game ends here, and stores the hash of this state. A game
// that changes the world after Step, or does not step once a frame, gets reports by frame.
func (r *Recorder) Frame(number uint64) {
	if r.ready() {
		if !r.moved {
			r.idle++
		}
		r.framed, r.moved = true, false
		r.storeHash(r.addPoint(history.Frame, number), 0)
		r.sendIfDue()
	}
}

// Confirm says that no rollback will change the run up to the end of a frame, or up to a
// step in a game that marks no frames. A comparison stops there, since what follows may
// be a guess.
func (r *Recorder) Confirm(frame uint64) {
	if !r.active() {
		return
	}
	l := r.line
	l.Confirmed = l.Step(min(frame, l.LastStep()))
	if r.framed {
		l.Confirmed = r.frameEnd(frame)
	}
	if l.Confirmed == history.None {
		l.Confirmed = l.Step(l.FirstStep())
	}
}

// frameEnd returns the mark of a frame, or else of the last one before it, or None.
func (r *Recorder) frameEnd(frame uint64) history.ID {
	l, id, later := r.line, r.line.End, history.None
	for ; id != history.None; id = l.Parent(id) {
		if p := l.Point(id); p.Kind == history.Frame && p.Value == frame {
			return id
		} else if p.Kind == history.Frame && p.Value < frame {
			break
		} else if p.Kind == history.Frame {
			later = id
		}
	}
	// A later frame that restored the world has taken this one off the line.
	for ; later > id && l.Has(later); later-- {
		if p := l.Point(later); p.Kind == history.Frame && p.Value == frame {
			return later
		}
	}
	return id
}

// Label gives an object a name for reports and the debugger, such as "player 2". An id
// that names nothing is ignored, and so is a name that the object has already.
func (r *Recorder) Label(id ID, name string) {
	o := ObjectOf(id)
	if !r.ready() {
		return
	}
	generation, live := View{r.core}.generation(o)
	if live && generation == generationOf(id) && r.line.Label(o.slot(), generation, r.line.LastStep()) != name {
		r.addText(history.Text{Slot: o.slot(), Generation: generation, Text: name})
	}
}

// Note marks the present step on the timeline with some text.
func (r *Recorder) Note(text string) {
	if r.ready() {
		r.addText(history.Text{Text: text})
	}
}

func (r *Recorder) addText(t history.Text) {
	const longest = 4096
	t.Text = schema.Printable(t.Text[:min(len(t.Text), longest)])
	r.moveTo(r.line.AddText(t, r.pendingFlags))
	r.sendIfDue()
}

// Value records a number of the game's at the present step, for the debugger to show.
func (r *Recorder) Value(name string, value float64) {
	if r.ready() {
		r.addEntry(history.Value, history.AppendText(binary.LittleEndian.AppendUint64(r.entryHead[:0], math.Float64bits(value)), name), nil)
	}
}

// Draw records a figure for the debugger to draw over the present step.
func (r *Recorder) Draw(f Figure) {
	if r.ready() {
		r.addEntry(history.Figure, f.append(r.entryHead[:0]), nil)
	}
}
