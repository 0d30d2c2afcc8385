package scenes3d

import (
	"testing"

	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/kit3d"
)

func TestTheFortStandsUntilItIsShelledAndThenItsTowersFall(t *testing.T) {
	p, w := scenetest.Start3D(t, &Fort)
	game, _ := kit.GameIn[fortGame](w)
	scenetest.Check(t, p.Run(1, 19))
	if w.Counters().Bodies != 2 || game.percentStanding(w) != 100 {
		t.Fatalf("before any shot there are %d bodies, and %s", w.Counters().Bodies, fortStatus(w))
	}
	var towersFell []uint64
	for range 2400 {
		scenetest.Check(t, p.Run(1, 1))
		for fragment := range w.FragmentEvents() {
			if fragment.Source == game.Fort && fragment.Cells > 1200 {
				towersFell = append(towersFell, w.StepCount())
			}
		}
	}
	rubble, _ := rubbleOf(w)
	sunk := bodiesWhere(w, func(b physics3d.Body) bool { return b.Center().Y < 0.1 && b.Center().Vec().Len() < 140 })
	t.Logf("towers fell at steps %v; %s", towersFell, fortStatus(w))
	if len(towersFell) < 3 || towersFell[0] > 240 || rubble < 100 || sunk > 0 {
		t.Errorf("towers fell at steps %v; there are %d fragments, and %d are in the ground", towersFell, rubble, sunk)
	}

	w.Voxels(game.Fort).Clear(fortFrom.Add(kit3d.Cell(0, 3, 0)), fortTo)
	scenetest.Check(t, p.Run(1, 1))
	if rubble, _ := rubbleOf(w); rubble > 0 || fortStatus(w) != "100% standing" {
		t.Errorf("a ruin is not built anew: there are %d fragments, and %s", rubble, fortStatus(w))
	}
}
