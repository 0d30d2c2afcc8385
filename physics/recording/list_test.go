package recording_test

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

func TestViewsAndDiffsNameAListsLengthAndTheItemsThatItHolds(t *testing.T) {
	type arrow struct {
		Owner uint8
		Hit   physics.List[int16, [2]int16]
	}
	type state struct {
		Arrows physics.List[arrow, [8]arrow]
		Score  int32
	}
	worldWith := func(s state) *physics.World {
		w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 1, GameBytes: 128}})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(w.Close)
		game, err := physics.GameOf[state](w)
		if err != nil {
			t.Fatal(err)
		}
		game.Set(s)
		return w
	}
	var s state
	s.Arrows.Append(arrow{Owner: 1})
	s.Arrows.Append(arrow{Owner: 2})
	s.Arrows.At(0).Hit.Append(-5)
	a := worldWith(s)
	s.Arrows.At(1).Owner = 3
	s.Arrows.Append(arrow{Owner: 4})
	b := worldWith(s)

	var got []string
	for _, f := range recording.Inspect(a).Fields(recording.Object{Kind: "game"}) {
		got = append(got, f.Name+"="+f.String())
	}
	for _, d := range recording.Diff(a, b)[0].Fields {
		got = append(got, d.A.Name+": "+d.String())
	}
	want := []string{
		"Arrows.length=2", "Arrows[0].Owner=1", "Arrows[0].Hit.length=1", "Arrows[0].Hit[0]=-5", "Arrows[1].Owner=2", "Arrows[1].Hit.length=0", "Score=0",
		"Arrows.length: 2 against 3, 1 apart", "Arrows[1].Owner: 2 against 3, 1 apart", "Arrows[2].Owner: 0 against 4, 4 apart",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
