package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"time"

	"github.com/retrace/retrace/physics/rollback"
)

const (
	joinTicks  = 60 * 60 // how long the other process has to start
	graceTicks = 30      // after the end, in case the other still needs a packet
	fileTicks  = 3 * 60  // how long the other has to save its recording
)

// overUDP is one of two processes. With only -listen it guesses, and with only -peer it
// waits. With both, the one with the lower address guesses.
func (l *lockstep) overUDP(c console) (*lockstepResult, error) {
	udp, err := rollback.ListenUDP(l.listen, cmp.Or(l.peer, rollback.Anyone))
	if err != nil {
		return nil, err
	}
	defer func() { _ = udp.Close() }() // All has been sent.
	player, err := l.playerAt(udp.LocalAddr().(*net.UDPAddr))
	if err != nil {
		return nil, err
	}
	// A process may be held up for any time, so here the window is what limits the depth.
	window := longestDelay
	role := "guessing"
	if player == waiter {
		window = rollback.NoGuessing
		role = "waiting"
	}
	line := &delayLine{UDP: udp, link: l.link()}
	p, err := l.join(player, line, window, l.fault, false)
	if err != nil {
		return nil, err
	}
	defer p.close()
	fmt.Fprintf(c.progress, "listening on %v as the %s peer\n", udp.LocalAddr(), role)

	clock := time.NewTicker(time.Second / 60)
	defer clock.Stop()
	tick := func() error {
		<-clock.C
		line.link.Tick()
		return p.tick()
	}
	var other rollback.Status
	for !p.done() {
		err := tick()
		if errors.Is(err, rollback.ErrRefused) {
			return nil, fmt.Errorf("%w\nBoth need one minor release, the same -frames and -seed, and one of them -listen", err)
		}
		if err != nil {
			return nil, err
		}
		other, err = p.watch(c, other)
		if err != nil {
			return nil, errors.Join(err, udp.Err())
		}
	}
	result := p.result()
	result.Dropped = other == rollback.Dropped
	if result.Dropped {
		result.OK = false
		return result, nil
	}
	for range graceTicks {
		_ = tick() // The outcome is known.
	}
	if p.desync == nil {
		return result, nil
	}

	var paths [2]string
	paths[player] = p.desync.Path
	paths[1-player] = p.awaitOtherRecording(tick)
	return result, result.explain(paths)
}

// awaitOtherRecording returns the path of the other peer's recording of the desync, or "".
// If both run on one machine, it lands beside this peer's.
func (p *lockstepPeer) awaitOtherRecording(tick func() error) string {
	stem, saved := strings.CutSuffix(p.desync.Path, fmt.Sprint(p.player, ".rtr"))
	if !saved {
		return ""
	}
	theirs := fmt.Sprint(stem, 1-p.player, ".rtr")
	for range fileTicks {
		_, err := os.Stat(theirs)
		_ = tick() // The outcome is known.
		if err == nil {
			return theirs
		}
	}
	return ""
}

// playerAt returns the player of the process that listens at an address.
func (l *lockstep) playerAt(here *net.UDPAddr) (int, error) {
	switch {
	case l.peer == "":
		return guesser, nil
	case l.listen == "":
		return waiter, nil
	}
	there, err := net.ResolveUDPAddr("udp", l.peer)
	if err != nil {
		return 0, err
	}
	if here.Port == there.Port && here.IP.IsUnspecified() {
		return 0, errors.New("the two addresses decide who guesses: give the processes different ports, or -listen this machine's own address")
	}
	byPort := cmp.Compare(here.Port, there.Port)
	byHost := here.AddrPort().Addr().Unmap().Compare(there.AddrPort().Addr().Unmap())
	if cmp.Or(byPort, byHost) < 0 {
		return guesser, nil
	}
	return waiter, nil
}

// watch reports changes in how the other peer stands, and drops it if it is silent.
func (p *lockstepPeer) watch(c console, before rollback.Status) (rollback.Status, error) {
	now := p.Player(1 - p.player)
	switch {
	case now.Status == rollback.Joining && now.Problem != nil:
		return now.Status, now.Problem
	case errors.Is(now.Problem, rollback.ErrRestarted):
		fmt.Fprintf(c.progress, "the peer restarted after frame %d; dropping it, and playing on\n", p.Confirmed())
		return rollback.Dropped, p.Drop(1 - p.player)
	case now.Status == rollback.Joining && now.Quiet >= joinTicks:
		return now.Status, errors.New("no peer has answered in a minute")
	case now.Status == before:
	case now.Status == rollback.Playing:
		fmt.Fprintln(c.progress, "the peer has joined")
	case now.Status == rollback.Silent:
		fmt.Fprintf(c.progress, "the peer has been silent since frame %d; dropping it, and playing on\n", p.Confirmed())
		return rollback.Dropped, p.Drop(1 - p.player)
	case now.Status == rollback.Dropped:
		fmt.Fprintf(c.progress, "the peer left after frame %d; playing on\n", p.Confirmed())
	}
	return now.Status, nil
}

// delayLine passes what a socket receives through a link, to delay it as in one process.
type delayLine struct {
	*rollback.UDP
	link *rollback.Link
}

func (d *delayLine) Receive(buf []byte) (peer, size int) {
	for range 64 { // A flood must not hold up the tick.
		_, size := d.UDP.Receive(buf)
		if size == 0 {
			break
		}
		d.link.Transport(0).Send(0, buf[:size])
	}
	return d.link.Transport(1).Receive(buf)
}
