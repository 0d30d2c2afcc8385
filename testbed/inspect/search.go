package inspect

import (
	"context"
	"slices"

	"github.com/retrace/retrace/physics/recording"
)

// EventKinds is the kinds of object that say what happened in a step.
var EventKinds = []string{"break", "crush", "fragment", "hit", "event"}

// Moment is a call that leads to a step, by its place among them; or, with Call at
// End, the step's end and its events.
type Moment struct {
	Step uint64
	Call int
}

// End is after every call.
const End = 1 << 30

// Before reports whether m comes before n.
func (m Moment) Before(n Moment) bool { return m.Step < n.Step || m.Step == n.Step && m.Call < n.Call }

// Search looks for the calls and events that touch some objects.
type Search struct {
	Run      *recording.Run
	Objects  []Object
	Progress func(done, total int64)

	cursor *recording.Cursor
}

// Family returns the objects whose calls count as an object's own: for a body, also its
// shapes, joints and character.
func Family(view recording.View, o Object) []Object {
	family := []Object{o}
	if o.Kind != "body" {
		return family
	}
	family = append(family, Relatives(view, o)...)
	for character := range view.Objects("character") {
		if slices.Contains(view.Related(character), o) {
			family = append(family, character)
		}
	}
	return family
}

// Find returns the nearest moment after one, or before it, that touches the objects.
// It simulates only where steps have events.
func (s *Search) Find(ctx context.Context, from Moment, backwards bool) (found Moment, ok bool, err error) {
	s.cursor, err = s.Run.Cursor()
	if err != nil {
		return Moment{}, false, err
	}
	defer s.cursor.Close()
	if backwards {
		return s.findBefore(ctx, from)
	}
	return s.findAfter(ctx, from)
}

func (s *Search) findAfter(ctx context.Context, from Moment) (found Moment, ok bool, err error) {
	last := s.Run.Last()
	for step := from.Step; step <= last; step++ {
		s.Progress(int64(step-from.Step), int64(last-from.Step))
		moments, err := s.at(ctx, step)
		if err != nil {
			return Moment{}, false, err
		}
		if i := slices.IndexFunc(moments, from.Before); i >= 0 {
			return moments[i], true, nil
		}
	}
	return Moment{}, false, nil
}

// findBefore goes back a block of steps at a time. A run only plays forwards, so each block
// is read whole, and its last find counts.
func (s *Search) findBefore(ctx context.Context, from Moment) (found Moment, ok bool, err error) {
	const block = 300
	first := s.Run.First()
	end := min(from.Step, s.Run.Last())
	for !ok && end > first {
		s.Progress(int64(from.Step-end), int64(from.Step-first))
		start := end - min(block, end-first)
		for step := start + 1; step <= end; step++ {
			moments, err := s.at(ctx, step)
			if err != nil {
				return Moment{}, false, err
			}
			for _, m := range moments {
				if m.Before(from) {
					found = m
					ok = true
				}
			}
		}
		end = start
	}
	return found, ok, nil
}

// at returns a step's moments that touch the objects, in order.
func (s *Search) at(ctx context.Context, step uint64) (moments []Moment, err error) {
	if err := ctx.Err(); err != nil || step == s.Run.First() {
		return nil, err
	}
	marks := s.Run.Marks(step)
	if marks&(recording.MarkCalls|recording.MarkRefusal) != 0 {
		calls, err := s.Run.Calls(step)
		if err != nil {
			return nil, err
		}
		beforeStep := calls[:max(len(calls)-1, 0)] // The last call is Step itself.
		for i, call := range beforeStep {
			if overlap(call.Objects(), s.Objects) {
				moments = append(moments, Moment{step, i})
			}
		}
	}
	if marks&recording.MarkEvents == 0 {
		return moments, nil
	}
	if err := s.cursor.Seek(step); err != nil {
		return nil, err
	}
	view := s.cursor.View()
	for _, kind := range EventKinds {
		for event := range view.Objects(kind) {
			if overlap(view.Related(event), s.Objects) {
				return append(moments, Moment{step, End}), nil
			}
		}
	}
	return moments, nil
}

// overlap reports whether two lists share an object.
func overlap(named, family []Object) bool {
	return slices.ContainsFunc(named, func(o Object) bool { return slices.Contains(family, o) })
}
