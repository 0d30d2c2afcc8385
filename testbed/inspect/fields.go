package inspect

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/session"
)

// Line is a row of the inspector. A field that differs takes two: run A's, then run B's.
type Line struct {
	recording.Field
	Before  *recording.Field // what it was a step earlier, if that was something else
	Differs bool
	OfB     bool
	Pair    recording.FieldDiff // both values, on the line of run B
}

// Lines lists an object's fields in state a, and those that differ in b, which may be
// nil. Those come first, led by any that are among the first to have differed.
// Before is its fields a step earlier, or nil.
func Lines(a, b *session.State, o Object, before []recording.Field, first []recording.FieldDiff) []Line {
	fields, others := fieldsOf(a, o), fieldsOf(b, o)
	if fields == nil { // Only run B has the object.
		fields, others = others, nil
	}
	beforeByName, othersByName := byName(before), byName(others)
	var differing, same, slot []Line
	for _, f := range fields {
		line := Line{Field: f}
		if old := beforeByName[f.Name]; old != nil && old.Bits != f.Bits {
			line.Before = old
		}
		other := othersByName[f.Name]
		line.Differs = other != nil && other.Bits != f.Bits
		switch {
		case line.Differs:
			pair := recording.FieldDiff{A: f, B: *other}
			differing = append(differing, line, Line{Field: *other, Differs: true, OfB: true, Pair: pair})
		case f.Name == "generation" || f.Name == "nextFree": // The pool's own fields are seldom of interest.
			slot = append(slot, line)
		default:
			same = append(same, line)
		}
	}
	rank := func(l Line) int {
		switch {
		case slices.ContainsFunc(first, func(d recording.FieldDiff) bool { return d.A.Name == l.Name }):
			return 0
		case Derived(a.View, o.Kind, l.Name):
			return 2
		}
		return 1
	}
	slices.SortStableFunc(differing, func(p, q Line) int { return cmp.Compare(rank(p), rank(q)) })
	return slices.Concat(differing, same, slot)
}

// byName indexes some fields. Two game blocks may not line up, as when a list is longer in one.
func byName(fields []recording.Field) map[string]*recording.Field {
	index := make(map[string]*recording.Field, len(fields))
	for i := range fields {
		index[fields[i].Name] = &fields[i]
	}
	return index
}
