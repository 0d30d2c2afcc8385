package benchmarks

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/kit2d"
)

func TestTheLargePyramidsStandStill(t *testing.T) {
	for scene, steps := range map[*kit.Scene]int{&LargePyramid: 200, &ManyPyramids: 60} {
		p := scenetest.Start(t, scene)
		var homes []geom.Pos
		for id := range p.World.Bodies() {
			homes = append(homes, p.World.Body(id).Position())
		}
		scenetest.Check(t, p.Run(1, steps))
		for id := range p.World.Bodies() {
			// A hundred layers of contacts may give by 1% in all, as the benchmark allows.
			if moved := p.World.Body(id).Position().Sub(homes[id.Index()]); geom.Abs(moved.X) > 0.25 || geom.Abs(moved.Y) > 1 {
				t.Fatalf("%s: body %d has moved by %v", scene.Name, id.Index(), moved)
			}
		}
	}
}

func TestTheNetHardlyStretches(t *testing.T) {
	p := scenetest.Start(t, &JointGrid)
	scenetest.Check(t, p.Run(1, 120))
	if n := scenetest.BodiesWhere(p.World, scenetest.Outside(calc.Bounds(-9, -108, 108, 1))); n > 0 {
		t.Errorf("%d discs of a net 99 m square are more than 9 m out of it", n)
	}
}

func TestNothingLeavesTheTumblerOrTheSpinner(t *testing.T) {
	p := scenetest.Start(t, &Tumbler)
	scenetest.Check(t, p.Run(1, 300))
	_, id := kit2d.FirstJoint(p.World).Bodies()
	drum := p.World.Body(id)
	n := scenetest.BodiesWhere(p.World, func(b physics.Body) bool {
		at := drum.Pose().ToLocal(b.Position())
		return max(geom.Abs(at.X), geom.Abs(at.Y)) > 9.5
	})
	if n > 0 || drum.Angle() < 2 {
		t.Errorf("%d boxes are out of the drum, which has turned %v rad", n, drum.Angle())
	}

	p = scenetest.Start(t, &Spinner)
	scenetest.Check(t, p.Run(1, 120))
	if n := scenetest.BodiesWhere(p.World, func(b physics.Body) bool {
		return b.Position().Sub(geom.Pos{Y: 32}).Len() > 40
	}); n > 0 {
		t.Errorf("%d bodies are out of the ring", n)
	}
}

func TestTheSquaresWakeAheadOfTheBlock(t *testing.T) {
	p := scenetest.Start(t, &Smash)
	scenetest.Check(t, p.Run(1, 60))
	before := p.World.Counters().AwakeBodies
	scenetest.Check(t, p.Run(1, 25))
	if after := p.World.Counters().AwakeBodies; before != 1 || after < 500 || after > 9000 {
		t.Errorf("%d bodies are awake before it strikes, and %d soon after", before, after)
	}
}

// meanOverlap returns how deep the points of a world's contacts are, in mm. It measures a copy with a
// step too short to move anything, in which every body has been put down afresh.
func meanOverlap(t *testing.T, w *physics.World) float64 {
	w, err := physics.NewWorldFromSnapshot(scenetest.Snapshot(t, w), physics.Options{})
	scenetest.Check(t, err)
	for id := range w.Bodies() {
		if b := w.Body(id); b.Type() == physics.Dynamic {
			b.SetEnabled(false) // which ends its contacts
			b.SetEnabled(true)
		}
	}
	scenetest.Check(t, w.Step(physics.MinTimeStep, 1))
	var depth, points float64
	for id := range w.Bodies() {
		for _, c := range w.Body(id).Contacts(nil) {
			for _, point := range c.Points[:c.Count] {
				if point.Separation < 0 {
					depth -= float64(point.Separation)
					points++
				}
			}
		}
	}
	return 1000 * depth / points
}

// If continuous collision stopped a body for an overlap no deeper than those of the pile around
// it, the bodies behind would run into it, and the mean overlap would grow.
func TestTheSpinnersPileOverlapsAsLittleAsBox2Ds(t *testing.T) {
	// Box2D 617d32a's poses at every 50th step, measured in the same way. Six runs with gravity
	// tilted by a hair gave 73.9 to 74.7.
	const box2D = 74.2
	p := scenetest.Start(t, &Spinner)
	mean := 0.0
	for range 10 {
		scenetest.Check(t, p.Run(1, 50))
		mean += meanOverlap(t, p.World) / 10
	}
	t.Logf("the mean overlap is %.1f mm", mean)
	if !(mean < box2D) {
		t.Errorf("that is above Box2D's %v", box2D)
	}
}
