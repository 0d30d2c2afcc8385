// Package testbed is the desktop window: it feeds Ebiten's input to package app,
// and draws what comes back. Neither it nor the packages below it are part of
// the public API.
package testbed

import (
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"runtime"

	"github.com/retrace/retrace/physics/recording/old"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/clock"
	"github.com/retrace/retrace/testbed/session"
)

// Config is what the command line asks for.
type Config struct {
	Scene      *scenes.Scene // opened unless there are files
	Files      []string      // one to open, or two to compare
	Step       *uint64       // if set, open paused here
	Rate       clock.Rate
	Size       image.Point // of the window, in points
	Screenshot string      // if set, save the window to this file and exit
	MaxMemory  int64       // bytes that the world in a file may ask for; 0 for the default
}

// Run opens the window, and returns when it is closed. With no display it says so
// on log, and does what it can without one; results go to out.
func Run(c Config, out, log io.Writer) error {
	a, err := c.open()
	if err != nil {
		return err
	}
	defer a.Close()

	err = runWindow(a, c)
	if !errors.Is(err, errNoDisplay) {
		return err
	}
	switch {
	case c.Screenshot != "":
		fmt.Fprintf(log, "testbed: %v\nDrawing the screenshot in software instead.\n", err)
		return render.SavePNG(c.Screenshot, a.Picture(c.Size))
	case len(c.Files) > 0:
		return fmt.Errorf("%w; -screenshot FILE draws a picture without one", err)
	}
	fmt.Fprintf(log, "testbed: %v\nShowing what the testbed does without a window instead.\n\n", err)
	return demonstrate(c, demoPicture, out)
}

func (c Config) options() recording.Options {
	// Half the CPUs leaves the rest to drawing.
	return recording.Options{MaxMemory: c.MaxMemory, Workers: min(runtime.GOMAXPROCS(0)/2, 4)}
}

func (c Config) open() (*app.App, error) {
	s, err := c.session()
	if err != nil {
		return nil, err
	}
	s.Rate = c.Rate
	if c.Step != nil {
		if run := s.Run(); s.Scene() == nil && (*c.Step < run.First() || *c.Step > run.Last()) {
			defer s.Close()
			return nil, fmt.Errorf("%s has no step %d: it goes from step %d to step %d", c.Files[0], *c.Step, run.First(), run.Last())
		}
		s.PauseAt(*c.Step)
	}
	dir, err := os.Getwd()
	if err != nil {
		dir = os.TempDir()
	}
	return app.New(s, c.options(), dir), nil
}

func (c Config) session() (*session.Session, error) {
	if len(c.Files) == 0 {
		return session.Live(c.Scene, c.options())
	}
	tracks, err := session.Load(c.Files, c.options())
	if err != nil {
		return nil, err
	}
	return session.Open(tracks)
}
