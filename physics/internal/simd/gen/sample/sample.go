// Package sample is the equations of the kernels that test the language and its back ends. Their
// fields are described in simd/sample/layout, and their tests are in simd/sample.
package sample

import (
	"reflect"

	"github.com/retrace/retrace/physics/internal/simd/gen/lang"
	"github.com/retrace/retrace/physics/internal/simd/sample/layout"
)

// Set is every sample kernel.
var Set = lang.Set{
	Dir: "simd/sample",
	Env: reflect.TypeFor[layout.Env](),
	Kernels: []lang.Kernel{
		lang.Batch("ComputeFloat32s", "Float32s", "Index", func(p *lang.Program) { computeFloats(p, p.Constant(0)) }),
		lang.Batch("ComputeFloat64s", "Float64s", "Index", func(p *lang.Program) { computeFloats(p, p.Constant64(0)) }),
		lang.Batch("ComputeInt32s", "Int32s", "Index", computeNumbers),
		lang.Batch("MixTypes", "Mixtures", "Index", mixTypes),
		lang.Batch("MoveRows", "Moves", "Index", moveRows),
		lang.Batch("Tangle", "Tangles", "Index", tangle).Interleaved(),
		lang.Batch("TurnBodies", "Turns", "Body", turnBodies),
	},
}
