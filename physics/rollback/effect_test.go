package rollback

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
)

// newsOfAGuess plays a match in which the frames of a sound depend on player 1, who changes their
// input in frame 20. It returns what the first peer hears, which runs frames 20 to 24 on a wrong guess.
func newsOfAGuess(t *testing.T, leeway int, guessed, actual []int, endsWithSound bool) string {
	link := &Link{Delay: 5}
	var sessions [2]*Session[bool]
	for i := range sessions {
		var err error
		sessions[i], err = New(Config[bool]{
			World: newArena(t).world, Local: []int{i}, Transport: link.Transport(i), EffectLeeway: leeway,
			Step: func(f *Frame[bool]) error {
				frames := guessed
				if f.Inputs[1] {
					frames = actual
				}
				if slices.Contains(frames, f.Number) {
					f.Emit(Effect{Kind: 1, Key: 2})
					if endsWithSound {
						f.End()
					}
				}
				return nil
			},
		})
		must(t, err)
		t.Cleanup(func() { must(t, sessions[i].Close()) })
	}
	var news []string
	for range 60 {
		link.Tick()
		for _, s := range sessions {
			_, err := s.Advance(s == sessions[1] && s.Frame()+1 >= 20)
			must(t, err)
		}
		for _, e := range sessions[0].Effects() {
			news = append(news, strings.TrimSuffix(fmt.Sprint(e.Stage, " ", e.Frame, " from ", e.MovedFrom), " from 0"))
		}
	}
	return strings.Join(news, ", ")
}

func TestAnEffectThatARollbackMovesIsToldFromANewOne(t *testing.T) {
	for name, c := range map[string]struct {
		leeway          int
		guessed, actual []int
		ends            bool
		want            string
	}{
		"no leeway":       {0, []int{21}, []int{22}, false, "fresh 21, fresh 22, cancelled 21, confirmed 22"},
		"later":           {1, []int{21}, []int{22}, false, "fresh 21, moved 22 from 21, confirmed 22"},
		"earlier":         {1, []int{21}, []int{20}, false, "fresh 21, moved 20 from 21, confirmed 20"},
		"not moved":       {1, []int{21}, []int{21}, false, "fresh 21, confirmed 21"},
		"too far":         {1, []int{21}, []int{23}, false, "fresh 21, fresh 23, cancelled 21, confirmed 23"},
		"never happened":  {3, []int{21}, nil, false, "fresh 21, cancelled 21"},
		"one more":        {3, []int{21}, []int{21, 22}, false, "fresh 21, fresh 22, confirmed 21, confirmed 22"},
		"to a later tick": {8, []int{20}, []int{28}, false, "fresh 20, moved 28 from 20, confirmed 28"},
		"a burst": {
			2, []int{20, 23}, []int{22, 25}, false,
			"fresh 20, fresh 23, moved 22 from 20, moved 25 from 23, confirmed 22, confirmed 25",
		},
		"an earlier end":     {2, []int{23}, []int{21}, true, "fresh 23, moved 21 from 23, confirmed 21"},
		"a much earlier end": {2, []int{24}, []int{21}, true, "fresh 24, fresh 21, confirmed 21, cancelled 24"},
	} {
		if got := newsOfAGuess(t, c.leeway, c.guessed, c.actual, c.ends); got != c.want {
			t.Errorf("%s: the news is %q, want %q", name, got, c.want)
		}
	}
}

func TestWithALeewayEachEffectStartsOnceAndEndsOnce(t *testing.T) {
	moves := 0
	for seed := range uint64(4) {
		link := &Link{Peers: 3, Seed: seed, Delay: 3, Jitter: 3, Loss: 0.2}
		match := newMatch(t, link, func(_ int, c *Config[pad], game *arena) {
			withoutCallSites(c)
			c.EffectLeeway = 3
			game.lastFrom = 150
		})
		match.until((*machine).Ended)
		_, _, want := match.referenceRun()
		for i, m := range match.machines {
			playing := map[Effect]int{}
			var confirmed []Effect
			for _, e := range m.effects {
				name := Effect{Kind: e.Kind, Key: e.Key, Frame: e.Frame}
				switch e.Stage {
				case Fresh:
					playing[name]++
					continue
				case Moved:
					moves++
					playing[name]++
					name.Frame = e.MovedFrom
				case Confirmed:
					confirmed = append(confirmed, e)
				case Cancelled:
				}
				playing[name]--
				if playing[name] < 0 {
					t.Fatalf("seed %d, machine %d: %+v was not playing", seed, i, e)
				}
				if playing[name] == 0 {
					delete(playing, name)
				}
			}
			if len(playing) > 0 || !slices.Equal(confirmed, want) {
				t.Errorf("seed %d, machine %d: %d effects never ended, and %d of %d were confirmed", seed, i, len(playing), len(confirmed), len(want))
			}
		}
	}
	if moves < 20 {
		t.Errorf("only %d effects moved", moves)
	}
}

func TestAnEffectKeepsAPlaceIn3D(t *testing.T) {
	place := geom3d.Pos{X: 1, Y: 2, Z: 1e9 + 0.25}
	direction := geom3d.Vec{Z: -1}
	s, err := New(Config[bool]{World: newArena(t).world, Players: 1, Step: func(f *Frame[bool]) error {
		f.Emit(Effect{Position3D: place, Direction3D: direction})
		return nil
	}})
	must(t, err)
	_, err = s.Advance(false)
	must(t, err)
	if e := s.Effects()[0]; e.Position3D != place || e.Direction3D != direction {
		t.Errorf("it comes as %+v", e)
	}
	must(t, s.Close())
}

func TestASessionSaysHowFarItsLastTickRolledBack(t *testing.T) {
	match := newMatch(t, &Link{Delay: 3, Jitter: 2}, func(_ int, c *Config[pad], _ *arena) { withoutCallSites(c) })
	m := match.machines[0]
	for range 100 {
		before := m.Stats().Repeated
		match.run(1)
		if want := m.Stats().Repeated - before; m.RolledBack() != want {
			t.Fatalf("at frame %d it says %d, and has repeated %d", m.Frame(), m.RolledBack(), want)
		}
	}
	if count := m.Stats().Rollbacks; count == 0 || count > 80 {
		t.Errorf("%d ticks of 100 rolled back", count)
	}
}
