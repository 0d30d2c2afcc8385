package session

import (
	"fmt"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording/old"
)

// Diff says where two runs differ.
type Diff struct {
	recording.Comparison
	// Lanes holds, for each hash part, the steps at which it differs, in order.
	Lanes [physics.PartCount][]Span
}

// Span is the steps from First to Last, both included.
type Span struct{ First, Last uint64 }

// Diff returns the comparison of the two runs, or nil if there is only one.
func (s *Session) Diff() *Diff { return s.diff }

// CompareWith makes a track run B, and pauses where it first differs from A. A
// live scene takes no new steps meanwhile. It takes over the track; if it fails
// it closes the track, and the session is as it was.
func (s *Session) CompareWith(b *Track) error {
	comparison, err := recording.Compare(s.Run(), b.Run)
	if err != nil {
		CloseTracks([]*Track{b})
		return fmt.Errorf("%s and %s: %w", s.tracks[0].Name, b.Name, err)
	}
	s.StopComparing()
	s.tracks = append(s.tracks, b)
	s.diff = newDiff(comparison)
	s.step = s.tracks[0].cursor.Step()
	step, _, found := comparison.Divergence()
	if !found {
		step = comparison.First
	}
	s.PauseAt(step)
	return nil
}

// StopComparing closes run B, if there is one. A live scene can then go on.
func (s *Session) StopComparing() {
	CloseTracks(s.tracks[1:])
	s.tracks, s.diff = s.tracks[:1], nil
}

func newDiff(c recording.Comparison) *Diff {
	d := &Diff{Comparison: c}
	for n := range c.Last - c.First + 1 {
		step := c.First + n
		parts := c.At(step)
		for part, lane := range d.Lanes {
			switch {
			case !parts.Has(physics.Part(part)):
			case len(lane) > 0 && lane[len(lane)-1].Last == step-1:
				lane[len(lane)-1].Last = step
			default:
				d.Lanes[part] = append(lane, Span{step, step})
			}
		}
	}
	return d
}

// Verdict says in a sentence whether and where the runs part.
func (d *Diff) Verdict() string {
	step, parts, found := d.Divergence()
	switch {
	case !found && d.First == d.Last:
		return fmt.Sprintf("The runs are the same at step %d, the only one they share.", d.First)
	case !found:
		return fmt.Sprintf("The runs are the same from step %d to step %d.", d.First, d.Last)
	case step == d.First:
		return fmt.Sprintf("The runs already differ at step %d, in %s.", step, parts)
	}
	return fmt.Sprintf("The runs part at step %d, in %s.", step, parts)
}
