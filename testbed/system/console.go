package system

import (
	"fmt"
	"io"
)

// ErrorOutput is the ways that an error can reach the user.
type ErrorOutput struct {
	stderr     io.Writer
	redirected bool // stderr is a file or a pipe
	// sharers counts the processes that have the console. A console that Explorer opened has
	// this one alone and closes with it, or Ebiten has already closed it.
	sharers    int
	messageBox func(text string) // nil where the system has none
}

// Readable reports whether anybody can read what is printed, once the program has ended.
func (o ErrorOutput) Readable() bool { return o.messageBox == nil || o.redirected || o.sharers > 1 }

// Report prints a message, or shows it in a box if nobody could read it.
func (o ErrorOutput) Report(text string) {
	if o.Readable() {
		fmt.Fprintln(o.stderr, text)
	} else {
		o.messageBox(shorten(text))
	}
}

// shorten keeps the start and the end of a long text, because a message box does not scroll.
// A crash has its cause in the first line, and the path of the rescued run in the last.
func shorten(text string) string {
	const half = 700
	characters := []rune(text)
	if len(characters) <= 2*half {
		return text
	}
	return string(characters[:half]) + "\n…\n" + string(characters[len(characters)-half:])
}
