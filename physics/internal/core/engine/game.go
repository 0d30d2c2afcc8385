package engine

import (
	"reflect"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
)

// The calls on the game's own state.
var (
	SetGame     = newCall(commonVocabulary, 5, "Game.Set", (*gameArgs).check, (*gameArgs).apply, WithTail(nil))
	SetGameData = newCall(commonVocabulary, 9, "SetGameData", (*gameDataArgs).check, (*gameDataArgs).apply, WithTail(nil))
)

// gameDataArgs has the new bytes as its tail.
type gameDataArgs struct{}

func (*gameDataArgs) check(s Simulation) error {
	if room, size := cap(s.GameBlock().GameData.Rows), len(s.Base().tail); size > room {
		return &fault.Capacity{Name: "Capacity.GameBytes", Have: room, Need: size}
	}
	return nil
}

func (*gameDataArgs) apply(s Simulation) {
	block := s.GameBlock()
	block.GameData.Truncate(0)
	block.GameData.Append(s.Base().tail)
}

// SetGameData replaces the bytes that a game keeps beside its block.
func (c *Core) SetGameData(data []byte) error {
	return SetGameData.DoWith(c.Simulation, gameDataArgs{}, data)
}

// gameArgs has as its tail the names of the block's fields, if the block has none yet, and then a patch.
type gameArgs struct {
	Names int32 `range:"index"` // their length
}

func (args *gameArgs) check(s Simulation) error {
	block := s.GameBlock()
	tail := s.Base().tail
	namesFit := int(args.Names) <= min(len(tail), cap(block.GameNames.Rows))
	if !namesFit || !gameblock.EachRun(tail[args.Names:], cap(block.Game.Rows), func(int, []byte) {}) {
		return fault.New(fault.ErrInvalid, "the change does not fit the game block")
	}
	if args.Names > 0 && block.GameNames.Len() > 0 {
		return holdsAnotherType(block)
	}
	names, patch := tail[:args.Names], tail[args.Names:]
	if err := gameblock.CheckNames(names); err != nil {
		return err
	}
	if len(names) == 0 {
		names = block.GameNames.Rows
	}
	// The staged block holds nothing between two restores, so its memory serves as scratch.
	_, staged := s.Staging()
	return s.Base().gameChecker.CheckPatch(block, names, patch, staged.Game.Rows[:cap(block.Game.Rows)])
}

func (args *gameArgs) apply(s Simulation) {
	block := s.GameBlock()
	tail := s.Base().tail
	block.GameNames.Append(tail[:args.Names])
	gameblock.ApplyPatch(block, tail[args.Names:])
}

func holdsAnotherType(block *gameblock.Block) error {
	return fault.New(fault.ErrInvalid, "the game block already holds another type, %s", block.GameNames.Rows)
}

// Game reads and writes a world's game block as one Go type.
type Game struct {
	core  *Core
	codec *gameblock.Codec
	// Set works in these. Get uses neither, as many goroutines may call it.
	packed, tail []byte
}

// GameAs returns the game block as a type, if it can hold that type.
func (c *Core) GameAs(t reflect.Type) (Game, error) {
	block := c.Simulation.GameBlock()
	codec, err := gameblock.For(t, cap(block.Game.Rows))
	switch {
	case err != nil:
		return Game{}, err
	case len(codec.Names) > cap(block.GameNames.Rows):
		return Game{}, fault.New(fault.ErrCapacity, "the names of the fields take %d bytes, and there is room for %d", len(codec.Names), cap(block.GameNames.Rows))
	case block.GameNames.Len() > 0 && string(block.GameNames.Rows) != codec.Names:
		return Game{}, holdsAnotherType(block)
	}
	longestTail := len(codec.Names) + gameblock.RunHeadSize + codec.Size
	return Game{core: c, codec: codec, packed: make([]byte, codec.Size), tail: make([]byte, 0, longestTail)}, nil
}

// Get fills the memory of a zero value from the block. The zero Game leaves it zero.
func (g *Game) Get(value []byte) {
	if g.core != nil {
		g.codec.Unpack(value, g.core.Simulation.GameBlock().Game.Rows)
	}
}

// Set replaces the block by the memory of a value. The zero Game does nothing.
func (g *Game) Set(value []byte) {
	if g.core == nil {
		return
	}
	if err := g.codec.Pack(g.packed, value); err != nil {
		_ = g.core.Refuse(SetGame.Name, err) // LastMisuse holds it
		return
	}
	block := g.core.Simulation.GameBlock()
	names := g.tail
	if string(block.GameNames.Rows) != g.codec.Names {
		names = append(names, g.codec.Names...)
	}
	tail := g.codec.AppendPatch(names, block.Game.Rows, g.packed)
	_ = SetGame.DoWith(g.core.Simulation, gameArgs{Names: int32(len(names))}, tail)
}
