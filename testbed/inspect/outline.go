package inspect

import (
	"slices"
	"strconv"
	"strings"

	"github.com/retrace/retrace/testbed/session"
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
func (o *Outline) Fill(state *session.State, query string) {
	words := strings.Fields(strings.ToLower(query))
	o.Rows = o.Rows[:0]
	for _, kind := range state.Kinds() {
		o.addKind(state, kind, termsFor(kind, words), o.open[kind] || len(words) > 0)
	}
}

// addKind adds a heading for the objects of a kind that fit some terms, and if open their rows.
// A kind that a world has only one of is a row with no heading.
func (o *Outline) addKind(state *session.State, kind string, terms []term, open bool) {
	single := (Object{Kind: kind}).String() == kind
	first := len(o.Rows)
	count := 0
	for object := range state.Objects(kind) {
		if len(terms) > 0 && !fits(object.Index, state.Label(object), terms) {
			continue
		}
		count++
		if open || single {
			o.Rows = append(o.Rows, Row{Object: object})
		}
	}
	if count > 0 && !single {
		o.Rows = slices.Insert(o.Rows, first, Row{Object: Object{Kind: kind}, Count: count})
	}
}

// term is a word of a query that an object's index or label has to fit.
type term struct {
	word  string
	index int // the word as a number, or else negative
}

// termsFor returns the words of a query that do not name a kind.
func termsFor(kind string, words []string) (terms []term) {
	for _, word := range words {
		if strings.HasPrefix(strings.ToLower(kind), word) || word == Plural(kind) {
			continue
		}
		index, err := strconv.Atoi(word)
		if err != nil {
			index = -1
		}
		terms = append(terms, term{word, index})
	}
	return terms
}

func fits(index int, label string, terms []term) bool {
	for _, t := range terms {
		if t.index != index && !strings.Contains(strings.ToLower(label), t.word) {
			return false
		}
	}
	return true
}

// Plural returns the heading of a kind.
func Plural(kind string) string {
	switch kind {
	case "body", "softBody":
		return strings.TrimSuffix(kind, "y") + "ies"
	case "queued":
		return "queued events"
	}
	return kind + "s"
}
