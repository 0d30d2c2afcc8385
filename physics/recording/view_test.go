package recording_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/recording"
)

func TestAStateIsReadByKindIndexAndName(t *testing.T) {
	g := newGame(t).play(200, 0)
	g.Body(g.other).Destroy()
	g.Body(g.ball).SetSpin(1.55)
	var s score
	s.Enemies[19].HP = 2
	g.block.Set(s)
	view := recording.Inspect(g.World)
	ball := recording.ObjectOf(g.ball)
	spin, _ := view.Field(ball, "spin")
	hp, _ := view.Field(recording.Object{Kind: "game"}, "Enemies[19].HP")
	contacts := slices.Collect(view.Objects("contact"))
	got := fmt.Sprintln(slices.Collect(view.Objects("body")), view.Slots("body"), spin, spin.Unit, spin.Hex(), hp.Float(),
		len(view.Fields(recording.Object{Kind: "game"})), len(contacts), view.Related(contacts[0]))
	if want := "[body 0 body 1] 3 1.55 rad/s 0x3fc66666 2 41 1 [shape 0 shape 1 body 0 body 1]\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	if body, _ := view.Body(recording.Object{Kind: "shape", Index: 1}); body != g.ball {
		t.Errorf("the ball's shape is on %v", body)
	}
	for _, o := range []recording.Object{recording.ObjectOf(g.other), {Kind: "body", Index: -1}, {Kind: "body", Index: 99}, {Kind: "cat"}, {Kind: "gameData"}} {
		if _, found := view.Body(o); view.Has(o) || view.Fields(o) != nil || found {
			t.Errorf("there is a %v", o)
		}
	}
}

// The names are in every recording, which later releases read by them.
func TestTheKindsOfObjectKeepTheirNames(t *testing.T) {
	for _, kind := range []string{"world", "body", "shape", "chain", "character", "touch", "contact", "event", "queued", "hit", "joint", "break", "particle", "volume", "game", "gameData"} {
		if !slices.Contains(recording.ObjectKinds(), kind) {
			t.Errorf("%s is not among %v", kind, recording.ObjectKinds())
		}
	}
}
