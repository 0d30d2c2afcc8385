package goldentest

import (
	"fmt"
	"go/format"
	"math"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/schema"
)

// Markdown builds a Markdown table, a row at a time.
type Markdown struct{ strings.Builder }

// Head starts a table.
func (m *Markdown) Head(titles ...string) {
	m.Row(titles...)
	fmt.Fprintln(m, strings.Repeat("|---", len(titles))+"|")
}

// Row adds a row to the table.
func (m *Markdown) Row(cells ...string) { fmt.Fprintln(m, "| "+strings.Join(cells, " | ")+" |") }

// figure prints a number as the docs do, such as 1e5 and not 1e+05.
func figure(x float64) string {
	return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(fmt.Sprintf("%.5g", x))
}

func rangeText(f schema.Field) string {
	switch r := f.Range; {
	case (f.Kind == reflect.Float32 || f.Kind == reflect.Float64) && r.Max >= math.MaxFloat32:
		return "finite"
	case f.Kind == reflect.Bool || r.Min < -math.MaxFloat32:
		return ""
	case r.Max == math.MaxInt32:
		return "0 or more"
	case r.Max == 0:
		return "0"
	case r.Min == -r.Max:
		return "±" + figure(r.Max)
	default:
		return figure(r.Min) + " to " + figure(r.Max)
	}
}

var component = regexp.MustCompile(`\[\d+\]|\.(x|y|z|w|cos|sin|index|generation)$`)

// fields lists a record's fields, with the components of a vector or an id in one row.
func (m *Markdown) fields(l *schema.Layout) {
	m.Head("Byte", "Field", "Type", "Range", "Unit")
	for rest := l.Fields; len(rest) > 0; {
		f := rest[0]
		name := component.ReplaceAllString(rest[0].Name, "")
		count := 1
		for count < len(rest) && component.ReplaceAllString(rest[count].Name, "") == name {
			count++
		}
		kind := f.Kind.String()
		limits := rangeText(f)
		if strings.HasSuffix(f.Name, ".index") {
			kind = "id"
			limits = ""
		} else if count > 1 {
			kind = fmt.Sprint(count, " × ", kind)
		}
		m.Row(fmt.Sprint(f.Offset), name, kind, limits, f.Unit)
		rest = rest[count:]
	}
}

// TableOfTables lists the tables of a snapshot.
func (e *Engine) TableOfTables(_ *testing.T, m *Markdown) {
	m.Head("Table", "Bytes a row", "Most rows", "Hash part")
	for _, table := range e.Spec.Model.Tables {
		most, part := "1", "none"
		if !table.Single {
			field, _ := e.State.FieldByName(table.Name)
			most = "`" + field.Tag.Get("rows") + "`"
			if times := field.Tag.Get("times"); times != "" {
				most = times + " × " + most
			}
		}
		if table.Part != schema.NoPart {
			part = schema.PartNames[table.Part]
		}
		m.Row(table.Name, fmt.Sprint(table.Layout.Size), most, part)
	}
}

// RecordTables lists the fields of each record.
func (e *Engine) RecordTables(_ *testing.T, m *Markdown) {
	fmt.Fprint(m, "### Capacities\n\n")
	m.fields(e.Spec.Model.Capacity)
	for i, table := range e.Spec.Model.Tables {
		alike := func(other schema.TableInfo) bool { return other.Layout.Name == table.Layout.Name }
		if table.Layout.Size == 1 || slices.IndexFunc(e.Spec.Model.Tables, alike) < i {
			continue
		}
		var names []string
		for _, other := range e.Spec.Model.Tables {
			if alike(other) {
				names = append(names, other.Name)
			}
		}
		fmt.Fprintf(m, "\n### %s\n\n", strings.Join(names, ", "))
		m.fields(table.Layout)
	}
}

// CallTable lists the calls of a tape.
func (e *Engine) CallTable(_ *testing.T, m *Markdown) {
	m.Head("Number", "Call", "Bytes")
	for kind := range e.Spec.Calls.All() {
		m.Row(fmt.Sprint(kind.Op), kind.Name, fmt.Sprint(kind.Layout.Size))
	}
}

// keepCurrent checks that a file is what it would be rewritten as, or with -update rewrites it.
func (e *Engine) keepCurrent(t *testing.T, file string, rewrite func(string) string) {
	text, _ := os.ReadFile(file) // one that is missing is out of date
	was := strings.ReplaceAll(string(text), "\r", "")
	now := rewrite(was)
	if e.Update {
		if err := os.WriteFile(file, []byte(now), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if now != was {
		t.Errorf("%s is out of date: run make layouts", file)
	}
}

// offsetPins returns source that compiles only while each stored field stays where it is.
func (e *Engine) offsetPins() ([]byte, error) {
	var pins, packages []string
	var pin func(t reflect.Type)
	pin = func(t reflect.Type) {
		for t.Kind() == reflect.Array {
			t = t.Elem()
		}
		if t.Kind() != reflect.Struct {
			return
		}
		name := strings.TrimPrefix(t.String(), "state.")
		if t.PkgPath() != e.State.PkgPath() {
			packages = append(packages, strconv.Quote(t.PkgPath()))
		}
		size := fmt.Sprintf("_ [%d]byte = [unsafe.Sizeof(%s{})]byte{}\n", t.Size(), name)
		if !slices.Contains(pins, size) {
			pins = append(pins, size)
		}
		var inner []reflect.Type
		for f := range t.Fields() {
			line := fmt.Sprintf("_ [%d]byte = [unsafe.Offsetof(%s{}.%s)]byte{}\n", f.Offset, name, f.Name)
			if f.IsExported() && !slices.Contains(pins, line) {
				pins = append(pins, line)
				inner = append(inner, f.Type)
			}
		}
		for _, fieldType := range slices.Backward(inner) {
			pin(fieldType)
		}
	}
	pin(e.Capacity)
	for _, table := range e.Spec.Model.Tables {
		store, _ := e.State.FieldByName(table.Name)
		rows := store.Type.Field(0).Type
		if table.Single {
			pin(rows)
		} else {
			pin(rows.Elem())
		}
	}
	slices.Sort(packages)
	return format.Source([]byte(`// Code generated by make layouts. DO NOT EDIT.

package state

import (
"unsafe"

` + strings.Join(slices.Compact(packages), "\n") + `
)

// These fail to compile on any target where a record has another size, or a field another
// offset. If one was meant to change, run make layouts.
var (
` + strings.Join(pins, "") + ")\n"))
}

// CheckPins checks the file that pins the engine's layouts at compile time.
func (e *Engine) CheckPins(t *testing.T, file string) {
	source, err := e.offsetPins()
	check(t, err)
	e.keepCurrent(t, file, func(string) string { return string(source) })
}

// Tables is the writers of a page's generated tables, by the names in their markers.
type Tables map[string]func(*testing.T, *Markdown)

// CheckPage checks the generated tables of a page of the docs.
func (e *Engine) CheckPage(t *testing.T, file string, tables Tables) {
	e.keepCurrent(t, file, func(page string) string {
		for name, write := range tables {
			var m Markdown
			write(t, &m)
			start, end := "<!-- generated: "+name+" -->\n", "<!-- end -->"
			before, rest, _ := strings.Cut(page, start)
			_, after, _ := strings.Cut(rest, end)
			page = before + start + "\n" + m.String() + "\n" + end + after
		}
		return page
	})
}
