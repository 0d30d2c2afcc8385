// Package hull builds convex hulls, and checks those that come as bytes. It knows nothing of the
// engine, so that package geom3d can use it.
package hull

// MaxVertices is the most vertices that a hull has.
const MaxVertices = 64

// Vec converts to a geom3d.Vec at no cost.
type Vec struct{ X, Y, Z float32 }

// Hull is a convex polyhedron, to be read only. Faces that lie in one plane are one face.
type Hull struct {
	Vertices []Vec
	Faces    []Face
	Edges    []Edge  // each once
	Corners  []uint8 // the vertices of each face in turn, counter-clockwise from outside

	Min, Max Vec // the box around it
	// These are for a density of 1. The inertia is about the centroid.
	Volume   float64
	Centroid [3]float64
	Inertia  [3][3]float64
	Inradius float32 // from the centroid to the nearest face
}

// Face is the points p of a hull with Normal·p = Distance. No vertex lies in front of it.
type Face struct {
	Normal       Vec // of unit length, and outward
	Distance     float32
	First, Count uint16 // its part of the hull's Corners
}

// Edge runs counter-clockwise around its left face, and clockwise around its right one.
type Edge struct{ From, To, Left, Right uint8 }
