package collide

import (
	"math/bits"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/meshlanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// This file collides a convex shape with each triangle of a surface that sieve.go lets through. What a
// triangle yields is a patch: a normal and some points. Then clusters.go makes manifolds of the patches.
// Each is dealt with as it comes, so there is no limit on the triangles.
//
// A triangle collides only with a shape whose centroid is in front of it. The work is done in the convex
// shape's own frame, where its hull can be used as it is.

const (
	// apartBit is the cached axis of a shape that did not touch the surface. It is worth looking farther
	// around such a shape, for the slack that this may earn.
	apartBit = 1
	// ghostAlignment is the cosine of 8°. An edge that is not active has no normal so far from its front.
	ghostAlignment = 0.99
	// backAlignment is the cosine of 120°. A normal so far from a triangle's front would pull a shape through.
	backAlignment = -0.5
)

// surfaceCollision is the collision of a surface with a convex shape, in that shape's own frame.
type surfaceCollision struct {
	collision
	core                core
	centroid, ownMotion Vec // the shape's centroid, and its motion
	thickness, graze    float32

	sieve sieve
	// nearest is a lower bound on the separation of the triangles that have yielded no points.
	nearest float32
	slack   float32

	triangle triangle
	round    roundContact // its set holds the points of the patch, for a polytope too
	table    *heightTable // for a polytope
	clusters clusterSet
}

func (c *collision) collideSurface(cached uint32) {
	margin := float32(tuning.SpeculativeDistance)
	if cached == apartBit {
		margin += scalar.Min(clearGap, c.b.Inradius)
	}

	var buffer coreBuffer
	var s surfaceCollision
	s.collision = *c
	s.core = c.b.core(&buffer)
	if !c.b.isRound() {
		s.table = new(heightTable)
	}
	s.nearest = margin
	s.slack = c.flatSlack()
	s.centroid = c.b.ownCentroid()
	s.ownMotion = c.bInA.unrotate(c.motion)
	s.thickness = c.clipThickness()
	s.graze = c.grazeDepth()
	s.round.half = c.b.extent
	s.round.radii = c.b.Radius
	s.round.segment = segment{c.b.extent.Neg(), c.b.extent.Add(c.b.extent)}
	s.clusters.round = c.b.isRound()
	s.clusters.thickness = s.thickness
	s.clusters.motion = s.ownMotion
	var region meshlanes.Region
	setRegion(&region, c.b, &s.core, &c.bInA, margin)
	c.a.surface.Gather(&region, &s.sieve.batch, s.collideBatch)
	s.finishClusters()
}

// collideBatch collides those of the sieve's triangles that may be near enough.
func (s *surfaceCollision) collideBatch() {
	near := s.sieve.sift(s.b, &s.core, &s.bInA)
	var source mesh.Triangle
	for rest := near; rest != 0; rest &= rest - 1 {
		if lane := bits.TrailingZeros8(rest); s.a.surface.Decode(s.sieve.batch.Index[lane], &source) {
			s.collideTriangle(&source)
		}
	}
	if s.clusters.count == 0 {
		s.nearest = s.sieve.leastGap(near, s.nearest)
	}
}

func (s *surfaceCollision) collideTriangle(source *mesh.Triangle) {
	normal := s.bInA.unrotate(Vec(source.Normal))
	offset := Vec(source.Normal).Dot(Vec(source.Vertices[0]).Sub(s.bInA.origin))
	if ofCentroid := normal.Dot(s.centroid) - offset; ofCentroid < 0 {
		s.passOver(tuning.SpeculativeDistance - ofCentroid)
		return
	}

	var deepest uint8
	var height float32 // of the core over the triangle's plane
	switch s.b.Kind {
	case state.Hull:
		deepest = s.core.support(normal.Neg())
		height = normal.Dot(s.core.vertex(deepest)) - offset
	case state.Box:
		deepest = uint8(signBit(normal.X) | signBit(normal.Y)<<1 | signBit(normal.Z)<<2)
		height = -absolute(normal).Dot(s.b.extent) - offset
	default:
		height = -geom.Abs(normal.Dot(s.b.extent)) - offset
	}
	if height-s.b.Radius > tuning.SpeculativeDistance {
		s.passOver(height - s.b.Radius)
		return
	}

	t := &s.triangle
	for i := range t.vertices {
		t.vertices[i] = hull.Vec(s.bInA.undo(Vec(source.Vertices[i])))
	}
	t.front[0] = hull.Face{Normal: hull.Vec(normal), Distance: offset, Count: 3}
	s.round.set.count = 0
	if s.b.isRound() {
		s.collideRound(source, height)
	} else {
		s.collidePolytope(source, deepest, height)
	}
}

// passOver notes a triangle that yields no points, and is at least a separation away.
func (s *surfaceCollision) passOver(separation float32) { s.nearest = min(s.nearest, separation) }

// collidePolytope collides the triangle with a box or a hull, whose deepest vertex is at a height over it.
func (s *surfaceCollision) collidePolytope(source *mesh.Triangle, deepest uint8, height float32) {
	t, set := &s.triangle, &s.round.set
	if height > -s.graze {
		// The polytope at most grazes the plane, so the front is as good an axis as any. On level ground
		// every triangle ends here.
		s.clipToFront(s.core.faceToward(deepest, t.normal().Neg()))
		if set.count == 0 || source.ActiveEdges != 0 && s.sharesSliver(t.normal()) {
			s.passOver(height)
			return
		}
		s.addFrontPatch(source, height, onFront)
		return
	}

	best := s.table.bestFace(&s.core, t.vertex(0), t.vertex(1), t.vertex(2), tuning.SpeculativeDistance)
	if best.separation <= tuning.SpeculativeDistance {
		s.table.improveByEdges(&s.core, scalar.Max(best.separation, height)+tolerance, &best)
	}
	if best.separation > tuning.SpeculativeDistance {
		s.passOver(best.separation)
		return
	}

	normal := best.outward.Neg()
	alignment := normal.Dot(t.normal())
	active := source.ActiveEdges&t.sidesToward(normal) != 0
	ghost := alignment < backAlignment || !active && alignment < ghostAlignment
	frontIsBest := height > best.separation-tolerance || !active && height > best.separation-s.graze
	if frontIsBest || (ghost || !active) && best.separation < -s.graze {
		s.clipToFront(s.core.faceToward(deepest, t.normal().Neg()))
		switch {
		case set.count > 0 && frontIsBest:
			s.addFrontPatch(source, height, onFront)
			return
		case set.count > 0:
			s.addFrontPatch(source, height, sunken)
			return
		}
	}

	// A ghost that overlaps may be the tip of a smooth cone.
	wanted := !ghost || best.separation < 0 && alignment > 0
	if wanted && (source.ActiveEdges == 0 || !s.sharesSliver(normal)) {
		s.meetAlong(&best, alignment)
	}
	if set.count == 0 {
		s.passOver(scalar.Max(best.separation, height))
		return
	}
	switch {
	case ghost:
		s.addEdgePatch(source, normal, lastResort)
	case active:
		s.addEdgePatch(source, normal, onActiveEdge)
	case best.separation < -s.graze:
		s.addFrontPatch(source, height, sunken)
	default:
		s.addEdgePatch(source, normal, onInnerEdge)
	}
}

// clipToFront makes the patch's points those of a face of the polytope that lie over the triangle.
func (s *surfaceCollision) clipToFront(face uint8) {
	triangle := s.triangle.core()
	faces := facePair{&triangle, &s.core, 0, face, nil, s.thickness}
	faces.clip(&s.round.set)
}

// clipToFace makes the patch's points those of the triangle that lie over a face of the polytope.
func (s *surfaceCollision) clipToFace(face uint8) {
	triangle := s.triangle.core()
	faces := facePair{&s.core, &triangle, face, 0, nil, s.thickness}
	faces.clip(&s.round.set)
	s.round.set.moveToReference(s.core.normal(face))
}

// sharesSliver reports whether the triangle grazes a face of the polytope that is at right angles to a
// normal, as the side of the next tile does. If so, it limits the slack to how long that stays true.
func (s *surfaceCollision) sharesSliver(normal Vec) bool {
	t := &s.triangle
	for i := range s.core.faces {
		face := &s.core.faces[i]
		if -Vec(face.Normal).Dot(normal) >= sliverAlignment {
			continue
		}
		separation := min(heightOver(face, t.vertex(0)), heightOver(face, t.vertex(1)), heightOver(face, t.vertex(2)))
		if separation > -s.graze {
			s.slack = scalar.Min(s.slack, scalar.Max(separation+s.graze, minSlack))
			return true
		}
	}
	return false
}

// meetAlong makes the patch's points for an axis other than the triangle's front, as
// [collision.meet] does. The alignment is the cosine of the angle between those two.
func (s *surfaceCollision) meetAlong(x *simplexAxis, alignment float32) {
	if x.isFace {
		s.clipToFace(x.index)
		return
	}
	set := &s.round.set
	edge := s.core.edges[x.index]
	face, faceAlignment := s.core.faceAtEdge(edge, x.outward)
	if flatter := scalar.Max(alignment, faceAlignment); flatter > flatAlignment {
		if alignment >= faceAlignment {
			s.clipToFront(face)
		} else {
			s.clipToFace(face)
		}
		set.scaleSeparations(flatter)
		if geom.Abs(set.leastSeparation()-x.separation) < 2*tolerance {
			return
		}
	}
	feature := featureOf(edgeName(x.side, nextAxis[x.side]), edgeName(edge.From, edge.To))
	set.setCrossing(s.triangle.side(x.side), s.core.segmentOf(edge), x.separation, feature)
}
