package recording_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/recording"
)

func TestOneUlpIsTracedToItsCallAndField(t *testing.T) {
	launch := func(x float32) func(*game) { return func(g *game) { g.Body(g.ball).SetVelocity(geom.Vec{X: x}) } }
	c := compareAfter(t, launch(ulpMore(1.55)), launch(1.55))
	wantText(t, c.String(),
		"first difference at step 21 (0.35 s), in bodies\ncause: the games made different calls\n",
		`  A  SetVelocity(body 1 "player 2", {1.5500001, 0})   physics/recording/compare_test.go:`,
		`  B  SetVelocity(body 1 "player 2", {1.55, 0})        physics/recording/compare_test.go:`,
		"\nbody 1 \"player 2\"   velocity.x   1.5500001 (0x3fc66667)   1.55 (0x3fc66666)   1 ulp\nthen: contacts at step ")
	if c.Cause != recording.CauseCalls || len(c.Objects) != 1 || len(c.Objects[0].Fields) != 1 {
		t.Error(c)
	}
}

func TestAFieldOfTheGameBlockIsNamed(t *testing.T) {
	hurt := func(hp float32) func(*game) {
		return func(g *game) {
			s := score{Points: -4}
			s.Enemies[17].HP = hp
			g.block.Set(s)
		}
	}
	c := compareAfter(t, hurt(3), hurt(ulpMore(3)))
	wantText(t, c.String(), "in game\n", "Game.Set(Points: -4, Enemies[17].HP: 3.0000002)", "game   Enemies[17].HP   3 (0x40400000)   3.0000002 (0x40400001)   1 ulp")
}

func TestInputsAreTheCauseWhenTheyDiffer(t *testing.T) {
	input := func(b byte) func(*game) { return func(g *game) { g.rec.Input(2, []byte{b}) } }
	c := compareAfter(t, each(input(1), push(1)), input(0))
	if c.Cause != recording.CauseInputs || c.Step != 21 || c.InputA.Data[0] != 1 || c.InputB.Data[0] != 0 || c.Apart != 21 {
		t.Error(c)
	}
	c = compareAfter(t, each(input(1), push(1)), input(1))
	if c.Cause != recording.CauseCalls {
		t.Error(c)
	}
	c = compareAfter(t, each(input(1), (*game).step, push(1)), each(input(0), (*game).step))
	wantText(t, c.String(), "the inputs of player 2 differ at step 21")
	if c.Cause != recording.CauseCalls || c.Step != 22 {
		t.Error(c)
	}
}

func TestTheStartIsTheCauseWhenTheFirstSharedStepDiffers(t *testing.T) {
	a := newGame(t).streamed(recording.Options{Facts: map[string]string{"map": "docks", "player": "1"}}).play(50, 0)
	b := newGame(t).play(10, 0.5).streamed(recording.Options{Facts: map[string]string{"map": "mine", "player": "2"}}).play(50, 0)
	c := compare(a.run(), b.run())
	if c.Cause != recording.CauseStart || c.Step != 10 || c.Objects[0].Index != 1 || c.Notes[0] != "the map differs: A has docks, and B has mine" || len(c.Notes) != 2 {
		t.Error(c)
	}
}

func TestTheEngineIsTheCauseWhenTheSameCallsGiveAnotherResult(t *testing.T) {
	var broken *game
	c := compareAfter(t, nothing, func(g *game) {
		broken = g
		sim.Of(g.World).Bodies.Rows[2].Spin = 1 // as a faulty machine might
	})
	if c.Cause != recording.CauseEngine || c.Step != 21 || c.CallA != nil || c.Objects[0].Index != 2 {
		t.Error(c)
	}
	wantText(t, c.String(), "This machine agrees with A", "compared at step 220")
	if m, ok := errors.AsType[*recording.Mismatch](broken.run().Verify(t.Context())); !ok || m.Step != 21 || !m.Parts.Has(physics.PartBodies) {
		t.Errorf("verifying it gives %v", m)
	}
}

func TestAReleaseThatCannotRepeatTwoRunsSidesWithNeither(t *testing.T) {
	other := func(spin float32) *recording.Run {
		g := newGame(t).streamed(recording.Options{}).play(20, 0)
		sim.Of(g.World).Bodies.Rows[2].Spin = spin // as a faulty machine might
		g.play(5, 0).run()
		return must(open(rewritten(g.file.Bytes(), nextRevision, nil)))
	}
	c := compare(other(0), other(1))
	if c.Cause != recording.CauseEngine || strings.Contains(c.Advice, "agrees") || !strings.Contains(c.Advice, "retrace verify of Retrace "+physics.Version) {
		t.Error(c)
	}
}

func TestRunsThatRolledBackAtDifferentMomentsAreTheSame(t *testing.T) {
	// Each peer guesses wrongly for a few frames, and ends on a guess of its own.
	peer := func(every, depth uint64) *recording.Run {
		g := newGame(t).streamed(recording.Options{})
		frame := func(n uint64, push float32) {
			g.rec.Input(0, []byte{byte(push * 100)})
			g.play(2, push)
			g.Body(g.other).SetSpin(push)
			g.rec.Frame(n)
		}
		for n := uint64(1); n <= 300; n++ {
			frame(n, float32(n%7)/100)
			g.rec.Confirm(n)
			if n%every == 0 {
				saved := g.snapshot()
				for m := range depth {
					frame(n+1+m, float32(every))
				}
				if n < 300 {
					check(t, g.Restore(saved))
				}
			}
		}
		return g.run()
	}
	a, b := peer(3, 4), peer(5, 2)
	if c := compare(a, b); !c.Same || c.Last != 600 || len(slices.Collect(a.Rollbacks())) != 99 {
		t.Error(c)
	}
	first, _ := a.HashParts(601)
	if second, _ := b.HashParts(601); first == second {
		t.Error("their last guesses agree")
	}
}

func TestAChangeAfterTheStepIsFoundAtTheEndOfItsFrame(t *testing.T) {
	for _, frames := range []uint64{7, 10} { // in the last frame, no step follows it
		var runs []*recording.Run
		for _, x := range []float32{1, 2} {
			g := newGame(t).streamed(recording.Options{})
			for n := uint64(1); n <= frames; n++ {
				g.Body(g.other).SetSpin(0) // which hides the difference from the next step
				g.play(2, 0)
				if n == 7 {
					g.Body(g.other).SetSpin(x)
				}
				g.rec.Frame(n)
			}
			runs = append(runs, g.run())
		}
		c := compare(runs[0], runs[1])
		wantText(t, c.String(), "first difference at frame 7, step 15 ", "B  SetSpin(body 2, 2)", "body 2   spin")
	}
}

func TestRunsAreComparedOverTheStepsThatTheyShare(t *testing.T) {
	long := newGame(t).streamed(recording.Options{}).play(90, 0.1).run()
	short := newGame(t).play(10, 0.1).streamed(recording.Options{}).play(20, 0.1).run()
	wantText(t, compare(long, short).String(), "A has steps 0 to 90, and B has 10 to 30", "the same over the steps that they share, 10 to 30")
	if _, err := recording.Compare(t.Context(), must(long.Range(40, 90)), short); err == nil {
		t.Error("runs that share no step compare")
	}
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := recording.Compare(canceled, long, long); !errors.Is(err, context.Canceled) {
		t.Errorf("a canceled comparison gives %v", err)
	}

	before := newGame(t).streamed(recording.Options{})
	after := newGame(t)
	before.addBall(9)
	after.addBall(9)
	after.streamed(recording.Options{})
	c := compare(before.play(5, 0).run(), after.play(5, 0).run())
	if !c.Same || c.First != 1 {
		t.Errorf("recorders that started before and after the level was built give:\n%v", c)
	}
}

func TestSnapshotsCompareFieldByField(t *testing.T) {
	state := func(bodies int, y float64, steps int) *recording.Run {
		g := &game{World: must(physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: bodies}})), t: t}
		must(g.CreateBody(physics.BodyDef{Position: geom.Pos{Y: y}}))
		for range steps {
			g.step()
		}
		return must(open(g.snapshot()))
	}
	c := compare(state(4, 1, 0), state(9, 3, 0))
	wantText(t, c.String(), "different capacities", "body 0   position.y   1 ")
	if c.Same || c.Objects[0].Gap != 2 {
		t.Error(c)
	}
	wantText(t, compare(state(4, 1, 0), state(9, 1, 0)).String(), "different capacities", "the same at step 0")
	wantText(t, compare(state(4, 1, 2), state(4, 1, 5)).String(), "A is a snapshot of step 2, and B of step 5", "world   step")
}
