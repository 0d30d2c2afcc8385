package inspect

import (
	"time"

	"github.com/retrace/retrace/testbed/session"
)

// Position is all that decides what a session's shown worlds hold. What is worked out from
// those stays right until it changes.
type Position struct {
	// Applied is how many calls of the next step each run has had.
	Applied [2]int

	session *session.Session
	step    uint64
	epoch   int
	hasB    bool
}

// PositionOf returns where a session is.
func PositionOf(s *session.Session) Position {
	return Position{
		Applied: [2]int{s.Applied(), s.AppliedIn(1)},
		session: s, step: s.Step(), epoch: s.Epoch(), hasB: s.State(1) != nil,
	}
}

// Memo says when a costly answer has to be worked out again: once its key has changed.
// During play the answer may lag, so as to take no more than a tenth of the time.
type Memo[K comparable] struct {
	key       K
	notBefore time.Time
}

// Key returns the key of the last answer.
func (m *Memo[K]) Key() K { return m.key }

// Forget makes the next Refresh do its work.
func (m *Memo[K]) Forget() { *m = Memo[K]{} }

// Refresh calls work if the answer is out of date, and there is time.
func (m *Memo[K]) Refresh(s *session.Session, key K, work func()) {
	moving := !s.Paused() || s.Seeking() || s.Rewinding()
	start := time.Now()
	mayLag := moving && s.Budget > 0 && start.Before(m.notBefore)
	if key == m.key || mayLag {
		return
	}
	work()
	m.key = key
	m.notBefore = start.Add(min(10*time.Since(start), time.Second))
}
