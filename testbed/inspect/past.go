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
	Object     Object
	Trails     bool
	Footprints overlay.Footprints

	fields [2]stepFields // by the step's last bit
	cursor spare
}

type stepFields struct {
	step   uint64
	object Object
	fields []recording.Field
}

// Reset forgets the steps. Call it when the session's epoch changes.
func (p *Past) Reset() {
	p.cursor.close()
	*p = Past{Object: p.Object, Trails: p.Trails}
}

// Observe remembers the step that is shown.
func (p *Past) Observe(s *session.Session) {
	if !s.Seeking() && s.Applied() == 0 {
		p.note(s.World())
	}
}

func (p *Past) note(w *physics.World) {
	step := w.StepCount()
	if !p.has(step) {
		p.fields[step%2] = stepFields{step, p.Object, fieldsOf(w, p.Object)}
	}
	if p.Trails && !p.Footprints.Has(step) {
		p.Footprints.Note(w)
	}
}

func (p *Past) has(step uint64) bool {
	f := &p.fields[step%2]
	return p.Object == Object{} || f.step == step && f.object == p.Object
}

// earlier returns the step that changes are counted from: part way through a step's
// calls, the one that they follow.
func earlier(s *session.Session) uint64 {
	if s.Applied() > 0 || s.Step() == s.Run().First() {
		return s.Step()
	}
	return s.Step() - 1
}

// Before returns the object's fields before the last step, or nil if they are not known.
func (p *Past) Before(s *session.Session) []recording.Field {
	if step := earlier(s); p.has(step) {
		return p.fields[step%2].fields
	}
	return nil
}

// Fill simulates the steps that are missing until its time is spent, and reports whether
// all are done.
func (p *Past) Fill(s *session.Session, spent func() bool) (done bool) {
	last := earlier(s)
	first := last
	if p.Trails {
		first = min(last, s.Step()-min(overlay.TrailSteps, s.Step()-s.Run().First()))
	}
	for step := first; step-first <= last-first; step++ {
		if (!p.Trails || p.Footprints.Has(step)) && (step != last || p.has(step)) {
			continue
		}
		w, done := p.cursor.reach(s.Run(), step, spent)
		if w == nil {
			return done
		}
		p.note(w)
	}
	return true
}
