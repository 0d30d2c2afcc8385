package kernel

import (
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/simd"
)

// The box kernels compare integers. Two boxes overlap if, on both axes:
//
//	a.min ≤ b.max  and  b.min ≤ a.max

// Overlap returns a bit for each of the boxes that overlaps box.
func Overlap(boxes *lanes.Boxes, box *lanes.Box) uint8 {
	if simd.AVX2 {
		return overlapAVX2(boxes, box)
	}
	return overlap(boxes, *box)
}

// Union sets box to the smallest one around the boxes.
func Union(boxes *lanes.Boxes, box *lanes.Box) {
	if simd.AVX2 {
		unionAVX2(boxes, box)
	} else {
		*box = union(boxes)
	}
}

// NewOverlaps returns bit 8i+j for each box i of a and j of b whose current boxes overlap, unless
// their previous ones surely did too.
func NewOverlaps(a, b *lanes.Leaf) uint64 {
	if simd.AVX2 {
		return newOverlapsAVX2(a, b)
	}
	return newOverlaps(a, b)
}

func overlap(boxes *lanes.Boxes, box lanes.Box) (mask uint8) {
	for lane := range lanes.Width {
		// This is negative if any of the differences is, which compares without a branch.
		apart := (int64(box.MaxX) - int64(boxes.MinX[lane])) | (int64(boxes.MaxX[lane]) - int64(box.MinX)) |
			(int64(box.MaxY) - int64(boxes.MinY[lane])) | (int64(boxes.MaxY[lane]) - int64(box.MinY))
		mask |= uint8(^uint64(apart)>>63) << lane
	}
	return mask
}

func union(boxes *lanes.Boxes) lanes.Box {
	box := boxes.At(0)
	for lane := 1; lane < lanes.Width; lane++ {
		box.MinX, box.MinY = min(box.MinX, boxes.MinX[lane]), min(box.MinY, boxes.MinY[lane])
		box.MaxX, box.MaxY = max(box.MaxX, boxes.MaxX[lane]), max(box.MaxY, boxes.MaxY[lane])
	}
	return box
}

func newOverlaps(a, b *lanes.Leaf) (pairs uint64) {
	const margin = lanes.RoundingMargin
	for lane := range lanes.Width {
		overlaps := overlap(&b.Current, a.Current.At(lane))
		if overlaps == 0 {
			continue
		}
		previous := a.Previous.At(lane)
		shrunk := lanes.Box{
			MinX: previous.MinX + margin, MinY: previous.MinY + margin,
			MaxX: previous.MaxX - margin, MaxY: previous.MaxY - margin,
		}
		overlapped := overlap(&b.Previous, shrunk)
		pairs |= uint64(overlaps&^overlapped) << (lanes.Width * lane)
	}
	return pairs
}
