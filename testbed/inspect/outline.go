package inspect

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

// Outline is a world's objects by kind. The zero value has every kind folded.
type Outline struct {
	Rows []Row
	open map[string]bool
}

// Row is an object, or with a Count the heading of its kind.
type Row struct {
	Object
	Count int
}

// Open reports whether a kind's objects are listed.
func (o *Outline) Open(kind string) bool { return o.open[kind] }

// SetOpen lists or folds a kind's objects.
func (o *Outline) SetOpen(kind string, open bool) {
	if o.open == nil {
		o.open = map[string]bool{}
	}
	o.open[kind] = open
}

// Fill lists a world. With a query, it lists the objects that fit each of its words,
// folded or not: a number fits that index, and text the start of a kind or any of a label.
func (o *Outline) Fill(run *recording.Run, w *physics.World, query string) {
	view, words := recording.Inspect(w), strings.Fields(strings.ToLower(query))
	o.Rows = o.Rows[:0]
	for _, kind := range recording.ObjectKinds() {
		rest := slices.DeleteFunc(slices.Clone(words), func(word string) bool {
			return strings.HasPrefix(strings.ToLower(kind), word) || word == Plural(kind)
		})
		numbers := make([]int, len(rest))
		for i, word := range rest {
			if n, err := strconv.Atoi(word); err == nil {
				numbers[i] = n + 1
			}
		}
		single := (Object{Kind: kind}).String() == kind
		heading, count, listed := len(o.Rows), 0, single || o.open[kind] || len(words) > 0
		if !single {
			o.Rows = append(o.Rows, Row{})
		}
		for object := range view.Objects(kind) {
			if len(rest) > 0 && !fits(object.Index, run.Label(w, object), rest, numbers) {
				continue
			}
			count++
			if listed {
				o.Rows = append(o.Rows, Row{Object: object})
			}
		}
		if count == 0 {
			o.Rows = o.Rows[:heading]
		} else if !single {
			o.Rows[heading] = Row{Object{Kind: kind}, count}
		}
	}
}

func fits(index int, label string, words []string, numbers []int) bool {
	for i, word := range words {
		if numbers[i] != index+1 && !strings.Contains(strings.ToLower(label), word) {
			return false
		}
	}
	return true
}

// Plural returns the heading of a kind.
func Plural(kind string) string {
	switch kind {
	case "body":
		return "bodies"
	case "queued":
		return "queued events"
	}
	return kind + "s"
}

var (
	bodyTypes  = []string{physics.Static: "static", physics.Kinematic: "kinematic", physics.Dynamic: "dynamic"}
	eventKinds = []string{"contact begins", "contact ends", "sensor begins", "sensor ends"}
	jointKinds = []string{
		physics.RevoluteJoint: "revolute", physics.DistanceJoint: "distance", physics.MouseJoint: "mouse",
		physics.PrismaticJoint: "prismatic", physics.WheelJoint: "wheel", physics.WeldJoint: "weld", physics.MotorJoint: "motor",
		physics.FilterJoint: "filter", physics.GearJoint: "gear", physics.PulleyJoint: "pulley", physics.RatchetJoint: "ratchet",
	}
	// choices names the values of the fields that are one of a few.
	choices = map[[2]string][]string{
		{"body", "type"}: bodyTypes, {"joint", "kind"}: jointKinds, {"event", "kind"}: eventKinds, {"queued", "kind"}: eventKinds,
	}
)

// Text returns a field's value as the user should read it.
func Text(kind string, f recording.Field) string {
	if kind == "particle" && f.Name == "kind" { // a set of bits
		return physics.ParticleKind(f.Bits).String()
	}
	if names := choices[[2]string{kind, f.Name}]; f.Bits < uint64(len(names)) && names[f.Bits] != "" {
		return names[f.Bits]
	}
	if f.Type == reflect.Uint64 && f.Bits > math.MaxUint32 && f.Name != "step" { // a mask, or packed user data
		return f.Hex()
	}
	return f.Text()
}

// Summary says in a few words what an object is.
func Summary(w *physics.World, o Object) string {
	view := recording.Inspect(w)
	field := func(name string) recording.Field {
		f, _ := view.Field(o, name)
		return f
	}
	switch o.Kind {
	case "body":
		if field("asleep").Bits != 0 && field("type").Bits != uint64(physics.Static) {
			return "asleep"
		}
		return Text(o.Kind, field("type"))
	case "joint", "particle", "event", "queued":
		return Text(o.Kind, field("kind"))
	}
	return Bodies(w, o)
}

// Bodies names the bodies that an object is on or between.
func Bodies(w *physics.World, o Object) string {
	var names []string
	for _, other := range recording.Inspect(w).Related(o) {
		if other.Kind == "body" {
			names = append(names, other.String())
		}
	}
	return strings.Join(names, ", ")
}
