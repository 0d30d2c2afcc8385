package recording_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/record/catalog"
	"github.com/retrace/retrace/physics/recording"
)

func TestANilWorldIsRefusedWhateverItsType(t *testing.T) {
	for name, w := range map[string]physics.AnyWorld{"nil": nil, "a nil pointer": (*physics.World)(nil)} {
		path := filepath.Join(t.TempDir(), "match.rtr")
		var out bytes.Buffer
		_, createErr := recording.CreateAny(path, w, recording.Options{})
		_, streamErr := recording.StreamAny(&out, w, recording.Options{})
		if !errors.Is(createErr, physics.ErrInvalid) || !errors.Is(streamErr, physics.ErrInvalid) {
			t.Errorf("%s: the errors are %v and %v", name, createErr, streamErr)
		}
		if _, err := os.Stat(path); err == nil || out.Len() > 0 {
			t.Errorf("%s: something was written", name)
		}
		if rec := recording.RecordAny(w, recording.Options{}); rec != nil {
			t.Errorf("%s: RecordAny gives a recorder", name)
		}
	}
}

func TestACursorGivesOneWorldInThreeForms(t *testing.T) {
	g := newGame(t)
	g.rec = recording.RecordAny(g.World, recording.Options{})
	cursor := must(g.play(3, 1).run().Cursor())
	defer cursor.Close()
	check(t, cursor.Seek(3))
	if cursor.AnyWorld() != physics.AnyWorld(cursor.World()) {
		t.Error("they are of different worlds")
	}
	view := cursor.View()
	if diffs := view.Diff(recording.InspectAny(g.World)); len(diffs) != 0 {
		t.Errorf("it differs from the game's in %v", diffs)
	}
	check(t, cursor.Seek(1))
	if view.StepCount() != 1 {
		t.Errorf("the cursor is at step 1, and its view at step %d", view.StepCount())
	}
}

func TestAFileOfAnEngineThatIsNotListedIsRefusedByName(t *testing.T) {
	g := newGame(t).streamed(recording.Options{})
	g.run()
	_, err := open(rewritten(g.file.Bytes(), func(c *catalog.Catalog) {
		c.Container = 2
		c.World = "4D"
	}, nil))
	if !errors.Is(err, physics.ErrVersion) {
		t.Fatalf("got %v", err)
	}
	wantText(t, err.Error(), `"4D"`, "ReadOptions.Engines")
}
