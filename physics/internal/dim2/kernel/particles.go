package kernel

import (
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/simd"
)

// The equations of these kernels are in simd/gen/dim2/particles.go.

// SumWeights sets the weights of the particles from first up to end, whose windows are given.
func SumWeights(s *lanes.ParticleArrays, windows []lanes.Window, first, end int) {
	if simd.Vector {
		sumWeightsVector(s, windows, first, end)
	} else {
		sumWeights(s, windows, first, end)
	}
}

// SumWeightsAndFabric is [SumWeights], and also sets the fabric tensors.
func SumWeightsAndFabric(s *lanes.ParticleArrays, windows []lanes.Window, first, end int) {
	if simd.Vector {
		sumWeightsAndFabricVector(s, windows, first, end)
	} else {
		sumWeightsAndFabric(s, windows, first, end)
	}
}

// SumPressure sets the velocity that those particles lose to their neighbors in a substep.
func SumPressure(s *lanes.ParticleArrays, windows []lanes.Window, first, end int) {
	if simd.Vector {
		sumPressureVector(s, windows, first, end)
	} else {
		sumPressure(s, windows, first, end)
	}
}
