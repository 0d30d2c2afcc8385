package scenes3d

import (
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/kit3d"
)

// bodiesWhere counts the dynamic bodies of which something is true.
func bodiesWhere(w *physics3d.World, is func(physics3d.Body) bool) (n int) {
	for id := range w.Bodies() {
		if body := w.Body(id); body.Type() == physics3d.Dynamic && is(body) {
			n++
		}
	}
	return n
}

// gap returns how far apart a joint's anchors are.
func gap(joint physics3d.Joint) float32 {
	a, b := joint.WorldAnchors()
	return a.Sub(b).Len()
}

func TestPyramidSleepsUntilTheScriptedBallScattersIt(t *testing.T) {
	p, w := scenetest.Start3D(t, &Pyramid)
	isHigh := func(b physics3d.Body) bool { return b.Position().Y > 6.4 }
	scenetest.Check(t, p.Run(1, 79))
	if n := w.Counters(); n.Bodies != 386 || n.AwakeBodies != 0 || bodiesWhere(w, isHigh) != 30 {
		t.Errorf("%+v, and %d cubes in the top four layers; want 385 asleep in their places", n, bodiesWhere(w, isHigh))
	}
	scenetest.Check(t, p.Run(1, 121))
	if !p.Scene.Form.Dragging(w) {
		t.Error("the script's drag holds nothing")
	}
	scenetest.Check(t, p.Run(1, 100))
	sunk := bodiesWhere(w, func(b physics3d.Body) bool { return b.Position().Y < 0.4 })
	if high := bodiesWhere(w, isHigh); high > 5 || sunk > 0 {
		t.Errorf("after the shot %d bodies are still high, and %d are in the ground", high, sunk)
	}
}

func TestEveryKindOfJointWorksOnTheStandThatNamesIt(t *testing.T) {
	p, w := scenetest.Start3D(t, &Joints)
	scenetest.Check(t, p.Run(1, 1100))
	moved := map[physics3d.BodyID]bool{}
	for range 60 {
		scenetest.Check(t, p.Run(1, 1))
		for id := range w.Bodies() {
			moved[id] = moved[id] || w.Body(id).Velocity().Len()+w.Body(id).Spin().Len() > 0.2
		}
	}
	kinds := map[physics3d.JointKind]bool{}
	for _, e := range exhibits {
		space := kit3d.Bounds(e.x-standHalf, standHeight, e.z-standHalf, e.x+standHalf, 4, e.z+standHalf)
		found := false
		for id := range w.Joints() {
			_, part := w.Joint(id).Bodies()
			kind := w.Joint(id).Kind()
			named := strings.EqualFold(kind.String(), strings.ReplaceAll(e.name, "-", ""))
			if named && moved[part] && space.ContainsPoint(w.Body(part).Center()) {
				found = true
				kinds[kind] = true
			}
		}
		if !found {
			t.Errorf("no %s joint is at work on its stand", e.name)
		}
	}
	if len(kinds) != int(physics3d.SixAxisJoint) {
		t.Errorf("the scene shows only the kinds %v", kinds)
	}
}

func TestDollsReachTheFootOfTheStairsWholeAndWithinTheirLimits(t *testing.T) {
	p, w := scenetest.Start3D(t, &Ragdolls)
	scenetest.Check(t, p.Run(1, 400))
	scenetest.Adjust(t, p, "Every", 5)
	scenetest.Check(t, p.Run(1, 300))
	game, _ := kit.GameIn[ragdollsGame](w)
	down := 0
	for _, d := range game.Dolls {
		if y := w.Body(d[pelvis]).Center().Y; y > 0.05 && y < 1.2 {
			down++
		}
	}
	if down < 8 {
		t.Errorf("%d of %d dolls are at the foot", down, game.Made)
	}
	const slack = 0.1 // rad
	for id := range w.Joints() {
		joint := w.Joint(id)
		_, lower, upper := joint.Limit()
		hasCone, cone := joint.ConeLimit()
		overBent := joint.Angle() < lower-slack || joint.Angle() > upper+slack || hasCone && joint.Swing().Len() > cone+slack
		if overBent || gap(joint) > 0.02 {
			t.Errorf("%v joint %d: angle %v, swing %v, gap %v", joint.Kind(), id.Index(), joint.Angle(), joint.Swing().Len(), gap(joint))
		}
	}
}

func TestRocksRollIntoTheBowlWhereThePointerFindsThem(t *testing.T) {
	p, w := scenetest.Start3D(t, &Terrain)
	scenetest.Check(t, p.Run(1, 690))
	game, _ := kit.GameIn[terrainGame](w)
	const early = 20 // rocks, which have had time to arrive
	arrived := 0
	for _, id := range game.Rocks[:early] {
		at := w.Body(id).Position().Sub(kit3d.Pos(bowlCenter, 0, 0))
		if vec(at.X, 0, at.Z).Len() < bowlRadius && at.Y > 0.5 {
			arrived++
		}
	}
	buried := bodiesWhere(w, func(b physics3d.Body) bool {
		at := b.Position()
		return float32(at.Y) < hillHeight(float32(at.X), float32(at.Z))+0.2
	})
	if arrived < early*3/4 || buried > 0 {
		t.Errorf("%d of the first %d rocks are in the bowl, and %d are under the hill", arrived, early, buried)
	}

	rock := w.Body(game.Rocks[0]).Position()
	game.Ray = kit.RayThrough(rock.Add(vec(0, 20, 0)), rock)
	if probe, hit := probeAt(w, game); !hit || probe.ray.Triangle != -1 || len(probe.nearby) < 2 {
		t.Errorf("over a rock, the queries give %+v", probe)
	}
	game.Ray = kit.RayThrough(kit3d.Pos(-10, 30, 10), kit3d.Pos(-10, 0, 10))
	probe, _ := probeAt(w, game)
	onHill := geom.Abs(float32(probe.ray.Point.Y)-hillHeight(-10, 10)) < 0.01
	if !onHill || probe.ray.Triangle < 0 || probe.landing.Y < probe.ray.Point.Y+0.45 {
		t.Errorf("over the hill, the queries give %+v", probe)
	}
}
