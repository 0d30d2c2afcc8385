package rollback

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
)

func desyncs(t *testing.T, p *testMatch) (all []*DesyncError) {
	t.Helper()
	for _, err := range p.failures() {
		e, ok := errors.AsType[*DesyncError](err)
		if !ok {
			t.Fatalf("got %v", err)
		}
		all = append(all, e)
	}
	return all
}

func compareFiles(t *testing.T, paths ...string) *recording.Comparison {
	t.Helper()
	var runs [2]*recording.Run
	for i, path := range paths {
		run, err := recording.OpenFile(t.Context(), path, recording.ReadOptions{})
		must(t, err)
		t.Cleanup(func() { must(t, run.Close()) })
		runs[i] = run
	}
	comparison, err := recording.Compare(t.Context(), runs[0], runs[1])
	must(t, err)
	return comparison
}

// divergeAt makes the last peer's gravity differ from a frame on.
func divergeAt(frame, peers, checkEvery int, folder string) func(int, *Config[pad], *arena) {
	return func(peer int, c *Config[pad], game *arena) {
		c.CheckEvery = checkEvery
		c.Folder = folder
		c.Step = func(f *Frame[pad]) error {
			if f.Number == frame && peer == peers-1 {
				game.world.SetGravity(geom.Vec{Y: -10.000001})
			}
			return game.step(f)
		}
	}
}

func TestAtADesyncEveryPeerSavesARecordingThatShowsTheCall(t *testing.T) {
	// The second leaves more between the cause and the check than a flight recorder's ten seconds.
	for _, c := range []struct{ checkEvery, frame, agreed int }{{30, 60, 30}, {900, 900, 0}} {
		folder := filepath.Join(t.TempDir(), "made", "for", "it")
		all := desyncs(t, newMatch(t, &Link{Peers: 3, Delay: 3, Jitter: 2, Loss: 0.2}, divergeAt(41, 3, c.checkEvery, folder)))
		for i, e := range all {
			if e.Frame != c.frame || e.Agreed != c.agreed || !e.Parts.Has(physics.PartWorld) || e.Players[1] != 2 || e.SaveErr != nil ||
				strings.TrimRight(e.Path, "012.rt") != strings.TrimRight(all[0].Path, "012.rt") || !strings.Contains(e.Error(), folder) {
				t.Fatalf("peer %d: %+v", i, *e)
			}
		}
		if got := compareFiles(t, all[0].Path, all[2].Path); got.Same || got.Frame != 41 || got.Step != 81 || got.Cause != recording.CauseCalls || got.CallB.Name != "SetGravity" {
			t.Errorf("want SetGravity in frame 41, step 81:\n%v", got)
		}
		if got := compareFiles(t, all[0].Path, all[1].Path); !got.Same {
			t.Errorf("the two peers that agree:\n%v", got)
		}
	}
}

func TestEndingAtDifferentFramesIsADesync(t *testing.T) {
	for _, e := range desyncs(t, newMatch(t, &Link{Delay: 2, Loss: 0.2}, func(peer int, c *Config[pad], game *arena) {
		c.Folder = t.TempDir()
		c.Step = func(f *Frame[pad]) error {
			if peer == 0 && f.Number == 35 {
				f.End()
			}
			return game.step(f)
		}
	})) {
		if e.Frame != 35 || e.Parts != 0 || !strings.Contains(e.Error(), "only one of them ended") {
			t.Errorf("got %v", e)
		}
	}
}

func TestADesyncIsReportedEvenIfItCannotBeSaved(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o666))
	for _, e := range desyncs(t, newMatch(t, new(Link), divergeAt(5, 2, 10, file))) {
		if e.Frame != 10 || e.Path != "" || e.SaveErr == nil || !strings.Contains(e.Error(), "was not saved") {
			t.Errorf("got %v", e)
		}
	}
}

func TestWholeGamesRecordedAtTwoPeersAreTheSameAndHoldTheInputs(t *testing.T) {
	folder := t.TempDir()
	paths := []string{filepath.Join(folder, "a.rtr"), filepath.Join(folder, "b.rtr")}
	p := newMatch(t, &Link{Delay: 3, Jitter: 3, Loss: 0.2}, func(peer int, c *Config[pad], game *arena) {
		var err error
		c.Recorder, err = recording.Create(paths[peer], c.World, recording.Options{})
		must(t, err)
		game.lastFrom = 100
	})
	p.finish()
	for _, m := range p.machines {
		must(t, errors.Join(m.Close(), m.Recorder().Close()))
	}
	steps := 2 * uint64(p.machines[0].Frame())
	if got := compareFiles(t, paths...); !got.Same || got.Last != steps {
		t.Errorf("want the same up to step %d:\n%v", steps, got)
	}
	run, err := recording.OpenFile(t.Context(), paths[0], recording.ReadOptions{})
	must(t, err)
	defer func() { must(t, run.Close()) }()
	must(t, run.Verify(t.Context()))
	if confirmed, _ := run.Confirmed(); confirmed != steps {
		t.Errorf("confirmed up to step %d, want %d", confirmed, steps)
	}
	for frame := 1; frame <= 100; frame++ {
		inputs, err := run.Inputs(uint64(2*frame - 1))
		must(t, err)
		if len(inputs) != 2 || inputs[1].Player != 1 || int8(inputs[1].Data[0]) != script(0, frame, 1).Steer {
			t.Fatalf("frame %d has the inputs %v, and player 1 gave %+v", frame, inputs, script(0, frame, 1))
		}
	}
}

func TestADesyncGivesTheFileOfTheGamesRecorder(t *testing.T) {
	folder := t.TempDir()
	paths := []string{filepath.Join(folder, "a.rtr"), filepath.Join(folder, "b.rtr")}
	stray := divergeAt(41, 2, 2, folder)
	all := desyncs(t, newMatch(t, &Link{Delay: 1}, func(peer int, c *Config[pad], game *arena) {
		stray(peer, c, game)
		recorder, err := recording.Create(paths[peer], c.World, recording.Options{})
		must(t, err)
		t.Cleanup(func() { must(t, recorder.Close()) })
		c.Recorder = recorder
	}))
	for peer, e := range all {
		if e.Path != paths[peer] || !strings.Contains(e.Error(), paths[peer]) {
			t.Fatalf("peer %d: %v", peer, e)
		}
	}
	// The recorders are still open.
	if got := compareFiles(t, paths...); got.Frame != 41 {
		t.Error(got)
	}
}

// useFallingBalls makes a game that adds a ball in every frame up to some, and ignores all errors.
func useFallingBalls(t *testing.T, c *Config[pad], capacity physics.Capacity, balls int) {
	w, err := physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}, Capacity: capacity})
	must(t, err)
	game := &arena{world: w}
	_, err = game.add(physics.BodyDef{}, geom.Box(500, 0.5))
	must(t, err)
	c.World = w
	c.Folder = t.TempDir()
	c.Step = func(f *Frame[pad]) error {
		if f.Number <= balls {
			_, _ = game.add(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: float64(f.Number), Y: 0.7}}, shot)
		}
		_ = w.Step(1.0/60, 1)
		return nil
	}
}

func TestADesyncNamesTheCapacityThatRanOut(t *testing.T) {
	roomy := physics.Capacity{Bodies: 64, Contacts: 768}
	for _, test := range []struct {
		tight physics.Capacity
		want  Shortage
		says  string
	}{
		{physics.Capacity{Bodies: 64, Contacts: 40}, Shortage{"Contacts", [2]int{768, 40}, [2]bool{false, true}}, "Capacity.Contacts ran out for player 2, and is 768 for player"},
		{physics.Capacity{Bodies: 45, Contacts: 700}, Shortage{"Bodies", [2]int{64, 45}, [2]bool{false, true}}, "but 45 for player 2"},
	} {
		withBalls := func(balls int) *testMatch {
			return newMatch(t, &Link{Peers: 3, Delay: 2, Loss: 0.2}, func(peer int, c *Config[pad], _ *arena) {
				useFallingBalls(t, c, []physics.Capacity{roomy, roomy, test.tight}[peer], balls)
			})
		}
		withBalls(20).until(func(m *machine) bool { return m.Stats().Checks == 3 })
		all := desyncs(t, withBalls(60))
		for peer, e := range all {
			if e.Shortage == nil || *e.Shortage != test.want || !strings.Contains(e.Error(), test.says) {
				t.Errorf("peer %d: %v", peer, e)
			}
		}
		if got := compareFiles(t, all[0].Path, all[2].Path); got.Cause != recording.CauseCapacity || !strings.Contains(got.Reason, test.want.Capacity) {
			t.Error(got)
		}
	}
}
