package kernel

import (
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/simd"
)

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
		boundAVX2(boxes, box)
	} else {
		*box = bound(boxes)
	}
}

// NewOverlaps returns bit 8i+j for each box i of a and j of b that overlap now, and may
// not have before.
func NewOverlaps(a, b *lanes.Leaf) uint64 {
	if simd.AVX2 {
		return meetAVX2(a, b)
	}
	return meet(a, b)
}

func overlap(boxes *lanes.Boxes, box lanes.Box) (mask uint8) {
	for l := range lanes.Width {
		// The sign of a difference is a comparison without a branch.
		apart := (int64(box.MaxX) - int64(boxes.MinX[l])) | (int64(boxes.MaxX[l]) - int64(box.MinX)) |
			(int64(box.MaxY) - int64(boxes.MinY[l])) | (int64(boxes.MaxY[l]) - int64(box.MinY))
		mask |= uint8(^uint64(apart)>>63) << l
	}
	return mask
}

func bound(boxes *lanes.Boxes) lanes.Box {
	box := boxes.At(0)
	for l := 1; l < lanes.Width; l++ {
		box.MinX, box.MinY = min(box.MinX, boxes.MinX[l]), min(box.MinY, boxes.MinY[l])
		box.MaxX, box.MaxY = max(box.MaxX, boxes.MaxX[l]), max(box.MaxY, boxes.MaxY[l])
	}
	return box
}

func meet(a, b *lanes.Leaf) (pairs uint64) {
	for l := range lanes.Width {
		if now := overlap(&b.Current, a.Current.At(l)); now != 0 {
			was := a.Previous.At(l)
			const r = lanes.RoundingMargin
			sure := overlap(&b.Previous, lanes.Box{MinX: was.MinX + r, MinY: was.MinY + r, MaxX: was.MaxX - r, MaxY: was.MaxY - r})
			pairs |= uint64(now&^sure) << (8 * l)
		}
	}
	return pairs
}
