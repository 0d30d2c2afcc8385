package simd

import (
	"encoding/binary"

	"golang.org/x/sys/cpu"
)

// RangeMaskEntry passes a word w when w&Mask ≤ Max, and no byte of w is above the
// same byte of ByteMax.
type RangeMaskEntry struct{ Mask, Max, ByteMax [8]uint32 }

// BytesInRange returns how many bytes at the start of some records in memory surely
// hold only fields in range. It is a whole number of passes of the screen.
func BytesInRange(records []byte, screen []RangeMaskEntry) int {
	size := 32 * len(screen)
	if size == 0 || len(records) < size || cpu.IsBigEndian {
		return 0
	}
	passes := len(records) / size
	if AVX2 {
		return size * screenAVX2(&records[0], &screen[0], len(screen), passes)
	}
	return size * screenPasses(records, screen, passes)
}

func screenPasses(records []byte, screen []RangeMaskEntry, passes int) int {
	for pass := range passes {
		for i := range screen {
			entry := &screen[i]
			for j := range 8 {
				word := binary.LittleEndian.Uint32(records[4*j:])
				if word&entry.Mask[j] > entry.Max[j] || entry.ByteMax[j] != 1<<32-1 && bytesExceed(word, entry.ByteMax[j]) {
					return pass
				}
			}
			records = records[32:]
		}
	}
	return passes
}

func bytesExceed(word, most uint32) bool {
	return uint8(word) > uint8(most) || uint8(word>>8) > uint8(most>>8) || uint8(word>>16) > uint8(most>>16) || word>>24 > most>>24
}
