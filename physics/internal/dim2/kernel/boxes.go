package kernel

import (
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/simd"
)

// The equations of these kernels are in simd/gen/dim2/boxes.go.

// Overlap returns a bit for each of the boxes that overlaps box.
func Overlap(boxes *lanes.Boxes, box *lanes.Box) uint8 {
	if simd.Vector {
		return overlapVector(boxes, box)
	}
	return overlap(boxes, box)
}

// Union sets box to the smallest one around the boxes.
func Union(boxes *lanes.Boxes, box *lanes.Box) {
	if simd.Vector {
		unionVector(boxes, box)
	} else {
		union(boxes, box)
	}
}

// NewOverlaps returns bit 8i+j for each box i of a and j of b whose current boxes overlap, unless
// their previous ones surely did too.
func NewOverlaps(a, b *lanes.Leaf) uint64 {
	if simd.Vector {
		return newOverlapsVector(a, b)
	}
	return newOverlaps(a, b)
}
