package schema

import (
	"slices"
	"testing"
)

func TestPaddingHasOneNameWhateverItsType(t *testing.T) {
	type record struct {
		Flags [2]bool
		_     [2]uint8
		_     uint32
	}
	var names []string
	for _, f := range Of[record](&Vocabulary{}).Fields {
		names = append(names, f.Name)
	}
	if want := []string{"flags[0]", "flags[1]", Padding, Padding, Padding}; !slices.Equal(names, want) {
		t.Errorf("the fields are %v, want %v", names, want)
	}
}
