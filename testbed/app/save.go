package app

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/browser"
	"github.com/retrace/retrace/testbed/disk"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/timeline"
)

// extent chooses the steps of a track to save.
type extent func(s *session.Session, track int) timeline.Span

func wholeRun(s *session.Session, track int) timeline.Span {
	run := s.Tracks()[track].Run
	return timeline.Span{First: run.First(), Last: run.Last()}
}

func pickedRange(s *session.Session, track int) timeline.Span {
	if s.Range != nil {
		return *s.Range
	}
	return wholeRun(s, track)
}

func shownStep(s *session.Session, _ int) timeline.Span {
	return timeline.Span{First: s.Step(), Last: s.Step()}
}

func describe(steps timeline.Span) string {
	if steps.First == steps.Last {
		return fmt.Sprintf("step %d", steps.First)
	}
	return fmt.Sprintf("steps %d to %d", steps.First, steps.Last)
}

var extensions = map[recording.Kind]string{recording.Recording: ".rtr", recording.Tape: ".tape", recording.Snapshot: ".snap"}

func (a *App) askSave(title string, track int, choose extent, kind recording.Kind) {
	t, steps := a.session.Tracks()[track], choose(a.session, track)
	whole, name := steps == wholeRun(a.session, track), stem(t.Name)
	if !whole {
		name += "-" + strings.NewReplacer("steps ", "", " to ", "-", " ", "-").Replace(describe(steps))
	}
	run := a.session.Still(track).Run
	write := func(ctx context.Context, w io.Writer) (err error) {
		if !whole {
			run, err = run.Range(steps.First, steps.Last)
			if err != nil {
				return err
			}
		}
		return run.Write(ctx, w, kind)
	}
	a.export(title, name, extensions[kind], write, func(path string) {
		t.Unsaved = t.Unsaved && (!whole || kind != recording.Recording)
		a.say(fmt.Sprintf("%s %s as %s", a.savedVerb(), describe(steps), filepath.Base(path)))
		if a.Download == nil {
			a.remember(path)
		}
	})
}

// export asks for a file's name, writes it as a job, and then calls saved.
func (a *App) export(title, stem, ext string, write func(context.Context, io.Writer) error, saved func(path string)) {
	request := browser.Request{Title: title, Verb: "Save", Saves: true, Name: filepath.Base(disk.Unused(a.Dir, stem, ext))}
	a.pick(request, func(chosen []session.Source) {
		path := chosen[0].Path
		a.start("Writing "+filepath.Base(path), func(ctx context.Context) (func() error, error) {
			return func() error {
				saved(path)
				return nil
			}, a.store(path, func(w io.Writer) error { return write(ctx, cancellableWriter{ctx, w}) })
		})
	})
}

// cancellableWriter lets a job be cancelled inside an encoder that takes no context.
type cancellableWriter struct {
	ctx context.Context
	out io.Writer
}

func (w cancellableWriter) Write(data []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.out.Write(data)
}

// savedVerb starts a message about a file that [App.store] has written.
func (a *App) savedVerb() string {
	if a.Download != nil {
		return "Downloaded"
	}
	return "Saved"
}

// store writes a file, or hands it to the host as a download.
func (a *App) store(path string, write func(io.Writer) error) error {
	if a.Download == nil {
		return disk.Replace(path, write)
	}
	var data bytes.Buffer
	err := write(&data)
	if err == nil {
		a.Download(filepath.Base(path), data.Bytes())
	}
	return err
}

// WantsScreenshot reports whether the window should call SaveScreenshot.
func (a *App) WantsScreenshot() bool { return a.wantScreenshot }

// SaveScreenshot writes the window's picture under a new name, in the folder of
// the last file used.
func (a *App) SaveScreenshot(img image.Image) {
	a.wantScreenshot = false
	path := disk.Unused(a.Dir, a.stepStem(), ".png")
	if err := a.store(path, func(w io.Writer) error { return png.Encode(w, img) }); err != nil {
		a.Fail(err)
		return
	}
	if a.Download != nil {
		path = filepath.Base(path)
	}
	a.say(a.savedVerb() + " " + path)
}

func (a *App) stepStem() string {
	return fmt.Sprintf("%s-step-%d", stem(a.session.Tracks()[0].Name), a.session.Step())
}

// stem makes the start of a file's name from a run's.
func stem(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' {
			return r
		}
		return '-'
	}, strings.TrimSuffix(name, filepath.Ext(name)))
}
