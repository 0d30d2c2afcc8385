package fluid

import (
	"iter"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Lattice is the places of particles at rest in a shape.
type Lattice struct {
	hull    collide.Convex
	box     geom.Bounds
	radius  float32
	spacing float64
	area    float64
}

// Site is one of those places. Columns are half a spacing apart, so a row has every other.
type Site struct {
	Row, Column int
	Offset      geom.Vec
}

// NewLattice returns the lattice of particles of a radius in a shape.
func NewLattice(g *state.Geometry, radius float32) Lattice {
	l := Lattice{radius: radius, spacing: float64(float32(radius * spacingPerRadius)), area: collide.MassOf(g, 1).Mass}
	l.hull.Set(g, false, geom.Vec{})
	l.box = l.hull.AABB(geom.Pos{}, geom.NoRot())
	return l
}

func (l *Lattice) rows() float64 { return (l.box.Max.Y - l.box.Min.Y) / float64(l.spacing*rowPitch) }

// Count returns how many sites there are. For a shape that is far too large for a
// capacity, it returns an estimate that is above it, and does not walk the shape.
func (l *Lattice) Count(capacity int) (count int) {
	if size := max(l.area/float64(l.spacing*l.spacing*rowPitch), l.rows()); size > float64(4*float64(capacity))+1024 {
		return int(min(size, 8*limit.Slots))
	}
	for range l.Sites() {
		count++
	}
	return count
}

// Sites visits the sites whose particles fit in the shape, by row and then by column.
func (l *Lattice) Sites() iter.Seq[Site] {
	return func(yield func(Site) bool) {
		half, margin := float64(0.5*l.spacing), float64(l.radius)
		width := float32(l.box.Max.X - l.box.Min.X + float64(2*margin))
		for row := range int(l.rows()) + 1 {
			y := float32(l.box.Min.Y + margin + float64(float64(row)*l.spacing*rowPitch))
			enter, _, hit := l.hull.RayCast(geom.Vec{X: float32(l.box.Min.X - margin), Y: y}, geom.Vec{X: width})
			leave, _, _ := l.hull.RayCast(geom.Vec{X: float32(l.box.Max.X + margin), Y: y}, geom.Vec{X: -width})
			first := max(int((float64(float32(enter*width))-float64(2*margin))/half), 0)
			last := int((float64(float32((1-leave)*width)) - float64(2*margin)) / half)
			for column := first + (first+row)&1; hit && column <= last; column += 2 {
				at := geom.Vec{X: float32(l.box.Min.X + margin + float64(float64(column)*half)), Y: y}
				if gap, _ := l.hull.SignedDistance(at); gap <= -0.9*l.radius && !yield(Site{row, column, at}) {
					return
				}
			}
		}
	}
}
