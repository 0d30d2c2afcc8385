// Package calc has the small calculations that the scenes' rules and art share. All are pure,
// and give the same bits on every machine.
package calc

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
)

// Points pairs up coordinates: x, y, x, y and so on.
func Points(xy ...float32) (all []geom.Vec) {
	for i := 0; i+1 < len(xy); i += 2 {
		all = append(all, geom.Vec{X: xy[i], Y: xy[i+1]})
	}
	return all
}

// Bounds returns the box from (x0, y0) to (x1, y1).
func Bounds(x0, y0, x1, y1 float64) geom.Bounds {
	return geom.Bounds{Min: geom.Pos{X: x0, Y: y0}, Max: geom.Pos{X: x1, Y: y1}}
}

// Random returns the nth random number of a seed, from 0 up to 1.
func Random(seed, n uint64) float32 {
	const odd = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	x := (seed+1)*odd + n
	for range 3 {
		x = (x ^ x>>31) * odd
	}
	return float32(float32(x>>40) / (1 << 24))
}

// Offset returns p moved by (x, y).
func Offset(p geom.Pos, x, y float32) geom.Pos { return p.Add(geom.Vec{X: x, Y: y}) }

// Pos returns the place (x, y).
func Pos(x, y float32) geom.Pos { return Offset(geom.Pos{}, x, y) }

// Lerp returns the number that is a share of the way from a to b.
func Lerp(a, b, share float32) float32 { return a + float32((b-a)*share) }

// Phase returns how far a cycle of some period has come at a time, from 0 to 2π.
func Phase(clock float64, period float32) float32 {
	return float32(float32(math.Mod(clock, float64(period))) / period * (2 * math.Pi))
}

// Upright returns the pose at a place that is not turned.
func Upright(at geom.Pos) geom.Pose { return geom.Pose{Position: at, Rotation: geom.NoRot()} }

// RegularPolygon returns a polygon of equal sides, with a corner at the top.
func RegularPolygon(sides int, radius float32) geom.Polygon {
	polygon := geom.Polygon{Count: sides}
	for i := range sides {
		polygon.Vertices[i] = geom.RotOf(2 * math.Pi * float32(i) / float32(sides)).Apply(geom.Vec{Y: radius})
	}
	return polygon
}
