// Package testbed is the desktop window: it feeds Ebiten's input to package app,
// and draws what comes back. Neither it nor the packages below it are part of
// the public API.
package testbed

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"runtime"
	"time"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/pace"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/settings"
)

// Config is what the command line asks for.
type Config struct {
	Scene      *kit.Scene // opened unless there are files; nil for the first, with a welcome
	Files      []string   // one to open, or two to compare
	Follow     bool       // show the files as they grow
	SourceDir  string     // the folder of the game's source; "" for the working one
	Step       *uint64    // if set, open paused here
	Rate       pace.Rate
	Size       image.Point // of the window, in points; zero for the remembered one
	Screenshot string      // if set, save the window to this file and exit
	MaxMemory  int64       // bytes that a file may ask for; 0 for the default
	// SettingsDir is the folder of the settings. With none, or for a screenshot, the
	// defaults apply and nothing is kept.
	SettingsDir string
	// NoConsole says that nobody reads what is printed, so a window that cannot open is an error.
	NoConsole bool
}

// Run opens the window, and returns when it is closed. With no display it says so
// on log, and does what it can without one; results go to out.
func Run(c Config, out, log io.Writer) (err error) {
	if c.Screenshot != "" {
		c.SettingsDir = ""
	}
	kept, problem := settings.Load(c.SettingsDir)
	if c.Screenshot != "" { // A screenshot has the same size on every screen.
		c.Size = cmp.Or(c.Size, defaultSize)
	}
	h := newHost()
	a, err := c.newApp(kept, h)
	if err != nil {
		return err
	}
	defer a.Close()
	defer a.Recover(&err)
	if err := c.open(a); err != nil {
		return err
	}
	if problem != nil {
		fmt.Fprintln(log, "testbed:", problem)
		a.Fail(problem)
	}

	err = runWindow(a, h, c, log)
	nobodyWouldSee := c.NoConsole && c.Screenshot == ""
	if !errors.Is(err, errNoDisplay) || nobodyWouldSee || c.Follow {
		return err
	}
	if err := a.Wait(0); err != nil {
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
	return demonstrate(a, cmp.Or(c.Size, defaultSize), out)
}

func (c Config) newApp(kept *settings.Settings, h *host) (*app.App, error) {
	dir, err := os.Getwd()
	if err != nil {
		dir = os.TempDir()
	}
	config := app.Config{
		Scene: c.Scene, Rate: c.Rate, MaxMemory: c.MaxMemory, Settings: kept, Dir: dir, SourceDir: c.SourceDir,
		Workers: min(runtime.GOMAXPROCS(0)/2, 4), // The other cores are left to drawing.
	}
	h.offer(&config)
	return app.New(config)
}

// open reads the files before there is a window, so that a bad one is an exit code.
// If that takes long, the window opens and shows the progress.
func (c Config) open(a *app.App) error {
	var sources []session.Source
	for _, path := range c.Files {
		sources = append(sources, session.Source{Path: path})
	}
	if len(sources) == 0 {
		if c.Step != nil {
			return a.GoTo(*c.Step)
		}
		if c.Scene == nil {
			a.Welcome()
		}
		return nil
	}
	if c.Follow {
		a.Follow(c.Files)
		return a.Wait(time.Second)
	}
	a.Open(sources, c.Step)
	if c.Screenshot != "" {
		return a.Wait(0)
	}
	return a.Wait(time.Second)
}
