package physics_test

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestTheGameBlockRewindsAndSaysWhatItCannotStore(t *testing.T) {
	w := sampleWorld(t)
	game, err := physics.GameOf[walkState](w.World)
	w.check(err)
	before := game.Get()
	saved := w.snapshot()
	after := walkState{Frames: -1, Trail: [3]geom.Vec{2: {Y: 0.5}}, Odd: true}
	game.Set(after)
	if game.Get() != after || before.Frames != 7 {
		t.Errorf("the block was %+v, and is %+v", before, game.Get())
	}
	w.check(w.Restore(saved))
	if game.Get() != before {
		t.Errorf("after a restore, the block is %+v", game.Get())
	}

	type enemy struct{ HP int }
	mentions(t, errorOf(physics.GameOf[struct{ Enemies [2]enemy }](w.World)), ".Enemies[].HP has the type int")
	mentions(t, errorOf(physics.GameOf[[65]byte](w.World)), "Capacity.GameBytes is 64, and 65 is needed")
	mentions(t, errorOf(physics.GameOf[int32](w.World)), "already holds another type, {Frames int32;")
}
