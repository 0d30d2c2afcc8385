package recording_test

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
)

func TestARunHasEachStepAsItWasLastPlayed(t *testing.T) {
	for name, start := range recorders {
		t.Run(name, func(t *testing.T) {
			g := start(newGame(t).play(5, 0), recording.Options{}).play(465, 0.01)
			atStep := g.snapshot()
			g.Body(g.ball).SetSpin(3)
			betweenCalls := g.snapshot()
			for i, saved := range [][]byte{betweenCalls, atStep, betweenCalls} {
				g.play(70, 0.02)
				check(t, g.Restore(saved))
				g.play(45, float32(i)/10)
			}
			run := g.run()
			g.checkSeeks(run)
			if run.First() != 5 || run.Last() != 515 || run.Dt(21) != dt || run.Seconds(60) != 60*float64(float32(dt)) {
				t.Errorf("the run has steps %d to %d, and step 60 at %v s", run.First(), run.Last(), run.Seconds(60))
			}
			// The restores are references, so the call before the snapshot is still a call.
			if got, want := callTexts(run, 471), "SetSpin(body 1, 3)\nApplyImpulse(body 1, {0.2, 0})\nStep(0.016666668, 4)"; got != want {
				t.Errorf("step 471 has the calls\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestARollbackTakesBackWhatTheGameAdded(t *testing.T) {
	for name, start := range recorders {
		t.Run(name, func(t *testing.T) {
			g := start(newGame(t), recording.Options{Facts: map[string]string{"map": "docks"}})
			g.rec.Label(g.ball, "player 2")
			g.rec.Fact("build", "7")
			check(t, g.rec.NameInputs(reflect.TypeFor[struct{ Left, Jump bool }]()))
			saved := g.play(10, 0).snapshot()
			figure := recording.Figure{Shape: recording.Arrow, A: geom.Pos{X: 1}, B: geom.Pos{Y: 2}, Radius: 3, Color: color.NRGBA{R: 1, G: 2, B: 3, A: 4}}
			var crate physics.BodyID
			for i, word := range []string{"guess", "truth"} {
				check(t, g.Restore(saved))
				g.rec.Input(1, []byte{0, byte(i)})
				crate = g.addBall(9)
				g.rec.Label(crate, word)
				g.Body(physics.BodyID{}).Wake()
				g.step()
				figure.Text = word
				g.rec.Note(word)
				g.rec.Draw(figure)
				g.rec.Value(word, 2.5)
				g.play(3, 0)
			}
			run := g.run()
			g.checkSeeks(run)
			got := fmt.Sprint(run.Info().Facts, maps.Collect(run.Notes()), must(run.Inputs(11)), must(run.Values(11)), must(run.Values(12)))
			if want := "map[build:7 map:docks] map[11:truth] [player 1 {Jump: true}] [{truth 2.5}] []"; got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
			if drawn := must(run.Figures(11)); !slices.Equal(drawn, []recording.Figure{figure}) || run.Label(g.World, recording.ObjectOf(crate)) != "truth" {
				t.Errorf("the drawing is %v", drawn)
			}
			wantText(t, callTexts(run, 11), `CreateShape(shape 3, body 3 "truth", Circle{center: {0, 0}, radius: 0.5}`, "Wake refused: the body id is not set")
			wantText(t, callTexts(run, 12), `body 1 "player 2"`)
			if got := run.Marks(11); got != recording.MarkCalls|recording.MarkRefusal|recording.MarkNote || run.Marks(10)&recording.MarkRollback == 0 {
				t.Errorf("step 11 has the marks %b, and step 10 %b", got, run.Marks(10))
			}

			rollbacks := slices.Collect(run.Rollbacks())
			if len(rollbacks) != 1 || rollbacks[0].From != 14 || rollbacks[0].To != 10 {
				t.Fatalf("the rollbacks are %v", rollbacks)
			}
			guess := must(run.Guess(rollbacks[0]))
			if notes := maps.Collect(guess.Notes()); guess.First() != 10 || guess.Last() != 14 || notes[11] != "guess" || !compare(guess, run).Same {
				t.Errorf("the guess has steps %d to %d, and the notes %v", guess.First(), guess.Last(), notes)
			}
			g.checkSeeks(guess)
		})
	}
}

func TestACallCarriesTheLinesOfTheGame(t *testing.T) {
	g := newGame(t).streamed(recording.Options{CallSites: true})
	_, _, line, _ := runtime.Caller(0)
	g.Body(g.ball).SetLocks(true, false)
	g.step()
	calls := must(g.run().Calls(1))
	site := func(offset int) string { return fmt.Sprintf("physics/recording/recorder_test.go:%d", line+offset) }
	if len(calls) != 2 || !slices.Equal(calls[0].Sites, []string{site(1)}) || len(calls[1].Sites) != 2 || calls[1].Sites[1] != site(2) {
		t.Errorf("the sites are %v and %v", calls[0].Sites, calls[1].Sites)
	}
}

func TestRecordingLeavesTheRunAndItsJournalAsTheyWere(t *testing.T) {
	tapeOf := func(g *game) []byte {
		buf := make([]byte, 1<<20)
		check(t, g.StartJournal(buf))
		saved := g.play(20, 0.1).snapshot()
		g.rec.Frame(1)
		g.rec.Note("a nil recorder takes this too")
		check(t, g.play(5, 1).Restore(saved))
		g.play(20, 0.2)
		return buf[:must(g.StopJournal())]
	}
	g := newGame(t).streamed(recording.Options{CallSites: true})
	tape := tapeOf(g)
	if !bytes.Equal(tape, tapeOf(newGame(t))) {
		t.Error("a recorder changes the tape")
	}
	g.checkSeeks(g.run())

	replayed := newGame(t).streamed(recording.Options{})
	check(t, replayed.ReplayJournal(tape))
	g.checkSeeks(replayed.run())
}

func TestARestoreToAStateFromElsewhereIsStoredWhole(t *testing.T) {
	for name, start := range recorders {
		t.Run(name, func(t *testing.T) {
			g := start(newGame(t), recording.Options{}).play(30, 0.1)
			check(t, g.Restore(newGame(t).play(20, -0.1).snapshot()))
			run := g.play(20, 0).run()
			g.checkSeeks(run)
			wantText(t, callTexts(run, 21), "Restore(")
			if run.First() != 0 || run.Last() != 40 {
				t.Errorf("the run has steps %d to %d", run.First(), run.Last())
			}
			g.checkSeeks(must(open(written(run, recording.Recording))))
			g.checkSeeks(must(open(written(run, recording.Tape))))

			late := newGame(t).play(100, 0.1)
			early := start(newGame(t), recording.Options{}).play(30, 0.1)
			check(t, early.Restore(late.snapshot()))
			early.play(10, 0)
			run = early.run()
			late.play(10, 0).checkSeeks(run)
			before := must(run.Guess(slices.Collect(run.Rollbacks())[0]))
			if run.First() != 100 || run.Info().Restarts != 1 || before.First() != 0 || before.Last() != 30 {
				t.Errorf("the run starts at %d, after steps %d to %d", run.First(), before.First(), before.Last())
			}
		})
	}
}

func TestAGameMayLookIntoThePastAndComeBack(t *testing.T) {
	g := newGame(t).streamed(recording.Options{})
	past := g.play(10, 0.1).snapshot()
	present := g.play(15, 0.1).snapshot()
	hashes := slices.Clone(g.hashes)
	check(t, g.Restore(past))
	check(t, g.play(100, -1).Restore(present))
	g.hashes = hashes
	run := g.play(10, 0.1).run()
	g.checkSeeks(run)
	if run.First() != 0 || run.Last() != 35 {
		t.Errorf("the run has steps %d to %d", run.First(), run.Last())
	}
}

// frames plays as a rollback game does: every third frame, it goes back four and repeats them.
func (g *game) frames() (next func()) {
	var ring [8][]byte
	input := make([]byte, 1)
	frame := func(n uint64) {
		g.rec.Input(0, input)
		g.Body(g.ball).ApplyImpulse(geom.Vec{X: float32(n%2) - 0.5})
		check(g.t, g.Step(dt, 4))
		g.Body(g.other).SetSpin(float32(n % 5))
		g.rec.Value("n", float64(n))
		buf := slices.Grow(ring[n%8][:0], 4096)[:4096]
		ring[n%8] = buf[:must(g.Snapshot(buf))]
		g.rec.Frame(n)
	}
	return func() {
		n := g.StepCount()
		if n > 4 && n%3 == 0 {
			check(g.t, g.Restore(ring[(n-4)%8]))
			for m := n - 3; m <= n; m++ {
				frame(m)
			}
			g.rec.Confirm(n - 4)
		}
		frame(n + 1)
	}
}

func TestRecordingFramesAndRollbacksDoesNotAllocate(t *testing.T) {
	flight := newGame(t).inMemory(recording.Options{Keep: time.Second, CallSites: true})
	file := newGame(t)
	file.rec = must(recording.Stream(io.Discard, file.World, recording.Options{CallSites: true}))
	for name, g := range map[string]*game{"flight": flight, "file": file} {
		next := g.frames()
		thousand := func() {
			for range 1000 {
				next()
			}
			check(t, g.rec.Flush())
		}
		var allocs float64
		for range 2 { // the first round meets each call site
			allocs = testing.AllocsPerRun(3, thousand)
		}
		// A file's recorder takes a page for its index every few hundred steps, up to its bound.
		if allocs > map[string]float64{"flight": 1, "file": 100}[name] {
			t.Errorf("%s: %v allocations in a thousand frames", name, allocs)
		}
		check(t, g.rec.Close())
	}
}
