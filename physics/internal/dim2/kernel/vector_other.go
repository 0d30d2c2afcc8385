//go:build !amd64 || purego

package kernel

import (
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// Without vector kernels, the compiler removes every use of the names below.
var (
	avx2                    Set
	overlapAVX2             func(*lanes.Boxes, *lanes.Box) uint8
	unionAVX2               func(*lanes.Boxes, *lanes.Box)
	newOverlapsAVX2         func(a, b *lanes.Leaf) uint64
	sumWeightsAVX2          func(*lanes.ParticleArrays, *lanes.Window, int, int)
	sumWeightsAndFabricAVX2 func(*lanes.ParticleArrays, *lanes.Window, int, int)
	sumPressureAVX2         func(*lanes.ParticleArrays, *lanes.Window, int, int)
)
