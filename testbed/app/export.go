package app

import (
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/browser"
	"github.com/retrace/retrace/testbed/disk"
	"github.com/retrace/retrace/testbed/movie"
	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/storage"
	"github.com/retrace/retrace/testbed/timeline"
)

// exporter writes the files that the user asks for: runs, parts of them, and pictures.
type exporter struct {
	work   *workspace
	world  *worldPane
	jobs   *jobs
	picker *filePicker
	prefs  *preferences
	toast  *panel.Toast
	store  storage.Store

	wantsScreenshot bool
}

var extensions = map[recording.Kind]string{recording.Recording: ".rtr", recording.Tape: ".tape", recording.Snapshot: ".snap"}

// saveRun saves all of a track's run as a recording.
func (e *exporter) saveRun(title string, track int) {
	e.saveSteps(title, track, e.work.session.Tracks()[track].Steps(), recording.Recording)
}

// saveRange saves the range of run A, or else all of it.
func (e *exporter) saveRange(title string, kind recording.Kind) {
	e.saveSteps(title, 0, e.work.session.RangeOrAll(), kind)
}

// saveStep saves the step of run A that is shown.
func (e *exporter) saveStep(title string, kind recording.Kind) {
	step := e.work.session.Step()
	e.saveSteps(title, 0, timeline.Span{First: step, Last: step}, kind)
}

func (e *exporter) saveSteps(title string, track int, steps timeline.Span, kind recording.Kind) {
	t := e.work.session.Tracks()[track]
	whole := steps == t.Steps()
	stem := storage.Stem(t.Name)
	switch {
	case whole:
	case steps.First == steps.Last:
		stem += fmt.Sprintf("-step-%d", steps.First)
	default:
		stem += fmt.Sprintf("-%d-%d", steps.First, steps.Last)
	}
	run := e.work.session.Frozen(track).Run
	write := func(ctx context.Context, w io.Writer) error {
		if whole {
			return run.Write(ctx, w, kind)
		}
		part, err := run.Range(steps.First, steps.Last)
		if err != nil {
			return err
		}
		return part.Write(ctx, w, kind)
	}
	e.export(title, stem, extensions[kind], write, func(path string) {
		if whole && kind == recording.Recording {
			t.Unsaved = false
		}
		e.toast.Say(fmt.Sprintf("%s %s as %s", e.store.Verb(), steps, filepath.Base(path)))
		if !e.store.Downloads() {
			e.prefs.rememberFile(path)
		}
	})
}

func (e *exporter) exportPNG() {
	img := e.world.image()
	write := func(_ context.Context, w io.Writer) error { return png.Encode(w, img) }
	e.export("Export a PNG", e.stepStem(), ".png", write, func(path string) {
		e.toast.Say(e.store.Verb() + " " + filepath.Base(path))
	})
}

func (e *exporter) exportGIF() {
	s := e.work.session
	pane, _ := e.world.panes()
	film := movie.NewFilm(s, e.work.viewport, pane.Size())
	film.Overlays = e.prefs.Shows
	film.Progress = e.jobs.report
	steps := film.Steps()
	stem := fmt.Sprintf("%s-%d-%d", storage.Stem(s.Tracks()[0].Name), steps.First, steps.Last)
	e.export("Export a GIF", stem, ".gif", film.Write, func(path string) {
		e.toast.Say(fmt.Sprintf("%s %s as %s, in %d frames", e.store.Verb(), steps, filepath.Base(path), film.Frames()))
	})
}

// export asks for a file's name, writes it as a job, and then calls saved.
func (e *exporter) export(title, stem, ext string, write func(context.Context, io.Writer) error, saved func(path string)) {
	suggested := filepath.Base(disk.Unused(e.picker.dir, stem, ext))
	e.picker.ask(browser.Request{Title: title, Verb: "Save", Saves: true, Name: suggested}, func(chosen []session.Source) {
		path := chosen[0].Path
		e.jobs.start("Writing "+filepath.Base(path), func(ctx context.Context) (finish, error) {
			err := e.store.Write(path, func(w io.Writer) error { return write(ctx, cancelableWriter{ctx, w}) })
			if err != nil {
				return nil, err
			}
			return func() error {
				saved(path)
				return nil
			}, nil
		})
	})
}

// cancelableWriter lets a job be canceled inside an encoder that takes no context.
type cancelableWriter struct {
	ctx context.Context
	out io.Writer
}

func (w cancelableWriter) Write(data []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.out.Write(data)
}

// saveScreenshot is [App.SaveScreenshot].
func (e *exporter) saveScreenshot(img image.Image) {
	e.wantsScreenshot = false
	path := disk.Unused(e.picker.dir, e.stepStem(), ".png")
	if err := e.store.Write(path, func(w io.Writer) error { return png.Encode(w, img) }); err != nil {
		e.toast.Fail(err)
		return
	}
	if e.store.Downloads() {
		path = filepath.Base(path)
	}
	e.toast.Say(e.store.Verb() + " " + path)
}

// stepStem starts the name of a picture of the step that is shown.
func (e *exporter) stepStem() string {
	s := e.work.session
	return fmt.Sprintf("%s-step-%d", storage.Stem(s.Tracks()[0].Name), s.Step())
}
