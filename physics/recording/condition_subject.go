package recording

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// subject is the objects that a test is about: one slot, all of a kind, or those that have a label.
type subject struct {
	kind  string // "" for a label on any kind
	index int    // or anyIndex; unused with a label
	label string

	// slots is those that have ever had the label, as of so many texts of a log.
	slots []Object
	log   *history.Log
	texts int64
}

const anyIndex = -1

// objects visits the subject's objects in a view of a run.
func (s *subject) objects(r *Run, v View) iter.Seq[Object] {
	if s.label == "" && s.index == anyIndex {
		return v.Objects(s.kind)
	}
	candidates := []Object{{s.kind, s.index}}
	if s.label != "" {
		candidates = s.labeledSlots(r)
	}
	return func(yield func(Object) bool) {
		for _, o := range candidates {
			isMeant := v.Has(o) && (s.label == "" || sameText(r.LabelIn(v, o), s.label))
			if isMeant && !yield(o) {
				return
			}
		}
	}
}

// labeledSlots returns, in order, the slots in which any object has had the label.
func (s *subject) labeledSlots(r *Run) []Object {
	l := r.line.Log
	if s.log == l && s.texts == l.TextsAdded() {
		return s.slots
	}
	s.log = l
	s.texts = l.TextsAdded()
	s.slots = nil
	for t := range l.Labels {
		if (s.kind == "" || s.kind == t.Kind) && sameText(t.Text, s.label) {
			s.slots = append(s.slots, Object{t.Kind, int(t.Index)})
		}
	}
	slices.SortFunc(s.slots, func(a, b Object) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Index, b.Index)) })
	s.slots = slices.Compact(s.slots)
	return s.slots
}

// isNamedBy reports whether an id among a call's arguments is one of the subject's objects.
func (s *subject) isNamedBy(call *Call, ref reference) bool {
	if s.kind != "" && s.kind != ref.Kind {
		return false
	}
	if s.label != "" {
		return sameText(call.run.line.Label(ref.slot(), ref.generation, call.Step-1), s.label)
	}
	return s.index == anyIndex || s.index == ref.Index
}

func (s *subject) missing(r *Run) error {
	if s.label == "" || len(s.labeledSlots(r)) > 0 {
		return nil
	}
	var labels []string
	for t := range r.line.Labels {
		labels = append(labels, strconv.Quote(t.Text))
	}
	others := "the run has no labels"
	if labels != nil {
		others = "the labels are " + choices(labels, `"`+s.label)
	}
	return errMissing("no %s has the label %q: %s. Any object can be named like body 3", cmp.Or(s.kind, "object"), s.label, others)
}

func errMissing(format string, args ...any) error {
	return fault.New(physics.ErrInvalid, format, args...)
}
