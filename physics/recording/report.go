package recording

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode/utf8"
)

// String returns the report that retrace diff prints.
func (c *Comparison) String() string {
	var out strings.Builder
	damaged := c.writeNotes(&out)
	switch {
	case c.Same && damaged:
		return out.String() + fmt.Sprintf("the runs are the same as far as they can be read, steps %d to %d; the rest is unknown\n", c.First, c.Last)
	case c.Same && c.First == c.Last:
		return out.String() + fmt.Sprintf("the runs are the same at step %d\n", c.First)
	case c.Same:
		return out.String() + fmt.Sprintf("the runs are the same over the steps that they share, %d to %d\n", c.First, c.Last)
	}
	out.WriteString("first difference at ")
	if c.Framed {
		fmt.Fprintf(&out, "frame %d, ", c.Frame)
	}
	fmt.Fprintf(&out, "step %d (%.2f s)", c.Step, c.Seconds)
	if c.Parts != 0 {
		fmt.Fprintf(&out, ", in %v", c.Parts)
	}
	fmt.Fprintf(&out, "\ncause: %s\n", c.Reason)
	if c.InputA != nil {
		fmt.Fprintf(&out, "  A  %v\n  B  %v\nwhich led to:\n", c.InputA, c.InputB)
	}
	c.writeCalls(&out)
	c.writeObjects(&out)
	if then := c.Aftermath(); then != "" {
		fmt.Fprintf(&out, "then: %s\n", then)
	}
	return out.String() + wrapped("next: "+c.Advice)
}

// writeNotes sets apart the notes on damage, which are the first, and reports whether there are any.
func (c *Comparison) writeNotes(out *strings.Builder) (damaged bool) {
	warnings := 0
	for _, damage := range c.Damage {
		if damage != nil {
			warnings++
		}
	}
	for i, note := range c.Notes {
		if i < warnings {
			fmt.Fprintf(out, "damaged file %s\n", note)
		} else {
			fmt.Fprintf(out, "note: %s\n", note)
		}
	}
	return warnings > 0
}

func (c *Comparison) writeCalls(out *strings.Builder) {
	if c.CallA == nil && c.CallB == nil {
		return
	}
	calls := [2]*Call{c.CallA, c.CallB}
	texts := [2]string{"(no such call)", "(no such call)"}
	width := 0
	for side, call := range calls {
		if call != nil {
			texts[side] = call.String()
		}
		width = max(width, utf8.RuneCountInString(texts[side]))
	}
	sameSites := c.CallA != nil && c.CallB != nil && slices.Equal(c.CallA.Sites, c.CallB.Sites)
	for side, call := range calls {
		if call == nil || call.Site() == "" {
			fmt.Fprintf(out, "  %s  %s\n", sideNames[side], texts[side])
			continue
		}
		fmt.Fprintf(out, "  %s  %-*s   %s\n", sideNames[side], width, texts[side], call.Site())
		shownUnderB := side == 0 && sameSites
		if len(call.Sites) > 1 && !shownUnderB {
			fmt.Fprintf(out, "     called from %s\n", strings.Join(call.Sites[1:], ", "))
		}
	}
}

func (c *Comparison) writeObjects(out *strings.Builder) {
	const (
		maxObjects = 8
		maxLines   = 6 // of one object
	)
	var rows strings.Builder
	table := tabwriter.NewWriter(&rows, 0, 0, 3, ' ', 0)
	for _, d := range c.Objects[:min(len(c.Objects), maxObjects)] {
		name := labeled(d.Object, d.Label)
		if presence := d.presence(); presence != "" {
			fmt.Fprintf(table, "%s\t%s\t\t\t\n", name, presence)
			continue
		}
		for _, f := range d.Fields[:min(len(d.Fields), maxLines)] {
			fmt.Fprintf(table, "%s\t%s\t%s\n", name, f.A.Name, f.cells())
		}
		if more := len(d.Fields) - maxLines; more > 0 {
			fmt.Fprintf(table, "%s\tand %d more\t\t\t\n", name, more)
		}
	}
	_ = table.Flush() // a Builder never fails
	for row := range strings.Lines(rows.String()) {
		out.WriteString(strings.TrimRight(row, " \n") + "\n")
	}
	if more := len(c.Objects) - maxObjects; more > 0 {
		fmt.Fprintf(out, "and %s\n", counted(uint64(more), "more object"))
	}
}

// cells returns both values and how far apart they are, with tabs between.
func (d FieldDiff) cells() string {
	if !d.A.isFloat() {
		return fmt.Sprintf("%s\t%s\t", d.A.Text(), d.B.Text())
	}
	return fmt.Sprintf("%v (%s)\t%v (%s)\t%s", d.A, d.A.Hex(), d.B, d.B.Hex(), d.GapText())
}

// wrapped breaks a paragraph into lines that fit a terminal, with the later ones indented.
func wrapped(text string) string {
	const (
		width  = 100
		indent = "      "
	)
	var lines []string
	for word := range strings.FieldsSeq(text) {
		last := len(lines) - 1
		switch {
		case last < 0:
			lines = append(lines, word)
		case len(lines[last])+len(word) < width:
			lines[last] += " " + word
		default:
			lines = append(lines, indent+word)
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

// counted returns "1 step" or "2 steps".
func counted(n uint64, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

// Aftermath says how the difference goes on, in the order of the steps, such as "1 mm apart at
// step 200; contacts at step 204". It is "" if there is nothing to say.
func (c *Comparison) Aftermath() string {
	type event struct {
		what string
		step uint64
	}
	var events []event
	for _, s := range c.Spread {
		events = append(events, event{s.Part.String() + " at", s.Step})
	}
	if c.Apart != 0 {
		events = append(events, event{"1 mm apart at", c.Apart})
	}
	if c.Rejoined != 0 {
		events = append(events, event{"the same again from", c.Rejoined})
	}
	slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(a.step, b.step) })
	clauses := make([]string, len(events))
	for i, e := range events {
		clauses[i] = fmt.Sprintf("%s step %d", e.what, e.step)
	}
	return strings.Join(clauses, "; ")
}
