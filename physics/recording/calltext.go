package recording

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/engine"
)

// String writes the call as the game did, such as
// `ApplyImpulse(body 17 "player 2", {3.1, 0})`. A call that takes a def names its fields,
// and leaves out those that have their default.
func (c Call) String() string { return c.text(c.writtenTexts) }

// StoredText writes the call with all that a recording stores of it, in numbers: a setter has
// every setting of its object that is not zero.
func (c Call) StoredText() string { return c.text(c.storedTexts) }

// text writes the call with the texts of its arguments.
func (c *Call) text(argumentTexts func() []string) string {
	const maxArgs = 24
	var texts []string
	switch {
	case c.Refused != "":
		return fmt.Sprintf("%s refused: %s", c.Name, c.Refused)
	case c.kind == nil:
		texts = []string{"a state that the run had not been in"}
	case c.Name == engine.SetGameData.Name:
		texts = []string{shortHex(c.body[c.kind.Args.Size:])}
	case c.Name == engine.SetGame.Name:
		for _, f := range c.Args() {
			texts = append(texts, f.Name+": "+f.String())
		}
	default:
		texts = argumentTexts()
	}
	return c.Name + "(" + listText(texts, maxArgs) + ")"
}

// maxUnnamedArgs is the most arguments that are written without their names.
const maxUnnamedArgs = 3

func (c *Call) storedTexts() []string {
	args := c.Args()
	for i := range args {
		args[i].Symbol = ""
	}
	arguments := splitArguments(args)
	var texts []string
	subjects := c.subjectCount(arguments)
	for i, argument := range arguments {
		named := len(arguments) > maxUnnamedArgs && i >= subjects
		if !named || !allZero(argument) {
			texts = append(texts, c.argumentText(argument, named))
		}
	}
	return texts
}

func (c *Call) writtenTexts() []string {
	arguments := splitArguments(c.WrittenArgs())
	isDef := len(arguments) > maxUnnamedArgs
	if c.isSetter() {
		isDef = c.kind.Setter().AsStruct
	}
	subjects := c.subjectCount(arguments)
	shape, hasShape := geometryIn(arguments)
	var texts []string
	for i, argument := range arguments {
		named := isDef && i >= subjects
		name := argumentName(argument)
		switch {
		case hasShape && name == "points":
			texts = append(texts, shape)
		case hasShape && (name == "radius" || name == "count"):
			// They are part of the shape's text.
		case !named || !c.isDefault(argument):
			texts = append(texts, c.argumentText(argument, named))
		}
	}
	return texts
}

// subjectCount returns how many arguments at the start are ids. Those say what the call is about, so they are
// always written, and need no names. A later id, such as a shape's owner, is a setting like any other.
func (c *Call) subjectCount(arguments [][]Field) int {
	for i, argument := range arguments {
		if _, isID := c.referenceIn(argument); !isID {
			return i
		}
	}
	return len(arguments)
}

func (c *Call) argumentText(argument []Field, named bool) string {
	name := argumentName(argument)
	text := valueText(argument, len(name))
	if ref, isID := c.referenceIn(argument); isID {
		text = c.nameOf(ref)
	}
	if named {
		return name + ": " + text
	}
	return text
}

// geometryIn writes the 2D shape among a call's arguments, such as "Circle{center: {0, 0}, radius: 0.5}".
// The shapes of another engine have other fields, and are written as any argument is.
func geometryIn(arguments [][]Field) (text string, found bool) {
	byName := map[string][]Field{}
	for _, argument := range arguments {
		byName[argumentName(argument)] = argument
	}
	if byName["points"] == nil || byName["count"] == nil || byName["radius"] == nil {
		return "", false
	}
	var points []string
	for _, point := range splitByName(byName["points"], len("points")) {
		if uint64(len(points)) < byName["count"][0].Bits {
			points = append(points, valueText(point, len(namePrefix(point[0].Name, len("points")))))
		}
	}
	radius := byName["radius"][0]
	kind := "Polygon"
	switch {
	case len(points) == 1:
		return fmt.Sprintf("Circle{center: %s, radius: %v}", points[0], radius), true
	case len(points) == 2 && radius.Bits != 0:
		kind = "Capsule"
	case len(points) == 2:
		kind = "Segment"
	}
	if radius.Bits != 0 {
		points = append(points, "radius: "+radius.String())
	}
	return kind + "{" + strings.Join(points, ", ") + "}", true
}

func (c *Call) nameOf(ref reference) string {
	if ref.generation == 0 {
		return "none"
	}
	return labeled(ref.Object, c.run.line.Label(ref.slot(), ref.generation, c.Step-1))
}

func labeled(o Object, label string) string {
	if label == "" {
		return o.String()
	}
	return o.String() + ` "` + label + `"`
}

func allZero(fields []Field) bool {
	return !slices.ContainsFunc(fields, func(f Field) bool { return f.Bits != 0 })
}

// listText joins some texts with commas, and counts those past a limit.
func listText(texts []string, limit int) string {
	if len(texts) <= limit {
		return strings.Join(texts, ", ")
	}
	return fmt.Sprintf("%s, and %d more", strings.Join(texts[:limit], ", "), len(texts)-limit)
}

// argumentName returns the name that the fields of one argument start with.
func argumentName(argument []Field) string { return namePrefix(argument[0].Name, 0) }

// namePrefix returns a name up to the end of the part that starts at a byte. For "points[2].y",
// that is "points" from byte 0, and "points[2]" from byte 6.
func namePrefix(name string, from int) string {
	if from < len(name) {
		if i := strings.IndexAny(name[from+1:], ".["); i >= 0 {
			return name[:from+1+i]
		}
	}
	return name
}

// splitArguments splits a call's fields into its arguments, by the first part of their names.
func splitArguments(fields []Field) [][]Field { return splitByName(fields, 0) }

// splitByName splits fields wherever the part of their names that starts at a byte changes.
func splitByName(fields []Field, from int) (groups [][]Field) {
	for len(fields) > 0 {
		prefix := namePrefix(fields[0].Name, from)
		size := 1
		for size < len(fields) && namePrefix(fields[size].Name, from) == prefix {
			size++
		}
		groups = append(groups, fields[:size])
		fields = fields[size:]
	}
	return groups
}

// valueText writes fields whose names agree up to a byte as a number, a {struct} or an
// [array] without its trailing zeros.
func valueText(fields []Field, from int) string {
	const maxItems = 8
	first := fields[0]
	if len(first.Name) <= from {
		if first.Type == reflect.Uint64 && first.Bits > math.MaxUint32 && first.Symbol == "" {
			return first.Hex() // such as a mask
		}
		return first.Text()
	}
	items := splitByName(fields, from)
	isArray := first.Name[from] == '['
	for isArray && len(items) > 1 && allZero(items[len(items)-1]) {
		items = items[:len(items)-1]
	}
	var texts []string
	for _, item := range items[:min(len(items), maxItems)] {
		texts = append(texts, valueText(item, len(namePrefix(item[0].Name, from))))
	}
	if len(items) > maxItems {
		texts = append(texts, fmt.Sprintf("and %d more", len(items)-maxItems))
	}
	if isArray {
		return "[" + strings.Join(texts, ", ") + "]"
	}
	return "{" + strings.Join(texts, ", ") + "}"
}
