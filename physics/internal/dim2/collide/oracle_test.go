package collide_test

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// This file holds what the tests share: random shapes, and slow answers in float64 that use none of the
// package's methods.

// vec is a point or a direction of the oracles. Multiplying by a unit vec rotates.
type vec = complex128

func toVec(v geom.Vec) vec   { return complex(float64(v.X), float64(v.Y)) }
func fromVec(v vec) geom.Vec { return geom.Vec{X: float32(real(v)), Y: float32(imag(v))} }
func dot(a, b vec) float64   { return real(a)*real(b) + imag(a)*imag(b) }
func cross(a, b vec) float64 { return real(a)*imag(b) - imag(a)*real(b) }
func length(v vec) float64   { return math.Sqrt(dot(v, v)) }

func scaled(v vec, factor float64) vec { return v * complex(factor, 0) }

func unitAt(angle float64) vec {
	sin, cos := math.Sincos(angle)
	return complex(cos, sin)
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

var identity = collide.Transform{Rotation: geom.NoRot()}

// shape is a geometry and its convex shape, on a body whose center of mass is its origin.
type shape struct {
	geometry state.Geometry
	*collide.Convex
}

func newShape(radius float32, points ...geom.Vec) shape {
	s := shape{state.Geometry{Count: int32(len(points)), Radius: radius}, new(collide.Convex)}
	copy(s.geometry.Points[:], points)
	s.Set(&s.geometry, false, geom.Vec{})
	return s
}

func newCircle(radius float32) shape { return newShape(radius, geom.Vec{}) }

func newBox(halfWidth, halfHeight float32) shape {
	box := geom.Box(halfWidth, halfHeight)
	return newShape(0, box.Vertices[:box.Count]...)
}

func (s shape) String() string {
	return fmt.Sprintf("{%v, radius %v}", s.geometry.Points[:s.Count], s.Radius)
}

func at(x, y float32) collide.Transform {
	return collide.Transform{Position: geom.Vec{X: x, Y: y}, Rotation: geom.NoRot()}
}

// solid is a shape at a pose, as the oracles see it.
type solid struct {
	core   []vec
	radius float64
}

func (s shape) at(pose collide.Transform) solid {
	rotation := complex(float64(pose.Rotation.Cos), float64(pose.Rotation.Sin))
	placed := solid{radius: float64(s.geometry.Radius)}
	for _, p := range s.geometry.Points[:s.geometry.Count] {
		placed.core = append(placed.core, toVec(p)*rotation+toVec(pose.Position))
	}
	return placed
}

// support returns how far the solid reaches along a unit direction.
func (s solid) support(direction vec) float64 {
	farthest := math.Inf(-1)
	for _, p := range s.core {
		if d := dot(p, direction); d > farthest {
			farthest = d
		}
	}
	return farthest + s.radius
}

// separationAlong returns the width of the empty strip from a to b, across a unit direction.
func separationAlong(a, b solid, direction vec) float64 {
	return -b.support(-direction) - a.support(direction)
}

// separation returns the distance between two solids, or minus the depth of their overlap, and the
// direction from a to b. Both are the widest strip in any direction. It tries directions all around, and
// narrows in on each that beats its neighbors.
func separation(a, b solid) (widest float64, direction vec) {
	const samples = 180
	const step = 2 * math.Pi / samples
	var widths [samples]float64
	sample, rotation := vec(1), unitAt(step)
	for i := range widths {
		widths[i] = separationAlong(a, b, sample)
		sample *= rotation
	}
	widest = math.Inf(-1)
	for i, width := range widths {
		if width < widths[(i+1)%samples] || width <= widths[(i+samples-1)%samples] && i > 0 {
			continue
		}
		angle := float64(i) * step
		for stride := step / 2; stride > 1e-7; stride /= 2 {
			for _, next := range [...]float64{angle - stride, angle + stride} {
				if w := separationAlong(a, b, unitAt(next)); w > width {
					width = w
					angle = next
				}
			}
		}
		if width > widest {
			widest = width
			direction = unitAt(angle)
		}
	}
	return widest, direction
}

// distanceTo returns the signed distance from the solid's surface to a point.
func (s solid) distanceTo(p vec) float64 {
	nearest := math.Inf(1)
	inside := len(s.core) > 2
	for i, start := range s.core {
		edge := s.core[(i+1)%len(s.core)] - start
		along := 0.0
		if edge != 0 {
			along = max(0, min(dot(p-start, edge)/dot(edge, edge), 1))
		}
		nearest = min(nearest, length(p-start-scaled(edge, along)))
		inside = inside && cross(edge, p-start) > 0
	}
	if inside {
		return -nearest - s.radius
	}
	return nearest - s.radius
}

// moments is the integrals of 1, of position and of squared distance from the origin over a region.
type moments struct {
	area   float64
	first  vec
	second float64
}

func (m moments) centroid() vec { return scaled(m.first, 1/m.area) }

// integrate sums thin upright strips of the part of the solid that lies in a box.
func (s solid) integrate(lower, upper vec) (sum moments) {
	const strips = 2000
	left := max(real(lower), -s.support(-1))
	right := min(real(upper), s.support(1))
	width := (right - left) / strips
	for i := 0; i < strips && width > 0; i++ {
		x := left + (float64(i)+0.5)*width
		bottom, top := s.spanAt(x)
		bottom = max(bottom, imag(lower))
		top = min(top, imag(upper))
		if top > bottom {
			area := width * (top - bottom)
			sum.area += area
			sum.first += scaled(complex(x, (top+bottom)/2), area)
			sum.second += area*x*x + width*(top*top*top-bottom*bottom*bottom)/3
		}
	}
	return sum
}

// spanAt returns the lowest and highest points of the solid on an upright line.
func (s solid) spanAt(x float64) (bottom, top float64) {
	bottom, top = math.Inf(1), math.Inf(-1)
	include := func(y float64) {
		bottom = min(bottom, y)
		top = max(top, y)
	}
	for i, vertex := range s.core {
		if dx := x - real(vertex); math.Abs(dx) < s.radius {
			dy := math.Sqrt(s.radius*s.radius - dx*dx)
			include(imag(vertex) - dy)
			include(imag(vertex) + dy)
		}
		if edge := s.core[(i+1)%len(s.core)] - vertex; real(edge) != 0 {
			start := vertex + scaled(edge*-1i, s.radius/length(edge))
			if t := (x - real(start)) / real(edge); t >= 0 && t <= 1 {
				include(imag(start) + t*imag(edge))
			}
		}
	}
	return bottom, top
}

// generator makes random inputs from a fixed seed.
type generator struct{ *rand.Rand }

func newGenerator() generator { return generator{rand.New(rand.NewPCG(1, 2))} }

func (g generator) between(lo, hi float64) float64 { return lo + (hi-lo)*g.Float64() }

func (g generator) direction() vec { return unitAt(g.between(0, 2*math.Pi)) }

// point returns a point in a square about the origin.
func (g generator) point(halfSize float64) geom.Vec {
	return fromVec(complex(g.between(-halfSize, halfSize), g.between(-halfSize, halfSize)))
}

func (g generator) rotation() geom.Rot { return geom.RotOf(float32(g.between(-math.Pi, math.Pi))) }

func (g generator) pose(halfSize float64) collide.Transform {
	return collide.Transform{Position: g.point(halfSize), Rotation: g.rotation()}
}

// shape returns a circle, capsule, segment, polygon or rounded polygon, about a meter across and a little
// off center. Its vertices lie on an ellipse, so it is convex.
func (g generator) shape() shape {
	count := []int{1, 2, 2, 3, 4, 4, 5, 8}[g.IntN(8)]
	radius := 0.0
	if count == 1 || g.IntN(2) == 0 {
		radius = g.between(0.05, 0.4)
	}
	center := toVec(g.point(0.2))
	halfWidth, halfHeight := g.between(0.2, 0.8), g.between(0.2, 0.8)
	points := make([]geom.Vec, count)
	for i := range points {
		onCircle := unitAt((float64(i) + g.between(0, 0.7)) * 2 * math.Pi / float64(count))
		points[i] = fromVec(center + complex(halfWidth*real(onCircle), halfHeight*imag(onCircle)))
	}
	return newShape(float32(radius), points...)
}

// poseAtSeparation returns a random pose of b at which it is about a given separation from a.
func (g generator) poseAtSeparation(a, b shape, wanted float64) collide.Transform {
	pose := collide.Transform{Position: fromVec(scaled(g.direction(), 3)), Rotation: g.rotation()}
	distance, direction := separation(a.at(identity), b.at(pose))
	pose.Position = pose.Position.Add(fromVec(scaled(direction, wanted-distance)))
	return pose
}
