package app

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/browser"
	"github.com/retrace/retrace/testbed/session"
)

// load is files being read on another goroutine, while what is open plays on.
type load struct {
	name    string
	compare bool // against what is open, and not in place of it
	done    chan struct{}
	tracks  []*session.Track // these two are set before done is closed
	err     error
}

func browse(purpose browser.Purpose) func(*App) {
	return func(a *App) {
		var name string
		if purpose == browser.Save {
			name = filepath.Base(unusedPath(a.dir, a.stem(), ".tape"))
		}
		a.Browser = browser.New(purpose, a.dir, name)
	}
}

// Confirm acts on the file that the browser names, and closes the browser,
// unless the browser has a problem to show.
func (a *App) Confirm() {
	b := a.Browser
	path, ok := b.Confirm()
	if !ok {
		return
	}
	if b.Purpose != browser.Save {
		a.open([]string{path}, b.Purpose == browser.Compare)
	} else if err := a.save(path); err != nil {
		b.Problem = err.Error()
		return
	}
	a.Browser, a.dir = nil, filepath.Dir(path)
}

func (a *App) save(path string) error {
	run := a.session.Run()
	if err := run.SaveTape(path); err != nil {
		return err
	}
	a.say(fmt.Sprintf("Saved steps %d to %d as %s", run.First(), run.Last(), filepath.Base(path)))
	return nil
}

func (a *App) drop(paths []string) {
	if len(paths) > 0 {
		a.open(paths, false)
	}
}

func (a *App) open(paths []string, compare bool) {
	if a.loading != nil {
		a.Fail(errors.New("still reading " + a.loading.name + ": try again when it has opened"))
		return
	}
	l := &load{name: filepath.Base(paths[0]), compare: compare, done: make(chan struct{})}
	a.loading, a.toast = l, toast{}
	options := a.options
	go func() {
		defer close(l.done)
		l.tracks, l.err = session.Load(paths, options)
	}()
}

func (a *App) pollLoad() {
	l := a.loading
	if l == nil || a.Browser != nil { // a dialog must save the run it was opened on
		return
	}
	select {
	case <-l.done:
		a.loading = nil
		if err := a.finish(l); err != nil {
			a.Fail(err)
		}
	default:
	}
}

func (a *App) finish(l *load) error {
	if l.err != nil {
		return l.err
	}
	if l.compare {
		return a.session.CompareWith(l.tracks[0])
	}
	s, err := session.Open(l.tracks)
	if err == nil {
		a.adopt(s)
	}
	return err
}

// WantsScreenshot reports whether the window should call SaveScreenshot.
func (a *App) WantsScreenshot() bool { return a.wantScreenshot }

// SaveScreenshot writes the window's picture under a new name, in the folder of
// the last file used.
func (a *App) SaveScreenshot(img image.Image) {
	a.wantScreenshot = false
	path := unusedPath(a.dir, fmt.Sprintf("%s-step-%d", a.stem(), a.session.Step()), ".png")
	if err := render.SavePNG(path, img); err != nil {
		a.Fail(err)
		return
	}
	a.say("Saved " + path)
}

func (a *App) stem() string {
	name := a.session.Tracks()[0].Name
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// unusedPath numbers a name until no file has it.
func unusedPath(dir, stem, ext string) string {
	path := filepath.Join(dir, stem+ext)
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = filepath.Join(dir, fmt.Sprintf("%s-%d%s", stem, n, ext))
	}
}
