package cli

import (
	"flag"
	"io"
	"slices"
	"strings"
	"testing"
)

func TestAFlagIsNotTakenForTheValueOfAnother(t *testing.T) {
	parse := func(line string) (name string, files []string, err error) {
		flags := flag.NewFlagSet("", flag.ContinueOnError)
		flags.SetOutput(io.Discard)
		flags.Bool("json", false, "")
		flags.Int("x", 0, "")
		flags.StringVar(&name, "name", "", "")
		files, err = Parse(flags, strings.Fields(line))
		return name, files, err
	}
	for _, line := range []string{"-name -json", "a --name --json", "-json -name -x=3", "-name -h"} {
		if _, _, err := parse(line); err == nil || !strings.Contains(err.Error(), "name needs a value") {
			t.Errorf("%q: got %v", line, err)
		}
	}
	name, files, err := parse("a -x -3 -name=-json -- -name -json")
	if err != nil || name != "-json" || !slices.Equal(files, []string{"a", "-name", "-json"}) {
		t.Errorf("got %q, %q, %v", name, files, err)
	}
}
