package scenes

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestTheLargePyramidsStandStill(t *testing.T) {
	for scene, steps := range map[*Scene]int{&largePyramid: 200, &manyPyramids: 60} {
		p := start(t, scene)
		var homes []geom.Pos
		for id := range p.World.Bodies() {
			homes = append(homes, p.World.Body(id).Position())
		}
		check(t, p.Run(1, steps))
		for id := range p.World.Bodies() {
			// A hundred layers of contacts may give by 1% in all, as the benchmark allows.
			if moved := p.World.Body(id).Position().Sub(homes[id.Index()]); geom.Abs(moved.X) > 0.25 || geom.Abs(moved.Y) > 1 {
				t.Fatalf("%s: body %d has moved by %v", scene.Name, id.Index(), moved)
			}
		}
	}
}

func TestTheNetHardlyStretches(t *testing.T) {
	p := start(t, &jointGrid)
	check(t, p.Run(1, 120))
	if n := bodiesWhere(p.World, outside(view(-9, -108, 108, 1))); n > 0 {
		t.Errorf("%d discs of a net 99 m square are more than 9 m out of it", n)
	}
}

func TestNothingLeavesTheTumblerOrTheSpinner(t *testing.T) {
	p := start(t, &tumbler)
	check(t, p.Run(1, 300))
	_, id := firstJoint(p.World).Bodies()
	drum := p.World.Body(id)
	if n := bodiesWhere(p.World, func(b physics.Body) bool {
		at := drum.Pose().ToLocal(b.Position())
		return max(geom.Abs(at.X), geom.Abs(at.Y)) > 9.5
	}); n > 0 || drum.Angle() < 2 {
		t.Errorf("%d boxes are out of the drum, which has turned %v rad", n, drum.Angle())
	}

	p = start(t, &spinner)
	check(t, p.Run(1, 120))
	if n := bodiesWhere(p.World, func(b physics.Body) bool { return b.Position().Sub(geom.Pos{Y: 32}).Len() > 40 }); n > 0 {
		t.Errorf("%d bodies are out of the ring", n)
	}
}

func TestTheSquaresWakeAheadOfTheBlock(t *testing.T) {
	p := start(t, &smash)
	check(t, p.Run(1, 60))
	before := p.World.Counters().AwakeBodies
	check(t, p.Run(1, 25))
	if after := p.World.Counters().AwakeBodies; before != 1 || after < 500 || after > 9000 {
		t.Errorf("%d bodies are awake before it strikes, and %d soon after", before, after)
	}
}
