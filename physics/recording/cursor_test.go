package recording_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/retrace/retrace/physics/recording"
)

func TestACursorStepsCallByCall(t *testing.T) {
	g := newGame(t).streamed(recording.Options{}).play(9, 0)
	g.Body(g.ball).SetSpin(3)
	g.play(1, 0).Body(g.ball).SetSpin(4)
	c := must(g.run().Cursor())
	check(t, c.Seek(9))
	var got []string
	for call, ok := c.NextCall(); ok; call, ok = c.NextCall() {
		got = append(got, fmt.Sprint(call.Name, call.Objects(), c.Step(), c.Applied(), c.World().Body(g.ball).Spin()))
	}
	if want := []string{"SetSpin[body 1] 9 1 3", "ApplyImpulse[body 1] 9 2 3", "Step[] 10 0 3", "SetSpin[body 1] 10 1 4"}; !slices.Equal(got, want) || c.Err() != nil {
		t.Errorf("it makes %q, and ends with %v", got, c.Err())
	}
	check(t, c.Seek(10))
	if c.World().Hash() != g.hashes[10] || c.Seek(11) == nil {
		t.Error("a seek does not take the call back")
	}
}

func TestACursorFinishesAFrameWithTheCallsAfterItsStep(t *testing.T) {
	g := newGame(t)
	rec := recording.Record(g.World, recording.Options{})
	var afterStep, afterFrame [6]uint64
	for frame := uint64(1); frame <= 5; frame++ {
		g.Body(g.ball).SetSpin(-1) // This belongs to the coming frame.
		check(t, g.Step(1.0/60, 4))
		afterStep[frame] = g.Hash()
		g.Body(g.ball).SetSpin(float32(frame))
		afterFrame[frame] = g.Hash()
		if frame == 3 { // It is not marked, so there is nothing to finish.
			afterFrame[frame] = afterStep[frame]
			continue
		}
		rec.Frame(frame)
	}

	c := must(rec.Run().Cursor())
	for frame := uint64(1); c.Next(); frame++ {
		if c.World().Hash() != afterStep[frame] {
			t.Errorf("step %d is not as Step left it", frame)
		}
		for range 2 {
			check(t, c.FinishFrame())
			if c.Step() != frame || c.World().Hash() != afterFrame[frame] {
				t.Errorf("frame %d is not as the game left it, at step %d", frame, c.Step())
			}
		}
	}
	check(t, c.Seek(5))
	if c.World().Hash() != afterStep[5] {
		t.Error("a seek does not take the calls back")
	}
}

func TestASeekIsBoundedAndGoingBackwardsIsCheap(t *testing.T) {
	g := newGame(t).streamed(recording.Options{})
	c := must(g.play(1500, 0.001).run().Cursor())
	cost := func(step uint64) (steps int) {
		for !must(c.Approach(step, min(steps, 1))) {
			steps++
		}
		return steps
	}
	if steps := cost(1439); steps != 479 {
		t.Errorf("the step before a keyframe costs %d steps", steps)
	}
	total := 0
	for step := uint64(1438); step > 438; step-- {
		total += cost(step)
	}
	if total > 8000 {
		t.Errorf("a thousand steps back cost %d steps", total)
	}
}

func TestManyGoroutinesMayReadOneFile(t *testing.T) {
	g := newGame(t).streamed(recording.Options{})
	run := g.play(600, 0.01).run()
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			if err := run.Verify(t.Context()); err != nil || !compare(run, must(run.Range(5, 500))).Same {
				t.Error(err)
			}
		})
	}
	readers.Wait()
}
