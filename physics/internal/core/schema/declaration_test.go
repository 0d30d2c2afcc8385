package schema

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/fault"
)

var testVocabulary = &Vocabulary{
	Ranges: map[string]Range{"speed": Within(10)},
	Enums: map[string]*Enum{
		"mood":  {Names: []string{1: "calm", 2: "wild"}},
		"marks": {Flags: true, Suffix: "Mark", Names: []string{0: "no", 1: "red", 2: "blue", 4: "gold"}},
	},
}

type point struct{ X, Y float32 }

type creature struct {
	Velocity point  `name:"pace" range:"speed" unit:"m/s"`
	Home     int32  `range:"index" ref:"den,plus1,owner"`
	Depth    int16  `range:"speed"`
	Legs     uint16 `max:"1000" default:"4"`
	Mood     uint8  `enum:"mood"`
	Marks    uint8  `enum:"marks" default:"all"`
	_        [2]uint8
}

func TestTagsReachEveryNumberInsideTheirField(t *testing.T) {
	l := Of[creature](testVocabulary)
	if f := l.Field("pace.y"); f == nil || f.Offset != 4 || f.Unit != "m/s" || f.Range.Max != 10 {
		t.Errorf("pace.y is %+v", f)
	}
	if ref := l.Field("home").Ref; ref != (Reference{Kind: "den", Plus1: true, Owner: true}) {
		t.Errorf("home names %+v", ref)
	}
	if legs, marks := l.Field("legs").Default, l.Field("marks").Default; legs != 4 || marks != 0xff {
		t.Errorf("the defaults are %d and %d", legs, marks)
	}
}

func TestSmallFieldsAreHeldToTheirRanges(t *testing.T) {
	l := Of[creature](testVocabulary)
	for record, want := range map[creature]error{
		{Depth: -10, Legs: 1000, Mood: 2, Marks: 7}: nil,
		{Depth: -11}: fault.ErrLimit,
		{Depth: 256}: fault.ErrLimit,
		{Legs: 1001}: fault.ErrInvalid,
		{Mood: 3}:    fault.ErrInvalid,
		{Marks: 8}:   fault.ErrInvalid,
	} {
		if err := l.Check(BytesOf(&record)); !errors.Is(err, want) {
			t.Errorf("%+v gives %v, want %v", record, err, want)
		}
	}
}

func TestSettingAFieldChangesNoOther(t *testing.T) {
	var record creature
	l := Of[creature](testVocabulary)
	l.Field("depth").SetBits(BytesOf(&record), BitsOf(reflect.Int16, -2))
	l.Field("mood").SetBits(BytesOf(&record), 0x101)
	if record != (creature{Depth: -2, Mood: 1}) {
		t.Errorf("the record is %+v", record)
	}
}

func TestAnEnumNamesWhatItCanAndNumbersTheRest(t *testing.T) {
	mood, marks := testVocabulary.Enums["mood"], testVocabulary.Enums["marks"]
	got := []string{mood.Text(0), mood.Text(2), mood.Constant(1), mood.Text(9), marks.Text(0), marks.Text(13), marks.Constant(3)}
	if want := []string{"0", "wild", "Calm", "9", "no", "red|gold|8", "RedMark|BlueMark"}; !slices.Equal(got, want) {
		t.Errorf("the texts are %q, want %q", got, want)
	}
}

func TestAFaultyDeclarationPanics(t *testing.T) {
	type limits struct{ Rows int32 }
	for fault, declare := range map[string]func(){
		"a float without a range": func() { Of[point](testVocabulary) },
		"an unknown enum": func() {
			Of[struct {
				Kind uint8 `enum:"none"`
			}](testVocabulary)
		},
		"hidden padding": func() {
			Of[struct {
				Small uint8
				Large uint32
			}](testVocabulary)
		},
		"a table without a capacity": func() {
			ModelOf[struct {
				Creatures Table[creature] `part:"bodies"`
			}, limits](testVocabulary)
		},
	} {
		func() {
			defer func() {
				if text, _ := recover().(string); !strings.HasPrefix(text, "schema: ") {
					t.Errorf("%s is accepted", fault)
				}
			}()
			declare()
		}()
	}
}
