package recording

import (
	"slices"

	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// objectTables returns the tables whose rows are objects, with the engine's own bookkeeping last.
func objectTables(m *schema.Model) []*schema.TableInfo {
	var objects, freeLists []*schema.TableInfo
	for i := range m.Tables {
		t := &m.Tables[i]
		switch {
		case t.Part == schema.NoPart:
		case isFreeList(t):
			freeLists = append(freeLists, t)
		default:
			objects = append(objects, t)
		}
	}
	return append(objects, freeLists...)
}

var freeListLayout = schema.Of[pool.FreeList](&schema.Vocabulary{})

// isFreeList reports whether the table is another's list of free slots.
func isFreeList(t *schema.TableInfo) bool { return t.Layout.Name == freeListLayout.Name }

// isMadeByGame reports whether a table holds what a game creates or sets, and not what follows
// from that, such as contacts.
func isMadeByGame(t *schema.TableInfo) bool {
	return t.Generation != nil || t.IsOneObject() && !isFreeList(t)
}

// rowAt returns one of a table's rows, or nil if it has fewer.
func rowAt(t *schema.TableInfo, rows []byte, i int) []byte {
	if size := t.Layout.Size; (i+1)*size <= len(rows) {
		return rows[i*size : (i+1)*size]
	}
	return nil
}

// isLive reports whether a row holds an object. A dead one is zero but for its place in its pool.
func isLive(t *schema.TableInfo, row []byte) bool {
	if t.Generation != nil {
		return row != nil && t.Generation.Bits(row)&1 == 1
	}
	return t.IsOneObject() || slices.ContainsFunc(row, func(b byte) bool { return b != 0 })
}

// isSameObject reports whether two rows of one slot are both live, and in the same use of that slot.
func isSameObject(t *schema.TableInfo, a, b []byte) bool {
	if !isLive(t, a) || !isLive(t, b) {
		return false
	}
	return t.Generation == nil || t.Generation.Bits(a) == t.Generation.Bits(b)
}
