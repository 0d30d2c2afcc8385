package scenes2d

import (
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/kit2d"
)

func TestTheCurtainBlowsDownwindAndTearsOnlyWhenPulled(t *testing.T) {
	p := scenetest.Start(t, &Curtain)
	w := p.World
	threads := w.Counters().Joints
	hem, _ := kit2d.Draggable(w, knotAt(clothColumns/2, clothRows-1))
	home := w.Body(hem).Position()
	for _, wind := range []float32{8, -8} {
		scenetest.Adjust(t, p.Play, "Wind", wind)
		scenetest.Hold(t, p, 0, 5, kit.Dt)
		if moved := w.Body(hem).Position().Sub(home).X; moved/wind < 0.2 || w.Counters().Joints != threads {
			t.Fatalf("in a wind of %v m/s the hem moves %v m, and %d of %d threads hold", wind, moved, w.Counters().Joints, threads)
		}
	}
	scenetest.Check(t, p.Step(kit.Input{Drag: kit.DragStart, Pointer: w.Body(hem).Position()}, kit.Dt))
	for range 180 {
		scenetest.Check(t, p.Step(kit.Input{Drag: kit.DragMove, Pointer: geom.Pos{X: 20, Y: 1}}, kit.Dt))
	}
	scenetest.Check(t, p.Step(kit.Input{Drag: kit.DragEnd}, kit.Dt))
	if w.Counters().Joints >= threads {
		t.Error("a hard pull tears nothing")
	}
}
