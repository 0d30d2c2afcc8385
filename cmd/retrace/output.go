package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// content is what a command writes to a path.
type content struct {
	name string // as it reads in an error
	// misleading is the endings of names that promise something else.
	misleading []string
}

var (
	runEndings     = []string{".rtr", ".tape", ".snap"}
	pictureEndings = []string{".png", ".jpg", ".jpeg", ".gif"}

	aRun     = content{"a run, and -png a picture", pictureEndings}
	aPicture = content{"a picture", runEndings}
	aProfile = content{"a profile", slices.Concat(runEndings, pictureEndings)}
	aFolder  = content{name: "a folder"}
)

// output is the value of a flag that says where to write.
type output struct {
	path    string
	content content
}

func declareOutput(flags *flag.FlagSet, name string, content content, usage string) *string {
	o := &output{content: content}
	flags.Var(o, name, usage)
	return &o.path
}

func (o *output) String() string { return o.path }

func (o *output) Set(path string) error {
	ending := strings.ToLower(filepath.Ext(path))
	switch {
	case strings.HasPrefix(path, "-"):
		return fmt.Errorf("it takes a name; for one that starts with a dash, write ./%s", path)
	case slices.Contains(o.content.misleading, ending):
		return fmt.Errorf("the name ends in %s, but this flag writes %s", ending, o.content.name)
	}
	o.path = path
	return nil
}

// checkOutputs refuses, before any work is done, outputs that cannot be written, and those
// that would overwrite an input or each other.
func checkOutputs(flags *flag.FlagSet, inputs []string) error {
	var outputs []*flag.Flag
	flags.Visit(func(f *flag.Flag) {
		if o, ok := f.Value.(*output); ok && o.path != "" {
			outputs = append(outputs, f)
		}
	})
	for i, f := range outputs {
		path := f.Value.String()
		isThisFile := func(other string) bool { return sameFile(path, other) }
		if slices.ContainsFunc(inputs, isThisFile) {
			return fmt.Errorf("%s is being read: write to another file", path)
		}
		for _, earlier := range outputs[:i] {
			if isThisFile(earlier.Value.String()) {
				return fmt.Errorf("-%s and -%s both name %s: give each a file of its own", earlier.Name, f.Name, path)
			}
		}
		if err := f.Value.(*output).checkPlace(); err != nil {
			return fmt.Errorf("saving %s: %w", path, err)
		}
	}
	return nil
}

// checkPlace refuses a path at which nothing could be written.
func (o *output) checkPlace() error {
	if o.content.name == aFolder.name {
		return checkNoFileInTheWay(o.path) // the folder is made when it is needed
	}
	if info, err := os.Stat(o.path); err == nil && info.IsDir() {
		return errors.New("it is a folder")
	}
	folder := filepath.Dir(o.path)
	if err := checkNoFileInTheWay(folder); err != nil {
		return err
	}
	if _, err := os.Stat(folder); errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("there is no folder %s", folder)
	}
	return nil
}

// checkNoFileInTheWay refuses the path of a folder if the last part of it that exists is a file.
func checkNoFileInTheWay(folder string) error {
	info, err := os.Stat(folder)
	switch parent := filepath.Dir(folder); {
	case err == nil && !info.IsDir():
		return fmt.Errorf("%s is not a folder", folder)
	case err != nil && parent != folder:
		return checkNoFileInTheWay(parent)
	}
	return nil
}

// sameFile reports whether two paths lead to one file, which need not exist yet.
func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		// A device such as /dev/null loses nothing by being written twice.
		return errA == nil && errB == nil && os.SameFile(infoA, infoB) && infoA.Mode().IsRegular()
	}
	folderA, errA := os.Stat(filepath.Dir(a))
	folderB, errB := os.Stat(filepath.Dir(b))
	// Windows and macOS ignore the case of a name.
	sameName := strings.EqualFold(filepath.Base(a), filepath.Base(b))
	return sameName && errA == nil && errB == nil && os.SameFile(folderA, folderB)
}
