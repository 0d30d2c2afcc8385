package system

import (
	"strings"
	"testing"
)

func TestAnErrorGoesToAMessageBoxOnlyIfNobodyCouldReadIt(t *testing.T) {
	for name, c := range map[string]struct {
		output ErrorOutput
		inBox  bool
	}{
		"Explorer, with the console closed":   {ErrorOutput{sharers: 0}, true},
		"Explorer, with a console of its own": {ErrorOutput{sharers: 1}, true},
		"a shell":                             {ErrorOutput{sharers: 2}, false},
		"a script that reads the output":      {ErrorOutput{redirected: true}, false},
	} {
		var printed, boxed strings.Builder
		c.output.stderr = &printed
		c.output.messageBox = func(text string) { boxed.WriteString(text) }
		c.output.Report("no such file")
		if (boxed.String() == "no such file") != c.inBox || (printed.String() == "no such file\n") == c.inBox {
			t.Errorf("%s: it printed %q, and the box has %q", name, &printed, &boxed)
		}
	}
}

func TestAMessageBoxKeepsTheCauseOfACrashAndWhereTheRunIs(t *testing.T) {
	var boxed string
	output := ErrorOutput{messageBox: func(text string) { boxed = text }}
	output.Report("crashed: broken\n" + strings.Repeat("a line of the stack\n", 500) + "saved in run.rtr")
	if !strings.HasPrefix(boxed, "crashed: broken") || !strings.HasSuffix(boxed, "saved in run.rtr") || len(boxed) > 1500 {
		t.Errorf("the box has %d bytes: %s", len(boxed), boxed)
	}
}
