package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// patience is how long anything may take on a slow and loaded machine.
const patience = 3 * time.Minute

// sandbox is a folder with the two programs in it, and their environment.
type sandbox struct {
	dir string
	env []string
	// frameBuffer is the file in which the X server keeps its screen, or "" on the user's own display.
	frameBuffer string
}

// startDisplay starts an X server on a free display, if there is one to start.
func (s *sandbox) startDisplay() (stop func(), err error) {
	if _, err := exec.LookPath("Xvfb"); err != nil {
		return func() {}, nil
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor",
		"-fbdir", s.dir, "-screen", "0", "1920x1200x24")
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
	s.frameBuffer = filepath.Join(s.dir, "Xvfb_screen0")
	return stop, nil
}

// command returns a program, to be run in the sandbox.
func (s *sandbox) command(ctx context.Context, path string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Dir = s.dir
	cmd.Env = s.env
	return cmd
}

// run runs one of the two programs to its end.
func (s *sandbox) run(program string, args ...string) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if text, err := s.command(ctx, filepath.Join(s.dir, program), args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, text)
	}
	return nil
}

// screenshot returns the picture of a window of a size, which the testbed opens with some arguments.
func (s *sandbox) screenshot(size image.Point, args ...string) (image.Image, error) {
	const name = "screenshot.png"
	if err := s.run("testbed", append([]string{"-size", sizeFlag(size), "-screenshot", name}, args...)...); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(filepath.Join(s.dir, name))
	if err != nil {
		return nil, err
	}
	return png.Decode(bytes.NewReader(data))
}

func sizeFlag(size image.Point) string { return fmt.Sprintf("%dx%d", size.X, size.Y) }
