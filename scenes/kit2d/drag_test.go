package kit2d_test

import (
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/scenes/scenes2d"
)

func TestDragPullsABodyToThePointerAndLetsGo(t *testing.T) {
	p := scenetest.Start(t, &scenes2d.Pyramid)
	top := geom.Pos{Y: 19.5}
	to := geom.Pos{X: 8, Y: 24}
	box, ok := kit2d.Draggable(p.World, top)
	if _, ground := kit2d.Draggable(p.World, geom.Pos{Y: -1}); !ok || ground {
		t.Fatalf("draggable: top box %v, ground %v", ok, ground)
	}
	scenetest.Check(t, p.Step(kit.Input{Drag: kit.DragStart, Pointer: top}, kit.Dt))
	for range 120 {
		scenetest.Check(t, p.Step(kit.Input{Drag: kit.DragMove, Pointer: to}, kit.Dt))
	}
	if at := p.World.Body(box).Position(); at.Sub(to).Len() > 0.2 {
		t.Errorf("the box is at %v, want %v", at, to)
	}
	scenetest.Check(t, p.Step(kit.Input{Drag: kit.DragEnd}, kit.Dt))
	if n := p.World.Counters().Joints; n != 0 {
		t.Errorf("%d joints are left", n)
	}
}
