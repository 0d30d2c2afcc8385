package session

import (
	"cmp"
	"context"
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/draw3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/scenes/kit3d"
)

// fork is a live world that was taken from a step of a recorded run, its original.
type fork struct {
	*recording.Fork
	original NamedRun
	hasRule  bool // the original is of one of our scenes, whose rule can take the place of its calls
	repeats  bool // the original's calls are made again, for as long as it has any
	leftOut  bool // the user has been told that some no longer apply
}

// CanSimulate reports whether run A is a recorded one, for [Session.Simulated].
func (s *Session) CanSimulate() bool { return s.play == nil }

// Simulated returns a paused session on a live world in the state of run A at the playhead. That session
// takes over the run's file, so this one can then only be closed.
func (s *Session) Simulated() (*Session, error) {
	return simulate(&s.tracks[0].NamedRun, s.target)
}

func (s *Session) forkedAgain() (*Session, error) {
	fresh, err := simulate(&s.fork.original, s.Run().First())
	if err != nil {
		return nil, err
	}
	fresh.paused = s.paused
	fresh.fork.repeats = s.fork.repeats
	return fresh, nil
}

// simulate starts a session on a fork of a run. If it succeeds, it takes over the run's file.
func simulate(from *NamedRun, step uint64) (*Session, error) {
	forked, err := from.Run.Fork(step)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", from.Name, err)
	}
	f := &fork{Fork: forked, repeats: true}
	f.original = NamedRun{Name: from.Name, Run: from.Run, Path: from.Path, Written: from.Written, ownsFile: from.ownsFile, wasFollowed: from.wasFollowed}
	named := NamedRun{Name: "simulation of " + from.Name, Run: f.Recorder.Run(), Written: from.Written}
	s, err := liveSession(f.attach(), f.Recorder, named)
	if err != nil {
		return nil, err
	}
	from.ownsFile = false
	s.fork = f
	s.paused = true
	return s, nil
}

// attach gives the world the scene that its original says it is of, or else one that has only the tools.
func (f *fork) attach() *kit.Play {
	if scene := f.original.Scene(); scene != nil && scene.Versus == nil {
		if play, err := scene.Attach(f.World); err == nil {
			f.hasRule = true
			return play
		}
	}
	scene := &kit.Scene{Name: f.original.Name, About: "A live world, taken from " + f.original.Name + ". The game's own code does not run in it."}
	switch w := f.World.(type) {
	case *physics.World:
		scene.Form = &kit2d.Form{View: render.Extent(w)}
	case *physics3d.World:
		scene.Form = &kit3d.Form{View: kit3d.View{Bounds: draw3d.Extent(w)}}
	}
	return &kit.Play{Scene: scene, World: f.World}
}

// dt returns the length of the original's step that is nearest to the world's next.
func (f *fork) dt() float32 {
	run := f.original.Run
	return cmp.Or(run.Dt(max(f.World.StepCount(), run.First())+1), kit.Dt)
}

// Original returns the run that the live world was taken from, if it was. The session keeps its file open.
func (s *Session) Original() (named NamedRun, ok bool) {
	if s.fork == nil {
		return NamedRun{}, false
	}
	named = s.fork.original
	named.ownsFile = false
	return named, true
}

// Repeats reports whether new steps are to make the calls that the original made.
func (s *Session) Repeats() bool { return s.fork != nil && s.fork.repeats }

// SetRepeats turns [Session.Repeats] on or off. The session must have an original.
func (s *Session) SetRepeats(repeats bool) { s.fork.repeats = repeats }

// Repeating reports whether the next new step would make calls of the original.
func (s *Session) Repeating() bool { return s.Scene() != nil && s.Repeats() && s.fork.CanRepeat() }

// UsesRate reports whether new steps are a scene's own, at the session's rate, and not those of a recorded run.
func (s *Session) UsesRate() bool {
	return s.Scene() != nil && (s.fork == nil || s.fork.hasRule && !s.Repeating())
}

// Dt returns the length of the steps about the one that is shown, or 0 if there are none.
func (s *Session) Dt() float32 {
	if s.AtHead() {
		return s.nextDt()
	}
	return s.Run().Dt(max(s.step, s.Run().First()+1))
}

// takeOverFor ends the repeating once the user plays the scene themselves.
func (s *Session) takeOverFor(in kit.Input) {
	if s.Repeating() && in.Held&^kit.Tools != 0 {
		s.fork.repeats = false
		s.notice = Notice{Text: "You have taken over, so the recorded calls are no longer repeated."}
	}
}

// stepFork takes a step that is the original's, after what the user's tools and settings do.
func (s *Session) stepFork(in kit.Input) {
	f := s.fork
	if in.Setting > 0 {
		s.play.Scene.Adjust(f.World, int(in.Setting)-1, in.Value)
	}
	notice, err := s.play.Scene.Form.UseTools(f.World, in)
	if notice != "" {
		s.notice = Notice{Text: notice}
	}
	s.fail(err)
	if !s.Repeating() {
		s.fail(f.Step())
		return
	}
	leftOut, err := f.Repeat()
	if len(leftOut) > 0 && !f.leftOut {
		f.leftOut = true
		s.notice = Notice{Text: fmt.Sprintf("Calls that no longer apply are left out. The first is in step %d: %v", leftOut[0].Step, leftOut[0])}
	}
	s.fail(err)
}

// CompareWithOriginal is like Compare, for a run and the one that it was taken from.
func CompareWithOriginal(ctx context.Context, a, original NamedRun) (*Diff, error) {
	d, err := Compare(ctx, a, original)
	if err == nil && !d.Same && (d.Cause == recording.CauseCalls || d.Cause == recording.CauseInputs) {
		d.Advice = "B is the original, and this is the first thing that was done differently in A."
	}
	return d, err
}
