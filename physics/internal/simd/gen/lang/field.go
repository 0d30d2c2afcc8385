package lang

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Field is a part of a struct.
type Field struct {
	Path   string // as Go spells it after the struct and a dot
	Offset int
	Type   reflect.Type
	// Argument is the index of the kernel's argument that it is in, or else [InElement].
	Argument int
}

// InElement is the Argument of a field that is in a batch, in a pattern's entry or in a table's row.
const InElement = -1

// Table is a slice in a kernel's first argument.
type Table struct {
	Name   string
	Offset int // of the slice, which begins with the address of its first row
	Row    reflect.Type
}

// RowSize returns how many bytes lie between two rows.
func (t Table) RowSize() int { return int(t.Row.Size()) }

// BatchTable returns the slice that a batch kernel loops over.
func (p *Program) BatchTable() Table { return p.table(p.Batches) }

func (p *Program) table(name string) Table {
	slice := locate(p.Arguments[0].Struct, name)
	if slice.Type.Kind() != reflect.Slice {
		panic(name + " is not a slice")
	}
	return Table{Name: name, Offset: slice.Offset, Row: slice.Type.Elem()}
}

// Element returns the type of a batch kernel's batches, or of the entries of a scan's pattern.
func (p *Program) Element() reflect.Type {
	if p.Shape == ScanShape {
		return p.Entry
	}
	return p.BatchTable().Row
}

func (p *Program) elementField(path string) Field { return locate(p.Element(), path) }

// argumentField returns a field of the kernel's only argument, or of the one that a block kernel's
// path begins with.
func (p *Program) argumentField(path string) Field {
	index := 0
	if p.Shape == BlockShape {
		name, rest, _ := strings.Cut(path, ".")
		index = slices.IndexFunc(p.Arguments, func(a Argument) bool { return a.Name == name })
		if index < 0 {
			panic(fmt.Sprintf("%s has no argument %s", p.Name, name))
		}
		path = rest
	}
	field := locate(p.Arguments[index].Struct, path)
	field.Argument = index
	return field
}

// locate follows a path such as "Points[1].Separation" into t. An empty path is t itself.
func locate(t reflect.Type, path string) Field {
	offset := 0
	for _, step := range strings.FieldsFunc(path, func(r rune) bool { return strings.ContainsRune(".[]", r) }) {
		if i, err := strconv.Atoi(step); err == nil {
			if t.Kind() != reflect.Array || i >= t.Len() {
				panic(fmt.Sprintf("%v has no element %d", t, i))
			}
			t = t.Elem()
			offset += i * int(t.Size())
			continue
		}
		field, ok := t.FieldByName(step)
		if !ok {
			panic(fmt.Sprintf("%v has no field %s", t, step))
		}
		for _, i := range field.Index {
			offset += int(t.Field(i).Offset)
			t = t.Field(i).Type
		}
	}
	return Field{Path: path, Offset: offset, Type: t, Argument: InElement}
}

// typeOf returns the language's type for a Go type.
func typeOf(t reflect.Type) Type {
	if !slices.Contains(OperandTypes[Load], Type(t.String())) {
		panic(fmt.Sprintf("a kernel cannot compute with a %v", t))
	}
	return Type(t.String())
}

// isPadding reports whether the byte at an offset of t is in a field that is named _.
func isPadding(t reflect.Type, offset int) bool {
	switch t.Kind() {
	case reflect.Array:
		return isPadding(t.Elem(), offset%int(t.Elem().Size()))
	case reflect.Struct:
		for field := range t.Fields() {
			if within := offset - int(field.Offset); within >= 0 && within < int(field.Type.Size()) {
				return field.Name == "_" || isPadding(field.Type, within)
			}
		}
	}
	return false
}
