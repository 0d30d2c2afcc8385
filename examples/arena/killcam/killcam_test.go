package killcam

import (
	"testing"
	"time"

	"github.com/retrace/retrace/examples/arena/lobby"
	"github.com/retrace/retrace/examples/arena/rules"
	"github.com/retrace/retrace/physics"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAReplayShowsWhatHappenedWhileTheGameRollsBackBesideIt(t *testing.T) {
	// The last run of each frame is the true one, so its state is the one that stays here.
	states := map[uint64]rules.State{}
	var m *lobby.Match
	m, err := lobby.Open(lobby.Options{Seats: "bot,bot,bot,bot", Lag: 100 * time.Millisecond}, func(w *physics.World, _ int) {
		states[w.StepCount()] = m.Game.State()
	})
	check(t, err)
	defer func() { check(t, m.Close()) }()
	advance := func() {
		_, err := m.Advance(nil)
		check(t, err)
	}

	for range 2 {
		for m.Game.State().Phase != rules.Replay {
			advance()
		}
		kill := m.Game.Score.Kills[len(m.Game.Score.Kills)-1]
		if !Ready(kill, m.Session.Confirmed()) {
			t.Fatalf("the kill at step %d is not ready at frame %d", kill.Step, m.Session.Frame())
		}
		replay, err := Start(m.Session.Recorder().Run(), kill)
		check(t, err)
		for m.Game.State().Phase == rules.Replay {
			step := replay.World().StepCount()
			state := replay.State()
			if state != states[step] {
				t.Fatalf("at step %d the replay has\n%+v, and the game had\n%+v", step, state, states[step])
			}
			victim := replay.World().Character(state.Archers.At(kill.Victim).Character)
			if victim.Enabled() != (step < kill.Step) {
				t.Fatalf("at step %d of a kill at %d, the victim's Enabled is %v", step, kill.Step, victim.Enabled())
			}
			advance()
			_, err := replay.Tick()
			check(t, err)
		}
		if step := replay.World().StepCount(); step < kill.Step+stepsAfter-2 {
			t.Errorf("the replay of a kill at step %d ends at %d", kill.Step, step)
		}
		replay.Close()
	}
}
