package kit

import (
	"github.com/retrace/retrace/physics"
)

// SetGame gives w's game block its first value.
func SetGame[T any](w physics.AnyWorld, game T) error {
	block, err := physics.GameOfAny[T](w)
	block.Set(game)
	return err
}

// GameIn returns w's game block, if that is a T.
func GameIn[T any](w physics.AnyWorld) (T, bool) {
	block, err := physics.GameOfAny[T](w)
	return block.Get(), err == nil
}

// StatusOf makes a scene's status from its game block.
func StatusOf[T any, W physics.AnyWorld](describe func(T, W) string) func(W) string {
	return func(w W) string {
		game, ok := GameIn[T](w)
		if !ok {
			return ""
		}
		return describe(game, w)
	}
}
