package rollback

import (
	"errors"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

// addCoins has Save and Load carry one more byte, which nothing in the world follows from.
func addCoins(c *Config[pad], game *arena, earned func(frame int) byte) {
	var coins byte
	save, load := c.Save, c.Load
	c.Save = func(dst []byte) ([]byte, error) {
		dst, err := save(dst)
		return append(dst, coins), err
	}
	c.Load = func(saved []byte) error {
		coins = saved[len(saved)-1]
		return load(saved)
	}
	c.Step = func(f *Frame[pad]) error {
		coins += earned(f.Number)
		return game.step(f)
	}
}

func TestADesyncOnlyInSavedStateIsFoundWithHashSaveAndNotWithout(t *testing.T) {
	match := func(hashSave bool) *testMatch {
		return newMatch(t, &Link{Delay: 3, Jitter: 2, Loss: 0.1}, func(peer int, c *Config[pad], game *arena) {
			c.HashSave = hashSave
			c.Folder = t.TempDir()
			addCoins(c, game, func(frame int) byte {
				if frame == 41 {
					return byte(peer)
				}
				return 0
			})
		})
	}
	match(false).run(120)

	all := desyncs(t, match(true))
	if e := all[0]; e.Frame != 60 || e.Agreed != 30 || e.Parts != 1<<physics.PartGame {
		t.Fatalf("got %v", e)
	}
	got := compareFiles(t, all[0].Path, all[1].Path)
	if got.Frame != 41 || got.Cause != recording.CauseSaved || !strings.Contains(got.String(), "what Config.Save returned differs, from byte 4 of 5") {
		t.Errorf("want the last byte in frame 41:\n%v", got)
	}
	t.Log(all[0], "\n", got)
}

func TestPeersWithHashSavePlayToTheEndWithoutAllocatingAndGiveTheGameDataBack(t *testing.T) {
	p := newMatch(t, &Link{Delay: 3, Jitter: 2, Loss: 0.1}, func(_ int, c *Config[pad], game *arena) {
		c.HashSave = true
		withoutCallSites(c)
		game.lastFrom = 2000
	})
	tick := func() {
		p.link.Tick()
		for _, m := range p.machines {
			must(t, m.advance())
		}
	}
	p.run(1500) // fills the flight recorder
	if allocations := testing.AllocsPerRun(300, tick); allocations != 0 {
		t.Errorf("a tick makes %v allocations", allocations)
	}
	p.until((*machine).Ended)
	want, _, _ := p.referenceRun()
	for _, m := range p.machines {
		must(t, m.Close())
		if m.game.world.Hash() != want.world.Hash() || m.game.heat != want.heat || m.Stats().Rollbacks == 0 {
			t.Errorf("it differs in %q, and has the heat %d, want %d", m.game.world.HashParts().Diff(want.world.HashParts()), m.game.heat, want.heat)
		}
	}
}

func TestTheSyncTestFindsSavedStateThatDoesNotRepeat(t *testing.T) {
	test := func(hashSave bool, strayAt int) error {
		game := newArena(t)
		c := game.config()
		c.HashSave = hashSave
		var runs byte
		addCoins(&c, game, func(frame int) byte {
			if frame == strayAt {
				runs++
				return runs
			}
			return 1
		})
		return SyncTest(c, 20, func(frame, player int) pad { return script(1, frame, player) })
	}
	must(t, errors.Join(test(true, 0), test(false, 12)))
	err := test(true, 12)
	found, ok := errors.AsType[*SyncError](err)
	if !ok || found.Frame != 12 || found.Comparison == nil || found.Comparison.Cause != recording.CauseSaved {
		t.Errorf("got %v", err)
	}
}

func TestHashSaveSaysWhatKeepsItFromWorking(t *testing.T) {
	errFull := errors.New("the disk is full")
	tooMuch := make([]byte, 300)
	for _, test := range []struct {
		want       string
		fromFrame  int // 0 is New
		extra      []byte
		data       []byte
		saveErr    error
		playGoesOn bool
	}{
		{want: "Capacity.GameBytes is 256, and 304 is needed", extra: tooMuch},
		{want: "Capacity.GameBytes is 256, and 304 is needed", extra: tooMuch, fromFrame: 2, playGoesOn: true},
		{want: "cannot use SetGameData", data: []byte("mine")},
		{want: "cannot use SetGameData", data: []byte("mine"), fromFrame: 2, playGoesOn: true},
		{want: "the disk is full", saveErr: errFull},
		{want: "the disk is full", saveErr: errFull, fromFrame: 2},
	} {
		game := newArena(t)
		c := game.config()
		c.HashSave = true
		faulty := false
		begin := func(frame int) {
			faulty = frame == test.fromFrame
			if faulty && test.data != nil {
				must(t, game.world.SetGameData(test.data))
			}
		}
		save := c.Save
		c.Save = func(dst []byte) ([]byte, error) {
			dst, _ = save(dst)
			if faulty {
				return append(dst, test.extra...), test.saveErr
			}
			return dst, nil
		}
		c.Step = func(f *Frame[pad]) error {
			begin(f.Number)
			return game.step(f)
		}
		begin(0)
		s, err := New(c)
		for range test.fromFrame {
			must(t, err)
			_, err = s.Advance(pad{}, pad{})
		}
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("in frame %d, got %v, want %q", test.fromFrame, err, test.want)
		}
		if s == nil {
			if kept := game.world.GameData(nil); string(kept) != string(test.data) {
				t.Errorf("New has left the game data as %q", kept)
			}
			continue
		}
		if _, err := s.Advance(pad{}, pad{}); (err == nil) != test.playGoesOn {
			t.Errorf("after %q, the next tick gives %v", test.want, err)
		}
		must(t, s.Close())
	}
}
