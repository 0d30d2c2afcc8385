package hull

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// cloud is some distinct points that enclose a volume, in the order of [point.Compare].
type cloud struct {
	points   []Vec
	min, max Vec
	// simplex is four points that are far apart. The last is behind the plane of the others.
	simplex [4]int
	// tolerance is a distance that is too small to make a vertex or to part two faces.
	tolerance float64
}

// These set a cloud's tolerance.
const (
	// It is a share of the cloud's length, up to a distance that no contact would show.
	toleranceOfLength = 1e-4
	maxTolerance      = 0.0005
	// Far from the origin it grows to this share of the largest coordinate, which is 2 to 4 steps of float32.
	roundingShare = 1.0 / (1 << 22)
	// It never exceeds this share of the cloud's thickness, so that a thin shape keeps its form.
	toleranceOfThickness = 1.0 / 256
)

func newCloud(points []Vec) (*cloud, error) {
	if len(points) < 4 {
		return nil, fault.New(fault.ErrInvalid, "a hull needs 4 distinct points, and there are %d", len(points))
	}
	c := &cloud{points: points, min: points[0], max: points[0]}
	for _, p := range points {
		c.min = c.min.Min(p)
		c.max = c.max.Max(p)
	}
	normal, thickness := c.findSimplex()

	// Each axis has its own rounding, so that a wide floor may be thin.
	low := c.min.Wide().Abs()
	high := c.max.Wide().Abs()
	rounding := point.Wide{X: max(low.X, high.X), Y: max(low.Y, high.Y), Z: max(low.Z, high.Z)}.Scale(roundingShare)
	base := point.PlaneThrough(points[c.simplex[0]], points[c.simplex[1]], points[c.simplex[2]])
	side := base.Side(points[c.simplex[3]])
	if side == 0 || thickness <= rounding.Dot(normal.Abs()) {
		return nil, fault.New(fault.ErrInvalid, "the points are flat: they lie in one plane, and enclose no volume")
	}
	if side > 0 {
		c.simplex[0], c.simplex[1] = c.simplex[1], c.simplex[0]
	}

	c.tolerance = min(toleranceOfLength*c.min.To(c.max).Largest(), maxTolerance)
	c.tolerance = max(c.tolerance, rounding.Largest())
	c.tolerance = min(c.tolerance, toleranceOfThickness*thickness)
	return c, nil
}

// findSimplex chooses two points that are far apart, then the farthest from their line, and then the
// farthest from the plane of those three. It returns that plane's normal and the last point's distance.
func (c *cloud) findSimplex() (normal point.Wide, thickness float64) {
	first, _ := c.farthest(func(p Vec) float64 { return squared(c.points[0].To(p)) })
	a := c.points[first]
	second, _ := c.farthest(func(p Vec) float64 { return squared(a.To(p)) })
	b := c.points[second]
	third, _ := c.farthest(func(p Vec) float64 { return squared(point.Normal(a, b, p)) })
	normal = point.Normal(a, b, c.points[third]).Unit()
	fourth, thickness := c.farthest(func(p Vec) float64 { return math.Abs(normal.Dot(a.To(p))) })
	c.simplex = [4]int{first, second, third, fourth}
	return normal, thickness
}

// farthest returns the first point at which a distance is greatest.
func (c *cloud) farthest(distanceTo func(Vec) float64) (index int, distance float64) {
	for i, p := range c.points {
		if d := distanceTo(p); d > distance {
			index = i
			distance = d
		}
	}
	return index, distance
}

func squared(v point.Wide) float64 { return v.Dot(v) }
