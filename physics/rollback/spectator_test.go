package rollback

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestASpectatorRunsEachFrameOnceAndHasThePlayersInputsAndEffects(t *testing.T) {
	p := newOpenMatch(t, &Link{Peers: 3, Delay: 3, Jitter: 2, Loss: 0.2}, 2)
	p.run(100)
	var frames []int
	watcher := p.arrive(2, spectating, func(c *Config[pad], game *arena) {
		c.Step = func(f *Frame[pad]) error {
			frames = append(frames, f.Number)
			return game.step(f)
		}
	})
	p.run(100)
	if got := slices.Collect(p.machines[0].Visitors()); len(got) != 1 || got[0].Player != Spectator || got[0].Peer != 1 || got[0].Behind > 30 {
		t.Errorf("the first player sees %+v", got)
	}
	p.endAlike()
	p.finish() // against a run without a session, effects and all
	if len(frames) != watcher.Frame() || !slices.IsSorted(frames) || watcher.Stats().Checks < watcher.Frame()/30 {
		t.Errorf("it ran %d frames to reach %d: %+v", len(frames), watcher.Frame(), watcher.Stats())
	}
	for _, m := range p.machines {
		for frame := 1; frame <= m.Frame(); frame++ {
			if input, present, err := m.ConfirmedInput(frame, 1); err != nil || !present || input != script(0, frame, 1) {
				t.Fatalf("frame %d has %+v, %t, %v", frame, input, present, err)
			}
		}
	}
	for _, bad := range [][2]int{{0, 0}, {watcher.Frame() + 1, 0}, {1, 2}, {1, -1}} {
		if _, _, err := watcher.ConfirmedInput(bad[0], bad[1]); !errors.Is(err, physics.ErrInvalid) && !errors.Is(err, physics.ErrLimit) {
			t.Errorf("frame and player %v: %v", bad, err)
		}
	}
	if err := watcher.Drop(0); !errors.Is(err, physics.ErrInvalid) {
		t.Errorf("its Drop: %v", err)
	}
}

func TestAnEarlySpectatorIsSentWhatSaveReturnedBeforeFrame1(t *testing.T) {
	for _, bulk := range []int{0, 2*chunkSize + 1} {
		for _, ticksBefore := range []int{0, 100} {
			// The players have chosen something in a lobby, and keep it outside the world.
			p := newOpenMatch(t, &Link{Peers: 3, Delay: 2, Loss: 0.1}, 2, withBulk(t, bulk), func(c *Config[pad], game *arena) {
				if len(c.Local) > 0 {
					game.heat = 1000
				}
			})
			p.run(ticksBefore)
			watcher := p.arrive(2, spectating)
			p.until(isLive)
			p.endAlike()
			if _, _, err := watcher.ConfirmedInput(1, 0); err != nil {
				t.Errorf("it did not run from frame 1: %v", err)
			}
		}
	}
}

func TestALateSpectatorIsSentTheStateWithProgressWhileNoPlayerWaits(t *testing.T) {
	const bulk = 300_000
	p := newOpenMatch(t, &Link{Peers: 3, Delay: 2}, 2, withBulk(t, bulk))
	p.run(maxFramesFromStart + 20)
	before := p.machines[0].Stats()
	watcher := p.arrive(2, spectating, func(c *Config[pad], _ *arena) {
		c.Transport = &lossy{Transport: c.Transport}
		c.Delay = 0
	})
	var phases []Phase
	var received []int
	for !isLive(watcher) && len(phases) < 300 {
		sentBefore := p.machines[0].Stats().BytesSent
		p.run(1)
		if sent := p.machines[0].Stats().BytesSent - sentBefore; sent > 12*MaxPacketSize {
			t.Fatalf("the sponsor sent %d bytes in a tick", sent)
		}
		progress := watcher.Progress()
		phases = append(phases, progress.Phase)
		if progress.Phase == Loading && progress.Size > bulk {
			received = append(received, progress.Received)
		}
	}
	if got := slices.Compact(phases); !slices.Equal(got, []Phase{Connecting, Loading, CatchingUp, Live}) {
		t.Errorf("it went through %v", got)
	}
	if len(received) < 30 || !slices.IsSorted(received) || slices.Max(received) < bulk*9/10 {
		t.Errorf("it reported the bytes %v", received)
	}
	after := p.machines[0].Stats()
	if after.Waits != before.Waits || after.BytesSent-before.BytesSent > 2*bulk {
		t.Errorf("the first player went from %+v to %+v", before, after)
	}
	p.endAlike()
}

// lossy is a transport that loses every fifth packet that comes.
type lossy struct {
	Transport
	count int
}

func (l *lossy) Receive(buf []byte) (peer, size int) {
	l.count++
	if l.count%5 == 0 {
		l.Transport.Receive(buf)
	}
	return l.Transport.Receive(buf)
}

func TestASlowSpectatorNeitherHoldsUpAMatchNorGrowsItsMemory(t *testing.T) {
	count := func(c *Config[pad], game *arena) {
		c.Step = func(f *Frame[pad]) error {
			game.heat += uint32(f.Inputs[1].Steer + 1)
			if f.Number >= game.lastFrom {
				f.End()
			}
			return game.world.Step(1.0/60, 1)
		}
	}
	p := newOpenMatch(t, &Link{Peers: 3, Delay: 1}, 2, count)
	watcher := p.arrive(2, spectating, func(c *Config[pad], _ *arena) { c.Window = 2 })
	dawdle := func(ticks int) {
		for tick := range ticks {
			watcher.off = tick%25 != 0
			p.run(1)
		}
	}
	p.until(isLive)
	dawdle(1000)
	heap, waits := liveHeap(), p.machines[0].Stats().Waits
	dawdle(2 * historyLength)
	if grown := liveHeap() - heap; grown > 256<<10 || p.machines[0].Stats().Waits != waits {
		t.Errorf("the heap grew by %d bytes, and the first player has %+v", grown, p.machines[0].Stats())
	}
	if watcher.net.history.floor == 0 {
		t.Errorf("at frame %d of %d, the spectator has not been sent a newer state", watcher.Frame(), p.machines[0].Frame())
	}
	watcher.off = false
	p.until(isLive)
	p.endAlike()
}

// strayingAt has a game go its own way from some frame on.
func strayingAt(frame int) adjuster {
	return func(c *Config[pad], game *arena) {
		c.Step = func(f *Frame[pad]) error {
			if f.Number >= frame {
				game.world.SetGravity(geom.Vec{Y: -9})
			}
			return game.step(f)
		}
	}
}

func TestASpectatorThatStraysStopsAlone(t *testing.T) {
	p := newOpenMatch(t, &Link{Peers: 3, Delay: 2, Loss: 0.1}, 2)
	err := p.errorOf(p.arrive(2, spectating, strayingAt(50)))
	desync, _ := errors.AsType[*DesyncError](err)
	if desync == nil || desync.Frame != 60 || desync.Agreed != 30 || desync.Players[1] != Spectator || !strings.Contains(err.Error(), "and this spectator") {
		t.Fatalf("got %v", err)
	}
	p.endAlike()
}

func TestARefereeNamesThePlayerWhoStrays(t *testing.T) {
	for culprit := range 2 {
		p := newOpenMatch(t, &Link{Peers: 3, Delay: 2, Loss: 0.1}, 2)
		p.arrive(culprit, strayingAt(50))
		p.arrive(2, spectating)
		p.machines = slices.DeleteFunc(p.machines, func(m *machine) bool { return m.off })
		errs := p.failures()
		if desync, _ := errors.AsType[*DesyncError](errs[2]); desync == nil || desync.Players != [2]int{culprit, Spectator} || desync.Path == "" {
			t.Errorf("player %d strays, and the referee has %v", culprit, errs[2])
		}
	}
}

func TestASpectatorOfOnePlayerLearnsOfADesyncAmongThePlayers(t *testing.T) {
	p := newOpenMatch(t, &Link{Peers: 3, Delay: 2, Loss: 0.1}, 2, inAStar)
	p.arrive(1, strayingAt(50))
	p.arrive(2, spectating)
	p.machines = slices.Delete(p.machines, 1, 2)
	if desync, _ := errors.AsType[*DesyncError](p.failures()[2]); desync == nil || desync.Players != [2]int{0, 1} {
		t.Errorf("got %v", desync)
	}
}

func TestAVisitorThatIsRefusedIsToldWhyAndTheMatchGoesOn(t *testing.T) {
	var asked []Visitor
	admitNone := func(c *Config[pad], _ *arena) {
		c.Admit = func(v Visitor) bool {
			asked = append(asked, v)
			return false
		}
	}
	for _, ticksBefore := range []int{0, 50} {
		for want, test := range map[string]struct{ players, visitor adjuster }{
			"another Version":          {visitor: func(c *Config[pad], _ *arena) { c.Version = "2" }},
			"its Players is 2, and 3":  {visitor: func(c *Config[pad], _ *arena) { c.Players = 3 }},
			"does not admit this peer": {players: admitNone},
		} {
			orNothing := func(a adjuster) []adjuster {
				return slices.DeleteFunc([]adjuster{a}, func(a adjuster) bool { return a == nil })
			}
			p := newOpenMatch(t, &Link{Peers: 3, Delay: 2, Loss: 0.2}, 2, orNothing(test.players)...)
			p.run(ticksBefore)
			err := p.errorOf(p.arrive(2, append(orNothing(test.visitor), spectating)...))
			if !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
			p.endAlike()
		}
	}
	if len(asked) < 2 || len(asked) > 4 || asked[0] != (Visitor{Player: Spectator, Peer: 1}) {
		t.Errorf("in two matches of two players, Admit was asked about %+v", asked)
	}
}

func TestASpectatorIsToldWhenItsPlayersLeave(t *testing.T) {
	p := newOpenMatch(t, &Link{Peers: 3, Delay: 2}, 2)
	watcher := p.arrive(2, spectating)
	for _, m := range p.machines[:2] {
		p.run(60)
		if got := watcher.Player(1); got.Problem != nil || got.Status != Playing || m.Frame()-watcher.Frame() > 15 {
			t.Fatalf("at frame %d of %d it sees %+v", watcher.Frame(), m.Frame(), got)
		}
		must(t, m.Close())
		m.off = true
	}
	p.run(30)
	if got := watcher.Player(1); !errors.Is(got.Problem, ErrLeft) || watcher.Player(0).Status != Dropped {
		t.Errorf("it sees %+v and %+v", watcher.Player(0), got)
	}
}

func TestASpectatorFollowsFromLevelToLevelAndMayComeAfterTheEnd(t *testing.T) {
	p := newOpenMatch(t, &Link{Peers: 4, Delay: 2, Loss: 0.2}, 2)
	p.arrive(2, spectating)
	p.run(maxFramesFromStart + 50)
	p.endAlike()
	late := p.arrive(3, spectating)
	p.until((*machine).Ended)
	if late.game.world.Hash() != p.machines[0].game.world.Hash() || late.Frame() != p.machines[0].Frame() {
		t.Fatalf("the late one has frame %d of %d", late.Frame(), p.machines[0].Frame())
	}
	late.off = true

	// The spectator is first in the next level, and must not be shown the last one again.
	p.lastFrom = maxCount
	early := p.arrive(2, spectating)
	p.run(100)
	if early.Progress().Phase != Connecting {
		t.Fatalf("before the players have come, it is at %+v", early.Progress())
	}
	p.arrive(0)
	p.arrive(1)
	p.run(100)
	p.endAlike()
}

func TestOneMachineWithAllThePlayersCanBeWatched(t *testing.T) {
	p := newOpenMatch(t, &Link{Delay: 2, Loss: 0.2}, 1)
	p.run(maxFramesFromStart + 10)
	p.arrive(1, spectating)
	p.until(isLive)
	p.endAlike()
}

func TestTheRecordingsOfThoseWhoComeLateHaveFramesAndInputsAsAPlayersHas(t *testing.T) {
	hashSave := func(c *Config[pad], _ *arena) {
		c.HashSave = true
		must(t, c.Recorder.Close())
		c.Recorder = nil
	}
	p := newOpenMatch(t, &Link{Peers: 3, Delay: 2, Loss: 0.1}, 2, hashSave)
	p.run(maxFramesFromStart + 50)
	late := []*machine{p.arrive(1, rejoining), p.arrive(2, spectating)}
	p.until(isLive)
	p.run(30)
	p.endAlike()
	for _, m := range late {
		run := m.Recorder().Run()
		must(t, run.Verify(context.Background()))
		frames := slices.Collect(run.Frames())
		if first := m.net.history.floor; first < maxFramesFromStart || int(frames[0].Number) != first || len(frames) != m.Frame()-first+1 {
			t.Fatalf("it has %d frames from %d on, want those from %d to %d", len(frames), frames[0].Number, first, m.Frame())
		}
		game := newArena(t)
		game.lastFrom = p.lastFrom
		config := game.config()
		config.HashSave = true
		must(t, Replay(config, run))
		if game.heat != p.machines[0].game.heat {
			t.Errorf("its replay ends with the heat %d, want %d", game.heat, p.machines[0].game.heat)
		}
	}
}

func TestASpectatorCannotSpeakForAPlayer(t *testing.T) {
	for name, forge := range map[string]func(from *place, player header) []byte{
		"as that player": func(from *place, h header) []byte {
			h.From = h.From&^math.MaxUint32 | 77
			h.To = from.theirID
			return syncPacket(h)
		},
		"as a relay": func(from *place, h header) []byte {
			h.To = 0
			packet := append(appendIDs(appendPrefix(nil, kindRelay), from.id, from.theirID), lastHop)
			return withChecksum(appendHeader(packet, &h))
		},
	} {
		p := newOpenMatch(t, &Link{Peers: 3, Delay: 1}, 2)
		watcher := p.arrive(2, spectating)
		watcher.net.flags |= flagRejoin
		p.run(30)
		// It has heard the second player, and tells the first that that one is leaving.
		lie := watcher.net.places[1].latest
		lie.Flags |= flagLeaving
		lie.Agreed = 0
		watcher.off = true
		for range 3 * graceTicks {
			p.link.Transport(2).Send(0, forge(&watcher.net.places[0], lie))
			p.run(1)
		}
		if got := p.machines[0].Player(1); got.Status != Playing {
			t.Errorf("%s: the first player sees %+v", name, got)
		}
	}
}

func TestAdmitIsAskedAgainAboutASpectatorThatClaimsASeat(t *testing.T) {
	p := newOpenMatch(t, &Link{Peers: 3, Delay: 1}, 2, func(c *Config[pad], _ *arena) {
		c.Admit = func(v Visitor) bool { return v.Player == Spectator }
	})
	watcher := p.arrive(2, spectating)
	p.run(30)
	watcher.net.local = 1 << 1
	watcher.net.rejoins = true
	if err := p.errorOf(watcher); !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), "does not admit") {
		t.Errorf("got %v", err)
	}
}

func TestASpectatorCannotFeignASplitInADroppedPlayersName(t *testing.T) {
	p := newOpenMatch(t, &Link{Peers: 3, Delay: 1}, 2)
	watcher := p.arrive(2, spectating)
	p.run(30)
	survivor := p.machines[1]
	must(t, survivor.Drop(0))
	p.machines[0].off = true
	watcher.off = true

	lie := watcher.net.places[0].latest
	lie.From = lie.From&^math.MaxUint32 | 77
	lie.To = watcher.net.places[1].theirID
	lie.Dropped = 1 << 1
	for range 3 * graceTicks {
		p.link.Transport(2).Send(1, syncPacket(lie))
		p.run(1)
	}
	if got := survivor.Player(0); got.Problem != nil {
		t.Errorf("the player who is left sees %+v", got)
	}
}
