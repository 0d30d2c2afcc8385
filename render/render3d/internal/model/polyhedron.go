// Package model holds shapes in the forms that are quick to draw: convex polyhedra, and surfaces that
// are cut into patches at several levels of detail. A model never changes once it is made.
package model

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// MaxVertices is the most vertices that a polyhedron has.
const MaxVertices = geom3d.MaxHullVertices

// Polyhedron is a convex solid with flat faces.
type Polyhedron struct {
	Vertices []space.Vec // from the center
	Faces    []Face
	Edges    []Edge // each once
	// Center and HalfSize are the box around it, in the shape's frame.
	Center, HalfSize space.Vec
	// FaceWidth is about how far apart the edges are: four times the faces' area over their perimeters.
	FaceWidth float64
}

// Face is a side of a polyhedron.
type Face struct {
	Normal  space.Vec // of unit length, and outward
	Corners []uint8   // counter-clockwise from outside
}

// Edge is where two faces meet.
type Edge struct{ From, To, Left, Right uint8 }

// Cube reaches 1 along each axis. Stretching it along the axes keeps its normals.
var Cube = newPolyhedron(
	[]space.Vec{
		{X: -1, Y: -1, Z: -1}, {X: 1, Y: -1, Z: -1}, {X: -1, Y: 1, Z: -1}, {X: 1, Y: 1, Z: -1},
		{X: -1, Y: -1, Z: 1}, {X: 1, Y: -1, Z: 1}, {X: -1, Y: 1, Z: 1}, {X: 1, Y: 1, Z: 1},
	},
	[][]uint8{{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}},
)

// Square is one face that looks along +y, and reaches 1 along x and z. It has no edges.
var Square = newPolyhedron(
	[]space.Vec{{X: -1, Z: -1}, {X: -1, Z: 1}, {X: 1, Z: 1}, {X: 1, Z: -1}},
	[][]uint8{{0, 1, 2, 3}},
)

// NewHull returns the polyhedron of a hull, or nil if that is empty.
func NewHull(h geom3d.Hull) *Polyhedron {
	if h.FaceCount() == 0 {
		return nil
	}
	vertices := make([]space.Vec, h.VertexCount())
	for i := range vertices {
		vertices[i] = space.Widen(h.Vertex(i))
	}
	faces := make([][]uint8, h.FaceCount())
	for i := range faces {
		for _, corner := range h.FaceVertices(i, nil) {
			faces[i] = append(faces[i], uint8(corner))
		}
	}
	return newPolyhedron(vertices, faces)
}

// newPolyhedron returns the polyhedron whose faces have some corners. It keeps the slices.
func newPolyhedron(vertices []space.Vec, faces [][]uint8) *Polyhedron {
	box := emptyBox()
	for _, v := range vertices {
		box.add(v)
	}
	p := &Polyhedron{Vertices: vertices, Center: box.center(), HalfSize: box.halfSize()}
	for i, v := range vertices {
		vertices[i] = v.Sub(p.Center)
	}
	var leftFaces [MaxVertices][MaxVertices]uint8 // by an edge's two ends, the face's index plus 1
	var area, perimeter float64
	for index, corners := range faces {
		var normal space.Vec
		first := vertices[corners[0]]
		for i, from := range corners {
			to := corners[(i+1)%len(corners)]
			normal = normal.Add(vertices[from].Sub(first).Cross(vertices[to].Sub(first)))
			perimeter += vertices[to].Sub(vertices[from]).Len()
			leftFaces[from][to] = uint8(index + 1)
			if other := leftFaces[to][from]; other != 0 {
				p.Edges = append(p.Edges, Edge{From: from, To: to, Left: uint8(index), Right: other - 1})
			}
		}
		p.Faces = append(p.Faces, Face{Normal: normal.Unit(), Corners: corners})
		area += normal.Len() / 2
	}
	p.FaceWidth = 4 * area / perimeter
	return p
}
