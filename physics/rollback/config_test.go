package rollback

import (
	"errors"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

func TestNewRefusesABadConfig(t *testing.T) {
	closeRecorder := func(c *Config[pad]) {
		withoutCallSites(c)
		must(t, c.Recorder.Close())
	}
	noPeer := func(c *Config[pad]) {
		c.Local = []int{0}
		c.Transport = (&Link{Peers: 1}).Transport(0)
	}
	for want, spoil := range map[string]func(*Config[pad]){
		"World is nil":                                func(c *Config[pad]) { c.World = nil },
		"Step is nil":                                 func(c *Config[pad]) { c.Step = nil },
		"only one of Save and Load":                   func(c *Config[pad]) { c.Load = nil },
		"HashSave is set, and Save is nil":            func(c *Config[pad]) { *c = Config[pad]{World: c.World, Step: c.Step, HashSave: true} },
		"Players 5 is above the limit of 4":           func(c *Config[pad]) { c.Players = 5 },
		"Delay -1 is below 0":                         func(c *Config[pad]) { c.Delay = -1 },
		"Window 61 is above the limit of 60":          func(c *Config[pad]) { c.Window = 61 },
		"CheckEvery -3 is below 1":                    func(c *Config[pad]) { c.CheckEvery = -3 },
		"the local player 2 is above the limit of 1":  func(c *Config[pad]) { c.Local = []int{2} },
		"Local lists player 1 twice":                  func(c *Config[pad]) { c.Local = []int{1, 1} },
		"records another world":                       func(c *Config[pad]) { c.Recorder = recording.Record(newArena(t).world, recording.Options{}) },
		"Recorder is closed":                          closeRecorder,
		"Local lists no player":                       func(c *Config[pad]) { c.Transport = new(Link).Transport(0) },
		"not in Local, and Transport is nil":          func(c *Config[pad]) { c.Local = []int{0} },
		"are not in Local, and Transport has no peer": noPeer,
		"both Spectate and Rejoin":                    func(c *Config[pad]) { c.Spectate, c.Rejoin = true, true },
		"Spectate is set, and Local lists":            func(c *Config[pad]) { c.Spectate, c.Local = true, []int{0} },
		"Spectate is set, and Transport is nil":       func(c *Config[pad]) { c.Spectate = true },
		"Rejoin is set, and Transport is nil":         func(c *Config[pad]) { c.Rejoin = true },
		"leaves no player to rejoin":                  func(c *Config[pad]) { c.Rejoin, c.Local, c.Transport = true, []int{0, 1}, new(Link).Transport(0) },
		"TransferRate 129 is above":                   func(c *Config[pad]) { c.TransferRate = 129 },
		"MaxStateSize -1 is below":                    func(c *Config[pad]) { c.MaxStateSize = -1 },
	} {
		c := newArena(t).config()
		spoil(&c)
		if _, err := New(c); !errors.Is(err, physics.ErrInvalid) && !errors.Is(err, physics.ErrLimit) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	type named struct{ Name string }
	w := newArena(t).world
	if _, err := New(Config[named]{World: w, Step: func(*Frame[named]) error { return nil }}); !errors.Is(err, physics.ErrInvalid) || !strings.Contains(err.Error(), "named.Name") {
		t.Errorf("an input with a string: %v", err)
	}
	if _, err := New(Config[[65]byte]{World: w, Step: func(*Frame[[65]byte]) error { return nil }}); !errors.Is(err, physics.ErrLimit) {
		t.Errorf("an input of 65 bytes: %v", err)
	}
}

func TestTheWorldMayBeGivenInEitherFieldOrBoth(t *testing.T) {
	world, other := newArena(t).world, newArena(t).world
	var nilPointer *physics.World
	for name, test := range map[string]struct {
		world    *physics.World
		anyWorld physics.AnyWorld
		refusal  string
	}{
		"AnyWorld alone":          {nil, world, ""},
		"one world in both":       {world, world, ""},
		"World and a nil pointer": {world, nilPointer, ""},
		"two worlds":              {world, other, "World and AnyWorld are two worlds"},
		"a nil pointer alone":     {nil, nilPointer, "World is nil"},
	} {
		c := Config[pad]{World: test.world, AnyWorld: test.anyWorld, Step: func(*Frame[pad]) error { return world.Step(1.0/60, 1) }}
		syncErr := SyncTest(c, 3, nil)
		session, newErr := New(c)
		if test.refusal == "" {
			must(t, errors.Join(syncErr, newErr))
			_, err := session.Advance(pad{}, pad{})
			must(t, errors.Join(err, session.Close()))
			if last := session.Recorder().Run().Last(); last != world.StepCount() {
				t.Errorf("%s: the session recorded up to step %d, and the world is at %d", name, last, world.StepCount())
			}
			continue
		}
		for _, err := range []error{syncErr, newErr} {
			if !errors.Is(err, physics.ErrInvalid) || !strings.Contains(err.Error(), test.refusal) {
				t.Errorf("%s: got %v, want %q", name, err, test.refusal)
			}
		}
	}
}
