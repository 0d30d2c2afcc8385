package kit2d_test

import (
	"math"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/scenes/scenes2d"
)

func TestAFullPoolSaysSoUntilAShapeIsDeleted(t *testing.T) {
	p := scenetest.Start(t, &scenes2d.Dominoes)
	bodies := p.World.Counters().Bodies
	at := geom.Pos{X: 30, Y: 1}
	for i := range kit.MaxDropped + 1 {
		at.Y += 2
		scenetest.Use(t, p, kit.Drop, at)
		if notice := p.TakeNotice(); strings.Contains(notice, "full") != (i == kit.MaxDropped) {
			t.Fatalf("drop %d says %q", i+1, notice)
		}
	}
	scenetest.Use(t, p, kit.Delete, calc.Offset(at, 0, -2))
	scenetest.Use(t, p, kit.Drop, at)
	if notice, now := p.TakeNotice(), p.World.Counters().Bodies; notice != "" || now != bodies+kit.MaxDropped {
		t.Errorf("after a delete and a drop: %q, with %d more bodies", notice, now-bodies)
	}
}

func TestABallComesToThePointerFromThisSideOfAWall(t *testing.T) {
	p := scenetest.Start(t, &scenes2d.Shelves)
	at := geom.Pos{X: -9, Y: 5}
	nearest := float32(100)
	scenetest.Use(t, p, kit.Shoot, at)
	ball := scenetest.WithRole(p.World, role.Ball)
	for range 20 {
		nearest = min(nearest, ball.Position().Sub(at).Len())
		scenetest.Check(t, p.Step(kit.Input{}, kit.Dt))
	}
	if nearest > 0.3 {
		t.Errorf("it misses by %v m", nearest)
	}
}

func TestAnExplosionThrowsBodiesAway(t *testing.T) {
	p := scenetest.Start(t, &scenes2d.Pyramid)
	top, _ := kit2d.Draggable(p.World, geom.Pos{Y: 19.5})
	scenetest.Use(t, p, kit.Explode, geom.Pos{X: -1.5, Y: 19.5})
	if p.World.Body(top).Velocity().X < 3 {
		t.Errorf("the top box moves at %v", p.World.Body(top).Velocity())
	}
}

func TestToolsIgnoreAPointerThatIsNowhere(t *testing.T) {
	p := scenetest.Start(t, &scenes2d.Pyramid)
	scenetest.Use(t, p, kit.Tools|kit.Fire, geom.Pos{X: math.NaN(), Y: math.Inf(1)})
	n := scenetest.BodiesWhere(p.World, func(physics.Body) bool { return true })
	if n != 210 || p.World.LastMisuse() != nil {
		t.Errorf("%d bodies, and the misuse %v", n, p.World.LastMisuse())
	}
}
