package bvh

// This file keeps a tree quick far from the world's origin. A million kilometers out, a float32 cannot
// tell apart what is within 64 m, and every box in a pile would overlap every other. So boxes are measured
// from an origin that follows the items. Trees that are searched against each other must share theirs.

const (
	// MinClusterSize is the fewest items that the origin follows.
	MinClusterSize = 8 * Width
	// preciseRange is the distance from the origin within which a stored box is good to a few millimeters.
	preciseRange = 1 << 14
	// maxOrigin keeps the difference between the origin and any float64 finite.
	maxOrigin = 1e15
)

// Quartiles returns three items that show where the others are. A rebuild leaves the small items in spatial
// order, so half of them lie between the lower and the upper. The tree must have just been rebuilt, and
// must not be empty.
func (x *Index) Quartiles() (lower, median, upper int32) {
	return x.items[x.smallCount/4], x.items[x.smallCount/2], x.items[x.smallCount*3/4]
}

// IsFarCluster reports whether the origin should move to some items, given how far their median is from it,
// and the length of the way from their lower quartile through the median to the upper.
func IsFarCluster(fromOrigin, spread float32) bool {
	return fromOrigin > preciseRange && fromOrigin > 8*spread && fromOrigin < maxOrigin
}

// ClampOrigin holds a coordinate to the range that an origin may have.
func ClampOrigin(x float64) float64 { return max(-maxOrigin, min(x, maxOrigin)) }
