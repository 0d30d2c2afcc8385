package session

import (
	"fmt"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/draw3d"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/timeline"
)

// NamedRun is a run, its name, and whether closing it would lose anything.
type NamedRun struct {
	Name string
	Run  *recording.Run
	// Unsaved says that no file holds all of the run.
	Unsaved bool
	// Played says that the user acted in the run, so that it cannot be made again.
	Played bool
	// OldFuture says that it is a live scene's run as it was before a branch.
	OldFuture bool

	// Path is the file that holds the run, or "".
	Path string
	// Written is a time after which a change to the game's source cannot be in the run, or zero if none is known.
	Written time.Time
	// Followed says that the session reads the file as it grows.
	Followed bool

	ownsFile bool
	// wasFollowed stays set when following ends. The run may then stop short of a file that is whole.
	wasFollowed bool
}

// Scene returns the scene that the run says it is of, or nil.
func (r NamedRun) Scene() *kit.Scene {
	scene, _ := scenes.Find(r.Run.Info().Facts[sceneFact])
	return scene
}

// Steps returns all the steps of the run.
func (r NamedRun) Steps() timeline.Span {
	return timeline.Span{First: r.Run.First(), Last: r.Run.Last()}
}

// Holds reports whether the run has a step.
func (r NamedRun) Holds(step uint64) bool { return r.Steps().Holds(step) }

// Warning says what is wrong with a file that has opened all the same, or returns "".
func (r NamedRun) Warning() string {
	info := r.Run.Info()
	switch {
	case info.Damage != nil:
		return fmt.Sprintf("%v. What comes before is shown.", info.Damage)
	case info.Truncated && !r.wasFollowed:
		return fmt.Sprintf("It is cut short after step %d. What comes before is shown.", r.Run.Last())
	case !info.Native:
		return "Another revision of the engine wrote it, so steps between keyframes are simulated afresh, and may differ from what happened."
	}
	return ""
}

// Close releases the run's file, if it has one.
func (r NamedRun) Close() {
	if r.ownsFile {
		_ = r.Run.Close() // The file was only read.
	}
}

// Track is a run on the timeline, with a cursor in it.
type Track struct {
	NamedRun
	// Art is the scene whose art and framing suit the run, or nil.
	Art *kit.Scene

	cursor  *recording.Cursor
	poses   render.Poses // before the step that is shown
	poses3D draw3d.Poses // likewise, of a 3D world
	marks   Marks
	growing bool // it is followed, and its recorder has not closed it
}

// capturePoses remembers where a world's bodies are, before a step. With a nil world it remembers nothing.
func (t *Track) capturePoses(world physics.AnyWorld, dt float32) {
	switch w := world.(type) {
	case *physics.World:
		t.poses.Capture(w, dt)
	case *physics3d.World:
		t.poses3D.Capture(w, dt)
	default:
		t.forgetPoses()
	}
}

func (t *Track) forgetPoses() {
	t.poses.Forget()
	t.poses3D.Forget()
}

func newTrack(named NamedRun) (*Track, error) {
	cursor, err := named.Run.Cursor()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", named.Name, err)
	}
	return &Track{NamedRun: named, Art: named.Scene(), cursor: cursor, growing: named.mayGrow()}, nil
}
