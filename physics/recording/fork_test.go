package recording_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
)

// withLateBall records a game that pushes its ball in each of 60 steps, and makes another in step 31.
func withLateBall(t *testing.T) (*game, *recording.Run) {
	g := newGame(t).streamed(recording.Options{CallSites: true, Facts: map[string]string{"map": "rink"}})
	g.rec.Label(g.ball, "puck")
	g.play(30, 1).rec.Input(1, []byte{7})
	g.rec.Label(g.addBall(9), "late")
	return g, g.play(30, 1).run()
}

func TestAForkThatIsLeftAloneRepeatsItsOriginal(t *testing.T) {
	g, run := withLateBall(t)
	fork := must(run.Fork(10))
	defer fork.Close()
	for fork.CanRepeat() {
		if leftOut := must(fork.Repeat()); leftOut != nil || fork.World.Hash() != g.hashes[fork.World.StepCount()] {
			t.Fatalf("step %d differs, and leaves out %v", fork.World.StepCount(), leftOut)
		}
	}
	forked := fork.Recorder.Run()
	if forked.First() != 10 || forked.Last() != 60 || !compare(forked, run).Same || forked.Info().Facts["map"] != "rink" {
		t.Errorf("it has steps %d to %d: %v", forked.First(), forked.Last(), compare(forked, run))
	}
	ours, theirs := must(forked.Calls(31)), must(run.Calls(31))
	if callTexts(forked, 31) != callTexts(run, 31) || ours[0].Site() != theirs[0].Site() || len(must(forked.Inputs(31))) != 1 {
		t.Errorf("step 31 has lost a label, a line or its input:\n%s\n%v", callTexts(forked, 31), ours[0].Sites)
	}
	wantText(t, callTexts(forked, 31), `"puck"`, `"late"`)
	if _, err := fork.Repeat(); err == nil {
		t.Error("it repeats a step that the original lacks")
	}
}

func TestAChangeToAForkIsWhatAComparisonBlames(t *testing.T) {
	g, run := withLateBall(t)
	fork := must(run.Fork(10))
	defer fork.Close()
	must(fork.Repeat())
	fork.World.(*physics.World).Body(g.ball).Destroy()
	leftOut := must(fork.Repeat())
	if len(leftOut) != 1 || leftOut[0].Name != "ApplyImpulse" || fork.World.StepCount() != 12 {
		t.Fatalf("at step %d it has left out %v", fork.World.StepCount(), leftOut)
	}
	found := compare(fork.Recorder.Run(), run)
	if found.Step != 12 || nameOf(found.CallA) != "DestroyBody" {
		t.Errorf("the comparison is:\n%v", found)
	}
	wantText(t, found.CallA.Site(), "fork_test.go")
}

func TestTheOriginalsCallsReachTheirOwnObjectsWhenAForkHasTakenTheirSlots(t *testing.T) {
	_, run := withLateBall(t)
	// The ground and two balls leave five of the eight slots.
	for extra, wantLeftOut := range map[int]int{1: 0, 5: 2} {
		fork := must(run.Fork(10))
		defer fork.Close()
		w := fork.World.(*physics.World)
		var first physics.BodyID
		for range extra {
			first = cmp.Or(first, must(w.CreateBody(physics.BodyDef{})))
		}
		var leftOut []recording.Call
		for fork.CanRepeat() {
			leftOut = append(leftOut, must(fork.Repeat())...)
		}
		view := recording.Inspect(w)
		for shape := range view.Objects("shape") {
			if slices.Contains(view.Related(shape), recording.ObjectOf(first)) {
				t.Errorf("with %d more bodies, the first of those has got %v", extra, shape)
			}
		}
		late := fork.Recorder.Run().Label(w, recording.Object{Kind: "body", Index: 4})
		if len(leftOut) != wantLeftOut || (late == "late") != (wantLeftOut == 0) || fork.Recorder.Run().Label(w, recording.ObjectOf(first)) != "" {
			t.Errorf("with %d more bodies, it leaves out %v, and body 4 is %q", extra, leftOut, late)
		}
	}
}

func TestAForkStepsOnAsItsOriginalDid(t *testing.T) {
	g := newGame(t).streamed(recording.Options{})
	g.Body(g.ball).SetVelocity(geom.Vec{X: 1})
	check(t, g.Step(0.05, 7))
	run := g.run()
	for original, want := range map[*recording.Run]string{run: "Step(0.05, 7)", must(open(g.snapshot())): "Step(0.016666668, 4)"} {
		fork := must(original.Fork(original.First()))
		defer fork.Close()
		for range 3 {
			check(t, fork.Step())
			if got := callTexts(fork.Recorder.Run(), fork.World.StepCount()); got != want {
				t.Errorf("it takes %s, want %s", got, want)
			}
		}
	}
}
