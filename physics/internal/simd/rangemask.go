package simd

import "golang.org/x/sys/cpu"

// RangeMaskEntry holds the ranges of eight little-endian words. A word w is in range if
// w&Mask ≤ Max, and no byte of w is above the same byte of ByteMax.
type RangeMaskEntry struct{ Mask, Max, ByteMax [8]uint32 }

// bytesPerEntry is how many bytes of data a [RangeMaskEntry] covers.
const bytesPerEntry = 32

// BytesInRange returns how many bytes at the start of some records in memory surely hold only
// fields in range. It lays the mask over the records again and again, and counts whole passes only.
func BytesInRange(records []byte, mask []RangeMaskEntry) int {
	passSize := bytesPerEntry * len(mask)
	if passSize == 0 || len(records) < passSize || cpu.IsBigEndian {
		return 0
	}
	passes := len(records) / passSize
	if Vector {
		return passSize * passesInRangeVector(records, mask, passes)
	}
	return passSize * passesInRange(records, mask, passes)
}
