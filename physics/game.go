package physics

import (
	"fmt"
	"reflect"

	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// Game is the game's own state, kept in the world so that a restore takes it back
// with everything else. Make one with [GameOf], and keep it.
type Game[T any] struct{ block engine.Game }

// GameOf returns the world's game block as a T, which starts as zero. A world has
// one block, and so one T.
//
// T is made of fixed-width numbers, bools, ids, geom values, arrays, structs and [List]s,
// and must fit Capacity.GameBytes without its padding. Otherwise the error names
// the field that cannot be stored, or the capacity that is needed.
func GameOf[T any](w *World) (Game[T], error) { return GameOfAny[T](w) }

// GameOfAny is [GameOf] for a world of any engine.
func GameOfAny[T any](w AnyWorld) (Game[T], error) {
	core := engine.CoreOf(w)
	if core == nil {
		return Game[T]{}, fault.New(ErrInvalid, "GameOf: there is no world")
	}
	block, err := core.GameAs(reflect.TypeFor[T]())
	if err != nil {
		return Game[T]{}, fmt.Errorf("GameOf: %w", err)
	}
	return Game[T]{block}, nil
}

// Get returns a copy of the block.
func (g Game[T]) Get() T {
	var value T
	g.block.Get(schema.BytesOf(&value))
	return value
}

// Set replaces the block. A journal records only the bytes that change. A value
// that holds a NaN is refused, because its bits would differ between machines.
func (g Game[T]) Set(value T) { g.block.Set(schema.BytesOf(&value)) }

// GameData appends to dst the bytes last given to [World.SetGameData].
func (w *World) GameData(dst []byte) []byte { return append(dst, w.sim.GameData.Rows...) }

// SetGameData keeps bytes of any length up to Capacity.GameBytes beside the game block,
// for a game that serializes its own state. A journal records them whole.
func (w *World) SetGameData(data []byte) error { return w.sim.SetGameData(data) }
