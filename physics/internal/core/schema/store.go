package schema

import (
	"reflect"
	"slices"
	"unsafe"

	"golang.org/x/sys/cpu"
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
	rowType() reflect.Type
}

// Table is a store of rows. Its length is the high-water mark, and its capacity
// never changes. What lies past the length is not state.
type Table[T any] []T

// Add appends a row. The caller has made sure that there is room.
func (t *Table[T]) Add(row T) {
	*t = (*t)[:len(*t)+1]
	(*t)[len(*t)-1] = row
}

// Bytes implements [Store].
func (t *Table[T]) Bytes() []byte { return SliceBytes(*t) }

// Len implements [Store].
func (t *Table[T]) Len() int { return len(*t) }

// Resize implements [Store].
func (t *Table[T]) Resize(rows int) { *t = (*t)[:rows] }

// Reserve implements [Store].
func (t *Table[T]) Reserve(capacity int) { *t = make([]T, 0, capacity) }

func (t *Table[T]) rowType() reflect.Type { return reflect.TypeFor[T]() }

// Single is a store that always has exactly one row.
type Single[T any] struct{ Row T }

// Bytes implements [Store].
func (s *Single[T]) Bytes() []byte { return BytesOf(&s.Row) }

// Len implements [Store].
func (s *Single[T]) Len() int { return 1 }

// Resize implements [Store]. The one row stays.
func (s *Single[T]) Resize(int) {}

// Reserve implements [Store]. The one row is already there.
func (s *Single[T]) Reserve(int) {}

func (s *Single[T]) rowType() reflect.Type { return reflect.TypeFor[T]() }

// BytesOf returns the memory of a record.
func BytesOf[T any](record *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(record)), unsafe.Sizeof(*record))
}

// SliceBytes returns the memory of some records.
func SliceBytes[T any](records []T) []byte {
	var zero T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(records))), len(records)*int(unsafe.Sizeof(zero)))
}

// Copy copies whole records between memory and their stored, little-endian
// form, in either direction.
func (l *Layout) Copy(dst, src []byte) {
	copied := copy(dst, src)
	l.Swap(dst[:copied])
}

// Encode returns the stored form of some records that have the layout.
func Encode[T any](l *Layout, records []T) []byte {
	stored := make([]byte, len(records)*l.Size)
	l.Copy(stored, SliceBytes(records))
	return stored
}

// Decode returns record i of some stored ones that have the layout.
func Decode[T any](l *Layout, stored []byte, i int) (record T) {
	l.Copy(BytesOf(&record), stored[i*l.Size:])
	return record
}

// Swap is [Layout.Copy] in place. On a little-endian machine it does nothing.
func (l *Layout) Swap(records []byte) {
	if !cpu.IsBigEndian {
		return
	}
	for ; len(records) > 0; records = records[l.Size:] {
		for _, f := range l.Fields {
			slices.Reverse(records[f.Offset : f.Offset+f.Size])
		}
	}
}
