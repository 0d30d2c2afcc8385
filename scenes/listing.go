package scenes

import (
	"fmt"
	"strconv"
	"strings"
)

// entry is a line of a file of assets: a word, some numbers, and any words after them.
type entry struct {
	line    int
	name    string
	numbers []float32
	words   string
}

// listing splits a file into its entries, less comments and empty lines.
func listing(text string) (entries []entry) {
	for n, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		e := entry{line: n + 1, name: words[0]}
		for words = words[1:]; len(words) > 0; words = words[1:] {
			number, err := strconv.ParseFloat(words[0], 32)
			if err != nil {
				break
			}
			e.numbers = append(e.numbers, float32(number))
		}
		e.words = strings.Join(words, " ")
		entries = append(entries, e)
	}
	return entries
}

func (e entry) fail(file string, err error) error {
	return fmt.Errorf("%s, line %d: %w", file, e.line, err)
}
