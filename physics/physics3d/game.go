package physics3d

import (
	"github.com/retrace/retrace/physics"
)

// GameOf returns the world's game block as a T, as [physics.GameOf] does. T may hold the ids of this
// package, and the vectors and rotations of package geom3d.
func GameOf[T any](w *World) (physics.Game[T], error) { return physics.GameOfAny[T](w) }

// GameData appends to dst the bytes last given to [World.SetGameData].
func (w *World) GameData(dst []byte) []byte { return append(dst, w.sim.GameData.Rows...) }

// SetGameData keeps bytes of any length up to Capacity.GameBytes beside the game block,
// for a game that serializes its own state. A journal records them whole.
func (w *World) SetGameData(data []byte) error { return w.sim.SetGameData(data) }
