package recording

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// listener turns what a world does into the points and entries of its recorder's log.
type listener struct{ *Recorder }

func (l listener) Before() { l.notice() }

func (l listener) After(call tape.Record) {
	r := l.Recorder
	if call.Op == engine.Restore.Op {
		r.restored()
		return
	}
	head := binary.AppendUvarint(binary.AppendUvarint(r.fields[:0], uint64(call.Op)), r.site())
	r.hashed = false
	if call.Op == engine.Step.Op {
		r.addAct(history.Call, 0, head, call.Body)
		r.stepped(schema.Decode[engine.StepArgs](engine.Step.Layout, call.Body, 0).Dt)
		return
	}
	r.addAct(history.Call, history.HasCalls, head, call.Body)
	if call.Op == engine.SetGame.Op {
		r.learnNames()
	}
}

func (l listener) Refused(call string, reason error) {
	l.notice()
	head := history.AppendText(history.AppendText(binary.AppendUvarint(l.fields[:0], l.site()), call), reason.Error())
	l.addAct(history.Refusal, history.HasRefusals, head, nil)
}

// site returns the number of the line of the game that is making a call, or 0.
func (r *Recorder) site() uint64 {
	if !r.options.CallSites {
		return 0
	}
	r.stack.Capture()
	site, known := r.sites[r.stack]
	if !known {
		r.line.Sites = append(r.line.Sites, r.stack.Lines())
		site = uint64(len(r.line.Sites))
		r.sites[r.stack] = site
	}
	return site
}

func (r *Recorder) learnNames() {
	if names := r.core.Simulation.GameBlock().GameNames; len(names) > 0 && string(names) != r.line.GameNames {
		r.line.GameNames = string(names)
	}
}

func (r *Recorder) naming() history.Flags {
	if len(r.core.Simulation.GameBlock().GameNames) > 0 {
		return history.Named
	}
	return 0
}

func (r *Recorder) hash() snapshot.Parts {
	if !r.hashed {
		r.parts, r.hashed = r.core.Hash(), true
	}
	return r.parts
}

// addAct adds an entry that belongs to the coming step. The drawing before it belongs to
// the last one, so a point goes between them for a branch to start from.
func (r *Recorder) addAct(kind history.Entry, flags history.Flags, head, tail []byte) {
	if r.loose == 0 && r.line.Loose() > 0 {
		r.add(history.Pause, 0)
	}
	if flags == 0 { // a Step, whose point comes next
		r.line.AddEntry(kind, head, tail)
		r.fields = head
		return
	}
	r.loose |= flags
	r.addEntry(kind, head, tail)
}

func (r *Recorder) addEntry(kind history.Entry, head, tail []byte) {
	r.line.AddEntry(kind, head, tail)
	r.fields = head
	if r.line.Full() {
		r.add(history.Pause, 0)
		r.sendIfDue()
	}
}

// add ends the loose entries with a point.
func (r *Recorder) add(kind history.Kind, value uint64) history.ID {
	return r.added(r.line.Add(kind, r.loose, value))
}

func (r *Recorder) added(id history.ID) history.ID {
	r.loose = 0
	r.line.MoveTo(id)
	return id
}

// sign gives a point the world's present hash.
func (r *Recorder) sign(id history.ID, flags history.Flags) history.ID {
	r.line.SetHash(id, r.hash())
	r.line.Flag(id, flags|r.naming())
	return id
}

// notice marks the state if the game has taken a snapshot of it, before anything more is
// added. Those are the places that a rollback can come back to, so no other needs a hash.
func (r *Recorder) notice() {
	if r.core.Snapshots() == r.snapshots {
		return
	}
	r.snapshots = r.core.Snapshots()
	if _, signed := r.line.Hash(r.line.End); signed && r.line.Loose() == 0 {
		r.line.Flag(r.line.End, history.Saved)
	} else {
		r.sign(r.add(history.Pause, 0), history.Saved)
	}
}

// settle ends the loose entries, so that they can be read or written.
func (r *Recorder) settle() {
	if !r.active() || r.line.Loose() == 0 {
		return
	}
	r.notice()
	if r.line.Loose() > 0 {
		r.add(history.Pause, 0)
	}
}

func (r *Recorder) stepped(dt float32) {
	if r.core.HasEvents() {
		r.loose |= history.HasEvents
	}
	r.played, r.moved = r.played+float64(dt), true
	r.keep(r.sign(r.add(history.Step, uint64(math.Float32bits(dt))), 0))
	r.sendIfDue()
}

func (r *Recorder) restored() {
	if r.line.Loose() > 0 {
		r.add(history.Pause, 0)
	}
	r.hashed = false
	to := r.find()
	switch to {
	case r.line.End:
		return
	case history.None:
		r.addState()
	default:
		r.added(r.line.AddRewind(to))
	}
	if r.branching {
		r.line.Flag(r.line.End, history.Branch)
	}
	if to == history.None {
		r.sendIfDue()
	}
}

func (r *Recorder) addState() {
	step, seconds := r.core.Simulation.Clock()
	r.learnNames()
	r.addKeyframe(r.sign(r.added(r.line.AddState(step, seconds)), 0))
}

// find returns the point at which the world was in its present state, or None.
func (r *Recorder) find() history.ID {
	l, step, parts := r.line, r.core.StepCount(), r.hash()
	matches := func(id history.ID) bool {
		p := l.Point(id)
		if p.Step != step || p.Flags&history.Named != r.naming() {
			return false
		}
		stored, _ := l.Hash(id)
		return stored == parts
	}
	r.points = l.After(append(r.points[:0], l.Step(step)), step)
	for _, id := range slices.Backward(r.points) {
		if p := l.Point(id); (p.Kind == history.Frame || p.Flags&history.Saved != 0) && matches(id) {
			return id
		}
	}
	// The snapshot was taken elsewhere, so it says nothing of what to take back.
	if i := slices.IndexFunc(r.points, matches); i >= 0 {
		return l.Rest(r.points[i])
	}
	// A game may look into the past, and then come back to the present.
	for id := l.End; l.Has(id); id-- {
		if matches(id) && l.Reaches(id) {
			return id
		}
	}
	return history.None
}

// mostIdle is how many frames that take no step may wait to be written. The writer's
// clock is the world's, which they do not move.
const mostIdle = 30

func (r *Recorder) sendIfDue() {
	if r.writer != nil && (r.writer.Due() || r.idle >= mostIdle) {
		r.send()
	}
}

func (r *Recorder) send() {
	r.idle = 0
	r.writer.Send()
	if r.run == nil {
		r.writer.Shed()
	}
}
