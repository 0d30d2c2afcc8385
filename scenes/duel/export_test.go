package duel

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes/fault"
)

// SetScore lets the tests of the art choose the score.
func SetScore(w *physics.World, score [2]uint32) {
	fault.ChangeGame(func(g *game) { g.Score = score })(w)
}
