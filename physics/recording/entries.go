package recording

import (
	"fmt"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/record/catalog"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// entryMemory is about what one entry takes once it has been read into a list.
const entryMemory = 1024

// eachEntry visits the entries on the way to a point.
func (r *Run) eachEntry(id history.ID, visit func(history.Entry, *history.Decoder) error) error {
	data, err := r.line.Entries(id)
	entries := history.Decoder{Rest: data}
	var fields history.Decoder // it escapes to visit, so one serves all the entries
	for err == nil && len(entries.Rest) > 0 {
		var kind uint8
		kind, fields = entries.Item()
		if !entries.Short {
			err = visit(history.Entry(kind), &fields)
		}
		if entries.Short || fields.Short {
			return fault.New(physics.ErrFormat, "an entry is malformed")
		}
	}
	return err
}

// pointsAfter returns the points on the way from a step of the run to the next.
func (r *Run) pointsAfter(step uint64) ([]history.ID, error) {
	r.recorder.endPending()
	if r.forgot(step) {
		return nil, errForgotten
	}
	return r.line.AppendPointsAfter(nil, step), nil
}

// anyPoint is a bound that leaves out no point.
const anyPoint history.ID = math.MaxInt64

// collectEntries lists what read makes of one kind of entry, between a step and the next, up to a point.
func collectEntries[T any](r *Run, after uint64, until history.ID, wanted history.Entry, read func(*history.Decoder) (T, bool)) (list []T, err error) {
	points, err := r.pointsAfter(after)
	if err != nil {
		return nil, err
	}
	for _, id := range points {
		if id > until {
			break
		}
		err := r.eachEntry(id, func(kind history.Entry, d *history.Decoder) error {
			if kind == wanted {
				item, ok := read(d)
				if ok {
					list = append(list, item)
				}
			}
			return r.checkEntryCount(len(list))
		})
		if err != nil {
			return nil, fmt.Errorf("after step %d: %w", after, err)
		}
	}
	return list, nil
}

// checkEntryCount refuses a file that has more entries in one step than memory may hold.
func (r *Run) checkEntryCount(entries int) error {
	need := int64(entries) * entryMemory
	allowed := r.source.options.MaxMemory / 4
	if r.line.OnFile() && need > allowed {
		return catalog.OverLimit("the list of one step's calls", need, allowed)
	}
	return nil
}

// leadsTo reports whether the run has the calls that lead to a step. It lacks those of its first
// step, which is no error. It fails for a step before that, or more than one after its last.
func (r *Run) leadsTo(step uint64) (bool, error) {
	if step < r.First() || step > r.Last()+1 {
		return false, r.errOutside(step)
	}
	return step > r.First(), nil
}

// Figures returns what the game drew at a step.
func (r *Run) Figures(step uint64) ([]Figure, error) {
	if !r.has(step) {
		return nil, r.errOutside(step)
	}
	return collectEntries(r, step, anyPoint, history.Figure, readFigure)
}

// Value is a number that the game recorded.
type Value struct {
	Name  string
	Value float64
}

// Values returns the numbers that the game recorded at a step.
func (r *Run) Values(step uint64) ([]Value, error) {
	if !r.has(step) {
		return nil, r.errOutside(step)
	}
	return collectEntries(r, step, anyPoint, history.Value, func(d *history.Decoder) (Value, bool) {
		number := math.Float64frombits(d.Fixed(8))
		return Value{Name: d.Text(), Value: number}, true
	})
}
