package recording

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/record/atomicfile"
	"github.com/retrace/retrace/physics/internal/record/callsite"
	"github.com/retrace/retrace/physics/internal/record/catalog"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// Options says what a recorder keeps. The zero value suits a file.
type Options struct {
	// CallSites stores a few frames of file:line with each call, which costs a walk of the stack.
	CallSites bool
	// Facts describe the run: see [Recorder.Fact].
	Facts map[string]string
	// Keep makes a flight recorder: it keeps at least this much simulated time in memory,
	// and forgets what is older. Without it, [Record] keeps all, and [Create] and [Stream] none.
	Keep time.Duration
	// KeyframeBudget is the most bytes of snapshots to keep in memory for seeking. Past it,
	// they thin out with age. The default is 256 MiB.
	KeyframeBudget int64
	Workers        int // of the worlds that cursors play [Recorder.Run] in
}

// Recorder follows a world. It is for that world's goroutine. A nil Recorder does nothing,
// so a game need not ask whether it is recording.
//
// Rollbacks need no call. A restore to a state that the run has been in is stored as a
// reference, and takes back all that came after that state's snapshot or frame mark.
type Recorder struct {
	handle // on the world, until it is closed

	options       Options
	core          *engine.Core
	stopListening func() // nil once it is closed

	line *history.Line
	run  *Run // nil if the log is kept only to be written

	writer *history.Writer
	file   *os.File
	path   string // of file
	name   string

	parts         snapshot.Parts
	hashed        bool          // no call has come since parts was taken
	pendingFlags  history.Flags // of the entries that lead to no point yet
	snapshotsSeen uint32
	framed        bool
	moved         bool    // a step has been taken since the last frame ended
	idle          int     // frames without a step since the last write
	played        float64 // seconds of all the steps, guesses included
	keepFrom      uint64
	branching     bool // the restore under way is that of a branch

	namedFields []namedField // of the inputs

	sites     map[callsite.Stack]uint64
	stack     callsite.Stack
	entryHead []byte
	points    []history.ID
}

type handle = engine.Handle

// Create records a world to a file, from its present state. A file that is there is
// replaced once the new one holds that state.
func Create(path string, w *physics.World, options Options) (*Recorder, error) {
	return CreateAny(path, w, options)
}

// CreateAny is [Create] for a world of any engine.
func CreateAny(path string, w physics.AnyWorld, options Options) (*Recorder, error) {
	r, err := newWritingRecorder(w, options, "recording to "+path)
	if err != nil {
		return nil, err
	}
	r.file, err = atomicfile.Start(path, r.begin)
	if err != nil {
		return nil, r.wrapError(err)
	}
	r.path = path
	r.writer.Continue(r.file)
	return r.listen(), nil
}

// Stream is [Create] for any writer, which it uses from a goroutine of its own until
// [Recorder.Close], and does not close.
func Stream(out io.Writer, w *physics.World, options Options) (*Recorder, error) {
	return StreamAny(out, w, options)
}

// StreamAny is [Stream] for a world of any engine.
func StreamAny(out io.Writer, w physics.AnyWorld, options Options) (*Recorder, error) {
	r, err := newWritingRecorder(w, options, "recording")
	if err != nil {
		return nil, err
	}
	if out == nil {
		return nil, r.wrapError(fault.New(physics.ErrInvalid, "there is no writer"))
	}
	if err := r.begin(out); err != nil {
		return nil, r.wrapError(err)
	}
	r.writer.Continue(out)
	return r.listen(), nil
}

// Record keeps a world's run in memory, from its present state: see [Recorder.Run].
func Record(w *physics.World, options Options) *Recorder { return RecordAny(w, options) }

// RecordAny is [Record] for a world of any engine.
func RecordAny(w physics.AnyWorld, options Options) *Recorder {
	if engine.CoreOf(w) == nil {
		return nil
	}
	return newRecorder(w, options, true).listen()
}

func newWritingRecorder(w physics.AnyWorld, options Options, name string) (*Recorder, error) {
	if engine.CoreOf(w) == nil {
		return nil, fault.New(physics.ErrInvalid, "%s: there is no world", name)
	}
	r := newRecorder(w, options, options.Keep > 0)
	r.writer, r.name = history.NewWriter(r.line), name
	return r, nil
}

func newRecorder(w physics.AnyWorld, options Options, keeps bool) *Recorder {
	options.KeyframeBudget = cmp.Or(options.KeyframeBudget, 256<<20)
	r := &Recorder{options: options, core: engine.CoreOf(w), sites: map[callsite.Stack]uint64{}, keepFrom: ^uint64(0)}
	log := history.New()
	r.line = &history.Line{Log: log}
	for key, value := range options.Facts {
		r.setFact(key, value)
	}
	r.addState()
	if keeps {
		// The world exists, so its like is known to fit.
		reading := ReadOptions{Workers: options.Workers, MaxMemory: r.core.Spec.Memory(r.core.Capacities())}
		r.run = &Run{line: r.line, recorder: r, source: &source{kind: Recording, catalog: catalog.Of(r.core.Spec, physics.Version), options: reading}}
	}
	return r
}

func (r *Recorder) begin(out io.Writer) error {
	return r.writer.Begin(out, catalog.Of(r.core.Spec, physics.Version))
}

func (r *Recorder) listen() *Recorder {
	r.handle, r.snapshotsSeen, r.stopListening = engine.HandleOn(r.core), r.core.Snapshots(), r.core.Listen(listener{r})
	return r
}

func (r *Recorder) active() bool { return r != nil && r.stopListening != nil }

func (r *Recorder) wrapError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", r.name, atomicfile.Cause(err))
}

// Run returns what the recorder keeps in memory, which follows it as it goes on. It is nil
// for a recorder of [Create] or [Stream] without Options.Keep.
func (r *Recorder) Run() *Run {
	if r == nil {
		return nil
	}
	return r.run
}

// Path returns the file of a recorder from [Create], or "" for any other.
func (r *Recorder) Path() string {
	if r == nil {
		return ""
	}
	return r.path
}

// Branch puts the recorded world at the step of a cursor on [Recorder.Run], and the run
// goes on from there. It returns the run as it was, and keeps it as a [Rollback] too.
func (r *Recorder) Branch(c *Cursor) (future *Run, err error) {
	if !r.active() || c == nil || c.run != r.run {
		return nil, fault.New(physics.ErrInvalid, "Branch: the cursor is not on a run that this recorder is making")
	}
	if err := c.Seek(c.Step()); err != nil {
		return nil, err
	}
	future, err = r.run.Range(r.run.First(), r.run.Last())
	if err != nil {
		return nil, err
	}
	r.branching = true
	defer func() { r.branching = false }()
	return future, r.core.Restore(c.core.SnapshotInto(nil))
}

// Err returns the error that has ended the writing, such as a full disk. The world carries
// on regardless, and the file opens up to its last whole chunk.
func (r *Recorder) Err() error {
	if r == nil || r.writer == nil {
		return nil
	}
	return r.wrapError(r.writer.Err())
}

// Flush waits until all that has been recorded is written. Without it, the file is at most
// a second of play behind.
func (r *Recorder) Flush() error {
	if r.active() && r.writer != nil {
		r.endPending()
		r.send()
		return r.wrapError(r.writer.Wait())
	}
	return r.Err()
}

// Close stops recording, and completes the file. [Recorder.Run] stays as it is.
func (r *Recorder) Close() error {
	if !r.active() {
		return r.Err()
	}
	r.endPending()
	r.stopListening()
	r.handle, r.stopListening = (handle{}), nil
	if r.writer == nil {
		return nil
	}
	// A release that cannot repeat the run can still show how it ended.
	last := r.line.Step(r.line.LastStep())
	parts, _ := r.line.Hash(last)
	if p := r.line.Point(last); p.Kind == history.Step && parts == r.hash() && p.Flags&(history.HasKeyframe|history.HasGameNames) == r.gameNamesFlag() {
		r.addKeyframe(last)
	}
	err := r.writer.Close()
	if r.file != nil {
		if info, unknown := r.file.Stat(); err == nil && unknown == nil && info.Mode().IsRegular() {
			err = r.file.Sync()
		}
		err = errors.Join(err, r.file.Close())
	}
	return r.wrapError(err)
}
