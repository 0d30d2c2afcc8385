package collide

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// This file computes the mass properties of a shape, in closed form. The shape is cut into pieces that
// have known formulas: a fan of triangles for the core, a rectangle along each edge, and a circular
// sector at each vertex. The parallel axis theorem adds them up.

// MassData is the mass properties of a shape, or of several.
type MassData struct {
	Mass    float64
	Center  geom.Pos // of mass, in the body's frame
	Inertia float64  // about Center
}

// Add returns the mass properties of both together, by the parallel axis theorem.
func (m MassData) Add(other MassData) MassData {
	if other.Mass <= 0 {
		return m
	}
	if m.Mass == 0 {
		return other
	}
	total := m.Mass + other.Mass
	share := other.Mass / total
	dx, dy := other.Center.X-m.Center.X, other.Center.Y-m.Center.Y
	return MassData{
		Mass:    total,
		Center:  geom.Pos{X: m.Center.X + float64(share*dx), Y: m.Center.Y + float64(share*dy)},
		Inertia: m.Inertia + other.Inertia + float64(m.Mass*share*sumOfSquares(dx, dy)),
	}
}

func sumOfSquares(x, y float64) float64 { return float64(x*x) + float64(y*y) }

// MassOf returns the mass properties of a shape of a density. They are exact for round shapes too.
func MassOf(g *state.Geometry, density float32) MassData {
	points := g.Points[:g.Count]
	radius := float64(g.Radius)

	// The pieces have a density of 1.
	var sum MassData
	for i := 2; i < len(points); i++ {
		sum = sum.Add(triangleMass(points[0], points[i-1], points[i]))
	}
	if len(points) == 1 {
		sum = sectorMass(points[0], geom.Vec{}, 2*math.Pi, radius)
	} else if radius > 0 {
		for i, vertex := range points {
			edgeIn := vertex.Sub(points[(i+len(points)-1)%len(points)])
			edgeOut := points[(i+1)%len(points)].Sub(vertex)
			exteriorAngle := float64(geom.Atan2(geom.Abs(edgeIn.Cross(edgeOut)), edgeIn.Dot(edgeOut)))
			bisector := edgeIn.Unit().Sub(edgeOut.Unit()).Unit()
			sum = sum.Add(rectangleMass(vertex, edgeOut, radius))
			sum = sum.Add(sectorMass(vertex, bisector, exteriorAngle, radius))
		}
	}
	return MassData{
		Mass:    float64(sum.Mass * float64(density)),
		Center:  sum.Center,
		Inertia: float64(sum.Inertia * float64(density)),
	}
}

func triangleMass(a, b, c geom.Vec) MassData {
	mean := func(a, b, c float32) float64 { return (float64(a) + float64(b) + float64(c)) / 3 }
	squaredLength := func(a, b geom.Vec) float64 {
		return sumOfSquares(float64(a.X)-float64(b.X), float64(a.Y)-float64(b.Y))
	}
	area := float64(geom.Turn(a, b, c) * 0.5)
	return MassData{
		Mass:    area,
		Center:  geom.Pos{X: mean(a.X, b.X, c.X), Y: mean(a.Y, b.Y, c.Y)},
		Inertia: area * (squaredLength(a, b) + squaredLength(b, c) + squaredLength(c, a)) / 36,
	}
}

// rectangleMass is for the rectangle of a thickness that lies on the outside of an edge.
func rectangleMass(start, edge geom.Vec, thickness float64) MassData {
	length := float64(edge.Len())
	area := float64(length * thickness)
	outward := edge.Unit().Right()
	return MassData{
		Mass:    area,
		Center:  geom.Pos{}.Add(start).Add(edge.Scale(0.5)).Add(outward.Scale(float32(thickness * 0.5))),
		Inertia: area * sumOfSquares(length, thickness) / 12,
	}
}

// sectorMass is for a slice of a disc that spans an angle about a unit bisector. A whole disc has a
// bisector of zero.
func sectorMass(apex, bisector geom.Vec, angle, radius float64) MassData {
	if angle == 0 {
		return MassData{}
	}
	area := float64(0.5 * angle * radius * radius)
	toCentroid := 0.0
	if bisector != (geom.Vec{}) {
		toCentroid = 4 * radius * float64(geom.Sin(float32(angle*0.5))) / (3 * angle)
	}
	return MassData{
		Mass:    area,
		Center:  geom.Pos{}.Add(apex).Add(bisector.Scale(float32(toCentroid))),
		Inertia: float64(area * (float64(0.5*radius*radius) - float64(toCentroid*toCentroid))),
	}
}
