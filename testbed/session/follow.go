package session

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"time"

	"github.com/retrace/retrace/physics/recording"
)

// A recorder writes half a second of play at a time. Play stays about that far behind the game, so that it is
// smooth, and jumps ahead if it has more than mostBehind left to show.
const (
	usuallyBehind = 0.5 // s
	mostBehind    = 0.7 // s

	pollInterval  = 50 * time.Millisecond
	retryInterval = 200 * time.Millisecond
)

// tail is how a session keeps up with the files that it follows.
type tail struct {
	caughtUp  bool // play has come to the newest steps, and is to stay there
	sincePoll time.Duration
}

// Follow starts a session on a file that a game is recording to, or on two to compare. It waits until
// they are there, and share some steps.
func Follow(ctx context.Context, paths []string, options recording.ReadOptions) (*Session, error) {
	for {
		s, err := tryFollowing(ctx, paths, options)
		tooSoon := errors.Is(err, fs.ErrNotExist) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, errNoSharedSteps)
		if !tooSoon {
			return s, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(retryInterval):
		}
	}
}

var errNoSharedSteps = errors.New("the runs share no steps yet")

func tryFollowing(ctx context.Context, paths []string, options recording.ReadOptions) (s *Session, err error) {
	var sources []Source
	for _, path := range paths {
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) { // One file is not read while the other is missing.
			return nil, err
		}
		sources = append(sources, Source{Path: path})
	}
	runs, err := Load(ctx, sources, options)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			CloseRuns(runs)
		}
	}()
	for i := range runs {
		runs[i].Followed = true
		runs[i].wasFollowed = true
		if _, err := runs[i].Run.Grow(ctx); err != nil { // From now on, that it is cut is no news.
			return nil, err
		}
	}
	if len(runs) == 2 && slices.ContainsFunc(runs, NamedRun.mayGrow) {
		a, b := runs[0], runs[1]
		if min(a.lastConfirmed(), b.lastConfirmed()) <= max(a.Run.First(), b.Run.First()) {
			return nil, errNoSharedSteps
		}
	}
	return Open(ctx, runs)
}

// mayGrow reports whether the run is followed, and its recorder has not closed it.
func (r NamedRun) mayGrow() bool {
	if !r.Followed {
		return false
	}
	info := r.Run.Info()
	return info.Truncated && info.Damage == nil
}

// lastConfirmed returns the last step that no rollback will take back, as far as the game says.
func (r NamedRun) lastConfirmed() uint64 {
	if step, ok := r.Run.Confirmed(); ok {
		return step
	}
	return r.Run.Last()
}

// lastSettled returns the last step to show. That leaves out the guesses of a game that is still running.
func (t *Track) lastSettled() uint64 {
	if t.growing {
		return t.lastConfirmed()
	}
	return t.Run.Last()
}

// Horizon returns the last step that play goes to. In files that are growing, that is the last that is
// confirmed and whole in each: a step's notes and values are written with the step after it.
func (s *Session) Horizon() uint64 {
	last := s.Run().Last()
	for _, t := range s.tracks {
		if t.growing {
			last = min(last, t.lastSettled(), max(t.Run.Last(), 1)-1)
		}
	}
	return max(last, s.Run().First())
}

// FollowedPaths returns the files that are read as they grow.
func (s *Session) FollowedPaths() (paths []string) {
	for _, t := range s.tracks {
		if t.Followed {
			paths = append(paths, t.Path)
		}
	}
	return paths
}

// Following reports whether any run is read as its file grows.
func (s *Session) Following() bool {
	return slices.ContainsFunc(s.tracks, func(t *Track) bool { return t.Followed })
}

// Growing reports whether any file that is followed has yet to be closed by its recorder.
func (s *Session) Growing() bool {
	return slices.ContainsFunc(s.tracks, func(t *Track) bool { return t.growing })
}

// AtTail reports whether play keeps to the newest steps of the files that are followed.
func (s *Session) AtTail() bool { return s.tail.caughtUp && !s.paused && s.Following() }

// StopFollowing leaves the runs as they are now.
func (s *Session) StopFollowing() {
	for _, t := range s.tracks {
		t.Followed = false
		t.growing = false
	}
}

// News is what reading on in the followed files has shown.
type News uint8

// The news, of which the later is the weightier.
const (
	NoNews News = iota
	// ComparisonStale says that two runs may have parted, and have to be compared again: see [Session.Recompared].
	ComparisonStale
	// Restarted says that a game has begun another run, which takes another session.
	Restarted
)

// ReadOn reads, every so often, what the followed files have gained. Call it before [Session.Advance].
func (s *Session) ReadOn(elapsed time.Duration) (news News) {
	s.tail.sincePoll += elapsed
	showsGuess := s.diff != nil && s.diff.Rollback != nil
	if !s.Following() || showsGuess || s.tail.sincePoll < pollInterval {
		return NoNews
	}
	s.tail.sincePoll = 0
	shown := max(s.Horizon(), s.step, s.target) // What is kept of the steps up to here must be dropped if they change.
	grew := false
	from := uint64(math.MaxUint64)
	for _, t := range s.tracks {
		growth := s.grow(t)
		if growth.Replaced {
			news = Restarted
		}
		if growth.Grew {
			grew = true
			from = min(from, growth.From)
		}
	}
	if from <= shown {
		s.dropReplacedSteps()
	}
	if news == NoNews && grew && s.diff != nil && s.extendDiff(from) {
		return ComparisonStale
	}
	return news
}

// dropReplacedSteps takes the worlds off steps that a rollback has replaced. Advance brings them back to the playhead.
func (s *Session) dropReplacedSteps() {
	s.epoch++
	tail := s.tail
	s.Seek(s.target)
	s.tail = tail
	s.moveCursors(func(t *Track, step uint64) error {
		_, err := t.cursor.Approach(step, 0)
		return err
	})
}

// grow reads on in a track's file, if that is followed, for a part of the frame.
func (s *Session) grow(t *Track) (growth recording.Growth) {
	if !t.Followed {
		return growth
	}
	ctx := context.Background()
	if s.Budget > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.Budget)
		defer cancel()
	}
	first := t.Run.First()
	growth, err := t.Run.Grow(ctx)
	if err != nil && ctx.Err() == nil {
		s.fail(err)
		t.Followed = false
	}
	wasGrowing := t.growing
	t.growing = t.mayGrow()
	damage := t.Run.Info().Damage
	switch {
	case growth.Replaced && damage == nil:
		// No file holds the run any more. It stays open, to be kept among the earlier runs.
		t.Name += " before the restart"
		t.Unsaved = true
		t.ownsFile = false
	case !growth.Replaced && damage != nil && wasGrowing:
		s.notice = Notice{Text: t.Name + ": " + t.Warning(), Error: true}
	}
	if t.Run.First() != first { // The game has restored a step outside its run.
		t.marks = Marks{}
		growth.Replaced = true
		growth.From = 0
	} else if growth.Grew {
		t.marks.forgetFrom(max(growth.From, first+1)-1, first)
	}
	return growth
}

// extendDiff compares by their hashes the steps that are new from one on. It reports whether the runs need a whole comparison.
func (s *Session) extendDiff(from uint64) (stale bool) {
	d := s.diff
	differenceReplaced := !d.Same && from <= d.Step && d.Step <= d.Last
	from = max(min(from, d.Last+1), d.First)
	d.Last = max(min(d.a.lastConfirmed(), d.b.lastConfirmed()), d.First)
	d.Shared.Last = d.Last
	differs := d.markLanesFrom(from)
	// The hashes of steps do not show all. Runs of two solver revisions have none to go by.
	return differenceReplaced || d.Same && (differs || !s.Growing())
}

// Recompared takes a new comparison of the two runs that are open.
func (s *Session) Recompared(d *Diff) {
	d.findPresent(s.State(0))
	d.Present |= s.diff.Present
	s.diff = d
	s.epoch++
}

// keepUp brings play that has fallen behind a running game back to its newest steps.
func (s *Session) keepUp(spent func() bool) {
	if s.Rewinding() || s.loops() || s.Speed.Factor() < 1 {
		s.tail.caughtUp = false
	}
	if !s.AtTail() {
		return
	}
	run := s.Run()
	goal := s.Horizon()
	now := run.Seconds(goal)
	if now-run.Seconds(s.step) <= mostBehind {
		return
	}
	for goal > s.step && now-run.Seconds(goal-1) <= usuallyBehind {
		goal--
	}
	if !s.SkipsNoStep {
		s.Seek(goal)
		s.tail.caughtUp = true
		return
	}
	for s.step < goal && !s.paused && !spent() {
		s.move()
	}
}
