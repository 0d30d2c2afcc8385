package collide

import (
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
)

// This file hands the triangles' patches to the clusters, and turns those into manifolds whose points have names of their own.

// addFrontPatch adds a patch on the triangle's front, whose plane is a separation from the shape.
func (s *surfaceCollision) addFrontPatch(source *mesh.Triangle, separation float32, kind patchKind) {
	shields := s.round.set.leastSeparation() <= separation+s.graze
	s.addPatch(source, &patch{kind: kind, normal: s.triangle.normal(), witness: s.triangle.normal().Scale(s.triangle.front[0].Distance), shields: shields})
}

// addEdgePatch adds a patch on an edge or a vertex of the triangle.
func (s *surfaceCollision) addEdgePatch(source *mesh.Triangle, normal Vec, kind patchKind) {
	set := &s.round.set
	deepest := &set.points[set.deepest()]
	witness := deepest.position.AddScaled(normal, -(deepest.separation + s.b.Radius))
	s.addPatch(source, &patch{kind: kind, normal: normal, witness: witness, shields: kind != lastResort})
}

// addPatch completes a patch, names its points for the whole surface, and adds it to the clusters.
func (s *surfaceCollision) addPatch(source *mesh.Triangle, p *patch) {
	set := &s.round.set
	p.front = Vec(source.Normal)
	p.triangle = source.Index
	p.material = source.Material
	p.rank = set.leastSeparation() - rankBonus[p.kind]
	for i := range set.count {
		point := &set.points[i]
		onTriangle, onShape := point.feature>>16, point.feature&0xffff
		switch {
		case onTriangle != noName:
			// The sum is the same for both triangles at an edge.
			first, second := source.VertexIDs[onTriangle>>8], source.VertexIDs[onTriangle&0xff]
			point.feature = scramble(scramble(first) + scramble(second) + onShape)
		case s.b.isRound() && point.position != s.round.half && point.position != s.round.start:
			point.feature = scramble(scramble(uint32(source.Index)) + onShape)
		}
	}
	s.clusters.add(p, set)
}

// scramble mixes the bits of a number, one to one. The constants are those of MurmurHash3's finalizer.
func scramble(x uint32) uint32 {
	x = (x ^ x>>16) * 0x85ebca6b
	x = (x ^ x>>13) * 0xc2b2ae35
	return x ^ x>>16
}

// finishClusters makes the result's manifolds.
func (s *surfaceCollision) finishClusters() {
	r := s.result
	if s.clusters.count == 0 {
		r.setApart(s.nearest)
		// Shapes that are out of touch can drift by half of a manifold's slack, and by as much again in the step
		// after, before they overlap. Without this floor, one that hovers over rough ground is collided in every step.
		r.Slack = scalar.Max(r.Slack, float32(0.5*s.slack))
		r.Axis = apartBit
		return
	}
	r.Separation = far
	r.Slack = s.slack
	var order [maxClusters]uint8
	for _, index := range s.clusters.choose(&order, s.graze) {
		cluster := &s.clusters.clusters[index]
		if cluster.kind != onFront && s.b.isRound() {
			r.Slack = scalar.Min(r.Slack, curvedSlack(s.b.Radius))
		}
		normal := cluster.front
		if cluster.kind > gliding {
			normal = s.bInA.rotate(cluster.normal)
		}
		s.addCluster(cluster, normal, s.thickness)
	}
	if s.clusters.crowded {
		r.Slack = scalar.Min(r.Slack, minSlack/2)
	}
}

// addCluster appends a cluster's manifold to the result. The normal is in A's own frame.
func (c *collision) addCluster(from *cluster, normal Vec, thickness float32) {
	from.set.keepSpanning(from.normal, thickness)
	c.result.Separation = scalar.Min(c.result.Separation, from.set.leastSeparation())
	m := c.addManifold(normal, &from.set)
	m.Material = from.material
	m.Triangle = from.triangle
	c.result.renameRepeats()
}

// renameRepeats gives a new name to each point of the last manifold whose name is taken, as when one
// vertex touches both sides of a crease.
func (r *Result) renameRepeats() {
	last := &r.Manifolds[r.Count-1]
	for i := range last.Count {
		for r.isNamed(last.Features[i], i) {
			last.Features[i] += 0x9e3779b9
		}
	}
}

// isNamed reports whether a feature names a point that comes before the given one of the last manifold.
func (r *Result) isNamed(feature uint32, before int) bool {
	for i := range r.Count {
		m := &r.Manifolds[i]
		count := m.Count
		if i == r.Count-1 {
			count = before
		}
		for _, other := range m.Features[:count] {
			if other == feature {
				return true
			}
		}
	}
	return false
}
