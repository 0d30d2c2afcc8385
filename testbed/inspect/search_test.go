package inspect

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/recording"
)

func TestSearchFindsAnObjectsCallsAndEventsEitherWay(t *testing.T) {
	run, w, ball := bounce(t)
	search := Search{Run: run, Objects: Family(recording.Inspect(w), ball), Progress: func(int64, int64) {}}
	walk := func(at Moment, backwards bool) (all []Moment) {
		for {
			found, ok, err := search.Find(t.Context(), at, backwards)
			check(t, err)
			if !ok {
				return all
			}
			all = append(all, found)
			at = found
		}
	}
	got := walk(Moment{1, End}, false)
	// It falls 5 m, which takes a second.
	if len(got) < 3 || got[0] != (Moment{5, 1}) || got[1].Call != End || got[1].Step < 59 || got[1].Step > 62 || got[len(got)-1] != (Moment{700, 1}) {
		t.Fatalf("forwards: %v", got)
	}
	back := walk(Moment{710, End}, true)
	slices.Reverse(back)
	if !slices.Equal(back[len(back)-len(got):], got) || back[0] != (Moment{1, 2}) {
		t.Errorf("backwards: %v", back)
	}
}
