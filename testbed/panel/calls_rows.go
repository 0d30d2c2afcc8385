package panel

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/inspect"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

const (
	mostWrappedCalls = 200 // in a step; with more, each is one line, whose text is made when it is seen
	mostLinesOfText  = 9
	callIndent       = 12 // points, of a call's later lines
)

// callList is the rows of [Calls] for one step. It counts calls from 1, so that 0 is none.
type callList struct {
	width  int                  // of a row's text
	opened int                  // the call whose arguments are listed
	filter *recording.Condition // that names the calls to list, or nil for all

	step  uint64
	calls []recording.Call
	rows  []callRow
}

// callRow is a line of a call, an event, or else a name and a text.
type callRow struct {
	call       int
	under      int // the call whose site, refusal or argument it is
	frame      int // the line of that call's site that it is, from 1
	event      inspect.Object
	whole      string // the name and the text, before that was wrapped
	name, text string
	pen        ui.Pen
	continues  bool // it is not the first line of its text
	isValue    bool // name is that of a value which the game recorded
}

// fill lists the step that a state is at, or is part way to after some applied calls.
func (l *callList) fill(c *ui.Canvas, track *session.Track, state *session.State, applied int) {
	step := state.StepCount()
	if applied > 0 {
		step++
	}
	if step != l.step {
		l.opened = 0
	}
	l.step = step
	l.calls = nil
	l.rows = l.rows[:0]
	if step > track.Run.First() {
		l.addInputsAndCalls(c, track.Run)
	}
	if applied == 0 {
		l.addOutcome(c, track, state.View)
	}
}

func (l *callList) addInputsAndCalls(c *ui.Canvas, run *recording.Run) {
	inputs, err := run.Inputs(l.step)
	for _, in := range inputs {
		l.addWrapped(c, callRow{name: fmt.Sprintf("input %d", in.Player), text: describeInput(in, nil), pen: ui.Data})
	}
	if err == nil {
		l.calls, err = run.Calls(l.step)
	}
	if err != nil {
		l.addWrapped(c, callRow{text: err.Error(), pen: ui.Data.In(ui.Alarm)})
	}
	hidden := 0
	for i, call := range l.calls {
		if l.filter != nil && !l.filter.MatchesCall(call) {
			hidden++
			continue
		}
		l.addCall(c, i+1, call)
	}
	if hidden > 0 {
		l.addWrapped(c, callRow{text: "The filter hides " + count(hidden, "call") + ".", pen: ui.Data.In(ui.Faint)})
	}
}

func (l *callList) addCall(c *ui.Canvas, number int, call recording.Call) {
	addUnder := func(pen ui.Pen, name, text string) {
		l.addWrapped(c, callRow{under: number, name: "    " + name, text: text, pen: pen})
	}
	if len(l.calls) <= mostWrappedCalls {
		l.addWrapped(c, callRow{call: number, text: call.String(), pen: ui.Data})
	} else {
		l.rows = append(l.rows, callRow{call: number})
	}
	if call.Refused != "" {
		addUnder(ui.Data.In(ui.Alarm), "refused", call.Refused)
	}
	sites := call.Sites[:min(len(call.Sites), 1)]
	if l.opened == number {
		sites = call.Sites
		for _, arg := range call.WrittenArgs() {
			addUnder(ui.Data, arg.Name, strings.TrimSpace(arg.Text()+" "+arg.Unit))
		}
	}
	for i, site := range sites {
		l.addWrapped(c, callRow{under: number, frame: i + 1, name: "    ", text: site, pen: ui.Small})
	}
}

// addOutcome lists what came of a whole step: the game's notes and values, and the events.
func (l *callList) addOutcome(c *ui.Canvas, track *session.Track, view recording.View) {
	for _, note := range track.Marks().Notes {
		if note.Step == l.step {
			l.addWrapped(c, callRow{name: "note", text: note.Text, pen: ui.Data.In(ui.Teal)})
		}
	}
	values, _ := track.Run.Values(l.step) // If this fails, so have the calls, and a row says why.
	for _, v := range values {
		l.rows = append(l.rows, callRow{name: v.Name, text: fmt.Sprint(v.Value), pen: ui.Data, isValue: true})
	}
	for _, kind := range inspect.EventKinds {
		for event := range view.Objects(kind) {
			l.rows = append(l.rows, callRow{event: event})
		}
	}
}

// addWrapped appends a row, and more for the part of its text that does not fit.
func (l *callList) addWrapped(c *ui.Canvas, r callRow) {
	width := l.width - c.Px(callIndent)
	if r.name != "" {
		width = l.width - c.Width(ui.Data, r.name) - c.Px(8)
	}
	r.whole = strings.TrimSpace(r.name + " " + r.text)
	lines := c.Wrap(r.pen, r.text, max(width, l.width/3))
	if len(lines) > mostLinesOfText {
		rest := strings.Join(lines[mostLinesOfText-1:], " ")
		lines = append(lines[:mostLinesOfText-1], rest)
	}
	if len(lines) == 0 {
		l.rows = append(l.rows, r)
	}
	for i, line := range lines {
		r.text = line
		r.continues = i > 0
		l.rows = append(l.rows, r)
	}
}

// rowsOf returns the rows of a call, and of what is listed under it.
func (l *callList) rowsOf(call int) (first, last int) {
	first = slices.IndexFunc(l.rows, func(r callRow) bool { return r.call == call })
	last = first
	for last+1 < len(l.rows) && (l.rows[last+1].call == call || l.rows[last+1].under == call) {
		last++
	}
	return first, last
}

// objects returns those that a row's call or event names.
func (l *callList) objects(view recording.View, r callRow) []inspect.Object {
	if r.call > 0 {
		return l.calls[r.call-1].Objects()
	}
	if !view.Has(r.event) {
		return nil
	}
	return view.Related(r.event)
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
		var unremarkable uint64
		if i < len(others) {
			unremarkable = others[i].Bits
		}
		switch {
		case f.Bits == unremarkable:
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
