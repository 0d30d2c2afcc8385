// Command screenshots retakes the pictures in screenshots/ from the testbed's window.
// Run it from the top of the repository. With names, it retakes only those.
package main

import (
	"bufio"
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit2d"
)

const (
	size   = "1280x800"
	budget = 10_000_000 // bytes, for the folder
)

// defaultStep is the step at which a scene is shown, unless it names another.
const defaultStep = 120

// hasGradients reports whether a name is that of a scene that is 3D or paints its own background,
// which would show bands in 256 colors. Those do no harm to a benchmark, whose picture is large.
func hasGradients(name string) bool {
	scene, err := scenes.Find(name)
	if err != nil || scenes.IsBenchmark(scene) {
		return false
	}
	form := kit2d.FormOf(scene)
	return form == nil || form.Tint != nil && form.Background != nil
}

// shot is a picture, and the testbed's arguments for it.
type shot struct {
	name string
	args []string
}

// shots lists the pictures, given the top of the repository.
func shots(top string) (all []shot) {
	for _, scene := range scenes.All() {
		step := cmp.Or(scene.ScreenshotStep, defaultStep)
		all = append(all, shot{scene.Name, []string{"-scene", scene.Name, "-step", strconv.Itoa(step)}})
	}
	return append(all,
		shot{"rate-60", strings.Fields("-scene platformer -rate 60 -step 90")},
		shot{"rate-30", strings.Fields("-scene platformer -rate 30 -step 45")},
		shot{"rate-30-blend", strings.Fields("-scene platformer -rate 30-blend -step 45")},
		shot{"testbed", strings.Fields("-scene water -step 400")},
		shot{"timeline", strings.Fields("-step 330 demolition.rtr")},
		shot{"compare", append(strings.Fields("-step 200 a.rtr b.rtr -source"), top)},
		shot{"compare3d", strings.Fields("-step 135 a3d.rtr b3d.rtr")},
	)
}

// recordings are the arguments to retrace record for the files that shots open.
var recordings = []string{
	"-scene demolition -steps 900 -o demolition.rtr",
	"-scene pyramid -steps 400 -o a.rtr",
	"-scene pyramid -steps 400 -fault bodies@100 -o b.rtr",
	"-scene pyramid3d -steps 300 -o a3d.rtr",
	"-scene pyramid3d -steps 300 -fault bodies@100 -o b3d.rtr",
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
		if !slices.ContainsFunc(all, func(s shot) bool { return s.name == name }) {
			return fmt.Errorf("there is no picture called %q", name)
		}
	}
	dir, err := os.MkdirTemp("", "screenshots")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // only a temporary folder
	text, err := exec.Command("go", "build", "-tags=debugui", "-o", dir, "./cmd/testbed", "./cmd/retrace").CombinedOutput()
	if err != nil {
		return fmt.Errorf("go build: %w\n%s", err, text)
	}
	// The user's own settings must neither show nor change.
	s := sandbox{dir, append(os.Environ(), "XDG_CONFIG_HOME="+dir, "AppData="+dir)}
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
		if len(names) == 0 || slices.Contains(names, shot.name) {
			if err := s.take(shot, out); err != nil {
				return err
			}
		}
	}
	return checkBudget(out)
}

// sandbox is a folder with the two programs in it, and their environment.
type sandbox struct {
	dir string
	env []string
}

// startDisplay starts an X server on a free display, if there is one to start.
func (s *sandbox) startDisplay() (stop func(), err error) {
	if _, err := exec.LookPath("Xvfb"); err != nil {
		return func() {}, nil
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1920x1200x24")
	ready, err := server.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := server.Start(); err != nil {
		return nil, err
	}
	stop = func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	}
	number, err := bufio.NewReader(ready).ReadString('\n')
	if err != nil {
		stop()
		return nil, fmt.Errorf("the X server did not start: %w", err)
	}
	s.env = append(s.env, "DISPLAY=:"+strings.TrimSpace(number))
	return stop, nil
}

func (s *sandbox) run(program string, args ...string) error {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, filepath.Join(s.dir, program), args...)
	cmd.Dir = s.dir
	cmd.Env = s.env
	if text, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, text)
	}
	return nil
}

func (s *sandbox) take(shot shot, out string) error {
	file := shot.name + ".png"
	if err := s.run("testbed", append([]string{"-size", size, "-screenshot", file}, shot.args...)...); err != nil {
		return err
	}
	data, err := os.ReadFile(filepath.Join(s.dir, file))
	if err != nil {
		return err
	}
	if shot.name != "compare3d" && !slices.ContainsFunc(shot.args, hasGradients) {
		data, err = shrink(data)
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	fmt.Printf("%-20s %4d kB\n", file, len(data)/1000)
	return os.WriteFile(filepath.Join(out, file), data, 0o666)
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
