package session

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/retrace/retrace/physics/recording"
)

// Source is a file to open.
type Source struct {
	Path string
	Data []byte // if not nil, the file's bytes, and Path is only its name
}

// Load opens recordings, tapes or snapshots, all or none.
func Load(ctx context.Context, sources []Source, options recording.ReadOptions) ([]NamedRun, error) {
	if len(sources) < 1 || len(sources) > 2 {
		return nil, fmt.Errorf("got %d files: give one to open it, or two to compare them", len(sources))
	}
	var runs []NamedRun
	for _, source := range sources {
		named, err := source.open(ctx, options)
		if err != nil {
			CloseRuns(runs)
			return nil, err
		}
		runs = append(runs, named)
	}
	if len(runs) == 2 && runs[0].Name == runs[1].Name { // Two players' files often share a name.
		runs[0].Name, runs[1].Name = tellApart(sources[0].Path, sources[1].Path)
	}
	return runs, nil
}

// tellApart names two files of one name by as many of their folders as it takes. If the
// paths are the same, as they are in a browser, it numbers the second.
func tellApart(pathA, pathB string) (nameA, nameB string) {
	partsA := strings.Split(filepath.Clean(pathA), string(filepath.Separator))
	partsB := strings.Split(filepath.Clean(pathB), string(filepath.Separator))
	for n := 1; n <= max(len(partsA), len(partsB)); n++ {
		nameA = filepath.Join(partsA[max(len(partsA)-n, 0):]...)
		nameB = filepath.Join(partsB[max(len(partsB)-n, 0):]...)
		if nameA != nameB {
			return nameA, nameB
		}
	}
	name := filepath.Base(pathA)
	ext := filepath.Ext(pathA)
	return name, strings.TrimSuffix(name, ext) + " (2)" + ext
}

func (s Source) open(ctx context.Context, options recording.ReadOptions) (NamedRun, error) {
	name := filepath.Base(s.Path)
	if s.Data == nil {
		run, err := recording.OpenFile(ctx, s.Path, options)
		return NamedRun{Name: name, Run: run, Path: s.Path, Written: modified(s.Path), ownsFile: true}, err
	}
	run, err := recording.Open(ctx, bytes.NewReader(s.Data), int64(len(s.Data)), options)
	if err != nil {
		return NamedRun{}, fmt.Errorf("%s: %w", name, err)
	}
	return NamedRun{Name: name, Run: run, Unsaved: true}, nil
}

// modified returns when a file last changed, or zero.
func modified(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// built returns when this program, and so its scenes, were built, or zero.
func built() time.Time {
	program, _ := os.Executable() // No file has the empty name.
	return modified(program)
}

// CloseRuns releases runs that no session owns.
func CloseRuns(runs []NamedRun) {
	for _, named := range runs {
		named.Close()
	}
}
