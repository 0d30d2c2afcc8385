package recording

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// callTest holds at a step that a certain call led to. What it leaves empty may be anything.
type callTest struct {
	name       string
	object     *subject
	file, line string // of any frame of the call's site
	refused    bool
}

// isCalled reports whether a call has a name. "SetVelocity" is also the name of Character.SetVelocity.
func isCalled(call, name string) bool {
	return strings.EqualFold(call, name) || strings.EqualFold(call[strings.LastIndex(call, ".")+1:], name)
}

// wantsStep reports whether Step itself may fit. Every step has one, so it must be asked for by its name or its line.
func (t *callTest) wantsStep() bool {
	return isCalled(engine.Step.Name, t.name) || t.name == "" && t.file != ""
}

func (t *callTest) fits(call *Call) bool {
	switch {
	case t.refused && call.Refused == "", call.isStep() && !t.wantsStep():
		return false
	case t.name != "" && !isCalled(call.Name, t.name):
		return false
	case t.file != "" && !slices.ContainsFunc(call.Sites, t.isAt):
		return false
	}
	return t.object == nil || slices.ContainsFunc(call.references(), func(ref reference) bool { return t.object.isNamedBy(call, ref) })
}

// isAt reports whether a frame such as "game/player.go:88" is at the test's place. Either path may have more folders before it.
func (t *callTest) isAt(frame string) bool {
	colon := max(strings.LastIndex(frame, ":"), 0)
	if t.line != "" && frame[colon:] != ":"+t.line {
		return false
	}
	recorded, typed := "/"+strings.ToLower(frame[:colon]), "/"+strings.ToLower(t.file)
	return strings.HasSuffix(recorded, typed) || strings.HasSuffix(typed, recorded)
}

func (t *callTest) at(m *moment) (*Match, error) {
	onlyStep := m.run.has(m.step) && m.run.Marks(m.step)&(MarkCalls|MarkRefusal) == 0
	if onlyStep && !t.wantsStep() {
		return nil, nil
	}
	calls, err := m.run.Calls(m.step)
	for i := range calls {
		call := &calls[i]
		if !t.fits(call) {
			continue
		}
		match := &Match{Text: strings.TrimSpace(call.String() + "   " + call.Site()), Call: call, Begins: true}
		if objects := call.Objects(); len(objects) > 0 {
			match.Object = objects[0]
		}
		return match, nil
	}
	return nil, err
}

func (t *callTest) missing(r *Run) error {
	frames := slices.Concat(r.line.Sites...)
	switch {
	case t.file != "" && len(frames) == 0:
		return errMissing("the run has no lines of source: record it with Options.CallSites")
	case t.file != "" && !slices.ContainsFunc(frames, t.isAt):
		inFile := callTest{file: t.file}
		if near := slices.DeleteFunc(slices.Clone(frames), func(frame string) bool { return !inFile.isAt(frame) }); len(near) > 0 {
			frames = near
		}
		return errMissing("no call was made at %s: some were at %s", strings.TrimSuffix(t.file+":"+t.line, ":"), choices(frames, t.file))
	case t.object != nil:
		return t.object.missing(r)
	}
	return nil
}

// noteTest holds at a step with a note that has some text in it.
type noteTest struct {
	text string // in small letters
}

func (t *noteTest) at(m *moment) (*Match, error) {
	if m.run.Marks(m.step)&MarkNote == 0 {
		return nil, nil
	}
	l := m.run.line
	for _, id := range l.AppendPointsAfter(nil, m.step) {
		p := l.Point(id)
		if p.Kind != history.Note {
			continue
		}
		if note := l.Text(p).Text; t.isIn(note) {
			return &Match{Text: "note " + note, Begins: true}, nil
		}
	}
	return nil, nil
}

// isIn leaves out spaces, since a note such as "score=3" is typed as three words.
func (t *noteTest) isIn(note string) bool {
	squeeze := func(text string) string { return strings.ReplaceAll(text, " ", "") }
	return strings.Contains(squeeze(strings.ToLower(plainText(note))), squeeze(t.text))
}

func (*noteTest) missing(*Run) error { return nil }

// valueTest holds at a step at which the game recorded a number that meets a criterion.
type valueTest struct {
	name      string
	criterion criterion
}

func (t *valueTest) at(m *moment) (*Match, error) {
	if !m.run.has(m.step) {
		return nil, nil
	}
	values, err := m.run.Values(m.step)
	for _, v := range values {
		f := Field{Name: v.Name, Type: reflect.Float64, Bits: math.Float64bits(v.Value)}
		if sameText(v.Name, t.name) && t.criterion.metBy(f) {
			return &Match{Text: "value " + reading(f)}, nil
		}
	}
	return nil, err
}

// missing reads on until it meets the name, since no index has the names of values.
func (t *valueTest) missing(r *Run) error {
	var names []string
	for step := r.First(); step <= r.Last(); step++ {
		values, err := r.Values(step)
		if err != nil {
			return err
		}
		for _, v := range values {
			if sameText(v.Name, t.name) {
				return nil
			}
			if len(names) < 100 && !slices.Contains(names, v.Name) {
				names = append(names, v.Name)
			}
		}
	}
	if names == nil {
		return errMissing("the run has no values: a game records them with Recorder.Value")
	}
	return errMissing("the run has no value %q: there are %s", t.name, choices(names, t.name))
}

// inputTest holds at a step that an input led to whose field meets a criterion.
type inputTest struct {
	player    *int // nil for any
	field     string
	criterion criterion
}

func (t *inputTest) at(m *moment) (*Match, error) {
	inputs, err := m.run.Inputs(m.step)
	for _, in := range inputs {
		if t.player != nil && in.Player != *t.player {
			continue
		}
		for _, f := range in.Fields() {
			if strings.EqualFold(f.Name, t.field) && t.criterion.metBy(f) {
				return &Match{Text: fmt.Sprintf("input %d %s", in.Player, reading(f))}, nil
			}
		}
	}
	return nil, err
}

func (t *inputTest) missing(r *Run) error {
	if err := missingBlockField(r.line.InputNames, t.field, "input"); err != nil || t.criterion.name == "" {
		return err
	}
	var names []string
	for _, symbol := range r.line.Symbols {
		if strings.EqualFold(symbol.Field, t.field) {
			names = append(names, strings.Split(symbol.Text, "|")...)
			names = append(names, symbol.Text)
		}
	}
	if t.criterion.check(t.field, "", names) == nil {
		return nil
	}
	if names == nil {
		return errMissing("the values of %s have no names, so compare it with a number", t.field)
	}
	return errMissing("%s is never %q in this run: it is %s", t.field, t.criterion.name, choices(names, t.criterion.name))
}
