package recording_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics/recording"
)

func TestInputsThatFollowADifferenceAreNotItsCause(t *testing.T) {
	// Frame 7 ends with a call of its own in each run, and the inputs differ from a frame on.
	for from, want := range map[uint64]string{8: "cause: the games made different calls", 7: "A  player 0 {07}\n  B  player 0 {0e}"} {
		var runs []*recording.Run
		for _, x := range []uint64{1, 2} {
			g := newGame(t).streamed(recording.Options{})
			for n := uint64(1); n <= 10; n++ {
				input := n
				if n >= from {
					input *= x
				}
				g.rec.Input(0, []byte{byte(input)})
				g.step()
				if n == 7 {
					g.Body(g.other).SetSpin(float32(x))
				}
				g.rec.Frame(n)
			}
			runs = append(runs, g.run())
		}
		wantText(t, compare(runs[0], runs[1]).String(), "at frame 7,", want)
	}
}

func TestAReportSaysThatTheMissingCallWasRefused(t *testing.T) {
	nan := push(float32(math.NaN()))
	wantText(t, compareAfter(t, push(1), nan).String(), "note: in B, ApplyImpulse was refused at physics/recording/fixtures_test.go:", "NaN")
	if c := compareAfter(t, each(nan, spin(1)), nan); len(c.Notes) != 0 {
		t.Errorf("a call that both had refused is noted:\n%v", c)
	}
}

func TestASnapshotFromBetweenTwoCallsIsTheSameAsItsRun(t *testing.T) {
	g := newGame(t).streamed(recording.Options{}).play(10, 0.1)
	spin(1)(g)
	snapshot := must(open(g.snapshot()))
	spin(2)(g)
	run := g.play(10, 0.1).run()
	for _, c := range []*recording.Comparison{compare(snapshot, run), compare(run, snapshot)} {
		wantText(t, c.String(), "after some calls of step 11", "the runs are the same at step 10")
	}
	other := newGame(t).play(10, 0.1)
	spin(3)(other)
	if c := compare(must(open(other.snapshot())), run); c.Cause != recording.CauseStart || c.Objects[0].Fields[0].B.Float() != 0 {
		t.Error(c)
	}
}

func TestAReportSaysThatARestoreTookBackConfirmedSteps(t *testing.T) {
	round := func(push float32) *recording.Run {
		g := newGame(t).streamed(recording.Options{})
		start := g.snapshot()
		g.play(20, push).rec.Confirm(20)
		check(t, g.Restore(start))
		return g.play(5, 0).run()
	}
	whole := newGame(t).streamed(recording.Options{}).play(20, 0)
	whole.rec.Confirm(20)
	c := compare(round(1), must(whole.run().Range(0, 5)))
	wantText(t, c.String(), "A was restored to step 0 after it had confirmed step 20")
	if len(c.Notes) != 2 {
		t.Error(c)
	}
}
