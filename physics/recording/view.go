package recording

import (
	"iter"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/bridge"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// View reads a world's state by kind, index and field name. It shows the world as it is at
// each use.
type View struct{ world *physics.World }

// Inspect returns a view of a world.
func Inspect(w *physics.World) View { return View{w} }

func (v View) rows(t *table) []byte { return bridge.Sim(v.world).Store(t.index).Bytes() }

// row returns an object's table, and its bytes or nil.
func (v View) row(o Object) (*table, []byte) {
	t := tableOf(o.Kind)
	switch {
	case t == nil || o.Index < 0 || o.Index >= v.Slots(o.Kind):
		return nil, nil
	case t.isBytes():
		return t, v.rows(t)
	}
	return t, t.row(v.rows(t), o.Index)
}

// row returns one of a table's rows, or nil if it has fewer.
func (t *table) row(rows []byte, i int) []byte {
	if size := t.Layout.Size; (i+1)*size <= len(rows) {
		return rows[i*size : (i+1)*size]
	}
	return nil
}

// live reports whether a row holds an object. A dead one is zero but for its place in its pool.
func (t *table) live(row []byte) bool {
	if t.generation != nil {
		return row != nil && t.generation.Bits(row)&1 == 1
	}
	return t.alone() || slices.ContainsFunc(row, func(b byte) bool { return b != 0 })
}

// Slots returns a number that the indices of a kind are below.
func (v View) Slots(kind string) int {
	switch t := tableOf(kind); {
	case t == nil:
		return 0
	case t.kind == kindGame:
		return min(len(v.rows(t))+len(bridge.Sim(v.world).GameNames), 1)
	case t.isBytes():
		return min(len(v.rows(t)), 1)
	default:
		return len(v.rows(t)) / t.Layout.Size
	}
}

// Has reports whether a slot holds an object.
func (v View) Has(o Object) bool {
	t, row := v.row(o)
	return t != nil && t.live(row)
}

func (v View) generation(o Object) (generation uint32, live bool) {
	t, row := v.row(o)
	if t == nil || t.generation == nil {
		return 0, false
	}
	return uint32(t.generation.Bits(row)), t.live(row)
}

// Objects visits the objects of a kind, in the order of their slots.
func (v View) Objects(kind string) iter.Seq[Object] {
	return func(yield func(Object) bool) {
		t := tableOf(kind)
		for i := range v.Slots(kind) {
			if t.live(t.row(v.rows(t), i)) && !yield(Object{kind, i}) {
				return
			}
		}
	}
}

// blockType returns the type of a table of bytes, or nil if it has none.
func (v View) blockType(t *table) *gameblock.Type {
	if t.kind != kindGame {
		return nil
	}
	return gameblock.Parse(string(bridge.Sim(v.world).GameNames))
}

// Fields returns an object's stored fields, or nil if there is no such object. The game
// block's have the game's names, such as "Enemies[17].HP"; at most 65,536 are listed.
func (v View) Fields(o Object) (fields []Field) {
	t, row := v.row(o)
	if t == nil || !t.live(row) {
		return nil
	}
	if block := v.blockType(t); block != nil {
		return blockFields(block, row, 0, max(block.Size, len(row)))
	} else if t.isBytes() {
		return append([]Field{lengthField(len(row))}, blockFields(nil, row, 0, len(row))...)
	}
	for i := range t.Layout.Fields {
		if f := &t.Layout.Fields[i]; f.Name != schema.Padding {
			fields = append(fields, t.field(f, row))
		}
	}
	return fields
}

// Field returns one of an object's [View.Fields].
func (v View) Field(o Object, name string) (Field, bool) {
	t, row := v.row(o)
	if t == nil || !t.live(row) {
		return Field{}, false
	}
	if t.isBytes() {
		for _, f := range v.Fields(o) {
			if f.Name == name {
				return f, true
			}
		}
		return Field{}, false
	}
	for i := range t.Layout.Fields {
		if f := &t.Layout.Fields[i]; f.Name == name {
			return t.field(f, row), true
		}
	}
	return Field{}, false
}

// Related returns the objects that one names: a shape's body, a joint's bodies, or the
// shapes of a contact or an event and their bodies.
func (v View) Related(o Object) (related []Object) {
	if t := tableOf(o.Kind); t == nil || t.isBytes() {
		return nil
	}
	add := func(o Object) {
		if !slices.Contains(related, o) {
			related = append(related, o)
		}
	}
	for _, group := range groups(v.Fields(o)) {
		name, isID := strings.CutSuffix(group[0].Name, ".index")
		kind, ok := kindNamedBy(name)
		other := Object{kind, int(group[0].Bits)}
		if o.Kind == kindShape && name == "chain" {
			other.Index-- // 0 is none
		}
		if generation, live := v.generation(other); ok && live && (!isID || uint64(generation) == group[len(group)-1].Bits) {
			add(other)
		}
	}
	for _, shape := range related {
		if body, ok := v.Field(shape, kindBody); ok && shape.Kind == kindShape && o.Kind != "character" {
			add(Object{kindBody, int(body.Bits)})
		}
	}
	return related
}

// Body returns the body that an object is, or the first that it is related to.
func (v View) Body(o Object) (id physics.BodyID, ok bool) {
	for _, body := range append([]Object{o}, v.Related(o)...) {
		if generation, live := v.generation(body); live && body.Kind == kindBody {
			copy(schema.BytesOf(&id), schema.BytesOf(&pool.ID{Index: int32(body.Index), Generation: generation}))
			return id, true
		}
	}
	return id, false
}
