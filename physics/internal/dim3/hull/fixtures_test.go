package hull

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// The clouds here have the same bits on every target.

func mustBuild(t testing.TB, points []Vec) *Hull {
	t.Helper()
	h, err := New(points)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func signed(r *rand.Rand) float64 { return float64(r.Int32N(1<<30)-1<<29) / (1 << 29) }

func inCube(r *rand.Rand) point.Wide { return point.Wide{X: signed(r), Y: signed(r), Z: signed(r)} }

func generate(count int, pointAt func(i int) point.Wide) []Vec {
	points := make([]Vec, count)
	for i := range points {
		points[i] = pointAt(i).Narrow()
	}
	return points
}

func lattice(side int) []Vec {
	return generate(side*side*side, func(i int) point.Wide {
		return point.Wide{X: float64(i % side), Y: float64(i / side % side), Z: float64(i / side / side)}
	})
}

func sphere(r *rand.Rand, count int) []Vec {
	return generate(count, func(int) point.Wide { return inCube(r).Unit() })
}

func onCircle(i, sides int, y float64) point.Wide {
	sin, cos := geom.SinCos(float32(2 * math.Pi * float64(i) / float64(sides)))
	return point.Wide{X: float64(cos), Y: y, Z: float64(sin)}
}

func prism(sides int) []Vec {
	return generate(2*sides, func(i int) point.Wide { return onCircle(i/2, sides, float64(i%2)) })
}

func stretched(points []Vec, x, y, z float64) []Vec {
	return generate(len(points), func(i int) point.Wide {
		p := points[i].Wide()
		return point.Wide{X: p.X * x, Y: p.Y * y, Z: p.Z * z}
	})
}

// turned turns some points at random, and moves them by up to a distance.
func turned(r *rand.Rand, points []Vec, distance float64) []Vec {
	x := inCube(r).Unit()
	y := x.Cross(inCube(r)).Unit()
	z := x.Cross(y)
	offset := inCube(r).Scale(distance)
	return generate(len(points), func(i int) point.Wide {
		p := points[i].Wide()
		return offset.Add(x.Scale(p.X)).Add(y.Scale(p.Y)).Add(z.Scale(p.Z))
	})
}

func shaken(r *rand.Rand, points []Vec, by float64) []Vec {
	return generate(len(points), func(i int) point.Wide { return points[i].Wide().Add(inCube(r).Scale(by)) })
}

// powerOfTwo returns one with an exponent from low to high.
func powerOfTwo(r *rand.Rand, low, high int32) float64 {
	return math.Ldexp(1, int(low+r.Int32N(high-low+1)))
}

// awkwardClouds makes each kind of cloud that troubles a hull.
var awkwardClouds = []struct {
	name string
	make func(r *rand.Rand) []Vec
}{
	{"solid", func(r *rand.Rand) []Vec {
		return generate(8+int(r.Int32N(200)), func(int) point.Wide { return inCube(r) })
	}},
	{"sphere", func(r *rand.Rand) []Vec { return sphere(r, 8+int(r.Int32N(100))) }},
	{"repeats on a grid", func(r *rand.Rand) []Vec {
		return generate(40, func(int) point.Wide { return lattice(4)[r.Int32N(64)].Wide() })
	}},
	{"turned lattice", func(r *rand.Rand) []Vec { return turned(r, lattice(4), powerOfTwo(r, 0, 16)) }},
	{"shaken lattice", func(r *rand.Rand) []Vec { return shaken(r, lattice(4), powerOfTwo(r, -16, -8)) }},
	{"shaken prism", func(r *rand.Rand) []Vec { return shaken(r, prism(3+int(r.Int32N(40))), powerOfTwo(r, -20, -8)) }},
	{"cone", func(r *rand.Rand) []Vec {
		return turned(r, append(stretched(prism(3+int(r.Int32N(80))), 1, 0, 1), Vec{Y: float32(powerOfTwo(r, -7, 6))}), 1)
	}},
	{"needle", func(r *rand.Rand) []Vec {
		return turned(r, stretched(sphere(r, 40), 0.01, 0.01, powerOfTwo(r, 0, 9)), 1)
	}},
	{"lens", func(r *rand.Rand) []Vec { return turned(r, stretched(sphere(r, 70), 10, powerOfTwo(r, -9, -2), 10), 1) }},
	{"gentle dome", func(r *rand.Rand) []Vec {
		bulge := powerOfTwo(r, -14, -6)
		return append(generate(50, func(int) point.Wide {
			p := point.Wide{X: signed(r), Z: signed(r)}
			p.Y = -bulge * p.Dot(p)
			return p
		}), Vec{Y: -1})
	}},
	{"near twins", func(r *rand.Rand) []Vec {
		points := sphere(r, 20)
		return append(points, shaken(r, points, powerOfTwo(r, -24, -9))...)
	}},
	{"vast", func(r *rand.Rand) []Vec { return stretched(turned(r, prism(12), 0), 6e4, 6e4, 6e4) }},
}

// checkHull holds a hull to all that its fields promise, by brute force.
func checkHull(h *Hull) error {
	if len(h.Vertices) > MaxVertices || len(h.Vertices)-len(h.Edges)+len(h.Faces) != 2 || len(h.Corners) != 2*len(h.Edges) {
		return fmt.Errorf("it has %d vertices, %d edges, %d faces and %d corners", len(h.Vertices), len(h.Edges), len(h.Faces), len(h.Corners))
	}
	faceLeftOf := map[[2]uint8]uint8{}
	facesAt := make([]int, len(h.Vertices))
	for f := range h.Faces {
		if err := checkFace(h, &h.Faces[f]); err != nil {
			return fmt.Errorf("face %d: %w", f, err)
		}
		corners := h.CornersOf(&h.Faces[f])
		for i, from := range corners {
			faceLeftOf[[2]uint8{from, corners[(i+1)%len(corners)]}] = uint8(f)
			facesAt[from]++
		}
	}
	for v, count := range facesAt {
		if count < 3 {
			return fmt.Errorf("vertex %d has %d faces", v, count)
		}
	}
	for _, e := range h.Edges {
		left, hasLeft := faceLeftOf[[2]uint8{e.From, e.To}]
		right, hasRight := faceLeftOf[[2]uint8{e.To, e.From}]
		if !hasLeft || !hasRight || left != e.Left || right != e.Right || left == right {
			return fmt.Errorf("edge %v is not between its faces", e)
		}
		delete(faceLeftOf, [2]uint8{e.From, e.To})
		bend := h.Faces[left].Normal.Wide().Cross(h.Faces[right].Normal.Wide())
		if bend.Dot(h.Vertices[e.From].To(h.Vertices[e.To]).Unit()) < -2e-7 {
			return fmt.Errorf("edge %v is hollow", e)
		}
	}
	return nil
}

// slackOf returns a distance that covers a hull's tolerance, and the rounding of its planes.
func slackOf(h *Hull) float64 {
	reach := max(h.Min.Wide().Abs().Largest(), h.Max.Wide().Abs().Largest())
	return min(1e-4*h.Min.To(h.Max).Largest(), 0.0005) + 5e-7*reach
}

func heightOver(f *Face, p Vec) float64 { return f.Normal.Wide().Dot(p.Wide()) - float64(f.Distance) }

func checkFace(h *Hull, f *Face) error {
	if math.Abs(f.Normal.Wide().Len()-1) > 2e-7 {
		return fmt.Errorf("its normal is %v", f.Normal)
	}
	for _, v := range h.Vertices {
		if heightOver(f, v) > 0 {
			return fmt.Errorf("%v is in front of it", v)
		}
	}
	corners := h.CornersOf(f)
	at := func(i int) Vec { return h.Vertices[corners[i%len(corners)]] }
	for i := range corners {
		if depth := -heightOver(f, at(i)); depth > 2*slackOf(h) {
			return fmt.Errorf("%v is %v behind it", at(i), depth)
		}
		for k := i + 2; k < i+len(corners); k++ {
			if point.Normal(at(i), at(i+1), at(k)).Dot(f.Normal.Wide()) <= 0 {
				return fmt.Errorf("it is not convex and counter-clockwise at %v", at(i))
			}
		}
	}
	return nil
}

// worstOverhang returns how far some points stick out past a hull's faces.
func worstOverhang(h *Hull, points []Vec) (worst float64) {
	for f := range h.Faces {
		for _, p := range points {
			worst = max(worst, heightOver(&h.Faces[f], p))
		}
	}
	return worst
}
