package recording_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

func TestARangeThatWasForgottenIsAnErrorAndNotAnEmptyRun(t *testing.T) {
	g := newGame(t).inMemory(recording.Options{Keep: time.Second}).play(50, 0.1)
	clip := must(g.rec.Run().Range(10, 50))
	g.play(600, 0)
	_, calls := clip.Calls(20)
	_, inputs := clip.Inputs(20)
	_, values := clip.Values(20)
	_, compared := recording.Compare(t.Context(), clip, newGame(t).inMemory(recording.Options{}).play(50, 0.2).run())
	for i, err := range []error{calls, inputs, values, compared} {
		if !errors.Is(err, physics.ErrInvalid) {
			t.Errorf("%d: got %v", i, err)
		} else {
			wantText(t, err.Error(), "no longer keeps")
		}
	}
}

// writeQueue is a writer that hands over each write.
type writeQueue chan []byte

func (c writeQueue) Write(data []byte) (int, error) {
	c <- append([]byte(nil), data...)
	return len(data), nil
}

func TestFramesThatTakeNoStepAreWrittenToo(t *testing.T) {
	g, out := newGame(t), make(writeQueue, 100)
	g.rec = must(recording.Stream(out, g.World, recording.Options{}))
	for n := range uint64(60) {
		spin(float32(n))(g)
		g.rec.Frame(n)
	}
	check(t, g.rec.Close())
	// The last write is that of Close, which a game that is killed does not make.
	var file []byte
	for len(out) > 1 {
		file = append(file, <-out...)
	}
	if calls := must(must(open(file)).Calls(1)); len(calls) < 30 {
		t.Errorf("after a second of frames, the file has the calls of %d", len(calls))
	}
}

// The recorder of a file forgets half an hour of points at once, within one Step.
func BenchmarkLongestStepWithALabelEveryFrame(b *testing.B) {
	var longest time.Duration
	for b.Loop() {
		g := newGame(b).streamed(recording.Options{})
		for n := range 280_000 {
			g.rec.Label(g.ball, fmt.Sprint("shot ", n))
			start := time.Now()
			check(b, g.Step(dt, 1))
			longest = max(longest, time.Since(start))
		}
		check(b, g.rec.Close())
	}
	b.ReportMetric(longest.Seconds()*1000, "ms/step")
}
