package match

import (
	"errors"
	"slices"
	"testing"

	"github.com/retrace/retrace/examples/sumo/rules"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/webrtc"
)

// startMatch returns the players of a match on loopback that is under way, and their options.
func startMatch(t *testing.T, players int) ([]*Match, webrtc.Options) {
	o := webrtc.Options{Server: signalingServer(t), Loopback: true, Players: players, Spectators: 2}
	peers := []*Match{enter(t, "", o)}
	for len(peers) < players {
		peers = append(peers, enter(t, peers[0].Room.Code(), o))
	}
	playAgreedFrames(t, 120, peers...)
	return peers, o
}

// playWithout plays until the first peer has dropped a player, and then a second more.
func playWithout(t *testing.T, player int, peers ...*Match) {
	t.Helper()
	session := peers[0].Session
	playUntil(t, "the drop", func() bool { return session.Player(player).Status == rollback.Dropped }, peers...)
	goal := session.Frame() + 60
	playUntil(t, "the second", func() bool { return session.Frame() >= goal }, peers...)
}

// awaitReturn plays until every peer has a player back, and then checks that they agree.
func awaitReturn(t *testing.T, player int, peers ...*Match) {
	t.Helper()
	isBack := func(m *Match) bool {
		_, present, err := m.Session.ConfirmedInput(m.Session.Confirmed(), player)
		return err == nil && present && m.Session.Progress().Phase == rollback.Live
	}
	playUntil(t, "the return", func() bool {
		return !slices.ContainsFunc(peers, func(m *Match) bool { return !isBack(m) })
	}, peers...)
	playAgreedFrames(t, 60, peers...)
}

func TestSpectatorsComeEarlyOrLateAndAgreeWithThePlayers(t *testing.T) {
	t.Parallel()
	o := webrtc.Options{Server: signalingServer(t), Loopback: true, Spectators: 2}
	watching := o
	watching.Spectate = true
	referee := enter(t, "", watching)
	code := referee.Room.Code()
	peers := []*Match{enter(t, code, o), enter(t, code, o), referee}
	playAgreedFrames(t, 200, peers...)
	playAgreedFrames(t, 100, append(peers, enter(t, code, watching))...)
}

func TestAPlayerWhoLeftComesBackByTheCodeWhileASpectatorWatches(t *testing.T) {
	t.Parallel()
	peers, o := startMatch(t, 2)
	code := peers[0].Room.Code()
	watching := o
	watching.Spectate = true
	stayers := []*Match{peers[1], enter(t, code, watching)}
	check(t, peers[0].Close())
	playWithout(t, 0, stayers...)
	awaitReturn(t, 0, append(stayers, enter(t, code, o))...)
}

func TestAPlayerWhoCrashedComesBackByTicketBeforeAnyoneHasNoticed(t *testing.T) {
	t.Parallel()
	peers, o := startMatch(t, 3)
	o.Ticket = peers[1].Room.Ticket()
	peers[1] = enter(t, peers[0].Room.Code(), o) // The old one is never advanced again.
	awaitReturn(t, 1, peers...)
}

// A browser stops the frames of a tab that is hidden.
func TestAPlayerWhoWasDroppedForStandingStillComesBackUnasked(t *testing.T) {
	t.Parallel()
	peers, _ := startMatch(t, 2)
	playWithout(t, 1, peers[0])
	stale := peers[1].Session
	playUntil(t, "the new session", func() bool { return peers[1].Session != stale }, peers...)
	awaitReturn(t, 1, peers...)
}

func TestPlayersWhoDroppedEachOtherComeTogetherUnasked(t *testing.T) {
	t.Parallel()
	peers, _ := startMatch(t, 2)
	first, second := peers[0].Session, peers[1].Session
	check(t, first.Drop(1), second.Drop(0)) // as each does when the network between them has failed
	playUntil(t, "the new session", func() bool { return peers[1].Session != second }, peers...)
	awaitReturn(t, 1, peers...)
	if peers[0].Session != first {
		t.Error("both players gave up their match")
	}
}

func TestAPlayerRejoinsFromBehindANATThroughLoss(t *testing.T) {
	t.Parallel()
	n := newInternet(t)
	host := enter(t, "", n.home(usualNAT, stunServer))
	guest := enter(t, host.Room.Code(), n.home(usualNAT, stunServer))
	playAgreedFrames(t, 120, host, guest)
	check(t, guest.Close())
	back := enter(t, host.Room.Code(), n.home(usualNAT, stunServer)) // from another address
	playUntil(t, "the link", func() bool { return back.Room.Member(0).Status == webrtc.Connected }, host)
	n.lossPercent.Store(20)
	awaitReturn(t, 1, host, back)
}

func TestASpectatorCannotReturnAsAPlayer(t *testing.T) {
	t.Parallel()
	peers, o := startMatch(t, 2)
	check(t, peers[1].Close())
	o.Spectate = true
	room, roomErr := webrtc.Join(t.Context(), peers[0].Room.Code(), o)
	game, gameErr := rules.New(2)
	check(t, roomErr, gameErr)
	defer func() { check(t, room.Close()) }()
	session, err := rollback.New(rollback.Config[rules.Input]{
		World: game.World, Step: game.Step, Version: version, Transport: room, Local: []int{1}, Rejoin: true,
	})
	check(t, err)
	playUntil(t, "an answer", func() bool {
		_, err = session.Advance(rules.Input{})
		return err != nil || session.Progress().Phase == rollback.Live
	}, peers[0])
	if !errors.Is(err, rollback.ErrRefused) {
		t.Errorf("it gets %v", err)
	}
}
