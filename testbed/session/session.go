// Package session is what the testbed has open: a live scene, a file, or two
// runs to compare, all on one timeline. It knows nothing of windows or keys.
package session

import (
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording/old"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/clock"
)

// Session is a playhead over one or two runs. A live scene grows its run
// whenever the playhead is at the end of it.
type Session struct {
	Rate  clock.Rate
	Clock clock.Clock
	// Budget is the real time after which a frame takes no more steps, so that
	// the window keeps answering. Zero sets no limit.
	Budget time.Duration
	// Scripted makes a live scene take its input from its script.
	Scripted bool

	tracks []*Track     // A, and B when comparing
	play   *scenes.Play // nil for a file
	diff   *Diff        // nil unless comparing
	input  latch

	step      uint64 // what the worlds show
	target    uint64 // the playhead; ahead of step or behind it during a seek
	paused    bool
	rewinding bool
	mark      uint64
	marked    bool

	stepCost time.Duration
	notice   Notice
}

// Notice is something that happened which the user should hear of.
type Notice struct {
	Text  string
	Error bool
}

// Live starts a scene, and records it.
func Live(scene *scenes.Scene, options recording.Options) (*Session, error) {
	play, err := scene.New(options.Workers)
	if err != nil {
		return nil, err
	}
	return Record(play, options)
}

// Record starts a session on a play as it now stands, and takes over its world.
func Record(play *scenes.Play, options recording.Options) (*Session, error) {
	track, err := NewTrack(play.Scene.Name, recording.Record(play.World, options))
	if err != nil {
		play.World.Close()
		return nil, err
	}
	first := track.Run.First()
	return &Session{tracks: []*Track{track}, play: play, step: first, target: first}, nil
}

// Open starts a paused session on one track, or on two to compare. It takes over
// the tracks, and closes them if it fails.
func Open(tracks []*Track) (*Session, error) {
	first := tracks[0].Run.First()
	s := &Session{tracks: []*Track{tracks[0]}, step: first, target: first, paused: true}
	if len(tracks) > 1 {
		if err := s.CompareWith(tracks[1]); err != nil {
			s.Close()
			return nil, err
		}
	}
	return s, nil
}

// Close releases the session's worlds.
func (s *Session) Close() {
	CloseTracks(s.tracks)
	if s.play != nil {
		s.play.World.Close()
	}
}

// Tracks returns run A, and run B when comparing.
func (s *Session) Tracks() []*Track { return s.tracks }

// Run returns run A, which the timeline spans.
func (s *Session) Run() *recording.Run { return s.tracks[0].Run }

// Scene returns the scene being played, or nil if the run can no longer grow.
func (s *Session) Scene() *scenes.Scene {
	if s.play == nil || s.diff != nil {
		return nil
	}
	return s.play.Scene
}

// Step returns the step that is shown.
func (s *Session) Step() uint64 { return s.step }

// Playhead returns the step that is wanted. Step catches up with it over as many
// frames as the budget needs.
func (s *Session) Playhead() uint64 { return s.target }

// Paused reports whether the playhead stays where it is put.
func (s *Session) Paused() bool { return s.paused }

// Rewinding reports whether time runs backwards.
func (s *Session) Rewinding() bool { return s.rewinding }

// AtHead reports whether the next step would be a new one of a live scene.
func (s *Session) AtHead() bool { return s.Scene() != nil && s.step == s.Run().Last() }

// StepCost returns the real time that recent live steps took, recording included.
func (s *Session) StepCost() time.Duration { return s.stepCost }

// TakeNotice returns the latest notice once. Its text is empty if there is none.
func (s *Session) TakeNotice() Notice {
	n := s.notice
	s.notice = Notice{}
	return n
}

// World returns the world of run A at the step that is shown. Only read it.
func (s *Session) World() *physics.World {
	if s.AtHead() {
		return s.play.World
	}
	return s.tracks[0].cursor.World()
}

// Shown returns the world of a track and the moment at which to draw it. The
// world is nil if that run does not reach the step.
func (s *Session) Shown(track int) (*physics.World, render.Blend) {
	if track >= len(s.tracks) {
		return nil, render.Blend{}
	}
	t := s.tracks[track]
	var blend render.Blend
	if s.Rate.Blended() && (!s.paused || s.rewinding) {
		blend = render.Blend{From: &t.poses, Alpha: s.Clock.Alpha(s.nextDt())}
	}
	switch {
	case track == 0:
		return s.World(), blend
	case t.cursor.Step() == s.step:
		return t.cursor.World(), blend
	}
	return nil, blend
}

func (s *Session) fail(err error) {
	if err != nil {
		s.notice = Notice{Text: err.Error(), Error: true}
	}
}
