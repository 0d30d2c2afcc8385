package physics

import (
	"fmt"
	"reflect"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
)

// Game is the game's own state, kept in the world so that a restore takes it back
// with everything else. Make one with [GameOf], and keep it.
type Game[T any] struct {
	w     *World
	codec *gameblock.Codec
	// What Set works in. Get uses neither, as many goroutines may call it.
	packed, tail []byte
}

// GameOf returns the world's game block as a T, which starts as zero. A world has
// one block, and so one T.
//
// T is made of fixed-width numbers, bools, ids, geom values, arrays and structs,
// and must fit Capacity.GameBytes without its padding. Otherwise the error names
// the field that cannot be stored, or the capacity that is needed.
func GameOf[T any](w *World) (Game[T], error) {
	codec, err := gameblock.For(reflect.TypeFor[T](), cap(w.sim.Game))
	switch held := string(w.sim.GameNames); {
	case err != nil:
	case len(codec.Names) > cap(w.sim.GameNames):
		err = fault.New(ErrCapacity, "the names of the fields take %d bytes, and there is room for %d", len(codec.Names), cap(w.sim.GameNames))
	case held != "" && held != codec.Names:
		err = fault.New(ErrInvalid, "the game block already holds another type, %s", held)
	}
	if err != nil {
		return Game[T]{}, fmt.Errorf("GameOf: %w", err)
	}
	return Game[T]{w, codec, make([]byte, codec.Size), make([]byte, 0, len(codec.Names)+codec.Size+8)}, nil
}

// Get returns a copy of the block.
func (g Game[T]) Get() T {
	var value T
	if g.w != nil {
		g.codec.Unpack(schema.BytesOf(&value), g.w.sim.Game)
	}
	return value
}

// Set replaces the block. A journal records only the bytes that change. A value
// that holds a NaN is refused, because its bits would differ between machines.
func (g Game[T]) Set(value T) {
	if g.w == nil {
		return
	}
	s, tail := g.w.sim, g.tail
	if err := g.codec.Pack(g.packed, schema.BytesOf(&value)); err != nil {
		_ = s.Refuse(sim.SetGame.Name, err)
		return
	}
	if string(s.GameNames) != g.codec.Names {
		tail = append(tail, g.codec.Names...)
	}
	_ = sim.SetGame.DoWith(s, sim.GameArgs{Names: int32(len(tail))}, s.AppendGameRuns(tail, g.packed, g.codec.Span))
}

// GameData appends to dst the bytes last given to [World.SetGameData].
func (w *World) GameData(dst []byte) []byte { return append(dst, w.sim.GameData...) }

// SetGameData keeps bytes of any length up to Capacity.GameBytes beside the game block,
// for a game that serialises its own state. A journal records them whole.
func (w *World) SetGameData(data []byte) error {
	return sim.SetGameData.DoWith(w.sim, sim.GameDataArgs{}, data)
}
