package inspect

import (
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

// Text returns the value of a field of a kind of object, as the user should read it.
func Text(view recording.View, kind string, f recording.Field) string {
	if name := view.ValueName(kind, f); name != "" {
		return name
	}
	if f.Type == reflect.Uint64 && f.Bits > math.MaxUint32 && f.Name != "step" && f.Symbol == "" { // a mask, or packed user data
		return f.Hex()
	}
	return f.Text()
}

// Summary says in a few words what an object is.
func Summary(view recording.View, o Object) string {
	field := func(name string) recording.Field {
		f, _ := view.Field(o, name)
		return f
	}
	switch o.Kind {
	case "body":
		if field("asleep").Bits != 0 && field("type").Bits != uint64(physics.Static) {
			return "asleep"
		}
		return Text(view, o.Kind, field("type"))
	case "shape":
		if kind, ok := view.Field(o, "kind"); ok { // Only a 3D shape has one.
			return Text(view, o.Kind, kind) + ", " + Bodies(view, o)
		}
	case "character":
		return characterSummary(view, o)
	case "wheel":
		return Object{Kind: "vehicle", Index: int(field("vehicle").Bits)}.String()
	case "touch":
		return Text(view, o.Kind, field("side")) + ", " + Bodies(view, o)
	case "softBody":
		if field("asleep").Bits != 0 {
			return "asleep"
		}
		return fmt.Sprintf("%d particles", field("count").Bits)
	case "joint", "particle", "event", "queued":
		if soft, ok := view.Field(o, "softBody"); ok { // Only a 3D particle has one.
			return Object{Kind: "softBody", Index: int(soft.Bits)}.String()
		}
		return Text(view, o.Kind, field("kind"))
	}
	return Bodies(view, o)
}

// characterSummary names a character's shape and body, and says if it is disabled.
func characterSummary(view recording.View, o Object) string {
	words := []string{"capsule"}
	if box, _ := view.Field(o, "box"); box.Bits != 0 {
		words = []string{"box"}
	}
	for _, body := range view.Related(o) {
		if disabled, found := view.Field(body, "disabled"); found && disabled.Bits != 0 {
			words = append(words, "disabled")
		}
	}
	return strings.Join(append(words, Bodies(view, o)), ", ")
}

// Bodies names the bodies that an object is on or between.
func Bodies(view recording.View, o Object) string {
	var names []string
	for _, other := range view.Related(o) {
		if other.Kind == "body" {
			names = append(names, other.String())
		}
	}
	return strings.Join(names, ", ")
}
