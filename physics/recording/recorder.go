package recording

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/asset"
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

	line         *history.Line // it always ends at the log's tip
	pendingFlags history.Flags // of the entries that no point owns yet
	run          *Run          // nil if the log is kept only to be written
	output       output

	hashCache   hashCache
	checkpoints checkpointPool
	frames      frameTracker
	sites       siteTable
	namedFields []namedField // of the inputs

	snapshotsSeen uint32  // the core's count, when markSnapshot last looked
	played        float64 // seconds of all the steps, guesses included
	keepFrom      uint64  // see KeepFrom
	branching     bool    // the restore under way is that of a branch

	// Scratch.
	entryHead []byte
	points    []history.ID
}

// output is where a recorder writes. It is zero for one from [Record].
type output struct {
	writer *history.Writer
	name   string   // starts its errors, such as "recording to match.rtr"
	file   *os.File // nil for a stream
	path   string   // of file
}

// hashCache is the world's hash, which is taken at most once between two calls.
type hashCache struct {
	parts snapshot.Parts
	valid bool
}

// frameTracker is what a recorder knows of the game's frames.
type frameTracker struct {
	marked  bool // the game has called Recorder.Frame
	stepped bool // a step has been taken since the last frame ended
	idle    int  // frames without a step since the last write
}

type handle = engine.Handle

// Create records a world to a file, from its present state. A file that is there is
// replaced once the new one holds that state.
func Create(path string, w *physics.World, options Options) (*Recorder, error) {
	return CreateAny(path, w, options)
}

// CreateAny is [Create] for a world of any engine. A nil world is a [physics.ErrInvalid].
func CreateAny(path string, w physics.AnyWorld, options Options) (*Recorder, error) {
	r, err := newWritingRecorder(w, options, "recording to "+path)
	if err != nil {
		return nil, err
	}
	r.output.file, err = atomicfile.Start(path, r.begin)
	if err != nil {
		return nil, r.wrapError(err)
	}
	r.output.path = path
	r.output.writer.Continue(r.output.file)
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
	r.output.writer.Continue(out)
	return r.listen(), nil
}

// Record keeps a world's run in memory, from its present state: see [Recorder.Run].
func Record(w *physics.World, options Options) *Recorder { return RecordAny(w, options) }

// RecordAny is [Record] for a world of any engine. It returns nil for a nil world.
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
	r.output = output{writer: history.NewWriter(r.line), name: name}
	return r, nil
}

// newRecorder returns a recorder whose log holds the world's present state. It is not listening yet.
func newRecorder(w physics.AnyWorld, options Options, keepsRun bool) *Recorder {
	options.KeyframeBudget = cmp.Or(options.KeyframeBudget, 256<<20)
	r := &Recorder{
		options:  options,
		core:     engine.CoreOf(w),
		line:     &history.Line{Log: history.New()},
		sites:    siteTable{numbers: map[callsite.Stack]uint64{}},
		keepFrom: math.MaxUint64,
	}
	for key, value := range options.Facts {
		r.setFact(key, value)
	}
	r.addState()
	if keepsRun {
		// The world exists, so another of its size is known to fit. That one shares its assets.
		reading := ReadOptions{Workers: options.Workers, MaxMemory: asset.NoLimit}
		from := &source{kind: Recording, catalog: catalog.Of(r.core.Spec, physics.Version), options: reading}
		r.run = &Run{line: r.line, recorder: r, source: from}
	}
	return r
}

func (r *Recorder) begin(out io.Writer) error {
	return r.output.writer.Begin(out, catalog.Of(r.core.Spec, physics.Version))
}

func (r *Recorder) listen() *Recorder {
	r.handle = engine.HandleOn(r.core)
	r.snapshotsSeen = r.core.Snapshots()
	r.stopListening = r.core.Listen(listener{r})
	return r
}

func (r *Recorder) active() bool { return r != nil && r.stopListening != nil }

func (r *Recorder) wrapError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", r.output.name, atomicfile.Cause(err))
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
	return r.output.path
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
	if r == nil || r.output.writer == nil {
		return nil
	}
	return r.wrapError(r.output.writer.Err())
}

// Flush waits until all that has been recorded is written. Without it, the file is at most
// a second of play behind.
func (r *Recorder) Flush() error {
	if r.active() && r.output.writer != nil {
		r.endPending()
		r.send()
		return r.wrapError(r.output.writer.Wait())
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
	r.stopListening = nil
	r.handle = handle{}
	// The run may be read on any goroutine from now on, while the world goes on.
	defer r.line.WriteOutLazyKeyframes()
	if r.output.writer == nil {
		return nil
	}
	r.addLastKeyframe()
	return r.wrapError(r.output.close())
}

func (o *output) close() error {
	err := o.writer.Close()
	if o.file == nil {
		return err
	}
	// A device or a pipe cannot be synced.
	info, statErr := o.file.Stat()
	if err == nil && statErr == nil && info.Mode().IsRegular() {
		err = o.file.Sync()
	}
	return errors.Join(err, o.file.Close())
}
