package recording

import (
	"maps"
	"os"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/record/catalog"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// Run is some steps of a world, with the calls that led to each. Any number of goroutines
// may read one, each with a cursor of its own, unless its recorder is running: then it is
// for the world's goroutine.
type Run struct {
	line   *history.Line
	from   uint64 // a range may start later than its line
	source *source

	recorder *Recorder // that moves its line, or nil
	origin   *origin   // of a run from OpenFile, or nil
	file     *os.File  // that such a run reads, if it is a recording and is not closed
	guess    bool      // it comes from Run.Guess or Run.WithGuesses
	// replayed is the hashes that a file leaves out of a guess, as a replay gave them.
	replayed map[history.ID]snapshot.Parts
}

// source is where a run and its ranges come from.
type source struct {
	kind    Kind
	catalog *catalog.Catalog
	options ReadOptions
	reader  *history.Reader // nil unless it is a recording that was opened
	grows   bool            // Run.Grow follows it
	cut     bool
	damage  error
}

// Info is what a run's file is.
type Info struct {
	Kind Kind
	// What wrote it: a version such as "0.1.0", a target such as "linux/arm64", and its
	// [physics.Kernel]. A tape or snapshot does not say, and gets this program's.
	Engine, Target, Kernel string
	Format, Revision       int // of the state's layout, and of the solver
	// Native says that this engine repeats the run bit for bit. If not, its keyframes, calls
	// and hashes are all there, and the steps between keyframes are an approximation.
	Native bool
	Facts  map[string]string

	Truncated bool  // its recorder did not close it, or it is damaged
	Damage    error // says after which step, or is nil
	// Restarts counts the restores to a step outside the run. Each began it afresh, and
	// left the steps before as a [Rollback].
	Restarts int
}

// Info returns what the run's file is.
func (r *Run) Info() Info {
	c := r.source.catalog
	return Info{
		Kind:      r.source.kind,
		Engine:    c.Engine,
		Target:    c.Target,
		Kernel:    c.Kernel,
		Format:    c.Format,
		Revision:  c.Revision,
		Native:    c.Native(),
		Facts:     maps.Clone(r.line.Facts),
		Truncated: r.source.cut,
		Damage:    r.source.damage,
		Restarts:  r.line.Restarts,
	}
}

// Engine returns the engine of the run's world. [Info] has the release that wrote it.
func (r *Run) Engine() physics.Engine { return r.source.catalog.Spec() }

// Close closes the file of a run from [OpenFile], which its cursors, ranges and guesses
// read too. For any other run it does nothing.
func (r *Run) Close() error {
	file := r.file
	r.file = nil
	if file == nil {
		return nil
	}
	return file.Close()
}

// First returns the step that the run starts from.
func (r *Run) First() uint64 { return max(r.from, r.line.FirstStep()) }

// Last returns the run's last step.
func (r *Run) Last() uint64 { return r.line.LastStep() }

func (r *Run) has(step uint64) bool { return step >= r.First() && step <= r.Last() }

func (r *Run) errOutside(step uint64) error {
	return fault.New(physics.ErrInvalid, "step %d is outside the run, which has steps %d to %d", step, r.First(), r.Last())
}

// nearest returns the point of a step, or of the nearest one that the run has.
func (r *Run) nearest(step uint64) history.Point {
	return r.line.Point(r.line.Step(min(max(step, r.First()), r.Last())))
}

func (r *Run) hash(id history.ID) (snapshot.Parts, bool) {
	parts, ok := r.line.Hash(id)
	if !ok {
		parts, ok = r.replayed[id]
	}
	return parts, ok
}

func publicParts(p snapshot.Parts) physics.HashParts {
	return physics.HashParts{
		World: p[physics.PartWorld], Bodies: p[physics.PartBodies], Contacts: p[physics.PartContacts], Joints: p[physics.PartJoints],
		Particles: p[physics.PartParticles], Volumes: p[physics.PartVolumes], Game: p[physics.PartGame],
	}
}

func differingParts(a, b snapshot.Parts) physics.PartSet {
	if a == b {
		return 0
	}
	return publicParts(a).Diff(publicParts(b))
}

// HashParts returns the hash that was recorded for a step, if the run has it.
func (r *Run) HashParts(step uint64) (physics.HashParts, bool) {
	if !r.has(step) {
		return physics.HashParts{}, false
	}
	parts, ok := r.hash(r.line.Step(step))
	return publicParts(parts), ok
}

// Seconds returns the world's simulated time at a step, or at the nearest that the run has.
func (r *Run) Seconds(step uint64) float64 { return r.nearest(step).Time }

// Dt returns the seconds of the Step that made a step, or 0 for the run's first.
func (r *Run) Dt(step uint64) float32 {
	if step <= r.First() {
		return 0
	}
	return r.nearest(step).Dt()
}

// Frame returns the frame in which a step was taken, if the game marked its end.
func (r *Run) Frame(step uint64) (frame uint64, ok bool) {
	if !r.has(step) {
		return 0, false
	}
	return r.frameAt(r.line.Step(step))
}

// frameAt returns the first frame to end at or after a point.
func (r *Run) frameAt(point history.ID) (frame uint64, ok bool) {
	const longestFrame = 64 // steps
	var points []history.ID
	start := r.line.Point(point).Step
	for step := start; step <= min(start+longestFrame, r.Last()); step++ {
		points = r.line.AppendPointsAfter(points[:0], step)
		for _, id := range points {
			if p := r.line.Point(id); p.Kind == history.Frame && id >= point {
				return p.Value, true
			}
		}
	}
	return 0, false
}

// Confirmed returns the last step that the game has confirmed, if it confirms any.
func (r *Run) Confirmed() (step uint64, ok bool) {
	id := r.line.LastConfirmed()
	if id == history.None {
		return 0, false
	}
	return max(r.line.Point(id).Step, r.First()), true
}

// WithGuesses returns the same run, which [Compare] follows past the confirmed steps to its end.
func (r *Run) WithGuesses() *Run {
	whole := *r
	whole.file = nil
	whole.origin = nil
	whole.guess = true
	return &whole
}

// Memory returns about how many bytes the run holds.
func (r *Run) Memory() int64 { return r.line.Memory() }

// Range returns some of the run's steps. It shares their storage, and stays as it is when
// the recorder goes on, until a flight recorder forgets them.
func (r *Run) Range(from, to uint64) (*Run, error) {
	r.recorder.endPending()
	switch {
	case !r.has(from):
		return nil, r.errOutside(from)
	case !r.has(to):
		return nil, r.errOutside(to)
	case from > to:
		return nil, fault.New(physics.ErrInvalid, "step %d comes after step %d", from, to)
	}
	end := r.line.End
	if to < r.Last() {
		end = r.line.LastBeforeAction(r.line.Step(to))
	}
	return r.subrun(from, end)
}

// subrun returns the run from a step to a point of the same log.
func (r *Run) subrun(from uint64, end history.ID) (*Run, error) {
	line := r.line.Line(end)
	if line == nil {
		return nil, errForgotten
	}
	return &Run{line: line, from: from, source: r.source, guess: r.guess, replayed: r.replayed}, nil
}

// forgot reports whether a flight recorder has let go of a step since this range was taken.
func (r *Run) forgot(step uint64) bool { return !r.line.Has(r.line.Step(step)) }

var errForgotten = fault.New(physics.ErrInvalid, "the flight recorder no longer keeps those steps")

// keyframe returns a point's keyframe as a snapshot of this engine, which leaves out its assets.
func (r *Run) keyframe(id history.ID) ([]byte, error) {
	data, err := r.line.Keyframe(id)
	if err != nil {
		return nil, err
	}
	if !r.line.OnFile() {
		return snapshot.Seal(slices.Clip(data)), nil // the log keeps its bytes, so this is a copy
	}
	return r.source.catalog.Snapshot(data, r.source.options.MaxMemory)
}
