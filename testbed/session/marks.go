package session

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/timeline"
)

// Marks is what happens at which steps of a run.
type Marks struct {
	Calls, Refusals, Events timeline.Spans
	Rollbacks               []recording.Rollback // in the order of the steps they came back to
	Notes                   []Note               // in the order of their steps

	read uint64 // how many of the run's steps these cover
}

// Note is a text that the game recorded.
type Note struct {
	Step uint64
	Text string
}

// forgetFrom has the steps from one on read again.
func (m *Marks) forgetFrom(step, first uint64) {
	m.Calls.CutFrom(step)
	m.Refusals.CutFrom(step)
	m.Events.CutFrom(step)
	m.Notes = slices.DeleteFunc(m.Notes, func(n Note) bool { return n.Step >= step })
	m.read = min(m.read, step-first)
}

// Marks returns the track's marks. Each step is read once.
func (t *Track) Marks() *Marks {
	m := &t.marks
	run := t.Run
	var seen recording.Marks
	for ; m.read <= run.Last()-run.First(); m.read++ {
		step := run.First() + m.read
		marks := run.Marks(step)
		seen |= marks
		if marks&recording.MarkCalls != 0 {
			m.Calls.Add(step)
		}
		if marks&recording.MarkRefusal != 0 {
			m.Refusals.Add(step)
		}
		if marks&recording.MarkEvents != 0 {
			m.Events.Add(step)
		}
	}
	if seen&recording.MarkRollback != 0 {
		m.Rollbacks = slices.SortedStableFunc(run.Rollbacks(), func(a, b recording.Rollback) int { return cmp.Compare(a.To, b.To) })
		// A branch may have left some behind, past the run's end.
		m.Rollbacks = slices.DeleteFunc(m.Rollbacks, func(r recording.Rollback) bool { return r.To > run.Last() })
	}
	if seen&recording.MarkNote != 0 {
		m.Notes = nil
		for step, text := range run.Notes() {
			m.Notes = append(m.Notes, Note{step, text})
		}
	}
	return m
}
