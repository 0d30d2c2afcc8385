package sim

import (
	"fmt"
	"math"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/core/tape"
)

// record hands the call that has just run to the journal and the listeners.
func (s *Sim) record(k *Kind) {
	c := &s.calls
	size := k.Layout.Size + len(c.tail)
	write := func(body []byte) {
		k.Layout.Copy(body, k.args(s))
		copy(body[k.Layout.Size:], c.tail)
	}
	if c.journaling {
		if body, ok := c.journal.Add(k.Op, size); ok {
			write(body)
		}
	}
	if len(c.listeners) == 0 {
		return
	}
	heard := tape.Record{Op: k.Op, Body: c.tail}
	if k.Layout.Size > 0 {
		c.heard = slices.Grow(c.heard[:0], size)[:size]
		write(c.heard)
		heard.Body = c.heard
	}
	for _, l := range c.listeners {
		l.After(heard)
	}
}

// Listener follows a world's calls.
type Listener interface {
	// Before is told that a call has passed its checks, and has changed nothing yet.
	Before()
	// After is told of the call once it has run. Its bytes last until After returns.
	After(tape.Record)
	Refused(call string, reason error)
}

// Listen has a listener told of each call, until stop is called.
func (s *Sim) Listen(l Listener) (stop func()) {
	c := &s.calls
	c.listeners = append(c.listeners, l)
	return func() { c.listeners = slices.DeleteFunc(c.listeners, func(m Listener) bool { return m == l }) }
}

// Snapshotted says that the game has taken a snapshot, and so may come back to the
// present state. Any number of readers may call it at once.
func (s *Sim) Snapshotted() {
	if len(s.calls.listeners) > 0 {
		s.calls.snapshots.Add(1)
	}
}

// Snapshots returns a number that each snapshot changes, while anyone listens.
func (s *Sim) Snapshots() uint32 { return s.calls.snapshots.Load() }

// JournalBaseSize returns the size of a tape that starts now and has no calls.
func (s *Sim) JournalBaseSize() int { return tape.EmptySize + tape.RecordSize(snapshot.Size(s.State)) }

// StartJournal starts a tape in buf. Its first record restores the present state.
func (s *Sim) StartJournal(buf []byte) error {
	if s.calls.journaling {
		return fault.New(fault.ErrInvalid, "a journal is already running")
	}
	s.calls.journal = tape.NewWriter(buf)
	body, ok := s.calls.journal.Add(Restore.Op, snapshot.Size(s.State))
	if !ok {
		return &fault.Capacity{Name: "the buffer's size", Have: len(buf), Need: s.JournalBaseSize()}
	}
	snapshot.Write(body, s.State)
	s.calls.journaling, s.calls.room = true, len(buf)
	return nil
}

// StopJournal seals the tape and returns its size.
func (s *Sim) StopJournal() (int, error) {
	if !s.calls.journaling {
		return 0, fault.New(fault.ErrInvalid, "no journal is running")
	}
	journal := s.calls.journal
	s.calls.journal, s.calls.journaling = tape.Writer{}, false
	if !journal.Seal() {
		return 0, &fault.Capacity{Name: "the buffer's size", Have: s.calls.room, Need: int(min(journal.Size(), math.MaxInt))}
	}
	return int(journal.Size()), nil
}

// OpenTape checks a tape's framing, and returns it with the snapshot that it starts from.
func OpenTape(data []byte) (t tape.Tape, start []byte, err error) {
	t, err = tape.Open(data)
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

// PlayTape makes a tape's calls, up to the first that fails.
func (s *Sim) PlayTape(t tape.Tape) error {
	for n, record := range t.Records() {
		if err := s.Play(record); err != nil {
			return fmt.Errorf("record %d: %w", n, err)
		}
	}
	return nil
}

// Replay applies a tape wholly or not at all, by trying it on another world first.
func (s *Sim) Replay(data []byte) error {
	t, _, err := OpenTape(data)
	if err != nil {
		return err
	}
	trial, reused := s.trials.Get().(*Sim)
	if !reused {
		trial = newWithWorkers(s.Capacity, s.workers)
	}
	defer s.trials.Put(trial)
	trial.Fluid.Row.Radius = s.Fluid.Row.Radius // so that it refuses the snapshots that this world would
	if err := trial.PlayTape(t); err != nil {
		return err
	}
	if s.calls.journaling || len(s.calls.listeners) > 0 {
		return s.PlayTape(t) // so that the listeners hear each call
	}
	end := make([]byte, snapshot.Size(trial.State))
	snapshot.Write(end, trial.State)
	return s.Play(tape.Record{Op: Restore.Op, Body: end})
}
