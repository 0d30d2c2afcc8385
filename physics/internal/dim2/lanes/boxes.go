package lanes

// Boxes is eight axis-aligned boxes, in coordinates that order as integers.
type Boxes struct{ MinX, MinY, MaxX, MaxY [Width]int32 }

// At returns the box in a lane.
func (b *Boxes) At(lane int) Box {
	return Box{b.MinX[lane], b.MinY[lane], b.MaxX[lane], b.MaxY[lane]}
}

// Set puts a box in a lane.
func (b *Boxes) Set(lane int, box Box) {
	b.MinX[lane], b.MinY[lane] = box.MinX, box.MinY
	b.MaxX[lane], b.MaxY[lane] = box.MaxX, box.MaxY
}

// Box is one of [Boxes].
type Box struct{ MinX, MinY, MaxX, MaxY int32 }

// Leaf is eight boxes as they are, and as they were at the last search for pairs.
type Leaf struct{ Current, Previous Boxes }
