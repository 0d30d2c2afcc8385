package recording

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics/internal/sim"
)

// String writes the call much as the game did, such as
// `ApplyImpulse(body 17 "player 2", {3.1, 0})`. A call with many arguments names them, and
// leaves out those that are zero.
func (c Call) String() string {
	const fewArgs, mostArgs = 3, 24
	switch {
	case c.Refused != "":
		return fmt.Sprintf("%s refused: %s", c.Name, c.Refused)
	case c.kind == nil:
		return c.Name + "(a state that the run had not been in)"
	case c.Name == sim.SetGameData.Name:
		return fmt.Sprintf("%s(%s)", c.Name, shortHex(c.body[c.kind.Args.Size:]))
	}
	var texts []string
	if args := c.Args(); c.Name == sim.SetGame.Name {
		for _, f := range args {
			texts = append(texts, f.Name+": "+f.String())
		}
	} else {
		all := groups(args)
		for _, group := range all {
			if ref, ok := c.referenceIn(group); ok {
				texts = append(texts, c.nameOf(ref))
			} else if len(all) <= fewArgs {
				texts = append(texts, valueText(group, len(stem(group[0].Name, 0))))
			} else if name := stem(group[0].Name, 0); !allZero(group) {
				texts = append(texts, name+": "+valueText(group, len(name)))
			}
		}
	}
	if len(texts) > mostArgs {
		texts = append(texts[:mostArgs], fmt.Sprintf("and %d more", len(texts)-mostArgs))
	}
	return c.Name + "(" + strings.Join(texts, ", ") + ")"
}

func (c *Call) nameOf(ref reference) string {
	if ref.generation == 0 {
		return "none"
	}
	return labelled(ref.Object, c.run.line.Label(ref.slot(), ref.generation, c.Step-1))
}

func labelled(o Object, label string) string {
	if label == "" {
		return o.String()
	}
	return o.String() + ` "` + label + `"`
}

func allZero(fields []Field) bool {
	return !slices.ContainsFunc(fields, func(f Field) bool { return f.Bits != 0 })
}

// stem returns a name such as "points[2].y" up to the end of the part that starts at a byte.
func stem(name string, from int) string {
	if from < len(name) {
		if i := strings.IndexAny(name[from+1:], ".["); i >= 0 {
			return name[:from+1+i]
		}
	}
	return name
}

// groups splits fields by the first part of their names.
func groups(fields []Field) [][]Field { return groupsFrom(fields, 0) }

func groupsFrom(fields []Field, from int) (all [][]Field) {
	for start, end := 0, 0; start < len(fields); start = end {
		for name := stem(fields[start].Name, from); end < len(fields) && stem(fields[end].Name, from) == name; {
			end++
		}
		all = append(all, fields[start:end])
	}
	return all
}

// valueText writes fields whose names agree up to a byte as a number, a {struct} or an
// [array] without its trailing zeros.
func valueText(fields []Field, from int) string {
	const mostItems = 8
	first := fields[0].Name
	if len(first) <= from {
		if f := fields[0]; f.Type == reflect.Uint64 && f.Bits > math.MaxUint32 {
			return f.Hex() // such as a mask
		}
		return fields[0].String()
	}
	inner, brackets := groupsFrom(fields, from), "{}"
	if first[from] == '[' {
		for brackets = "[]"; len(inner) > 1 && allZero(inner[len(inner)-1]); {
			inner = inner[:len(inner)-1]
		}
	}
	var texts []string
	for _, group := range inner[:min(len(inner), mostItems)] {
		texts = append(texts, valueText(group, len(stem(group[0].Name, from))))
	}
	if len(inner) > mostItems {
		texts = append(texts, fmt.Sprintf("and %d more", len(inner)-mostItems))
	}
	return brackets[:1] + strings.Join(texts, ", ") + brackets[1:]
}
