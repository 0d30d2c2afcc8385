package recording_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/recording"
)

func TestABranchKeepsTheOldFuture(t *testing.T) {
	g := newGame(t).inMemory(recording.Options{})
	run := g.rec.Run()
	c := must(run.Cursor())
	g.play(20, 0.1).rec.Value("kept", 1)
	old := &game{t: t, hashes: slices.Clone(g.play(80, 0.1).hashes)}
	check(t, c.Seek(20))
	future := must(g.rec.Branch(c))
	if g.Hash() != g.hashes[20] || run.Last() != 20 || c.Next() || len(must(run.Values(20))) != 1 || len(must(run.Calls(21))) != 0 {
		t.Fatalf("after a branch at step 20, the run ends at %d", run.Last())
	}
	g.play(50, 0.2).checkSeeks(run)
	old.checkSeeks(future)
	if found := compare(run, future); found.Step != 21 || future.Last() != 100 {
		t.Error(found)
	}
	if _, err := g.rec.Branch(must(future.Cursor())); err == nil {
		t.Error("a cursor on another run is branched from")
	}
}

// branchedAt20 plays 40 steps, goes back to step 20, does something there, and plays on
// with another input. It returns the run before the branch, and the branched one as a file.
func branchedAt20(t *testing.T, edit func(*game), push float32) (before, after *recording.Run) {
	g := newGame(t).inMemory(recording.Options{})
	play := func(steps int, input byte, push float32) {
		for range steps {
			g.rec.Input(0, []byte{input})
			g.play(1, push)
		}
	}
	play(40, 1, 0)
	cursor := must(g.rec.Run().Cursor())
	defer cursor.Close()
	check(t, cursor.Seek(20))
	before = must(g.rec.Branch(cursor))
	edit(g)
	play(10, 2, push)
	saved := g.snapshot()
	play(3, 2, push)
	check(t, g.Restore(saved))
	return before, must(open(written(g.run(), recording.Recording)))
}

func TestASavedBranchReopensAsABranch(t *testing.T) {
	_, run := branchedAt20(t, nothing, 0)
	backs := slices.Collect(run.Rollbacks())
	if len(backs) != 2 || !backs[0].Branch || backs[1].Branch || run.Marks(20)&recording.MarkBranch == 0 || run.Marks(30)&recording.MarkBranch != 0 {
		t.Errorf("the rollbacks are %+v", backs)
	}
}

func TestABranchIsNotBlamedOnNetcode(t *testing.T) {
	edited := compare(branchedAt20(t, launch(7), 0))
	if edited.Cause != recording.CauseCalls || nameOf(edited.CallB) != "SetVelocity" {
		t.Error(edited)
	}
	steered := compare(branchedAt20(t, nothing, 1))
	if steered.Cause != recording.CauseInputs {
		t.Error(steered)
	}
	for _, c := range []*recording.Comparison{edited, steered} {
		if !strings.HasPrefix(c.Advice, "B was branched at step 20") {
			t.Error(c)
		}
	}
}
