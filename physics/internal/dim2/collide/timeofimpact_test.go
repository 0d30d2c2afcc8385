package collide_test

import (
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// separationDuring returns the separation of two shapes as a function of the fraction of a sweep.
func separationDuring(still, moving shape, sweep collide.Sweep) func(t float64) float64 {
	stillSolid := still.at(identity)
	start := moving.at(collide.Transform{Rotation: sweep.Start.Rotation})
	return func(t float64) float64 {
		position := toVec(sweep.Start.Position) + scaled(toVec(sweep.Translation), t)
		now := solid{radius: start.radius}
		for _, p := range start.core {
			now.core = append(now.core, p*unitAt(t*float64(sweep.Angle))+position)
		}
		distance, _ := separation(stillSolid, now)
		return distance
	}
}

// sweep returns a sweep that starts clear of the still shape, and rotates on its way past or through it.
func (g generator) sweep(still, moving shape) collide.Sweep {
	start := g.poseAtSeparation(still, moving, g.between(0.05, 1.5))
	return collide.Sweep{Start: start, Translation: g.point(2).Sub(start.Position), Angle: float32(g.between(-1.5, 1.5))}
}

func TestTheTimeOfTouchIsNeverLateAndSeldomEarly(t *testing.T) {
	g := newGenerator()
	touches, early := 0, 0
	for range 400 {
		still, moving := g.shape(), g.shape()
		sweep := g.sweep(still, moving)
		separationAt := separationDuring(still, moving, sweep)
		fraction := float64(collide.TimeOfTouch(still.Convex, moving.Convex, sweep))

		// Sharp shapes are stopped a slop apart, and round ones a slop deep.
		target := tuning.LinearSlop
		if still.Radius+moving.Radius > 0 {
			target = -tuning.LinearSlop
		}
		if lowest := lowestOnPath(30, fraction, separationAt); lowest < target-1e-4 {
			t.Fatalf("%v on %+v comes within %v of %v before the fraction %v", moving, sweep, lowest, still, fraction)
		}
		if fraction < 1 {
			touches++
			if separationAt(fraction) > target+0.25*tuning.LinearSlop+1e-4 {
				early++
			}
		}
	}
	// A search may run out of advances when a shape rotates as it passes close by.
	if touches < 100 || early > touches/20 {
		t.Errorf("%d of %d touches are early", early, touches)
	}
}

func TestTheTimeOfImpactLetsNoDeepCutThrough(t *testing.T) {
	g := newGenerator()
	for range 300 {
		still, moving := g.shape(), g.shape()
		sweep := g.sweep(still, moving)
		fraction := collide.TimeOfImpact(still.Convex, moving.Convex, sweep, 0)
		if fraction < 1 {
			if touch := collide.TimeOfTouch(still.Convex, moving.Convex, sweep); fraction != touch {
				t.Fatalf("%v on %+v stops at %v, and touches %v at %v", moving, sweep, fraction, still, touch)
			}
			continue
		}
		// The shape is shrunk by 2 cm, which draws a sharp vertex in by several times that.
		if lowest := lowestOnPath(30, 1, separationDuring(still, moving, sweep)); lowest < -0.1 {
			t.Fatalf("%v on %+v goes %v into %v, and is not stopped", moving, sweep, -lowest, still)
		}
	}
}

func TestACutIsAnImpactOnlyIfItIsDeeperThanTheShapeAlreadyIs(t *testing.T) {
	tile, box := newBox(0.5, 0.5), newBox(0.5, 0.5)
	for _, c := range []struct {
		cut, overlap float32
		stops        bool
	}{
		{cut: 0.01, overlap: 0, stops: false},
		{cut: 0.05, overlap: 0, stops: true},
		{cut: 0.05, overlap: 0.05, stops: false},
	} {
		sweep := collide.Sweep{Start: at(-3, 1-c.cut), Translation: geom.Vec{X: 6}}
		if got := collide.TimeOfImpact(tile.Convex, box.Convex, sweep, c.overlap); (got < 1) != c.stops {
			t.Errorf("%+v gives %v", c, got)
		}
	}
}

func TestAShapeThatStartsInAWallCannotCarryItsCentroidThrough(t *testing.T) {
	wall := newShape(0, geom.Vec{Y: -5}, geom.Vec{Y: 5})
	for _, moving := range []shape{newBox(0.5, 0.5), newCircle(0.5)} {
		for _, x := range []float32{-0.5, -0.3, -0.1, -0.004, -0.0001} {
			sweep := collide.Sweep{Start: at(x, 0), Translation: geom.Vec{X: 10}}
			if end := sweep.At(collide.TimeOfImpact(wall.Convex, moving.Convex, sweep, 0)); end.Position.X >= 0 {
				t.Errorf("%v goes from %v to %v", moving, x, end.Position.X)
			}
			sweep.Translation = geom.Vec{X: -10}
			if fraction := collide.TimeOfImpact(wall.Convex, moving.Convex, sweep, 0); x < -0.2 && fraction != 1 {
				t.Errorf("%v is stopped at %v on its way out from %v", moving, fraction, x)
			}
		}
	}
}

func TestEntersAgreesWithStepping(t *testing.T) {
	g := newGenerator()
	entered, missed := 0, 0
	for range 300 {
		still, moving := g.shape(), g.shape()
		sweep := g.sweep(still, moving)
		lowest := lowestOnPath(40, 1, separationDuring(still, moving, sweep))
		enters := collide.Enters(still.Convex, moving.Convex, sweep)
		// In between, the answer may hang on what happens between two steps.
		switch {
		case lowest < -0.05 && enters:
			entered++
		case lowest > 0.08 && !enters:
			missed++
		case lowest < -0.05 || lowest > 0.08:
			t.Fatalf("%v on %+v comes within %v of %v, and Enters says %v", moving, sweep, lowest, still, enters)
		}
	}
	if entered < 30 || missed < 30 {
		t.Errorf("%d sweeps enter and %d miss", entered, missed)
	}
}
