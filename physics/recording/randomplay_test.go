package recording_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/retrace/retrace/physics/random"
	"github.com/retrace/retrace/physics/recording"
)

// playAtRandom does all that a game may, in any order: it steps by any dt, or not at all, and
// restores any state that it has had, from before the recorder started too.
func playAtRandom(g *game, r *random.Source, saved [][]byte, moves int) {
	var frame uint64
	for n := range moves {
		switch r.IntN(16) {
		case 0:
			saved = append(saved, g.snapshot())
		case 1:
			check(g.t, g.Restore(saved[max(len(saved)-1-r.IntN(2), 0)]))
		case 2:
			if r.IntN(6) == 0 {
				check(g.t, g.Restore(saved[r.IntN(len(saved))]))
			}
		case 3, 4:
			frame++
			g.rec.Frame(frame)
		case 5:
			g.rec.Confirm(frame - min(frame, uint64(r.IntN(4))))
		case 6:
			g.rec.Label(g.ball, fmt.Sprint("ball ", n))
		case 7:
			g.rec.Value("move", float64(n))
		case 8:
			g.rec.Input(0, []byte{byte(n)})
		case 9:
			spin(r.Range(-1, 1))(g)
		case 10:
			g.block.Set(score{Points: int32(r.IntN(3))})
		case 11:
			check(g.t, g.rec.Flush())
		default:
			for range 1 + r.IntN(3)*r.IntN(30) {
				check(g.t, g.Step(r.Range(0.005, 0.05), 1))
			}
		}
	}
}

func TestAFileAFlightRecorderAndItsSaveAgreeWhateverTheGameDoes(t *testing.T) {
	for seed := range uint64(40) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := random.New(seed)
			g := newGame(t)
			saved := [][]byte{g.snapshot(), g.play(r.IntN(50), 0.1).snapshot()}
			g.streamed(recording.Options{Keep: time.Duration(r.IntN(3)) * time.Second})
			playAtRandom(g, &r, saved, r.IntN(300))
			g.rec.Frame(1 << 40)
			g.rec.Confirm(1 << 40)
			runs := []*recording.Run{g.run()}
			if flight := g.rec.Run(); flight != nil {
				runs = append(runs, flight)
			}
			runs = append(runs, must(open(written(runs[len(runs)-1], recording.Recording))))
			ball := recording.ObjectOf(g.ball)
			for i, run := range runs {
				check(t, run.Verify(t.Context()))
				if c := compare(runs[0], run); !c.Same || c.Last != g.StepCount() {
					t.Errorf("run %d:\n%v", i, c)
				}
				// A flight recorder cannot tell which of the labels that it has forgotten a restart takes back.
				if got, want := run.Label(g.World, ball), runs[0].Label(g.World, ball); got != want && runs[1].Info().Restarts == 0 {
					t.Errorf("run %d calls the ball %q, and the file %q", i, got, want)
				}
				if end := must(open(written(run, recording.Tape))); end.Last() != g.StepCount() {
					t.Errorf("the tape of run %d ends at step %d", i, end.Last())
				}
				backs := slices.Collect(run.Rollbacks())
				for _, back := range backs[max(len(backs)-3, 0):] {
					if guess, err := run.Guess(back); err == nil {
						check(t, guess.Verify(t.Context()))
					} else if run != g.rec.Run() {
						t.Errorf("run %d, %+v: %v", i, back, err)
					}
				}
			}
		})
	}
}
