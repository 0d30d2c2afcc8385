package app

import (
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"path/filepath"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/sceneview"
	"github.com/retrace/retrace/testbed/movie"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/timeline"
	"github.com/retrace/retrace/testbed/ui"
)

func (a *App) askPNG() {
	var x ui.Context
	x.Begin(ui.Input{Size: a.ui.In.Size}.Idle(), a.layout.Scale)
	a.paintWorlds(&x)
	img := image.NewRGBA(a.layout.World)
	render.Rasterize(img, x.Lists()...)
	write := func(_ context.Context, w io.Writer) error { return png.Encode(w, img) }
	a.export("Export a PNG", a.stepStem(), ".png", write, func(path string) { a.say(a.savedVerb() + " " + filepath.Base(path)) })
}

// film is a GIF to be made: some steps, seen as the window sees them.
type film struct {
	tracks   []*session.Track
	steps    timeline.Span
	stride   uint64
	lens     lens
	shows    func(overlay string) bool
	progress func(done, total int64)
}

func (a *App) askGIF() {
	const widest, mostFrames, framesASecond = 720, 450, 30
	s := a.session
	f := film{steps: pickedRange(s, 0), lens: a.view.lens, shows: a.Settings.Shows, progress: a.meter.set}
	for i, t := range s.Tracks() {
		f.tracks = append(f.tracks, &session.Track{Take: s.Still(i), Art: t.Art})
	}
	count, seconds := float64(f.steps.Last-f.steps.First), s.Run().Seconds(f.steps.Last)-s.Run().Seconds(f.steps.First)
	f.stride = uint64(max(math.Round(count/max(seconds*framesASecond, 1)), math.Ceil(count/mostFrames), 1))

	size := f.lens.camera.View.Size()
	shrink := min(widest/float64(max(size.X, size.Y, 1)), 1)
	f.lens.camera.Zoom *= shrink
	f.lens.camera.View = image.Rect(0, 0, max(int(float64(size.X)*shrink), 1), max(int(float64(size.Y)*shrink), 1))
	name := fmt.Sprintf("%s-%d-%d", stem(f.tracks[0].Name), f.steps.First, f.steps.Last)
	a.export("Export a GIF", name, ".gif", f.write, func(path string) {
		a.say(fmt.Sprintf("%s %s as %s, in %d frames", a.savedVerb(), describe(f.steps), filepath.Base(path), uint64(count)/f.stride+1))
	})
}

func (f film) write(ctx context.Context, out io.Writer) error {
	var cursors []*recording.Cursor
	for _, t := range f.tracks {
		cursor, err := t.Run.Cursor()
		if err != nil {
			return err
		}
		defer cursor.Close()
		cursors = append(cursors, cursor)
	}
	var (
		x     ui.Context
		m     movie.Movie
		stage sceneview.Renderer
		trail overlay.Footprints
	)
	run, img := f.tracks[0].Run, image.NewRGBA(f.lens.camera.View)
	for n := uint64(0); n <= f.steps.Last-f.steps.First; n += f.stride {
		step := f.steps.First + n
		p := picture{track: f.tracks[0], stage: &stage, shows: f.shows, footprints: &trail}
		p.World = cursors[0].World()
		for i, t := range f.tracks {
			if !t.Holds(step) {
				continue
			}
			if err := seek(ctx, cursors[i], step); err != nil {
				return err
			}
			if i > 0 {
				p.ghost = cursors[i].World()
			}
		}
		trail.Note(p.World)
		f.lens.follow(p.World, render.Blend{})
		x.Begin(ui.Input{Size: img.Rect.Max}.Idle(), 1)
		p.Camera = f.lens.camera
		p.paint(&x)
		render.Rasterize(img, x.Lists()...)
		m.Add(img, float64(f.stride)*float64(run.Dt(min(step+1, run.Last()))))
		f.progress(int64(n), int64(f.steps.Last-f.steps.First))
	}
	return m.Write(out)
}

// seek moves a cursor one step at a time, so that the job can be cancelled on the way.
func seek(ctx context.Context, cursor *recording.Cursor, step uint64) error {
	for ctx.Err() == nil {
		arrived, err := cursor.Approach(step, 1)
		if arrived || err != nil {
			return err
		}
	}
	return ctx.Err()
}
