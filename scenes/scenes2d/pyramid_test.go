package scenes2d

import (
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
)

func TestPyramidSleepsUntilTheScriptedBallStrikes(t *testing.T) {
	p := scenetest.Start(t, &Pyramid)
	other := scenetest.Start(t, &Pyramid)
	scenetest.Check(t, p.Run(1, 79))
	if n := p.World.Counters(); n.Bodies != 211 || n.AwakeBodies != 0 {
		t.Errorf("%d bodies, %d awake; want 210 sleeping boxes and the ground", n.Bodies, n.AwakeBodies)
	}
	scenetest.Check(t, p.Run(1, 71))
	if n := p.World.Counters(); n.AwakeBodies != 211 {
		t.Errorf("%d bodies are awake after the shot, want the boxes and the ball", n.AwakeBodies)
	}
	scenetest.Check(t, other.Run(2, 150))
	if p.World.Hash() == other.World.Hash() {
		t.Error("two seeds give the same run")
	}
}

func TestCannonReusesItsBalls(t *testing.T) {
	p := scenetest.Start(t, &Pyramid)
	for range 100 {
		scenetest.Check(t, p.Step(kit.Input{Pressed: kit.Fire, Pointer: geom.Pos{Y: 40}}, kit.Dt))
	}
	if n := p.World.Counters(); n.Bodies != 211+len(pyramidGame{}.Balls) || n.Misuses != 0 {
		t.Errorf("after 100 shots: %+v", n)
	}
}
