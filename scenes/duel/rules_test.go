package duel

import (
	"testing"

	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/versus"
)

func TestTwoBotsKeepTheBallInPlayAndBothScore(t *testing.T) {
	w := scenetest.Start(t, &Scene).World
	d, err := Attach(w)
	scenetest.Check(t, err)
	match, err := versus.Attach(&Scene, w)
	scenetest.Check(t, err)
	session, err := rollback.New(rollback.Config[kit.Buttons]{World: w, Step: match.Step})
	scenetest.Check(t, err)
	var goals [2]uint32
	kicks := 0
	lastKick := 0
	for frame := range 5 * 60 * 60 {
		_, err := session.Advance(d.Bot(0), d.Bot(1))
		scenetest.Check(t, err)
		for _, e := range session.Effects() {
			if e.Stage == rollback.Confirmed && e.Kind == versus.EffectGoal {
				goals[e.Key]++
			} else if e.Stage == rollback.Confirmed {
				kicks++
				lastKick = frame
			}
		}
		if frame-lastKick > 60*60 {
			t.Fatalf("no kick in the minute before frame %d; the ball is at %v", frame, w.Body(d.Movers()[2]).Position())
		}
	}
	if score := d.block.Get().Score; score != goals || min(goals[0], goals[1]) < 2 || kicks < 100 {
		t.Errorf("the score is %v, after the goals %v and %d kicks", score, goals, kicks)
	}
	scenetest.Check(t, session.Close())
	scenetest.Check(t, w.LastMisuse())
}
