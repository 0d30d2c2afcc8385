package goldentest

import (
	"fmt"
	"strings"
	"testing"
)

func TestAChangeOfLayoutOrResultsNeedsARaisedNumber(t *testing.T) {
	golden := goldenEntries{"format": "3", "revision": "5", "layout of a": "x", "run b": "y"}
	for _, c := range []struct{ format, revision, layout, results, refusal string }{
		{"3", "5", "x", "y", "<nil>"},
		{"3", "5", "other", "y", "raise Format"},
		{"3", "6", "other", "y", "raise Format"},
		{"4", "5", "other", "other", "<nil>"},
		{"3", "5", "x", "other", "raise Revision"},
		{"3", "4", "x", "other", "raise Revision"},
		{"3", "6", "x", "other", "<nil>"},
	} {
		now := goldenEntries{"format": c.format, "revision": c.revision, "layout of a": c.layout, "layout of a new call": "z"}
		err := unversionedChange(golden, now, func(string) (string, error) { return c.results, nil })
		if !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%+v gives %v", c, err)
		}
	}
}
