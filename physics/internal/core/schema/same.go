package schema

import (
	"bytes"
	"unsafe"
)

// SameBits reports whether two records are equal bit for bit. Use it in place of == wherever
// "unchanged" skips work on scratch, because == takes −0 for 0.
func SameBits[T any](a, b *T) bool { return bytes.Equal(BytesOf(a), BytesOf(b)) }

// AllSame reports whether each record in some memory is, by a test, the same as its like in as much other memory.
func AllSame[T any](memory, other []byte, same func(a, b *T) bool) bool {
	records, others := RecordsOf[T](memory), RecordsOf[T](other)
	for i := range records {
		if !same(&records[i], &others[i]) {
			return false
		}
	}
	return true
}

// Basis is the fields of a record that scratch is derived from, so a restore can keep the scratch
// of a record whose basis has not changed. It is all the fields but those tagged rebuild:"no", so
// a new field counts unless its declaration says otherwise.
type Basis[T any] []maskedWord

// maskedWord is the bits that count in one of a record's 64-bit words.
type maskedWord struct {
	offset int
	mask   uint64
}

// BasisOf reads the declaration of T, whose size is a multiple of eight.
func BasisOf[T any](v *Vocabulary) (basis Basis[T]) {
	layout := Of[T](v)
	masks := make([]uint64, layout.Size/8)
	for _, f := range layout.Fields {
		if f.Rebuilds && f.Name != Padding {
			copy(SliceBytes(masks)[f.Offset:], bytes.Repeat([]byte{0xff}, f.Size))
		}
	}
	for word, mask := range masks {
		if mask != 0 {
			basis = append(basis, maskedWord{8 * word, mask})
		}
	}
	return basis
}

// Same reports whether two records have the same bits in the fields of the basis.
func (basis Basis[T]) Same(a, b *T) bool {
	var differing uint64
	for _, w := range basis {
		differing |= (wordAt(a, w.offset) ^ wordAt(b, w.offset)) & w.mask
	}
	return differing == 0
}

func wordAt[T any](record *T, offset int) uint64 {
	return *(*uint64)(unsafe.Add(unsafe.Pointer(record), offset))
}
