package recording

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/record/catalog"
)

// ParseCondition reads a condition on the steps of a run. It suits any run of the same engine. These are its forms:
//
//	body 17 velocity.y < -5      a field against a number, with <, <=, >, >=, = or !=
//	"player 2" speed > 20        of an object with a label
//	joint motorSpeed != 0        of any object of a kind
//	game Score >= 3              of the game block
//	value health < 10            a number from Recorder.Value
//	input 1 Held = Jump          a field of a player's input, or without the 1 of any player's
//	ball touches body 3          two bodies, shapes, chains or characters; or "anything"
//	joint 4 exists               an object is there
//	call SetVelocity on ball at player.go:88     a call; each of the three parts may be left out
//	refused call                 likewise, for one that was refused
//	note goal                    a note that has this text in it
//
// They can be joined by "and" and "or", of which the first binds tighter, and "not" can come before each.
// Case does not matter. The error is a [physics.ErrInvalid] that says what to write instead.
func ParseCondition(text string, r *Run) (*Condition, error) {
	if r == nil {
		return nil, fault.New(physics.ErrInvalid, "ParseCondition: the run is nil")
	}
	text = strings.Join(strings.Fields(schema.Printable(plainText(text))), " ")
	alternatives, err := parser{r.source.catalog}.alternatives(text)
	if err != nil {
		return nil, fault.New(physics.ErrInvalid, "%v", err)
	}
	return &Condition{text: text, alternatives: alternatives}, nil
}

const conditionExamples = "write it like: body 3 speed > 20; ball touches body 0; call SetVelocity; call at player.go:88; note goal"

// parser knows the kinds, fields and calls that a condition may name.
type parser struct{ catalog *catalog.Catalog }

func (p parser) alternatives(text string) (alternatives [][]term, err error) {
	all, err := splitWords(text)
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, errors.New("the condition is empty: " + conditionExamples)
	}
	for _, alternative := range all.split("or", "||") {
		var terms []term
		for _, ws := range alternative.split("and", "&&") {
			t, err := p.term(ws)
			if err != nil {
				return nil, err
			}
			terms = append(terms, t)
		}
		// What was recorded is tested first, so that a search simulates only the steps that pass.
		recorded := slices.DeleteFunc(slices.Clone(terms), term.needsWorld)
		simulated := slices.DeleteFunc(terms, func(t term) bool { return !t.needsWorld() })
		alternatives = append(alternatives, append(recorded, simulated...))
	}
	return alternatives, nil
}

func (p parser) term(ws words) (t term, err error) {
	t.text = ws.String()
	t.negated = ws.skip("not", "!")
	if len(ws) == 0 {
		return t, errors.New(`"and", "or" or "not" lacks its condition: put quotes around a note or a label that has such a word`)
	}
	if first := ws[0]; !first.quoted && strings.HasPrefix(first.text, "(") {
		return t, errors.New(`a condition has no brackets: "and" binds tighter than "or"`)
	}
	t.test, err = p.test(ws)
	return t, err
}

func (p parser) test(ws words) (test, error) {
	if ws.skip("note", "notes") {
		return &noteTest{text: strings.ToLower(ws.String())}, nil
	}
	if ws.skip("refused") {
		ws.skip("call", "calls")
		return p.call(ws, true)
	}
	if ws.skip("call", "calls") {
		return p.call(ws, false)
	}
	isSigns := func(w word) bool { return !w.quoted && strings.Trim(w.text, "<>=!") == "" }
	if i := slices.IndexFunc(ws, isSigns); i >= 0 {
		return p.comparison(ws[:i], ws[i].text, ws[i+1:])
	}
	if a, b, found := ws.cut("touches", "touching"); found {
		return p.touch(a, b)
	}
	if last := len(ws) - 1; ws[last].is("exists") {
		s, err := p.subject(ws[:last])
		return &presenceTest{s}, err
	}
	if isCall := !ws[0].quoted && (p.hasCall(callName(ws[0].text)) || strings.Contains(ws[0].text, ".go")); isCall {
		return p.call(ws, false)
	}
	return nil, fmt.Errorf("%q is not a condition: %s", ws, conditionExamples)
}

// comparison reads a test of a number.
func (p parser) comparison(left words, operator string, right words) (test, error) {
	c, err := parseCriterion(operator, right)
	if err != nil {
		return nil, err
	}
	if len(left) == 0 {
		return nil, fmt.Errorf("a field must come before %s, as in: body 3 speed > 20", operator)
	}
	switch {
	case len(left) > 1 && left.skip("value"):
		return &valueTest{name: left.String(), criterion: c}, c.check(left.String(), "", nil)
	case len(left) > 1 && left.skip("input"):
		return parseInputTest(left, c)
	}
	last := len(left) - 1
	owner := left[:last]
	field := left[last].text
	if kind, rest, dotted := strings.Cut(field, "."); dotted && len(owner) == 0 && p.kind(kind) != nil {
		owner = words{{text: kind}}
		field = rest
	}
	if len(owner) == 0 {
		owner = words{{text: "body"}}
	}
	s, err := p.subject(owner)
	if err != nil {
		return nil, err
	}
	return newFieldTest(s, field, c, p.catalog.Spec().Model)
}

func parseInputTest(left words, c criterion) (test, error) {
	t := &inputTest{field: left[len(left)-1].text, criterion: c}
	who := left[:len(left)-1]
	who.skip("of")
	who.skip("player")
	if len(who) > 0 {
		player, err := strconv.Atoi(who.String())
		if err != nil {
			return nil, fmt.Errorf("%q is not the number of a player: write it like input 0 Held = Jump", who)
		}
		t.player = &player
	}
	return t, c.check(t.field, "", []string{c.name}) // Only a run knows the names of an input's values.
}

func (p parser) touch(a, b words) (test, error) {
	t := &touchTest{}
	for i, ws := range []words{a, b} {
		if len(ws) == 1 && ws[0].is("anything") {
			ws = words{{text: "body"}}
		}
		s, err := p.subject(ws)
		if err != nil {
			return nil, err
		}
		if s.label == "" && !slices.Contains(touchingKinds, s.kind) {
			return nil, fmt.Errorf("a %s touches nothing: %s", s.kind, whatTouches)
		}
		t.sides[i] = s
	}
	return t, nil
}

// kind returns the table of the objects that a word names, or nil.
func (p parser) kind(name string) *schema.TableInfo {
	for _, t := range objectTables(p.catalog.Spec().Model) {
		if strings.EqualFold(t.Kind, name) || strings.EqualFold(t.Name, name) {
			return t
		}
	}
	return nil
}

// subject reads the words that say which objects are meant. A label may follow a number, as it does in a report.
func (p parser) subject(ws words) (*subject, error) {
	ws.skip("any")
	if len(ws) == 0 || ws.String() == "" {
		return nil, errors.New(`an object is missing: name one like body 3, or by its label, like "player"`)
	}
	table := p.kind(ws[0].text)
	if table == nil || ws[0].quoted {
		return &subject{label: ws.String()}, nil
	}
	if len(ws) == 1 {
		return &subject{kind: table.Kind, index: anyIndex}, nil
	}
	if len(ws) == 2 && ws[1].quoted {
		return &subject{kind: table.Kind, label: ws[1].text}, nil
	}
	index, err := strconv.ParseUint(strings.TrimPrefix(ws[1].text, "#"), 10, 31)
	if onlyLabelFollows := len(ws) == 2 || len(ws) == 3 && ws[2].quoted; err != nil || !onlyLabelFollows {
		return nil, fmt.Errorf("%q is not an object: write it like %s 3, or put a label in quotes", ws, table.Kind)
	}
	return &subject{kind: table.Kind, index: int(index)}, nil
}

// sitePattern matches a file, and any line and column after it.
var sitePattern = regexp.MustCompile(`^(.*\.\w+)(?::(\d+)(?::\d+)?)?:?$`)

// call reads what follows the word "call".
func (p parser) call(ws words, refused bool) (test, error) {
	t := &callTest{refused: refused}
	ws, where, hasSite := ws.cut("at")
	ws, object, hasObject := ws.cut("on")
	if len(ws) == 1 && !hasSite && strings.Contains(ws[0].text, ".go") {
		where = ws
		hasSite = true
		ws = nil
	}
	if site, late, found := where.cut("on"); found && !hasObject {
		where = site
		object = late
		hasObject = true
	}
	if hasSite {
		parts := sitePattern.FindStringSubmatch(strings.ReplaceAll(where.String(), `\`, "/"))
		if parts == nil {
			return nil, fmt.Errorf("%q is not a place in the source: write it like player.go:88, or player.go", where)
		}
		t.file = strings.TrimPrefix(parts[1], "./")
		t.line = strings.TrimLeft(parts[2], "0")
		t.line = cmp.Or(t.line, parts[2])
	}
	if hasObject {
		var err error
		t.object, err = p.subject(object)
		if err != nil {
			return nil, err
		}
	}
	t.name = callName(ws.String())
	// A query can be refused too, and is in no list of calls.
	if t.name != "" && !refused && !p.hasCall(t.name) {
		return nil, fmt.Errorf("there is no call %q: there are %s", t.name, choices(p.callNames(), t.name))
	}
	return t, nil
}

func callName(text string) string { return strings.TrimSuffix(text, "()") }

func (p parser) callNames() (names []string) {
	for _, call := range p.catalog.Calls {
		names = append(names, call.Name)
	}
	return names
}

func (p parser) hasCall(typed string) bool {
	return slices.ContainsFunc(p.callNames(), func(name string) bool { return isCalled(name, typed) })
}
