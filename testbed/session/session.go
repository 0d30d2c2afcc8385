// Package session is what the testbed has open: a live scene, a file, or two
// runs to compare, all on one timeline. It knows nothing of windows or keys.
//
// The panels read a world through a [State], which hides its engine. Only the viewport and
// a live scene get the world itself.
package session

import (
	"context"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/clock"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/draw3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/pace"
	"github.com/retrace/retrace/testbed/timeline"
)

const sceneFact = "scene"

// historyAllowance is how many bytes a live scene's history grows by before the scene pauses.
// Keyframes thin out, but each step's calls and hashes stay.
const historyAllowance = 1 << 30

// Session is a playhead over one or two runs. A live scene grows its run
// whenever the playhead is at the end of it.
type Session struct {
	Rate  pace.Rate
	Speed pace.Speed
	Clock clock.Clock
	// Budget is the real time after which a frame takes no more steps, so that
	// the window keeps answering. Zero sets no limit.
	Budget time.Duration
	// Scripted makes a live scene take its input from its script.
	Scripted bool
	// Range is the steps that the user has picked out, or nil. With Loop, play goes round it.
	Range *timeline.Span
	Loop  bool
	// Stepped, if set, is called after each step of play.
	Stepped func()
	// SkipsNoStep has a session go through the steps that it has fallen behind by, when it follows a file.
	SkipsNoStep bool

	tracks   []*Track  // A, and B when comparing
	play     *kit.Play // nil for a file
	recorder *recording.Recorder
	fork     *fork // nil unless the live world was taken from a recorded run
	tail     tail
	diff     *Diff       // nil unless comparing
	covered  *comparison // the one to come back to when a rollback's closes
	input    pendingInput
	adjusted []int // the settings that the user has changed
	epoch    int
	edits    int   // calls made on the live world since its last step
	pausesAt int64 // bytes of history

	step      uint64 // what the worlds show
	target    uint64 // the playhead; ahead of step or behind it during a seek
	calls     [2]int // of the step after target, that the playhead has passed in each run
	paused    bool
	rewinding bool // the key to rewind is held
	backwards bool // play goes towards the first step
	mark      uint64
	marked    bool

	aheadOfClock uint64 // steps that rewinding has left out, and has yet to wait for

	stepCost time.Duration
	notice   Notice
	released []NamedRun // see TakeReleased
}

// Notice is something that happened which the user should hear of.
type Notice struct {
	Text  string
	Error bool
	Stays bool // while the session is paused, as the user may be away
}

// Live starts a scene, and records it.
func Live(scene *kit.Scene, workers int) (*Session, error) {
	play, err := scene.New(workers)
	if err != nil {
		return nil, err
	}
	return Record(play, workers)
}

// Record starts a session on a play as it now stands, and takes over its world.
func Record(play *kit.Play, workers int) (*Session, error) {
	recorder := record(play, workers)
	return liveSession(play, recorder, NamedRun{Name: play.Scene.Name, Run: recorder.Run(), Written: built()})
}

// liveSession takes over a play's world, and the recorder that makes a run of it.
func liveSession(play *kit.Play, recorder *recording.Recorder, named NamedRun) (*Session, error) {
	track, err := newTrack(named)
	if err != nil {
		play.World.Close()
		return nil, err
	}
	first := track.Run.First()
	return &Session{tracks: []*Track{track}, play: play, recorder: recorder, pausesAt: historyAllowance, step: first, target: first}, nil
}

func record(play *kit.Play, workers int) *recording.Recorder {
	recorder := recording.RecordAny(play.World, recording.Options{
		CallSites: true, Workers: workers, Facts: map[string]string{sceneFact: play.Scene.Name},
	})
	_ = play.Scene.NameInputs(recorder) // Without names, they show as bytes.
	return recorder
}

// Open starts a paused session on one run, or on two to compare, which can take
// seconds. If it succeeds, the session owns the runs.
func Open(ctx context.Context, runs []NamedRun) (*Session, error) {
	track, err := newTrack(runs[0])
	if err != nil {
		return nil, err
	}
	first := track.Run.First()
	s := &Session{tracks: []*Track{track}, step: first, target: first, paused: true}
	if len(runs) > 1 {
		diff, err := Compare(ctx, runs[0], runs[1])
		if err == nil {
			err = s.Show(diff)
		}
		if err != nil {
			track.cursor.Close()
			return nil, err
		}
	}
	return s, nil
}

// Close releases the session's worlds and files. Its unsaved runs go to TakeReleased.
func (s *Session) Close() {
	for s.diff != nil {
		s.StopComparing()
	}
	if s.play != nil {
		_ = s.recorder.Close() // It writes to no file, so it cannot fail.
		s.play.World.Close()
	}
	if s.fork != nil {
		s.fork.original.Close()
	}
	s.release(s.tracks[0])
}

func (s *Session) release(t *Track) {
	t.cursor.Close()
	t.Close()
	if t.Unsaved {
		t.Path = "" // If it had one, that now holds another run.
		s.released = append(s.released, t.NamedRun)
	}
}

// TakeReleased returns, once, the unsaved runs that the session has let go of: the future
// before a branch, a run B, or at its close run A. They can still be read.
func (s *Session) TakeReleased() []NamedRun {
	released := s.released
	s.released = nil
	return released
}

// Tracks returns run A, and run B when comparing.
func (s *Session) Tracks() []*Track { return s.tracks }

// Run returns run A, which the timeline spans.
func (s *Session) Run() *recording.Run { return s.tracks[0].Run }

// Frozen returns a track's run as it is now, for another goroutine to read while the
// session does not advance.
func (s *Session) Frozen(track int) NamedRun {
	named := s.tracks[track].NamedRun
	if track > 0 || s.play == nil { // Only a live run grows.
		return named
	}
	if frozen, err := named.Run.Range(named.Run.First(), named.Run.Last()); err == nil {
		named.Run = frozen
	}
	return named
}

// Scene returns the scene being played, or nil if the run cannot grow now.
func (s *Session) Scene() *kit.Scene {
	if s.play == nil || s.diff != nil {
		return nil
	}
	return s.play.Scene
}

// Is3D reports whether the runs are of the 3D engine.
func (s *Session) Is3D() bool { return s.Run().Engine() == physics3d.Engine() }

// Epoch changes whenever a step may have come to hold something else: at a branch,
// and when run B comes or goes.
func (s *Session) Epoch() int { return s.epoch }

// Step returns the step that is shown.
func (s *Session) Step() uint64 { return s.step }

// Playhead returns the step that is wanted. Step catches up with it over as many
// frames as the budget needs.
func (s *Session) Playhead() uint64 { return s.target }

// Paused reports whether the playhead stays where it is put.
func (s *Session) Paused() bool { return s.paused }

// Rewinding reports whether time runs backwards.
func (s *Session) Rewinding() bool { return s.rewinding || s.backwards && !s.paused }

// AtHead reports whether the next step would be a new one of a live scene.
func (s *Session) AtHead() bool { return s.Scene() != nil && s.step == s.Run().Last() }

// OneState reports whether what is open is one state, such as a snapshot, with no steps to play.
func (s *Session) OneState() bool {
	return s.Scene() == nil && !s.Growing() && s.Run().First() == s.Run().Last()
}

// StepCost returns the real time that recent live steps took, recording included.
func (s *Session) StepCost() time.Duration { return s.stepCost }

// TakeNotice returns the latest notice once. Its text is empty if there is none.
func (s *Session) TakeNotice() Notice {
	n := s.notice
	s.notice = Notice{}
	return n
}

// World returns the world of run A at the step that is shown, or nil if it is not a 2D one.
// Only read it.
func (s *Session) World() *physics.World {
	if s.AtHead() {
		w, _ := s.play.World.(*physics.World)
		return w
	}
	return s.tracks[0].cursor.World()
}

// world returns a track's world at the step that is shown, or nil if its run lacks that step.
func (s *Session) world(track int) physics.AnyWorld {
	switch {
	case track >= len(s.tracks):
		return nil
	case s.AtHead():
		return s.play.World
	case track == 0:
		return s.tracks[0].cursor.AnyWorld()
	}
	cursor := s.tracks[track].cursor
	if step, ok := s.StepOfB(s.step); ok && cursor.Step() == step {
		return cursor.AnyWorld()
	}
	return nil
}

// State returns a track's state at the step that is shown, or nil if there is no such track
// or its run lacks that step. Run A always has it.
func (s *Session) State(track int) *State {
	if track >= len(s.tracks) {
		return nil
	}
	return StateOf(s.tracks[track].Run, s.world(track))
}

// Shown is like State, for drawing: it returns the world, and the moment at which to draw it.
func (s *Session) Shown(track int) (physics.AnyWorld, render.Blend) {
	w := s.world(track)
	moving := !s.paused || s.rewinding
	if w == nil || !moving || !s.Rate.Blended() {
		return w, render.Blend{}
	}
	return w, render.Blend{From: &s.tracks[track].poses, Alpha: s.Clock.Alpha(s.nextDt())}
}

// Blend3D returns for a 3D world the moment that [Session.Shown] returns for a 2D one.
func (s *Session) Blend3D(track int) draw3d.Blend {
	_, blend := s.Shown(track)
	if blend.From == nil {
		return draw3d.Blend{}
	}
	return draw3d.Blend{From: &s.tracks[track].poses3D, Alpha: blend.Alpha}
}

func (s *Session) fail(err error) {
	if err != nil {
		s.notice = Notice{Text: err.Error(), Error: true}
	}
}
