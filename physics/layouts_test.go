package physics_test

import (
	"fmt"
	"go/format"
	"math"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// markdown builds a Markdown table, a row at a time.
type markdown struct{ strings.Builder }

func (m *markdown) head(titles ...string) {
	m.row(titles...)
	fmt.Fprintln(m, strings.Repeat("|---", len(titles))+"|")
}

func (m *markdown) row(cells ...string) { fmt.Fprintln(m, "| "+strings.Join(cells, " | ")+" |") }

// figure prints a number as the docs do, such as 1e5 and not 1e+05.
func figure(x float64) string {
	return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(fmt.Sprintf("%.5g", x))
}

func rangeText(f schema.Field) string {
	switch r := f.Range; {
	case isFloat(f) && r.Max >= math.MaxFloat32:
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

var component = regexp.MustCompile(`\[\d+\]|\.(x|y|cos|sin|index|generation)$`)

// fields lists a record's fields, with the components of a vector or an id in one row.
func (m *markdown) fields(l *schema.Layout) {
	m.head("Byte", "Field", "Type", "Range", "Unit")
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
		m.row(fmt.Sprint(f.Offset), name, kind, limits, f.Unit)
		rest = rest[count:]
	}
}

// bytesPer measures what one more of each kind of object adds to a snapshot.
func bytesPer(t *testing.T, m *markdown) {
	w := newTestWorld(t, roomyDef())
	floor := w.floor()
	ball := w.add(dynamicAt(0, 0.5), geom.Circle{Radius: 0.5}, physics.ShapeDef{})
	m.head("One more", "Bytes")
	measure := func(what string, add func()) {
		before := w.SnapshotSize()
		add()
		m.row(what, fmt.Sprint(w.SnapshotSize()-before))
	}
	m.row("world, empty", fmt.Sprint(newTestWorld(t, roomyDef()).SnapshotSize()))
	measure("contact", func() { w.run(2) }) // the second step drops the begin event
	measure("body", func() { w.bareBody(staticAt(0, 9)) })
	measure("shape, or link of a chain", func() { w.check(errorOf(w.CreateShape(floor, geom.Box(1, 1), physics.ShapeDef{}))) })
	measure("joint", func() { w.joint(physics.RevoluteDef{A: floor, B: ball, CollideConnected: true}) })
	measure("particle", func() { w.particle(physics.ParticleDef{}) })
	measure("volume", func() { w.volume(physics.VolumeDef{}) })
	measure("character, with its body and shape", func() { w.character(physics.CharacterDef{}) })
}

func tableOfTables(_ *testing.T, m *markdown) {
	m.head("Table", "Bytes a row", "Most rows", "Hash part")
	for _, table := range state.Model.Tables {
		most, part := "1", "none"
		if !table.Single {
			field, _ := reflect.TypeFor[state.State]().FieldByName(table.Name)
			most = "`" + field.Tag.Get("rows") + "`"
			if times := field.Tag.Get("times"); times != "" {
				most = times + " × " + most
			}
		}
		if table.Part != schema.NoPart {
			part = schema.PartNames[table.Part]
		}
		m.row(table.Name, fmt.Sprint(table.Layout.Size), most, part)
	}
}

func stampTable(t *testing.T, m *markdown) {
	w := onEarth(t)
	data := w.snapshot()
	m.head("Bytes", "Holds", "In this version")
	m.row("8", "the magic", fmt.Sprintf("`%s` or `%s`", data[:8], w.tapeOf(func() {})[:8]))
	m.row("2, 2", "major and minor version", fmt.Sprint(data[8], ", ", data[10]))
	m.row("4", "the format's number", fmt.Sprint(data[12]))
	m.row(fmt.Sprint(snapshot.StampSize-16), "a digest of the solver's revision, the float sizes and the rounding rules", fmt.Sprint("of revision ", sim.Revision))
}

func recordTables(_ *testing.T, m *markdown) {
	fmt.Fprint(m, "### Capacities\n\n")
	m.fields(state.Model.Capacity)
	for i, table := range state.Model.Tables {
		alike := func(other schema.TableInfo) bool { return other.Layout.Name == table.Layout.Name }
		if table.Layout.Size == 1 || slices.IndexFunc(state.Model.Tables, alike) < i {
			continue
		}
		var names []string
		for _, other := range state.Model.Tables {
			if alike(other) {
				names = append(names, other.Name)
			}
		}
		fmt.Fprintf(m, "\n### %s\n\n", strings.Join(names, ", "))
		m.fields(table.Layout)
	}
}

func callTable(_ *testing.T, m *markdown) {
	m.head("Number", "Call", "Bytes")
	for kind := range sim.Calls.All() {
		m.row(fmt.Sprint(kind.Op), kind.Name, fmt.Sprint(kind.Layout.Size))
	}
}

func TestTheLayoutsInTheDocsAreWhatTheCodeGives(t *testing.T) {
	for file, tables := range map[string]map[string]func(*testing.T, *markdown){
		"../docs/formats.md": {"stamp": stampTable, "tables": tableOfTables, "sizes": bytesPer},
		"../docs/layouts.md": {"records": recordTables, "calls": callTable},
	} {
		keepCurrent(t, file, func(page string) string {
			for name, write := range tables {
				var m markdown
				write(t, &m)
				start, end := "<!-- generated: "+name+" -->\n", "<!-- end -->"
				before, rest, _ := strings.Cut(page, start)
				_, after, _ := strings.Cut(rest, end)
				page = before + start + "\n" + m.String() + "\n" + end + after
			}
			return page
		})
	}
}

// keepCurrent checks that a file is what it would be rewritten as, or with -update rewrites it.
func keepCurrent(t *testing.T, file string, rewrite func(string) string) {
	text, _ := os.ReadFile(file) // one that is missing is out of date
	was := strings.ReplaceAll(string(text), "\r", "")
	now := rewrite(was)
	if *update {
		if err := os.WriteFile(file, []byte(now), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if now != was {
		t.Errorf("%s is out of date: run make layouts", file)
	}
}

// offsetPins returns source that compiles only while each stored field stays where it is.
func offsetPins() ([]byte, error) {
	var pins []string
	var pin func(t reflect.Type)
	pin = func(t reflect.Type) {
		for t.Kind() == reflect.Array {
			t = t.Elem()
		}
		if t.Kind() != reflect.Struct {
			return
		}
		name := strings.TrimPrefix(t.String(), "state.")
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
	pin(reflect.TypeFor[state.Capacity]())
	for _, table := range state.Model.Tables {
		store, _ := reflect.TypeFor[state.State]().FieldByName(table.Name)
		rows := store.Type.Field(0).Type
		if table.Single {
			pin(rows)
		} else {
			pin(rows.Elem())
		}
	}
	return format.Source([]byte(`// Code generated by make layouts. DO NOT EDIT.

package state

import (
"unsafe"

"github.com/retrace/retrace/physics/geom"
"github.com/retrace/retrace/physics/internal/core/pool"
)

// These fail to compile on any target where a record has another size, or a field another
// offset. If one was meant to change, run make layouts.
var (
` + strings.Join(pins, "") + ")\n"))
}

func TestTheLayoutsArePinnedAtCompileTime(t *testing.T) {
	source, err := offsetPins()
	if err != nil {
		t.Fatal(err)
	}
	keepCurrent(t, "internal/dim2/state/sizes_gen.go", func(string) string { return string(source) })
}
