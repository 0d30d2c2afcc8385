package recording

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// word is a piece of a condition's text.
type word struct {
	text   string
	quoted bool
}

// is reports whether the word is one of some keywords, in any case.
func (w word) is(keywords ...string) bool {
	return !w.quoted && slices.ContainsFunc(keywords, func(k string) bool { return strings.EqualFold(w.text, k) })
}

// words is a run of a condition's words.
type words []word

// String returns the words with single spaces between them, and no quotes.
func (ws words) String() string {
	texts := make([]string, len(ws))
	for i, w := range ws {
		texts[i] = w.text
	}
	return strings.Join(texts, " ")
}

// index returns the place of the first of some keywords, or −1.
func (ws words) index(keywords ...string) int {
	return slices.IndexFunc(ws, func(w word) bool { return w.is(keywords...) })
}

// cut returns the words before and after the first of some keywords. Without one, all are before.
func (ws words) cut(keywords ...string) (before, after words, found bool) {
	i := ws.index(keywords...)
	if i < 0 {
		return ws, nil, false
	}
	return ws[:i], ws[i+1:], true
}

// split cuts at each of some keywords.
func (ws words) split(keywords ...string) (parts []words) {
	for more := true; more; {
		var part words
		part, ws, more = ws.cut(keywords...)
		parts = append(parts, part)
	}
	return parts
}

// skip drops a first word that is one of some keywords, and reports whether there was one.
func (ws *words) skip(keywords ...string) bool {
	if len(*ws) == 0 || !(*ws)[0].is(keywords...) {
		return false
	}
	*ws = (*ws)[1:]
	return true
}

// typography undoes what chat programs and word processors do to text that is pasted from them.
var typography = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'", "−", "-", "–", "-", "≤", "<=", "≥", ">=", "≠", "!=")

// wordPattern matches a quoted text, a run of signs, a plain word, or a quote that is not closed.
var wordPattern = regexp.MustCompile(`"[^"]*"|'[^']*'|[<>=!]+|&&|\|\||[^\s"'<>=!&][^\s"<>=!&]*|\S`)

// splitWords cuts a condition's text into its words.
func splitWords(text string) (ws words, err error) {
	for _, piece := range wordPattern.FindAllString(plainText(text), -1) {
		quote := piece[0]
		switch {
		case quote != '"' && quote != '\'':
			ws = append(ws, word{text: piece})
		case len(piece) == 1:
			return nil, fmt.Errorf("a quote (%s) is not closed", piece)
		default:
			ws = append(ws, word{text: piece[1 : len(piece)-1], quoted: true})
		}
	}
	return ws, nil
}

// plainText returns a text with ordinary signs and spaces, and without invisible marks.
func plainText(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, typography.Replace(text))
}

// sameText reports whether a text that the game recorded is one that the user typed.
func sameText(recorded, typed string) bool {
	return strings.EqualFold(recorded, typed) || strings.EqualFold(plainText(recorded), typed)
}

// choices lists some names for an error, with those first that are most like a word.
func choices(names []string, typed string) string {
	const mostListed = 12
	typed = strings.ToLower(typed)
	shared := func(name string) (letters int) {
		name = strings.ToLower(name)
		for letters < min(len(name), len(typed)) && name[letters] == typed[letters] {
			letters++
		}
		return letters
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	slices.SortStableFunc(names, func(a, b string) int { return shared(b) - shared(a) })
	return listText(names, mostListed)
}
