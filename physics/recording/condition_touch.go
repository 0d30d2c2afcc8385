package recording

import (
	"iter"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/schema"
)

// touchingKinds are the kinds of object that can touch.
var touchingKinds = []string{"body", "shape", "chain", "character"}

const whatTouches = "name a body, a shape, a chain or a character"

// touchTest holds while two objects touch, or one is in the other's sensor.
type touchTest struct{ sides [2]*subject }

// touchTable says how to read the rows of a table as pairs of objects that touch.
type touchTable struct {
	kind   string
	ends   [2]string // the fields that hold the two indices
	state  string    // the field that says whether they touch
	counts func(f *schema.Field, row []byte) bool
}

// A contact is gone by the end of the step in which a fast body crosses a sensor, and a character has none
// with what it stands on. So events and characters' touches count too.
var touchTables = []touchTable{
	{"contact", [2]string{"shapeA", "shapeB"}, "count", func(f *schema.Field, row []byte) bool { return f.Bits(row) > 0 }},
	{"event", [2]string{"shapeA.index", "shapeB.index"}, "kind", func(f *schema.Field, row []byte) bool {
		return strings.HasSuffix(f.Enum.Text(f.Bits(row)), "begins")
	}},
	{"touch", [2]string{"character.index", "shape.index"}, "phase", func(f *schema.Field, row []byte) bool {
		return f.Enum.Text(f.Bits(row)) != "ends"
	}},
}

// pairs visits the table's objects that touch. It has none in an engine that lacks the table.
func (t *touchTable) pairs(v View) iter.Seq2[Object, Object] {
	return func(yield func(Object, Object) bool) {
		table := v.tableOf(t.kind)
		if table == nil {
			return
		}
		a, b, state := table.Layout.Field(t.ends[0]), table.Layout.Field(t.ends[1]), table.Layout.Field(t.state)
		if a == nil || b == nil || state == nil {
			return
		}
		for row := range slices.Chunk(v.rows(table), table.Layout.Size) {
			if t.counts(state, row) && !yield(Object{a.Ref.Kind, int(a.Bits(row))}, Object{b.Ref.Kind, int(b.Bits(row))}) {
				return
			}
		}
	}
}

func (t *touchTest) at(m *moment) (*Match, error) {
	v, err := m.view()
	if err != nil {
		return nil, err
	}
	sides := [2]touchSide{newTouchSide(t.sides[0], m.run, v), newTouchSide(t.sides[1], m.run, v)}
	if sides[0].objects == nil || sides[1].objects == nil {
		return nil, nil
	}
	for i := range touchTables {
		for p, q := range touchTables[i].pairs(v) {
			for _, ends := range [2][2]Object{{p, q}, {q, p}} {
				a, b := sides[0].standsFor(ends[0]), sides[1].standsFor(ends[1])
				if a != nil && b != nil {
					return objectMatch(m.run, v, *a, "touches "+labeled(*b, m.run.LabelIn(v, *b))), nil
				}
			}
		}
	}
	return nil, nil
}

// touchSide is the objects of one side of a touch, and the shapes and characters that touch on their behalf.
type touchSide struct {
	objects            []Object
	shapes, characters owners
}

// owners has for each slot of a kind 1 + the index in [touchSide.objects] of what it stands for, or 0.
type owners []int32

func (o owners) at(slot int) int32 {
	if slot < 0 || slot >= len(o) {
		return 0
	}
	return o[slot]
}

func newTouchSide(s *subject, r *Run, v View) (side touchSide) {
	byKind := map[string]owners{}
	for _, kind := range touchingKinds {
		byKind[kind] = make(owners, v.Slots(kind))
	}
	for o := range s.objects(r, v) {
		if byKind[o.Kind] == nil {
			continue
		}
		side.objects = append(side.objects, o)
		byKind[o.Kind][o.Index] = int32(len(side.objects))
		if o.Kind != "character" {
			continue
		}
		for body, ref := range v.references(o) {
			if ref.Owner && byKind[body.Kind] != nil { // A character's shapes are on its body.
				byKind[body.Kind][body.Index] = int32(len(side.objects))
			}
		}
	}
	side.shapes = byKind["shape"]
	side.characters = byKind["character"]
	side.shapes.inherit(v, "shape", "body", byKind["body"])
	side.shapes.inherit(v, "shape", "chain", byKind["chain"])
	side.characters.inherit(v, "character", "body", byKind["body"])
	return side
}

// inherit has each object of a kind stand for what the one in its field of some name does.
func (o owners) inherit(v View, kind, field string, from owners) {
	table := v.tableOf(kind)
	if table == nil || table.Layout.Field(field) == nil {
		return
	}
	f := table.Layout.Field(field)
	rows := v.rows(table)
	for slot := range o {
		row := rowAt(table, rows, slot)
		named := int(f.Bits(row))
		if f.Ref.Plus1 {
			named--
		}
		if o[slot] == 0 && isLive(table, row) {
			o[slot] = from.at(named)
		}
	}
}

// standsFor returns the object on whose behalf a shape or a character touches, or nil.
func (s *touchSide) standsFor(part Object) *Object {
	table := s.shapes
	if part.Kind == "character" {
		table = s.characters
	}
	if n := table.at(part.Index); n > 0 {
		return &s.objects[n-1]
	}
	return nil
}

func (t *touchTest) missing(r *Run) error {
	for _, s := range t.sides {
		if err := s.missing(r); err != nil {
			return err
		}
		if s.label == "" {
			continue
		}
		slots := s.labeledSlots(r)
		if !slices.ContainsFunc(slots, func(o Object) bool { return slices.Contains(touchingKinds, o.Kind) }) {
			return errMissing("%q is a %s, which touches nothing: %s", s.label, slots[0].Kind, whatTouches)
		}
	}
	return nil
}
