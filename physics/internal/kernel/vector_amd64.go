//go:build !purego

package kernel

import (
	"golang.org/x/sys/cpu"

	"github.com/retrace/retrace/physics/internal/lanes"
	"github.com/retrace/retrace/physics/internal/schema"
)

var vector = cpu.X86.HasAVX2

//go:noescape
func overlapAVX2(boxes *lanes.Boxes, box *lanes.Box) uint8

//go:noescape
func boundAVX2(boxes *lanes.Boxes, box *lanes.Box)

//go:noescape
func meetAVX2(a, b *lanes.Leaf) uint64

//go:noescape
func copyAVX2(dst, src *byte, size int)

//go:noescape
func screenAVX2(data *byte, screen *schema.ScreenEntry, entries, passes int) int

//go:noescape
func weighAVX2(s *lanes.Spray, windows *lanes.Window, first, end int)

//go:noescape
func weighWithFabricAVX2(s *lanes.Spray, windows *lanes.Window, first, end int)

//go:noescape
func pushAVX2(s *lanes.Spray, windows *lanes.Window, first, end int)
