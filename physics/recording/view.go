package recording

import (
	"iter"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// View reads a world's state by kind, index and field name. It shows the world as it is at
// each use.
type View struct {
	core     *engine.Core
	ofCursor bool // A cursor's world must stay as it was recorded.
}

// Inspect returns a view of a world, which must not be nil.
func Inspect(w *physics.World) View { return InspectAny(w) }

// InspectAny is [Inspect] for a world of any engine.
func InspectAny(w physics.AnyWorld) View { return View{core: engine.CoreOf(w)} }

// Engine returns the engine of the world.
func (v View) Engine() physics.Engine { return v.core.Spec }

// StepCount returns how many steps have led to the world's state.
func (v View) StepCount() uint64 { return v.core.StepCount() }

// Kinds returns the kinds of object that the world holds, in the manner of [ObjectKinds].
func (v View) Kinds() []string { return kindsOf(v.core.Spec.Model) }

func (v View) tableOf(kind string) *schema.TableInfo { return v.core.Spec.Model.TableOf(kind) }

func (v View) rows(t *schema.TableInfo) []byte { return v.core.Simulation.Stores().At(t.Index).Bytes() }

func (v View) gameNames() []byte { return v.core.Simulation.GameBlock().GameNames.Rows }

// row returns an object's table, and its bytes or nil.
func (v View) row(o Object) (*schema.TableInfo, []byte) {
	t := v.tableOf(o.Kind)
	switch {
	case t == nil || o.Index < 0 || o.Index >= v.Slots(o.Kind):
		return nil, nil
	case t.IsBytes():
		return t, v.rows(t)
	}
	return t, rowAt(t, v.rows(t), o.Index)
}

// Slots returns a number that the indices of a kind are below.
func (v View) Slots(kind string) int {
	t := v.tableOf(kind)
	switch {
	case t == nil:
		return 0
	case t.Kind == gameblock.KindGame:
		return min(len(v.rows(t))+len(v.gameNames()), 1)
	case t.IsBytes():
		return min(len(v.rows(t)), 1)
	default:
		return len(v.rows(t)) / t.Layout.Size
	}
}

// Has reports whether a slot holds an object.
func (v View) Has(o Object) bool {
	t, row := v.row(o)
	return t != nil && isLive(t, row)
}

// generation returns which use of its slot an object is. Only objects with ids have one.
func (v View) generation(o Object) (generation uint32, live bool) {
	t, row := v.row(o)
	if t == nil || t.Generation == nil {
		return 0, false
	}
	return uint32(t.Generation.Bits(row)), isLive(t, row)
}

// Objects visits the objects of a kind, in the order of their slots.
func (v View) Objects(kind string) iter.Seq[Object] {
	return func(yield func(Object) bool) {
		t := v.tableOf(kind)
		for i := range v.Slots(kind) {
			if isLive(t, rowAt(t, v.rows(t), i)) && !yield(Object{kind, i}) {
				return
			}
		}
	}
}

// blockType returns the type of a table of bytes, or nil if it has none.
func (v View) blockType(t *schema.TableInfo) *gameblock.Type {
	if t.Kind != gameblock.KindGame {
		return nil
	}
	return gameblock.Parse(string(v.gameNames()))
}

// Fields returns an object's stored fields, or nil if there is no such object. The game
// block's have the game's names, such as "Enemies[17].HP"; at most 65,536 are listed. A
// [physics.List] has its length, such as "Arrows.length", and then only the items that it holds.
func (v View) Fields(o Object) []Field {
	t, row := v.row(o)
	if t == nil || !isLive(t, row) {
		return nil
	}
	if block := v.blockType(t); block != nil {
		return usedFields(block, row)
	}
	if t.IsBytes() {
		return append([]Field{lengthField(len(row))}, blockFields(nil, row, 0, len(row))...)
	}
	return appendFields(nil, t.Layout, row, (*schema.Field).Bits)
}

// Field returns one of an object's [View.Fields].
func (v View) Field(o Object, name string) (Field, bool) {
	t, row := v.row(o)
	if t == nil || !isLive(t, row) {
		return Field{}, false
	}
	if t.IsBytes() {
		for _, f := range v.Fields(o) {
			if f.Name == name {
				return f, true
			}
		}
		return Field{}, false
	}
	if f := t.Layout.Field(name); f != nil {
		return rowField(f, row), true
	}
	for i := range t.Layout.Fields {
		if digestName, _ := t.Layout.DigestAt(i); digestName == name {
			f, _, found := digestIn(t.Layout, i, row, (*schema.Field).Bits)
			return f, found
		}
	}
	return Field{}, false
}
