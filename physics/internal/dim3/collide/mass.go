package collide

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// MassData is the mass properties of a shape, or of several.
type MassData struct {
	Mass    float64
	Center  geom3d.Pos    // of mass, in the body's frame
	Inertia [3][3]float64 // about Center, in the body's axes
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
	otherShare := other.Mass / total
	center := vec64{X: m.Center.X, Y: m.Center.Y, Z: m.Center.Z}
	between := vec64{X: other.Center.X, Y: other.Center.Y, Z: other.Center.Z}.Sub(center)
	sum := MassData{Mass: total, Center: positionOf(center.AddScaled(between, otherShare))}
	sum.addPointMass(float64(m.Mass*otherShare), between)
	for i := range 3 {
		for k := range 3 {
			sum.Inertia[i][k] += m.Inertia[i][k] + other.Inertia[i][k]
		}
	}
	return sum
}

func positionOf(v vec64) geom3d.Pos { return geom3d.Pos{X: v.X, Y: v.Y, Z: v.Z} }

// addPointMass adds the inertia of a mass at an offset from the center.
func (m *MassData) addPointMass(mass float64, offset vec64) {
	r := [3]float64{offset.X, offset.Y, offset.Z}
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		m.Inertia[i][i] += float64(mass * (float64(r[j]*r[j]) + float64(r[k]*r[k])))
		product := float64(mass * float64(r[j]*r[k]))
		m.Inertia[j][k] -= product
		m.Inertia[k][j] -= product
	}
}

// MassOf returns the mass properties of a shape of a density. The asset is the geometry's hull, if it
// has one. A shape that is not convex has no mass.
func MassOf(g *state.Geometry, a asset.Asset, density float32) MassData {
	var m MassData
	switch g.Kind {
	case state.Sphere:
		m = capsuleMass(widen(g.Offset), widen(g.Offset), float64(g.Radius))
	case state.Capsule:
		m = capsuleMass(widen(g.Offset), widen(g.Extent), float64(g.Radius))
	case state.Box:
		m = boxMass(widen(g.Extent)).placed(g)
	case state.Hull:
		h := a.(*hull.Hull)
		center := geom3d.Pos{X: h.Centroid[0], Y: h.Centroid[1], Z: h.Centroid[2]}
		m = MassData{Mass: h.Volume, Center: center, Inertia: h.Inertia}.placed(g)
	}
	return m.withDensity(density)
}

// withDensity is given the mass properties at a density of 1.
func (m MassData) withDensity(density float32) MassData {
	m.Mass = float64(m.Mass * float64(density))
	for i := range 3 {
		for k := range 3 {
			m.Inertia[i][k] = float64(m.Inertia[i][k] * float64(density))
		}
	}
	return m
}

// capsuleMass adds up a cylinder and two half balls, of density 1.
func capsuleMass(a, b vec64, radius float64) MassData {
	segment := b.Sub(a)
	length := math.Sqrt(segment.Dot(segment))
	squaredRadius := float64(radius * radius)
	cylinder := float64(math.Pi * squaredRadius * length)
	ball := float64(4.0 / 3 * math.Pi * squaredRadius * radius)
	m := MassData{Mass: cylinder + ball, Center: positionOf(a.AddScaled(segment, 0.5))}

	along := float64(squaredRadius * (float64(0.5*cylinder) + float64(0.4*ball)))
	m.Inertia = [3][3]float64{{along, 0, 0}, {0, along, 0}, {0, 0, along}}
	if length > 0 {
		// The moment across the segment is larger by this much.
		squaredLength := float64(length * length)
		ofCylinder := float64(cylinder * (float64(squaredLength/12) - float64(0.25*squaredRadius)))
		ofBall := float64(ball * (float64(0.25*squaredLength) + float64(0.375*length*radius)))
		m.addPointMass(ofCylinder+ofBall, segment.Scale(1/length))
	}
	return m
}

// boxMass is for a density of 1.
func boxMass(half vec64) MassData {
	mass := float64(8 * half.X * half.Y * half.Z)
	xx, yy, zz := float64(half.X*half.X), float64(half.Y*half.Y), float64(half.Z*half.Z)
	return MassData{Mass: mass, Inertia: [3][3]float64{
		{mass * (yy + zz) / 3, 0, 0},
		{0, mass * (zz + xx) / 3, 0},
		{0, 0, mass * (xx + yy) / 3},
	}}
}

// placed takes mass properties from a geometry's own frame to its body's. The rotation is built in
// float64, so that a slender shape's small moment is not lost in the rounding of its large ones.
func (m MassData) placed(g *state.Geometry) MassData {
	rows := rotationRows(g.Rotation)
	center := vec64{X: m.Center.X, Y: m.Center.Y, Z: m.Center.Z}
	turned := vec64{X: rows[0].Dot(center), Y: rows[1].Dot(center), Z: rows[2].Dot(center)}
	placed := MassData{Mass: m.Mass, Center: positionOf(turned).Add(g.Offset)}
	for i, row := range rows {
		var product vec64 // row i of the rotation, times the inertia
		for k, weight := range [3]float64{row.X, row.Y, row.Z} {
			product = product.AddScaled(vec64{X: m.Inertia[k][0], Y: m.Inertia[k][1], Z: m.Inertia[k][2]}, weight)
		}
		for k := range i + 1 {
			placed.Inertia[i][k] = product.Dot(rows[k])
			placed.Inertia[k][i] = placed.Inertia[i][k]
		}
	}
	return placed
}

// rotationRows returns the rows of a rotation's matrix.
func rotationRows(q geom3d.Quat) [3]vec64 {
	v, w := widen(Vec{X: q.X, Y: q.Y, Z: q.Z}), float64(q.W)
	var scale float64
	if squaredLength := v.Dot(v) + float64(w*w); squaredLength > 0 {
		scale = 2 / squaredLength
	}
	var rows [3]vec64
	for i, axis := range unitAxes {
		// A row is where the inverse rotation takes an axis.
		across := widen(axis).Cross(v).Scale(scale)
		rows[i] = widen(axis).AddScaled(across, w).Sub(v.Cross(across))
	}
	return rows
}
