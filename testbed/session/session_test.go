package session

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/timeline"
)

// tick is a hair over a step at 60 Hz, so that each frame takes one.
const tick = time.Second/60 + time.Microsecond

var topBox = geom.Pos{Y: 19.5}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func play(t *testing.T) *kit.Play {
	t.Helper()
	scene, err := scenes.Find("pyramid")
	check(t, err)
	p, err := scene.New(1)
	check(t, err)
	return p
}

func live(t *testing.T) *Session {
	t.Helper()
	s, err := Record(play(t), 1)
	check(t, err)
	t.Cleanup(s.Close)
	return s
}

// shown returns the 2D world of a track, or nil, and the moment at which it is drawn.
func shown(s *Session, track int) (*physics.World, render.Blend) {
	anyWorld, blend := s.Shown(track)
	w, _ := anyWorld.(*physics.World)
	return w, blend
}

func frames(s *Session, n int) {
	for range n {
		s.Advance(tick)
	}
}

func expectAt(t *testing.T, s *Session, step, last uint64) {
	t.Helper()
	if s.Step() != step || s.World().StepCount() != step || s.Run().Last() != last {
		t.Fatalf("at step %d (its world at %d) of %d, want %d of %d", s.Step(), s.World().StepCount(), s.Run().Last(), step, last)
	}
	if want, _ := s.Run().HashParts(step); s.World().HashParts() != want {
		t.Fatalf("step %d is not the state that was recorded", step)
	}
}

func TestAPressBetweenStepsActsOnce(t *testing.T) {
	for _, frame := range []time.Duration{time.Millisecond, 90 * time.Millisecond} {
		s := live(t)
		bodies := s.World().Counters().Bodies
		for c := (Controls{Pressed: kit.Fire}); s.Step() < 10; c = (Controls{}) {
			s.Control(c)
			s.Advance(frame)
		}
		if balls := s.World().Counters().Bodies - bodies; balls != 1 {
			t.Errorf("with frames of %v, one press fired %d balls", frame, balls)
		}
	}
}

func TestSteppingAndRewindingShowWhatWasRecorded(t *testing.T) {
	s := live(t)
	s.PauseAt(150)
	frames(s, 3)
	expectAt(t, s, 150, 150)
	s.StepBy(-10)
	frames(s, 1)
	expectAt(t, s, 140, 150)
	s.StepBy(12)
	expectAt(t, s, 152, 152)

	s.SetRewinding(true)
	frames(s, 30)
	expectAt(t, s, 122, 152)
	frames(s, 200)
	expectAt(t, s, 0, 152)
	s.SetRewinding(false)
	s.StepBy(-1)
	frames(s, 5)
	expectAt(t, s, 0, 152)
}

func TestPlayingFromThePastReplaysAndThenGoesOn(t *testing.T) {
	s := live(t)
	s.PauseAt(120)
	frames(s, 1)
	want := s.World().Hash()
	s.Seek(70)
	s.SetPaused(false)
	// Neither a click on nothing nor a key that the scene ignores is an action.
	s.Control(Controls{Grab: true, Holding: true, GrabAt: geom.Pos{X: 15, Y: 15}, Held: kit.Jump})
	frames(s, 50)
	expectAt(t, s, 120, 120)
	if s.World().Hash() != want {
		t.Error("the replay came to another state")
	}
	frames(s, 5)
	expectAt(t, s, 125, 125)
}

func TestActingInThePastBranches(t *testing.T) {
	for name, c := range map[string]Controls{
		"a key":  {Pressed: kit.Fire},
		"a drag": {Grab: true, Holding: true, Pointer: topBox, GrabAt: topBox},
	} {
		t.Run(name, func(t *testing.T) {
			s := live(t)
			frames(s, 100)
			s.SetMark()
			old, _ := s.Run().HashParts(41)
			s.Seek(40)
			s.Control(c)
			frames(s, 1)
			expectAt(t, s, 41, 41)
			if _, marked := s.Mark(); marked || s.World().HashParts() == old {
				t.Errorf("the old future lives on; its mark is kept: %v", marked)
			}
			check(t, s.Run().Verify(t.Context()))
			left := s.TakeReleased()
			if len(left) != 1 || left[0].Run.Last() != 100 {
				t.Fatalf("the old future was not handed over: %v", left)
			}
			compareWith(t, s, left[0])
			if s.Diff().Step != 41 || s.Diff().Cause != recording.CauseInputs {
				t.Errorf("as run B, it gives %v", s.Diff())
			}
		})
	}
}

func TestBranchingInTheMiddleOfADragLetsGo(t *testing.T) {
	s := live(t)
	s.Control(Controls{Grab: true, Holding: true, Pointer: topBox, GrabAt: topBox})
	frames(s, 20)
	held := s.World().Counters().Joints
	s.Control(Controls{})
	frames(s, 5)
	s.Seek(10)
	s.Control(Controls{Pressed: kit.Fire})
	frames(s, 1)
	if left := s.World().Counters().Joints; held != 1 || left != 0 {
		t.Errorf("%d joints during the drag and %d after the branch, want 1 and 0", held, left)
	}
}

func TestALongSeekIsSpreadOverFrames(t *testing.T) {
	s := live(t)
	s.Budget = time.Nanosecond
	s.PauseAt(200)
	for _, want := range []uint64{200, 199} {
		n := 0
		for ; s.Seeking() && n < 1000; n++ {
			frames(s, 1)
		}
		expectAt(t, s, want, 200)
		if want == 200 && n < 100 {
			t.Errorf("200 steps took only %d frames", n)
		}
		s.Seek(199)
	}
}

// saved records 100 steps of the pyramid, with a change after step 59.
func saved(t *testing.T, change func(*physics.World)) Source {
	t.Helper()
	p := play(t)
	path := filepath.Join(t.TempDir(), "run.rtr")
	defer p.World.Close()
	rec, err := recording.CreateAny(path, p.World, recording.Options{})
	check(t, err)
	check(t, p.Run(0, 59))
	change(p.World.(*physics.World))
	check(t, p.Run(0, 41))
	check(t, rec.Close())
	return Source{Path: path}
}

func open(t *testing.T, sources ...Source) *Session {
	t.Helper()
	runs, err := Load(t.Context(), sources, recording.ReadOptions{})
	check(t, err)
	s, err := Open(t.Context(), runs)
	check(t, err)
	t.Cleanup(s.Close)
	return s
}

func compareWith(t *testing.T, s *Session, b NamedRun) {
	t.Helper()
	diff, err := Compare(t.Context(), s.Frozen(0), b)
	check(t, err)
	check(t, s.Show(diff))
}

func TestComparisonOpensAtTheDivergenceWithALanePerPart(t *testing.T) {
	s := open(t, saved(t, func(*physics.World) {}), saved(t, func(w *physics.World) { w.SetGravity(geom.Vec{Y: -9}) }))
	frames(s, 2)
	expectAt(t, s, 60, 100)

	lanes := s.Diff().Lanes
	if !slices.Equal(lanes[physics.PartWorld], timeline.Spans{{First: 60, Last: 100}}) || len(lanes[physics.PartBodies]) == 0 || len(lanes[physics.PartJoints]) != 0 {
		t.Errorf("lanes %v, want world from step 60, some of bodies, and none of joints", lanes)
	}
	s.SetPaused(false)
	frames(s, 100)
	expectAt(t, s, 100, 100)
	if b, _ := shown(s, 1); !s.Paused() || b.StepCount() != 100 || b.Gravity().Y != -9 {
		t.Errorf("paused %v, with B at step %d under gravity %v", s.Paused(), b.StepCount(), b.Gravity())
	}
}

func TestALiveSceneWaitsWhileItIsCompared(t *testing.T) {
	s := live(t)
	s.PauseAt(120)
	frames(s, 1)
	runs, err := Load(t.Context(), []Source{saved(t, func(*physics.World) {})}, recording.ReadOptions{})
	check(t, err)
	compareWith(t, s, runs[0])
	if got, want := s.Diff().Verdict(), "The runs are the same from step 0 to step 100."; got != want {
		t.Errorf("%q, want %q", got, want)
	}
	s.SetPaused(false)
	frames(s, 200)
	expectAt(t, s, 120, 120)
	if b, _ := shown(s, 1); b != nil {
		t.Error("B is shown past its end")
	}
	s.StopComparing()
	s.SetPaused(false)
	frames(s, 3)
	expectAt(t, s, 123, 123)
}
