// Package schema reads the one declaration of each stored record, and derives
// from it the record's checks and portable bytes. It knows nothing of physics.
//
// A record is a struct of fixed-width numbers, bools, arrays and structs, with
// no padding but fields named _, which must stay zero. Its tags are:
//
//	range:"speed"  one of the names in range.go; every float needs one
//	max:"3"        an enum or count, from 0 to this
//	unit:"m/s"     for people
//	older:"0.1"    its value in a recording from before it was added, if not 0
//	rebuild:"no"   no shape's or contact's scratch follows from it: see [Basis]
//
// A tag on a struct or array applies to all that is inside it.
package schema

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
)

// Padding is the name of every field that only fills a gap.
const Padding = "padding"

// Field is one number of a record.
type Field struct {
	Name   string // such as "velocity.x" or "points[2].y"
	Unit   string
	Kind   reflect.Kind
	Offset int
	Size   int
	Range  Range
	Older  float64
	// Rebuilds says that the field is part of its record's [Basis].
	Rebuilds bool
}

// Layout is the fields of a record, in the order of their bytes.
type Layout struct {
	Name   string
	Size   int
	Fields []Field
	// RangeMask is nil if the record has a range that a mask cannot express.
	RangeMask RangeMask
}

// Of reads the declaration of T. A declaration that breaks the package's rules
// is a fault in the engine's source, so it panics, at start-up.
func Of[T any]() *Layout { return layoutOf(reflect.TypeFor[T]()) }

func layoutOf(t reflect.Type) *Layout {
	l := &Layout{Name: lowerFirst(t.Name())}
	l.add(t, "", 0, "")
	if l.Size != int(t.Size()) {
		panic(fmt.Sprintf("schema: %s ends in hidden padding", l.Name))
	}
	l.RangeMask = rangeMaskOf(l)
	return l
}

func (l *Layout) add(t reflect.Type, name string, offset int, tag reflect.StructTag) {
	switch t.Kind() {
	case reflect.Struct:
		for f := range t.Fields() {
			inner, innerTag := strings.TrimPrefix(name+"."+cmp.Or(f.Tag.Get("name"), lowerFirst(f.Name)), "."), f.Tag+" "+tag
			if f.Anonymous {
				inner = name
			}
			if f.Name == "_" {
				inner, innerTag = Padding, `max:"0"`
			}
			l.add(f.Type, inner, offset+int(f.Offset), innerTag)
		}
	case reflect.Array:
		for i := range t.Len() {
			inner := fmt.Sprintf("%s[%d]", name, i)
			if name == Padding {
				inner = name
			}
			l.add(t.Elem(), inner, offset+i*int(t.Elem().Size()), tag)
		}
	default:
		f := Field{Name: cmp.Or(name, "value"), Unit: tag.Get("unit"), Kind: t.Kind(), Offset: offset, Size: int(t.Size())}
		if offset != l.Size || offset%f.Size != 0 {
			panic(fmt.Sprintf("schema: %s.%s is not aligned by explicit padding", l.Name, name))
		}
		f.Older, _ = strconv.ParseFloat(tag.Get("older"), 64) // 0 without the tag
		f.Rebuilds = tag.Get("rebuild") != "no"
		var ok bool
		f.Range, ok = rangeOf(f.Kind, tag)
		if !ok {
			panic(fmt.Sprintf("schema: %s.%s has no range, or a type that cannot be stored", l.Name, name))
		}
		l.Fields = append(l.Fields, f)
		l.Size += f.Size
	}
}

func rangeOf(kind reflect.Kind, tag reflect.StructTag) (Range, bool) {
	r, named := ranges[tag.Get("range")]
	switch kind {
	case reflect.Bool:
		return Range{Max: 1, Unsigned: true, Closed: true}, true
	case reflect.Float32:
		// A limit such as 1e-6 must admit the float32 that is written 1e-6.
		r.Min, r.Max = float64(float32(max(r.Min, -math.MaxFloat32))), float64(float32(min(r.Max, math.MaxFloat32)))
		return r, named
	case reflect.Float64:
		return r, named
	case reflect.Uint8, reflect.Int32, reflect.Uint32, reflect.Uint64:
		if n, err := strconv.Atoi(tag.Get("max")); err == nil {
			return Range{Max: float64(n), Unsigned: true, Closed: true}, true
		}
		if tag.Get("range") == "" {
			return ranges["finite"], true
		}
		return r, named
	default:
		return r, false
	}
}

func lowerFirst(name string) string {
	if name == strings.ToUpper(name) {
		return strings.ToLower(name)
	}
	return strings.ToLower(name[:1]) + name[1:]
}
