package recording

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/record/atomicfile"
)

// origin is the file that a run was opened from.
type origin struct {
	path string
	info os.FileInfo // when it was opened
}

// Growth is what [Run.Grow] has found.
type Growth struct {
	// Grew says that the run has gained something, if only a note or a confirmation.
	Grew bool
	// From is the first step whose state is new, or is not what it was: a rollback replaces steps
	// that were guesses. It is the step after the last if there is no such step.
	From uint64
	// Replaced says that the path now holds another file, as it does when a game starts again. Open
	// that to go on. This run can still be read, unless the new one was written over it in place:
	// [Info.Damage] then says so.
	Replaced bool
}

var errOverwritten = fault.New(physics.ErrFormat, "the file has been overwritten since it was opened")

// Grow reads what has been added to the file of a run from [OpenFile], and does not wait for more. A
// recorder adds to its file in every half second of play. Once it has been closed, [Info.Truncated] is false.
//
// No other goroutine may use the run, its ranges or its cursors meanwhile. Ranges stay as they are. A
// cursor whose step has been replaced holds the old state until it is next moved.
//
// If the context ends, the run keeps what has been read, the result describes that, and a later call reads on.
func (r *Run) Grow(ctx context.Context) (Growth, error) {
	if r.origin == nil || r.file == nil && r.source.kind == Recording {
		return Growth{}, fault.New(physics.ErrInvalid, "Grow: the run is not from OpenFile, or is closed")
	}
	// This is asked first, so that all that the old file was given has been read when it is reported.
	growth := Growth{From: r.Last() + 1, Replaced: r.pathHoldsAnother()}
	if r.source.kind != Recording {
		return growth, nil
	}
	if err := r.readOn(ctx, &growth); err != nil {
		return growth, fmt.Errorf("%s: %w", r.origin.path, atomicfile.Cause(err))
	}
	return growth, nil
}

// pathHoldsAnother reports whether another file has taken the place of the run's. While there is none, one may yet come.
func (r *Run) pathHoldsAnother() bool {
	now, err := os.Stat(r.origin.path)
	if err != nil {
		return false
	}
	// A tape or a snapshot was read whole, so any change to it makes it another.
	changed := r.source.kind != Recording && !now.ModTime().Equal(r.origin.info.ModTime())
	return changed || !os.SameFile(now, r.origin.info)
}

func (r *Run) readOn(ctx context.Context, growth *Growth) error {
	s := r.source
	s.grows = true
	info, err := r.file.Stat()
	if err != nil {
		return err
	}
	if errors.Is(s.damage, errOverwritten) || s.reader.Overwritten(info.Size()) {
		s.cut = true
		s.damage = errOverwritten
		growth.Replaced = true
		return nil
	}
	l := r.line
	end := l.End
	confirmed := l.Confirmed
	err = s.reader.ReadUpTo(ctx, info.Size(), func(int64, int64) {})
	growth.Grew = l.Tip() != end || l.Confirmed != confirmed || s.cut == s.reader.Whole
	s.cut = !s.reader.Whole
	s.damage = s.reader.Damage
	l.MoveTo(l.Tip())

	// The steps to keep end at the last point of the old line that is on the new one too.
	growth.From = r.First()
	for id := end; l.Has(id); id = l.Parent(id) {
		if l.Contains(id) {
			growth.From = l.Point(id).Step + 1
			break
		}
	}
	return err
}

// isGrowing reports whether [Run.Grow] follows the run's file, and that may yet gain steps.
func (r *Run) isGrowing() bool { return r.source.grows && r.source.cut && r.source.damage == nil }
