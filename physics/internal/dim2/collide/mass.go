package collide

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// MassData is an amount of matter: how much, where, and how spread about there.
type MassData struct {
	Mass    float64
	Center  geom.Pos
	Inertia float64
}

// Add returns the mass of both together, by the parallel axis theorem.
func (m MassData) Add(n MassData) MassData {
	if n.Mass <= 0 {
		return m
	}
	if m.Mass == 0 {
		return n
	}
	total := m.Mass + n.Mass
	share := n.Mass / total
	dx, dy := n.Center.X-m.Center.X, n.Center.Y-m.Center.Y
	return MassData{
		Mass:    total,
		Center:  geom.Pos{X: m.Center.X + float64(share*dx), Y: m.Center.Y + float64(share*dy)},
		Inertia: m.Inertia + n.Inertia + float64(m.Mass*share*square(dx, dy)),
	}
}

func square(x, y float64) float64 { return float64(x*x) + float64(y*y) }

// MassOf returns the exact mass of a shape: that of its core's triangles, of a
// strip along each side, and of a sector at each corner.
func MassOf(g *state.Geometry, density float32) MassData {
	points, r := g.Points[:g.Count], float64(g.Radius)
	var m MassData
	for i := 2; i < len(points); i++ {
		m = m.Add(triangle(points[0], points[i-1], points[i]))
	}
	if len(points) == 1 {
		m = sector(points[0], geom.Vec{}, 2*math.Pi, r)
	} else if r > 0 {
		for i, p := range points {
			in, out := p.Sub(points[(i+len(points)-1)%len(points)]), points[(i+1)%len(points)].Sub(p)
			corner := float64(geom.Atan2(geom.Abs(in.Cross(out)), in.Dot(out)))
			m = m.Add(strip(p, out, r)).Add(sector(p, in.Unit().Sub(out.Unit()).Unit(), corner, r))
		}
	}
	return MassData{float64(m.Mass * float64(density)), m.Center, float64(m.Inertia * float64(density))}
}

func triangle(a, b, c geom.Vec) MassData {
	third := func(a, b, c float32) float64 { return (float64(a) + float64(b) + float64(c)) / 3 }
	side := func(a, b geom.Vec) float64 { return square(float64(a.X)-float64(b.X), float64(a.Y)-float64(b.Y)) }
	area := float64(geom.Turn(a, b, c) * 0.5)
	return MassData{area, geom.Pos{X: third(a.X, b.X, c.X), Y: third(a.Y, b.Y, c.Y)}, area * (side(a, b) + side(b, c) + side(c, a)) / 36}
}

func strip(from, along geom.Vec, r float64) MassData {
	length := float64(along.Len())
	middle := geom.Pos{}.Add(from).Add(along.Scale(0.5)).Add(along.Unit().Right().Scale(float32(r * 0.5)))
	area := float64(length * r)
	return MassData{area, middle, area * square(length, r) / 12}
}

// sector is a slice of a disc, of the given angle about a unit direction.
func sector(apex, direction geom.Vec, angle, r float64) MassData {
	if angle == 0 {
		return MassData{}
	}
	area, out := float64(0.5*angle*r*r), 0.0
	if direction != (geom.Vec{}) {
		out = 4 * r * float64(geom.Sin(float32(angle*0.5))) / (3 * angle)
	}
	return MassData{area, geom.Pos{}.Add(apex).Add(direction.Scale(float32(out))), float64(area * (float64(0.5*r*r) - float64(out*out)))}
}
