package kernel

import (
	"encoding/binary"

	"golang.org/x/sys/cpu"

	"github.com/retrace/retrace/physics/internal/schema"
)

// Screen returns how many bytes at the start of some records in memory surely
// hold only fields in range. It is a whole number of passes of the screen.
func Screen(records []byte, screen schema.Screen) int {
	size := 32 * len(screen)
	if size == 0 || len(records) < size || cpu.IsBigEndian {
		return 0
	}
	passes := len(records) / size
	if vector {
		return size * screenAVX2(&records[0], &screen[0], len(screen), passes)
	}
	return size * screenPasses(records, screen, passes)
}

func screenPasses(records []byte, screen schema.Screen, passes int) int {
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
