package cli

import (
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
		"512":       "the unit is missing: write 512MB",
		"1.5":       "the unit is missing",
		"1,5GB":     "a comma",
		"0GB":       "at least one byte",
		"0":         "at least one byte",
		"-1GB":      "a number and a unit",
		"GB":        "a number and a unit",
		"inf":       "a number and a unit",
		"2 gigs":    "a number and a unit",
		"9999999TB": "more than any machine",
	} {
		if _, err := parseSize(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
