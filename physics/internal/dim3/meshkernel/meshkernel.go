// Package meshkernel is the inner loops that find a surface's triangles, each in vector assembly and in plain
// Go. They all give the same bits. A kernel touches only the memory that it is handed, which package meshlanes
// lays out.
//
// The kernels are generated from the equations in simd/gen/mesh3. This file only chooses between their versions.
package meshkernel

import (
	"github.com/retrace/retrace/physics/internal/dim3/meshlanes"
	"github.com/retrace/retrace/physics/internal/simd"
)

// Overlap returns a bit for each of eight boxes that shares a point with a box.
func Overlap(boxes *meshlanes.Boxes, box *meshlanes.Box) uint8 {
	if simd.Vector {
		return overlapVector(boxes, box)
	}
	return overlap(boxes, box)
}

// OverlapRegion returns a bit for each of eight boxes that may share a point with a region.
func OverlapRegion(boxes *meshlanes.Boxes, region *meshlanes.Region) uint8 {
	if simd.Vector {
		return overlapRegionVector(boxes, region)
	}
	return overlapRegion(boxes, region)
}

// Enter returns a bit for each of eight boxes that a path is in at some fraction from 0 to 2, and writes the
// first such fraction.
func Enter(boxes *meshlanes.Boxes, path *meshlanes.Path, entries *meshlanes.Entries) uint8 {
	if simd.Vector {
		return enterVector(boxes, path, entries)
	}
	return enter(boxes, path, entries)
}

// Place readies the gaps of some triangles from a shape that has a frame, and starts on the axes of their planes.
// Each kernel that then measures them returns a bit for each gap that is within the limit.
func Place(gaps *meshlanes.Gaps, triangles *meshlanes.Triangles, frame *meshlanes.Frame) {
	if simd.Vector {
		placeVector(gaps, triangles, frame)
	} else {
		place(gaps, triangles, frame)
	}
}

// AimAtLine starts on other axes, which run from the triangles to a line.
func AimAtLine(gaps *meshlanes.Gaps, line *meshlanes.Line) {
	if simd.Vector {
		aimAtLineVector(gaps, line)
	} else {
		aimAtLine(gaps, line)
	}
}

// LowerToVertices measures some vertices along the axes that were last started on. The gaps are lower bounds once
// it has had all of a polytope's vertices.
func LowerToVertices(gaps *meshlanes.Gaps, vertices *meshlanes.Vertices) uint8 {
	if simd.Vector {
		return lowerToVerticesVector(gaps, vertices)
	}
	return lowerToVertices(gaps, vertices)
}

// RaiseToFaces raises each gap to the triangle's height over any of some faces of a polytope.
func RaiseToFaces(gaps *meshlanes.Gaps, faces *meshlanes.Faces) uint8 {
	if simd.Vector {
		return raiseToFacesVector(gaps, faces)
	}
	return raiseToFaces(gaps, faces)
}

// MeasureCapsule makes each gap a lower bound on the triangle's distance from a capsule or a sphere.
func MeasureCapsule(gaps *meshlanes.Gaps, capsule *meshlanes.Capsule) uint8 {
	if simd.Vector {
		return measureCapsuleVector(gaps, capsule)
	}
	return measureCapsule(gaps, capsule)
}
