package collide

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// This file measures the signed distance between two cores, which every query and sweep is built on.
// Where they are apart gjk.go finds it, and where they overlap the separating axis tests do.

// solid is the core of a shape that has one, with a point inside it. A plane's core is one face without
// vertices.
type solid struct {
	core
	centroid Vec
}

// solid returns the core of a convex shape or a plane, in its own frame. It may lie in the buffer.
func (s *Shape) solid(buffer *coreBuffer) solid {
	if s.Kind == state.Plane {
		buffer.faces[0] = hull.Face{Normal: hull.Vec(s.extent)}
		return solid{core: core{faces: buffer.faces[:1]}}
	}
	return solid{s.core(buffer), s.ownCentroid()}
}

// solid returns the triangle as a solid, which lies in t.
func (t *triangle) solid() solid {
	return solid{t.core(), t.vertex(0).Add(t.vertex(1)).Add(t.vertex(2)).Scale(1.0 / 3)}
}

func (c *core) isPlane() bool { return len(c.vertices) == 0 }

func (c *core) isTriangle() bool { return len(c.vertices) == 3 }

// measure finds the gap between two solids. If they overlap, its distance is minus the length of the
// shortest way out. The second solid is that of a convex shape. The guess is a direction from the first
// to the second, or zero.
func (g *coreGap) measure(a, b *solid, bInA *frame, guess Vec) {
	if a.isPlane() {
		g.measureAlong(a.normal(0), 0, b, bInA)
		return
	}
	if guess == (Vec{}) {
		guess = bInA.apply(b.centroid).Sub(a.centroid)
	}
	if findGap(&a.core, &b.core, bInA, guess, g) {
		return
	}

	switch {
	case a.isPolytope() && b.isPolytope():
		g.measurePolytopes(a, b, bInA)
	case a.isPolytope():
		start, end := bInA.apply(b.vertex(0)), bInA.apply(b.last())
		g.measureSimplex(&a.core, start, end, end)
	case b.isPolytope():
		second := a.vertex(uint8(min(1, len(a.vertices)-1)))
		g.measureSimplex(&b.core, bInA.undo(a.vertex(0)), bInA.undo(second), bInA.undo(a.last()))
		g.onA = bInA.apply(g.onA.AddScaled(g.normal, g.distance))
		g.normal = bInA.rotate(g.normal).Neg()
	default:
		g.measureAcrossSides(a, segmentBetween(bInA.apply(b.vertex(0)), bInA.apply(b.last())))
	}

	if a.isTriangle() {
		// The front wins a tie, as with a point that lies in the triangle.
		var front, back coreGap
		front.measureAlong(a.normal(0), a.faces[0].Distance, b, bInA)
		back.measureAlong(a.normal(0).Neg(), -a.faces[0].Distance, b, bInA)
		if back.distance > g.distance {
			*g = back
		}
		if front.distance >= g.distance-touchingDistance {
			*g = front
		}
	}
}

func (c *core) last() Vec { return Vec(c.vertices[len(c.vertices)-1]) }

// measureAlong finds the gap between a plane and a solid.
func (g *coreGap) measureAlong(normal Vec, offset float32, b *solid, bInA *frame) {
	deepest := bInA.apply(b.vertex(b.support(bInA.unrotate(normal.Neg()))))
	g.normal = normal
	g.distance = normal.Dot(deepest) - offset
	g.onA = deepest.AddScaled(normal, -g.distance)
}

func (g *coreGap) measurePolytopes(a, b *solid, bInA *frame) {
	var aInB frame
	aInB.setInverse(bInA)
	p := polytopePair{a: a.core, b: b.core, bInA: bInA, aInB: &aInB}
	var start axis
	p.measureDirection(unitOrUp(bInA.apply(b.centroid).Sub(a.centroid)), &start)
	search := axisSearch{enough: far, shallow: far}
	search.run(&p, p.witnessInB(&start), start.separation, a.centroid)
	best := search.choose(0)
	g.normal = best.normal
	g.distance = best.separation
	g.onA = p.witnessInB(best).AddScaled(best.normal, -best.separation)
}

// measureSimplex finds the gap from a polytope to a triangle, a segment or a point that overlaps it. It
// leaves out a triangle's own normal.
func (g *coreGap) measureSimplex(polytope *core, a, b, c Vec) {
	var table heightTable
	best := table.bestFace(polytope, a, b, c, far)
	table.improveByEdges(polytope, best.separation, &best)
	g.normal = best.outward
	g.distance = best.separation

	vertices := [3]Vec{a, b, c}
	if !best.isFace {
		edge := polytope.segmentOf(polytope.edges[best.index])
		fraction, _ := nearestFractions(edge, segmentBetween(vertices[best.side], vertices[nextAxis[best.side]]))
		g.onA = edge.at(fraction)
		return
	}
	deepest := a
	for _, vertex := range vertices[1:] {
		if best.outward.Dot(vertex.Sub(deepest)) < 0 {
			deepest = vertex
		}
	}
	g.onA = deepest.AddScaled(best.outward, -best.separation)
}

// measureAcrossSides finds the gap from a point, a segment or a triangle to a segment that touches it. It
// leaves out a triangle's own normal.
func (g *coreGap) measureAcrossSides(a *solid, b segment) {
	if !a.isTriangle() {
		edge := segmentBetween(a.vertex(0), a.last())
		fraction, _ := nearestFractions(edge, b)
		*g = coreGap{onA: edge.at(fraction), normal: acrossBoth(edge.span, b.span)}
		return
	}
	t := triangle{vertices: [3]hull.Vec(a.vertices)}
	g.distance = -far
	for i := range uint8(3) {
		out := t.outOfSide(i, b.span)
		reach := scalar.Max(0, out.Dot(t.vertex(nextAxis[i+1]).Sub(t.vertex(i))))
		distance := out.Dot(b.at(0.5).Sub(t.vertex(i))) - reach - float32(0.5*geom.Abs(out.Dot(b.span)))
		if out != (Vec{}) && distance > g.distance {
			fraction, _ := nearestFractions(t.side(i), b)
			*g = coreGap{t.side(i).at(fraction), out, distance}
		}
	}
}
