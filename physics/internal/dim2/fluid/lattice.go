package fluid

import (
	"iter"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Lattice is the positions at which particles at rest fill a shape.
type Lattice struct {
	convex  collide.Convex
	box     geom.Bounds
	radius  float32
	spacing float64
	area    float64
}

// Site is one position of a [Lattice]. Columns are half a spacing apart, so a row has every other one.
type Site struct {
	Row, Column int
	Offset      geom.Vec // in the shape's frame
}

// NewLattice returns the lattice of particles of a radius in a shape.
func NewLattice(g *state.Geometry, radius float32) Lattice {
	l := Lattice{
		radius:  radius,
		spacing: float64(float32(radius * spacingPerRadius)),
		area:    collide.MassOf(g, 1).Mass,
	}
	l.convex.Set(g, false, geom.Vec{})
	l.box = l.convex.AABB(geom.Pos{}, geom.NoRot())
	return l
}

func (l *Lattice) rows() float64 { return (l.box.Max.Y - l.box.Min.Y) / float64(l.spacing*rowPitch) }

// Count returns how many sites there are. For a shape that is far too large for a capacity, it returns an
// estimate that is above the capacity, and does not walk the shape.
func (l *Lattice) Count(capacity int) (count int) {
	// A tall sliver has no area to speak of, but its rows would still have to be walked.
	areaPerSite := float64(l.spacing * l.spacing * rowPitch)
	estimate := max(l.area/areaPerSite, l.rows())
	if estimate > float64(4*float64(capacity))+1024 {
		return int(min(estimate, 8*limit.Slots))
	}
	for range l.Sites() {
		count++
	}
	return count
}

// Sites visits the sites whose particles fit in the shape, by row and then by column.
func (l *Lattice) Sites() iter.Seq[Site] {
	return func(yield func(Site) bool) {
		radius := float64(l.radius)
		for row := range int(l.rows()) + 1 {
			y := float32(l.box.Min.Y + radius + float64(float64(row)*l.spacing*rowPitch))
			first, last := l.columnsAt(y)
			if (first+row)%2 != 0 {
				first++
			}
			for column := first; column <= last; column += 2 {
				offset := geom.Vec{X: float32(l.box.Min.X + radius + float64(float64(column)*l.columnPitch())), Y: y}
				distance, _ := l.convex.SignedDistance(offset)
				fits := distance <= -0.9*l.radius
				if fits && !yield(Site{Row: row, Column: column, Offset: offset}) {
					return
				}
			}
		}
	}
}

func (l *Lattice) columnPitch() float64 { return float64(0.5 * l.spacing) }

// columnsAt returns the first and the last column that may be in the shape at a height. It casts a ray
// from a radius outside the shape's box on either side, and column 0 is a radius inside that box.
func (l *Lattice) columnsAt(y float32) (first, last int) {
	radius := float64(l.radius)
	length := float32(l.box.Max.X - l.box.Min.X + float64(2*radius))
	fromLeft, _, hit := l.convex.RayCast(geom.Vec{X: float32(l.box.Min.X - radius), Y: y}, geom.Vec{X: length})
	if !hit {
		return 0, -1
	}
	fromRight, _, _ := l.convex.RayCast(geom.Vec{X: float32(l.box.Max.X + radius), Y: y}, geom.Vec{X: -length})
	columnAt := func(fraction float32) int {
		return int((float64(float32(fraction*length)) - float64(2*radius)) / l.columnPitch())
	}
	return max(columnAt(fromLeft), 0), columnAt(1 - fromRight)
}
