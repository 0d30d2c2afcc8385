package recording

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/record/callsite"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// listener turns what a world does into the points and entries of its recorder's log.
type listener struct{ *Recorder }

func (l listener) Before() { l.markSnapshot() }

func (l listener) After(call tape.Record) {
	r := l.Recorder
	if call.Op == engine.Step.Op || call.Op == engine.Restore.Op {
		r.core.Tracker().Rehash() // so that each hash costs only what has changed since the last
	}
	if call.Op == engine.Restore.Op {
		r.afterRestore()
		return
	}
	r.hashCache.valid = false
	head := binary.AppendUvarint(r.entryHead[:0], uint64(call.Op))
	head = binary.AppendUvarint(head, r.site())
	if call.Op == engine.Step.Op {
		r.addStep(head, call.Body)
		return
	}
	if a := r.core.CallAsset(); a != nil {
		r.endDrawing() // It may add a point, and the call belongs to the one after.
		r.line.KeepAsset(a, r.line.Tip()+1)
	}
	r.addAction(history.Call, history.HasCalls, head, call.Body)
	if call.Op == engine.SetGame.Op {
		r.copyGameNames()
	}
}

func (l listener) Refused(call string, reason error) {
	l.markSnapshot()
	head := binary.AppendUvarint(l.entryHead[:0], l.site())
	head = history.AppendText(head, call)
	head = history.AppendText(head, reason.Error())
	l.addAction(history.Refusal, history.HasRefusals, head, nil)
}

// siteTable numbers the stacks that calls come from, so that each is turned into lines only once.
type siteTable struct {
	numbers map[callsite.Stack]uint64
	stack   callsite.Stack // scratch
	// repeated is the number of the site of the call that a [Fork] is making again, or 0.
	repeated uint64
}

// site returns the number of the line of the game that is making a call, or 0.
func (r *Recorder) site() uint64 {
	if !r.options.CallSites {
		return 0
	}
	if r.sites.repeated != 0 {
		return r.sites.repeated
	}
	r.sites.stack.Capture()
	site, known := r.sites.numbers[r.sites.stack]
	if !known {
		r.line.Sites = append(r.line.Sites, r.sites.stack.Lines())
		site = uint64(len(r.line.Sites))
		r.sites.numbers[r.sites.stack] = site
	}
	return site
}

// copyGameNames keeps the names of the game block's fields, which reports show its calls by.
func (r *Recorder) copyGameNames() {
	if names := r.core.Simulation.GameBlock().GameNames.Rows; len(names) > 0 && string(names) != r.line.GameNames {
		r.line.GameNames = string(names)
	}
}

func (r *Recorder) gameNamesFlag() history.Flags {
	if len(r.core.Simulation.GameBlock().GameNames.Rows) > 0 {
		return history.HasGameNames
	}
	return 0
}

func (r *Recorder) hash() snapshot.Parts {
	if !r.hashCache.valid {
		r.hashCache = hashCache{parts: r.core.Hash(), valid: true}
	}
	return r.hashCache.parts
}

// addAction adds a call, a refusal or an input, which belong to the coming step.
func (r *Recorder) addAction(kind history.Entry, flags history.Flags, head, tail []byte) {
	r.endDrawing()
	r.pendingFlags |= flags
	r.addEntry(kind, head, tail)
}

// endDrawing comes before an action. Pending values and figures belong to the last step and
// not to the coming one, so they get a point of their own, for a branch to start from.
func (r *Recorder) endDrawing() {
	onlyDrawing := r.pendingFlags == 0
	if onlyDrawing {
		r.pauseIfPending()
	}
}

// addEntry adds an entry whose head was built in r.entryHead.
func (r *Recorder) addEntry(kind history.Entry, head, tail []byte) {
	r.line.AddEntry(kind, head, tail)
	r.entryHead = head
	if r.line.NeedsPoint() {
		r.addPoint(history.Pause, 0)
		r.sendIfDue()
	}
}

// addPoint adds a point that owns the pending entries.
func (r *Recorder) addPoint(kind history.Kind, value uint64) history.ID {
	id := r.line.Add(kind, r.pendingFlags, value)
	r.moveTo(id)
	return id
}

func (r *Recorder) pauseIfPending() {
	if r.line.PendingBytes() > 0 {
		r.addPoint(history.Pause, 0)
	}
}

// moveTo makes the line end at a point that has just been added.
func (r *Recorder) moveTo(id history.ID) {
	r.pendingFlags = 0
	r.line.MoveTo(id)
}

// storeHash gives a point the world's present hash.
func (r *Recorder) storeHash(id history.ID) {
	r.line.SetHash(id, r.hash())
	r.line.Flag(id, r.gameNamesFlag())
}

// markSnapshot runs before anything is added. If the game has taken a snapshot since the last
// addition, it gives the present state a point with a hash. Those are the states that a
// rollback can come back to, so no others between two steps need one.
func (r *Recorder) markSnapshot() {
	if r.core.Snapshots() == r.snapshotsSeen {
		return
	}
	r.snapshotsSeen = r.core.Snapshots()
	_, hashed := r.line.Hash(r.line.End)
	if !hashed || r.line.PendingBytes() > 0 {
		id := r.addPoint(history.Pause, 0)
		r.storeHash(id)
	}
	r.line.Flag(r.line.End, history.Snapshotted)
}

// endPending gives the pending entries a point, so that they can be read or written.
func (r *Recorder) endPending() {
	if !r.active() || r.line.PendingBytes() == 0 {
		return
	}
	r.markSnapshot()
	r.pauseIfPending()
}

// addStep adds the call of a Step, and its point straight after.
func (r *Recorder) addStep(head, args []byte) {
	r.endDrawing()
	r.line.AddEntry(history.Call, head, args)
	r.entryHead = head
	if r.core.HasEvents() {
		r.pendingFlags |= history.HasEvents
	}
	dt := schema.Decode[engine.StepArgs](engine.Step.Layout, args, 0).Dt
	r.played += float64(dt)
	r.frames.stepped = true
	id := r.addPoint(history.Step, uint64(math.Float32bits(dt)))
	r.storeHash(id)
	r.maintainKeyframes(id)
	r.sendIfDue()
}

// afterRestore stores a restore as a reference if the run has been in that state, and else whole.
func (r *Recorder) afterRestore() {
	r.pauseIfPending()
	r.hashCache.valid = false
	to := r.findPresentState()
	switch to {
	case r.line.End:
		return
	case history.None:
		r.addState()
	default:
		rewind := r.line.AddRewind(to)
		r.moveTo(rewind)
	}
	if r.branching {
		r.line.Flag(r.line.End, history.Deliberate)
	}
	if to == history.None {
		r.sendIfDue()
	}
}

// addState adds a point that holds the world's whole state.
func (r *Recorder) addState() {
	step, seconds := r.core.Simulation.Clock()
	r.copyGameNames()
	id := r.line.AddState(step, seconds)
	r.moveTo(id)
	r.storeHash(id)
	r.addKeyframe(id)
}

// findPresentState returns the point at which the world was in its present state, or None.
func (r *Recorder) findPresentState() history.ID {
	l := r.line
	step := r.core.StepCount()
	parts := r.hash()
	matches := func(id history.ID) bool {
		p := l.Point(id)
		if p.Step != step || p.Flags&history.HasGameNames != r.gameNamesFlag() {
			return false
		}
		stored, _ := l.Hash(id)
		return stored == parts
	}
	r.points = append(r.points[:0], l.Step(step))
	r.points = l.AppendPointsAfter(r.points, step)
	// A rollback goes to the end of a frame, or to where the game took a snapshot.
	for _, id := range slices.Backward(r.points) {
		if p := l.Point(id); (p.Kind == history.Frame || p.Flags&history.Snapshotted != 0) && matches(id) {
			return id
		}
	}
	// A snapshot from another world does not say which notes and drawing to take back, so they stay.
	if i := slices.IndexFunc(r.points, matches); i >= 0 {
		return l.LastBeforeAction(r.points[i])
	}
	// A game may look into the past, and then come back to the present, which is off the line by then.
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
	if r.output.writer != nil && (r.output.writer.Due() || r.frames.idle >= maxIdleFrames) {
		r.send()
	}
}

func (r *Recorder) send() {
	r.frames.idle = 0
	r.output.writer.Send()
	if r.run == nil {
		r.output.writer.DiscardSent()
	}
}
