package rollback

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func scripted(frame, player int) pad { return script(1, frame, player) }

// nextLine returns the place after its caller's, as a call site ends.
func nextLine() string {
	_, file, line, _ := runtime.Caller(1)
	return fmt.Sprintf("%s:%d", file[strings.LastIndex(file, "/")+1:], line+1)
}

// syncErrorOf runs the sync test on the arena, with something done before each frame.
func syncErrorOf(t *testing.T, before func(*Frame[pad], physics.Body)) *SyncError {
	t.Helper()
	game := newArena(t)
	c := game.config()
	c.Step = func(f *Frame[pad]) error {
		before(f, game.world.Body(game.block.Get().Players[1]))
		return game.step(f)
	}
	err := SyncTest(c, 200, scripted)
	found, ok := errors.AsType[*SyncError](err)
	if !ok {
		t.Fatalf("got %v", err)
	}
	t.Log(err)
	return found
}

func TestTheSyncTestPassesASoundGameAndLeavesItWhereItWouldBe(t *testing.T) {
	tested, plain := newArena(t), newArena(t)
	c := tested.config()
	runs := 0
	c.Window = 3
	c.Step = func(f *Frame[pad]) error {
		runs++
		return tested.step(f)
	}
	must(t, SyncTest(c, 100, scripted))
	for frame := 1; frame <= 100; frame++ {
		must(t, plain.step(&Frame[pad]{Number: frame, Inputs: []pad{scripted(frame, 0), scripted(frame, 1)}}))
	}
	if want := 100 + 1 + 2 + 98*3 + 100; tested.world.Hash() != plain.world.Hash() || runs != want {
		t.Errorf("%d runs of Step, want %d; the worlds differ in: %v", runs, want, tested.world.HashParts().Diff(plain.world.HashParts()))
	}
}

func TestTheSyncTestNamesTheCallThatReadsACounterOutsideTheWorld(t *testing.T) {
	var site string
	jumps := 0
	e := syncErrorOf(t, func(f *Frame[pad], player physics.Body) {
		if f.Number >= 40 {
			jumps++
			site = nextLine()
			player.ApplyImpulse(geom.Vec{Y: float32(jumps)})
		}
	})
	if e.Frame != 40 || !e.Parts.Has(physics.PartBodies) || e.Comparison.Step != 79 || !strings.HasSuffix(e.Comparison.CallB.Site(), site) || !strings.Contains(e.Error(), site) {
		t.Errorf("want frame 40, step 79 and %s", site)
	}
}

func TestTheSyncTestNamesTheCallThatIsMadeInMapOrder(t *testing.T) {
	var site string
	pushes := map[string]geom.Vec{"wind": {X: 0.1}, "thrust": {X: 1.7}, "recoil": {X: -1.3}, "magnet": {X: -0.47}}
	e := syncErrorOf(t, func(_ *Frame[pad], player physics.Body) {
		for _, push := range pushes {
			site = nextLine()
			player.ApplyImpulse(push)
		}
	})
	call := e.Reordered // the first two orders may round alike
	if e.Comparison != nil {
		call = e.Comparison.CallA
	}
	if call.Name != "ApplyImpulse" || !strings.HasSuffix(call.Site(), site) || !strings.Contains(e.Error(), site) {
		t.Errorf("want ApplyImpulse at %s", site)
	}
}

func TestTheSyncTestNamesCallsInMapOrderThatHaveDoneNoHarmYet(t *testing.T) {
	game := newArena(t)
	site := ""
	pushes := map[physics.BodyID]float32{}
	for i, id := range game.block.Get().Players {
		pushes[id] = float32(i)
	}
	err := SyncTest(Config[pad]{World: game.world, Step: func(*Frame[pad]) error {
		for id, push := range pushes {
			site = nextLine()
			game.world.Body(id).ApplyImpulse(geom.Vec{X: push})
		}
		return game.world.Step(1.0/60, 4)
	}}, 200, nil)
	if e, ok := errors.AsType[*SyncError](err); !ok || e.Parts != 0 || e.Reordered == nil || e.Reordered.Name != "ApplyImpulse" || !strings.Contains(e.Error(), site) {
		t.Errorf("got %v, want ApplyImpulse at %s", err, site)
	}
}

func TestTheSyncTestNamesACallAfterTheLastStepOfAFrame(t *testing.T) {
	c := newArena(t).config()
	c.Save, c.Load = nil, nil // the arena's heat is then not taken back
	e, ok := errors.AsType[*SyncError](SyncTest(c, 200, scripted))
	if !ok || e.Comparison == nil || e.Comparison.CallA.Name != "SetSpin" {
		t.Errorf("got %v", e)
	}
}

func TestTheSyncTestCatchesEffectsThatWouldPlayTwice(t *testing.T) {
	var key uint64
	e := syncErrorOf(t, func(f *Frame[pad], _ physics.Body) {
		key++
		if f.Number == 7 {
			f.Emit(Effect{Kind: 9, Key: key})
		}
	})
	if e.Frame != 7 || e.Parts != 0 {
		t.Errorf("want frame 7, and no part")
	}
}

func TestTheSyncTestStopsAtTheEndOrAnError(t *testing.T) {
	game := newArena(t)
	broken := errors.New("broken")
	game.lastFrom = 10
	if err := SyncTest(game.config(), 99, func(int, int) pad { return pad{Fire: true} }); err != nil || game.world.StepCount() != 20 {
		t.Errorf("got %v at step %d, want the end after 10 frames of two steps", err, game.world.StepCount())
	}
	if err := SyncTest(Config[pad]{World: game.world, Step: func(*Frame[pad]) error { return broken }}, 5, nil); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	if err := SyncTest(game.config(), 0, nil); !errors.Is(err, physics.ErrInvalid) {
		t.Errorf("no frames: %v", err)
	}
}

func TestTheSyncTestFindsACounterThatIsReadLongAfterItIsRaised(t *testing.T) {
	// The second test outlasts the flight recorder.
	for _, frames := range []int{120, 900} {
		game := newArena(t)
		site := ""
		bonus := 0
		err := SyncTest(Config[pad]{World: game.world, Window: 2, Step: func(f *Frame[pad]) error {
			switch f.Number {
			case 50:
				bonus++
			case 100:
				site = nextLine()
				game.world.SetGravity(geom.Vec{Y: -float32(bonus)})
			}
			return game.world.Step(1.0/60, 1)
		}}, frames, nil)
		if e, ok := errors.AsType[*SyncError](err); !ok || e.Frame != 100 || !e.Straight || !strings.Contains(e.Error(), site) {
			t.Errorf("in %d frames: got %v, want frame 100 and %s", frames, err, site)
		}
	}
}

func TestTheSyncTestFindsAnEffectThatFollowsFromAnOldCounter(t *testing.T) {
	game := newArena(t)
	combo := 0
	err := SyncTest(Config[pad]{World: game.world, Window: 2, Step: func(f *Frame[pad]) error {
		switch f.Number {
		case 5:
			combo++
		case 20:
			f.Emit(Effect{Kind: combo})
		}
		return game.world.Step(1.0/60, 1)
	}}, 30, nil)
	if e, ok := errors.AsType[*SyncError](err); !ok || e.Frame != 20 || !e.Straight || !strings.Contains(e.Error(), "other effects") {
		t.Errorf("got %v, want the effects of frame 20", err)
	}
}

func TestTheSyncTestListsRefusedCallsAndCanFailOnThem(t *testing.T) {
	type state struct{ Timer float32 }
	var site string
	run := func(failOnRefusal bool, atFrame20 func(*physics.World) error) error {
		w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 1, GameBytes: 8}})
		must(t, err)
		block, err := physics.GameOf[state](w)
		must(t, err)
		return SyncTest(Config[pad]{World: w, FailOnRefusal: failOnRefusal, Step: func(f *Frame[pad]) error {
			site = nextLine()
			block.Set(state{Timer: float32(math.NaN())})
			if f.Number == 20 {
				return atFrame20(w)
			}
			return w.Step(1.0/60, 1)
		}}, 30, nil)
	}
	sound := func(*physics.World) error { return nil }
	must(t, run(false, sound))
	if err := run(true, sound); !errors.Is(err, physics.ErrInvalid) || !strings.Contains(err.Error(), site+", in frame 1: ") {
		t.Errorf("with FailOnRefusal: %v", err)
	}
	var wind float32
	for name, failing := range map[string]func(*physics.World) error{
		"an error": func(*physics.World) error { return errors.New("broken") },
		"a difference": func(w *physics.World) error {
			wind++
			return w.Step(1/(60+wind), 1)
		},
	} {
		if err := run(false, failing); err == nil || !strings.Contains(err.Error(), site+", in 20 frames from frame 1 on: ") || !strings.Contains(err.Error(), "Timer is NaN") {
			t.Errorf("after %s: %v", name, err)
		}
	}
}
