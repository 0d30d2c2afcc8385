package inspect

import (
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

// Line is a row of the inspector. A field that differs takes two: run A's, then run B's.
type Line struct {
	recording.Field
	Before  *recording.Field // what it was a step earlier, if that was something else
	Differs bool
	OfB     bool
	// How far B's value is from A's.
	Ulps  uint64
	Delta float64
}

// Lines lists an object's fields in world a, and those that differ in b, which may be
// nil. Those come first, led by any that are among the first to have differed.
// Before is its fields a step earlier, or nil.
func Lines(a, b *physics.World, o Object, before []recording.Field, first []recording.FieldDiff) []Line {
	fields, others := fieldsOf(a, o), fieldsOf(b, o)
	if fields == nil {
		fields, others = others, nil
	}
	var differing, same, slot []Line
	for i, f := range fields {
		line := Line{Field: f}
		if old := twin(before, i, f.Name); old != nil && old.Bits != f.Bits {
			line.Before = old
		}
		other := twin(others, i, f.Name)
		switch line.Differs = other != nil && other.Bits != f.Bits; {
		case line.Differs:
			differing = append(differing, line, Line{Field: *other, Differs: true, OfB: true, Ulps: recording.FieldDiff{A: f, B: *other}.Ulps(),
				Delta: other.Float() - f.Float()})
		case f.Name == "generation" || f.Name == "nextFree": // the pool's, and seldom of interest
			slot = append(slot, line)
		default:
			same = append(same, line)
		}
	}
	rank := func(l Line) int {
		if slices.ContainsFunc(first, func(d recording.FieldDiff) bool { return d.A.Name == l.Name }) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(differing, func(p, q Line) int { return cmp.Compare(rank(p), rank(q)) })
	return slices.Concat(differing, same, slot)
}

func fieldsOf(w *physics.World, o Object) []recording.Field {
	if w == nil || !recording.Inspect(w).Has(o) {
		return nil
	}
	return recording.Inspect(w).Fields(o)
}

// twin returns the field at an index if it has a name. Two game blocks may not line up.
func twin(fields []recording.Field, i int, name string) *recording.Field {
	if i < len(fields) && fields[i].Name == name {
		return &fields[i]
	}
	return nil
}
