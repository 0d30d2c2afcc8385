package recording

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/schema"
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
func Diff(a, b *physics.World) []ObjectDiff { return Inspect(a).Diff(Inspect(b)) }

// Diff is the function [Diff] for worlds of any engine, with this one as A. Worlds of two
// engines have no object in common, so for them it returns nil.
func (v View) Diff(other View) []ObjectDiff {
	if v.Engine() != other.Engine() {
		return nil
	}
	var made, derived []ObjectDiff
	for _, t := range objectTables(v.core.Spec.Model) {
		list := &derived
		if t.Generation != nil || t.IsOneObject() && !isFreeList(t) {
			list = &made
		}
		switch rowsA, rowsB := v.rows(t), other.rows(t); {
		case bytes.Equal(rowsA, rowsB):
		case t.IsBytes():
			*list = append(*list, ObjectDiff{Object: Object{Kind: t.Kind}, Fields: diffBytes(t, v, other)})
		default:
			*list = diffRows(*list, t, rowsA, rowsB)
		}
	}
	slices.SortStableFunc(made, func(p, q ObjectDiff) int { return cmp.Or(len(q.Only)-len(p.Only), cmp.Compare(q.Gap, p.Gap)) })
	return append(made, derived...)
}

func diffRows(diffs []ObjectDiff, t *schema.TableInfo, rowsA, rowsB []byte) []ObjectDiff {
	zero := make([]byte, t.Layout.Size)
	var fields []FieldDiff
	for i := range max(len(rowsA), len(rowsB)) / t.Layout.Size {
		a, b := rowAt(t, rowsA, i), rowAt(t, rowsB, i)
		if bytes.Equal(a, b) {
			continue
		}
		d := ObjectDiff{Object: Object{t.Kind, i}}
		switch inA, inB := isLive(t, a), isLive(t, b); {
		case inA && inB:
			d.Gap = rowGap(t, a, b)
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
				fields = append(fields, FieldDiff{rowField(f, a), rowField(f, b)})
			}
		}
		d.Fields = slices.Clone(fields)
		diffs = append(diffs, d)
	}
	return diffs
}

func diffBytes(t *schema.TableInfo, a, b View) (fields []FieldDiff) {
	rowsA, rowsB := a.rows(t), b.rows(t)
	block := cmp.Or(a.blockType(t), b.blockType(t))
	if t.Kind != gameblock.KindGame && len(rowsA) != len(rowsB) {
		fields = append(fields, FieldDiff{lengthField(len(rowsA)), lengthField(len(rowsB))})
	}
	byteOf := func(rows []byte, at int) byte {
		if at < len(rows) {
			return rows[at]
		}
		return 0
	}
	for at := 0; at < max(len(rowsA), len(rowsB)) && len(fields) < maxFields; at++ {
		if byteOf(rowsA, at) != byteOf(rowsB, at) {
			inA, end := blockField(block, rowsA, 0, at)
			inB, _ := blockField(block, rowsB, 0, at)
			fields, at = append(fields, FieldDiff{inA, inB}), end-1
		}
	}
	return fields
}

func rowGap(t *schema.TableInfo, a, b []byte) (gap float64) {
	for i := range t.Position {
		along := t.Position[i].Value(a) - t.Position[i].Value(b)
		gap += float64(along * along)
	}
	return min(math.Sqrt(gap), math.MaxFloat64)
}

// Gap returns the farthest, in metres, that a body or a particle of one world is from the
// one in the same slot of another. It does not allocate.
func Gap(a, b *physics.World) float64 { return Inspect(a).Gap(Inspect(b)) }

// Gap is the function [Gap] for worlds of any engine. It is 0 for worlds of two engines.
func (v View) Gap(other View) (gap float64) {
	if v.Engine() != other.Engine() {
		return 0
	}
	tables := v.core.Spec.Model.Tables
	for i := range tables {
		t := &tables[i]
		if t.Position == nil {
			continue
		}
		rowsA, rowsB := v.rows(t), other.rows(t)
		for j := range min(len(rowsA), len(rowsB)) / t.Layout.Size {
			if p, q := rowAt(t, rowsA, j), rowAt(t, rowsB, j); isLive(t, p) && isLive(t, q) {
				gap = max(gap, rowGap(t, p, q))
			}
		}
	}
	return gap
}
