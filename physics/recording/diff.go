package recording

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// ObjectDiff is an object that differs between two states.
type ObjectDiff struct {
	Object
	Label  string      // the game's name for it, in a [Comparison]; for a geometry, its digest
	Only   string      // "A" or "B" if the other state lacks it, or ""
	Gap    float64     // m between its two positions; 0 if it has none, or the slot holds two different objects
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
		if isMadeByGame(t) {
			made = diffTable(made, t, v, other)
		} else {
			derived = diffTable(derived, t, v, other)
		}
	}
	slices.SortStableFunc(made, func(p, q ObjectDiff) int {
		missingFirst := len(q.Only) - len(p.Only)
		return cmp.Or(missingFirst, cmp.Compare(q.Gap, p.Gap))
	})
	return append(made, derived...)
}

// diffTable appends the objects of one table that differ.
func diffTable(diffs []ObjectDiff, t *schema.TableInfo, a, b View) []ObjectDiff {
	rowsA, rowsB := a.rows(t), b.rows(t)
	switch {
	case bytes.Equal(rowsA, rowsB):
		return diffs
	case t.IsBytes():
		return append(diffs, ObjectDiff{Object: Object{Kind: t.Kind}, Fields: diffBytes(t, a, b)})
	case t.Name == asset.TableName:
		return diffAssets(diffs, t, rowsA, rowsB)
	}
	return diffRows(diffs, t, rowsA, rowsB)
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
		d.Only = onlyIn(t, a, b)
		d.Gap = rowGap(t, a, b)
		if a == nil {
			a = zero
		} else if b == nil {
			b = zero
		}
		fields = appendFieldDiffs(fields[:0], t.Layout, a, b)
		d.Fields = slices.Clone(fields)
		diffs = append(diffs, d)
	}
	return diffs
}

// appendFieldDiffs appends the fields that differ between two rows, with each digest as one.
func appendFieldDiffs(fields []FieldDiff, l *schema.Layout, a, b []byte) []FieldDiff {
	for i := 0; i < len(l.Fields); i++ {
		f := &l.Fields[i]
		if _, isDigest := l.DigestAt(i); !isDigest {
			if f.Bits(a) != f.Bits(b) {
				fields = append(fields, FieldDiff{rowField(f, a), rowField(f, b)})
			}
			continue
		}
		inA, digestA, _ := digestIn(l, i, a, (*schema.Field).Bits)
		inB, digestB, _ := digestIn(l, i, b, (*schema.Field).Bits)
		if digestA != digestB {
			fields = append(fields, FieldDiff{inA, inB})
		}
		i += schema.DigestWords - 1
	}
	return fields
}

// diffAssets compares the geometries in use by digest and not by row, since one that a world has
// alone moves all the rows after it. Each has its row in A, or else in B.
func diffAssets(diffs []ObjectDiff, t *schema.TableInfo, bytesA, bytesB []byte) []ObjectDiff {
	rowsA := schema.RecordsOf[asset.InUse](bytesA)
	rowsB := schema.RecordsOf[asset.InUse](bytesB)
	add := func(row int, d asset.Digest, only string, a, b asset.InUse) {
		fields := appendFieldDiffs(nil, t.Layout, schema.BytesOf(&a), schema.BytesOf(&b))
		diffs = append(diffs, ObjectDiff{Object: Object{t.Kind, row}, Label: d.String(), Only: only, Fields: fields})
	}
	for row, a := range rowsA {
		b, inBoth := findAsset(rowsB, a.Digest)
		switch {
		case !inBoth:
			add(row, a.Digest, "A", a, b)
		case a != b:
			add(row, a.Digest, "", a, b)
		}
	}
	for row, b := range rowsB {
		if a, inBoth := findAsset(rowsA, b.Digest); !inBoth {
			add(row, b.Digest, "B", a, b)
		}
	}
	return diffs
}

// findAsset returns the row with a digest, or else the zero one.
func findAsset(rows []asset.InUse, d asset.Digest) (asset.InUse, bool) {
	i, found := slices.BinarySearchFunc(rows, d, func(row asset.InUse, d asset.Digest) int { return row.Digest.Compare(d) })
	if !found {
		return asset.InUse{}, false
	}
	return rows[i], true
}

// onlyIn returns the name of the one side that has an object in a slot, or "". A dead slot
// counts for a side if the other side's table does not reach that far, and so has a nil row.
func onlyIn(t *schema.TableInfo, a, b []byte) string {
	liveA, liveB := isLive(t, a), isLive(t, b)
	switch {
	case liveA && liveB:
		return ""
	case liveA:
		return "A"
	case liveB:
		return "B"
	case b == nil:
		return "A"
	case a == nil:
		return "B"
	}
	return ""
}

// diffBytes compares a table of plain bytes, by the fields of the game block if it has them.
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
			fields = append(fields, FieldDiff{inA, inB})
			at = end - 1 // the field's other bytes are done too
		}
	}
	return fields
}

// rowGap returns the distance between the positions in two rows, or 0 unless both hold the same object.
func rowGap(t *schema.TableInfo, a, b []byte) float64 {
	if !isSameObject(t, a, b) {
		return 0
	}
	squared := 0.0
	for i := range t.Position {
		along := t.Position[i].Value(a) - t.Position[i].Value(b)
		squared += float64(along * along)
	}
	return min(math.Sqrt(squared), math.MaxFloat64)
}

// Gap returns the farthest, in meters, that a body or a particle of one world is from the one
// with the same id in another. Two objects that only share a reused slot have no gap. It does not allocate.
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
			gap = max(gap, rowGap(t, rowAt(t, rowsA, j), rowAt(t, rowsB, j)))
		}
	}
	return gap
}
