// Package hullkernel is the inner loops over a hull's vertices, each in vector assembly and in plain Go.
// They all give the same bits. They are generated from the equations in simd/gen/hulls3.
package hullkernel

import (
	"math"

	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/simd"
)

// Span returns how far a turned hull reaches from its first vertex, along each axis and against it.
// None of that is negative.
func Span(h *hull.Hull, axes *hull.Axes) (along, against hull.Vec) {
	var most, reach hull.Reach
	for i := range h.Spokes {
		if simd.Vector {
			spanVector(&h.Spokes[i], axes, &reach)
		} else {
			span(&h.Spokes[i], axes, &reach)
		}
		for axis := range most.Along {
			most.Along[axis] = max(most.Along[axis], reach.Along[axis])
			most.Against[axis] = max(most.Against[axis], reach.Against[axis])
		}
	}
	return vecOf(&most.Along), vecOf(&most.Against)
}

func vecOf(bits *[3]int32) hull.Vec {
	return hull.Vec{X: math.Float32frombits(uint32(bits[0])), Y: math.Float32frombits(uint32(bits[1])), Z: math.Float32frombits(uint32(bits[2]))}
}
