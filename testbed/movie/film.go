package movie

import (
	"context"
	"image"
	"io"
	"math"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/timeline"
	"github.com/retrace/retrace/testbed/ui"
	"github.com/retrace/retrace/testbed/view"
)

// The limits of a film.
const (
	longestSide     = 720 // pixels
	mostFrames      = 450
	framesPerSecond = 30
)

// Film is a GIF to be made of some steps. It shares nothing that changes with its session,
// so it can be written on another goroutine.
type Film struct {
	// Overlays reports whether an overlay is on.
	Overlays func(name string) bool
	// Progress is told of each frame.
	Progress func(done, total int64)

	tracks   []session.Track // A, and B if that is drawn over it
	steps    timeline.Span
	stride   uint64 // steps from one frame to the next
	viewport view.Viewport
	pane     image.Rectangle
}

// NewFilm plans a film of a session's range, as a viewport shows it in a pane of a size.
func NewFilm(s *session.Session, viewport view.Viewport, size image.Point) *Film {
	f := &Film{steps: s.RangeOrAll(), viewport: viewport.Copy()}
	for i, t := range s.Tracks() {
		f.tracks = append(f.tracks, session.Track{NamedRun: s.Frozen(i), Art: t.Art})
	}
	count := float64(f.steps.Last - f.steps.First)
	seconds := s.Run().Seconds(f.steps.Last) - s.Run().Seconds(f.steps.First)
	forRate := math.Round(count / max(seconds*framesPerSecond, 1))
	forLength := math.Ceil(count / mostFrames)
	f.stride = uint64(max(forRate, forLength, 1))

	shrink := min(longestSide/float64(max(size.X, size.Y, 1)), 1)
	f.viewport.Shrink(shrink)
	f.pane = image.Rect(0, 0, max(int(float64(size.X)*shrink), 1), max(int(float64(size.Y)*shrink), 1))
	return f
}

// Steps returns the steps that the film spans.
func (f *Film) Steps() timeline.Span { return f.steps }

// Frames returns how many frames the film has.
func (f *Film) Frames() uint64 { return (f.steps.Last-f.steps.First)/f.stride + 1 }

// Write simulates and draws the steps, and encodes them.
func (f *Film) Write(ctx context.Context, out io.Writer) error {
	var cursors []*recording.Cursor
	for _, t := range f.tracks {
		cursor, err := t.Run.Cursor()
		if err != nil {
			return err
		}
		defer cursor.Close()
		cursors = append(cursors, cursor)
	}
	var x ui.Context
	var movie Movie
	run := f.tracks[0].Run
	img := image.NewRGBA(f.pane)
	for frame := range f.Frames() {
		step := f.steps.First + frame*f.stride
		picture, err := f.pictureAt(ctx, cursors, step)
		if err != nil {
			return err
		}
		f.viewport.Trail().Note(picture.World)
		f.viewport.Aim(picture.Subject, f.pane, false)
		x.Begin(ui.Input{Size: f.pane.Max}.Idle(), 1)
		f.viewport.Draw(&x, picture)
		render.Rasterize(img, x.Lists()...)
		movie.Add(img, float64(f.stride)*float64(run.Dt(min(step+1, run.Last()))))
		f.Progress(int64(step-f.steps.First), int64(f.steps.Last-f.steps.First))
	}
	return movie.Write(out)
}

// pictureAt brings to a step the cursors of the runs that have it.
func (f *Film) pictureAt(ctx context.Context, cursors []*recording.Cursor, step uint64) (view.Picture, error) {
	a := f.tracks[0]
	picture := view.Picture{
		Subject: view.Subject{World: cursors[0].AnyWorld(), Art: a.Art, Run: a.Run},
		Pane:    f.pane, Overlays: f.Overlays, Trails: true,
	}
	for i, t := range f.tracks {
		if !t.Holds(step) {
			continue
		}
		if err := seek(ctx, cursors[i], step); err != nil {
			return picture, err
		}
		if i > 0 {
			picture.Ghost.World = cursors[i].AnyWorld()
		}
	}
	return picture, nil
}

// seek moves a cursor one step at a time, so that the work can be canceled on the way.
func seek(ctx context.Context, cursor *recording.Cursor, step uint64) error {
	for ctx.Err() == nil {
		arrived, err := cursor.Approach(step, 1)
		if arrived || err != nil {
			return err
		}
	}
	return ctx.Err()
}
