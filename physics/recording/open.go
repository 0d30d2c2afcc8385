package recording

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/record/atomicfile"
	"github.com/retrace/retrace/physics/internal/record/catalog"
	"github.com/retrace/retrace/physics/internal/record/chunk"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// Kind is a kind of file.
type Kind string

// The kinds of file. Only a recording outlives the minor version that wrote it.
const (
	Recording Kind = "recording"
	Tape      Kind = "tape"
	Snapshot  Kind = "snapshot"
)

// ReadOptions says what reading a file may use.
type ReadOptions struct {
	// MaxMemory is the most bytes that a file may make one world take, with its hulls and meshes, and
	// bounds what it may inflate to. Past it, the error is a [physics.ErrCapacity]. The default is 1 GiB.
	MaxMemory int64
	Workers   int // of the worlds that play the run
	// Engines lists the engines besides the 2D one whose files may be opened. A file of any
	// other gets a [physics.ErrVersion], so a program never meets a world that it does not expect.
	Engines []physics.Engine
	// Progress, if set, is told how far opening has got, and then [Run.Verify], [Run.Save]
	// and [Run.Write]. It is called often, on the goroutine that does the work.
	Progress func(done, total int64)
}

// specs returns the engines whose files may be opened.
func (o ReadOptions) specs() []*engine.Spec {
	specs := []*engine.Spec{engine.SpecOf(physics.Engine2D())}
	for _, e := range o.Engines {
		if e != nil {
			specs = append(specs, engine.SpecOf(e))
		}
	}
	return specs
}

// specOfRaw returns the engine that wrote a tape or a snapshot.
func (o ReadOptions) specOfRaw(kind Kind, data []byte) (*engine.Spec, error) {
	for _, spec := range o.specs() {
		if bytes.HasPrefix(data, []byte(spec.Magic)) {
			return spec, nil
		}
	}
	return nil, fault.New(physics.ErrVersion, "it is a %s of an engine that this program does not read: add that to ReadOptions.Engines, or get a later release", kind)
}

// reportProgress reports progress, and returns an error if the work is to end.
func (o ReadOptions) reportProgress(ctx context.Context, done, total int64) error {
	if o.Progress != nil {
		o.Progress(done, total)
	}
	return ctx.Err()
}

// OpenFile is [Open] for a file, which stays open until [Run.Close]. Its errors name the file.
// If the file is replaced meanwhile, the run goes on reading the old one. [Run.Grow] follows a file
// that is still being written.
func OpenFile(ctx context.Context, path string, options ReadOptions) (*Run, error) {
	run, err := openFile(ctx, path, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, atomicfile.Cause(err))
	}
	return run, nil
}

func openFile(ctx context.Context, path string, options ReadOptions) (*Run, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a folder")
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a device or a pipe, in which a reader cannot seek: save it as a file first")
	}
	file, err := atomicfile.Open(path)
	if err != nil {
		return nil, err
	}
	run, err := readFile(ctx, file, path, options)
	if err != nil || run.file == nil {
		_ = file.Close() // it was only read
	}
	return run, err
}

// readFile opens the run in a file. A recording goes on reading that.
func readFile(ctx context.Context, file *os.File, path string, options ReadOptions) (*Run, error) {
	info, err := file.Stat() // The path may have been given to another file by now.
	if err != nil {
		return nil, err
	}
	run, err := Open(ctx, file, info.Size(), options)
	if err != nil {
		return nil, err
	}
	run.origin = &origin{path: path, info: info}
	if run.source.kind == Recording {
		run.file = file
	}
	return run, nil
}

// Open reads a recording, a tape or a snapshot, which it tells apart by content. None need
// be trusted.
//
// A recording is indexed, and its calls and keyframes are read from in as they are needed.
// One that is cut or damaged opens up to there: see [Run.Info]. A tape is played through
// once, and a snapshot is a run of one step. The error for a file that is empty, or ends before its
// first step, is also an [io.ErrUnexpectedEOF].
func Open(ctx context.Context, in io.ReaderAt, size int64, options ReadOptions) (*Run, error) {
	options.MaxMemory = cmp.Or(options.MaxMemory, engine.DefaultMaxMemory)
	head := make([]byte, min(max(size, 0), 16))
	if _, err := io.ReadFull(io.NewSectionReader(in, 0, size), head); err != nil {
		return nil, err
	}
	kind, err := kindOfFile(string(head))
	if err != nil {
		return nil, err
	}
	if kind == Recording {
		return openRecording(ctx, chunk.File{In: in, Size: size}, options)
	}
	if size > options.MaxMemory {
		return nil, catalog.OverLimit("the "+string(kind), size, options.MaxMemory)
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(io.NewSectionReader(in, 0, size), data); err != nil {
		return nil, err
	}
	return openRaw(ctx, kind, data, options)
}

// kindOfFile tells a file's kind from its first bytes, or says what it is instead.
func kindOfFile(head string) (Kind, error) {
	starts := func(magic string) bool { return strings.HasPrefix(head, magic) }
	cause := "it is not a Retrace recording, tape or snapshot"
	switch {
	case starts(chunk.Magic):
		return Recording, nil
	case starts(snapshot.MagicPrefix) && snapshot.Suffix([]byte(head)) == snapshot.TapeSuffix:
		return Tape, nil
	case starts(snapshot.MagicPrefix) && snapshot.Suffix([]byte(head)) == snapshot.SnapshotSuffix:
		return Snapshot, nil
	case head == "":
		return "", history.TooShort("it is empty")
	case len(head) < len(chunk.Magic) && head == chunk.Magic[:len(head)]:
		return "", history.ErrNoStep
	case starts("\x1f\x8b"):
		cause = "it is a gzip archive: unpack it first"
	case starts("PK\x03\x04"):
		cause = "it is a zip archive: unpack it first"
	case strings.Contains(head, "RTR\r"), strings.Contains(head, "RTR\n"):
		cause = "it is a recording that a text-mode transfer has changed: send it again as binary, or in an archive"
	}
	return "", fault.New(physics.ErrFormat, "%s", cause)
}

func openRecording(ctx context.Context, file chunk.File, options ReadOptions) (*Run, error) {
	progress := func(done, total int64) { _ = options.reportProgress(ctx, done, total) } // Read watches ctx itself
	read, err := history.Read(ctx, file, options.specs(), options.MaxMemory, progress)
	if err != nil {
		return nil, err
	}
	run := &Run{
		line:   read.Log.Line(read.Log.Tip()),
		source: &source{kind: Recording, catalog: read.Catalog, options: options, reader: read, cut: !read.Whole, damage: read.Damage},
	}
	// A world that is too large is refused now, not at the first seek.
	if _, err := run.keyframe(run.line.Step(run.First())); err != nil {
		return nil, err
	}
	return run, nil
}

// openRaw makes a run of a tape or a snapshot, by playing it in a world that is being recorded.
func openRaw(ctx context.Context, kind Kind, data []byte, options ReadOptions) (*Run, error) {
	spec, err := options.specOfRaw(kind, data)
	if err != nil {
		return nil, err
	}
	start := data
	var calls tape.Tape
	if kind == Tape {
		calls, start, err = spec.OpenTape(data)
		if err != nil {
			return nil, explainRaw(data, err)
		}
	}
	w, err := options.newWorld(spec, start, nil)
	if err != nil {
		return nil, explainRaw(data, err)
	}
	defer w.Close()
	rec := RecordAny(w, Options{})
	done := int64(0)
	for n, call := range calls.Records() {
		if err := engine.CoreOf(w).Play(call); err != nil {
			return nil, fmt.Errorf("record %d: %w", n, withRemedy(err))
		}
		// The run keeps every asset that the tape has used, and not just those that its world has now.
		if need := rec.line.AssetMemory(); need > options.MaxMemory {
			return nil, catalog.OverLimit("its geometry", need, options.MaxMemory)
		}
		if w.StepCount() > history.MaxStep {
			break
		}
		done += int64(call.Size())
		if err := options.reportProgress(ctx, done, int64(len(data))); err != nil {
			return nil, err
		}
	}
	if w.StepCount() > history.MaxStep {
		return nil, fault.New(physics.ErrFormat, "no run reaches step %d", w.StepCount())
	}
	rec.run.source.kind = kind
	rec.run.source.options = options
	return rec.run, rec.Close()
}

// explainRaw adds the remedy or the likely cause to the refusal of a tape or snapshot.
func explainRaw(data []byte, err error) error {
	if errors.Is(err, physics.ErrVersion) {
		return fmt.Errorf("%w; the retrace wrap of the release that wrote it makes it a recording, which opens here", err)
	}
	// After a text-mode transfer, every line feed follows a carriage return.
	feeds := bytes.Count(data, []byte("\n"))
	looksConverted := feeds > 0 && feeds == bytes.Count(data, []byte("\r\n"))
	if looksConverted && errors.Is(err, physics.ErrFormat) {
		return fmt.Errorf("a text-mode transfer seems to have changed it: %w", err)
	}
	return err
}

// newWorld returns a world in the state of a snapshot, if that fits the memory limit. The snapshot may
// leave out the assets of a library, unless that is nil.
func (o ReadOptions) newWorld(spec *engine.Spec, data []byte, assets asset.Library) (physics.AnyWorld, error) {
	capacity, err := spec.Snapshots.Capacities(data)
	if err != nil {
		return nil, err
	}
	if need := spec.Memory(capacity); need > o.MaxMemory {
		return nil, catalog.OverLimit("its world", need, o.MaxMemory)
	}
	w, err := spec.OpenSnapshotFrom(data, assets, o.Workers, o.MaxMemory)
	if err != nil {
		return nil, withRemedy(err)
	}
	return w.(physics.AnyWorld), nil
}
