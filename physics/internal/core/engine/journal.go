package engine

import (
	"fmt"
	"math"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/tape"
)

// journal is a tape that is being written into the game's buffer.
type journal struct {
	writer  tape.Writer
	running bool
	room    int // the size of the buffer
}

// writeToJournal adds the call that has just run.
func (c *Core) writeToJournal(k *Kind) {
	if !c.journal.running {
		return
	}
	if k == Restore.Kind && c.Spec.HasAssets() {
		c.addStateTo(&c.journal.writer, &c.assets.staged) // By now, those are the assets that the world had before.
		return
	}
	c.journal.writer.AddAsset(c.newAssetBytes())
	if body, fits := c.journal.writer.Add(k.Op, k.Layout.Size+len(c.tail)); fits {
		c.encode(k, body)
	}
}

// addStateTo adds a record that restores the present state, and reports whether there was room for it.
// It leaves out the assets that a replay has at that point, which are nil at the start.
func (c *Core) addStateTo(writer *tape.Writer, known *asset.Set) bool {
	stores := c.Simulation.Stores()
	body, fits := writer.Add(Restore.Op, c.Spec.Snapshots.Size(stores, c.cargo(known)))
	if fits {
		c.Spec.Snapshots.Write(body, stores, c.cargo(known), c.team)
	}
	return fits
}

// JournalBaseSize returns the size of a tape that starts now and has no calls.
func (c *Core) JournalBaseSize() int { return tape.EmptySize + tape.RecordSize(c.SnapshotSize()) }

// StartJournal starts a tape in buf. Its first record restores the present state.
func (c *Core) StartJournal(buf []byte) error {
	const call = "StartJournal"
	if c.journal.running {
		return c.Refuse(call, fault.New(fault.ErrInvalid, "a journal is already running"))
	}
	writer := tape.NewWriter(buf)
	fits := c.addStateTo(&writer, nil)
	if !fits {
		return c.Refuse(call, shortBuffer(len(buf), c.JournalBaseSize()))
	}
	c.journal = journal{writer: writer, running: true, room: len(buf)}
	return nil
}

// StopJournal seals the tape and returns its size.
func (c *Core) StopJournal() (int, error) {
	const call = "StopJournal"
	stopped := c.journal
	if !stopped.running {
		return 0, c.Refuse(call, fault.New(fault.ErrInvalid, "no journal is running"))
	}
	c.journal = journal{}
	size := int(min(stopped.writer.Size(), math.MaxInt))
	if !stopped.writer.Seal(&c.Spec.TapeStamp) {
		return 0, c.Refuse(call, shortBuffer(stopped.room, size))
	}
	return size, nil
}

// OpenTape checks a tape's framing, and returns it with the snapshot that it starts from.
func (s *Spec) OpenTape(data []byte) (t tape.Tape, start []byte, err error) {
	t, err = tape.Open(&s.TapeStamp, data)
	if err != nil {
		return t, nil, err
	}
	for _, first := range t.Records() {
		if first.Op == Restore.Op {
			return t, first.Body, nil
		}
		break
	}
	return t, nil, fault.New(fault.ErrFormat, "the tape does not start with a snapshot")
}

// ReplayJournal applies a tape wholly or not at all, by trying it on another world first.
func (c *Core) ReplayJournal(data []byte) error { return c.Refuse("ReplayJournal", c.replay(data)) }

func (c *Core) replay(data []byte) error {
	t, _, err := c.Spec.OpenTape(data)
	if err != nil {
		return err
	}
	reusable, _ := c.trials.Get().(Simulation)
	trial := c.Simulation.Trial(reusable)
	defer c.trials.Put(trial)
	tried := trial.Base()
	tried.assets.maxMemory = c.assets.maxMemory
	if err := tried.playTape(t, c); err != nil {
		return err
	}
	// The trial has passed. Whatever records must see each call. Otherwise the trial's last state will do.
	if !c.journal.running && len(c.listeners) == 0 {
		return c.PlayFrom(tape.Record{Op: Restore.Op, Body: tried.BareSnapshotInto(nil)}, tried.PresentAssets())
	}
	// This world may have to read an asset that the trial borrowed, and must not be stopped halfway by that.
	c.assets.maxMemory = asset.NoLimit
	defer func() { c.assets.maxMemory = tried.assets.maxMemory }()
	return c.playTape(t, tried)
}

// playTape makes a tape's calls, up to the first that fails. It reads no asset that another world has.
func (c *Core) playTape(t tape.Tape, other *Core) error {
	c.assets.lender = other.PresentAssets()
	defer func() { c.assets.lender = nil }()
	for n, record := range t.Records() {
		// A tape stands alone, so its first snapshot cannot count on what the world has.
		if err := c.play(record, supply{partial: n > 0}); err != nil {
			return fmt.Errorf("record %d: %w", n, err)
		}
	}
	return nil
}
