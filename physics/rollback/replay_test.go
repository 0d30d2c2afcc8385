package rollback

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

// recordedMatch returns the file of the first of three peers on a bad link. The third is dropped on the way, and the
// file ends with frames that were only guessed.
func recordedMatch(t *testing.T, hashSave bool, options recording.Options) (*recording.Run, *machine) {
	options.CallSites = true
	var recorder *recording.Recorder
	p := newMatch(t, &Link{Peers: 3, Seed: 5, Delay: 3, Loss: 0.1}, func(peer int, c *Config[pad], _ *arena) {
		c.HashSave = hashSave
		if peer == 0 {
			recorder = recording.Record(c.World, options)
			c.Recorder = recorder
		}
	})
	first := p.machines[0]
	p.until(func(m *machine) bool { return m.Frame() >= 250 })
	p.machines[2].off = true
	must(t, first.Drop(2))
	p.until(func(m *machine) bool { return m.Frame() >= 400 })
	if first.game.block.Get().LeftAt[2] == 0 || first.timeline.confirmed == first.Frame() {
		t.Fatal("nobody was dropped, or no frame is a guess")
	}
	return throughAFile(t, recorder.Run()), first
}

func throughAFile(t *testing.T, run *recording.Run) *recording.Run {
	var file bytes.Buffer
	must(t, run.Write(t.Context(), &file, recording.Recording))
	read, err := recording.Open(t.Context(), bytes.NewReader(file.Bytes()), int64(file.Len()), recording.ReadOptions{})
	must(t, err)
	return read
}

func replayConfig(t *testing.T, hashSave bool) (Config[pad], *arena) {
	game := newArena(t)
	c := game.config()
	c.Players = 3
	c.HashSave = hashSave
	return c, game
}

func TestAReplayEndsWhereTheRecordedGameDid(t *testing.T) {
	for name, keep := range map[string]time.Duration{"from the start": 0, "from a flight recorder": time.Second} {
		t.Run(name, func(t *testing.T) {
			hashSave := keep > 0
			run, played := recordedMatch(t, hashSave, recording.Options{Keep: keep})
			if (run.First() > 0) != (keep > 0) {
				t.Fatalf("the run starts at step %d", run.First())
			}
			c, game := replayConfig(t, hashSave)
			must(t, Replay(c, run))
			if game.world.HashParts().Bodies != played.game.world.HashParts().Bodies || game.heat != played.game.heat {
				t.Errorf("it ends at step %d with heat %d, and the game had %d", game.world.StepCount(), game.heat, played.game.heat)
			}
		})
	}
}

func TestAReplayNamesTheCallThatAChangedGameMakesDifferently(t *testing.T) {
	whole, played := recordedMatch(t, true, recording.Options{})
	part, err := whole.Range(100, whole.Last())
	must(t, err)
	for _, test := range []struct {
		name  string
		run   *recording.Run
		frame int
	}{
		{"in the first frame", whole, 1},
		{"in the middle", whole, 120},
		{"in a guess", whole, played.Frame()},
		{"in the first frame of a part", throughAFile(t, part), 51},
	} {
		t.Run(test.name, func(t *testing.T) {
			c, game := replayConfig(t, true)
			c.Step = func(f *Frame[pad]) error {
				if f.Number == test.frame {
					game.world.Body(game.block.Get().Players[1]).SetSpin(7)
				}
				return game.step(f)
			}
			err := Replay(c, test.run)
			found, ok := errors.AsType[*ReplayError](err)
			if !ok || found.Frame != test.frame || found.Comparison == nil {
				t.Fatalf("it gives %v", err)
			}
			call := found.Comparison.CallB
			if found.Comparison.CallA != nil || call.Name != "SetSpin" || !strings.Contains(call.Site(), "replay_test.go:") {
				t.Errorf("it blames another call:\n%v", err)
			}
		})
	}
}

func TestAReplayRunsTheFrameInWhichTheGameCrashed(t *testing.T) {
	const fatal = 40
	m := newMachine(t, 1, func(c *Config[pad], game *arena) {
		c.Step = func(f *Frame[pad]) error {
			if f.Number == fatal {
				panic("crash")
			}
			return game.step(f)
		}
	})
	func() {
		defer func() { _ = recover() }()
		for m.Frame() <= fatal {
			must(t, m.advance())
		}
	}()
	game := newArena(t)
	c := game.config()
	reached := errors.New("reached")
	c.Step = func(f *Frame[pad]) error {
		if f.Number == fatal && f.Inputs[1] == script(1, fatal, 1) {
			return reached
		}
		return game.step(f)
	}
	err := Replay(c, throughAFile(t, m.timeline.Recorder.Run()))
	if !errors.Is(err, reached) || !strings.Contains(err.Error(), "frame 40") {
		t.Errorf("it gives %v", err)
	}
}

func TestAReplayRefusesARecordingThatTheGameCannotRepeat(t *testing.T) {
	run, _ := recordedMatch(t, false, recording.Options{})
	part, err := run.Range(100, 200)
	must(t, err)
	withoutFrames := recording.Record(newArena(t).world, recording.Options{}).Run()
	small, err := physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 4}})
	must(t, err)
	defer small.Close()
	for says, try := range map[string]func(Config[pad]) error{
		"the run is nil":                 func(c Config[pad]) error { return Replay(c, nil) },
		"marks no frames":                func(c Config[pad]) error { return Replay(c, withoutFrames) },
		"lacks what Save returned there": func(c Config[pad]) error { return Replay(c, part) },
		"an input of player 2, and Players is 2": func(c Config[pad]) error {
			c.Players = 2
			return Replay(c, run)
		},
		"HashSave is true": func(c Config[pad]) error {
			c.HashSave = true
			return Replay(c, run)
		},
		"cannot take the recorded state": func(c Config[pad]) error {
			c.World = small
			return Replay(c, run)
		},
		"has 6 bytes, and this game's has 1": func(c Config[pad]) error {
			return Replay(Config[bool]{World: c.World, Players: 3, Step: func(*Frame[bool]) error { return nil }}, run)
		},
	} {
		c, _ := replayConfig(t, false)
		if err := try(c); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("it gives %v, want %q", err, says)
		}
	}
}

func TestAReplayOfABrokenFileBlamesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "match.rtr")
	c, _ := replayConfig(t, false)
	recorder, err := recording.Create(path, c.World, recording.Options{})
	must(t, err)
	must(t, recorder.Flush())
	start, err := os.ReadFile(path)
	must(t, err)
	c.Recorder = recorder
	session, err := New(c)
	must(t, err)
	for range 100 {
		_, err := session.Advance(pad{}, pad{}, pad{})
		must(t, err)
	}
	must(t, errors.Join(session.Close(), recorder.Close()))
	whole, err := os.ReadFile(path)
	must(t, err)
	flipped := func(at int) []byte {
		data := bytes.Clone(whole)
		data[at] ^= 0x10
		return data
	}
	for says, data := range map[string][]byte{
		"cut short before its first frame":   start,
		"no frame can be read":               flipped(len(start) + 40),
		"agree, and the rest cannot be read": flipped((len(start) + 3*len(whole)) / 4),
	} {
		run, err := recording.Open(t.Context(), bytes.NewReader(data), int64(len(data)), recording.ReadOptions{})
		must(t, err)
		c, _ := replayConfig(t, false)
		if err := Replay(c, run); !errors.Is(err, physics.ErrFormat) || !strings.Contains(err.Error(), says) {
			t.Errorf("it gives %v, want %q", err, says)
		}
	}
}
