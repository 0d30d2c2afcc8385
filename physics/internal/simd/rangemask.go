package simd

import (
	"encoding/binary"
	"math"

	"golang.org/x/sys/cpu"
)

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
	if AVX2 {
		return passSize * passesInRangeAVX2(&records[0], &mask[0], len(mask), passes)
	}
	return passSize * passesInRange(records, mask, passes)
}

// passesInRange returns how many passes of the mask succeed before one fails, up to the given number.
func passesInRange(records []byte, mask []RangeMaskEntry, passes int) int {
	for pass := range passes {
		for i := range mask {
			entry := &mask[i]
			for j := range entry.Mask {
				word := binary.LittleEndian.Uint32(records[4*j:])
				if word&entry.Mask[j] > entry.Max[j] {
					return pass
				}
				hasByteRanges := entry.ByteMax[j] != math.MaxUint32
				if hasByteRanges && anyByteAbove(word, entry.ByteMax[j]) {
					return pass
				}
			}
			records = records[bytesPerEntry:]
		}
	}
	return passes
}

func anyByteAbove(word, limits uint32) bool {
	return uint8(word) > uint8(limits) ||
		uint8(word>>8) > uint8(limits>>8) ||
		uint8(word>>16) > uint8(limits>>16) ||
		word>>24 > limits>>24
}
