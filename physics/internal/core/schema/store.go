package schema

import (
	"slices"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// BytesOf returns the memory of a record.
func BytesOf[T any](record *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(record)), unsafe.Sizeof(*record))
}

// SliceBytes returns the memory of some records.
func SliceBytes[T any](records []T) []byte {
	var zero T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(records))), len(records)*int(unsafe.Sizeof(zero)))
}

// RecordsOf undoes [SliceBytes].
func RecordsOf[T any](memory []byte) []T {
	var zero T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(memory))), len(memory)/int(unsafe.Sizeof(zero)))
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
