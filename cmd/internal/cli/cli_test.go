package cli

import (
	"flag"
	"io"
	"slices"
	"strings"
	"testing"
)

func TestSizesAreReadAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]int64{
		"1.5GiB": 3 << 29, "1.5 gb": 3 << 29, "1.5\u00a0GB": 3 << 29, " 512M ": 512 << 20, ".5Gi": 1 << 29,
		"2TB": 2 << 40, "64kB": 64 << 10, "512B": 512, "4000000000": 4000000000,
	} {
		if got, err := parseSize(text); got != want || err != nil {
			t.Errorf("%q: got %d, %v; want %d", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"512": "the unit is missing: write 512MB", "1.5": "the unit is missing", "1,5GB": "a comma", "0GB": "at least one byte", "0": "at least one byte",
		"-1GB": "a number and a unit", "GB": "a number and a unit", "inf": "a number and a unit", "2 gigs": "a number and a unit", "9999999TB": "more than any machine",
	} {
		if _, err := parseSize(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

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
