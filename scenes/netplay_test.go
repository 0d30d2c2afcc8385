package scenes

import (
	"testing"

	"github.com/retrace/retrace/physics/rollback"
)

func TestTwoBotsKeepTheBallInPlayAndBothScore(t *testing.T) {
	w := start(t, &Netplay).World
	d, err := NewDuel(w)
	check(t, err)
	session, err := rollback.New(rollback.Config[Buttons]{World: w, Step: d.Step})
	check(t, err)
	var goals [2]uint32
	kicks, lastKick := 0, 0
	for frame := range 5 * 60 * 60 {
		_, err := session.Advance(d.Bot(0), d.Bot(1))
		check(t, err)
		for _, e := range session.Effects() {
			if e.Stage == rollback.Confirmed && e.Kind == EffectGoal {
				goals[e.Key]++
			} else if e.Stage == rollback.Confirmed {
				kicks, lastKick = kicks+1, frame
			}
		}
		if frame-lastKick > 60*60 {
			t.Fatalf("no kick in the minute before frame %d; the ball is at %v", frame, w.Body(d.Movers()[2]).Position())
		}
	}
	if score := d.block.Get().Score; score != goals || min(goals[0], goals[1]) < 2 || kicks < 100 {
		t.Errorf("the score is %v, after the goals %v and %d kicks", score, goals, kicks)
	}
	check(t, session.Close())
	check(t, w.LastMisuse())
}
