package duel3d

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/kit3d"
	"github.com/retrace/retrace/scenes/versus"
)

func TestTwoBotsKeepTheBallInTheCageAndBothScore(t *testing.T) {
	_, w := scenetest.Start3D(t, &Scene)
	match, err := versus.Attach(&Scene, w)
	scenetest.Check(t, err)
	rules := match.Game.(*Rules)
	session, err := rollback.New(rollback.Config[kit.Buttons]{AnyWorld: w, Step: match.Step})
	scenetest.Check(t, err)
	cage := kit3d.Bounds(-pitchHalf, 0, -pitchHalfWidth, pitchHalf, cageHeight, pitchHalfWidth)
	var goals [2]uint32
	kicks := 0
	for frame := range 3 * 60 * 60 {
		_, err := session.Advance(match.Bot(0), match.Bot(1))
		scenetest.Check(t, err)
		for _, e := range session.Effects() {
			switch {
			case e.Stage != rollback.Confirmed:
			case e.Kind == versus.EffectGoal:
				goals[e.Key]++
				if at := e.Position3D; math.Abs(at.X) < goalLine || math.Abs(at.Z) > goalHalfWidth || at.Y > goalHeight {
					t.Errorf("frame %d: a goal at %v", frame, at)
				}
			default:
				kicks++
			}
		}
		for i, id := range rules.Movers() {
			if at := w.Body(id).Position(); !cage.ContainsPoint(at) {
				t.Fatalf("frame %d: %s is at %v", frame, versus.MoverNames[i], at)
			}
		}
	}
	if score := rules.block.Get().Score; score != goals || min(goals[0], goals[1]) < 2 || kicks < 50 {
		t.Errorf("the score is %v, after the goals %v and %d kicks", score, goals, kicks)
	}
	scenetest.Check(t, session.Close())
	scenetest.Check(t, w.LastMisuse())
}

func TestThePointerReachesTheBallThroughTheCage(t *testing.T) {
	_, w := scenetest.Start3D(t, &Scene)
	rules, err := Attach(w)
	scenetest.Check(t, err)
	if hit, ok := kit3d.Draggable(w, kit3d.FormOf(&Scene).View.RayTo(kickOff)); !ok || hit.Body != rules.Movers()[2] {
		t.Errorf("the pointer meets %+v", hit)
	}
}
