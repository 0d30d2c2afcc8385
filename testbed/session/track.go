package session

import (
	"fmt"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
)

// Take is a run with a name.
type Take struct {
	Name string
	Run  *recording.Run
	// Unsaved says that no file holds all of the run, and Played that the user
	// acted in it, so that it cannot be made again.
	Unsaved, Played bool
	// OldFuture says that it is a live scene's run as it was before a branch.
	OldFuture bool

	file bool // its file is closed with it
}

// Scene returns the scene that the run says it is of, or nil.
func (t Take) Scene() *kit.Scene {
	scene, _ := scenes.Find(t.Run.Info().Facts[sceneFact])
	return scene
}

// Holds reports whether the run has a step.
func (t Take) Holds(step uint64) bool { return step >= t.Run.First() && step <= t.Run.Last() }

// Close releases the run's file, if it has one.
func (t Take) Close() {
	if t.file {
		_ = t.Run.Close() // it was only read
	}
}

// Track is a take on the timeline, with a cursor in it.
type Track struct {
	Take
	// Art is the scene whose art and framing suit the run, or nil.
	Art *kit.Scene

	cursor *recording.Cursor
	poses  render.Poses // before the step that is shown
	marks  Marks
}

func newTrack(take Take) (*Track, error) {
	cursor, err := take.Run.Cursor()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", take.Name, err)
	}
	return &Track{Take: take, Art: take.Scene(), cursor: cursor}, nil
}

// Exact reports whether the track shows what was recorded, and not what another
// revision of the engine makes of it.
func (t *Track) Exact() bool { return t.cursor.Exact() }
