package recording

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// stateTest is a test that reads the world.
type stateTest interface{ readsWorld() }

func (*fieldTest) readsWorld()    {}
func (*presenceTest) readsWorld() {}
func (*touchTest) readsWorld()    {}

// checkShows returns the view, if it is of a step.
func (v View) checkShows(step uint64) (View, error) {
	if v.core == nil || v.StepCount() != step {
		return v, fault.New(physics.ErrInvalid, "the condition reads the world, and the view does not show step %d", step)
	}
	return v, nil
}

// objectMatch returns the match of a test that holds for an object.
func objectMatch(r *Run, v View, o Object, remark string) *Match {
	table := v.tableOf(o.Kind)
	text := labeled(o, r.LabelIn(v, o)) + " " + remark
	if table.Generation == nil { // The number of a contact or an event says little.
		for _, other := range v.Related(o) {
			if other.Kind == "body" {
				text += ", " + labeled(other, r.LabelIn(v, other))
			}
		}
	}
	return &Match{Text: text, Object: o, Begins: table.Events}
}

// presenceTest holds while an object exists.
type presenceTest struct{ *subject }

func (t *presenceTest) at(m *moment) (*Match, error) {
	v, err := m.view()
	if err != nil {
		return nil, err
	}
	for o := range t.objects(m.run, v) {
		return objectMatch(m.run, v, o, "exists"), nil
	}
	return nil, nil
}

// fieldTest holds while a number of an object meets a criterion.
type fieldTest struct {
	subject   *subject
	name      string
	criterion criterion

	quantities map[string]*quantity // by the kinds of object that have the name, but for the game block
	// The game block's field of that name, or nil, as of some names of its fields.
	gameNames string
	gameType  *gameblock.Type
	gameField *schema.Field
}

func newFieldTest(s *subject, name string, c criterion, model *schema.Model) (test, error) {
	t := &fieldTest{subject: s, name: name, criterion: c, quantities: map[string]*quantity{}}
	if s.kind == gameblock.KindGame {
		return t, c.check(name, "", nil)
	}
	var refusal error
	var others []string
	for _, table := range objectTables(model) {
		// Only an object that has an id can have a label.
		if table.Kind != s.kind && (s.kind != "" || table.Generation == nil) || table.IsBytes() {
			continue
		}
		for _, q := range quantitiesOf(table) {
			others = append(others, q.name)
			if !strings.EqualFold(q.name, name) {
				continue
			}
			if err := c.check(q.name, q.unit, q.valueNames()); err != nil {
				refusal = cmp.Or(refusal, err)
			} else {
				t.quantities[table.Kind] = &q
			}
		}
	}
	switch {
	case len(t.quantities) > 0:
		return t, nil
	case refusal != nil:
		return nil, refusal
	case others == nil:
		return nil, fmt.Errorf("%s has no named fields", s.kind)
	}
	return nil, fmt.Errorf("no %s has a field %q: there are %s", cmp.Or(s.kind, "object"), name, choices(others, name))
}

func (t *fieldTest) at(m *moment) (*Match, error) {
	v, err := m.view()
	if err != nil {
		return nil, err
	}
	for o := range t.subject.objects(m.run, v) {
		if f, found := t.read(v, o); found && t.criterion.metBy(f) {
			return objectMatch(m.run, v, o, reading(f)), nil
		}
	}
	return nil, nil
}

func (t *fieldTest) read(v View, o Object) (f Field, found bool) {
	_, row := v.row(o)
	if q := t.quantities[o.Kind]; q != nil {
		return q.read(row), true
	}
	if o.Kind != gameblock.KindGame {
		return f, false
	}
	if names := v.gameNames(); string(names) != t.gameNames {
		t.gameNames = string(names)
		t.gameType = gameblock.Parse(t.gameNames)
		t.gameField, _ = blockFieldNamed(t.gameType, t.name)
	}
	// An item past the end of its list is no field.
	if t.gameField == nil || t.gameType.NextUsed(row, t.gameField.Offset) != t.gameField.Offset {
		return f, false
	}
	f, _ = blockField(t.gameType, row, 0, t.gameField.Offset)
	return f, true
}

// blockFieldNamed finds a number of a packed type, which may be nil. Failing that, it returns the names that there are.
func blockFieldNamed(t *gameblock.Type, name string) (found *schema.Field, others []string) {
	for at := 0; t != nil && at < t.Size && len(others) < maxFields; {
		f := t.At(at)
		if f.Name == name {
			return &f, nil
		}
		if found == nil && strings.EqualFold(f.Name, name) {
			found = &f
		}
		others = append(others, f.Name)
		at = f.Offset + f.Size
	}
	return found, others
}

func (t *fieldTest) missing(r *Run) error {
	if t.subject.kind == gameblock.KindGame {
		return missingBlockField(r.line.GameNames, t.name, "game block")
	}
	if err := t.subject.missing(r); err != nil || t.subject.label == "" {
		return err
	}
	slots := t.subject.labeledSlots(r)
	if !slices.ContainsFunc(slots, func(o Object) bool { return t.quantities[o.Kind] != nil }) {
		return errMissing("%q is a %s, which has no field %s", t.subject.label, slots[0].Kind, t.name)
	}
	return nil
}

func missingBlockField(names, name, block string) error {
	found, others := blockFieldNamed(gameblock.Parse(names), name)
	switch {
	case found != nil:
		return nil
	case others == nil:
		return errMissing("the run has no %s with named fields", block)
	}
	return errMissing("the %s has no field %q: there are %s", block, name, choices(others, name))
}

// quantity is a number of a row: a stored field, or one that is worked out from several.
type quantity struct {
	name, unit string
	fields     []*schema.Field
	combine    func(row []byte, fields []*schema.Field) float64 // nil for a stored field
}

func vectorLength(row []byte, fields []*schema.Field) float64 {
	squared := 0.0
	for _, f := range fields {
		squared += float64(f.Value(row) * f.Value(row))
	}
	return math.Sqrt(squared)
}

func rotationAngle(row []byte, sinAndCos []*schema.Field) float64 {
	return math.Atan2(sinAndCos[0].Value(row), sinAndCos[1].Value(row))
}

// lengthNames is what the lengths of some vectors are also called, as in the testbed's inspector.
var lengthNames = map[string]string{"velocity": "speed", "spin": "spinRate"}

// quantitiesOf returns a table's stored fields, the length of each vector under that vector's name, and a 2D angle.
func quantitiesOf(table *schema.TableInfo) (all []quantity) {
	layout := table.Layout
	derive := func(q quantity) {
		if q.name != "" && layout.Field(q.name) == nil {
			all = append(all, q)
		}
	}
	for i := range layout.Fields {
		f := &layout.Fields[i]
		if f.Name != schema.Padding {
			all = append(all, quantity{name: f.Name, unit: f.Unit, fields: []*schema.Field{f}})
		}
		vector, isX := strings.CutSuffix(f.Name, ".x")
		if isQuaternion := layout.Field(vector+".w") != nil; !isX || isQuaternion {
			continue
		}
		components := []*schema.Field{f, layout.Field(vector + ".y"), layout.Field(vector + ".z")}
		components = slices.DeleteFunc(components, func(f *schema.Field) bool { return f == nil })
		derive(quantity{vector, f.Unit, components, vectorLength})
		derive(quantity{lengthNames[vector], f.Unit, components, vectorLength})
	}
	if sin, cos := layout.Field("rotation.sin"), layout.Field("rotation.cos"); sin != nil && cos != nil {
		derive(quantity{"angle", "rad", []*schema.Field{sin, cos}, rotationAngle})
	}
	return all
}

// valueNames returns the names of the quantity's values, or nil for a plain number.
func (q *quantity) valueNames() []string {
	if enum := q.fields[0].Enum; enum != nil {
		return slices.DeleteFunc(slices.Clone(enum.Names), func(name string) bool { return name == "" })
	}
	return nil
}

func (q *quantity) read(row []byte) Field {
	first := q.fields[0]
	if q.combine != nil {
		return Field{Name: q.name, Unit: q.unit, Type: reflect.Float32, Bits: uint64(math.Float32bits(float32(q.combine(row, q.fields))))}
	}
	f := Field{Name: q.name, Unit: q.unit, Type: first.Kind, Bits: first.Bits(row)}
	if first.Enum != nil {
		f.Symbol = first.Enum.Text(f.Bits)
	}
	return f
}
