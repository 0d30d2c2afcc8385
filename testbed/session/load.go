package session

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/retrace/retrace/physics/recording"
)

// Source is a file to open.
type Source struct {
	Path string
	Data []byte // if not nil, the file's bytes, and Path is only its name
}

// Load opens recordings, tapes or snapshots, all or none.
func Load(ctx context.Context, sources []Source, options recording.ReadOptions) ([]Take, error) {
	if len(sources) < 1 || len(sources) > 2 {
		return nil, fmt.Errorf("got %d files: give one to open it, or two to compare them", len(sources))
	}
	var takes []Take
	for _, source := range sources {
		take, err := source.open(ctx, options)
		if err != nil {
			CloseTakes(takes)
			return nil, err
		}
		takes = append(takes, take)
	}
	if len(takes) == 2 && takes[0].Name == takes[1].Name { // as two players' files often are
		takes[0].Name, takes[1].Name = tellApart(sources[0].Path, sources[1].Path)
	}
	return takes, nil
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
	name, ext := filepath.Base(pathA), filepath.Ext(pathA)
	return name, strings.TrimSuffix(name, ext) + " (2)" + ext
}

func (s Source) open(ctx context.Context, options recording.ReadOptions) (take Take, err error) {
	take = Take{Name: filepath.Base(s.Path), file: s.Data == nil, Unsaved: s.Data != nil}
	if take.file {
		take.Run, err = recording.OpenFile(ctx, s.Path, options)
		return take, err
	}
	take.Run, err = recording.Open(ctx, bytes.NewReader(s.Data), int64(len(s.Data)), options)
	if err != nil {
		err = fmt.Errorf("%s: %w", take.Name, err)
	}
	return take, err
}

// CloseTakes releases takes that no session has.
func CloseTakes(takes []Take) {
	for _, t := range takes {
		t.Close()
	}
}
