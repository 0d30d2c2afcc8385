package recording

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// Object is a slot of a world's state, such as body 17.
type Object struct {
	Kind  string // one of [ObjectKinds]
	Index int    // 0 for a kind that a world has one of
}

// String returns "body 17", or the kind alone if a world has one of it.
func (o Object) String() string {
	if schema.IsSingular(o.Kind) {
		return o.Kind
	}
	return o.Kind + " " + strconv.Itoa(o.Index)
}

func (o Object) slot() history.Slot { return history.Slot{Kind: o.Kind, Index: int32(o.Index)} }

// ID is the id of any object, such as a [physics.BodyID].
type ID interface{ Index() int }

// ObjectOf returns the slot that an id names. Its kind comes from the name of its type: a BodyID names a "body".
// It drops the generation, so once the id's object is destroyed, it names whatever takes the slot.
func ObjectOf(id ID) Object {
	if id == nil {
		return Object{}
	}
	kind := lowerFirst(strings.TrimSuffix(reflect.TypeOf(id).Name(), "ID"))
	return Object{Kind: kind, Index: id.Index()}
}

// generationOf reads the id of any engine, which is a pool.ID in a struct.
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

// ObjectKinds returns the kinds of object that a [physics.World] holds, such as "world", "body",
// "contact" and "game". The lists of free slots, such as "freeBodies", come last. For a world
// of any engine, see [View.Kinds].
func ObjectKinds() []string { return kindsOf(engine.SpecOf(physics.Engine2D()).Model) }

func kindsOf(m *schema.Model) (kinds []string) {
	for _, t := range objectTables(m) {
		kinds = append(kinds, t.Kind)
	}
	return kinds
}
