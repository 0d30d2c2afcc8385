package recording

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// Object is a slot of a world's state, such as body 17.
type Object struct {
	Kind  string // one of [ObjectKinds]
	Index int    // 0 for a kind that a world has one of
}

// String returns "body 17", or the kind alone if a world has one of it.
func (o Object) String() string {
	if t := tableOf(o.Kind); t != nil && t.alone() {
		return o.Kind
	}
	return o.Kind + " " + strconv.Itoa(o.Index)
}

func (o Object) slot() history.Slot { return history.Slot{Kind: o.Kind, Index: int32(o.Index)} }

// ID is any id of package physics, such as a [physics.BodyID].
type ID interface{ Index() int }

// ObjectOf returns the slot that an id names.
func ObjectOf(id ID) Object {
	if id == nil {
		return Object{}
	}
	return Object{lowerFirst(strings.TrimSuffix(reflect.TypeOf(id).Name(), "ID")), id.Index()}
}

// generationOf reads an id of package physics, which is a pool.ID in a struct.
func generationOf(id ID) uint32 {
	for v := reflect.ValueOf(id); v.Kind() == reflect.Struct && v.NumField() > 0; v = v.Field(0) {
		if generation := v.FieldByName("Generation"); generation.Kind() == reflect.Uint32 {
			return uint32(generation.Uint())
		}
	}
	return 0
}

func lowerFirst(name string) string {
	return strings.ToLower(name[:min(len(name), 1)]) + name[min(len(name), 1):]
}

// The kinds that are treated by name.
const (
	kindBody     = "body"
	kindShape    = "shape"
	kindGame     = "game"
	kindGameData = "gameData"
)

// table is a table of the state, as a kind of object.
type table struct {
	*state.Table
	index      int // in state.Tables
	kind       string
	generation *schema.Field  // of a table whose objects have ids
	position   []schema.Field // one for each axis, or none
}

// isBytes reports whether the table is one object of plain bytes.
func (t *table) isBytes() bool { return t.kind == kindGame || t.kind == kindGameData }

func (t *table) alone() bool { return t.Single || t.isBytes() }

// isPool reports whether the table is another's list of free slots.
func (t table) isPool() bool { return t.Layout.Name == "freeList" }

// tables is the state's tables, with the engine's own bookkeeping last.
var tables = func() (all []table) {
	for i := range state.Tables {
		t := table{Table: &state.Tables[i], index: i, kind: state.Tables[i].Layout.Name}
		if t.Single || t.Layout.Size == 1 || slices.ContainsFunc(all, func(u table) bool { return u.kind == t.kind }) {
			t.kind = lowerFirst(t.Name)
		}
		for j, f := range t.Layout.Fields {
			if f.Name == "generation" {
				t.generation = &t.Layout.Fields[j]
			} else if strings.HasPrefix(f.Name, "position.") {
				t.position = append(t.position, f)
			}
		}
		if t.Part != state.NoPart {
			all = append(all, t)
		}
	}
	pools := slices.DeleteFunc(slices.Clone(all), func(t table) bool { return !t.isPool() })
	return append(slices.DeleteFunc(all, table.isPool), pools...)
}()

func tableOf(kind string) *table {
	for i := range tables {
		if tables[i].kind == kind {
			return &tables[i]
		}
	}
	return nil
}

// ObjectKinds returns the kinds of object that a state holds, such as "world", "body", "contact"
// and "game". The lists of free slots, such as "freeBodies", come last.
func ObjectKinds() (kinds []string) {
	for _, t := range tables {
		kinds = append(kinds, t.kind)
	}
	return kinds
}

// kindNamedBy returns the kind that a field such as "bodyA" refers to.
func kindNamedBy(name string) (string, bool) {
	if name == "ground" {
		return kindShape, true
	}
	t := tableOf(strings.TrimRight(name, "AB"))
	if t == nil || t.generation == nil {
		return "", false
	}
	return t.kind, true
}
