// Package listing splits the text files in package assets into lines of words and numbers.
package listing

import (
	"fmt"
	"strconv"
	"strings"
)

// Entry is a line of a file of assets: a word, some numbers, and any words after them.
type Entry struct {
	line    int
	Name    string
	Numbers []float32
	Words   string
}

// Parse splits a file into its entries, less comments and empty lines.
func Parse(text string) (entries []Entry) {
	for n, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		e := Entry{line: n + 1, Name: words[0]}
		words = words[1:]
		for len(words) > 0 {
			number, err := strconv.ParseFloat(words[0], 32)
			if err != nil {
				break
			}
			e.Numbers = append(e.Numbers, float32(number))
			words = words[1:]
		}
		e.Words = strings.Join(words, " ")
		entries = append(entries, e)
	}
	return entries
}

// Wrap adds a file's name and the entry's line to an error.
func (e Entry) Wrap(file string, err error) error {
	return fmt.Errorf("%s, line %d: %w", file, e.line, err)
}
