package gameblock

import (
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
	if n := b.Game.Len(); n > 0 && b.Game.Rows[n-1] == 0 {
		return fault.Malformed("Game", errors.New("the block ends in a zero"))
	}
	if err := CheckNames(b.GameNames.Rows); err != nil {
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
