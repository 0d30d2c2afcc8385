package gameblock

import (
	"bytes"
	"encoding/binary"
)

// A patch is a change to a packed struct, as runs of bytes. Each run has a head, which is an
// offset and a length of four bytes each, and then the new bytes.

// RunHeadSize is the size of a run's offset and length.
const RunHeadSize = 8

// AppendPatch appends the patch that turns old, which lacks its trailing zeros, into packed.
// It is at most [RunHeadSize] longer than packed. A run holds whole fields, so that it can
// be read without the block.
func (c *Codec) AppendPatch(patch, old, packed []byte) []byte {
	differs := func(i int) bool {
		if i >= len(old) {
			return packed[i] != 0
		}
		return packed[i] != old[i]
	}
	for at := 0; at < len(packed); {
		if !differs(at) {
			at++
			continue
		}
		// The run takes in each later change that is less than a head away, since such a gap is
		// cheaper to carry than to skip.
		start, end := c.fieldSpan(at)
		for i := end; i < len(packed); i++ {
			fieldStart, fieldEnd := c.fieldSpan(i)
			if fieldStart >= end+RunHeadSize {
				break
			}
			if differs(i) {
				end = fieldEnd
			}
		}
		patch = binary.LittleEndian.AppendUint32(patch, uint32(start))
		patch = binary.LittleEndian.AppendUint32(patch, uint32(end-start))
		patch = append(patch, packed[start:end]...)
		at = end
	}
	return patch
}

// EachRun visits the runs of a patch, and reports whether they are whole and fit a block
// of some size.
func EachRun(patch []byte, room int, visit func(at int, run []byte)) bool {
	for len(patch) > 0 {
		if len(patch) < RunHeadSize {
			return false
		}
		at := uint64(binary.LittleEndian.Uint32(patch))
		size := uint64(binary.LittleEndian.Uint32(patch[4:]))
		patch = patch[RunHeadSize:]
		if size > uint64(len(patch)) || at+size > uint64(room) {
			return false
		}
		visit(int(at), patch[:size])
		patch = patch[size:]
	}
	return true
}

// ApplyPatch changes a block by a patch that fits it.
func ApplyPatch(b *Block, patch []byte) {
	EachRun(patch, cap(b.Game.Rows), func(at int, run []byte) {
		used := b.Game.Len()
		end := at + len(run)
		if end > used {
			b.Game.Resize(end)
			clear(b.Game.EditRange(used, end))
		}
		copy(b.Game.EditRange(at, end), run)
	})
	b.Game.Truncate(len(bytes.TrimRight(b.Game.Rows, "\x00")))
}
