package rollback

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/checkpoint"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/fpmode"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/record/history"
	"github.com/retrace/retrace/physics/recording"
)

// savedState is the world's state, and what Config.Save gave.
type savedState struct {
	world checkpoint.Checkpoint
	game  []byte
}

// frameSlot is what is kept of a frame until it is confirmed.
type frameSlot struct {
	before savedState
	// What its latest run was given.
	inputs  [MaxPlayers][]byte
	dropped playerSet
	marked  bool // with markCheck
	// What that run gave.
	effects effectLog
	ends    bool
	step    uint64            // the world's count at its end
	hash    physics.HashParts // only if the frame is checked
	err     error
	ranOut  capacitySet
}

// timeline runs the game's frames, and takes them back. It knows nothing of peers.
type timeline[I any] struct {
	Config[I]
	core        *engine.Core // of the world
	inputs      *inputs
	codec       *gameblock.Codec
	slots       []frameSlot         // a ring: see the method slot
	ownRecorder *recording.Recorder // Recorder, if it was made here

	faults        *faultListener
	stopListening func()

	frame     int // the one that the world stands after
	confirmed int
	// reached is the last frame ever run. It is past frame only while that ends the session.
	reached int
	ends    bool // frame ends the session

	saved []byte // with HashSave, what Save returned after the last frame that was run

	keepAt int        // the frame whose state is wanted for followers
	kept   wholeState // after the latest run of that frame

	current Frame[I]
	effects []Effect // since the game last took them
	// withheld is the effects that confirmed frames have canceled, and that a later frame may yet emit.
	withheld []Effect
}

func newTimeline[I any](c Config[I]) (*timeline[I], error) {
	codec, err := gameblock.For(reflect.TypeFor[I](), MaxInputSize)
	if size := physics.Needed(err); size > 0 {
		return nil, fault.New(physics.ErrLimit, "an input of %d bytes is above the limit of %d", size, MaxInputSize)
	}
	if err != nil {
		return nil, err
	}
	const effectsPerFrame = 16 // room for more is found when it is needed
	t := &timeline[I]{
		Config: c,
		core:   engine.CoreOf(c.AnyWorld),
		inputs: newInputs(c.Players, codec.Size),
		codec:  codec,
		slots:  make([]frameSlot, max(c.Window, 1)),
	}
	t.current = Frame[I]{Inputs: make([]I, c.Players), effects: &t.effects}
	t.effects = make([]Effect, 0, 2*effectsPerFrame*len(t.slots))
	t.withheld = make([]Effect, 0, effectsPerFrame*c.EffectLeeway)
	for i := range t.slots {
		s := &t.slots[i]
		s.effects.list = make([]Effect, 0, effectsPerFrame)
		for player := range c.Players {
			s.inputs[player] = make([]byte, codec.Size)
		}
	}
	if c.HashSave {
		if err := t.borrowGameData(); err != nil {
			return nil, err
		}
	}
	if t.Recorder == nil {
		t.ownRecorder = recording.RecordAny(c.AnyWorld, c.flightOptions())
		t.Recorder = t.ownRecorder
	}
	t.faults = &faultListener{core: t.core}
	t.stopListening = t.core.Listen(t.faults)
	if c.Version != "" {
		t.Recorder.Fact("build", c.Version)
	}
	if c.HashSave {
		t.Recorder.Fact(history.GameDataFact, history.GameDataIsSaved)
	}
	t.Recorder.KeepFrom(c.AnyWorld.StepCount())
	t.Recorder.Frame(0)
	t.Recorder.Confirm(0) // or all would count as confirmed, until a frame is
	return t, t.Recorder.NameInputs(reflect.TypeFor[I]())
}

// flightOptions describes the default recorder.
func (c *Config[I]) flightOptions() recording.Options {
	// The recording of a desync must reach back to the last agreed check. That lies at most
	// this many frames back, and each of them may have been run once for every slot and once more.
	frames := c.CheckEvery + 2*(MaxWindow+MaxDelay)
	runs := frames * (c.Window + 1)
	const slowestRate = 30 // frames a second
	played := time.Duration(runs) * time.Second / slowestRate
	// Whatever KeepFrom asks, a flight recorder may forget what lies 16 times its length back.
	return recording.Options{CallSites: true, Keep: max(10*time.Second, played/16)}
}

// close gives up its checkpoints. It ends its own recorder, or lets the game's forget as it did before.
func (t *timeline[I]) close() error {
	t.stopListening()
	for i := range t.slots {
		t.slots[i].before.world.Release()
	}
	t.Recorder.KeepFrom(math.MaxUint64)
	err := t.ownRecorder.Close()
	if t.HashSave {
		t.returnGameData()
	}
	return err
}

func (t *timeline[I]) slot(frame int) *frameSlot { return &t.slots[frame%len(t.slots)] }

// isChecked reports whether peers compare their hashes of a frame that has been run.
func (t *timeline[I]) isChecked(frame int) bool {
	s := t.slot(frame)
	return frame%t.CheckEvery == 0 || s.ends || s.marked
}

// windowIsFull reports whether the next frame would be one guess too many.
func (t *timeline[I]) windowIsFull() bool { return t.frame >= t.inputs.lastCompleteFrame()+t.Window }

// save keeps the present state, so that the next frame can be taken back.
func (t *timeline[I]) save() (err error) {
	state := &t.slot(t.frame + 1).before
	t.core.SaveCheckpoint(&state.world)
	if t.Save == nil {
		return nil
	}
	if t.HashSave && t.frame > 0 { // the last frame has just called Save
		state.game = append(state.game[:0], t.saved...)
		return nil
	}
	state.game, err = t.Save(state.game[:0])
	if err != nil {
		return fmt.Errorf("the game's Save, before frame %d: %w", t.frame+1, err)
	}
	return nil
}

// rewind goes back to the state that was saved before a frame.
func (t *timeline[I]) rewind(frame int) error { return t.rewindTo(&t.slot(frame).before, frame) }

func (t *timeline[I]) rewindTo(state *savedState, frame int) error {
	t.frame = frame - 1
	t.ends = false
	err := t.core.RestoreCheckpoint(&state.world)
	if err != nil || t.Load == nil {
		return err
	}
	if err := t.Load(state.game); err != nil {
		return fmt.Errorf("the game's Load, before frame %d: %w", frame, err)
	}
	return nil
}

// step runs the next frame, on guesses where it must. It fails only if the game's Save does.
func (t *timeline[I]) step() error {
	t.frame++
	t.reached = max(t.reached, t.frame)
	s := t.slot(t.frame)
	s.dropped = t.inputs.droppedAt(t.frame)
	s.marked = t.inputs.asksForCheck(t.frame)
	for player := range t.Players {
		t.chooseInput(s.inputs[player], player)
	}
	return t.run(s)
}

// run runs the present frame on the inputs in its slot.
func (t *timeline[I]) run(s *frameSlot) (err error) {
	s.ends = false
	s.effects.beginRun()
	for player := range t.Players {
		t.unpack(player, s.inputs[player])
		if !s.dropped.has(player) {
			t.Recorder.Input(player, s.inputs[player])
		}
	}

	t.current.Number = t.frame
	t.current.slot = s
	t.faults.frameFaults = frameFaults{}
	s.err = t.stepGame()
	if t.HashSave {
		err = t.hashSave(s)
	}
	s.ranOut = t.faults.ranOut
	if t.FailOnRefusal && s.err == nil {
		s.err = t.faults.refusal
	}
	t.current.slot = nil

	t.ends = s.ends
	s.step = t.AnyWorld.StepCount()
	t.Recorder.Frame(uint64(t.frame))
	if t.isChecked(t.frame) {
		s.hash = t.AnyWorld.HashParts()
	}
	if t.frame == t.keepAt && err == nil {
		err = t.keepWholeState()
	}
	return err
}

// stepGame calls the game's Step in the default floating-point mode, which its own arithmetic and its
// queries need as much as the engine does.
func (t *timeline[I]) stepGame() error {
	mode, err := fpmode.Enter()
	if err != nil {
		return err
	}
	defer mode.Leave()
	return t.Step(&t.current)
}

// chooseInput packs a player's input for the present frame.
func (t *timeline[I]) chooseInput(packed []byte, player int) {
	record := t.inputs.latest(player, t.frame)
	switch {
	case marksOf(record).isOut():
		clear(packed)
	case t.frame <= t.inputs.byPlayer[player].last:
		copy(packed, inputOf(record))
	default:
		t.guess(packed, player, inputOf(record))
	}
}

// guess packs the input that is likely to follow a player's last.
func (t *timeline[I]) guess(packed []byte, player int, last []byte) {
	// If the game's guess holds a NaN, any will do in its place.
	if t.Guess == nil || t.pack(packed, t.Guess(t.unpack(player, last))) != nil {
		copy(packed, last)
	}
}

func (t *timeline[I]) pack(packed []byte, input I) error {
	return t.codec.Pack(packed, schema.BytesOf(&input))
}

// unpack sets a player's input in the current frame. Local inputs too go through
// their bytes, so that every peer's game sees the same values.
func (t *timeline[I]) unpack(player int, packed []byte) I {
	input := &t.current.Inputs[player]
	t.codec.Unpack(schema.BytesOf(input), packed)
	return *input
}

// firstWrongFrame returns the first frame that ran on a guess now known to be wrong, or 0.
func (t *timeline[I]) firstWrongFrame() int {
	for frame := t.confirmed + 1; frame <= t.frame; frame++ {
		s := t.slot(frame)
		if s.dropped != t.inputs.droppedAt(frame) || s.marked != t.inputs.asksForCheck(frame) {
			return frame
		}
		for player := range t.Players {
			known := &t.inputs.byPlayer[player]
			if frame <= known.last && !s.dropped.has(player) && !bytes.Equal(s.inputs[player], inputOf(known.at(frame))) {
				return frame
			}
		}
	}
	return 0
}

// saveAndStep runs the next frame so that it can be taken back, if it may have to be.
func (t *timeline[I]) saveAndStep() error {
	if t.frame >= t.inputs.lastCompleteFrame() {
		if err := t.save(); err != nil {
			return err
		}
	}
	return t.step()
}

// repeat takes back a frame and those after it, and runs them again.
func (t *timeline[I]) repeat(from int) error {
	if err := t.rewind(from); err != nil {
		return err
	}
	if err := t.step(); err != nil { // the state before this frame is saved already
		return err
	}
	for t.frame < t.reached && !t.ends {
		if err := t.saveAndStep(); err != nil {
			return err
		}
	}
	return nil
}

// confirm makes final the oldest frame that is not, and returns Step's error for it.
func (t *timeline[I]) confirm() error {
	t.confirmed++
	s := t.slot(t.confirmed)
	t.effects = s.effects.drain(t.effects)
	// Frames that ran on guesses past the real end never happened, so their effects are canceled.
	for ; s.ends && t.reached > t.confirmed; t.reached-- {
		beyond := &t.slot(t.reached).effects
		beyond.beginRun()
		t.effects = beyond.drain(t.effects)
	}
	if s.err != nil {
		return fmt.Errorf("frame %d: %w", t.confirmed, s.err)
	}
	return nil
}
