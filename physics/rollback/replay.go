package rollback

import (
	"bytes"
	"context"
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/record/history"
	"github.com/retrace/retrace/physics/recording"
)

// Replay runs a session's recording through the game's own code. It puts the config's world in the
// state at which the recorded frames begin, and calls [Config.Step] once for each, with the recorded
// inputs. The first frame that ends in another state than it did then is a [ReplayError].
//
//	run, err := recording.OpenFile(ctx, "testdata/report.rtr", recording.ReadOptions{})
//	…
//	if err := rollback.Replay(config, run); err != nil {
//		t.Fatal(err)
//	}
//
// It stops at any error of Step. If the recording ends inside a frame, as after a panic, that frame is run
// too. When it returns nil, the world is as the last frame left it.
//
// The world must have the capacities of the recorded one. State outside it is loaded from the recording if
// that was made with [Config.HashSave]. Otherwise a game that has such state must start it as the match
// did, and the recording must begin at frame 0. If the recording has several sessions, or rounds that began
// with a restore of the world, the last one is replayed.
//
// It ignores Recorder, and the fields of the config that concern other peers.
func Replay[I any](config Config[I], run *recording.Run) error {
	if err := replay(config, run); err != nil {
		return fmt.Errorf("Replay: %w", err)
	}
	return nil
}

// ReplayError is the first frame that [Replay] did not end as it was recorded. Its text is the whole report.
type ReplayError struct {
	Frame int
	Parts physics.PartSet
	// Comparison names the step, the call and the object. Run A is the recording, and B the replay.
	// It is nil if the calls do not tell.
	Comparison *recording.Comparison
}

func (e *ReplayError) Error() string {
	if e.Comparison == nil {
		return fmt.Sprintf("frame %d differs from the recording, in %v", e.Frame, e.Parts)
	}
	return fmt.Sprintf("frame %d differs between the recording (A) and this program (B)\n%v", e.Frame, e.Comparison)
}

func replay[I any](c Config[I], run *recording.Run) error {
	c.Recorder = nil
	if err := c.resolve(); err != nil {
		return err
	}
	if err := c.checkRecording(run); err != nil {
		return err
	}
	frames := lastUnbrokenFrames(run)
	if damage := run.Info().Damage; damage != nil && len(frames) < 2 {
		return fmt.Errorf("no frame can be read: %w", damage)
	}
	if run.Info().Truncated && len(frames) == 0 {
		return fault.New(physics.ErrFormat, "the recording is cut short before its first frame")
	}
	if len(frames) == 0 {
		return fault.New(physics.ErrInvalid, "the recording marks no frames, so no session made it")
	}
	recorder, err := startAt(c.AnyWorld, run, frames[0])
	if err != nil {
		return err
	}
	defer func() { _ = recorder.Close() }() // it writes no file
	if err := c.loadRecordedState(frames[0]); err != nil {
		return err
	}
	c.Recorder = recorder
	t, err := newTimeline(c)
	if err != nil {
		return err
	}
	defer func() { _ = t.close() }() // it has no recorder of its own to fail
	r := replayer[I]{timeline: t, recorded: run}
	return r.play(frames)
}

// checkRecording refuses a recording that this game cannot repeat.
func (c *Config[I]) checkRecording(run *recording.Run) error {
	if run == nil {
		return fault.New(physics.ErrInvalid, "the run is nil")
	}
	if run.Engine() != c.AnyWorld.Engine() {
		return fault.New(physics.ErrInvalid, "the recording is of the %v engine, and the world of the %v engine", run.Engine(), c.AnyWorld.Engine())
	}
	info := run.Info()
	if !info.Native {
		return fault.New(physics.ErrVersion, "it was recorded by Retrace %s, whose bits this release does not repeat: build the game with that release", info.Engine)
	}
	hasSaved := info.Facts[history.GameDataFact] == history.GameDataIsSaved
	return require(hasSaved == c.HashSave, fmt.Sprintf("HashSave is %v, and the recorded session had %v", c.HashSave, hasSaved))
}

// lastUnbrokenFrames returns the frames at the end of a run whose numbers follow one another.
func lastUnbrokenFrames(run *recording.Run) (frames []recording.FrameEnd) {
	for end := range run.Frames() {
		if len(frames) > 0 && end.Number != frames[len(frames)-1].Number+1 {
			frames = frames[:0]
		}
		frames = append(frames, end)
	}
	return frames
}

// startAt puts a world in the state at the end of a recorded frame, and records it. Runs are compared
// from a step, so the recorder starts at the frame's last, and sees the calls that followed it.
func startAt(w physics.AnyWorld, run *recording.Run, end recording.FrameEnd) (*recording.Recorder, error) {
	cursor, err := run.Cursor()
	if err != nil {
		return nil, err
	}
	defer cursor.Close()
	if err := cursor.Seek(end.Step); err != nil {
		return nil, err
	}
	if err := w.Restore(engine.CoreOf(cursor.AnyWorld()).SnapshotInto(nil)); err != nil {
		return nil, fmt.Errorf("the world cannot take the recorded state: %w", err)
	}
	tape, err := tapeOfFrameEnd(cursor, end, cursor.AnyWorld().JournalBaseSize())
	if size := physics.Needed(err); size > 0 {
		tape, err = tapeOfFrameEnd(cursor, end, size)
	}
	if err != nil {
		return nil, err
	}
	recorder := recording.RecordAny(w, recording.Options{CallSites: true})
	if err := w.ReplayJournal(tape); err != nil {
		_ = recorder.Close() // it writes no file
		return nil, err
	}
	return recorder, nil
}

// tapeOfFrameEnd returns the calls between a frame's last step and its end, if they fit a tape of some size.
func tapeOfFrameEnd(cursor *recording.Cursor, end recording.FrameEnd, size int) ([]byte, error) {
	if err := cursor.Seek(end.Step); err != nil {
		return nil, err
	}
	tape := make([]byte, size)
	if err := cursor.AnyWorld().StartJournal(tape); err != nil {
		return nil, err
	}
	if err := cursor.SeekFrame(end.Number); err != nil {
		return nil, err
	}
	used, err := cursor.AnyWorld().StopJournal()
	if err != nil {
		return nil, err
	}
	return tape[:used], nil
}

// loadRecordedState gives the game the state that it kept outside the world at the end of a frame.
func (c *Config[I]) loadRecordedState(end recording.FrameEnd) error {
	if !c.HashSave {
		return require(c.Save == nil || end.Number == 0,
			fmt.Sprintf("the recording begins at frame %d, and lacks what Save returned there: record with HashSave, or from the start", end.Number))
	}
	recorded := c.AnyWorld.GameData(nil)
	if err := c.Load(bytes.Clone(recorded)); err != nil {
		return fmt.Errorf("the game's Load, of what frame %d saved: %w", end.Number, err)
	}
	saved, err := c.Save(nil)
	if err != nil {
		return fmt.Errorf("the game's Save, after frame %d: %w", end.Number, err)
	}
	return require(bytes.Equal(saved, recorded), fmt.Sprintf("Save does not return the bytes that Load was given from frame %d", end.Number))
}

// replayer runs recorded frames on a timeline.
type replayer[I any] struct {
	*timeline[I]
	recorded *recording.Run
}

// play runs all the frames after the first, whose state the world has.
func (r replayer[I]) play(frames []recording.FrameEnd) error {
	r.frame = int(frames[0].Number)
	for i, end := range frames {
		if parts := end.HashParts.Diff(r.AnyWorld.HashParts()); parts != 0 {
			return r.explain(parts, frames[i:])
		}
		inputs, err := r.recorded.InputsAfter(end)
		if err != nil {
			return err
		}
		isLast := i == len(frames)-1
		if isLast && len(inputs) == 0 {
			break
		}
		if err := r.runFrame(inputs); err != nil {
			return fmt.Errorf("frame %d: %w", r.frame, err)
		}
	}
	if r.frame == int(frames[0].Number) {
		return fault.New(physics.ErrInvalid, "the recording has no frame after frame %d", r.frame)
	}
	if damage := r.recorded.Info().Damage; damage != nil {
		return fmt.Errorf("the frames up to %d agree, and the rest cannot be read: %w", r.frame, damage)
	}
	return nil
}

// runFrame runs the next frame. A player who has no input in it had been dropped.
func (r replayer[I]) runFrame(inputs []recording.Input) error {
	r.frame++
	if len(inputs) == 0 {
		return fault.New(physics.ErrInvalid, "the recording has no inputs for it")
	}
	s := r.slot(r.frame)
	s.dropped = 1<<r.Players - 1
	for player := range r.Players {
		clear(s.inputs[player])
	}
	for _, input := range inputs {
		if input.Player < 0 || input.Player >= r.Players {
			return fault.New(physics.ErrInvalid, "the recording has an input of player %d, and Players is %d", input.Player, r.Players)
		}
		if len(input.Data) != r.codec.Size {
			return fault.New(physics.ErrInvalid, "a recorded input has %d bytes, and this game's has %d", len(input.Data), r.codec.Size)
		}
		copy(s.inputs[input.Player], input.Data)
		s.dropped &^= 1 << input.Player
	}
	err := r.run(s)
	r.effects = s.effects.drain(r.effects)[:0]
	if err != nil {
		return err
	}
	return s.err
}

// explain reports a difference at the first of some frames. It plays on for a while, so that the report
// can say how the difference spreads.
func (r replayer[I]) explain(parts physics.PartSet, frames []recording.FrameEnd) error {
	const stepsOfSpread = 600
	found := &ReplayError{Frame: r.frame, Parts: parts}
	for _, end := range frames[:len(frames)-1] {
		inputs, err := r.recorded.InputsAfter(end)
		if end.Step > frames[0].Step+stepsOfSpread || r.ends || err != nil || r.runFrame(inputs) != nil {
			break
		}
	}
	// A guessed frame followed from its inputs as a confirmed one did, so both are compared.
	replayed := r.Recorder.Run().WithGuesses()
	recorded, err := r.recorded.Range(replayed.First(), min(replayed.Last(), r.recorded.Last()))
	if err != nil {
		return found
	}
	if comparison, err := recording.Compare(context.Background(), recorded, replayed); err == nil && !comparison.Same {
		found.Comparison = comparison
	}
	return found
}
