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

func (l listener) Before() { l.markSnapshot() }

func (l listener) After(call tape.Record) {
	r := l.Recorder
	if call.Op == engine.Restore.Op {
		r.afterRestore()
		return
	}
	head := binary.AppendUvarint(binary.AppendUvarint(r.entryHead[:0], uint64(call.Op)), r.site())
	r.hashed = false
	if call.Op == engine.Step.Op {
		r.addAction(history.Call, 0, head, call.Body)
		r.afterStep(schema.Decode[engine.StepArgs](engine.Step.Layout, call.Body, 0).Dt)
		return
	}
	r.addAction(history.Call, history.HasCalls, head, call.Body)
	if call.Op == engine.SetGame.Op {
		r.copyGameNames()
	}
}

func (l listener) Refused(call string, reason error) {
	l.markSnapshot()
	head := history.AppendText(history.AppendText(binary.AppendUvarint(l.entryHead[:0], l.site()), call), reason.Error())
	l.addAction(history.Refusal, history.HasRefusals, head, nil)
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

func (r *Recorder) copyGameNames() {
	if names := r.core.Simulation.GameBlock().GameNames; len(names) > 0 && string(names) != r.line.GameNames {
		r.line.GameNames = string(names)
	}
}

func (r *Recorder) gameNamesFlag() history.Flags {
	if len(r.core.Simulation.GameBlock().GameNames) > 0 {
		return history.HasGameNames
	}
	return 0
}

func (r *Recorder) hash() snapshot.Parts {
	if !r.hashed {
		r.parts, r.hashed = r.core.Hash(), true
	}
	return r.parts
}

// addAction adds an entry that belongs to the coming step. The drawing before it belongs to
// the last one, so a point goes between them for a branch to start from.
func (r *Recorder) addAction(kind history.Entry, flags history.Flags, head, tail []byte) {
	if r.pendingFlags == 0 && r.line.PendingBytes() > 0 {
		r.addPoint(history.Pause, 0)
	}
	if flags == 0 { // a Step, whose point comes next
		r.line.AddEntry(kind, head, tail)
		r.entryHead = head
		return
	}
	r.pendingFlags |= flags
	r.addEntry(kind, head, tail)
}

func (r *Recorder) addEntry(kind history.Entry, head, tail []byte) {
	r.line.AddEntry(kind, head, tail)
	r.entryHead = head
	if r.line.NeedsPoint() {
		r.addPoint(history.Pause, 0)
		r.sendIfDue()
	}
}

// addPoint ends the loose entries with a point.
func (r *Recorder) addPoint(kind history.Kind, value uint64) history.ID {
	return r.moveTo(r.line.Add(kind, r.pendingFlags, value))
}

func (r *Recorder) moveTo(id history.ID) history.ID {
	r.pendingFlags = 0
	r.line.MoveTo(id)
	return id
}

// storeHash gives a point the world's present hash.
func (r *Recorder) storeHash(id history.ID, flags history.Flags) history.ID {
	r.line.SetHash(id, r.hash())
	r.line.Flag(id, flags|r.gameNamesFlag())
	return id
}

// markSnapshot marks the state if the game has taken a snapshot of it, before anything more is
// added. Those are the places that a rollback can come back to, so no other needs a hash.
func (r *Recorder) markSnapshot() {
	if r.core.Snapshots() == r.snapshotsSeen {
		return
	}
	r.snapshotsSeen = r.core.Snapshots()
	if _, signed := r.line.Hash(r.line.End); signed && r.line.PendingBytes() == 0 {
		r.line.Flag(r.line.End, history.Snapshotted)
	} else {
		r.storeHash(r.addPoint(history.Pause, 0), history.Snapshotted)
	}
}

// endPending ends the loose entries, so that they can be read or written.
func (r *Recorder) endPending() {
	if !r.active() || r.line.PendingBytes() == 0 {
		return
	}
	r.markSnapshot()
	if r.line.PendingBytes() > 0 {
		r.addPoint(history.Pause, 0)
	}
}

func (r *Recorder) afterStep(dt float32) {
	if r.core.HasEvents() {
		r.pendingFlags |= history.HasEvents
	}
	r.played, r.moved = r.played+float64(dt), true
	r.maintainKeyframes(r.storeHash(r.addPoint(history.Step, uint64(math.Float32bits(dt))), 0))
	r.sendIfDue()
}

func (r *Recorder) afterRestore() {
	if r.line.PendingBytes() > 0 {
		r.addPoint(history.Pause, 0)
	}
	r.hashed = false
	to := r.findPresentState()
	switch to {
	case r.line.End:
		return
	case history.None:
		r.addState()
	default:
		r.moveTo(r.line.AddRewind(to))
	}
	if r.branching {
		r.line.Flag(r.line.End, history.Deliberate)
	}
	if to == history.None {
		r.sendIfDue()
	}
}

func (r *Recorder) addState() {
	step, seconds := r.core.Simulation.Clock()
	r.copyGameNames()
	r.addKeyframe(r.storeHash(r.moveTo(r.line.AddState(step, seconds)), 0))
}

// findPresentState returns the point at which the world was in its present state, or None.
func (r *Recorder) findPresentState() history.ID {
	l, step, parts := r.line, r.core.StepCount(), r.hash()
	matches := func(id history.ID) bool {
		p := l.Point(id)
		if p.Step != step || p.Flags&history.HasGameNames != r.gameNamesFlag() {
			return false
		}
		stored, _ := l.Hash(id)
		return stored == parts
	}
	r.points = l.AppendPointsAfter(append(r.points[:0], l.Step(step)), step)
	for _, id := range slices.Backward(r.points) {
		if p := l.Point(id); (p.Kind == history.Frame || p.Flags&history.Snapshotted != 0) && matches(id) {
			return id
		}
	}
	// The snapshot was taken elsewhere, so it says nothing of what to take back.
	if i := slices.IndexFunc(r.points, matches); i >= 0 {
		return l.LastBeforeAction(r.points[i])
	}
	// A game may look into the past, and then come back to the present.
	for id := l.End; l.Has(id); id-- {
		if matches(id) && l.Reaches(id) {
			return id
		}
	}
	return history.None
}

// maxIdleFrames is how many frames that take no step may wait to be written. The writer's
// clock is the world's, which they do not move.
const maxIdleFrames = 30

func (r *Recorder) sendIfDue() {
	if r.writer != nil && (r.writer.Due() || r.idle >= maxIdleFrames) {
		r.send()
	}
}

func (r *Recorder) send() {
	r.idle = 0
	r.writer.Send()
	if r.run == nil {
		r.writer.DiscardSent()
	}
}
