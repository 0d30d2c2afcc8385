package rules

import (
	"testing"

	"github.com/retrace/retrace/physics/random"
	"github.com/retrace/retrace/physics/rollback"
)

func newGame(t *testing.T, players int) *Game {
	g, err := New(players)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestFramesRepeatAfterARollbackWhateverTheInputs(t *testing.T) {
	g := newGame(t, 4)
	err := rollback.SyncTest(rollback.Config[Input]{World: g.World, Step: g.Step, Players: 4, FailOnRefusal: true}, 600,
		func(frame, player int) Input {
			dice := random.New(uint64(frame/20*4 + player))
			return Input{X: int8(dice.IntN(256)), Y: int8(dice.IntN(256)), Dash: dice.IntN(2) == 0}
		})
	if err != nil || g.State().Score == [4]int32{} {
		t.Errorf("it ends at %+v: %v", g.State(), err)
	}
}

func TestOneWhoRunsOutOfTheRingLosesTheRound(t *testing.T) {
	g := newGame(t, 2)
	for range Countdown + 2*roundPause {
		if err := g.Step(&rollback.Frame[Input]{Inputs: []Input{{X: -1}, {}}}); err != nil {
			t.Fatal(err)
		}
	}
	if s := g.State(); s.Score != [4]int32{0, 1} || s.Pause != 0 || !g.World.Body(g.Wrestlers[0]).Enabled() {
		t.Errorf("the next round has not begun at 0 to 1: %+v", s)
	}
}
