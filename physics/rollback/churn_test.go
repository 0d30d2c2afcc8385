package rollback_test

import (
	"errors"
	"flag"
	"fmt"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/enginetest/churntest"
)

var churnSeeds = flag.Uint64("churn", 24, "how many seeds to try with players and spectators who come and go")

// The contract of an engine has the same test, on random walks in 2D and 3D. This game is cheap enough for many more seeds.
func TestPeersWhoVanishAndReturnEndAsARunThatHadAllTheInputs(t *testing.T) {
	var total churntest.Tally
	for seed := range *churnSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			total.Add(churntest.Play(t, seed, 700, func() churntest.Game { return pushedBall(t) }))
		})
	}
	t.Logf("%+v", total)
	if total.Returns == 0 || total.Loads <= total.Returns || total.Relayed == 0 || total.Drops == 0 {
		t.Errorf("the matches were too tame: %+v", total)
	}
}

func pushedBall(t *testing.T) churntest.Game {
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 2, Contacts: 2}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	ball, bodyErr := w.CreateBody(physics.BodyDef{Type: physics.Dynamic})
	_, shapeErr := w.CreateShape(ball, geom.Circle{Radius: 1}, physics.ShapeDef{})
	if err := errors.Join(bodyErr, shapeErr); err != nil {
		t.Fatal(err)
	}
	return churntest.Game{World: w, Frame: func(choice uint64) {
		w.Body(ball).SetVelocity(geom.Vec{X: float32(choice%17) - 8, Y: float32(choice%13) - 6})
		if err := w.Step(1.0/60, 1); err != nil {
			t.Fatal(err)
		}
	}}
}
