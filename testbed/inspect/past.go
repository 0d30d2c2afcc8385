package inspect

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/session"
)

// Past is what the steps just before the shown one held: an object's fields, to show
// what has changed, and where the bodies were, for trails. During play it gets them for
// nothing, and after a seek it simulates them.
type Past struct {
	Object Object
	Trail  overlay.Trail // nil while no trails are drawn

	fields [2]stepFields // of an even step, and of an odd one
	cursor backgroundCursor
}

type stepFields struct {
	step   uint64
	object Object
	fields []recording.Field
}

// Reset forgets the fields. Call it when the session's epoch changes.
func (p *Past) Reset() {
	p.cursor.close()
	p.fields = [2]stepFields{}
}

// Observe remembers the step that is shown.
func (p *Past) Observe(s *session.Session) {
	if !s.Seeking() && s.Applied() == 0 {
		w, _ := s.Shown(0)
		p.note(s.Run(), w)
	}
}

func (p *Past) note(run *recording.Run, w physics.AnyWorld) {
	step := w.StepCount()
	if p.lacksFields(step) {
		p.fields[step%2] = stepFields{step, p.Object, fieldsOf(session.StateOf(run, w), p.Object)}
	}
	if p.lacksTrail(step) {
		p.Trail.Note(w)
	}
}

func (p *Past) lacksFields(step uint64) bool {
	kept := &p.fields[step%2]
	return p.Object != Object{} && (kept.step != step || kept.object != p.Object)
}

func (p *Past) lacksTrail(step uint64) bool { return p.Trail != nil && !p.Trail.Has(step) }

// baseline returns the step that changes are counted from. Part way through a step's
// calls, that is the step which they follow.
func baseline(s *session.Session) uint64 {
	if s.Applied() > 0 || s.Step() == s.Run().First() {
		return s.Step()
	}
	return s.Step() - 1
}

// Before returns the object's fields before the last step, or nil if they are not known.
func (p *Past) Before(s *session.Session) []recording.Field {
	step := baseline(s)
	if p.lacksFields(step) {
		return nil
	}
	return p.fields[step%2].fields
}

// Fill simulates the steps that are missing until its time is spent, and reports whether
// all are done.
func (p *Past) Fill(s *session.Session, spent func() bool) (done bool) {
	last := baseline(s)
	first := last
	if p.Trail != nil {
		length := min(overlay.TrailSteps, s.Step()-s.Run().First())
		first = min(last, s.Step()-length)
	}
	for n := range last - first + 1 {
		step := first + n
		needed := p.lacksTrail(step) || step == last && p.lacksFields(step)
		if !needed {
			continue
		}
		w, done := p.cursor.reach(s.Run(), step, spent)
		if w == nil {
			return done
		}
		p.note(s.Run(), w)
	}
	return true
}
