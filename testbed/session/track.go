package session

import (
	"fmt"
	"path/filepath"

	"github.com/retrace/retrace/physics/recording/old"
	"github.com/retrace/retrace/render"
)

// Track is one run on the timeline, with a cursor in it.
type Track struct {
	Name string
	Run  *recording.Run

	cursor *recording.Cursor
	poses  render.Poses // before the step that is shown
}

// NewTrack puts a cursor in a run. Closing the track closes the run.
func NewTrack(name string, run *recording.Run) (*Track, error) {
	cursor, err := run.Cursor()
	if err != nil {
		run.Close()
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &Track{Name: name, Run: run, cursor: cursor}, nil
}

// Load reads tapes or snapshots, all or none. It replays each tape, which can
// take seconds.
func Load(paths []string, options recording.Options) ([]*Track, error) {
	if len(paths) < 1 || len(paths) > 2 {
		return nil, fmt.Errorf("got %d files: give one to open it, or two to compare them", len(paths))
	}
	var tracks []*Track
	for _, path := range paths {
		var t *Track
		run, err := recording.OpenFile(path, options)
		if err == nil {
			t, err = NewTrack(filepath.Base(path), run)
		}
		if err != nil {
			CloseTracks(tracks)
			return nil, err
		}
		tracks = append(tracks, t)
	}
	return tracks, nil
}

// CloseTracks releases tracks that no session has taken.
func CloseTracks(tracks []*Track) {
	for _, t := range tracks {
		t.cursor.Close()
		t.Run.Close()
	}
}

func (t *Track) holds(step uint64) bool { return step >= t.Run.First() && step <= t.Run.Last() }
