// Package gameblock packs a game's own struct into the same bytes on every
// target, and describes its fields as text. It also has the tables that hold the
// struct in a state, and the patches by which a journal records its changes.
package gameblock

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/cpu"

	"github.com/retrace/retrace/physics/internal/core/fault"
)

// Codec packs the values of one type, little-endian and without padding.
type Codec struct {
	// Names is the type as Go would write it, such as
	// "{Score int32; Enemies [20]{HP float32}}". A list of up to 8 items starts with "[<=8]".
	Names  string
	Size   int // of a packed value, in bytes
	root   reflect.Type
	leaves []leaf // in the order in which they are packed
	spans  []span // one for each packed byte
}

// leaf is one number of a value in memory.
type leaf struct {
	offset, size int
	packedAt     int
	kind         reflect.Kind
	list         *listShape // if the number is a list's length. The leaves of its items come next.
}

// span is how far a packed byte is into its number, and that number's size.
type span struct{ into, size uint8 }

// fieldSpan returns where the number that holds a packed byte starts and ends.
func (c *Codec) fieldSpan(at int) (start, end int) {
	start = at - int(c.spans[at].into)
	return start, start + int(c.spans[at].size)
}

// codecs caches the codec of each type, since a game may ask for it on every frame.
// A codec never changes.
var codecs sync.Map

// For returns the codec of a type, if its packed size is at most room.
func For(t reflect.Type, room int) (*Codec, error) {
	if known, ok := codecs.Load(t); ok && known.(*Codec).Size <= room {
		return known.(*Codec), nil
	}
	names, size, err := describe(t, t.String())
	if err != nil {
		return nil, err
	}
	if size > room {
		return nil, &fault.Capacity{Name: "Capacity.GameBytes", Have: room, Need: size}
	}
	c := &Codec{Names: names, Size: size, root: t}
	walk(t, 0, t.String, func(l leaf, _ func() string) {
		l.packedAt = len(c.spans)
		c.leaves = append(c.leaves, l)
		for into := range uint8(l.size) {
			c.spans = append(c.spans, span{into, uint8(l.size)})
		}
	})
	declare(names)
	codecs.Store(t, c)
	return c, nil
}

// describe returns the text of [Codec.Names] for a type, and its packed size. The path names the
// type in an error.
func describe(t reflect.Type, path string) (names string, size int, err error) {
	switch t.Kind() {
	case reflect.Bool, reflect.Float32, reflect.Float64,
		reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64,
		reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return t.Kind().String(), int(t.Size()), nil
	case reflect.Array:
		names, size, err = describe(t.Elem(), path+"[]")
		return fmt.Sprintf("[%d]%s", t.Len(), names), t.Len() * size, err
	case reflect.Struct:
		if isList(t) {
			return describeList(t, path)
		}
		var fields []string
		for f := range t.Fields() {
			if f.Name == "_" {
				continue
			}
			inner, innerSize, err := describe(f.Type, path+"."+f.Name)
			if err != nil {
				return "", 0, err
			}
			fields = append(fields, f.Name+" "+inner)
			size += innerSize
		}
		return "{" + strings.Join(fields, "; ") + "}", size, nil
	default:
		return "", 0, fault.New(fault.ErrInvalid,
			"%s has the type %v: only fixed-width numbers, bools, and arrays, structs and physics.Lists of them can be stored", path, t)
	}
}

// walk visits the numbers of a type in order, each with a function that names it. Names are
// made on demand, since only an error needs one.
func walk(t reflect.Type, offset int, name func() string, visit func(leaf, func() string)) {
	switch {
	case t.Size() == 0: // it holds no number
	case t.Kind() == reflect.Array:
		for i := range t.Len() {
			walk(t.Elem(), offset+i*int(t.Elem().Size()), func() string { return fmt.Sprintf("%s[%d]", name(), i) }, visit)
		}
	case isList(t):
		walkList(t, offset, name, visit)
	case t.Kind() == reflect.Struct:
		for f := range t.Fields() {
			if f.Name != "_" {
				walk(f.Type, offset+int(f.Offset), func() string { return name() + "." + f.Name }, visit)
			}
		}
	default:
		visit(leaf{offset: offset, size: int(t.Size()), kind: t.Kind()}, name)
	}
}

// Pack writes a value's memory to packed, which has the codec's size. It refuses
// a NaN, whose bits differ between targets. The unused items of a list are written as zeros.
func (c *Codec) Pack(packed, value []byte) error { return c.pack(c.leaves, packed, value) }

func (c *Codec) pack(leaves []leaf, packed, value []byte) error {
	for i := 0; i < len(leaves); i++ {
		l := &leaves[i]
		field := value[l.offset : l.offset+l.size]
		if isNaN(l.kind, field) {
			return fault.New(fault.ErrInvalid, "%s is NaN", c.nameOf(l.offset))
		}
		stored := packed[l.packedAt : l.packedAt+l.size]
		copy(stored, field)
		if cpu.IsBigEndian {
			slices.Reverse(stored)
		}
		if l.list == nil {
			continue
		}
		used, unused := l.list.split(leaves[i+1:], l.list.lengthIn(field))
		if err := c.pack(used, packed, value); err != nil {
			return err
		}
		if len(unused) > 0 {
			last := unused[len(unused)-1]
			clear(packed[unused[0].packedAt : last.packedAt+last.size])
		}
		i += len(used) + len(unused)
	}
	return nil
}

// isNaN reports whether the memory of a number holds a NaN.
func isNaN(kind reflect.Kind, memory []byte) bool {
	switch kind {
	case reflect.Float32:
		return math.IsNaN(float64(math.Float32frombits(binary.NativeEndian.Uint32(memory))))
	case reflect.Float64:
		return math.IsNaN(math.Float64frombits(binary.NativeEndian.Uint64(memory)))
	default:
		return false
	}
}

// nameOf returns the path of the number at an offset in memory, such as "main.State.Trail[1].Y".
func (c *Codec) nameOf(offset int) (found string) {
	walk(c.root, 0, c.root.String, func(l leaf, name func() string) {
		if l.offset == offset {
			found = name()
		}
	})
	return found
}

// Unpack fills the memory of a value from packed bytes. If the value is zero, they may lack
// their trailing zeros. They need not be trusted: bools and the lengths of lists are held to range.
func (c *Codec) Unpack(value, packed []byte) { unpack(c.leaves, value, packed) }

func unpack(leaves []leaf, value, packed []byte) {
	for i := 0; i < len(leaves) && leaves[i].packedAt < len(packed); i++ {
		l := &leaves[i]
		field := value[l.offset : l.offset+l.size]
		copy(field, packed[l.packedAt:])
		if cpu.IsBigEndian {
			slices.Reverse(field)
		}
		if l.kind == reflect.Bool {
			field[0] = min(field[0], 1)
		}
		if l.list == nil {
			continue
		}
		length := l.list.lengthIn(field)
		binary.NativeEndian.PutUint32(field, uint32(length))
		used, unused := l.list.split(leaves[i+1:], length)
		unpack(used, value, packed)
		if len(unused) > 0 {
			last := unused[len(unused)-1]
			clear(value[unused[0].offset : last.offset+last.size])
		}
		i += len(used) + len(unused)
	}
}
