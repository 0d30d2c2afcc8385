package fault

import (
	"cmp"
	"math"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
)

// nudgeOf is one way to make a difference in a world, and to see whether it is still there.
type nudgeOf[W physics.AnyWorld] struct {
	apply    func(W)
	persists func(a, b W) bool
	priority float32 // the higher is tried first
}

// nudge takes a world as an interface, which must hold one of the engine that it was made for.
type nudge = nudgeOf[physics.AnyWorld]

// nudgesOf lists the ways to plant a kind of fault in a world, the most promising first.
func nudgesOf(kind string, s *kit.Scene, w physics.AnyWorld) []nudge {
	if kind == "game" {
		return gameNudges(w, s.NudgeGame)
	}
	var nudges []nudge
	switch w := w.(type) {
	case *physics.World:
		nudges = forAnyWorld(nudges2D(kind, w))
	case *physics3d.World:
		nudges = forAnyWorld(nudges3D(kind, w))
	}
	slices.SortStableFunc(nudges, func(a, b nudge) int { return cmp.Compare(b.priority, a.priority) })
	return nudges
}

func forAnyWorld[W physics.AnyWorld](typed []nudgeOf[W]) (nudges []nudge) {
	for _, n := range typed {
		nudges = append(nudges, nudge{
			apply:    func(w physics.AnyWorld) { n.apply(w.(W)) },
			persists: func(a, b physics.AnyWorld) bool { return n.persists(a.(W), b.(W)) },
			priority: n.priority,
		})
	}
	return nudges
}

// ulpMore returns the next float away from zero.
func ulpMore(x float32) float32 { return math.Float32frombits(math.Float32bits(x) + 1) }

func partDiffers[W physics.AnyWorld](p physics.Part) func(a, b W) bool {
	return func(a, b W) bool { return a.HashParts().Of(p) != b.HashParts().Of(p) }
}

// gameNudges tries the scene's own change to its game block, if it has one, and then the
// bytes beside the block.
func gameNudges(w physics.AnyWorld, change func(physics.AnyWorld)) []nudge {
	var nudges []nudge
	persists := partDiffers[physics.AnyWorld](physics.PartGame)
	// A block that has no type yet must not be given one.
	_, err := physics.GameOfAny[struct{}](w)
	hasType := err != nil
	if hasType && change != nil {
		nudges = append(nudges, nudge{apply: change, persists: persists})
	}
	appendByte := func(w physics.AnyWorld) {
		_ = w.SetGameData(append(w.GameData(nil), 1)) // Without room for it, the nudge does not last.
	}
	return append(nudges, nudge{apply: appendByte, persists: persists})
}

// ChangeGame returns a function that changes a world's game block, if that is a T.
// It makes a scene's NudgeGame, whose call is then reported in this file like the other faults.
// If it were inlined into a scene's package, that report would lose the start of the path.
//
//go:noinline
func ChangeGame[T any](change func(*T)) func(physics.AnyWorld) {
	return func(w physics.AnyWorld) {
		if block, err := physics.GameOfAny[T](w); err == nil {
			game := block.Get()
			change(&game)
			block.Set(game)
		}
	}
}
