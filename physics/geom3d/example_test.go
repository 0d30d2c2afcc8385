package geom3d_test

import (
	"fmt"
	"log"

	"github.com/retrace/retrace/physics/geom3d"
)

func ExampleNewHull() {
	var lattice []geom3d.Vec
	for i := range 125 {
		lattice = append(lattice, geom3d.Vec{X: float32(i % 5), Y: float32(i / 5 % 5), Z: float32(i / 25)})
	}
	cube, err := geom3d.NewHull(lattice)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(cube.VertexCount(), "vertices,", cube.FaceCount(), "faces, volume", cube.Volume())
	// Output: 8 vertices, 6 faces, volume 64
}

func ExampleNewMesh() {
	// An exporter has given each triangle of this square its own vertices.
	vertices := []geom3d.Vec{{}, {Z: 1}, {X: 1}, {X: 1, Z: 1}, {X: 1}, {Z: 1}}
	floor, err := geom3d.NewMesh(vertices, []uint32{0, 1, 2, 3, 4, 5})
	if err != nil {
		log.Fatal(err)
	}
	triangle, _ := floor.Triangle(1)
	fmt.Println(floor.VertexCount(), triangle.Normal, triangle.ActiveEdges)
	// Output: 4 {0 1 0} [true false true]
}

func ExampleNewHeightFieldFrom() {
	ground, err := geom3d.NewHeightFieldFrom(geom3d.HeightFieldDef{
		Heights: []float32{
			0, 0, 1,
			0, 0, 2,
		},
		Columns:  3,
		CellSize: 10,
		Holes:    []bool{true, false},
	})
	if err != nil {
		log.Fatal(err)
	}
	for i := range ground.TriangleCount() {
		if triangle, ok := ground.Triangle(i); ok {
			fmt.Println(i, triangle.Vertices)
		}
	}
	// Output:
	// 2 [{10 0 0} {10 0 10} {20 1 0}]
	// 3 [{20 2 10} {20 1 0} {10 0 10}]
}
