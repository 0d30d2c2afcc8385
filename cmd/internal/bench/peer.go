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

// peer is the benchmark program of another engine. Box2D's and Box3D's take the same arguments.
type peer struct {
	name    string
	program string // its path, or ""
}

// PeerName returns the engine that the scenes of some dimensions are timed beside.
func PeerName(dimensions int) string { return fmt.Sprintf("Box%dD", dimensions) }

func (o Options) peer(dimensions int) peer {
	if dimensions == 3 {
		return peer{PeerName(dimensions), o.Box3D}
	}
	return peer{PeerName(dimensions), o.Box2D}
}

// find returns the absolute path of the program, as it is run in another folder.
func (p peer) find() (string, error) {
	if p.program == "" {
		return "", nil
	}
	path, err := exec.LookPath(p.program)
	if err != nil {
		return "", fmt.Errorf("the %s program cannot be run: %w", p.name, err)
	}
	return filepath.Abs(path)
}

var peerTime = regexp.MustCompile(`run 0 : ([0-9.e+]+) \(ms\)`)

// time returns the milliseconds of one run of the peer's scene of a name.
func (p peer) time(scene string, workers int) (took float64, err error) {
	dir, err := os.MkdirTemp("", "retrace-bench-") // it leaves a file where it runs
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	count := strconv.Itoa(workers)
	command := exec.Command(p.program, "-t="+count, "-w="+count, "-r=1", "--benchmark="+scene)
	command.Dir = dir
	output, err := command.Output()
	if err != nil {
		return 0, fmt.Errorf("running %s: %w", p.program, err)
	}
	if match := peerTime.FindSubmatch(output); match != nil {
		took, err = strconv.ParseFloat(string(match[1]), 64)
		if err == nil && took > 0 {
			return took, nil
		}
	}
	return 0, fmt.Errorf("%s printed no time like \"run 0 : 1489.23 (ms)\": is it %s's benchmark program?", p.program, p.name)
}
