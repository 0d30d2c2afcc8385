package session

import "github.com/retrace/retrace/testbed/timeline"

// RangeOrAll returns the range, or all of run A if the user has picked none.
func (s *Session) RangeOrAll() timeline.Span {
	if s.Range != nil {
		return *s.Range
	}
	return s.tracks[0].Steps()
}

// StartRangeHere puts the start of the range at the playhead. An end that would lie before
// it moves to the end of the run.
func (s *Session) StartRangeHere() {
	steps := s.RangeOrAll()
	steps.First = min(s.target, s.Run().Last())
	if steps.Last < steps.First {
		steps.Last = s.Run().Last()
	}
	s.Range = &steps
}

// EndRangeHere puts the end of the range at the playhead. A start that would lie after it
// moves to the start of the run.
func (s *Session) EndRangeHere() {
	steps := s.RangeOrAll()
	steps.Last = min(s.target, s.Run().Last())
	if steps.First > steps.Last {
		steps.First = s.Run().First()
	}
	s.Range = &steps
}

// ClearRange removes the range, and ends any loop.
func (s *Session) ClearRange() {
	s.Range = nil
	s.Loop = false
}

// ToggleLoop starts or ends a loop. With no range picked, the loop is the whole run.
func (s *Session) ToggleLoop() {
	s.Loop = !s.Loop
	if s.Loop {
		s.Range = new(s.RangeOrAll())
	}
}
