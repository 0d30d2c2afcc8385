package scenes

import (
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/geom"
)

func TestFindKnowsEverySceneAndListsThemOnAMiss(t *testing.T) {
	_, miss := Find("pyramids")
	for _, s := range All() {
		if found, err := Find(s.Name); found != s {
			t.Errorf("Find(%q) gives another scene, or %v", s.Name, err)
		}
		if miss == nil || !strings.Contains(miss.Error(), s.Name) {
			t.Errorf("the error %q does not offer %s", miss, s.Name)
		}
	}
}

func TestPyramidSleepsUntilTheScriptedBallStrikes(t *testing.T) {
	p, other := start(t, &pyramid), start(t, &pyramid)
	check(t, p.Run(1, 79))
	if n := p.World.Counters(); n.Bodies != 211 || n.AwakeBodies != 0 {
		t.Errorf("%d bodies, %d awake; want 210 sleeping boxes and the ground", n.Bodies, n.AwakeBodies)
	}
	check(t, p.Run(1, 71))
	if n := p.World.Counters(); n.AwakeBodies != 211 {
		t.Errorf("%d bodies are awake after the shot, want the boxes and the ball", n.AwakeBodies)
	}
	check(t, other.Run(2, 150))
	if p.World.Hash() == other.World.Hash() {
		t.Error("two seeds give the same run")
	}
}

func TestCannonReusesItsBalls(t *testing.T) {
	p := start(t, &pyramid)
	for range 100 {
		check(t, p.Step(Input{Pressed: Fire, Pointer: geom.Pos{Y: 40}}, Dt))
	}
	if n := p.World.Counters(); n.Bodies != 211+len(cannon{}.Balls) || n.Misuses != 0 {
		t.Errorf("after 100 shots: %+v", n)
	}
}

func TestDragPullsABodyToThePointerAndLetsGo(t *testing.T) {
	p := start(t, &pyramid)
	top, to := geom.Pos{Y: 19.5}, geom.Pos{X: 8, Y: 24}
	box, ok := Draggable(p.World, top)
	if _, ground := Draggable(p.World, geom.Pos{Y: -1}); !ok || ground {
		t.Fatalf("draggable: top box %v, ground %v", ok, ground)
	}
	check(t, p.Step(Input{Drag: DragStart, Pointer: top}, Dt))
	for range 120 {
		check(t, p.Step(Input{Drag: DragMove, Pointer: to}, Dt))
	}
	if at := p.World.Body(box).Position(); at.Sub(to).Len() > 0.2 {
		t.Errorf("the box is at %v, want %v", at, to)
	}
	check(t, p.Step(Input{Drag: DragEnd}, Dt))
	if n := p.World.Counters().Joints; n != 0 {
		t.Errorf("%d joints are left", n)
	}
}

// adjust takes a step that changes a setting.
func adjust(t *testing.T, p *Play, name string, value float32) {
	t.Helper()
	at := slices.IndexFunc(p.Scene.Settings, func(s Setting) bool { return s.Name == name })
	if at < 0 {
		t.Fatalf("there is no setting %q", name)
	}
	check(t, p.Step(Input{Setting: uint8(1 + at), Value: value}, Dt))
}
