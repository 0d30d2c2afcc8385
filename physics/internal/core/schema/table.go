package schema

import (
	"reflect"

	"github.com/retrace/retrace/physics/internal/core/bitset"
)

// Store is a [Table] or a [Single], seen as bytes.
type Store interface {
	// Bytes is the rows in use, as they lie in memory.
	Bytes() []byte
	Len() int
	// Resize sets how many rows are in use, without clearing any.
	Resize(rows int)
	// Reserve allocates room for the rows.
	Reserve(capacity int)
	// Track has each write from now on set its mark.
	Track(marks Marks)

	rowType() reflect.Type
	// swap exchanges the rows with those of another store of the same type.
	swap(other Store)
}

// Table is a store of rows. Its length is the high-water mark, and its capacity
// never changes. What lies past the length is not state.
//
// Checkpoints and hashes look only at the pages that are marked, so a write without a mark
// is a desync. Rows are therefore written only through the methods that mark them: Add,
// Append, Truncate, and those whose names start with Edit. A row that one of those returns
// may be written until the running call ends.
type Table[T any] struct {
	Rows  []T // to be read only
	marks Marks
}

// At returns a row, to be read only.
func (t *Table[T]) At(i int32) *T { return &t.Rows[i] }

// Edit returns a row to be written. Several workers may call it at once.
func (t *Table[T]) Edit(i int32) *T {
	t.marks.Set(i)
	return &t.Rows[i]
}

// EditRange returns the rows from first up to end, to be written.
func (t *Table[T]) EditRange(first, end int) []T {
	t.marks.SetRange(first, end)
	return t.Rows[first:end]
}

// EditSet returns all the rows, of which those in a set may be written.
func (t *Table[T]) EditSet(set *bitset.Set) []T {
	t.marks.setAll(set)
	return t.Rows
}

// Add appends a row. The caller has made sure that there is room.
func (t *Table[T]) Add(row T) {
	last := len(t.Rows)
	t.Rows = t.Rows[:last+1]
	*t.Edit(int32(last)) = row
}

// Append is [Table.Add] for any number of rows.
func (t *Table[T]) Append(rows []T) {
	first := len(t.Rows)
	t.Resize(first + len(rows))
	copy(t.Rows[first:], rows)
}

// Truncate drops all but the first rows.
func (t *Table[T]) Truncate(rows int) { t.Resize(min(rows, len(t.Rows))) }

// Bytes implements [Store].
func (t *Table[T]) Bytes() []byte { return SliceBytes(t.Rows) }

// Len implements [Store].
func (t *Table[T]) Len() int { return len(t.Rows) }

// Resize implements [Store].
func (t *Table[T]) Resize(rows int) {
	t.marks.SetRange(min(rows, len(t.Rows)), max(rows, len(t.Rows)))
	t.Rows = t.Rows[:rows]
}

// Reserve implements [Store].
func (t *Table[T]) Reserve(capacity int) { t.Rows = make([]T, 0, capacity) }

// Track implements [Store].
func (t *Table[T]) Track(marks Marks) { t.marks = marks }

func (t *Table[T]) rowType() reflect.Type { return reflect.TypeFor[T]() }

func (t *Table[T]) swap(other Store) {
	theirs := other.(*Table[T])
	t.marks.SetRange(0, max(len(t.Rows), len(theirs.Rows)))
	t.Rows, theirs.Rows = theirs.Rows, t.Rows
}

// Single is a store that always has exactly one row. The row may be written freely, since
// it always counts as marked.
type Single[T any] struct{ Row T }

// Bytes implements [Store].
func (s *Single[T]) Bytes() []byte { return BytesOf(&s.Row) }

// Len implements [Store].
func (s *Single[T]) Len() int { return 1 }

// Resize implements [Store]. The one row stays.
func (s *Single[T]) Resize(int) {}

// Reserve implements [Store]. The one row is already there.
func (s *Single[T]) Reserve(int) {}

// Track implements [Store]. The one row needs no mark.
func (s *Single[T]) Track(Marks) {}

func (s *Single[T]) rowType() reflect.Type { return reflect.TypeFor[T]() }

func (s *Single[T]) swap(other Store) {
	theirs := other.(*Single[T])
	s.Row, theirs.Row = theirs.Row, s.Row
}
