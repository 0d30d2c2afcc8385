package rollback

import (
	"errors"
	"path/filepath"
	"testing"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

func TestGuessesAreNotComparedEvenIfNoFrameWasConfirmed(t *testing.T) {
	folder := t.TempDir()
	paths := []string{filepath.Join(folder, "a.rtr"), filepath.Join(folder, "b.rtr")}
	p := newMatch(t, &Link{Delay: 30}, func(peer int, c *Config[pad], _ *arena) {
		var err error
		c.Recorder, err = recording.Create(paths[peer], c.World, recording.Options{})
		must(t, err)
	})
	p.until(func(m *machine) bool { return m.Frame() == 8 })
	for _, m := range p.machines {
		must(t, errors.Join(m.Close(), m.Recorder().Close()))
		if m.Confirmed() != 0 {
			t.Fatalf("frame %d is confirmed", m.Confirmed())
		}
	}
	if got := compareFiles(t, paths...); !got.Same || got.Last != 0 {
		t.Error(got)
	}
}

func TestAGamesFlightRecorderForgetsAgainOnceTheSessionIsClosed(t *testing.T) {
	m := newMachine(t, 1, func(c *Config[pad], _ *arena) {
		c.Recorder = recording.Record(c.World, recording.Options{Keep: time.Second})
	})
	must(t, errors.Join(m.advance(), m.Close()))
	for range 600 {
		must(t, m.game.world.Step(1.0/60, 1))
	}
	if run := m.Recorder().Run(); run.Last()-run.First() > 300 {
		t.Errorf("it keeps steps %d to %d", run.First(), run.Last())
	}
}

// restartEvery makes the arena go back to its start state every so many frames, as at a new round.
func restartEvery(t *testing.T, c *Config[pad], every int) {
	start := make([]byte, c.World.SnapshotSize())
	step := c.Step
	_, err := c.World.Snapshot(start)
	must(t, err)
	c.Step = func(f *Frame[pad]) error {
		if f.Number%every == 0 {
			must(t, c.World.Restore(start))
		}
		return step(f)
	}
}

func TestAStepMayRestoreTheWorld(t *testing.T) {
	c := newArena(t).config()
	restartEvery(t, &c, 20)
	must(t, SyncTest(c, 50, func(frame, player int) pad { return script(1, frame, player) }))

	// When the check is found to differ, the next round is confirmed, guessed or yet to come.
	// At frame 700, the flight recorder has forgotten the state that it starts from.
	for _, c := range []struct{ check, round int }{{70, 71}, {70, 75}, {70, 25}, {70, 50}, {700, 701}, {700, 705}} {
		stray := divergeAt(c.check-5, 2, 10, t.TempDir())
		all := desyncs(t, newMatch(t, &Link{Delay: 3, Jitter: 2}, func(peer int, config *Config[pad], game *arena) {
			stray(peer, config, game)
			restartEvery(t, config, c.round)
		}))
		got := compareFiles(t, all[0].Path, all[1].Path)
		if all[0].Frame != c.check || got.Frame != uint64(c.check-5) || got.CallB == nil || got.CallB.Name != "SetGravity" {
			t.Errorf("%+v: %v\n%v", c, all[0], got)
		}
	}
}

func TestAGamesRingOfCheckpointsWorksBesideTheSessions(t *testing.T) {
	// The game goes back to its own checkpoint every 20 frames, which is as restoring that state's snapshot.
	play := func(restart func(c *Config[pad])) uint64 {
		game := newArena(t)
		c := game.config()
		restart(&c)
		must(t, SyncTest(c, 70, func(frame, player int) pad { return script(1, frame, player) }))
		return c.World.Hash()
	}
	bySnapshot := play(func(c *Config[pad]) { restartEvery(t, c, 20) })
	byCheckpoint := play(func(c *Config[pad]) {
		ring, err := physics.NewCheckpointRing(c.World, 1)
		must(t, err)
		ring.Save(0)
		step := c.Step
		c.Step = func(f *Frame[pad]) error {
			if f.Number%20 == 0 {
				must(t, ring.Restore(0))
			}
			return step(f)
		}
	})
	if byCheckpoint != bySnapshot {
		t.Errorf("the game ends with %x, and with snapshots it ends with %x", byCheckpoint, bySnapshot)
	}
}

func TestFramesNeedNotStep(t *testing.T) {
	stray := divergeAt(47, 2, 10, t.TempDir())
	all := desyncs(t, newMatch(t, &Link{Delay: 3, Jitter: 2, Loss: 0.2}, func(peer int, c *Config[pad], game *arena) {
		stray(peer, c, game)
		step := c.Step
		c.Step = func(f *Frame[pad]) error {
			if f.Number%20 < 5 || f.Number == 47 {
				return step(f)
			}
			return nil
		}
	}))
	if got := compareFiles(t, all[0].Path, all[1].Path); got.Frame != 47 || got.Cause != recording.CauseCalls || got.CallB.Name != "SetGravity" {
		t.Error(got)
	}
}
