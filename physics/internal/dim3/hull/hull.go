// Package hull builds convex hulls, and checks those that come as bytes. It knows nothing of the
// engine, so that package geom3d can use it.
package hull

import (
	"unsafe"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/dim3/point"
)

const (
	// MaxVertices is the most vertices that a hull has.
	MaxVertices = 64
	// MaxFaces follows from that by Euler's formula.
	MaxFaces = 2*MaxVertices - 4
	// MinInradius is the least distance, in meters, from a hull's centroid to a face.
	MinInradius = 0.0005
)

// Vec converts to a geom3d.Vec at no cost.
type Vec = point.Vec

// Hull is a convex polyhedron, to be read only. Faces that lie in one plane are one face.
type Hull struct {
	Vertices []Vec
	Faces    []Face
	Edges    []Edge   // each once
	Corners  []uint8  // the vertices of each face in turn, counter-clockwise from outside
	Spokes   []Spokes // the vertices again, for the kernels

	Min, Max Vec // the box around it
	// These are for a density of 1. The inertia is about the centroid.
	Volume   float64
	Centroid [3]float64
	Inertia  [3][3]float64
	Inradius float32 // from the centroid to the nearest face

	canonical []byte
	digest    asset.Digest
}

// Face is the points p of a hull with Normal·p = Distance. No vertex lies in front of it.
type Face struct {
	Normal       Vec // of unit length, and outward
	Distance     float32
	First, Count uint16 // its part of the hull's Corners
}

// Edge runs counter-clockwise around its left face, and clockwise around its right one.
type Edge struct{ From, To, Left, Right uint8 }

// Digest returns the hash of the hull's bytes.
func (h *Hull) Digest() asset.Digest { return h.digest }

// Bytes returns the hull's canonical bytes, to be read only.
func (h *Hull) Bytes() []byte { return h.canonical }

// Memory returns about how many bytes the hull takes. It is the same on every target.
func (h *Hull) Memory() int64 {
	const header = 312 // the struct itself, on a 64-bit target
	faces := len(h.Faces) * int(unsafe.Sizeof(Face{}))
	edges := len(h.Edges) * int(unsafe.Sizeof(Edge{}))
	spokes := len(h.Spokes) * int(unsafe.Sizeof(Spokes{}))
	return int64(header + len(h.Vertices)*point.Size + spokes + faces + edges + len(h.Corners) + len(h.canonical))
}

// CornersOf returns the vertices of one of the hull's faces.
func (h *Hull) CornersOf(f *Face) []uint8 { return h.Corners[f.First : f.First+f.Count] }
