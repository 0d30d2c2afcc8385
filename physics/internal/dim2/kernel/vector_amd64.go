//go:build !purego

package kernel

import (
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

//go:noescape
func overlapAVX2(boxes *lanes.Boxes, box *lanes.Box) uint8

//go:noescape
func unionAVX2(boxes *lanes.Boxes, box *lanes.Box)

//go:noescape
func newOverlapsAVX2(a, b *lanes.Leaf) uint64

//go:noescape
func sumWeightsAVX2(s *lanes.ParticleArrays, windows *lanes.Window, first, end int)

//go:noescape
func sumWeightsAndFabricAVX2(s *lanes.ParticleArrays, windows *lanes.Window, first, end int)

//go:noescape
func sumPressureAVX2(s *lanes.ParticleArrays, windows *lanes.Window, first, end int)
