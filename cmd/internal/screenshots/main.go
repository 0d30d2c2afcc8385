// Command screenshots retakes the pictures in screenshots/ from the testbed's window.
// Run it from the top of the repository. With names, it retakes only those. The film
// of a desync needs Xvfb and xdotool, and the rest Xvfb or a display.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit2d"
)

const budget = 10_000_000 // bytes, for the folder

var (
	usualSize = image.Pt(1280, 800)
	// tallSize leaves the world room beside a comparison's banner, source and lanes.
	tallSize = image.Pt(1280, 960)
)

// shot is a file, and how to make its bytes.
type shot struct {
	file string
	take func(*sandbox) ([]byte, error)
}

func (s shot) name() string { return strings.TrimSuffix(s.file, filepath.Ext(s.file)) }

func (s shot) save(in *sandbox, out string) error {
	data, err := s.take(in)
	if err != nil {
		return fmt.Errorf("%s: %w", s.file, err)
	}
	fmt.Printf("%-20s %4d kB\n", s.file, len(data)/1000)
	return os.WriteFile(filepath.Join(out, s.file), data, 0o666)
}

// shots lists the pictures, given the top of the repository.
func shots(top string) (all []shot) {
	for _, scene := range scenes.All() {
		if !scenes.IsBenchmark(scene) {
			all = append(all, still(scene.Name, usualSize, colorsFor(scene), atItsBest(scene)...))
		}
	}
	return append(all,
		still("rate-60", usualSize, encodePNG, strings.Fields("-scene platformer -rate 60 -step 90")...),
		still("rate-30", usualSize, encodePNG, strings.Fields("-scene platformer -rate 30 -step 45")...),
		still("rate-30-blend", usualSize, encodePNG, strings.Fields("-scene platformer -rate 30-blend -step 45")...),
		still("testbed", usualSize, encodeIn256Colors, strings.Fields("-scene water -step 400")...),
		still("compare", tallSize, encodeIn256Colors, "-step", "200", "-source", top, "a.rtr", "b.rtr"),
		still("compare3d", usualSize, encodePNG, strings.Fields("-step 135 a3d.rtr b3d.rtr")...),
		shot{"engines.png", takeEngines},
		shot{"desync.gif", func(s *sandbox) ([]byte, error) { return filmDesync(s, top) }},
	)
}

// still returns the shot of a window that the testbed opens with some arguments.
func still(name string, size image.Point, encode encoder, args ...string) shot {
	return shot{name + ".png", func(s *sandbox) ([]byte, error) {
		img, err := s.screenshot(size, args...)
		if err != nil {
			return nil, err
		}
		return encode(img)
	}}
}

// atItsBest returns the testbed's arguments for the step at which a scene is shown.
func atItsBest(scene *kit.Scene) []string {
	const defaultStep = 120
	return []string{"-scene", scene.Name, "-step", strconv.Itoa(cmp.Or(scene.ScreenshotStep, defaultStep))}
}

// colorsFor keeps all the colors of a scene that is 3D or paints its own background, which would show bands in 256.
func colorsFor(scene *kit.Scene) encoder {
	form := kit2d.FormOf(scene)
	if form == nil || form.Tint != nil && form.Background != nil {
		return encodePNG
	}
	return encodeIn256Colors
}

// recordings are the arguments to retrace record for the files that shots open.
var recordings = []string{
	"-scene pyramid -steps 400 -o a.rtr",
	fmt.Sprintf("-scene pyramid -steps 400 -fault bodies@%d -o b.rtr", faultStep),
	"-scene pyramid3d -steps 300 -o a3d.rtr",
	fmt.Sprintf("-scene pyramid3d -steps 300 -fault bodies@%d -o b3d.rtr", faultStep),
}

func main() {
	out := flag.String("o", "screenshots", "the `folder` to write to")
	flag.Parse()
	if err := retake(*out, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "screenshots:", err)
		os.Exit(1)
	}
}

func retake(out string, names []string) error {
	top, err := os.Getwd()
	if err != nil {
		return err
	}
	all := shots(top)
	for _, name := range names {
		if !slices.ContainsFunc(all, func(s shot) bool { return s.name() == name }) {
			return fmt.Errorf("there is no picture called %q", name)
		}
	}
	dir, err := os.MkdirTemp("", "screenshots")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // only a temporary folder
	// Without the tag debugui, no floating panel covers the play view.
	text, err := exec.Command("go", "build", "-o", dir, "./cmd/testbed", "./cmd/retrace").CombinedOutput()
	if err != nil {
		return fmt.Errorf("go build: %w\n%s", err, text)
	}
	// The user's own settings must neither show nor change.
	s := sandbox{dir: dir, env: append(os.Environ(), "XDG_CONFIG_HOME="+dir, "AppData="+dir)}
	if runtime.GOOS == "darwin" {
		s.env = append(s.env, "HOME="+dir)
	}
	stop, err := s.startDisplay()
	if err != nil {
		return err
	}
	defer stop()
	for _, args := range recordings {
		if err := s.run("retrace", strings.Fields("record "+args)...); err != nil {
			return err
		}
	}
	for _, shot := range all {
		if len(names) == 0 || slices.Contains(names, shot.name()) {
			if err := shot.save(&s, out); err != nil {
				return err
			}
		}
	}
	return checkBudget(out)
}

func checkBudget(dir string) error {
	files, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	var total int64
	for _, file := range files {
		info, err := file.Info()
		if err != nil {
			return err
		}
		total += info.Size()
	}
	fmt.Printf("%d files, %d kB\n", len(files), total/1000)
	if total > budget {
		return fmt.Errorf("%s is over its budget of %d kB", dir, budget/1000)
	}
	return nil
}
