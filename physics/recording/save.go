package recording

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/record/atomicfile"
	"github.com/retrace/retrace/physics/internal/record/catalog"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// Save is [Run.Write] to a file. If it fails, a file that was there is left as it was.
func (r *Run) Save(ctx context.Context, path string, kind Kind) error {
	return ReplaceFile(path, func(out io.Writer) error { return r.Write(ctx, out, kind) })
}

// ReplaceFile saves anything else as [Run.Save] does, such as a picture of a run: the file
// gets all that write produces, or stays as it was.
func ReplaceFile(path string, write func(io.Writer) error) error {
	if err := atomicfile.Write(path, write); err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return nil
}

// Write writes the run as a recording, with all that the game added and its guesses; as a
// tape of its calls; or as a snapshot of its last step. See [Run.Range] for less of it.
//
// A recording of another solver revision stays one, and starts at a keyframe.
func (r *Run) Write(ctx context.Context, out io.Writer, kind Kind) error {
	r.recorder.endPending()
	if err := ctx.Err(); err != nil {
		return err
	}
	var data []byte
	var err error
	switch kind {
	case Recording:
		return r.writeRecording(ctx, out)
	case Tape:
		data, err = r.tape(ctx)
	case Snapshot:
		data, err = r.snapshot(r.Last())
	default:
		err = fault.New(physics.ErrInvalid, "%q is not a kind of file", kind)
	}
	if err == nil {
		_, err = out.Write(data)
	}
	return err
}

func (r *Run) snapshot(step uint64) ([]byte, error) {
	c, err := r.cursorAt(step)
	if err != nil {
		return nil, err
	}
	defer c.Close()
	return c.core.SnapshotInto(nil), nil
}

func (r *Run) tape(ctx context.Context) ([]byte, error) {
	if err := r.checkRepeatable(); err != nil {
		return nil, err
	}
	c, err := r.Cursor()
	if err != nil {
		return nil, err
	}
	defer c.Close()
	records := []tape.Record{{Op: engine.Restore.Op, Body: c.core.SnapshotInto(nil)}}
	var assetBytes int64
	allowed := r.source.options.MaxMemory
	for step := r.First() + 1; step <= r.Last()+1; step++ {
		ofStep, err := r.records(step)
		if err != nil {
			return nil, err
		}
		added, err := c.addAssets(step, ofStep, allowed-assetBytes)
		if err != nil {
			return nil, fmt.Errorf("step %d: %w", step, err)
		}
		// A tape repeats an asset each time that it comes back into use, so a small file can make a huge one.
		assetBytes += added
		if assetBytes > allowed {
			return nil, catalog.OverLimit("the geometry of the tape", assetBytes, allowed)
		}
		records = append(records, ofStep...)
		if err := r.reportStep(ctx, step-1); err != nil {
			return nil, err
		}
	}
	return tape.Join(&r.source.catalog.Spec().TapeStamp, records), nil
}

// records returns the calls that led to a step and were not refused, without their assets.
func (r *Run) records(step uint64) (records []tape.Record, err error) {
	calls, err := r.Calls(step)
	if err != nil {
		return nil, err
	}
	for _, call := range slices.DeleteFunc(calls, isRefused) {
		record, err := call.record()
		if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	return records, nil
}

func (r *Run) reportStep(ctx context.Context, step uint64) error {
	return r.source.options.reportProgress(ctx, int64(step-r.First()), int64(r.Last()-r.First()))
}

func (r *Run) writeRecording(ctx context.Context, out io.Writer) error {
	l := r.line
	native := r.source.catalog.Native()
	hasKeyframe := func(id history.ID) bool { return l.Point(id).Flags&history.HasKeyframe != 0 }
	// This engine cannot work out the states of another, so such a file starts at one that is stored.
	from := r.First()
	for !native && from > l.FirstStep() && !hasKeyframe(l.Step(from)) {
		from--
	}
	c := r.newCursor()
	defer c.Close()
	state := func(id history.ID) ([]byte, error) {
		switch {
		case hasKeyframe(id):
			return l.Keyframe(id)
		case !native:
			return nil, nil
		}
		if err := c.Seek(l.Point(id).Step); err != nil {
			return nil, err
		}
		return snapshot.Body(c.core.BareSnapshotInto(nil)), nil
	}
	progress := func(done, total int64) error { return r.source.options.reportProgress(ctx, done, total) }
	return l.Export(out, r.source.catalog, from, state, progress)
}
