package bench

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

// findBox2D returns the absolute path of a program, as it is run in another folder.
func findBox2D(program string) (string, error) {
	if program == "" {
		return "", nil
	}
	path, err := exec.LookPath(program)
	if err != nil {
		return "", fmt.Errorf("the Box2D program cannot be run: %w", err)
	}
	return filepath.Abs(path)
}

var box2DTime = regexp.MustCompile(`run 0 : ([0-9.e+]+) \(ms\)`)

// runBox2D returns the milliseconds of one run of Box2D's scene of a name.
func runBox2D(o Options, scene string) (took float64, err error) {
	dir, err := os.MkdirTemp("", "retrace-bench-") // it leaves a file where it runs
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	workers := strconv.Itoa(o.Workers)
	command := exec.Command(o.Box2D, "-t="+workers, "-w="+workers, "-r=1", "--benchmark="+scene)
	command.Dir = dir
	output, err := command.Output()
	if err != nil {
		return 0, fmt.Errorf("running %s: %w", o.Box2D, err)
	}
	if match := box2DTime.FindSubmatch(output); match != nil {
		took, err = strconv.ParseFloat(string(match[1]), 64)
		if err == nil && took > 0 {
			return took, nil
		}
	}
	return 0, fmt.Errorf("%s printed no time like \"run 0 : 1489.23 (ms)\": is it Box2D's benchmark program?", o.Box2D)
}
