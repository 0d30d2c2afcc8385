package session

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/testbed/timeline"
)

// The hashes to meet come from a world that knows nothing of recordings.
func TestScrubbingShowsTheStateOfEveryStep(t *testing.T) {
	const steps = 700
	scene, err := scenes.Find("car")
	check(t, err)
	plain, err := kit2d.New(scene, 1)
	check(t, err)
	want := []uint64{plain.World.Hash()}
	for range steps {
		check(t, plain.Run(0, 1))
		want = append(want, plain.World.Hash())
	}

	s, err := Live(scene, 1)
	check(t, err)
	t.Cleanup(s.Close)
	s.PauseAt(steps)
	frames(s, 1)
	path := filepath.Join(t.TempDir(), "car.rtr")
	check(t, s.Run().Save(t.Context(), path, recording.Recording))
	for name, s := range map[string]*Session{"live": s, "file": open(t, Source{Path: path})} {
		random := rand.New(rand.NewPCG(5, 6))
		order := random.Perm(steps + 1)[:60]
		for step := steps; step >= 0; step-- {
			order = append(order, step)
		}
		for _, step := range order {
			if random.IntN(20) == 0 { // a seek that is given up half way
				s.Budget = 1
				s.Seek(random.Uint64N(steps))
				frames(s, 2)
			}
			s.Budget = 0
			s.Seek(uint64(step))
			frames(s, 1)
			if s.World().Hash() != want[step] {
				t.Fatalf("%s: step %d shows step %d, with another hash", name, step, s.World().StepCount())
			}
		}
	}
}

func TestPlayGoesRoundALoopEitherWay(t *testing.T) {
	s := live(t)
	frames(s, 30)
	s.Range = &timeline.Span{First: 10, Last: 12}
	s.Loop = true
	visit := func() (steps []uint64) {
		for range 5 {
			frames(s, 1)
			expectAt(t, s, s.Step(), 30)
			steps = append(steps, s.Step())
		}
		return steps
	}
	if got := visit(); !slices.Equal(got, []uint64{10, 11, 12, 10, 11}) {
		t.Errorf("forwards: %v", got)
	}
	s.PlayBackwards()
	if got := visit(); !slices.Equal(got, []uint64{10, 12, 11, 10, 12}) {
		t.Errorf("backwards: %v", got)
	}
	s.Loop = false
	frames(s, 20)
	if s.Step() != 0 || !s.Paused() {
		t.Errorf("with no loop it ends at step %d, paused %v", s.Step(), s.Paused())
	}
}

func TestCallsAreTakenOneAtATimeAndBack(t *testing.T) {
	s := open(t, saved(t, func(w *physics.World) {
		w.SetGravity(geom.Vec{Y: -1})
		w.SetGravity(geom.Vec{Y: -2})
	}))
	type state struct {
		step    uint64
		applied int
		gravity float32
	}
	states := []state{{58, 0, -10}, {59, 0, -10}, {59, 1, -1}, {59, 2, -2}, {60, 0, -2}, {61, 0, -2}}
	expect := func(want state) {
		t.Helper()
		frames(s, 1)
		if got := (state{s.Step(), s.Applied(), s.World().Gravity().Y}); got != want {
			t.Fatalf("at %+v, want %+v", got, want)
		}
	}
	s.Seek(57)
	for _, want := range states {
		s.NextCall()
		expect(want)
	}
	for _, want := range slices.Backward(states[:len(states)-1]) {
		s.PreviousCall()
		expect(want)
	}
	s.SeekCall(60, 0)
	expect(states[2])
	s.StepBy(-1)
	expect(states[1])
}

func TestARollbackOpensWithItsGuessAsRunB(t *testing.T) {
	source := saved(t, func(w *physics.World) {
		before := make([]byte, w.SnapshotSize())
		_, err := w.Snapshot(before)
		check(t, err)
		check(t, w.Step(kit.Dt, 4))
		w.SetGravity(geom.Vec{Y: 5}) // the wrong guess
		check(t, w.Step(kit.Dt, 4))
		check(t, w.Step(kit.Dt, 4))
		check(t, w.Restore(before))
	})
	s := open(t, source, source)
	rollbacks := s.Tracks()[0].Marks().Rollbacks
	if len(rollbacks) != 1 || rollbacks[0].From != 62 || rollbacks[0].To != 59 {
		t.Fatalf("the rollbacks are %+v", rollbacks)
	}
	diff, err := CompareGuess(t.Context(), s.Frozen(0), rollbacks[0])
	check(t, err)
	check(t, s.Show(diff))
	frames(s, 1)
	expectAt(t, s, 61, 100)
	if guess, _ := shown(s, 1); guess.Gravity().Y != 5 || s.World().Gravity().Y != -10 {
		t.Errorf("the guess has gravity %v, and the correction %v", guess.Gravity(), s.World().Gravity())
	}
	s.StopComparing()
	if s.Diff() == nil || !s.Diff().Same {
		t.Error("closing the guess should bring back the comparison that it covered")
	}
}
