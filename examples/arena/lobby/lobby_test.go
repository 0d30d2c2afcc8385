package lobby

import (
	"errors"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/retrace/retrace/examples/arena/rules"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/rollback"
)

func ignoreFrame(*physics.World, int) {}

func open(t *testing.T, o Options) *Match {
	t.Helper()
	m, err := Open(o, ignoreFrame)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = m.Close() }) // A test may have closed it.
	return m
}

// playUntil advances some matches, whose people hold right, until a condition holds or one fails.
func playUntil(done func() bool, matches ...*Match) error {
	for deadline := time.Now().Add(time.Minute); !done(); {
		if time.Now().After(deadline) {
			return errors.New("the condition never holds")
		}
		for _, m := range matches {
			taken, err := m.Advance([]rules.Input{{X: 1}, {X: 1}}[:len(m.People)])
			if err != nil {
				return err
			}
			if !taken && m.udp != nil {
				time.Sleep(time.Millisecond) // Let the sockets be read.
			}
		}
	}
	return nil
}

// freeAddresses returns two addresses on loopback that nothing listens at.
func freeAddresses(t *testing.T) (addresses [2]string) {
	t.Helper()
	for i := range addresses {
		conn, err := net.ListenPacket("udp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = conn.Close() }() // Nothing was sent.
		addresses[i] = conn.LocalAddr().String()
	}
	return addresses
}

func TestBadFlagsAreRefusedWithTheirCause(t *testing.T) {
	for want, o := range map[string]Options{
		`"" is not "me"`:            {},
		`"robot" is not "me"`:       {Seats: "me,robot"},
		"2 to 4 seats, not 1":       {Seats: "me"},
		"2 to 4 seats, not 5":       {Seats: "me,bot,bot,bot,bot"},
		"must be played here":       {Seats: ":7001,:7002", Listen: ":7000"},
		"give -listen":              {Seats: "me,:7001"},
		"-listen needs a seat":      {Seats: "me,bot", Listen: ":7000"},
		"this peer's own address":   {Seats: "me,:7000", Listen: ":7000"},
		`"7000" is not an address`:  {Seats: "me,:7001", Listen: "7000"},
		"from 0 to 250ms, not -1ms": {Seats: "me,bot", Lag: -time.Millisecond},
		"from 0 to 250ms, not 1s":   {Seats: "me,bot", Lag: time.Second},
		"does not go with -listen":  {Seats: "me,bot,:7001", Listen: ":7000", Lag: tick},
		"-lag needs a bot":          {Seats: "me,me", Lag: tick},
	} {
		if _, err := Open(o, ignoreFrame); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, and not %q", o, err, want)
		}
	}
}

func TestEachPersonsInputGoesToTheirOwnSeat(t *testing.T) {
	m := open(t, Options{Seats: "bot, me, bot, me"})
	for m.Game.State().Phase == rules.Ready || m.Game.State().Elapsed == 0 {
		if _, err := m.Advance([]rules.Input{{Y: 1}, {Y: -1}}); err != nil {
			t.Fatal(err)
		}
	}
	if s := m.Game.State(); s.Archers.At(1).Held.Y != 1 || s.Archers.At(3).Held.Y != -1 {
		t.Errorf("the archers are %+v", s.Archers.Items())
	}
}

func TestTheLongestLagRollsBackAndHardlyWaits(t *testing.T) {
	m := open(t, Options{Seats: "me,bot,bot", Lag: maxLag})
	err := playUntil(func() bool { return m.Session.Stats().Agreed >= 300 }, m)
	if stats := m.Session.Stats(); err != nil || stats.MaxDepth < int(maxLag/tick) || stats.Waits > 30 {
		t.Errorf("the match ends with %v and %+v", err, stats)
	}
}

func TestPeersPlayOverUDPAndOneWhoLeavesForfeits(t *testing.T) {
	at := freeAddresses(t)
	a := open(t, Options{Listen: at[0], Seats: "me,bot," + at[1]})
	if waiting := a.Waiting(); !strings.Contains(waiting, at[1]) {
		t.Errorf("alone, the match says %q", waiting)
	}
	b := open(t, Options{Listen: at[1], Seats: at[0] + "," + at[0] + ",me"})
	if err := playUntil(func() bool { return b.Session.Stats().Agreed >= 120 }, a, b); err != nil {
		t.Fatal(err)
	}
	if err := a.Close(); err != nil {
		t.Fatal(err)
	}
	err := playUntil(func() bool { return b.Game.Score.Wins[2] == 1 }, b)
	if kills := b.Game.Score.Kills; err != nil || len(kills) != 2 || kills[1].Cause != rules.ByLeaving {
		t.Errorf("the match ends with %v and %+v", err, b.Game.Score)
	}
}

func TestPeersThatClaimOneSeatAreRefused(t *testing.T) {
	at := freeAddresses(t)
	a := open(t, Options{Listen: at[0], Seats: "me," + at[1]})
	b := open(t, Options{Listen: at[1], Seats: "me," + at[0]})
	if err := playUntil(func() bool { return false }, a, b); !errors.Is(err, rollback.ErrRefused) {
		t.Errorf("the match ends with %v", err)
	}
}
