package gameblock

import (
	"bytes"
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

// Checker verifies blocks and patches that need not be trusted. It allocates only when it
// meets new names that no [Codec] has. The zero value is ready.
type Checker struct {
	names  string // the last that it had to parse
	parsed *Type
}

// typeWithLists returns the type that some names describe, or nil if it has no list.
func (c *Checker) typeWithLists(names []byte) *Type {
	if !bytes.Contains(names, []byte(boundMark)) {
		return nil
	}
	if t := declaredType(names); t != nil {
		return t
	}
	if string(names) != c.names {
		c.names = string(names)
		c.parsed = Parse(c.names)
	}
	return c.parsed
}

// CheckPatch verifies the lists that a block would have after a patch which fits it. The
// names are the block's, or those that come with the patch. It works in scratch, which is as
// long as the block's capacity.
func (c *Checker) CheckPatch(b *Block, names, patch, scratch []byte) error {
	t := c.typeWithLists(names)
	if t == nil {
		return nil
	}
	patched := scratch[:min(t.Size, len(scratch))]
	copied := copy(patched, b.Game.Rows)
	clear(patched[copied:])
	EachRun(patch, len(scratch), func(at int, run []byte) { copy(scratch[at:], run) })
	return t.checkLists(patched)
}

// Check verifies a block.
func (c *Checker) Check(b *Block) error {
	if n := b.Game.Len(); n > 0 && b.Game.Rows[n-1] == 0 {
		return fault.Malformed("Game", errors.New("the block ends in a zero"))
	}
	if err := CheckNames(b.GameNames.Rows); err != nil {
		return fault.Malformed("GameNames", err)
	}
	if t := c.typeWithLists(b.GameNames.Rows); t != nil {
		if err := t.checkLists(b.Game.Rows); err != nil {
			return fault.Malformed("Game", err)
		}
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
