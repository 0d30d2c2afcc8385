package collide_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// manifoldTolerance is how far, in meters, a manifold may be from the best one. It prefers shape A's
// edges, and two points to one, by a tenth of the slop each.
const manifoldTolerance = 0.2*tuning.LinearSlop + 1e-5

// pair is two shapes in the order that Collide needs, and their manifold.
type pair struct {
	a, b shape
	pose collide.Transform
	collide.Manifold
}

func collided(a, b shape, pose collide.Transform) pair {
	p := pair{a: a, b: b, pose: pose}
	p.Collide(a.Convex, b.Convex, pose)
	return p
}

// pair returns two random shapes whose separation is in a range.
func (g generator) pair(least, most float64) pair {
	a, b := g.shape(), g.shape()
	if b.Precedes(a.Convex) {
		a, b = b, a
	}
	return collided(a, b, g.poseAtSeparation(a, b, g.between(least, most)))
}

func (p pair) String() string {
	return fmt.Sprintf("%v and %v at %v give %+v", p.a, p.b, p.pose, p.Manifold)
}

// normal returns the manifold's normal from A to B, in A's frame.
func (p pair) normal() geom.Vec {
	if p.Flipped {
		return p.pose.Rotation.Apply(p.Normal).Neg()
	}
	return p.Normal
}

// pointSeparation returns the separation that the solver works out for one of the points.
func (p pair) pointSeparation(i int) float64 {
	incident, pose := p.b, p.pose
	if p.Flipped {
		incident, pose = p.a, pose.Inverse()
	}
	return float64(p.Normal.Dot(pose.Apply(p.Points[i])) - p.Plane - incident.Radius)
}

// vertexDistance returns the least distance from a vertex of one core to a vertex of the other.
func vertexDistance(a, b solid) float64 {
	least := math.Inf(1)
	for _, u := range a.core {
		for _, v := range b.core {
			least = min(least, length(u-v))
		}
	}
	return least
}

// edgeSeparation returns the widest separation along the normal of one of a's edges.
func edgeSeparation(a, b solid) float64 {
	widest := math.Inf(-1)
	for i, start := range a.core {
		if edge := a.core[(i+1)%len(a.core)] - start; edge != 0 {
			widest = max(widest, separationAlong(a, b, scaled(edge*-1i, 1/length(edge))))
		}
	}
	return widest
}

// meetsKnownFault reports whether round shapes at a separation are nearest at a vertex of each, along
// very nearly an edge's normal. See [TestKnownFaultASteepEdgeAtTheEndOfARoundShapeIsClippedAway].
func meetsKnownFault(a, b solid, separation float64) bool {
	radii := a.radius + b.radius
	atVertices := near(vertexDistance(a, b)-radii, separation, 1e-5)
	alongEdgeNormal := near(max(edgeSeparation(a, b), edgeSeparation(b, a)), separation, manifoldTolerance)
	return radii > 0 && len(b.core) > 1 && atVertices && alongEdgeNormal
}

func TestAManifoldHasTheSeparationAndNormalOfASearchOverAllDirections(t *testing.T) {
	const pairs = 10000
	g := newGenerator()
	compared := 0
	for range pairs {
		p := g.pair(-0.04, tuning.SpeculativeDistance-manifoldTolerance)
		a, b := p.a.at(identity), p.b.at(p.pose)
		want, _ := separation(a, b)
		// Sharp corners that meet are meant to graze, which has a test of its own.
		sharpCornersMeet := a.radius+b.radius == 0 && vertexDistance(a, b) < 0.1
		if sharpCornersMeet || meetsKnownFault(a, b, want) {
			continue
		}
		compared++
		if p.Count == 0 || !near(float64(p.Separation), want, manifoldTolerance) {
			t.Fatalf("there should be a contact with a separation of %v: %v", want, p)
		}
		if along := separationAlong(a, b, toVec(p.normal())); !near(along, want, manifoldTolerance) {
			t.Fatalf("the separation along the normal is %v, and along the best direction %v: %v", along, want, p)
		}
	}
	if compared < pairs*2/3 {
		t.Errorf("only %d of %d pairs are compared", compared, pairs)
	}
}

// The pole's tip is 4 cm deep in the capsule, 1 cm past the end of its core. That is taken for a meeting
// of two faces, so the pole is clipped to the core's length, which cuts the tip off. Mending that changes
// results. This test holds the fault in view until then, and goes with [meetsKnownFault].
func TestKnownFaultASteepEdgeAtTheEndOfARoundShapeIsClippedAway(t *testing.T) {
	capsule := newShape(0.5, geom.Vec{X: -1}, geom.Vec{X: 1})
	pole := newShape(0, geom.Vec{}, geom.Vec{X: -0.02, Y: 1})
	p := collided(capsule, pole, at(1.01, 0.46))
	a, b := capsule.at(identity), pole.at(p.pose)
	distance, _ := separation(a, b)
	if !near(distance, -0.04, 1e-3) || !meetsKnownFault(a, b, distance) {
		t.Fatalf("the shapes are %v apart, and are no example of the fault", distance)
	}
	if p.Count > 0 {
		t.Errorf("the fault is mended, so remove this test and meetsKnownFault: %v", p)
	}
}

func TestAManifoldsPointsAreOnTheIncidentCoreAndTheDeepestHasItsSeparation(t *testing.T) {
	g := newGenerator()
	for range 3000 {
		p := g.pair(-0.2, tuning.SpeculativeDistance)
		if p.Count == 0 {
			continue
		}
		incident := p.b
		if p.Flipped {
			incident = p.a
		}
		deepest := math.Inf(1)
		for i, point := range p.Points[:p.Count] {
			deepest = min(deepest, p.pointSeparation(i))
			if depth := -incident.at(identity).distanceTo(toVec(point)); !near(depth, float64(incident.Radius), 1e-5) {
				t.Fatalf("point %d is %v under the surface: %v", i, depth, p)
			}
		}
		if !near(deepest, float64(p.Separation), 1e-5) {
			t.Fatalf("the deepest point's separation is %v: %v", deepest, p)
		}
		if p.Count == 2 && p.Features[0] == p.Features[1] {
			t.Fatalf("the points have one name: %v", p)
		}
	}
}

func TestShapesWithoutAContactCannotTouchWithinTheirSlack(t *testing.T) {
	g := newGenerator()
	for range 3000 {
		p := g.pair(tuning.SpeculativeDistance+manifoldTolerance, 0.6)
		distance, _ := separation(p.a.at(identity), p.b.at(p.pose))
		// The least slack of 2 mm is granted to any pair.
		if p.Count > 0 || float64(p.Slack) > max(distance-tuning.SpeculativeDistance, 0.002)+1e-5 {
			t.Errorf("the shapes are %v apart: %v", distance, p)
		}
	}
}

func TestABoxOverAnEdgeIsClippedToIt(t *testing.T) {
	// The small box reaches 0.3 to either side, and the top of the large one spans x from −1 to 1.
	for x, wantPoints := range map[float32][2]vec{
		1:  {1 + 0.99i, 0.7 + 0.99i},
		-1: {-0.7 + 0.99i, -1 + 0.99i},
	} {
		p := collided(newBox(1, 1), newBox(0.3, 0.3), at(x, 1.29))
		if p.Count != 2 || p.Flipped || p.Normal != (geom.Vec{Y: 1}) || p.Plane != 1 {
			t.Fatal(p)
		}
		for i, want := range wantPoints {
			if got := toVec(p.pose.Apply(p.Points[i])); length(got-want) > 1e-6 {
				t.Errorf("point %d is at %v, not %v", i, got, want)
			}
		}
	}
}

func TestASlidingBoxKeepsTheNamesOfItsPoints(t *testing.T) {
	ground, box := newBox(2, 1), newBox(0.3, 0.3)
	first := collided(ground, box, at(-1, 1.3))
	tilted := collide.Transform{Position: geom.Vec{X: 1, Y: 1.3}, Rotation: geom.RotOf(0.01)}
	if later := collided(ground, box, tilted); first.Count != 2 || later.Features != first.Features {
		t.Errorf("%v, and then %v", first, later)
	}
}

func TestABoxThatHasSunkIntoOneTileDoesNotCatchOnTheNext(t *testing.T) {
	tile, box := newBox(0.5, 0.5), newBox(0.4, 0.4)
	if p := collided(tile, box, at(-0.9, 0.9-collide.GrazeDepth/2)); p.Count != 0 {
		t.Errorf("it catches: %v", p)
	}
	if p := collided(tile, box, at(-0.9, 0.9-2*collide.GrazeDepth)); p.normal() != (geom.Vec{X: -1}) {
		t.Errorf("it passes a real step: %v", p)
	}
}

func TestARoundShapeThatNearlyClearsACornerNamesTheEdgeThatItGrazes(t *testing.T) {
	tile := newBox(0.5, 0.5)
	ball := newCircle(0.3)
	if p := collided(tile, ball, at(-0.55, 0.795)); p.GrazeNormal != (geom.Vec{Y: 1}) {
		t.Errorf("a ball that is 5 mm too low: %v", p)
	}
	if p := collided(tile, ball, at(-0.7, 0.7)); p.Count != 1 || p.GrazeNormal != (geom.Vec{}) {
		t.Errorf("a ball that strikes the corner squarely: %v", p)
	}
}

func TestOverlapTakesTwoShapesInEitherOrder(t *testing.T) {
	g := newGenerator()
	for range 500 {
		p := g.pair(-0.04, 0)
		if p.Count == 0 || !p.a.Precedes(p.b.Convex) {
			continue
		}
		forward, outOfA, _ := p.a.Overlap(p.b.Convex, p.pose)
		backward, outOfB, touching := p.b.Overlap(p.a.Convex, p.pose.Inverse())
		opposed := p.pose.Rotation.Apply(outOfB).Add(outOfA).Len() < 1e-3
		if !touching || outOfA != p.normal() || !opposed || !near(float64(forward), float64(backward), 1e-5) {
			t.Fatalf("%v along %v one way, and %v along %v the other: %v", forward, outOfA, backward, outOfB, p)
		}
	}
}
