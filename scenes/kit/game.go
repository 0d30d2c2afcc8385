package kit

import (
	"github.com/retrace/retrace/physics"
)

// InitGame gives the game block its first value.
func InitGame[T any](b *Builder, game T) {
	block, err := physics.GameOf[T](b.World)
	b.Check(err)
	block.Set(game)
}

// StatusOf makes a scene's status from its game block.
func StatusOf[T any](describe func(T, *physics.World) string) func(*physics.World) string {
	return func(w *physics.World) string {
		block, err := physics.GameOf[T](w)
		if err != nil {
			return ""
		}
		return describe(block.Get(), w)
	}
}

// GameIn returns w's game block, if that is a T.
func GameIn[T any](w *physics.World) (T, bool) {
	block, err := physics.GameOf[T](w)
	return block.Get(), err == nil
}
