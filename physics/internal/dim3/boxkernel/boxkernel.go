// Package boxkernel is the 3D tree's inner loops, each in vector assembly and in plain Go. They all give
// the same bits. A kernel touches only the memory that it is handed, which package boxes lays out.
//
// The kernels are generated from the equations in simd/gen/boxes3. This file only chooses between
// their versions.
package boxkernel

import (
	"github.com/retrace/retrace/physics/internal/dim3/boxes"
	"github.com/retrace/retrace/physics/internal/simd"
)

// Overlap returns a bit for each of a node's boxes that overlaps box.
func Overlap(node *boxes.Node, box *boxes.Box) uint8 {
	if simd.Vector {
		return overlapVector(node, box)
	}
	return overlap(node, box)
}

// Union sets box to the smallest one around a node's boxes.
func Union(node *boxes.Node, box *boxes.Box) {
	if simd.Vector {
		unionVector(node, box)
	} else {
		union(node, box)
	}
}

// NewOverlaps returns bit 8i+j for each box i of a and j of b whose current boxes overlap, unless
// their previous ones surely did too.
func NewOverlaps(a, b *boxes.Leaf) uint64 {
	if simd.Vector {
		return newOverlapsVector(a, b)
	}
	return newOverlaps(a, b)
}
