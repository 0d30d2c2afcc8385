package physics_test

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestTheGameBlockRewindsAndSaysWhatItCannotStore(t *testing.T) {
	l := sampler(t)
	game, err := physics.GameOf[walkState](l.World)
	l.check(err)
	before, saved := game.Get(), l.snapshot()
	after := walkState{Frames: -1, Trail: [3]geom.Vec{2: {Y: 0.5}}, Odd: true}
	game.Set(after)
	if game.Get() != after || before.Frames != 7 {
		t.Errorf("the block was %+v, and is %+v", before, game.Get())
	}
	l.check(l.Restore(saved))
	if game.Get() != before {
		t.Errorf("after a restore, the block is %+v", game.Get())
	}

	type enemy struct{ HP int }
	mentions(t, second(physics.GameOf[struct{ Enemies [2]enemy }](l.World)), ".Enemies[].HP has the type int")
	mentions(t, second(physics.GameOf[[65]byte](l.World)), "Capacity.GameBytes is 64, and 65 is needed")
	mentions(t, second(physics.GameOf[int32](l.World)), "already holds another type, {Frames int32;")
}
