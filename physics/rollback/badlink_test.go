package rollback

import (
	"testing"

	"pgregory.net/rapid"
)

// drawMatch draws two to four peers, each with settings of its own, on a bad link.
func drawMatch(t *rapid.T, fewestPeers int) *testMatch {
	link := &Link{
		Peers: rapid.IntRange(fewestPeers, 4).Draw(t, "peers"), Seed: rapid.Uint64().Draw(t, "seed"),
		Delay: rapid.IntRange(0, 8).Draw(t, "delay"), Jitter: rapid.IntRange(0, 5).Draw(t, "jitter"),
		Loss: 0.2, Duplicate: 0.1, Reorder: 0.2,
	}
	players := rapid.IntRange(link.Peers, MaxPlayers).Draw(t, "players")
	checkEvery := rapid.SampledFrom([]int{1, 7, 30}).Draw(t, "checkEvery")
	return newMatch(t, link, func(peer int, c *Config[pad], game *arena) {
		for extra := link.Peers + peer; extra < players; extra += link.Peers {
			c.Local = append(c.Local, extra)
		}
		withoutCallSites(c)
		c.Players = players
		c.CheckEvery = checkEvery
		game.lastFrom = 100
		c.Delay = rapid.IntRange(0, 3).Draw(t, "input delay")
		c.Window = rapid.SampledFrom([]int{8, 20, 3, 1, NoGuessing}).Draw(t, "window")
		if rapid.Bool().Draw(t, "guesses fire") {
			c.Guess = func(last pad) pad {
				last.Fire = true
				return last
			}
		}
	})
}

func TestEveryPeerEndsAsARunThatHadAllTheInputs(t *testing.T) {
	var rollbacks, cancelled, hits int
	rapid.Check(t, func(t *rapid.T) {
		p := drawMatch(t, 2)
		p.finish()
		for i, m := range p.machines {
			stats := m.Stats()
			if every := m.timeline.CheckEvery; stats.MaxDepth > m.timeline.Window || stats.Checks != (m.Frame()+every-1)/every || stats.Agreed != m.Frame() {
				t.Fatalf("machine %d, at frame %d with a window of %d: %+v", i, m.Frame(), m.timeline.Window, stats)
			}
			rollbacks += stats.Rollbacks
			hits += int(m.game.block.Get().Hits)
			for _, e := range m.effects {
				if e.Stage == Cancelled {
					cancelled++
				}
			}
		}
	})
	if rollbacks == 0 || cancelled == 0 || hits == 0 {
		t.Errorf("the games were too tame: %d rollbacks, %d effects cancelled, %d hits", rollbacks, cancelled, hits)
	}
}

func TestPeersThatAreLeftAgreeOnWhenTheOthersDropped(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawMatch(t, 3)
		p.run(rapid.IntRange(0, 60).Draw(t, "ticks before"))
		// The second may go while the rest are still agreeing on the first.
		for range rapid.IntRange(1, len(p.machines)-1).Draw(t, "departures") {
			var on []*machine
			for _, m := range p.machines {
				if !m.off {
					on = append(on, m)
				}
			}
			on = rapid.Permutation(on).Draw(t, "order")
			on[0].off = true
			for _, other := range p.machines {
				for _, player := range other.timeline.Local {
					if other.off { // whoever dropped an earlier one may have gone before it could say so
						must(t, on[1].Drop(player))
					}
				}
			}
			p.run(rapid.IntRange(0, 12).Draw(t, "ticks between"))
		}
		p.finish()
	})
}
