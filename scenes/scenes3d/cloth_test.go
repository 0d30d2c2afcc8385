package scenes3d

import (
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/kit3d"
)

func TestFlagsFlyTheTrampolineHoldsAndTheTableclothCanBeDraggedAndDeleted(t *testing.T) {
	p, w := scenetest.Start3D(t, &Cloth)
	scenetest.Check(t, p.Run(1, 260))
	all := slices.Collect(w.SoftBodies())
	for _, flag := range all[:3] {
		if box := w.SoftBody(flag).Bounds(); box.Max.X-box.Min.X < 1.5 {
			t.Errorf("flag %d hangs within %v", flag.Index(), box)
		}
	}
	game, _ := kit.GameIn[clothGame](w)
	if box := w.SoftBody(game.Dropped[0]).Bounds(); game.Drops != 2 || box.Min.Y < 0.5 {
		t.Errorf("after %d drops, the first jelly is within %v", game.Drops, box)
	}

	var tablecloth physics3d.SoftBodyID
	for id := range w.Anchors() {
		if soft, particle := w.Anchor(id).Particle(); w.Anchor(id).MaxForce() > 0 && w.SoftBody(soft).Particle(particle).Position().Y > 1.6 {
			tablecloth = soft
		}
	}
	if !p.Scene.Form.Dragging(w) || !w.SoftBody(tablecloth).Bounds().ContainsPoint(tableAt.Add(kit3d.AxisY)) {
		t.Fatal("the script's drag has not lifted the tablecloth")
	}
	scenetest.Check(t, p.Step(clothView.Press(kit.Delete, tableAt.Add(vec(0.6, 1.22, 0.3))), 1.0/60))
	if w.SoftBody(tablecloth).Valid() || p.Scene.Form.Dragging(w) {
		t.Error("the tablecloth or its drag outlives the tool that deletes")
	}
}
