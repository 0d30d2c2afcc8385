package rollback

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

// SyncTest finds, on one machine, what would put peers out of sync: state that a
// rollback does not take back, and calls that depend on map order, the clock or
// unseeded chance. It plays some frames on the inputs that it is given, or until
// [Frame.End]. After each, it takes back the last [Config.Window] frames and repeats
// them. The first that gives another result, or makes its calls in another order, is
// a [SyncError]. Last, it plays all the frames once more from the start, without rollbacks.
// That finds state outside the world which is read long after it is written.
//
//	config.FailOnRefusal = true
//	if err := rollback.SyncTest(config, 600, script); err != nil {
//		t.Fatal(err)
//	}
//
// It asks for each input once; a nil script gives zeros. It ignores the fields of
// the config that concern other peers, and stops at any error of Step. The report of any
// failure lists the calls that the world has refused.
func SyncTest[I any](config Config[I], frames int, script func(frame, player int) I) error {
	if err := syncTest(config, frames, script); err != nil {
		return fmt.Errorf("SyncTest: %w", err)
	}
	return nil
}

func syncTest[I any](c Config[I], frames int, script func(frame, player int) I) error {
	configErr := c.resolve()
	if err := errors.Join(configErr, within("frames", frames, 1, maxCount)); err != nil {
		return err
	}
	c.Window = max(c.Window, 1)
	c.CheckEvery = 1
	test := &syncTester[I]{calls: make([][]recording.Call, c.Window)}
	if c.Recorder == nil {
		test.file = new(bytes.Buffer)
		recorder, err := recording.StreamAny(test.file, c.AnyWorld, c.flightOptions())
		if err != nil {
			return err
		}
		defer func() { _ = recorder.Close() }() // a buffer takes all that it is given
		c.Recorder = recorder
	}
	var err error
	test.timeline, err = newTimeline(c)
	if err != nil {
		return err
	}
	defer func() { _ = test.close() }() // it has no recorder of its own to fail
	defer test.start.world.Release()
	refusals := &refusalLog{frame: &test.frame}
	stop := test.core.Listen(refusals)
	defer stop()

	err = test.playWithRollbacks(frames, script)
	if err == nil {
		err = test.playStraight()
	}
	if found, ok := errors.AsType[*SyncError](err); ok {
		found.refusals = refusalsText(refusals.list)
	} else if err != nil {
		err = fmt.Errorf("%w%s", err, refusalsText(refusals.list))
	}
	return err
}

// syncTester plays a game in two passes: one that repeats every frame, and a straight one.
type syncTester[I any] struct {
	*timeline[I]
	calls [][]recording.Call // of the latest run of each frame, in a ring like the timeline's slots

	// What the straight pass needs of the first.
	start   savedState
	given   []byte // the packed inputs, by frame and then by player
	results []frameResult
	// file is the whole test, compressed, of which the recorder keeps only the last seconds.
	// It is nil if the recorder is the game's.
	file *bytes.Buffer
}

type frameResult struct {
	hash    physics.HashParts
	ends    bool
	effects []Effect
}

func (t *syncTester[I]) playWithRollbacks(frames int, script func(frame, player int) I) error {
	t.core.SaveCheckpoint(&t.start.world)
	for t.frame < frames && !t.ends {
		for player := range t.Players {
			var input I
			if script != nil {
				input = script(t.frame+1, player)
			}
			packed := t.inputs.add(player, 0)
			if err := t.pack(packed, input); err != nil {
				return fmt.Errorf("frame %d: %w", t.frame+1, err)
			}
			t.given = append(t.given, packed...)
		}
		if t.frame-t.confirmed == t.Window {
			t.confirmOldest()
		}
		if err := t.stepAndRepeat(); err != nil {
			return err
		}
		s := t.slot(t.frame)
		if t.frame == 1 {
			t.start.game = slices.Clone(s.before.game)
		}
		t.results = append(t.results, frameResult{s.hash, s.ends, slices.Clone(s.effects.list)})
	}
	return nil
}

func (t *syncTester[I]) confirmOldest() {
	_ = t.confirm() // a frame's error has ended the test before now
	t.effects = t.effects[:0]
	t.Recorder.KeepFrom(t.slot(t.confirmed).step)
}

// playStraight goes back to the start, and runs each frame once. Rollbacks of a few frames
// miss a counter that is raised in one frame and read many later: all the repeats of the
// reading frame see the same wrong count.
func (t *syncTester[I]) playStraight() error {
	for t.confirmed < t.frame {
		t.confirmOldest()
	}
	if err := t.rewindTo(&t.start, 1); err != nil {
		return err
	}
	t.confirmed = 0
	t.reached = 0
	t.inputs = newInputs(t.Players, t.codec.Size)
	for _, want := range t.results {
		for player := range t.Players {
			used := copy(t.inputs.add(player, 0), t.given)
			t.given = t.given[used:]
		}
		s := t.slot(t.frame + 1)
		s.effects.list = want.effects // so that this run counts as a repeat of the frame
		if err := t.step(); err != nil {
			return err
		}
		switch {
		case s.hash != want.hash:
			return &SyncError{Frame: t.frame, Straight: true, Parts: want.hash.Diff(s.hash), Comparison: t.compareWithFirstPass()}
		case s.err != nil:
			return fmt.Errorf("frame %d, when it was played again from the start: %w", t.frame, s.err)
		case s.ends != want.ends || t.effectsChanged(s):
			return &SyncError{Frame: t.frame, Straight: true}
		}
		t.confirmOldest()
	}
	return nil
}

// compareWithFirstPass explains the present frame of the straight pass, or returns nil.
func (t *syncTester[I]) compareWithFirstPass() *recording.Comparison {
	run := t.Recorder.Run()
	if t.file != nil && t.Recorder.Flush() == nil {
		const trusted = math.MaxInt64 / 4 // bytes of memory
		options := recording.ReadOptions{MaxMemory: trusted, Engines: []physics.Engine{t.AnyWorld.Engine()}}
		run, _ = recording.Open(context.Background(), bytes.NewReader(t.file.Bytes()), int64(t.file.Len()), options)
	}
	// The last rollback is the one to the start, unless Step restores the world itself.
	if found := compareWithLastGuess(run); found != nil && found.Frame == uint64(t.frame) {
		if found.Cause != recording.CauseSaved {
			found.Advice = "Look for a variable outside the world that this code reads, and that an earlier frame writes. It belongs in the game block."
		}
		return found
	}
	return nil
}

// stepAndKeepCalls takes a frame. It returns the calls of this run of it, and those of the run before.
func (t *syncTester[I]) stepAndKeepCalls() (before, now []recording.Call, err error) {
	from := t.AnyWorld.StepCount()
	if err := t.step(); err != nil {
		return nil, nil, err
	}
	if run := t.Recorder.Run(); run != nil {
		for step := from + 1; step <= t.AnyWorld.StepCount()+1; step++ {
			calls, _ := run.Calls(step) // without them, only their order goes unchecked
			now = append(now, calls...)
		}
	}
	kept := &t.calls[t.frame%len(t.calls)]
	before = *kept
	*kept = now
	return before, now, nil
}

// stepAndRepeat takes a frame, and then repeats all that are not confirmed.
func (t *syncTester[I]) stepAndRepeat() error {
	if err := t.save(); err != nil {
		return err
	}
	if _, _, err := t.stepAndKeepCalls(); err != nil {
		return err
	}
	if err := t.slot(t.frame).err; err != nil {
		return fmt.Errorf("frame %d: %w", t.frame, err)
	}
	if err := t.rewind(t.confirmed + 1); err != nil {
		return err
	}
	for t.frame < t.reached {
		if t.frame > t.confirmed { // the state that was restored is saved already
			if err := t.save(); err != nil {
				return err
			}
		}
		s := t.slot(t.frame + 1)
		hash := s.hash
		ends := s.ends
		t.effects = t.effects[:0]
		before, now, err := t.stepAndKeepCalls()
		if err != nil {
			return err
		}
		moved := firstMoved(before, now)
		switch {
		case s.hash != hash:
			return &SyncError{Frame: t.frame, Parts: hash.Diff(s.hash), Comparison: compareWithLastGuess(t.Recorder.Run())}
		case s.err != nil:
			return fmt.Errorf("frame %d, when it was repeated: %w", t.frame, s.err)
		case moved != nil:
			return &SyncError{Frame: t.frame, Reordered: moved}
		case s.ends != ends || t.effectsChanged(s):
			return &SyncError{Frame: t.frame}
		}
	}
	return nil
}

// effectsChanged reports whether the repeat of a frame has emitted a fresh effect, or left one out.
func (t *syncTester[I]) effectsChanged(s *frameSlot) bool {
	return len(t.effects) > 0 || s.effects.matched < len(s.effects.list)
}

// firstMoved returns the first call that is out of its turn, if two lists differ only in order.
func firstMoved(before, now []recording.Call) *recording.Call {
	same := func(a, b recording.Call) bool { return a.Name == b.Name && slices.Equal(a.Args(), b.Args()) }
	first := 0
	for first < min(len(before), len(now)) && same(before[first], now[first]) {
		first++
	}
	if first == len(now) || len(before) != len(now) {
		return nil
	}
	unmatched := slices.Clone(before[first:])
	for _, call := range now[first:] {
		i := slices.IndexFunc(unmatched, func(c recording.Call) bool { return same(c, call) })
		if i < 0 {
			return nil
		}
		unmatched = slices.Delete(unmatched, i, i+1)
	}
	return &now[first]
}

// compareWithLastGuess compares what the last rollback took back with what replaced
// it. It returns nil if that shows nothing.
func compareWithLastGuess(run *recording.Run) *recording.Comparison {
	if run == nil {
		return nil
	}
	var last recording.Rollback
	for back := range run.Rollbacks() {
		last = back
	}
	before, err := run.Guess(last)
	if err != nil {
		return nil
	}
	comparison, err := recording.Compare(context.Background(), before, run)
	if err != nil || comparison.Same {
		return nil
	}
	comparison.Notes = nil // they would say that the runs differ in length
	return comparison
}
