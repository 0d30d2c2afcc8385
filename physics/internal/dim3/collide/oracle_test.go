package collide

import (
	"math"

	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// This file is the oracle: distances by brute force, in float64, from a shape's geometry alone.

// model is a convex core and its radius, in A's frame.
type model struct {
	points    []vec64
	edges     [][2]vec64
	triangles [][3]vec64
	radius    float64
}

func length(v vec64) float64 { return math.Sqrt(v.Dot(v)) }

func normalOf(t [3]vec64) vec64 { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])) }

// inBody takes a point of the shape's hull or surface to its body's frame.
func (s specimen) inBody(p Vec) Vec { return s.geometry.Rotation.Apply(p).Add(s.geometry.Offset) }

// model returns a convex shape at a pose.
func (s specimen) model(pose Transform) model {
	g := &s.geometry
	place := func(p Vec) vec64 { return widen(pose.Apply(p.Sub(s.center))) }
	m := model{radius: float64(g.Radius)}
	switch g.Kind {
	case state.Sphere:
		return pointModel(place(g.Offset), m.radius)
	case state.Capsule:
		m.points = []vec64{place(g.Offset), place(g.Extent)}
		m.edges = [][2]vec64{[2]vec64(m.points)}
		return m
	}

	h, isHull := s.asset.(*hull.Hull)
	scale := vec(1, 1, 1)
	if !isHull {
		h, scale = unitCube, g.Extent
	}
	for _, vertex := range h.Vertices {
		m.points = append(m.points, place(s.inBody(Vec(vertex).Mul(scale))))
	}
	for _, edge := range h.Edges {
		m.edges = append(m.edges, [2]vec64{m.points[edge.From], m.points[edge.To]})
	}
	for _, face := range h.Faces {
		corners := h.CornersOf(&face)
		for i := 2; i < len(corners); i++ {
			m.triangles = append(m.triangles, [3]vec64{m.points[corners[0]], m.points[corners[i-1]], m.points[corners[i]]})
		}
	}
	return m
}

var unitCube = boxHull(1, 1, 1).asset.(*hull.Hull)

func pointModel(p vec64, radius float64) model {
	return model{points: []vec64{p}, edges: [][2]vec64{{p, p}}, radius: radius}
}

// pieces returns a surface's triangles, or the one model of a convex shape.
func (s specimen) pieces() (pieces []model) {
	surface, isSurface := s.asset.(*mesh.Surface)
	if !isSurface {
		return []model{s.model(at(0, 0, 0))}
	}
	for i := range surface.TriangleCount() {
		source, _ := surface.Triangle(int32(i))
		var t [3]vec64
		for k, vertex := range source.Vertices {
			t[k] = widen(s.inBody(Vec(vertex)).Sub(s.center))
		}
		pieces = append(pieces, model{points: t[:], edges: [][2]vec64{{t[0], t[1]}, {t[1], t[2]}, {t[2], t[0]}}, triangles: [][3]vec64{t}})
	}
	return pieces
}

func (m model) span(axis vec64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range m.points {
		if along := p.Dot(axis); along < low || along > high {
			low, high = min(low, along), max(high, along)
		}
	}
	return low, high
}

// separationAlong returns the separation of two models along a unit axis from a to b.
func separationAlong(a, b model, axis vec64) float64 {
	_, highA := a.span(axis)
	lowB, _ := b.span(axis)
	return lowB - highA - a.radius - b.radius
}

// bestAxisSeparation tries every face and every pair of edges, against every vertex. It is for cores.
func bestAxisSeparation(a, b model) float64 {
	best := math.Inf(-1)
	try := func(axis vec64) {
		if size := length(axis); size > 1e-12 {
			lowA, highA := a.span(axis)
			lowB, highB := b.span(axis)
			best = max(best, (lowB-highA)/size, (lowA-highB)/size)
		}
	}
	for _, m := range [...]model{a, b} {
		for _, t := range m.triangles {
			try(normalOf(t))
		}
	}
	for _, ofA := range a.edges {
		for _, ofB := range b.edges {
			try(ofA[1].Sub(ofA[0]).Cross(ofB[1].Sub(ofB[0])))
		}
	}
	return best
}

func distanceToSegment(p vec64, s [2]vec64) float64 {
	span := s[1].Sub(s[0])
	fraction := max(0, min(1, p.Sub(s[0]).Dot(span)/max(span.Dot(span), 1e-300)))
	return length(p.Sub(s[0].AddScaled(span, fraction)))
}

// distanceOver returns the distance from a point to a triangle that it lies over, or infinity.
func distanceOver(p vec64, t [3]vec64) float64 {
	normal := normalOf(t)
	for i := range t {
		if t[(i+1)%3].Sub(t[i]).Cross(p.Sub(t[i])).Dot(normal) < -1e-9*normal.Dot(normal) {
			return math.Inf(1)
		}
	}
	return math.Abs(p.Sub(t[0]).Dot(normal)) / length(normal)
}

func distanceOfSegments(a, b [2]vec64) float64 {
	least := min(distanceToSegment(a[0], b), distanceToSegment(a[1], b), distanceToSegment(b[0], a), distanceToSegment(b[1], a))
	spanA, spanB := a[1].Sub(a[0]), b[1].Sub(b[0])
	if across := spanA.Cross(spanB); across.Dot(across) > 0 {
		fraction := b[0].Sub(a[0]).Cross(spanB).Dot(across) / across.Dot(across)
		least = min(least, distanceToSegment(a[0].AddScaled(spanA, max(0, min(1, fraction))), b))
	}
	return least
}

// trueSeparation returns the distance between two models, or minus the length of the shortest way out.
func trueSeparation(a, b model) float64 {
	radii := a.radius + b.radius
	// Flat cores that no such axis parts may still be apart, in one plane or on one line.
	solid := len(a.points) > 3 || len(b.points) > 3
	if best := bestAxisSeparation(a, b); best < -1e-9 && !math.IsInf(best, 0) || best <= 0 && solid {
		return best - radii
	}
	least := math.Inf(1)
	for _, pair := range [...][2]model{{a, b}, {b, a}} {
		for _, p := range pair[0].points {
			for _, t := range pair[1].triangles {
				least = min(least, distanceOver(p, t))
			}
		}
	}
	for _, ofA := range a.edges {
		for _, ofB := range b.edges {
			least = min(least, distanceOfSegments(ofA, ofB))
		}
	}
	return least - radii
}

// leastSeparationFrom returns the least separation of a model from some pieces, up to a limit.
func leastSeparationFrom(pieces []model, b model, limit float64) float32 {
	for _, piece := range pieces {
		boxGap := math.Inf(-1)
		for _, axis := range unitAxes {
			boxGap = max(boxGap, separationAlong(piece, b, widen(axis)), separationAlong(piece, b, widen(axis.Neg())))
		}
		if boxGap < max(limit, 0) {
			limit = min(limit, trueSeparation(piece, b))
		}
	}
	return float32(limit)
}

// offSurface returns how far a point is from the nearest surface of some pieces.
func offSurface(pieces []model, p Vec) float32 {
	return float32(math.Abs(float64(leastSeparationFrom(pieces, pointModel(widen(p), 0), 1))))
}
