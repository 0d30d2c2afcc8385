// Package meshlanes lays out a surface's boxes and triangles eight at a time, for the kernels of package
// meshkernel.
package meshlanes

import (
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/simd"
)

// Box is a box along the axes.
type Box struct{ Min, Max point.Vec }

// Boxes is eight of them.
type Boxes struct{ Min, Max hull.Vecs }

// MaxPlanes is how many planes a region has.
const MaxPlanes = 8

// Region is the part of a box that is behind some planes. A plane that is all zeros leaves out nothing.
type Region struct {
	Box    Box
	Planes [MaxPlanes]Plane
}

// Plane is the points p with Normal·p = Distance.
type Plane struct {
	Normal   point.Vec
	Distance float32
}

// Wides is one vector in every lane, since a kernel takes no single float64.
type Wides struct{ X, Y, Z [simd.Width]float64 }

// Fill puts a vector in every lane.
func (w *Wides) Fill(v point.Wide) {
	for lane := range simd.Width {
		w.X[lane], w.Y[lane], w.Z[lane] = v.X, v.Y, v.Z
	}
}

// Path is a box that moves in a straight line.
type Path struct {
	Low, High Wides // the box at the start
	Inverse   Wides // of each component of the translation
}

// Entries is the fractions of a path at which it enters eight boxes.
type Entries struct{ Fraction [simd.Width]float64 }

// Triangles is up to eight triangles of a surface, in its frame.
type Triangles struct {
	Corners [3]hull.Vecs
	Index   [simd.Width]int32
	Count   int
}

// Frame is the axes and the origin of a convex shape, in a surface's frame.
type Frame struct{ X, Y, Z, Origin point.Vec }

// Gaps is eight triangles in the frame of a convex shape, and how far each is from that shape.
type Gaps struct {
	Corners [3]hull.Vecs
	// Normal is the axis that is being tried, and is no longer than 1. That of a thin triangle may be far off, but
	// any direction gives a true bound.
	Normal   hull.Vecs
	Top      [simd.Width]float32 // how far the triangle reaches along the axis, with the rounding
	Height   [simd.Width]float32 // of the lowest vertex so far, over the top
	Known    [simd.Width]float32 // the bound from the axes before
	Rounding [simd.Width]float32 // more than a distance can lose to the size of the coordinates
	Gap      [simd.Width]float32 // the best lower bound
	Limit    float32             // the kernels report the triangles whose gaps are no greater
}

// Line is a point, and a direction of unit length.
type Line struct{ Point, Direction point.Vec }

// Window is how many of a polytope's vertices or faces a kernel takes at once. No polytope has fewer.
const Window = 4

// Vertices is some of a polytope's vertices.
type Vertices [Window]hull.Vec

// Faces is some of a polytope's faces.
type Faces [Window]hull.Face

// Capsule is the points within a radius of the segment from −Half to Half.
type Capsule struct {
	Half   point.Vec
	Radius float32
}
