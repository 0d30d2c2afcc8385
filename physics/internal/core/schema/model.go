package schema

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Part is a part of a state's hash.
type Part uint8

// PartNames names the parts, in order. Every engine has these seven, since they are on the wire.
var PartNames = [...]string{"world", "bodies", "contacts", "joints", "particles", "volumes", "game"}

// NoPart marks a table that is stored but not hashed.
const NoPart = Part(len(PartNames))

// String returns the part's name, or "none".
func (p Part) String() string {
	if p == NoPart {
		return "none"
	}
	return PartNames[p]
}

// Model is the tables of one engine's state, and the capacities that size them.
type Model struct {
	Tables   []TableInfo // in the order that a snapshot stores them
	Capacity *Layout
	// CapacityNames are the capacities as a game's code spells them, such as "Bodies".
	CapacityNames []string
}

// TableInfo describes one table of a state.
type TableInfo struct {
	Index  int    // in [Model.Tables]
	Name   string // as it is stored
	Kind   string // what a debugger calls one row
	Part   Part
	Layout *Layout
	Single bool // it always has one row
	Events bool // its rows report what happened in the last step

	PageRows int // how many rows a page holds

	Generation *Field  // nil unless its rows have ids
	Position   []Field // one for each axis, or none

	Capacity int // the index of the capacity that sizes it
	Times    int // how many rows it has for each of that capacity

	path []int // to its field in the state's struct
}

// IsBytes reports whether the table is one object of plain bytes.
func (t *TableInfo) IsBytes() bool { return t.Layout.Size == 1 }

// IsOneObject reports whether the whole table is one object.
func (t *TableInfo) IsOneObject() bool { return t.Single || t.IsBytes() }

// Page returns one page of the table's rows. The last may be short, and those after it are empty.
func (t *TableInfo) Page(rows []byte, page int32) []byte {
	size := t.PageRows * t.Layout.Size
	first := min(int(page)*size, len(rows))
	return rows[first:min(first+size, len(rows))]
}

// MaxRows returns the most rows that the table holds.
func (t *TableInfo) MaxRows(c *Capacities) int64 {
	if t.Single {
		return 1
	}
	return int64(t.Times) * int64(c[t.Capacity])
}

// MaxCapacities is the most capacities that an engine may declare.
const MaxCapacities = 16

// Capacities is a world's capacities, in the order of [Model.CapacityNames].
type Capacities [MaxCapacities]int32

// CapacitiesOf returns the fields of an engine's struct of capacities.
func CapacitiesOf[Capacity any](c Capacity) (list Capacities) {
	copy(BytesOf(&list), BytesOf(&c))
	return list
}

// CapacitiesAs undoes [CapacitiesOf].
func CapacitiesAs[Capacity any](list Capacities) (c Capacity) {
	copy(BytesOf(&c), BytesOf(&list))
	return c
}

// ModelOf reads the declaration of a state. Each field of State that is a [Table] or a
// [Single] is a table, and so is each such field of an embedded struct. Its tags are:
//
//	part:"bodies"  the part of the hash that covers it, or "none"
//	rows:"Bodies"  the field of Capacity that sizes a [Table]
//	times:"2"      it has that many rows for each of that capacity
//	name:"Bodies"  the stored name, which is permanent; without it, the Go name
//	kind:"body"    what one row is called; without it, the stored name from a small letter
//	events:"yes"   its rows report what happened in the last step
//
// Capacity is a struct of int32.
func ModelOf[State, Capacity any](v *Vocabulary) *Model {
	m := &Model{Capacity: Of[Capacity](v)}
	for f := range reflect.TypeFor[Capacity]().Fields() {
		if f.Type.Kind() != reflect.Int32 || len(m.CapacityNames) == MaxCapacities {
			panic(fmt.Sprintf("schema: capacity %s is not an int32, or is one too many", f.Name))
		}
		m.CapacityNames = append(m.CapacityNames, f.Name)
	}
	for _, f := range reflect.VisibleFields(reflect.TypeFor[State]()) {
		if store, isTable := reflect.TypeAssert[Store](reflect.New(f.Type)); isTable {
			m.addTable(f, v.layoutOf(store.rowType()), store.Len() == 1)
		}
	}
	return m
}

func (m *Model) addTable(f reflect.StructField, layout *Layout, single bool) {
	t := TableInfo{
		Index:      len(m.Tables),
		Name:       cmp.Or(f.Tag.Get("name"), f.Name),
		Layout:     layout,
		Single:     single,
		PageRows:   pageRowsFor(layout.Size),
		Events:     f.Tag.Get("events") == "yes",
		Generation: layout.Field("generation"),
		Capacity:   slices.Index(m.CapacityNames, f.Tag.Get("rows")),
		path:       f.Index,
	}
	t.Kind = cmp.Or(f.Tag.Get("kind"), lowerFirst(t.Name))
	part := slices.Index(append(PartNames[:], NoPart.String()), f.Tag.Get("part"))
	times, err := strconv.Atoi(cmp.Or(f.Tag.Get("times"), "1"))
	hasCapacity := t.Capacity >= 0
	switch {
	case part < 0:
		panic(fmt.Sprintf("schema: table %s needs a part tag", f.Name))
	case hasCapacity == single:
		panic(fmt.Sprintf("schema: table %s needs a rows tag that names a capacity, unless it is a Single, which has none", f.Name))
	case err != nil:
		panic(fmt.Sprintf("schema: the times tag of table %s is not a number", f.Name))
	}
	t.Part = Part(part)
	t.Times = times
	for _, field := range layout.Fields {
		if strings.HasPrefix(field.Name, "position.") {
			t.Position = append(t.Position, field)
		}
	}
	if t.IsOneObject() && t.Part != NoPart {
		singularKinds.Store(t.Kind, true)
	}
	m.Tables = append(m.Tables, t)
}

// TableOf returns the table of a kind of object, or nil. What is not hashed is no object.
func (m *Model) TableOf(kind string) *TableInfo {
	for i := range m.Tables {
		if t := &m.Tables[i]; t.Kind == kind && t.Part != NoPart {
			return t
		}
	}
	return nil
}

// MaxBytes returns the size of all the tables when they are full, each padded to a multiple of eight.
func (m *Model) MaxBytes(c Capacities) (size int64) {
	for i := range m.Tables {
		t := &m.Tables[i]
		size += (t.MaxRows(&c)*int64(t.Layout.Size) + 7) &^ 7
	}
	return size
}

// singularKinds is the set behind [IsSingular]. It is written only while models are declared.
var singularKinds sync.Map

// IsSingular reports whether a world has just one object of a kind. A kind means the same in
// every engine that has it, so an object can be written out without its world.
func IsSingular(kind string) bool {
	_, singular := singularKinds.Load(kind)
	return singular
}

// Stores is the tables of one state, seen as bytes.
type Stores struct {
	Model      *Model
	Capacities Capacities
	stores     []Store
}

// Allocate reserves all the tables of a state that has the model.
func Allocate[State any](m *Model, state *State, c Capacities) Stores {
	s := Stores{Model: m, Capacities: c}
	for i := range m.Tables {
		t := &m.Tables[i]
		store, _ := reflect.TypeAssert[Store](reflect.ValueOf(state).Elem().FieldByIndex(t.path).Addr())
		store.Reserve(int(t.MaxRows(&c)))
		s.stores = append(s.stores, store)
	}
	return s
}

// At returns the rows of table i of the model.
func (s *Stores) At(i int) Store { return s.stores[i] }

// Swap exchanges the rows of two states of one model and capacity, without copying those of their tables.
func (s *Stores) Swap(other *Stores) {
	for i, store := range s.stores {
		store.swap(other.stores[i])
	}
}
