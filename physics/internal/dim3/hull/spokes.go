package hull

import "github.com/retrace/retrace/physics/internal/simd"

// This file lays out a hull's vertices for package hullkernel. Run "make generate" after any change to it.

// Spokes is the offsets of up to sixteen vertices from a hull's first. The spare ones are zero.
type Spokes struct{ Low, High Vecs }

// Vecs is eight vectors, side by side.
type Vecs struct{ X, Y, Z [simd.Width]float32 }

// Set puts a vector in a lane.
func (v *Vecs) Set(lane int, u Vec) { v.X[lane], v.Y[lane], v.Z[lane] = u.X, u.Y, u.Z }

// Axes is where a rotation takes the axes of a hull's frame.
type Axes struct{ X, Y, Z Vec }

// Reach is how far some spokes go along each axis, and against it. Each is the bits of a float32, which
// order as integers do. One below zero says only that no spoke goes that way.
type Reach struct{ Along, Against [3]int32 }

func spokesOf(vertices []Vec) []Spokes {
	const each = 2 * simd.Width
	all := make([]Spokes, (len(vertices)+each-1)/each)
	for i, vertex := range vertices {
		half := &all[i/each].Low
		if i%each >= simd.Width {
			half = &all[i/each].High
		}
		lane := i % simd.Width
		half.X[lane] = vertex.X - vertices[0].X
		half.Y[lane] = vertex.Y - vertices[0].Y
		half.Z[lane] = vertex.Z - vertices[0].Z
	}
	return all
}
