package softmesh

import (
	"math"
	"slices"

	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// Weld makes one point of the vertices that are at one place, and drops the triangles that lose a corner by it.
// Points keep the order of their vertices. It also returns the point of each vertex, or −1 if it has none.
func Weld(vertices []Vec, indices []uint32) (points []Vec, triangles []uint32, pointOf []int) {
	var kept []uint32
	numbers := map[Vec]int{} // of the places that are used: a point plus 1, or 0 until it has one
	for triangle := range slices.Chunk(indices, 3) {
		a, b, c := vertices[triangle[0]], vertices[triangle[1]], vertices[triangle[2]]
		if a != b && b != c && c != a {
			kept = append(kept, triangle...)
			numbers[a], numbers[b], numbers[c] = 0, 0, 0
		}
	}
	pointOf = make([]int, len(vertices))
	for i, vertex := range vertices {
		if number, isUsed := numbers[vertex]; isUsed && number == 0 {
			points = append(points, vertex)
			numbers[vertex] = len(points)
		}
		pointOf[i] = numbers[vertex] - 1
	}
	for i, vertex := range kept {
		kept[i] = uint32(pointOf[vertex])
	}
	return points, kept, pointOf
}

// Lattice returns the points of a box about the origin, and five tetrahedra for each of its cells.
func Lattice(half Vec, nx, ny, nz int) (points []Vec, tetrahedra []uint32) {
	// Bit i of a corner's number is set if it is on the far side along axis i. Every other cell is mirrored, so
	// that neighbors cut the face between them along the same diagonal.
	cell := [...]int{0, 3, 5, 6, 1, 0, 3, 5, 2, 0, 3, 6, 4, 0, 5, 6, 7, 3, 5, 6}
	along := func(half float32, i, count int) float32 { return float32(half*float32(2*i-count+1)) / float32(count-1) }
	for k := range nz {
		for j := range ny {
			for i := range nx {
				points = append(points, Vec{X: along(half.X, i, nx), Y: along(half.Y, j, ny), Z: along(half.Z, k, nz)})
				if i+1 == nx || j+1 == ny || k+1 == nz {
					continue
				}
				for _, corner := range cell {
					corner ^= (i + j + k) % 2
					tetrahedra = append(tetrahedra, uint32(((k+corner>>2)*ny+j+corner>>1&1)*nx+i+corner&1))
				}
			}
		}
	}
	return points, tetrahedra
}

// Icosphere returns the triangles of an icosahedron whose edges are each cut in some parts, moved out to a sphere.
// Each has vertices of its own, and those at one place are equal.
func Icosphere(radius float32, cuts int) (vertices []Vec, indices []uint32) {
	var corners []point.Wide
	for _, a := range []float64{-1, 1} {
		for _, b := range []float64{-math.Phi, math.Phi} {
			corners = append(corners, point.Wide{Y: a, Z: b}, point.Wide{X: a, Y: b}, point.Wide{X: b, Z: a})
		}
	}
	addFace := func(a, b, c point.Wide) {
		// On an edge one term is zero, so both its faces get the same sum.
		add := func(i, j int) {
			sum := a.Scale(float64(cuts - i - j)).Add(b.Scale(float64(i))).Add(c.Scale(float64(j)))
			indices = append(indices, uint32(len(vertices)))
			vertices = append(vertices, sum.Unit().Scale(float64(radius)).Narrow())
		}
		for i := range cuts {
			for j := range cuts - i {
				add(i, j)
				add(i+1, j)
				add(i, j+1)
				if i+j+1 < cuts {
					add(i+1, j)
					add(i+1, j+1)
					add(i, j+1)
				}
			}
		}
	}
	// The edges are 2 long, and all other corners are more than 3 apart.
	joined := func(a, b point.Wide) bool { return a.Sub(b).Len() < 3 }
	for i, a := range corners {
		for _, b := range corners[i+1:] {
			for _, c := range corners[i+1:] {
				facesOut := b.Sub(a).Cross(c.Sub(a)).Dot(a) > 0
				if facesOut && joined(a, b) && joined(b, c) && joined(c, a) {
					addFace(a, b, c)
				}
			}
		}
	}
	return vertices, indices
}
