package collide_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// newChain returns the segments of an open chain. One that runs along +X faces up.
func newChain(points ...geom.Vec) (segments []shape) {
	last := len(points) - 1
	for i := range last {
		s := newShape(0, points[i], points[i+1])
		s.geometry.Points[2] = points[max(i-1, 0)]
		s.geometry.Points[3] = points[min(i+2, last)]
		s.Set(&s.geometry, true, geom.Vec{})
		segments = append(segments, s)
	}
	return segments
}

// poseAtHeight returns a pose at which a shape's centroid is over x, and its lowest point at a height.
func poseAtHeight(s shape, rotation geom.Rot, x, height float64) collide.Transform {
	pose := collide.Transform{Rotation: rotation}
	pose.Position = fromVec(complex(x-float64(pose.Apply(s.Centroid).X), height+s.at(pose).support(-1i)))
	return pose
}

func TestAChainSegmentCollidesOnlyOnItsFront(t *testing.T) {
	g := newGenerator()
	segment := newChain(geom.Vec{X: -5}, geom.Vec{X: 5})[0]
	for range 200 {
		s, rotation := g.shape(), g.rotation()
		// Each side is the mirror image of the other, through the origin.
		for _, side := range []float32{1, -1} {
			poseAt := func(height float64) collide.Transform {
				pose := poseAtHeight(s, rotation, 0, height)
				return collide.Transform{Position: pose.Position.Scale(side), Rotation: geom.Rot{Cos: side}.Add(rotation)}
			}
			away := poseAt(1)
			through := geom.Vec{Y: -5 * side}
			sweep := collide.Sweep{Start: away, Translation: through}
			_, _, rayHits := segment.RayCast(geom.Vec{Y: side}, through)
			_, _, pointHits := segment.PointCast(geom.Vec{Y: side}, through, 0.01)
			_, _, shapeHits := segment.ShapeCast(s.Convex, away, through, 0.01)
			resting := collided(segment, s, poseAt(0.001))
			for name, collides := range map[string]bool{
				"a ray":              rayHits,
				"a point cast":       pointHits,
				"a shape cast":       shapeHits,
				"the time of impact": collide.TimeOfImpact(segment.Convex, s.Convex, sweep, 0) < 1,
				"a manifold":         resting.Count > 0,
				"Manifold.Behind":    !resting.Behind,
			} {
				if collides != (side > 0) {
					t.Fatalf("%s is wrong for %v at %v, on side %v", name, s, rotation, side)
				}
			}
		}
	}
}

func TestAFlatChainPushesOnlyAlongItsFront(t *testing.T) {
	g := newGenerator()
	chain := newChain(geom.Vec{X: -9}, geom.Vec{X: -0.3}, geom.Vec{}, geom.Vec{X: 0.4}, geom.Vec{X: 9})
	for range 3000 {
		s := g.shape()
		depth := g.between(0, min(0.03, float64(s.Inradius)))
		pose := poseAtHeight(s, g.rotation(), g.between(-1, 1), -depth)
		deepest := math.Inf(1)
		for _, segment := range chain {
			p := collided(segment, s, pose)
			if p.Count == 0 {
				continue
			}
			if p.normal().Sub(geom.Vec{Y: 1}).Len() > 1e-6 {
				t.Fatalf("a ghost collision: %v", p)
			}
			deepest = min(deepest, float64(p.Separation))
		}
		if deepest > tuning.SpeculativeDistance || deepest < -depth-1e-5 {
			t.Fatalf("%v at %v is %v deep, and its deepest contact has a separation of %v", s, pose, depth, deepest)
		}
	}
}

func TestABallRollsOverAConvexVertexWithTheNormalOfTheSurface(t *testing.T) {
	const radius = 0.5
	ball := newCircle(radius)
	roof := newChain(geom.Vec{X: -2, Y: -1}, geom.Vec{}, geom.Vec{X: 2, Y: -1})
	slope := math.Atan(0.5)
	for lean := -slope; lean <= slope; lean += slope / 16 {
		want := unitAt(math.Pi/2 + lean)
		pose := collide.Transform{Position: fromVec(scaled(want, radius)), Rotation: geom.NoRot()}
		for _, segment := range roof {
			if p := collided(segment, ball, pose); p.Count != 1 || length(toVec(p.normal())-want) > 1e-3 {
				t.Errorf("the normal should be %v: %v", want, p)
			}
		}
	}

	// A little way down the left slope, the ball is still near the ridge, but is not the right segment's.
	onLeft := fromVec(scaled(unitAt(math.Pi/2+slope), radius) - scaled(unitAt(slope), 0.05))
	pose := at(onLeft.X, onLeft.Y)
	if left, right := collided(roof[0], ball, pose), collided(roof[1], ball, pose); left.Count != 1 || right.Count != 0 {
		t.Errorf("on the left, %v; on the right, %v", left, right)
	}
}

func TestInAConcaveVertexEachSegmentPushesAlongItsOwnFront(t *testing.T) {
	g := newGenerator()
	valley := newChain(geom.Vec{X: -9, Y: 2}, geom.Vec{}, geom.Vec{X: 9, Y: 2})
	contacts := 0
	for range 2000 {
		s := g.shape()
		pose := poseAtHeight(s, g.rotation(), g.between(-0.3, 0.3), g.between(-0.03, 0.03))
		for _, segment := range valley {
			p := collided(segment, s, pose)
			if p.Count == 0 {
				continue
			}
			contacts++
			if front := segment.Points[1].Sub(segment.Points[0]).Unit().Left(); p.normal().Sub(front).Len() > 1e-6 {
				t.Fatalf("the normal should be %v: %v", front, p)
			}
		}
	}
	if contacts < 1000 {
		t.Errorf("there are only %d contacts", contacts)
	}
}
