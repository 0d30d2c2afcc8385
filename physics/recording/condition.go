package recording

// A condition has these files:
//
//   - condition_parse.go reads its text into terms, with condition_words.go for the words and
//     condition_compare.go for an operator and its value.
//   - condition_state.go and condition_touch.go have the terms that read a world.
//   - condition_entries.go has those that read only what was recorded: calls, notes, values and inputs.
//   - condition_subject.go finds the objects that a term is about.
//   - find.go searches a run for it.

import (
	"cmp"
	"slices"
	"strings"
)

// Condition is something that holds at some steps of a run. [ParseCondition] gives its forms. It
// is for one goroutine at a time.
type Condition struct {
	text string
	// The condition holds if all the terms of any one alternative do.
	alternatives [][]term
}

// term is one test, or its opposite.
type term struct {
	test
	negated bool
	text    string
}

// test is one of the forms of a condition.
type test interface {
	// at returns what makes the test hold at a step, or nil if it does not.
	at(m *moment) (*Match, error)
	// missing returns an error if the run has nothing of a name that the test uses.
	missing(r *Run) error
}

// moment is the step that a condition is tested at.
type moment struct {
	run  *Run
	step uint64
	view func() (View, error) // It may have to simulate, so it is called only if need be.
}

// Match is a step at which a condition holds.
type Match struct {
	Step uint64
	// Text says what made it hold, such as `body 17 "ball" velocity.y = -6.2 m/s`.
	Text   string
	Object Object // that it is about, or zero
	Call   *Call  // that it is about, or nil
	// Begins says that the condition did not hold a step earlier. A call, a note and an event are over
	// in their step, so each of those is a beginning.
	Begins bool
}

// String returns the condition's text.
func (c *Condition) String() string { return c.text }

// NeedsWorld reports whether the condition reads the state, so that a search for it has to simulate.
func (c *Condition) NeedsWorld() bool { return slices.ContainsFunc(c.terms(), term.needsWorld) }

func (c *Condition) terms() []term { return slices.Concat(c.alternatives...) }

func (t term) needsWorld() bool {
	_, needs := t.test.(stateTest)
	return needs
}

// CheckNames returns an error if the condition uses a name that a run has nothing of: a label, a source file, or a
// field of the game block or of an input. That is likely a slip, though a run that grows may yet gain the name.
func (c *Condition) CheckNames(r *Run) error {
	for _, t := range c.terms() {
		if err := t.missing(r); err != nil {
			return err
		}
	}
	return nil
}

// At tests the condition at a step of a run, and returns nil if it does not hold. The view shows that step, and may
// be zero unless [Condition.NeedsWorld]. Only the caller knows the step before, so Begins is set just for
// what is over in its step.
func (c *Condition) At(r *Run, step uint64, view View) (*Match, error) {
	if !r.has(step) {
		return nil, r.errOutside(step)
	}
	return c.at(&moment{run: r, step: step, view: func() (View, error) { return view.checkShows(step) }})
}

func (c *Condition) at(m *moment) (*Match, error) {
	for _, terms := range c.alternatives {
		if match, err := allAt(terms, m); match != nil || err != nil {
			return match, err
		}
	}
	return nil, nil
}

// allAt joins the matches of some terms, or returns nil unless all of them hold.
func allAt(terms []term, m *moment) (*Match, error) {
	all := Match{Step: m.step}
	var texts []string
	for _, t := range terms {
		match, err := t.at(m)
		if err != nil || (match != nil) == t.negated {
			return nil, err
		}
		if t.negated {
			texts = append(texts, t.text)
			continue
		}
		texts = append(texts, match.Text)
		all.Object = cmp.Or(all.Object, match.Object)
		all.Call = cmp.Or(all.Call, match.Call)
		all.Begins = all.Begins || match.Begins
	}
	all.Text = strings.Join(texts, "; ")
	return new(all), nil
}

// AsksForCalls reports whether the condition asks for a call.
func (c *Condition) AsksForCalls() bool { return slices.ContainsFunc(c.terms(), term.asksForCall) }

// MatchesCall reports whether a call is one that the condition asks for.
func (c *Condition) MatchesCall(call Call) bool {
	return slices.ContainsFunc(c.terms(), func(t term) bool { return t.asksForCall() && t.test.(*callTest).fits(&call) })
}

func (t term) asksForCall() bool {
	_, isCall := t.test.(*callTest)
	return isCall && !t.negated
}
