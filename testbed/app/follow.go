package app

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/session"
)

// follower shows the files that games are recording to. It carries on when a game starts again, and
// stops where two runs part.
type follower struct {
	work     *workspace
	opener   *opener
	comparer *comparer
	jobs     *jobs
	toast    *panel.Toast
}

// start is [App.Follow].
func (f *follower) start(paths []string) { f.open(paths, func() {}) }

func (f *follower) open(paths []string, opened func()) {
	var names []string
	for _, path := range paths {
		names = append(names, filepath.Base(path))
	}
	options := f.opener.options
	f.jobs.start("Waiting for "+strings.Join(names, " and "), func(ctx context.Context) (finish, error) {
		s, err := session.Follow(ctx, paths, options)
		if err != nil {
			return nil, err
		}
		return func() error {
			f.adopt(s)
			for _, path := range paths {
				f.opener.prefs.rememberFile(path)
			}
			opened()
			warnOfFiles(f.toast, s)
			return nil
		}, nil
	})
}

// adopt opens a session at its newest step, unless its runs have already parted. The plots of one that
// followed before it are kept, since a game that starts again has the same objects.
func (f *follower) adopt(s *session.Session) {
	pinned := f.work.plots.Pinned
	again := slices.Equal(pathsOf(f.work.session), pathsOf(s))
	f.opener.adopt(s)
	if again {
		f.work.plots.Pinned = pinned
	}
	if diff := s.Diff(); diff == nil || diff.Same {
		s.ToEnd()
	}
}

// pathsOf returns the files of a session's runs, or nil unless each has one.
func pathsOf(s *session.Session) (paths []string) {
	for _, t := range s.Tracks() {
		if t.Path == "" {
			return nil
		}
		paths = append(paths, t.Path)
	}
	return paths
}

func (f *follower) canFollow() bool {
	return f.work.session.Following() || pathsOf(f.work.session) != nil
}

// toggle follows the files that are open, or leaves them as they are now.
func (f *follower) toggle() {
	if s := f.work.session; s.Following() {
		s.StopFollowing()
	} else {
		f.start(pathsOf(s))
	}
}

// poll reads what the files have gained. It may start a job.
func (f *follower) poll(elapsed time.Duration) {
	switch f.work.session.ReadOn(elapsed) {
	case session.Restarted:
		f.restart()
	case session.ComparisonStale:
		f.compareAgain()
	default:
	}
}

func (f *follower) restart() {
	s := f.work.session
	paths := pathsOf(s)
	if paths == nil { // Run B is no file.
		paths = s.FollowedPaths()
	}
	text := "The game has started again."
	if slices.ContainsFunc(s.Tracks(), func(t *session.Track) bool { return t.Unsaved }) {
		text += " Its run before is " + keptUnder
	}
	s.StopFollowing() // If the user cancels the wait, it must not begin again.
	f.open(paths, func() { f.toast.Say(text) })
}

// compareAgain compares the two runs whole, and goes to where they part if they do.
func (f *follower) compareAgain() {
	s := f.work.session
	a, b := s.Frozen(0), s.Frozen(1)
	f.jobs.start("Comparing "+a.Name+" with "+b.Name, func(ctx context.Context) (finish, error) {
		diff, err := session.Compare(ctx, a, b)
		if err != nil {
			return nil, err
		}
		return func() error {
			s.Recompared(diff)
			if !diff.Same {
				f.comparer.ToDivergence()
			}
			return nil
		}, nil
	})
}
