// Package schema reads the one declaration of each stored record and table, and derives
// from it the checks, the portable bytes, and what a debugger shows. It knows nothing of physics.
//
// A record is a struct of fixed-width numbers, bools, arrays and structs, with
// no padding but fields named _, which must stay zero. Its tags are:
//
//	name:"fat"        the stored name, which is permanent; without it, the Go name from a small letter
//	range:"speed"     a range of the [Vocabulary]; every float needs one
//	enum:"bodyType"   an enum of the [Vocabulary], which names the values and bounds them
//	max:"3"           a count, from 0 to this
//	ref:"body"        the kind of object that an id or an index names: see [Reference]
//	unit:"m/s"        for people
//	default:"0.6"     its value when a def leaves it out, if not 0; "all" is every bit
//	inverse:"enabled" the name under which a game sets the opposite of this bool
//	older:"0.1"       its value in a recording from before it was added, if not 0
//	rebuild:"no"      no shape's or contact's scratch follows from it: see [Basis]
//
// A tag on a struct or array, other than the name, applies to all that is inside it.
// A digest needs none: see [DigestUnit]. [ModelOf] gives the tags of a table.
package schema

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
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
	Enum   *Enum // nil for a plain number
	Ref    Reference
	Older  float64
	// Default is the field's bits when a def leaves it out. While the field that
	// DefaultUnless names is set, the default is 0 instead.
	Default       uint64
	DefaultUnless string
	Inverse       string
	// Rebuilds says that the field is part of its record's [Basis].
	Rebuilds bool
}

// Reference says which object a field names. Its tag is the kind, then any of the options
// "plus1" and "owner", with commas between.
type Reference struct {
	Kind string // "" if the field names nothing
	// Plus1 says that the field holds the index plus 1, and 0 for none.
	Plus1 bool
	// Owner says that the record is part of the object, as a shape is of its body.
	Owner bool
}

// Layout is the fields of a record, in the order of their bytes.
type Layout struct {
	Name   string
	Size   int
	Fields []Field
	// RangeMask is nil if the record has a range that a mask cannot express.
	RangeMask RangeMask
}

// Field returns the field with a name, or nil.
func (l *Layout) Field(name string) *Field {
	for i := range l.Fields {
		if l.Fields[i].Name == name {
			return &l.Fields[i]
		}
	}
	return nil
}

// Of reads the declaration of T. A declaration that breaks the package's rules
// is a fault in the engine's source, so it panics, at start-up.
func Of[T any](v *Vocabulary) *Layout { return v.layoutOf(reflect.TypeFor[T]()) }

func (v *Vocabulary) layoutOf(t reflect.Type) *Layout {
	l := &Layout{Name: lowerFirst(t.Name())}
	v.addFields(l, t, "", 0, "")
	if l.Size != int(t.Size()) {
		panic(fmt.Sprintf("schema: %s ends in hidden padding", l.Name))
	}
	l.RangeMask = rangeMaskOf(l)
	return l
}

// addFields adds the numbers of a type that lies at an offset in the record. The tag holds
// those of all that enclose it, innermost first, so the innermost wins.
func (v *Vocabulary) addFields(l *Layout, t reflect.Type, name string, offset int, tag reflect.StructTag) {
	switch t.Kind() {
	case reflect.Struct:
		for f := range t.Fields() {
			innerName := name
			innerTag := f.Tag + " " + tag
			if f.Name == "_" {
				innerName = Padding
				innerTag = `max:"0"`
			} else if !f.Anonymous {
				innerName = strings.TrimPrefix(name+"."+cmp.Or(f.Tag.Get("name"), lowerFirst(f.Name)), ".")
			}
			v.addFields(l, f.Type, innerName, offset+int(f.Offset), innerTag)
		}
	case reflect.Array:
		if isDigest(t) {
			// The range or the unit of what encloses a digest means nothing for it.
			tag = reflect.StructTag(fmt.Sprintf("unit:%q rebuild:%q", DigestUnit, tag.Get("rebuild")))
		}
		for i := range t.Len() {
			innerName := fmt.Sprintf("%s[%d]", name, i)
			if name == Padding {
				innerName = name
			}
			v.addFields(l, t.Elem(), innerName, offset+i*int(t.Elem().Size()), tag)
		}
	default:
		f := Field{Name: cmp.Or(name, "value"), Kind: t.Kind(), Offset: offset, Size: int(t.Size())}
		if offset != l.Size || offset%f.Size != 0 {
			panic(fmt.Sprintf("schema: %s.%s is not aligned by explicit padding", l.Name, name))
		}
		if !v.readTags(&f, tag) {
			panic(fmt.Sprintf("schema: %s.%s has no known range or enum, or a type that cannot be stored", l.Name, name))
		}
		l.Fields = append(l.Fields, f)
		l.Size += f.Size
	}
}

// readTags fills in what a field's tags say, and reports whether they give it a range.
func (v *Vocabulary) readTags(f *Field, tag reflect.StructTag) (ok bool) {
	number := func(key string) float64 {
		value, _ := strconv.ParseFloat(tag.Get(key), 64) // 0 without the tag
		return value
	}
	f.Unit = tag.Get("unit")
	f.Inverse = tag.Get("inverse")
	f.Older = number("older")
	f.Rebuilds = tag.Get("rebuild") != "no"
	f.Default = BitsOf(f.Kind, number("default"))
	if tag.Get("default") == "all" {
		f.Default = math.MaxUint64 >> (64 - 8*f.Size)
	}
	ref := strings.Split(tag.Get("ref"), ",")
	f.Ref = Reference{Kind: ref[0], Plus1: slices.Contains(ref[1:], "plus1"), Owner: slices.Contains(ref[1:], "owner")}
	if name, tagged := tag.Lookup("enum"); tagged {
		f.Enum, ok = v.Enums[name]
		if ok {
			f.Range = Closed(float64(f.Enum.largest()))
		}
		return ok
	}
	f.Range, ok = v.rangeOf(f.Kind, tag)
	return ok
}

func (v *Vocabulary) rangeOf(kind reflect.Kind, tag reflect.StructTag) (Range, bool) {
	switch kind {
	case reflect.Bool:
		return Closed(1), true
	case reflect.Float32:
		// A limit such as 1e-6 must admit the float32 that is written 1e-6.
		r, known := v.rangeNamed(tag.Get("range"))
		r.Min = float64(float32(max(r.Min, -math.MaxFloat32)))
		r.Max = float64(float32(min(r.Max, math.MaxFloat32)))
		return r, known
	case reflect.Float64:
		return v.rangeNamed(tag.Get("range"))
	case reflect.Uint8, reflect.Int16, reflect.Uint16, reflect.Int32, reflect.Uint32, reflect.Uint64:
		if largest, err := strconv.Atoi(tag.Get("max")); err == nil {
			return Closed(float64(largest)), true
		}
		return v.rangeNamed(cmp.Or(tag.Get("range"), "finite"))
	default:
		return Range{}, false
	}
}

func lowerFirst(name string) string {
	if name == strings.ToUpper(name) {
		return strings.ToLower(name)
	}
	return strings.ToLower(name[:1]) + name[1:]
}
