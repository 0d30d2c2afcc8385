package app

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

const (
	mostWrapped = 200 // calls in a step, beyond which each is one line, made when it is seen
	mostLines   = 9   // of one text
	indent      = 12  // points, of a call's later lines
)

// tape is the panel of what one step was made of: inputs, calls, events, notes and values.
type tape struct {
	read   memo[taped]
	track  int // whose step it lists
	opened int // the call whose arguments are listed, plus 1
	scroll ui.Scroll
	// seekSelection scrolls to the selection's first row once the playhead has arrived.
	seekSelection bool

	width int // of a row's text
	step  uint64
	calls []recording.Call
	rows  []tapeRow
}

type taped struct {
	position
	track, opened, width int
}

// tapeRow is a line of a call, an event, or else a name and a text.
type tapeRow struct {
	call       int // plus 1
	under      int // the call whose site, refusal or argument it is, plus 1
	event      inspect.Object
	whole      string // the name and the text, before that was wrapped
	name, text string
	pen        ui.Pen
	continues  bool // it is not the first line of its call
	plots      bool // name is that of a recorded value
}

// fill lists the step that the world is at, or is part way to.
func (t *tape) fill(c *ui.Canvas, track *session.Track, w *physics.World, applied int) {
	run, step := track.Run, w.StepCount()
	if applied > 0 {
		step++
	}
	if step != t.step {
		t.opened = 0
	}
	t.step = step
	t.calls = nil
	t.rows = t.rows[:0]
	add := func(pen ui.Pen, name, text string) {
		t.add(c, tapeRow{name: name, text: text, pen: pen})
	}
	if step > run.First() {
		inputs, err := run.Inputs(step)
		for _, in := range inputs {
			add(ui.Data, fmt.Sprintf("input %d", in.Player), describeInput(in, nil))
		}
		if err == nil {
			t.calls, err = run.Calls(step)
		}
		if err != nil {
			add(ui.Data.In(ui.Alarm), "", err.Error())
		}
	}
	for i, call := range t.calls {
		add := func(pen ui.Pen, name, text string) {
			t.add(c, tapeRow{under: i + 1, name: name, text: text, pen: pen})
		}
		if len(t.calls) <= mostWrapped {
			t.add(c, tapeRow{call: i + 1, text: call.String(), pen: ui.Data})
		} else {
			t.rows = append(t.rows, tapeRow{call: i + 1})
		}
		if call.Refused != "" {
			add(ui.Data.In(ui.Alarm), "    refused", call.Refused)
		}
		if t.opened == i+1 {
			for _, arg := range call.WrittenArgs() {
				add(ui.Data, "    "+arg.Name, strings.TrimSpace(arg.Text()+" "+arg.Unit))
			}
		}
		for n, site := range call.Sites {
			if n == 0 || t.opened == i+1 {
				add(ui.Small, "    ", site)
			}
		}
	}
	if applied == 0 {
		t.fillOutcome(c, track, w)
	}
}

// add appends a row, and more for the part of its text that does not fit.
func (t *tape) add(c *ui.Canvas, r tapeRow) {
	width := t.width - c.Px(indent)
	if r.name != "" {
		width = t.width - c.Width(ui.Data, r.name) - c.Px(8)
	}
	r.whole = strings.TrimSpace(r.name + " " + r.text)
	lines := c.Wrap(r.pen, r.text, max(width, t.width/3))
	if len(lines) > mostLines {
		lines = append(lines[:mostLines-1], strings.Join(lines[mostLines-1:], " "))
	}
	if len(lines) == 0 {
		t.rows = append(t.rows, r)
	}
	for i, line := range lines {
		r.text = line
		r.continues = i > 0
		t.rows = append(t.rows, r)
	}
}

func (t *tape) fillOutcome(c *ui.Canvas, track *session.Track, w *physics.World) {
	for _, note := range track.Marks().Notes {
		if note.Step == t.step {
			t.add(c, tapeRow{name: "note", text: note.Text, pen: ui.Data.In(ui.Teal)})
		}
	}
	values, _ := track.Run.Values(t.step) // the calls have failed alike
	for _, v := range values {
		t.rows = append(t.rows, tapeRow{name: v.Name, text: fmt.Sprint(v.Value), pen: ui.Data, plots: true})
	}
	for _, kind := range inspect.EventKinds {
		for event := range recording.Inspect(w).Objects(kind) {
			t.rows = append(t.rows, tapeRow{event: event})
		}
	}
}

// describeInput lists an input's fields that are not zero, or if another is given those
// that differ from it. One whose fields have no names is given as bytes.
func describeInput(in recording.Input, other *recording.Input) string {
	fields := in.Fields()
	if len(fields) == 0 {
		return fmt.Sprintf("% x", in.Data)
	}
	var others []recording.Field
	if other != nil {
		others = other.Fields()
	}
	var texts []string
	for i, f := range fields {
		switch {
		case i < len(others) && f.Bits == others[i].Bits, i >= len(others) && f.Bits == 0:
		case len(fields) == 1 && f.Name == "value": // The input is no struct, so the game gave it no name.
			texts = append(texts, f.Text())
		case other == nil && f.Type == reflect.Float64:
			texts = append(texts, fmt.Sprintf("%s %.5g", f.Name, f.Float()))
		default:
			texts = append(texts, f.Name+" "+f.Text())
		}
	}
	return cmp.Or(strings.Join(texts, ", "), "all zero")
}
