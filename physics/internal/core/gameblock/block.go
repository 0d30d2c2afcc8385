package gameblock

import (
	"bytes"
	"encoding/binary"
	"errors"
	"unicode"
	"unicode/utf8"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// Block is the tables that hold a game's own state. Each engine's state embeds it, and
// has the capacities GameBytes and GameNames.
type Block struct {
	// Game is the game's packed struct, without its trailing zeros.
	Game     schema.Table[byte] `part:"game" rows:"GameBytes"`
	GameData schema.Table[byte] `part:"game" rows:"GameBytes"`
	// GameNames describes the fields of Game. It is stored, but is not state.
	GameNames schema.Table[byte] `part:"none" rows:"GameNames"`
}

// The kinds of object that a block adds to a state.
const (
	KindGame = "game"
	KindData = "gameData"
)

// NamesCapacity returns the room for the names of a block that has some capacity.
func NamesCapacity(gameBytes int32) int32 {
	if gameBytes == 0 {
		return 0
	}
	return 16 << 10
}

// GameBlock returns the block of the state that embeds it.
func (b *Block) GameBlock() *Block { return b }

// Check verifies a block that came from untrusted bytes.
func Check(b *Block) error {
	if n := len(b.Game); n > 0 && b.Game[n-1] == 0 {
		return fault.Malformed("Game", errors.New("the block ends in a zero"))
	}
	if err := CheckNames(b.GameNames); err != nil {
		return fault.Malformed("GameNames", err)
	}
	return nil
}

// CheckNames verifies that the description of a block is printable text.
func CheckNames(names []byte) error {
	for len(names) > 0 {
		r, size := utf8.DecodeRune(names)
		if r == utf8.RuneError || !unicode.IsPrint(r) {
			return fault.New(fault.ErrInvalid, "the names of the game's fields are not printable text")
		}
		names = names[size:]
	}
	return nil
}

// A patch is a change to a packed struct, as runs of bytes. Each run is an offset and a
// length of four bytes, and then the new bytes.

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
		// A gap shorter than a head is cheaper to carry than to skip.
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
	EachRun(patch, cap(b.Game), func(at int, run []byte) {
		if used, end := len(b.Game), at+len(run); end > used {
			b.Game = b.Game[:end]
			clear(b.Game[used:])
		}
		copy(b.Game[at:], run)
	})
	b.Game = b.Game[:len(bytes.TrimRight(b.Game, "\x00"))]
}
