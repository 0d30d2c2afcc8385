package recording

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/retrace/retrace/physics"
)

// ObjectDiff is an object that differs between two states.
type ObjectDiff struct {
	Object
	Label  string      // the game's name for it, in a [Comparison]
	Only   string      // "A" or "B" if the other state lacks it, or ""
	Gap    float64     // m between its two positions, if it has any
	Fields []FieldDiff // a field of an object that is missing counts as zero
}

// Diff returns the objects that differ between two worlds, by even one bit. What a game
// makes comes before what follows from it, such as contacts. Within each, missing objects
// come first, and then those that are farthest apart.
func Diff(a, b *physics.World) []ObjectDiff {
	var made, derived []ObjectDiff
	for i := range tables {
		t, list := &tables[i], &derived
		if t.generation != nil || t.alone() && !t.isPool() {
			list = &made
		}
		if rowsA, rowsB := Inspect(a).rows(t), Inspect(b).rows(t); bytes.Equal(rowsA, rowsB) {
			continue
		} else if t.isBytes() {
			*list = append(*list, ObjectDiff{Object: Object{Kind: t.kind}, Fields: diffBytes(t, Inspect(a), Inspect(b))})
		} else {
			*list = t.diffRows(*list, rowsA, rowsB)
		}
	}
	slices.SortStableFunc(made, func(p, q ObjectDiff) int { return cmp.Or(len(q.Only)-len(p.Only), cmp.Compare(q.Gap, p.Gap)) })
	return append(made, derived...)
}

func (t *table) diffRows(diffs []ObjectDiff, rowsA, rowsB []byte) []ObjectDiff {
	zero := make([]byte, t.Layout.Size)
	var fields []FieldDiff
	for i := range max(len(rowsA), len(rowsB)) / t.Layout.Size {
		a, b := t.row(rowsA, i), t.row(rowsB, i)
		if bytes.Equal(a, b) {
			continue
		}
		d := ObjectDiff{Object: Object{t.kind, i}}
		switch inA, inB := t.live(a), t.live(b); {
		case inA && inB:
			d.Gap = t.gap(a, b)
		case inA || !inB && b == nil:
			d.Only = "A"
		case inB || a == nil:
			d.Only = "B"
		}
		if a == nil {
			a = zero
		} else if b == nil {
			b = zero
		}
		fields = fields[:0]
		for j := range t.Layout.Fields {
			if f := &t.Layout.Fields[j]; f.Bits(a) != f.Bits(b) {
				fields = append(fields, FieldDiff{t.field(f, a), t.field(f, b)})
			}
		}
		d.Fields = slices.Clone(fields)
		diffs = append(diffs, d)
	}
	return diffs
}

func diffBytes(t *table, a, b View) (fields []FieldDiff) {
	rowsA, rowsB := a.rows(t), b.rows(t)
	block := cmp.Or(a.blockType(t), b.blockType(t))
	if t.kind != kindGame && len(rowsA) != len(rowsB) {
		fields = append(fields, FieldDiff{lengthField(len(rowsA)), lengthField(len(rowsB))})
	}
	byteOf := func(rows []byte, at int) byte {
		if at < len(rows) {
			return rows[at]
		}
		return 0
	}
	for at := 0; at < max(len(rowsA), len(rowsB)) && len(fields) < mostFields; at++ {
		if byteOf(rowsA, at) != byteOf(rowsB, at) {
			inA, end := blockField(block, rowsA, 0, at)
			inB, _ := blockField(block, rowsB, 0, at)
			fields, at = append(fields, FieldDiff{inA, inB}), end-1
		}
	}
	return fields
}

func (t *table) gap(a, b []byte) (gap float64) {
	for i := range t.position {
		along := t.position[i].Value(a) - t.position[i].Value(b)
		gap += float64(along * along)
	}
	return min(math.Sqrt(gap), math.MaxFloat64)
}

// Gap returns the farthest, in metres, that a body or a particle of one world is from the
// one in the same slot of another. It does not allocate.
func Gap(a, b *physics.World) (gap float64) {
	for i := range tables {
		t := &tables[i]
		if t.position == nil {
			continue
		}
		rowsA, rowsB := Inspect(a).rows(t), Inspect(b).rows(t)
		for j := range min(len(rowsA), len(rowsB)) / t.Layout.Size {
			if p, q := t.row(rowsA, j), t.row(rowsB, j); t.live(p) && t.live(q) {
				gap = max(gap, t.gap(p, q))
			}
		}
	}
	return gap
}
