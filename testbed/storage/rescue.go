package storage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/disk"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/settings"
)

// mostUnsavedFiles is how many runs stay in [Rescuer.UnsavedDir].
const mostUnsavedFiles = 20

// Rescuer writes out the runs that the user has not saved, under names of its own, and
// lists them among the recent files.
type Rescuer struct {
	Store    Store
	Settings *settings.Settings
}

// UnsavedDir returns the folder, beside the settings, for runs that would otherwise be lost.
// It is "" if the settings are not kept.
func (r Rescuer) UnsavedDir() string {
	if r.Settings.Dir() == "" {
		return ""
	}
	return filepath.Join(r.Settings.Dir(), "unsaved")
}

// AfterCrash saves some runs and the settings, and adds where the runs are to the cause.
func (r Rescuer) AfterCrash(cause error, runs []session.NamedRun) error {
	dir := os.TempDir()
	if r.Settings.Dir() != "" {
		dir = filepath.Join(r.Settings.Dir(), "crashes")
	}
	for _, named := range runs {
		path, err := r.Keep(named, dir)
		if err == nil {
			err = fmt.Errorf("the history of %s is saved in %s", named.Name, path)
		}
		cause = errors.Join(cause, err)
	}
	return errors.Join(cause, r.Settings.Save())
}

// AtExit saves the settings, and beside them some runs. It says on log where those are.
func (r Rescuer) AtExit(runs []session.NamedRun, log io.Writer) error {
	dir := r.UnsavedDir()
	if dir == "" {
		return nil
	}
	// The report comes last, because a write to a pipe that has closed ends the program.
	var report strings.Builder
	defer func() { fmt.Fprint(log, report.String()) }()
	var problems error
	for _, named := range runs {
		path, err := r.Keep(named, dir)
		problems = errors.Join(problems, err)
		if err == nil {
			fmt.Fprintf(&report, "testbed: %s was not saved, so it is kept in %s\n", named.Name, path)
		}
	}
	// Glob sorts the names, and so the dates that they begin with.
	kept, _ := filepath.Glob(filepath.Join(dir, "????-??-??-??????-*.rtr"))
	for _, old := range kept[:max(len(kept)-mostUnsavedFiles, 0)] {
		problems = errors.Join(problems, os.Remove(old))
		r.Settings.Forget(old)
	}
	return errors.Join(problems, r.Settings.Save())
}

// Keep writes a run under a new name in a folder, or failing that in the system's
// temporary one, and returns where it is.
func (r Rescuer) Keep(named session.NamedRun, dir string) (path string, err error) {
	path, err = r.keepIn(named, dir)
	if err == nil {
		return path, nil
	}
	path, secondErr := r.keepIn(named, os.TempDir())
	if secondErr != nil {
		return "", err
	}
	return path, nil
}

func (r Rescuer) keepIn(named session.NamedRun, dir string) (path string, err error) {
	defer func() {
		problem := recover()
		if problem != nil { // Whatever crashed may have harmed the run.
			err = fmt.Errorf("%s could not be saved: %v", named.Name, problem)
		}
	}()
	path = disk.Unused(dir, time.Now().Format("2006-01-02-150405-")+Stem(named.Name), ".rtr")
	write := func(w io.Writer) error { return named.Run.Write(context.Background(), w, recording.Recording) }
	if r.Store.Downloads() {
		return "the download " + filepath.Base(path), r.Store.Write(path, write)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	if err := r.Store.Write(path, write); err != nil {
		return "", err
	}
	r.Settings.Remember(path)
	return path, nil
}
