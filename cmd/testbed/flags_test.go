package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/testbed/pace"
)

func TestFlagsMayComeBeforeBetweenAndAfterFiles(t *testing.T) {
	c, err := parse(strings.Fields("-rate 30-blend a.rtr -step 0 -max-memory 512MB -- -b.rtr"))
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(c.Files, []string{"a.rtr", "-b.rtr"}) || c.Rate != pace.Blended30 || c.Step == nil || c.MaxMemory != 512<<20 {
		t.Errorf("got %+v", c)
	}
}

func TestBadArgumentsSayWhatIsAllowed(t *testing.T) {
	for args, want := range map[string]string{
		"-scene pyramids":          "the scenes are pyramid,",
		"-rate 45":                 "use 60, 30 or 30-blend",
		"-step -1":                 "0 or more",
		"-size 10x10":              "from 1024x640",
		"-max-memory 99999999999G": "more than any machine has",
		"-max-memory lots":         "GB",
		"-follow":                  "needs the file",
		"-follow a -screenshot b":  "takes no -step or -screenshot",
		"-source flags.go":         "is not a folder",
		"a b c":                    "two to compare",
		"-scene pyramid a":         "not both",
	} {
		if _, err := parse(strings.Fields(args)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", args, err, want)
		}
	}
}
