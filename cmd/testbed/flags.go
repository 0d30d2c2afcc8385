package main

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"

	"github.com/retrace/retrace/cmd/internal/cli"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed"
	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/pace"
	"github.com/retrace/retrace/testbed/source"
)

var errVersion = errors.New("the version was asked for")

// newFlags returns flags that write into c and version.
func newFlags(c *testbed.Config, version *bool) *flag.FlagSet {
	flags := flag.NewFlagSet("testbed", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("scene", "open the scene of this `name` (default "+scenes.All()[0].Name+")", func(s string) (err error) {
		c.Scene, err = scenes.Find(s)
		return err
	})
	flags.Func("step", "open paused at step `N`; a scene gets there on its script", func(s string) error {
		step, err := strconv.ParseUint(s, 10, 64)
		if err != nil {
			return errors.New("a step is a whole number, 0 or more")
		}
		c.Step = &step
		return nil
	})
	flags.Func("rate", "the `rate`: 60, 30 (snapped) or 30-blend (default 60)", func(s string) (err error) {
		c.Rate, err = pace.ParseRate(s)
		return err
	})
	flags.Func("size", "the window's size, as `WxH` (default: as last time, at first 1280x800)", func(s string) (err error) {
		c.Size, err = parseSize(s)
		return err
	})
	flags.BoolVar(&c.Follow, "follow", false, "show the files as a game writes them, and stop where two part")
	flags.Func("source", "look for the game's source in this `folder` (default: the working one)", func(s string) error {
		folder, err := source.FolderAt(s)
		c.SourceDir = string(folder)
		return err
	})
	cli.MaxMemory(flags, &c.MaxMemory)
	flags.StringVar(&c.Screenshot, "screenshot", "", "save the window as a PNG `file`, and exit")
	flags.BoolVar(version, "version", false, "print the version, and exit")
	return flags
}

func parse(args []string) (testbed.Config, error) {
	var c testbed.Config
	var version bool
	var err error
	c.Files, err = cli.Parse(newFlags(&c, &version), args)
	switch {
	case err != nil:
		return c, err
	case version:
		return c, errVersion
	case len(c.Files) > 2:
		return c, fmt.Errorf("got %d files: give one to open it, or two to compare them", len(c.Files))
	case len(c.Files) > 0 && c.Scene != nil:
		return c, errors.New("give a scene or files, not both")
	case c.Follow && len(c.Files) == 0:
		return c, errors.New("-follow needs the file that a game records to, or two to compare")
	case c.Follow && (c.Step != nil || c.Screenshot != ""):
		return c, errors.New("-follow shows the newest step for as long as the window is open, so it takes no -step or -screenshot")
	}
	return c, nil
}

func parseSize(text string) (image.Point, error) {
	w, h, _ := strings.Cut(text, "x")
	x, errX := strconv.Atoi(w)
	y, errY := strconv.Atoi(h)
	if errX != nil || errY != nil || !app.Fits(image.Pt(x, y)) {
		return image.Point{}, fmt.Errorf("a size goes from %dx%d to %[3]dx%[3]d", app.MinSize.X, app.MinSize.Y, app.MaxSide)
	}
	return image.Pt(x, y), nil
}

func usage() string {
	var text strings.Builder
	text.WriteString(`Usage: testbed [flags] [FILE [FILE2]]

Opens a scene, a recording, tape or snapshot, or two files to compare. F1 lists the keys.

Examples:
  testbed -scene platformer -rate 30-blend
  testbed host.rtr guest.rtr
  testbed -follow match.rtr -source ~/game
  testbed -scene pyramid -step 130 -screenshot pyramid.png

Flags:
`)
	flags := newFlags(new(testbed.Config), new(bool))
	flags.SetOutput(&text)
	flags.PrintDefaults()
	return text.String()
}
