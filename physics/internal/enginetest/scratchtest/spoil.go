package scratchtest

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/retrace/retrace/physics/internal/core/bitset"
)

// Spoil fills the transient scratch with nonsense. If any is then read before it is written, the
// world no longer steps as its fresh copy does.
func (r *Roles[S]) Spoil(s *S) {
	for _, path := range r.Transient {
		spoil(FieldAt(s, path), r.Borrowed)
	}
}

// SpoilBytes makes each float in some memory a large negative number. A NaN would be unfair to the
// particle kernels, which read past a list's end and multiply what they find by 0.
func SpoilBytes(memory []byte) {
	for i := range memory {
		memory[i] = 0xc5
	}
}

// spoil spoils each float in a value, and fills each set. It does not follow pointers. It leaves
// integers, which would make a wrong read panic far from its cause.
func spoil(v reflect.Value, borrowed []reflect.Type) {
	switch {
	case slices.Contains(borrowed, v.Type()):
	case v.Type() == reflect.TypeFor[bitset.Set]():
		set, _ := reflect.TypeAssert[*bitset.Set](v.Addr())
		for i := range int32(16) {
			set.Add(i)
		}
	case v.CanFloat():
		v.SetFloat(-6000)
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			spoil(unlocked(v.Field(i)), borrowed)
		}
	case v.Kind() == reflect.Array:
		spoilElements(v.Slice(0, v.Len()))
	case v.Kind() == reflect.Slice:
		spoilElements(v.Slice(0, v.Cap()))
	}
}

// spoilElements spoils the floats of a slice as plain bytes, for speed.
func spoilElements(all reflect.Value) {
	if all.Len() == 0 {
		return
	}
	element := all.Type().Elem()
	floats, known := floatsByType[element]
	if !known {
		floats = floatsOf(element, 0)
		floatsByType[element] = floats
	}
	size := int(element.Size())
	memory := unsafe.Slice((*byte)(all.UnsafePointer()), all.Len()*size)
	for _, f := range floats {
		for at := f.offset; at < len(memory); at += size {
			SpoilBytes(memory[at : at+f.size])
		}
	}
}

type byteSpan struct{ offset, size int }

// floatsByType caches the results of floatsOf.
var floatsByType = map[reflect.Type][]byteSpan{}

// floatsOf returns where the floats are in a type that starts at an offset.
func floatsOf(typ reflect.Type, offset int) (floats []byteSpan) {
	switch typ.Kind() {
	case reflect.Float32, reflect.Float64:
		return []byteSpan{{offset, int(typ.Size())}}
	case reflect.Struct:
		for field := range typ.Fields() {
			floats = append(floats, floatsOf(field.Type, offset+int(field.Offset))...)
		}
	case reflect.Array:
		for i := range typ.Len() {
			floats = append(floats, floatsOf(typ.Elem(), offset+i*int(typ.Elem().Size()))...)
		}
	default:
	}
	return floats
}
