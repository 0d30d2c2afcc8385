package session

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/clock"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/testbed/pace"
)

// A display gives the real length of frame n.
type display func(n int) time.Duration

func steady(fps time.Duration) display { return func(int) time.Duration { return time.Second / fps } }

func displays() map[string]display {
	random := rand.New(rand.NewPCG(1, 2))
	return map[string]display{
		"30 fps": steady(30), "60 fps": steady(60), "144 fps": steady(144),
		"jitter": func(int) time.Duration { return time.Duration(2+random.IntN(45)) * time.Millisecond },
		"stall": func(n int) time.Duration {
			if n == 100 {
				return 2 * time.Second
			}
			return time.Second / 60
		},
	}
}

func TestHashAtStep600DoesNotDependOnFrames(t *testing.T) {
	for rate := range pace.RateCount {
		plain := play(t)
		for range 600 {
			check(t, plain.Step(plain.Script(0), rate.Dt()))
		}
		want := plain.World.HashParts()
		plain.World.Close()

		for name, frame := range displays() {
			s := live(t)
			s.Rate = rate
			s.Scripted = true
			var counted time.Duration
			for n := 0; s.Step() < 600; n++ {
				elapsed := frame(n)
				s.Advance(elapsed)
				counted += min(elapsed, clock.MaxElapsed)
				w, blend := shown(s, 0)
				for id := range w.Bodies() {
					blend.Pose(w, id) // Drawing does this.
				}
			}
			if got, _ := s.Run().HashParts(600); got != want {
				t.Errorf("%v, %s: step 600 differs in %v", rate, name, got.Diff(want))
			}
			if due := counted.Seconds() / float64(rate.Dt()); math.Abs(due-0.5-float64(s.Step())) > 0.51 {
				t.Errorf("%v, %s: at step %d when %.2f were due", rate, name, s.Step(), due)
			}
		}
	}
}

const speed = 6.0 // m/s

// coaster returns a session in which one body moves right at a steady speed,
// and a function that says where it is drawn.
func coaster(t *testing.T, rate pace.Rate) (*Session, func() float64) {
	t.Helper()
	w, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 4}})
	check(t, err)
	id, err := w.CreateBody(physics.BodyDef{Type: physics.Kinematic, Velocity: geom.Vec{X: speed}})
	check(t, err)
	p, err := (&kit.Scene{Form: new(kit2d.Form)}).Attach(w)
	check(t, err)
	s, err := Record(p, 1)
	check(t, err)
	t.Cleanup(s.Close)
	s.Rate = rate
	s.Advance(50 * time.Millisecond) // there is nothing to blend before the first step
	return s, func() float64 {
		w, blend := shown(s, 0)
		return blend.Pose(w, id).Position.X
	}
}

func TestBlendedMotionIsEven(t *testing.T) {
	for _, rate := range []pace.Rate{pace.Blended60, pace.Blended30} {
		for name, frame := range displays() {
			s, drawn := coaster(t, rate)
			for n := range 300 {
				before := drawn()
				elapsed := frame(n)
				s.Advance(elapsed)
				if got, want := drawn()-before, speed*min(elapsed, clock.MaxElapsed).Seconds(); math.Abs(got-want) > 1e-4 {
					t.Fatalf("%v, %s: frame %d moved it %.5f m, want %.5f", rate, name, n, got, want)
				}
			}
		}
	}
}

func TestSnappedMotionJumpsByWholeSteps(t *testing.T) {
	const jump = speed / 30
	for name, frame := range displays() {
		s, drawn := coaster(t, pace.Snapped30)
		still := 0
		for n := range 300 {
			before := drawn()
			from := s.Step()
			s.Advance(frame(n))
			if got, want := drawn()-before, jump*float64(s.Step()-from); math.Abs(got-want) > 1e-4 {
				t.Fatalf("%s: frame %d moved it %.5f m, want %.5f", name, n, got, want)
			}
			if drawn() == before {
				still++
			}
		}
		if want, ok := map[string]int{"60 fps": 150, "144 fps": 237}[name]; ok && (still < want-1 || still > want+1) {
			t.Errorf("%s: it stood still in %d frames of 300, want %d", name, still, want)
		}
	}
}

func TestReplayKeepsTheRecordedPaceAtAnotherRate(t *testing.T) {
	s, drawn := coaster(t, pace.Blended30)
	frames(s, 240)
	s.Rate = pace.Blended60
	s.Seek(10)
	frames(s, 5)
	before := drawn()
	frames(s, 60)
	if math.Abs(drawn()-before-6) > 1e-3 {
		t.Errorf("it moved %.4f m in a second of replay, want 6", drawn()-before)
	}
}

func TestASeekIsNotSmeared(t *testing.T) {
	s, drawn := coaster(t, pace.Blended60)
	frames(s, 60)
	s.Seek(s.Step() - 3)
	s.Advance(0)
	if want := float64(s.Step()) / 10; math.Abs(drawn()-want) > 1e-4 {
		t.Errorf("drawn at %.4f, want %.4f", drawn(), want)
	}
}

func TestASceneLeftRunningPausesBeforeItFillsTheMemory(t *testing.T) {
	s := live(t)
	frames(s, 5)
	s.pausesAt = s.Run().Memory()
	frames(s, 5)
	expectAt(t, s, 6, 6)
	if !s.Paused() || !s.TakeNotice().Stays {
		t.Error("it has not paused and said why")
	}
	s.SetPaused(false)
	frames(s, 5)
	expectAt(t, s, 11, 11)
}
