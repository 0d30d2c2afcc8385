package benchmarks

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit2d"
)

// addBin creates a floor and two walls from tiles that are 1 m apart and overlap a little. The
// middle of the floor is at the origin.
func addBin(b *kit2d.Builder, halfWidth, height int) physics.BodyID {
	bin := b.Static(geom.Pos{})
	for x := -halfWidth; x <= halfWidth; x++ {
		b.Shapes(bin, physics.ShapeDef{}, geom.Box(0.55, 0.5).At(geom.Vec{X: float32(x)}, 0))
	}
	for _, x := range [...]int{-halfWidth, halfWidth} {
		for y := 1; y <= height; y++ {
			b.Shapes(bin, physics.ShapeDef{}, geom.Box(0.5, 0.55).At(geom.Vec{X: float32(x), Y: float32(y)}, 0))
		}
	}
	return bin
}

// hullOf returns the convex polygon around some points.
func hullOf(b *kit2d.Builder, points ...geom.Vec) geom.Polygon {
	polygon, err := geom.Hull(points)
	b.Check(err)
	return polygon
}

// zigzag returns −1 for an even row and 1 for an odd one, so that no body lands squarely on the one below.
func zigzag(row int) int { return 2*(row%2) - 1 }
