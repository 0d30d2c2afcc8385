// Package boxes lays out the axis-aligned boxes of the 3D tree, for the kernels of package boxkernel.
// Their coordinates are the keys of package bvh, which order as integers.
package boxes

import "github.com/retrace/retrace/physics/internal/simd"

// Box is one box.
type Box struct{ Min, Max Corner }

// Corner is the keys of a point.
type Corner struct{ X, Y, Z int32 }

// Node is the boxes of a node's eight children.
type Node struct{ Min, Max Corners }

// Corners is eight corners, side by side.
type Corners struct{ X, Y, Z [simd.Width]int32 }

// Leaf is eight boxes as they are, and as they were at the last search for pairs.
type Leaf struct{ Current, Previous Node }

// At returns the box in a lane.
func (n *Node) At(lane int) Box {
	return Box{
		Min: Corner{n.Min.X[lane], n.Min.Y[lane], n.Min.Z[lane]},
		Max: Corner{n.Max.X[lane], n.Max.Y[lane], n.Max.Z[lane]},
	}
}

// Set puts a box in a lane.
func (n *Node) Set(lane int, box Box) {
	n.Min.X[lane], n.Min.Y[lane], n.Min.Z[lane] = box.Min.X, box.Min.Y, box.Min.Z
	n.Max.X[lane], n.Max.Y[lane], n.Max.Z[lane] = box.Max.X, box.Max.Y, box.Max.Z
}
