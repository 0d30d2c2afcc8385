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

// This file has what a game adds to its run. None of it touches the hashes.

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
	if !r.active() {
		return
	}
	r.markSnapshot()
	r.addSymbols(data)
	head := binary.AppendUvarint(r.entryHead[:0], uint64(uint32(player)))
	r.addAction(history.Input, history.HasInputs, head, data)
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
	if !r.active() {
		return
	}
	r.markSnapshot()
	if !r.frames.stepped {
		r.frames.idle++
	}
	r.frames.marked = true
	r.frames.stepped = false
	id := r.addPoint(history.Frame, number)
	r.storeHash(id)
	r.sendIfDue()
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
	if r.frames.marked {
		l.Confirmed = r.frameEnd(frame)
	}
	if l.Confirmed == history.None {
		l.Confirmed = l.Step(l.FirstStep())
	}
}

// frameEnd returns the point at which a frame ended, or else that of the last frame before it, or None.
func (r *Recorder) frameEnd(frame uint64) history.ID {
	l := r.line
	earlier := history.None // the end of the last frame before it on the line
	later := history.None   // and of the first one after it
	for id := l.End; id != history.None && earlier == history.None; id = l.Parent(id) {
		p := l.Point(id)
		switch {
		case p.Kind != history.Frame:
		case p.Value == frame:
			return id
		case p.Value < frame:
			earlier = id
		default:
			later = id
		}
	}
	// A later frame that restored the world may have taken this one off the line.
	for id := later; id > earlier && l.Has(id); id-- {
		if p := l.Point(id); p.Kind == history.Frame && p.Value == frame {
			return id
		}
	}
	return earlier
}

// Label gives an object a name for reports and the debugger, such as "player 2". An id
// that names nothing is ignored, and so is a name that the object has already.
func (r *Recorder) Label(id ID, name string) {
	if !r.active() {
		return
	}
	r.markSnapshot()
	o := ObjectOf(id)
	generation, live := View{core: r.core}.generation(o)
	if !live || generation != generationOf(id) {
		return
	}
	if r.line.Label(o.slot(), generation, r.line.LastStep()) != name {
		r.addText(history.Text{Slot: o.slot(), Generation: generation, Text: name})
	}
}

// Note marks the present step on the timeline with some text.
func (r *Recorder) Note(text string) {
	if !r.active() {
		return
	}
	r.markSnapshot()
	r.addText(history.Text{Text: text})
}

func (r *Recorder) addText(t history.Text) {
	const longest = 4096
	t.Text = schema.Printable(t.Text[:min(len(t.Text), longest)])
	id := r.line.AddText(t, r.pendingFlags)
	r.moveTo(id)
	r.sendIfDue()
}

// Value records a number of the game's at the present step, for the debugger to show.
func (r *Recorder) Value(name string, value float64) {
	if !r.active() {
		return
	}
	r.markSnapshot()
	head := binary.LittleEndian.AppendUint64(r.entryHead[:0], math.Float64bits(value))
	head = history.AppendText(head, name)
	r.addEntry(history.Value, head, nil)
}

// Draw records a figure for the debugger to draw over the present step.
func (r *Recorder) Draw(f Figure) {
	if !r.active() {
		return
	}
	r.markSnapshot()
	r.addEntry(history.Figure, f.append(r.entryHead[:0]), nil)
}
